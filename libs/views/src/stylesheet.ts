/** Inlined in every page, and allowed by its hash in the content security policy. */
export const STYLESHEET = `
:root { color-scheme: light dark; --accent: #2557d6; font: 16px/1.5 system-ui, sans-serif; }
body { margin: 0; min-height: 100vh; display: grid; place-items: center; background: light-dark(#f3f5f9, #12151c); }
main { box-sizing: border-box; width: min(26rem, 100% - 2rem); margin: 1rem 0; padding: 2rem; border-radius: 0.75rem;
  background: light-dark(#fff, #1d222d); box-shadow: 0 1px 4px #0002; overflow-wrap: anywhere; }
h1 { margin: 0 0 0.75rem; font-size: 1.5rem; line-height: 1.25; }
.brand { margin: 0 0 1.25rem; font-weight: 600; color: light-dark(#555e70, #a7b0c2); }
form + form { margin-top: 1rem; }
label { display: block; margin: 1rem 0; font-weight: 500; }
input:not([type=checkbox]), button { box-sizing: border-box; width: 100%; padding: 0.6rem 0.75rem; font: inherit; border-radius: 0.5rem; }
input { border: 1px solid light-dark(#8790a2, #6b7488); }
button { border: 0; background: var(--accent); color: #fff; font-weight: 600; cursor: pointer; }
[role=status] { padding: 0.6rem 0.75rem; border-radius: 0.5rem; background: light-dark(#e7f6ec, #17361f); }
[role=alert] { padding: 0.6rem 0.75rem; border-radius: 0.5rem; background: light-dark(#fdecec, #4a1f22); }
`;
