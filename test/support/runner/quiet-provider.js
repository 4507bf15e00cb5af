// oidc-provider warns about Node 20 as it loads, which would be in the output of every test file.
const { warn } = console;
console.warn = (message, ...rest) => {
  if (!String(message).includes('oidc-provider WARNING')) warn(message, ...rest);
};
