import type { Field, Span, Type } from '@isl-lang/isl-parser';
import { coreOf } from '@isl-lang/isl-parser/internal';
import * as smt from '../../terms/index.js';
import type { StringSort } from '../../terms/sorts.js';
import type { Formula, Term } from '../../terms/term.js';
import { is, just, type Kind, only, type Real, type Shape, type Value, ZERO } from './value.js';

export const ANY: Type = { kind: 'any' };
/** How many items of a list are followed. */
export const REACH = 2;
/** Up to this length, a text's characters are tied to its length exactly. */
export const SHORT_TEXT = 24;

export type Origin = 'input' | 'result' | 'before' | 'after' | 'subject' | 'guess';

/** Where atoms are listed, with what holds of them whatever the call. */
export interface Registry {
  readonly atoms: Atom[];
  readonly facts: Formula[];
}

interface Place {
  /** As ISL would name it. */
  label: string;
  origin: Origin;
  type: Type;
  field?: Field;
  owner?: Atom;
  /** Whether its owner has it. */
  isPresent?: Formula;
  span?: Span;
}

const EVERY_KIND: Kind[] = ['null', 'number', 'string', 'true', 'false', 'list', 'record', 'instant', 'duration'];

/** A time may be recorded as a number. */
function declaredKinds(type: Type): Kind[] | undefined {
  const core = coreOf(type);
  switch (core.kind) {
    case 'string':
    case 'list':
    case 'record':
      return [core.kind];
    case 'map':
      return ['record'];
    case 'int':
    case 'decimal':
      return ['number'];
    case 'boolean':
      return ['true', 'false'];
    case 'timestamp':
      return ['instant', 'number'];
    case 'duration':
      return ['duration', 'number'];
    case 'enum':
      return [...new Set([...core.members.values()].map((value) => typeof value as 'string' | 'number'))];
    default:
      return undefined;
  }
}

/** A value that the solver chooses. It may break its declared type, which is a claim like any other. */
export class Atom {
  readonly value: Value;
  readonly fields = new Map<string, Atom>();
  readonly items: Atom[] = [];
  readonly isPresent: Formula;
  readonly depth: number;
  /** Set once a clause reads more of a text than its length. */
  characters?: Term<StringSort>;
  /** Tells it from every other atom. */
  readonly key: string;

  constructor(
    private readonly registry: Registry,
    readonly place: Place,
    kinds?: Kind[],
  ) {
    this.key = `${place.label.slice(0, 60)}.${registry.atoms.push(this)}`;
    this.isPresent = place.isPresent ?? smt.TRUE;
    this.depth = place.owner ? place.owner.depth + 1 : 0;
    const declared = declaredKinds(place.type);
    let isLater = smt.TRUE;
    this.value = (kinds ?? (declared ? ['null', ...declared, 'other'] : EVERY_KIND)).flatMap((kind, at, all) => {
      const isThis = at === all.length - 1 ? smt.TRUE : smt.variable(`${this.key}.is_${kind}`, smt.BOOL);
      const when = smt.and(isLater, isThis);
      isLater = smt.and(isLater, smt.not(isThis));
      return only(when, just(this.shapeOf(kind as Kind)));
    });
  }

  field(name: string): Atom {
    const core = coreOf(this.place.type);
    const field = core.kind === 'record' ? core.fields.get(name) : undefined;
    const type: Type = field?.type ?? (core.kind === 'map' ? { kind: 'optional', inner: core.value } : ANY);
    const atom = this.fields.get(name) ?? this.child(`.${name}`, type, is(this.value, 'record'), field);
    this.fields.set(name, atom);
    return atom;
  }

  private child(step: string, type: Type, when: Formula, field?: Field): Atom {
    const { label, origin } = this.place;
    const isPresent = smt.and(this.isPresent, when);
    const place = { label: label + step, origin, type, field, owner: this, isPresent, span: field?.span };
    return new Atom(this.registry, place);
  }

  private count(of: string): Real {
    const count = smt.toReal(smt.variable(`${this.key}.${of}`, smt.INT));
    this.registry.facts.push(smt.ge(count, ZERO));
    return count;
  }

  private shapeOf(kind: Kind): Shape {
    if (kind === 'number' || kind === 'instant' || kind === 'duration')
      return { kind, term: smt.variable(`${this.key}.${kind}`, smt.REAL) };
    if (kind === 'record') return { kind, field: (name: string): Value => this.field(name).value };
    if (kind === 'list') return this.listShape();
    if (kind !== 'string') return { kind };
    const length = this.count('length');
    return { kind, length, characters: (): Term<StringSort> => this.characters ?? this.spell(length) };
  }

  private listShape(): Shape {
    const [length, core] = [this.count('items'), coreOf(this.place.type)];
    const item = (index: number): Value => {
      const when = smt.and(is(this.value, 'list'), smt.gt(length, smt.real(index)));
      this.items[index] ??= this.child(`[${index}]`, core.kind === 'list' ? core.element : ANY, when);
      return this.items[index].value;
    };
    return { kind: 'list', length, reach: REACH, item };
  }

  private spell(length: Real): Term<StringSort> {
    this.characters = smt.variable(`${this.key}.characters`, smt.STRING);
    const [counted, short] = [smt.toReal(smt.str.length(this.characters)), smt.real(SHORT_TEXT)];
    this.registry.facts.push(smt.or(smt.eq(length, counted), smt.and(smt.gt(length, short), smt.gt(counted, short))));
    return this.characters;
  }
}
