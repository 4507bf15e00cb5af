export * from './blocks.js';
export * from './buttons.js';
export * from './fields.js';
export * from './html.js';
export * from './icons.js';
export * from './layout.js';
export * from './message-page.js';
export * from './palette.js';
export { STYLESHEET } from './stylesheet.js';
