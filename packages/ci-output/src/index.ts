export { type CIClauseCounts, type CIFinding, type CIOutput, formatCIOutput, generateCIOutput } from './ci.js';
export type { CheckedFile, FileDiagnostic } from './diagnostics.js';
export {
  DIAGNOSTIC_FORMATS,
  type DiagnosticFormat,
  formatDiagnostics,
  formatGitHubOutput,
  formatHumanOutput,
  formatResult,
  OUTPUT_FORMATS,
  type OutputFormat,
} from './formats.js';
export type { FormatOptions } from './report.js';
