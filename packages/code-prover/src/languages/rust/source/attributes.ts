import { Unsupported } from '../../../ir/unsupported.js';
import type { Node } from '../../compiled/file.js';
import type { Item } from './scope.js';

/** Any other may be a macro that rewrites its item. */
const HARMLESS =
  /^#!?\[\s*(?:allow|warn|deny|forbid|expect|doc|inline|cold|must_use|deprecated|track_caller|no_mangle|unsafe\(no_mangle\)|rustfmt::skip|derive|repr|non_exhaustive|default|serde|error|cfg_attr\(.*,\s*(?:derive|serde)\(.*)(?!\w|::)/s;

export function checkAttributes(attributes: readonly Node[]): void {
  const strange = attributes.find(({ text }) => !HARMLESS.test(text));
  if (strange) throw new Unsupported(`the attribute ${strange.text.replace(/\s+/g, ' ')}`);
}

export function derivesOf({ attributes }: Item): string[] {
  return attributes
    .flatMap(({ text }) => /^#\[\s*derive\s*\(([^)]*)/.exec(text)?.[1]?.split(',') ?? [])
    .map((name) => name.trim());
}
