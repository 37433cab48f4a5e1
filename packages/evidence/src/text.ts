export { detailsOf, placeText, titleOf, valueText } from './describe.js';
export { markdownCode, markdownText, printable, xmlText } from './escape.js';
