import { type VerificationResult, verificationResultSchema } from '@isl-lang/evidence';
import { formatCIOutput, generateCIOutput } from './ci.js';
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
