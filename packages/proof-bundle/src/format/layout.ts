export const MANIFEST = 'manifest.json';
export const ENVELOPE = 'manifest.dsse.json';
export const ORIGINAL_MANIFEST = 'manifest.original.json';
export const RESULT = 'results/verification.json';
export const TABLE = 'results/evaluation-table.json';
export const SUMMARY = 'results/pipeline-summary.json';
export const REPORT = 'reports/evaluation-table.html';
export const SETTINGS = 'settings.json';
export const SPEC_INDEX = 'spec/index.json';
export const TRACE_INDEX = 'traces/index.json';

const MAX_STEM_LENGTH = 60;

/** A file name for any text. The number keeps it unique, also where case is ignored, and off Windows' device names. */
export function numberedName(number: number, original: string): string {
  const stem = (original.split(/[/\\]/).at(-1) ?? '')
    .replace(/\.(isl|jsonl?)$/i, '')
    .replace(/[^\w-]+/g, '_')
    .slice(0, MAX_STEM_LENGTH);
  return `${String(number).padStart(4, '0')}-${stem}`;
}

/** Whether every platform takes this for the same place inside a folder. */
export function isPortablePath(file: string): boolean {
  return file
    .split('/')
    .every(
      (name) =>
        /^[^\p{Cc}\p{Cs}\\:*?"<>|]+(?<![. ])$/u.test(name) && !/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name),
    );
}
