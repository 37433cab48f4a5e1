import { type VerificationResult, verificationResultSchema } from '@isl-lang/evidence';
import { type CIOutput, formatCIOutput, generateCIOutput } from './ci.js';
import { type CheckedFile, type DiagnosticOptions, diagnosticsAsText, reportOfDiagnostics } from './diagnostics.js';
import { formatAnnotations } from './github.js';
import { formatHuman } from './human.js';
import { formatJUnit } from './junit.js';
import { formatMarkdown } from './markdown.js';
import type { FormatOptions } from './report.js';
import { reportOf } from './result-report.js';
import { formatSarif } from './sarif.js';
import { jsonText } from './text.js';

type Formatter<Input, Options> = (input: Input, options: Options) => string;

/** Keeps the names of the formats in the type, and nothing else about them. */
function tableOf<Input, Options>(): <Name extends string>(
  table: Record<Name, Formatter<Input, Options>>,
) => typeof table {
  return (table) => table;
}

export function formatHumanOutput(output: CIOutput | VerificationResult, options: FormatOptions = {}): string {
  return formatHuman(reportOf(output), options);
}

/** Annotations, then the human form, which keeps in the log what the annotations have no room for. */
export function formatGitHubOutput(output: CIOutput | VerificationResult, options: FormatOptions = {}): string {
  const report = reportOf(output);
  return formatAnnotations(report, options) + formatHuman(report, options);
}

const FORMATTERS = tableOf<VerificationResult, FormatOptions>()({
  human: formatHumanOutput,
  // The schema drops what a PipelineResult adds.
  json: (result) => `${jsonText(verificationResultSchema.parse(result))}\n`,
  ci: (result) => `${formatCIOutput(generateCIOutput(result))}\n`,
  github: formatGitHubOutput,
  sarif: (result, options) => formatSarif(reportOf(result), options),
  junit: (result) => formatJUnit(reportOf(result)),
  markdown: (result, options) => formatMarkdown(reportOf(result), options),
});

export type OutputFormat = keyof typeof FORMATTERS;

export const OUTPUT_FORMATS = Object.keys(FORMATTERS) as [OutputFormat, ...OutputFormat[]];

export function formatResult(result: VerificationResult, format: OutputFormat, options: FormatOptions = {}): string {
  return FORMATTERS[format](result, options);
}

// There is no `ci` here: it is read for its verdict.
const DIAGNOSTIC_FORMATTERS = tableOf<readonly CheckedFile[], DiagnosticOptions>()({
  human: diagnosticsAsText,
  json: (files) => `${jsonText({ schemaVersion: '1.0.0', files })}\n`,
  github: (files, options) =>
    formatAnnotations(reportOfDiagnostics(files), options) + diagnosticsAsText(files, options),
  sarif: (files, options) => formatSarif(reportOfDiagnostics(files), options),
  junit: (files) => formatJUnit(reportOfDiagnostics(files)),
  markdown: (files, options) => formatMarkdown(reportOfDiagnostics(files), options),
});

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
