// For the other packages of isl. It may change in any release.
export { runNode } from './process/run-node.js';
export { onShutdown } from './process/shutdown.js';
