import type { Call } from '@isl-lang/evidence';
import { encodeValue } from '@isl-lang/evidence/internal/values';
import type { BoundExpression, Field, RecordType, Type } from '@isl-lang/isl-parser';
import { coreOf, isOptional } from '@isl-lang/isl-parser/internal';
import type { Expressions } from '@isl-lang/tristate-eval/internal';
import * as fc from 'fast-check';
import { weighted } from '../scalars.js';
import { borrowing, withEqualFields } from './borrowing.js';
import { Deferred, type Fields, narrowed, realize } from './draft.js';
import type { Hints } from './hints.js';
import { checksOf, type Limits, limitsOf } from './limits.js';
import { lists } from './lists.js';
import { durations, instants, numbers, tellingNumbers } from './numbers.js';
import { plainName } from './pool.js';
import { texts } from './texts.js';

type Drafts = fc.Arbitrary<unknown>;

/** The field that a value stands in, by its plain name, and how many records are around it. */
interface Spot {
  name: string;
  depth: number;
}

/** Deeper than this, a value is as small as its type allows, which ends a recursive one. */
const FULL_DEPTH = 3;
const MAX_DEPTH = 8;

/** A call that is made now, for conditions that read only its input and the time. */
export function callNow(input: unknown = {}): Call {
  const now = Date.now();
  const at = new Date(now).toISOString();
  return {
    v: 1,
    behavior: '',
    input: encodeValue(realize(input, { now })) as Call['input'],
    startedAt: at,
    endedAt: at,
  };
}

/** Arbitraries for the types of one spec. */
export class TypeDrawer {
  private readonly known = new Map<Type, Map<string, Drafts | undefined>>();

  constructor(
    private readonly hints: Hints,
    private readonly expressions: Expressions,
    private readonly borrows: boolean,
  ) {}

  valid(type: Type, spot: Spot = { name: '', depth: 0 }): Drafts {
    const draw = (): Drafts => {
      const checks = checksOf(type);
      const drawn = this.shaped(coreOf(type), checks, spot, false);
      const fitting = (checks.length > 0 && narrowed(drawn, (draft) => !this.breaks(checks, draft))) || drawn;
      const present = this.borrows ? borrowing(fitting, coreOf(type).kind, spot.name, this.hints) : fitting;
      if (!isOptional(type)) return present;
      return weighted([2, [undefined, null]], [spot.depth > FULL_DEPTH ? 0 : 6, present]);
    };
    return spot.depth > MAX_DEPTH ? fc.constant(null) : (this.once(type, spot, 'valid', draw) as Drafts);
  }

  /** Values of the right base type that break one constraint, at any depth. Nothing if none can. */
  broken(type: Type, spot: Spot = { name: '', depth: 0 }): Drafts | undefined {
    if (spot.depth > FULL_DEPTH) return undefined;
    return this.once(type, spot, 'broken', (): Drafts | undefined => {
      const core = coreOf(type);
      // A spec does not ask that an input be rejected for the invariants of an entity.
      const checks = core.kind === 'record' && core.isEntity ? [] : checksOf(type);
      const own =
        checks.length > 0
          ? narrowed(this.shaped(core, checks, spot, true), (draft) => this.breaks(checks, draft))
          : undefined;
      const options = [own, ...this.brokenParts(core, spot)].filter((option) => option !== undefined);
      return options.length > 0 ? fc.oneof(...options) : undefined;
    });
  }

  private brokenParts(core: Type, { name, depth }: Spot): (Drafts | undefined)[] {
    const inner = { name, depth: depth + 1 };
    if (core.kind === 'list') return [this.broken(core.element, inner)?.map((item) => [item])];
    if (core.kind === 'map') {
      const value = this.broken(core.value, inner);
      return [value && fc.tuple(this.valid(core.key, inner), value).map((entry) => asMap([entry]))];
    }
    if (core.kind !== 'record') return [];
    return [...core.fields.values()].map((field) => {
      const part = this.broken(field.type, { ...inner, name: plainName(field.name) });
      return (
        part &&
        fc
          .tuple(this.record(core, depth), part)
          .map(([rest, value]) => ({ ...rest, [field.name]: asDeclared(field, value) }))
      );
    });
  }

  private breaks(checks: readonly BoundExpression[], draft: unknown): boolean {
    const call = callNow({ subject: draft });
    return checks.some((check) => this.expressions.evaluate(check, call, call.input.subject).value === false);
  }

  private once(type: Type, { name, depth }: Spot, kind: string, make: () => Drafts | undefined): Drafts | undefined {
    const key = `${kind} ${depth} ${name}`;
    const bySpot = this.known.get(type) ?? new Map<string, Drafts | undefined>();
    this.known.set(type, bySpot);
    if (!bySpot.has(key)) bySpot.set(key, make());
    return bySpot.get(key);
  }

  private shaped(core: Type, checks: readonly BoundExpression[], spot: Spot, isLoose: boolean): Drafts {
    const limits = limitsOf(checks, (bound) => this.expressions.evaluate(bound, callNow()).value);
    if (limits.values?.length && !isLoose) return fc.constantFrom(...limits.values);
    return this.ofKind(core, limits, spot, isLoose);
  }

  private ofKind(core: Type, limits: Limits, { name, depth }: Spot, isLoose: boolean): Drafts {
    const { hints } = this;
    const inner = { name, depth: depth + 1 };
    const size = { ...limits, isLoose, room: FULL_DEPTH - depth, marks: hints.constants.integers.map(Number) };
    switch (core.kind) {
      case 'null':
        return fc.constant(null);
      case 'boolean':
        return fc.boolean();
      case 'literal':
        return fc.constant(core.value);
      case 'enum':
        return core.members.size > 0 ? fc.constantFrom(...core.members.values()) : fc.constant(null);
      case 'int':
      case 'decimal':
        if (hints.guarded.has(name)) return tellingNumbers(limits.range, isLoose);
        return numbers(core.kind === 'int', limits, hints, isLoose);
      case 'string':
        return texts(name, limits, hints, isLoose);
      case 'timestamp':
        return instants(limits, hints);
      case 'duration':
        return durations(limits, hints, isLoose);
      case 'any':
        return fc.oneof(
          numbers(true, limits, hints, false),
          texts(name, limits, hints, false),
          fc.constantFrom(true, false, [], {}),
        );
      case 'union':
        return fc.oneof(...core.options.map((option) => this.valid(option, inner)));
      case 'list':
        return lists(this.valid(core.element, inner), { ...size, isSet: core.isSet });
      case 'map':
        return lists(fc.tuple(this.valid(core.key, inner), this.valid(core.value, inner)), {
          ...size,
          isSet: false,
        }).map(asMap);
      case 'record':
        return this.record(core, depth);
      case 'optional':
      case 'refined':
        return this.ofKind(coreOf(core), limits, { name, depth }, isLoose);
    }
  }

  private record({ fields }: RecordType, depth: number): fc.Arbitrary<Fields> {
    const declared = [...fields.values()];
    const parts = declared.map((field): Drafts => {
      const drawn = this.valid(field.type, { name: plainName(field.name), depth: depth + 1 }).map((draft) =>
        asDeclared(field, draft),
      );
      const mayBeAbsent = field.flags.has('defaulted') || field.flags.has('computed');
      return mayBeAbsent ? weighted([1, [undefined]], [3, drawn]) : drawn;
    });
    const records = fc
      .tuple(...parts)
      .map((values) => Object.fromEntries(declared.map(({ name }, at) => [name, values[at]])));
    return withEqualFields(
      records,
      declared.filter((field) => !isBig(field)),
      this.hints,
      ({ type }, value) => !this.breaks(checksOf(type), value),
    );
  }
}

function asMap(entries: [unknown, unknown][]): Deferred {
  return new Deferred((occasion) => Object.fromEntries(entries.map(([key, value]) => [realize(key, occasion), value])));
}

function isBig({ text }: Field): boolean {
  return /^BigInt\b(?!\[)/i.test(text);
}

/** The model has one kind of integer, and code that is declared to take a `BigInt` takes no number. */
export function asDeclared(field: Field, draft: unknown): unknown {
  if (!isBig(field)) return draft;
  return new Deferred((occasion) => {
    const value = realize(draft, occasion);
    return Number.isInteger(value) ? BigInt(value as number) : value;
  });
}
