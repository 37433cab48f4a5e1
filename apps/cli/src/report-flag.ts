import { OUTPUT_FORMATS, type OutputFormat } from '@isl-lang/ci-output';

/** Reads the FORMAT=FILE of `--report`. */
export function parseReport(text: string): { format: OutputFormat; output: string } | undefined {
  const format = OUTPUT_FORMATS.find((known) => text.startsWith(`${known}=`));
  const output = text.slice(text.indexOf('=') + 1);
  return format && output ? { format, output } : undefined;
}
