import type { ClauseResult, Warning } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import { listed } from '../error.js';
import { MANIFEST } from '../format/layout.js';
import { isUnchanged, keptFieldsOf } from '../format/manifest.js';
import { differenceText, RESTORE, type StoredBundle } from '../stored-bundle.js';
import { sealClause } from './seal-clause.js';

export async function checkFiles(bundle: StoredBundle): Promise<ClauseResult> {
  const { manifest, manifestBytes } = bundle;
  const differences = await bundle.differences();
  if (!isUnchanged(manifest, manifestBytes)) differences.unshift({ file: MANIFEST, kind: 'changed' });
  return sealClause(
    'files',
    differences.length > 0
      ? { status: 'violated', reason: listed(differences.map(differenceText)), suggestion: RESTORE }
      : { status: 'proven', reason: `the hashes of ${plural(manifest.files.length, 'file')} match` },
  );
}

/** Content that the manifest covers, though the run that it records did not produce it. */
export function warnOfOrigins({ manifest }: StoredBundle): Warning[] {
  const kept = [
    ...manifest.files.filter((file) => file.kept).map(({ path }) => path),
    ...Object.keys(keptFieldsOf(manifest)).map((name) => `the manifest's field ${JSON.stringify(name)}`),
  ];
  const warnings: Warning[] = [];
  if (kept.length > 0) {
    warnings.push({
      code: 'kept-content',
      message: `the bundle holds content that isl found in the folder and did not write, so it is no evidence: ${listed(kept)}`,
    });
  }
  if (manifest.signedLater) {
    warnings.push({
      code: 'signed-later',
      message:
        'the spec, traces, settings and attachments lay unsigned before they were signed, and may have been altered then',
    });
  }
  return warnings;
}
