import { createHash } from 'node:crypto';
import type { Expr } from '../../ir/program.js';
import type { Node } from './file.js';
import { WORD } from './file.js';
import type { Flow } from './flow.js';
import type { HostType } from './types.js';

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

/** Leaves with an error or an exit code. Neither is modelled, so it notes what `isl diff` needs to compare two by their texts. */
export function fail(
  flow: Flow,
  exception: string,
  node: Pick<Node, 'start' | 'end'>,
  { names: hidden = [], facts = [] }: Circumstances = {},
): void {
  const site = flow.file.siteOf(node);
  const locals = new Map<string, Expr>();
  const hash = createHash('sha256');
  for (const word of [...(site.text.match(WORD) ?? []), ...hidden]) {
    const local = flow.lookup(word);
    if (!local) continue;
    locals.set(word, local.expr);
    // Only variables are followed, so any other local name is the same only in the same file.
    hash.update(`${local.expr.kind === 'read' ? spellingOf(local.type) : flow.file.source.text}\0`);
  }
  for (const fact of facts) hash.update(`${fact}\0`);
  flow.emit({ kind: 'throw', exception, site, names: { locals, hidden, digest: hash.digest('hex') } });
}
