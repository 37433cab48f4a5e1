// For the other packages of isl. It may change in any release.
export { auditRun, type RanTest, type RunAudit, withoutDrivers } from './runs.js';
