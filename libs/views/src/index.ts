export * from './html.js';
export * from './layout.js';
export * from './message-page.js';
export { STYLESHEET } from './stylesheet.js';
