// For the other packages of isl. It may change in any release.
export { parseJson } from './parse-json.js';
