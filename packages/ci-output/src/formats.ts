import { type VerificationResult, verificationResultSchema } from '@isl-lang/evidence';
import { formatCIOutput, generateCIOutput } from './ci.js';
import { type CheckedFile, type DiagnosticOptions, diagnosticsAsText } from './diagnostics.js';
import { type FormatOptions, formatHuman } from './human.js';

const FORMATTERS = {
  human: formatHuman,
  // The schema drops what a PipelineResult adds.
  json: (result: VerificationResult): string => `${JSON.stringify(verificationResultSchema.parse(result), null, 2)}\n`,
  ci: (result: VerificationResult): string => `${formatCIOutput(generateCIOutput(result))}\n`,
} satisfies Record<string, (result: VerificationResult, options: FormatOptions) => string>;

export type OutputFormat = keyof typeof FORMATTERS;

export const OUTPUT_FORMATS = Object.keys(FORMATTERS) as [OutputFormat, ...OutputFormat[]];

export function formatResult(result: VerificationResult, format: OutputFormat, options: FormatOptions = {}): string {
  return FORMATTERS[format](result, options);
}

const DIAGNOSTIC_FORMATTERS = {
  human: diagnosticsAsText,
  json: (files: readonly CheckedFile[]): string => `${JSON.stringify({ schemaVersion: '1.0.0', files }, null, 2)}\n`,
} satisfies Record<string, (files: readonly CheckedFile[], options: DiagnosticOptions) => string>;

export type DiagnosticFormat = keyof typeof DIAGNOSTIC_FORMATTERS;

export const DIAGNOSTIC_FORMATS = Object.keys(DIAGNOSTIC_FORMATTERS) as DiagnosticFormat[];

/** For the errors and warnings in specs, which have no verdict. */
export function formatDiagnostics(
  files: readonly CheckedFile[],
  format: DiagnosticFormat,
  options: DiagnosticOptions = {},
): string {
  return DIAGNOSTIC_FORMATTERS[format](files, options);
}
