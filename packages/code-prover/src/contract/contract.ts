import type { Expression } from '@isl-lang/isl-parser';
import { closestName } from '@isl-lang/isl-parser/internal';
import { read } from '../ir/build.js';
import type { Expr, Loop, Procedure, Unit, Variable } from '../ir/program.js';
import { Unsupported } from '../ir/unsupported.js';
import { calleesOf, loopsIn, substitute } from '../ir/walk.js';
import type { Dialect } from '../language.js';
import { atCall } from '../symbolic/trail.js';
import { type Directive, directivesIn } from './directives.js';
import { Lowering, parseClaim } from './lowering.js';
import { PROPERTIES, type Property, readProperty } from './properties.js';
import type { Scope } from './scope.js';

export interface Claim {
  directive: Directive;
  expr: Expr;
  /** For a written `requires`, the form that shows where isl cannot tell what the host makes of it. */
  inHost?: Expr;
}

/** Compared from left to right. */
export interface Measure {
  directive: Directive;
  parts: Expr[];
  /** Without one, it is about the recursion. */
  loop?: Loop;
}

export interface Malformed {
  directive: Directive;
  problem: Unsupported;
}

export interface Contract {
  unit: Unit;
  dialect: Dialect;
  procedure: Procedure;
  result: Variable;
  requires: Claim[];
  ensures: Claim[];
  invariants: (Claim & { loop: Loop })[];
  measures: Measure[];
  properties: Property[];
  safe?: Directive;
  /** Each names a behavior of the spec. */
  implements: Directive[];
  malformed: Malformed[];
  /** All that were read, well-formed or not. */
  directives: Directive[];
}

/** Short for an `ensures`. */
const RANGES = new Map([
  ['non_negative', 'result >= 0'],
  ['percentage', '0 <= result <= 100'],
]);
const DIRECTIVE_NAMES = [
  'requires',
  'ensures',
  'invariant',
  'decreases',
  'safe',
  'implements',
  'bounded',
  ...RANGES.keys(),
  ...PROPERTIES,
];

const refuse = (construct: string, suggestion: string): never => {
  throw new Unsupported(construct, undefined, suggestion);
};

function listIn(argument: string): Expression[] {
  const whole = parseClaim(`[${argument}\n]`);
  return whole.kind === 'list' ? whole.items : [];
}

export function entryScope({ names, resolve }: Procedure): Scope {
  return { names, oldNames: names, resolve };
}

class Reader {
  constructor(readonly contract: Contract) {}

  private get exitScope(): Scope {
    const { procedure, result } = this.contract;
    if (procedure.names.has('result'))
      refuse('a parameter named result', 'rename it: a contract calls the returned value result');
    const names = new Map(procedure.names).set('result', read(result));
    return { ...entryScope(procedure), names };
  }

  private loopScope({ names }: Loop): Scope {
    const { unit, procedure } = this.contract;
    const onEntry = new Map(procedure.parameters.map((each) => [each, read(atCall(unit, each))]));
    const oldNames = new Map([...procedure.names].map(([name, value]) => [name, substitute(value, onEntry)]));
    return { names, oldNames, resolve: procedure.resolve };
  }

  private onlyLoop(name: string): Loop {
    const [loop, ...others] = loopsIn(this.contract.procedure.body);
    return loop && others.length === 0
      ? loop
      : refuse(`${name} above a function that has ${loop ? 'several loops' : 'no loop'}`, 'put it above its loop');
  }

  private range(directive: Directive, lowering: Lowering): Expr {
    const { name, argument } = directive;
    if (name !== 'bounded')
      return lowering.claim(parseClaim(RANGES.get(this.bare(directive)) as string), this.exitScope);
    const [low, high, ...rest] = listIn(argument.replace(/^\((.*)\)\s*(?:#.*)?$/s, '$1'));
    if (!low || !high || rest.length > 0) return refuse('bounded without two bounds', 'write bounded(low, high)');
    const { span } = low;
    const result: Expression = { kind: 'name', name: 'result', span };
    const atMost = (left: Expression, right: Expression): Expression => ({
      kind: 'binary',
      operator: '<=',
      left,
      right,
      span,
    });
    return lowering.claim(
      { kind: 'binary', operator: 'and', left: atMost(low, result), right: atMost(result, high), span },
      this.exitScope,
    );
  }

  private bare({ name, argument }: Directive): string {
    return /^(?:\(\s*\))?\s*(?:#.*)?$/.test(argument)
      ? name
      : refuse(`text after ${name}`, 'remove it, or put # before it');
  }

  read(directive: Directive, above?: Loop): void {
    const { contract } = this;
    const { name, argument, site } = directive;
    const lowering = new Lowering(contract.dialect, site);
    const claimIn = (scope: Scope): Claim => ({ directive, expr: lowering.claim(parseClaim(argument), scope) });
    if (!DIRECTIVE_NAMES.includes(name)) {
      const near =
        closestName(name.toLowerCase(), DIRECTIVE_NAMES) ??
        DIRECTIVE_NAMES.find((each) => site.text.toLowerCase().includes(each));
      refuse(
        'an unknown directive',
        near ? `did you mean @isl:${near}?` : `write one of ${DIRECTIVE_NAMES.join(', ')}`,
      );
    }
    // A comment that is first in the body may also be above a loop.
    if (above && !this.isFirst(above) && name !== 'invariant' && name !== 'decreases')
      refuse(`${name} above a loop`, 'put it above the function');
    if (name === 'requires')
      contract.requires.push({
        directive,
        ...lowering.requirement(parseClaim(argument), entryScope(contract.procedure)),
      });
    else if (name === 'ensures') contract.ensures.push(claimIn(this.exitScope));
    else if (name === 'bounded' || RANGES.has(name))
      contract.ensures.push({ directive, expr: this.range(directive, lowering) });
    else if (name === 'invariant') {
      const loop = above ?? this.onlyLoop(name);
      contract.invariants.push({ ...claimIn(this.loopScope(loop)), loop });
    } else if (name === 'decreases') {
      const loop = above ?? (calleesOf(contract.unit).has(contract.unit) ? undefined : this.onlyLoop(name));
      const scope = loop ? this.loopScope(loop) : entryScope(contract.procedure);
      const parts = listIn(argument).map((part) => lowering.numbers.numeric(lowering.value(part, scope)));
      contract.measures.push({
        directive,
        loop,
        parts: parts.length > 0 ? parts : refuse('decreases without a measure', 'write a number that gets smaller'),
      });
    } else if (name === 'safe') contract.safe = this.bare(directive) ? directive : undefined;
    else if (name === 'implements')
      contract.implements.push(
        /^[\p{L}\p{N}_.]+$/u.test(argument)
          ? directive
          : refuse('implements without one name', 'name a behavior of the spec'),
      );
    else contract.properties.push(readProperty(directive, contract));
  }

  private isFirst({ site }: Loop): boolean {
    const { unit } = this.contract;
    const before = unit.site.text
      .slice(0, site.start - unit.site.start)
      .split('\n')
      .slice(1);
    return before.every((line) => /^\s*(?:\{?\s*$|#|\/\/|\/?\*)/.test(line));
  }
}

const contracts = new WeakMap<Unit, Contract>();

/** Throws `Unsupported` if the function is outside the subset. */
export function contractOf(unit: Unit, dialect: Dialect): Contract {
  const known = contracts.get(unit);
  if (known) return known;
  const procedure = unit.lower();
  const lists = {
    requires: [],
    ensures: [],
    invariants: [],
    measures: [],
    properties: [],
    implements: [],
    malformed: [],
    directives: [],
  };
  const contract: Contract = { unit, dialect, procedure, result: { name: 'result', type: procedure.result }, ...lists };
  const reader = new Reader(contract);
  for (const loop of [undefined, ...loopsIn(procedure.body)]) {
    for (const directive of directivesIn((loop ?? unit).comments)) {
      contract.directives.push(directive);
      try {
        reader.read(directive, loop);
      } catch (problem) {
        if (!(problem instanceof Unsupported)) throw problem;
        contract.malformed.push({ directive, problem });
      }
    }
  }
  contracts.set(unit, contract);
  return contract;
}
