import { childrenOf, type Expression, printExpression } from '@isl-lang/isl-parser';
import { type Directive, directiveText } from '../contract/directives.js';
import { parseClaim } from '../contract/lowering.js';
import { ifSupported } from '../ir/unsupported.js';

export interface DirectiveForm {
  /** The same for every way to spell the directive. */
  text: string;
  tree: string;
  /** Free names, each with every longer path such as `Plan.FREE`. */
  mentions: string[];
}

const WITH_BARE_ARGUMENT = new Map([
  ['requires', ''],
  ['ensures', ''],
  ['invariant', ''],
  ['decreases', 'decreases '],
  ['implements', 'implements '],
]);

function pathOf(node: Expression): string | undefined {
  if (node.kind === 'name') return node.name;
  if (node.kind !== 'member' && node.kind !== 'call') return undefined;
  const owner = node.kind === 'member' ? node.object : node.receiver;
  if (!owner) return node.name;
  const path = pathOf(owner);
  return path && `${path}.${node.name}`;
}

export const rootOf = (path: string): string => path.replace(/\..*/, '');

function mentionsIn(node: Expression): string[] {
  const inner = childrenOf(node).flatMap((child) => {
    const bound = 'variable' in node && child === node.body ? node.variable : undefined;
    return mentionsIn(child).filter((path) => rootOf(path) !== bound);
  });
  return [pathOf(node) ?? [], inner].flat();
}

/** Read as the prover reads it: one claim, or a list. */
function expressionsOf({ name, argument }: Directive): Expression[] | undefined {
  const lead = WITH_BARE_ARGUMENT.get(name);
  if (lead === '') return [parseClaim(argument)];
  const list = parseClaim(`[${lead ? argument : argument.replace(/^\((.*)\)\s*(?:#.*)?$/s, '$1')}\n]`);
  return name && list.kind === 'list' ? list.items : undefined;
}

/** One that cannot be read is known by its words. */
export function formOf(directive: Directive): DirectiveForm {
  const { name } = directive;
  const expressions = ifSupported(() => expressionsOf(directive));
  if (!expressions) return { text: directiveText(directive), tree: '', mentions: [] };
  const [lead, items] = [WITH_BARE_ARGUMENT.get(name), expressions.map((each) => printExpression(each)).join(', ')];
  return {
    text: lead === undefined ? `${name}${items && `(${items})`}` : lead + items,
    tree: JSON.stringify(expressions, (key: string, value: unknown): unknown => (key === 'span' ? undefined : value)),
    mentions: name === 'implements' ? [] : [...new Set(expressions.flatMap(mentionsIn))].sort(),
  };
}
