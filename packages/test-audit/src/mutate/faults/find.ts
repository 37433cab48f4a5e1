import { childNodes, type Syntax } from '@isl-lang/source-syntax/javascript';
import { distortValue, leakArguments, refuseLate } from './aimed.js';
import { fixCondition, removeStatement } from './control.js';
import type { Fault, Mutator, Site } from './fault.js';
import { changeLiteral } from './literals.js';
import { contains, functionNameIn, isDirective, moduleOf } from './nodes.js';
import { changeMethod, changeOperator, dropOperand } from './operators.js';
import { recordingSpansIn } from './recording.js';

const MUTATORS = {
  plain: [changeOperator, dropOperand, changeMethod, changeLiteral, fixCondition, removeStatement],
  aimed: [distortValue, refuseLate],
  leak: [leakArguments],
} satisfies Record<string, Mutator[]>;

export type FaultKind = keyof typeof MUTATORS;

export interface PlacedFault extends Fault {
  kind: FaultKind;
  functionName?: string;
}

/** TypeScript's nodes that hold code which runs. */
const RUNS =
  /^TS((As|Satisfies|NonNull|Instantiation)Expression|TypeAssertion|Module(Declaration|Block)|ParameterProperty|ExportAssignment)$/;
const NO_BEHAVIOR = /^(Import\w+|Export(All\w+|Specifier)|Decorator)$/;
const LOGGING = /^(this\.)?(console|log|logger)\.(log|trace|debug|info|warn|error)$/;

/** Types, imports, names, log lines and tests within the source. */
function isLeftAlone({ node, ancestors: [parent], textOf }: Site): boolean {
  if (node.type.startsWith('TS')) return !RUNS.test(node.type) || ('declare' in node && node.declare === true);
  if (NO_BEHAVIOR.test(node.type) || moduleOf(node) !== undefined || ('declare' in node && node.declare)) return true;
  if (parent && 'key' in parent && parent.key === node && !('computed' in parent && parent.computed)) return true;
  if (node.type === 'Literal')
    return parent?.type === 'ExportNamedDeclaration' || parent?.type === 'TSModuleDeclaration';
  if (node.type === 'IfStatement') return textOf(node.test) === 'import.meta.vitest';
  if (isDirective(node)) return true;
  const call = node.type === 'ExpressionStatement' ? node.expression : node;
  return call.type === 'CallExpression' && LOGGING.test(textOf(call.callee));
}

/** A bracket at the start of a statement would continue the line before it, if that has no semicolon. */
function guarded(fault: Fault, { ancestors }: Site): Fault {
  const startsStatement = ancestors.some(({ type, start }) => type === 'ExpressionStatement' && start === fault.start);
  return startsStatement && fault.code.startsWith('(') ? { ...fault, code: `0, ${fault.code}` } : fault;
}

/** All the faults that can be put in a file, each once. */
export function findFaults(program: Syntax.Program, text: string): PlacedFault[] {
  const recording = recordingSpansIn(program);
  const textOf = ({ start, end }: Syntax.Span): string => text.slice(start, end);
  const found = new Map<string, PlacedFault>();
  const visit = (node: Syntax.Node, ancestors: readonly Syntax.Node[]): void => {
    const site = { node, ancestors, textOf };
    if (isLeftAlone(site) || recording.some((span) => contains(span, node))) return;
    const path = [node, ...ancestors];
    for (const [kind, mutators] of Object.entries(MUTATORS) as [FaultKind, Mutator[]][]) {
      for (const fault of mutators.flatMap((mutator) => mutator(site))) {
        const placed = { ...guarded(fault, site), kind, functionName: functionNameIn(path) };
        found.set(`${fault.start} ${fault.end} ${fault.shown}`, placed);
      }
    }
    for (const child of childNodes(node)) visit(child, path);
  };
  visit(program, []);
  return [...found.values()].sort((a, b) => a.start - b.start);
}

export function withFault(text: string, { start, end, code }: Fault): string {
  return text.slice(0, start) + code + text.slice(end);
}
