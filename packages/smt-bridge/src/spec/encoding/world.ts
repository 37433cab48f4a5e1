import type { Behavior, RecordType, Type } from '@isl-lang/isl-parser';
import { FAILURE_OUTCOMES } from '@isl-lang/isl-parser/internal';
import * as smt from '../../terms/index.js';
import type { Formula } from '../../terms/term.js';
import { ANY, Atom, type Origin, type Registry } from './atom.js';
import { equal } from './operators.js';
import { choose, is, just, type Kind, NULL, once, text, type Value } from './value.js';

export type Phase = 'before' | 'after';

/** One way in which clauses read the rows of an entity. `key` is set for a lookup. */
export interface StateRead {
  entity: RecordType;
  phase: Phase;
  atom: Atom;
  key?: { field: string; value: Value };
}

/** One call, or one value of a type, with its parts made as clauses ask for them. */
export class World implements Registry {
  readonly atoms: Atom[] = [];
  readonly facts: Formula[] = [];
  readonly reads: StateRead[] = [];
  readonly succeeds: Formula;
  private readonly roots = new Map<string, Atom>();
  private readonly identities = new Map<object, number>();

  constructor(
    readonly behavior?: Behavior,
    readonly outcome = 'always',
  ) {
    this.succeeds = outcome === 'always' ? smt.variable('succeeds', smt.BOOL) : smt.bool(outcome === 'success');
  }

  /** Equal keys are one atom. */
  root(key: string, origin: Origin, type: Type, { label = key, kinds }: { label?: string; kinds?: Kind[] } = {}): Atom {
    const span = origin === 'result' ? this.behavior?.successSpan : undefined;
    const atom = this.roots.get(key) ?? new Atom(this, { label, origin, type, span }, kinds);
    this.roots.set(key, atom);
    return atom;
  }

  get input(): Atom {
    return this.root('input', 'input', this.behavior?.input ?? ANY, { kinds: ['record'] });
  }

  get result(): Atom {
    return this.root('result', 'result', this.behavior?.success ?? ANY);
  }

  subject(type: Type): Atom {
    return this.root('this', 'subject', type);
  }

  get error(): Value {
    const details = this.root('error', 'guess', ANY, { kinds: ['record'] });
    const field = (name: string): Value => (name === 'code' ? this.code() : details.field(name).value);
    return choose(this.succeeds, NULL, just({ kind: 'record', field }));
  }

  endedAs(outcome: string): Formula {
    if (outcome === 'always' || outcome === this.outcome) return smt.TRUE;
    if (outcome === 'success') return this.succeeds;
    if (this.succeeds === smt.TRUE) return smt.FALSE;
    const hasCode = FAILURE_OUTCOMES.includes(outcome) ? smt.TRUE : is(equal(this.code(), text(outcome)), 'true');
    return smt.and(smt.not(this.succeeds), hasCode);
  }

  identityOf(thing: object): number {
    if (!this.identities.has(thing)) this.identities.set(thing, this.identities.size);
    return this.identities.get(thing) as number;
  }

  private readonly code = once((): Value => {
    const isOpen = ['always', 'success', ...FAILURE_OUTCOMES].includes(this.outcome);
    return isOpen ? this.root('error.code', 'guess', ANY, { kinds: ['string'] }).value : text(this.outcome);
  });
}
