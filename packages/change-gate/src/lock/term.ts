import { createHash } from 'node:crypto';
import type { SourceLocation } from '@isl-lang/evidence';
import type { Span } from '@isl-lang/isl-parser';

/** One thing that a lock seals, as it is stored. */
export interface SealedTerm {
  /** `precondition`, `postcondition`, `invariant`, `constraint`, `field`, `declaration` and so on. */
  kind: string;
  /** The behavior, type or constant that it is part of; empty for the domain. */
  owner: string;
  outcome?: string;
  text: string;
  fingerprint: string;
}

/** A term as it stands in a spec today. */
export interface Term extends SealedTerm {
  location?: SourceLocation;
  span?: Span;
  /** The names whose declarations decide what it means. */
  mentions: string[];
  /** A name that it gives a meaning to. */
  declares?: string;
  isInput?: boolean;
  /** It allows fewer values, which for an input is to promise less. */
  narrows?: boolean;
}

/** `form` is all that the text must keep, apart from its place, to be the same term. */
export function fingerprintOf({ kind, owner, outcome }: Omit<SealedTerm, 'fingerprint'>, form: unknown): string {
  return createHash('sha256')
    .update(JSON.stringify([kind, owner, outcome ?? '', form]))
    .digest('hex')
    .slice(0, 32);
}

export function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, '');
}

/** A formatter may add or drop the separators of a signature. */
export function spellingOf({ kind, text }: Pick<SealedTerm, 'kind' | 'text'>): string {
  return withoutSpaces(kind === 'signature' ? text.replace(/[,;]/g, '') : text);
}

/** The text counts too, so that a lock cannot show one thing and seal another. */
export function keyOf({ kind, owner, outcome = '', text, fingerprint }: SealedTerm): string {
  return [fingerprint, kind, owner, outcome, spellingOf({ kind, text })].join('\n');
}

/** Without repeats, and in an order that does not depend on the order in the spec. */
export function toStored(terms: readonly SealedTerm[]): SealedTerm[] {
  const order = ({ owner, kind, outcome = '', text, fingerprint }: SealedTerm): string =>
    [owner, kind, outcome, text, fingerprint].join('\n');
  return [...new Map(terms.map((term) => [keyOf(term), term])).values()]
    .sort((a, b) => (order(a) < order(b) ? -1 : 1))
    .map(({ kind, owner, outcome, text, fingerprint }) => ({ kind, owner, outcome, text, fingerprint }));
}
