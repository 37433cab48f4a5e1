import manifest from '../../package.json' with { type: 'json' };
import type { Code, CodeTerm } from './current-code.js';
import type { Lock, SealedCode } from './lock-file.js';
import { keyOf, toStored } from './term.js';

export function sealCode(file: string, terms: readonly CodeTerm[]): SealedCode {
  const written = new Map(terms.map((term) => [keyOf(term), term.writtenFingerprints()[0]]));
  return {
    file,
    isl: manifest.version,
    terms: toStored(terms).map((term) => ({ ...term, written: written.get(keyOf(term)) as string })),
  };
}

/** Another release may model the same code in another way. What is still written as it was gets today's fingerprint. */
export function inThisRelease(lock: Lock, { files }: Code): Lock {
  const code = lock.code?.map((sealed): SealedCode => {
    if (sealed.isl === manifest.version) return sealed;
    const today = new Map(
      files.get(sealed.file)?.flatMap((term) => term.writtenFingerprints().map((each) => [each, term] as const)),
    );
    const terms = sealed.terms.map((term) => {
      const { text, fingerprint } = today.get(term.written) ?? term;
      return { ...term, text, fingerprint };
    });
    return { ...sealed, terms };
  });
  return { ...lock, code };
}
