export { type AuditOptions, type AuditReport, isTestFile, TestAuditor } from './auditor.js';
export { auditRun, drivesRecordedCalls, type RanTest, type RunAudit } from './runs.js';
