// Preloaded into a server process, this sets its machine's clock off by CLOCK_SHIFT_MS.
const machineNow = Date.now;
Date.now = () => machineNow() + Number(process.env.CLOCK_SHIFT_MS);
globalThis.Date = new Proxy(Date, {
  construct: (target, args, heir) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], heir),
});
