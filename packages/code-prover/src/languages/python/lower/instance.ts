import type { Procedure, Unit, Variable } from '../../../ir/program.js';
import { haveSameShape, type Type } from '../../../ir/types.js';
import { at, Unsupported } from '../../../ir/unsupported.js';
import { typeOf } from '../module/annotations.js';
import { functionOf, type PythonFunction } from '../module/functions.js';
import { childOf } from '../syntax/nodes.js';
import { fits, join, widened } from '../values/join.js';
import { NEVER } from '../values/types.js';
import { draftOf } from './procedure.js';

const MAX_CALL_DEPTH = 30;
const MAX_GUESSES = 6;

/** Those being lowered, the innermost last. */
const underWay: Instance[] = [];

/** The same text for bodies that do the same, whatever their types say. */
function fingerprint({ parameters, body }: Procedure): string {
  const numbers = new Map<unknown, number>(parameters.map((parameter, at) => [parameter, at]));
  const numberOf = (object: unknown): number => numbers.get(object) ?? numbers.set(object, numbers.size).size - 1;
  return JSON.stringify(body, (key, value: unknown) => {
    if (['type', 'names', 'comments', 'site', 'inPlace'].includes(key)) return undefined;
    if (key === 'variable' || key === 'index' || key === 'label') return numberOf(value);
    if (key === 'callee') return identityOf(value as Unit);
    if (typeof value === 'bigint' || typeof value === 'number')
      return `${typeof value} ${Object.is(value, -0) ? '-0' : value}`;
    return value instanceof Map ? [...value] : value;
  });
}

const identities = new WeakMap<Unit, object>();
let count = 0;

function identityOf(unit: Unit): unknown {
  if (!functionOf(unit)) return fingerprint(unit.lower());
  if (!identities.has(unit)) identities.set(unit, { unit: count++ });
  return identities.get(unit);
}

/** A function, lowered for arguments of certain types. */
export class Instance {
  readonly parameters: readonly Variable[];
  private outcome?: Procedure | Unsupported;
  /** The result type that recursive calls were given, and whether another function has one of them. */
  private guess?: { type: Type; isShared: boolean };

  constructor(
    readonly of: PythonFunction,
    readonly types: readonly Type[],
    readonly unit: Unit,
  ) {
    this.parameters = of.parameters.map(({ name }, at) => ({ name, type: types[at] as Type }));
  }

  procedure(): Procedure {
    if (underWay.includes(this) || underWay.length >= MAX_CALL_DEPTH)
      throw new Unsupported('calls that nest so deeply');
    if (!this.outcome) {
      underWay.push(this);
      try {
        this.outcome = at(this.of.header, () => this.lower());
      } catch (thrown) {
        if (!(thrown instanceof Unsupported)) throw thrown;
        this.outcome = thrown;
      } finally {
        underWay.pop();
      }
    }
    if (this.outcome instanceof Unsupported) throw this.outcome;
    return this.outcome;
  }

  resultType(): Type {
    if (!underWay.includes(this)) return this.procedure().result;
    this.guess ??= { type: this.annotated() ?? NEVER, isShared: false };
    this.guess.isShared ||= underWay.at(-1) !== this;
    return this.guess.type;
  }

  isSameAs(other: Instance): boolean {
    if (underWay.includes(this) || underWay.includes(other)) return false;
    const [a, b] = [this.procedure(), other.procedure()];
    return haveSameShape(a.result, b.result) && fingerprint(a) === fingerprint(b);
  }

  /** Only a hint, since Python does not enforce it. */
  private annotated(): Type | undefined {
    const annotation = childOf(this.of.node, 'return_type');
    try {
      return annotation && typeOf(this.of.module, annotation);
    } catch (thrown) {
      if (thrown instanceof Unsupported) return undefined;
      throw thrown;
    }
  }

  private lower(): Procedure {
    for (let guesses = 0; guesses < MAX_GUESSES; guesses += 1) {
      const draft = draftOf(this.of, this.parameters, this.annotated());
      const { guess } = this;
      if (!guess || fits(draft.result, guess.type)) return draft.finish(guess?.type ?? draft.result);
      if (guess.isShared) break;
      guess.type = widened(join([guess.type, draft.result]));
    }
    throw new Unsupported(
      'a recursion whose result has no certain type',
      undefined,
      'annotate the result, and return only that type',
    );
  }
}
