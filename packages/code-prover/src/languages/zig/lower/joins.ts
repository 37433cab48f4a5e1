import { assign, read } from '../../../ir/build.js';
import type { Expr, Statement } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import type { HostType, Typed } from '../../compiled/types.js';
import { coerce, peerType } from '../values/coercion.js';
import { isKnown } from '../values/constants.js';
import { ERROR, isComptimeOnly, NEVER, NOTHING, VOID } from '../values/types.js';
import { discard } from './blocks.js';
import type { Body } from './body.js';

/** One way through a branch. The last has no condition. */
export interface Arm {
  condition?: Expr;
  lower(): Typed;
}

function joinedType(values: readonly Typed[], wanted: HostType | undefined): HostType {
  if (values.every(({ type }) => type === VOID)) return VOID;
  const type = values.every((value) => value.type === ERROR) ? ERROR : (wanted ?? peerType(values));
  if (isComptimeOnly(type))
    throw new Unsupported('a choice between constants without a type', undefined, 'give it a type with @as');
  return type;
}

/** As in Zig, an arm that a constant rules out is not looked at, and has no say in the type. */
export function joinArms(body: Body, all: readonly Arm[], wanted?: HostType): Typed {
  const { flow } = body;
  const possible = all.filter(({ condition }) => condition?.kind !== 'literal' || condition.value);
  const certain = possible.findIndex(({ condition }) => !condition || condition.kind === 'literal');
  const arms = certain < 0 ? possible : possible.slice(0, certain + 1);
  const isInDoubt = all.some(({ condition }) => condition && body.doubtful.has(condition));
  const lowered = (isInDoubt && !wanted ? all : arms).map((arm) => ({ arm, ...flow.capture(arm.lower) }));
  const types = new Set(lowered.flatMap(({ result }) => (result === NEVER ? [] : result.type.name)));
  if (types.size > 1 && !wanted)
    body.expectNoDoubt(
      all.flatMap(({ condition }) => (condition ? { expr: condition } : [])),
      'a branch',
    );
  const sides = lowered.filter(({ arm }) => arms.includes(arm));
  const values = sides.flatMap(({ result }) => (result === NEVER ? [] : result));
  const [only] = sides;
  if (only && sides.length === 1) {
    for (const statement of only.statements) flow.emit(statement);
    return only.result;
  }
  const type = joinedType(values, wanted);
  const from = (at: number): Expr | undefined => {
    const { arm, statements, result } = sides[at] as (typeof sides)[number];
    const taken = (): Expr | undefined => {
      for (const statement of statements) flow.emit(statement);
      if (result !== NEVER && type !== VOID) return coerce(result, type).expr;
      discard(body, result);
      return undefined;
    };
    return at === sides.length - 1 ? taken() : flow.choose(arm.condition as Expr, taken, () => from(at + 1));
  };
  const expr = from(0);
  return values.length === 0 ? NEVER : expr ? { expr, type } : NOTHING;
}

/** Collects the values with which a block or a loop is left. Their common type is known only at its end. */
export class Results {
  private readonly given: { value: Typed; slot: Statement[] }[] = [];
  private readonly doubtsBefore: number;

  constructor(
    private readonly body: Body,
    private readonly wanted?: HostType,
  ) {
    this.doubtsBefore = body.doubts;
  }

  give(value: Typed): void {
    if (value === NEVER) return;
    const slot: Statement[] = [];
    this.given.push({ value, slot });
    if (value.type === VOID) discard(this.body, value);
    else this.body.flow.emit({ kind: 'block', label: {}, body: slot });
  }

  joined(): Typed {
    const values = this.given.map(({ value }) => value);
    if (values.length === 0) return NEVER;
    const { body, wanted } = this;
    if (!wanted && body.doubts > this.doubtsBefore && new Set(values.map(({ type }) => type.name)).size > 1)
      throw new Unsupported(
        'a block whose type depends on what is known at compile time',
        undefined,
        'give it a type with @as',
      );
    const [first] = values as [Typed];
    if (values.length === 1 && first.type !== VOID && isKnown(first.expr)) {
      body.doubt();
      return first;
    }
    const type = joinedType(values, wanted);
    if (type === VOID) return NOTHING;
    const variable = { name: 'chosen', type: type.ir };
    for (const { value, slot } of this.given) slot.push(assign(variable, coerce(value, type).expr));
    return { expr: read(variable), type };
  }
}
