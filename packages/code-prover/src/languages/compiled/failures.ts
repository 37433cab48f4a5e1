import { createHash } from 'node:crypto';
import type { Node } from './file.js';
import type { Flow } from './flow.js';
import type { HostType } from './types.js';

const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;

/** What decides the value of an error or of an exit code, apart from its text. */
export interface Circumstances {
  /** Further names that it uses, as through a macro. */
  names?: readonly string[];
  facts?: readonly string[];
}

export function spellingOf(type: HostType): string {
  if (type.kind === 'struct')
    return `${type.name}(${[...type.fields].map(([name, each]) => `${name} ${spellingOf(each)}`)})`;
  if (type.kind === 'array' || type.kind === 'optional')
    return `${type.name}(${spellingOf(type.kind === 'array' ? type.element : type.inner)})`;
  return type.kind === 'int' ? `${type.name} ${type.bits} ${type.isSigned}` : type.name;
}

/**
 * Leaves with an error or an exit code. Neither is modelled, and `isl diff` takes two for the same if the texts of their
 * sites are. So that text also gets a digest of all else that decides them.
 */
export function fail(
  flow: Flow,
  exception: string,
  node: Pick<Node, 'start' | 'end'>,
  { names = [], facts = [] }: Circumstances = {},
): void {
  const site = flow.file.siteOf(node);
  const locals = [...(site.text.match(WORD) ?? []), ...names].flatMap((word) => flow.lookup(word) ?? []);
  // Only variables are followed, so any other local name is the same only in the same file.
  const meanings = locals.map(({ expr, type }) => (expr.kind === 'read' ? spellingOf(type) : flow.file.source.text));
  const hash = createHash('sha256');
  for (const fact of [...meanings, ...facts]) hash.update(`${fact}\0`);
  const text = `${site.text}\n${names.join(' ')} 0x${hash.digest('hex')}`;
  flow.emit({ kind: 'throw', exception, site: { ...site, text } });
}
