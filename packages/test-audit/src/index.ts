export { type AuditOptions, type AuditReport, isTestFile, TestAuditor } from './auditor.js';
