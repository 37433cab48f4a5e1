import type { Site } from '../../../ir/program.js';
import type { Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import type { PythonClass } from '../module/classes.js';
import { classOf } from '../module/classes.js';
import type { Meaning } from '../module/module.js';
import { piecesOf, textIn } from '../syntax/literals.js';
import {
  argumentsIn,
  childOf,
  childrenOf,
  isString,
  methodCall,
  type Node,
  part,
  unparenthesized,
} from '../syntax/nodes.js';
import { unwrap } from '../values/convert.js';
import { toFloat } from '../values/floats.js';
import { numberOf, wholeOf } from '../values/numbers.js';
import { innerOf, isNumber, isText, partsOf } from '../values/types.js';
import { lowerExpression } from './expressions.js';
import type { Flow } from './flow.js';
import { calledBy, meaningOf, outerScope, type Scope, siteOf } from './scope.js';

function hasOwnText(type: Type): boolean {
  const bindings = classOf(type)?.bindings;
  return bindings?.has('__str__') || bindings?.has('__repr__') || partsOf(type).some(hasOwnText);
}

function evaluateFormatted(flow: Flow, hole: Node, format: string): void {
  const [node, site] = [part(hole, 'expression'), siteOf(flow.scope, hole)];
  const value = unwrap(lowerExpression(flow.scope, node), site);
  const isConverted = childOf(hole, 'type_conversion') !== undefined;
  if (/^(.?[<>^])?([1-9]\d?)?$/.test(format) && (isNumber(value.type) || isText(value.type))) flow.evaluate(value);
  else if (!isConverted && /^(.?[<>^])?\+?\d{0,2},?(\.\d\d?)?[feg%]$/.test(format))
    flow.evaluate(toFloat(numberOf(value, site), site));
  else if (!isConverted && /^(.?[<>^])?\+?\d{0,2},?d?$/.test(format))
    flow.evaluate(format.endsWith('d') ? wholeOf(value, site) : numberOf(value, site));
  else throw new Unsupported(`the format ${format}`, site);
}

function isMessage(scope: Scope, written: Node): boolean {
  const node = unparenthesized(written);
  const local = node.type === 'identifier' ? scope.locals.get(node.text) : undefined;
  if (node.type === 'binary_operator')
    return node.children[1]?.type === '+' && childrenOf(node).every((side) => isMessage(scope, side));
  return (
    isString(node) ||
    /^(str|repr)$/.test(calledBy(scope, node) ?? '') ||
    (!!local && 'refusal' in local && local.isMessage === true)
  );
}

function argumentsOf(call: Node): Node[] {
  const { positional, keywords } = argumentsIn(childOf(call, 'arguments'));
  return [...positional, ...keywords.values()];
}

/** The parts of a message that is put together in a way that cannot fail. `isLast` says that an error follows anyway. */
function partsOfMessage(scope: Scope, node: Node, isLast: boolean): Node[] | undefined {
  if (isMessage(scope, node))
    return node.type === 'call' ? argumentsOf(node).slice(0, 1) : node.type === 'identifier' ? [] : childrenOf(node);
  if (/^type\(\w+\)(\.__name__)?$/.test(node.text) && scope.module.isBuiltIn('type')) return [];
  if (!isLast) return undefined;
  const method = methodCall(node);
  if (method && isString(method.owner) && /^(format|join)$/.test(method.name)) return argumentsOf(node);
  if (node.type === 'binary_operator' && isMessage(scope, part(node, 'left'))) return childrenOf(node);
  if (/^(sorted|list)$/.test(calledBy(scope, node) ?? '') && argumentsOf(node)[0]?.type === 'identifier')
    return argumentsOf(node);
  return node.type === 'tuple' ? childrenOf(node) : undefined;
}

/** Keeps the ways in which making a message can fail, and drops its text. */
export function evaluateMessage(flow: Flow, written: Node, isLast = false): void {
  const node = unparenthesized(written);
  if (isString(node)) {
    for (const hole of piecesOf(node).filter((piece) => typeof piece !== 'string')) {
      const format = childOf(hole, 'format_specifier')?.text.slice(1);
      if (format) evaluateFormatted(flow, hole, format);
      else evaluateMessage(flow, part(hole, 'expression'), isLast);
    }
    return;
  }
  const parts = partsOfMessage(flow.scope, node, isLast);
  for (const each of parts ?? []) evaluateMessage(flow, each, isLast);
  if (parts) return;
  const value = lowerExpression(flow.scope, node);
  if (!isLast && hasOwnText(innerOf(value.type)))
    throw new Unsupported(`the text of ${node.text}, which its class makes`);
  flow.evaluate(value);
}

/** Whether `node` gives a name a text that is not modelled. Only messages may then use it. */
export function lowerMessageAssignment(flow: Flow, node: Node, refusal: Unsupported): boolean {
  const [left, right] = [part(node, 'left'), childOf(node, 'right')];
  if (left.type !== 'identifier' || !right || !isMessage(flow.scope, right)) return false;
  evaluateMessage(flow, right);
  flow.setLocal(left.text, { refusal, isMessage: true });
  return true;
}

const LEVELS = 'debug|info|warning|error|critical';

/** Whether `node` prints or logs, which changes nothing that the function can see. */
export function lowerOutput(flow: Flow, node: Node): boolean {
  const method = methodCall(node);
  const owner = method && meaningOf(flow.scope, method.owner);
  const isLogger = owner?.kind === 'assigned' && calledBy(outerScope(owner.module), owner.node) === 'logging.getLogger';
  const callee = isLogger ? `logging.${method?.name}` : calledBy(flow.scope, node);
  if (!new RegExp(`^(print|logging\\.(${LEVELS}))$`).test(callee ?? '')) return false;
  const { positional, keywords } = argumentsIn(part(node, 'arguments'));
  const isHarmless = ([name, value]: [string, Node]): boolean =>
    callee === 'print' && /^(sep|end)$/.test(name) && textIn(value) !== undefined;
  if (![...keywords].every(isHarmless) || (callee !== 'print' && positional.length === 0))
    throw new Unsupported(`these arguments of ${callee}`);
  for (const argument of positional) evaluateMessage(flow, argument);
  return true;
}

const BUILT_IN_EXCEPTION = /^([A-Z]\w*(Error|Exception)|Exception|StopIteration)$/;
const MAX_BASES = 20;

/** What a recording would call it: its `code`, or else its name. Nothing, unless that is certain. */
function codeOf(of: PythonClass): string | undefined {
  const mentions = (each: PythonClass): boolean => /\bcode\b|__getattr|__new__/.test(each.node.text);
  let current = of;
  for (let depth = 0; depth < MAX_BASES; depth += 1) {
    if (mentions(current)) {
      const [only, ...others] = current.bindings.get('code') ?? [];
      const isFixed = only && others.length === 0 && current.node.text.match(/\bcode\b/g)?.length === 1;
      return isFixed && !current.module.rebinding.attributes.has('code')
        ? textIn(childOf(only.by, 'right'))
        : undefined;
    }
    const [base, ...more] = current.bases;
    if (more.length > 0 || base?.kind !== 'class')
      return more.length === 0 && base?.kind === 'external' && BUILT_IN_EXCEPTION.test(base.path) ? of.name : undefined;
    current = base.class;
  }
  return undefined;
}

function exceptionOf(meaning: Meaning | undefined): { exception: string; code?: string } | undefined {
  if (meaning?.kind === 'class') return { exception: meaning.class.name, code: codeOf(meaning.class) };
  if (meaning?.kind !== 'external') return undefined;
  const exception = meaning.path.slice(meaning.path.lastIndexOf('.') + 1);
  if (BUILT_IN_EXCEPTION.test(meaning.path)) return { exception, code: exception };
  return /\.[A-Z]\w*$/.test(meaning.path) ? { exception } : undefined;
}

export function lowerRaise(flow: Flow, node: Node, site: Site): void {
  const [raised, cause] = childrenOf(node).map(unparenthesized);
  const thrown = raised && exceptionOf(meaningOf(flow.scope, childOf(raised, 'function') ?? raised));
  if (!raised || !thrown || (cause && cause.type !== 'none'))
    throw new Unsupported('this form of raise', site, 'raise an exception class, with or without arguments');
  for (const argument of argumentsOf(raised)) evaluateMessage(flow, argument, true);
  flow.end({ kind: 'throw', ...thrown, site });
}
