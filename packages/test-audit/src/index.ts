export { type AuditOptions, type AuditReport, isTestFile, TestAuditor } from './auditor.js';
export { auditRun, type RanTest, type RunAudit, withoutDrivers } from './runs.js';
