import { type BoundExpression, childrenOf, type Expression } from '@isl-lang/isl-parser';
import * as smt from '../../terms/index.js';
import type { Formula } from '../../terms/term.js';
import { ANY } from './atom.js';
import { encodeExpression, MAX_DEPTH } from './expressions.js';
import { encodeReference } from './references.js';
import { type Binding, drifts, keyOf, meaningOf, type Scope, withVariable } from './scope.js';
import { each, GUESS, just, type Kind, UNKNOWN, type Value, ZERO } from './value.js';
import type { Phase, World } from './world.js';

const TRUTHS: Kind[] = ['true', 'false'];

/**
 * Turns clauses into formulas that follow the evaluator's three-valued logic. Where a part is not followed,
 * an `open` encoder lets it be anything, so `unsat` means that no call does this. A `strict` one takes it for
 * unknown, so what is true or false in a model is that on the call which the model describes.
 */
export class Encoder {
  /** The conditions under which a part was not followed. */
  readonly gaps: Formula[] = [];
  private readonly constants = new Map<BoundExpression, Value>();

  constructor(
    readonly world: World,
    private readonly mode: 'open' | 'strict',
  ) {}

  scopeOf(bound: BoundExpression, phase: Phase, subject?: Binding, depth = 0): Scope {
    const scope = { world: this.world, bound, phase, variables: new Map(), depth };
    return subject ? withVariable(scope, bound.subject, subject) : scope;
  }

  claim(bound: BoundExpression, phase: Phase, subject?: Binding, depth = 0): Value {
    return depth > MAX_DEPTH ? GUESS : this.test(bound.expression, this.scopeOf(bound, phase, subject, depth));
  }

  constant(bound: BoundExpression): Value {
    const value = this.constants.get(bound) ?? this.encode(bound.expression, this.scopeOf(bound, 'after'));
    this.constants.set(bound, value);
    return value;
  }

  test(node: Expression, scope: Scope): Value {
    const truths = this.encode(node, scope).filter(({ shape }) => TRUTHS.includes(shape.kind));
    return truths.length > 0 ? truths : this.guess(smt.TRUE, `test ${keyOf(node, scope)}`, TRUTHS);
  }

  encode(node: Expression, scope: Scope): Value {
    const { reference } = meaningOf(scope, node);
    const value = childrenOf(node).some((child) => drifts(child, scope.bound))
      ? GUESS
      : reference
        ? encodeReference(node, reference, scope, this)
        : encodeExpression(node, scope, this);
    // What can never be evaluated is a mistake that the evaluator reports, and no contradiction.
    const cases = value.length > 0 ? value : GUESS;
    const gap = cases.find(({ shape }) => shape.kind === 'guess');
    if (!gap) return cases;
    const guessed = this.guessAt(gap.when, node, scope);
    return each(cases, (shape) => (shape.kind === 'guess' ? guessed : just(shape)));
  }

  private guessAt(when: Formula, node: Expression, scope: Scope): Value {
    const { type, reference } = meaningOf(scope, node);
    const key = keyOf(node, scope);
    const counts =
      (node.kind === 'quantifier' && node.operator === 'count') ||
      (reference?.kind === 'query' && reference.query === 'count') ||
      (reference?.kind === 'built-in' && reference.name === 'length');
    const isPredicate =
      type.kind === 'boolean' && (node.kind === 'binary' ? node.operator !== '??' : node.kind === 'is');
    // The type of a sum or a branch is only the parser's best guess.
    const isTyped = reference !== undefined || node.kind === 'quantifier' || node.kind === 'literal';
    const value = this.guess(when, key, counts ? ['number'] : isPredicate ? TRUTHS : undefined, isTyped ? type : ANY);
    for (const { shape } of counts ? value : []) if ('term' in shape) this.world.facts.push(smt.ge(shape.term, ZERO));
    return value;
  }

  private guess(when: Formula, key: string, kinds: Kind[] | undefined, type = ANY): Value {
    this.gaps.push(when);
    return this.mode === 'strict'
      ? UNKNOWN
      : this.world.root(`guess ${key}`, 'guess', type, { label: 'guess', kinds }).value;
  }
}
