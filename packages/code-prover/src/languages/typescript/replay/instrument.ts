import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Probe } from '../lower/context.js';
import { effectsIn } from '../lower/effects.js';
import type { Script, Span } from '../source/script.js';
import { isClass, keyOf, type Node } from '../source/syntax.js';
import type { ScriptUnit } from '../unit.js';
import { HOOKS } from './driver.js';

/** Text to put around a span. No line break is added, so lines keep their numbers. */
interface Wrap extends Span {
  before: string;
  after: string;
}

const quoted = JSON.stringify;

function around({ start, end }: Span, before: string, after: string): Wrap {
  return { start, end, before: ` ${before}`, after };
}

function insertion(at: number, text: string): Wrap {
  return { start: at, end: at, before: text, after: '' };
}

function watching(script: Script, { node, fault, watchesFor }: Probe): Wrap[] {
  if (node.type === 'BlockStatement')
    return [insertion(node.end - 1, `;${HOOKS}.fault(${quoted(fault)}, "it ended without a result");`)];
  const text = script.text(node);
  const [open, close] = [
    `${HOOKS}.watch((`,
    `), ${quoted(watchesFor)}, ${quoted(fault)}, ${quoted(text.slice(0, 80))})`,
  ];
  const { parent } = script.placeOf(node);
  // The target of `xs[i] += 1` cannot be wrapped, so it is read once more beforehand.
  if (script.isWritten(node))
    return effectsIn(node).length > 0 ? [] : [around(parent, `${HOOKS}.last(${open}${text}${close}, `, ')')];
  return [around(node, parent.type === 'Property' && parent.shorthand ? `${text}: ${open}` : open, close)];
}

/** How code beside the outermost declaration names the function. */
function accessTo(script: Script, value: Node): { text: string; statement: Node } | undefined {
  const { parent } = script.placeOf(value);
  const outer = script.scopes.parent(parent);
  if (value.type.endsWith('Declaration') && 'id' in value && value.id)
    return { text: script.text(value.id), statement: value };
  if (parent.type === 'VariableDeclarator' && parent.id.type === 'Identifier')
    return { text: parent.id.name, statement: outer };
  if (parent.type === 'AssignmentExpression' && outer.type === 'ExpressionStatement')
    return { text: script.text(parent.left), statement: outer };
  if (parent.type === 'CallExpression') return accessTo(script, parent);
  const owner = parent.type === 'Property' ? accessTo(script, outer) : undefined;
  return owner && parent.type === 'Property'
    ? { ...owner, text: `${owner.text}[${quoted(keyOf(parent))}]` }
    : undefined;
}

/** Hands the function to the driver, whether or not the file exports it. */
function exposing({ script, declared: { node } }: ScriptUnit): Wrap[] {
  const expose = (target: string): string => `${HOOKS}.expose(${node.start}, (...$args) => ${target}(...$args));`;
  const { parent } = script.placeOf(node);
  if (script.isInFunction(node)) return [];
  if (parent.type === 'MethodDefinition' || parent.type === 'PropertyDefinition') {
    const key = keyOf(parent);
    if (!parent.static || key === undefined) return [];
    const member = parent.key.type === 'PrivateIdentifier' ? `this.${key}` : `this[${quoted(key)}]`;
    return [insertion(script.scopes.parent(parent).end - 1, `;static { ${expose(member)} }`)];
  }
  const access = accessTo(script, node);
  if (access) return [insertion(access.statement.end, `;${expose(access.text)}`)];
  if (parent.type !== 'Property')
    return [around(node, `${HOOKS}.expose(${node.start}, `, node.type === 'FunctionDeclaration' ? ');' : ')')];
  const method = `($owner) => { ${expose(`$owner[${quoted(keyOf(parent))}]`)} return $owner; }`;
  return [around(script.scopes.parent(parent), `${HOOKS}.last(0, ${method})(`, ')')];
}

function exposingClass(node: Node): Wrap[] {
  return isClass(node) && node.id
    ? [insertion(node.body.end - 1, `;static { ${HOOKS}.expose(${quoted(node.id.name)}, this); }`)]
    : [];
}

/** The bundle lies elsewhere, but the file must still find what lies beside it. */
function locating(script: Script, node: Node): Wrap[] {
  const { location } = script.source;
  const place = { url: pathToFileURL(location).href, filename: location, dirname: path.dirname(location) };
  const isPath = node.type === 'Identifier' && /^__(dir|file)name$/.test(script.globalName(node) ?? '');
  const isMeta = node.type === 'MetaProperty' && node.meta.name === 'import';
  const parent = script.scopes.parent(node);
  if (isMeta) return [around(node, `${HOOKS}.last(`, `, ${quoted(place)})`)];
  if (
    !isPath ||
    script.isWritten(node) ||
    'key' in parent ||
    (parent.type === 'MemberExpression' && !parent.computed && parent.property === node)
  )
    return [];
  return [around(node, `${HOOKS}.last(typeof `, `, ${quoted(place[script.text(node).slice(2) as 'dirname'])})`)];
}

function applied(text: string, wraps: readonly Wrap[]): string {
  const ordered = wraps.toSorted(
    (a, b) => a.start - b.start || Number(b.end === b.start) - Number(a.end === a.start) || b.end - a.end,
  );
  const closings = ordered.toReversed().map(({ end, after }) => ({ at: end, piece: after }));
  const pieces = [...closings, ...ordered.map(({ start, before }) => ({ at: start, piece: before }))];
  pieces.sort((a, b) => a.at - b.at);
  return (
    pieces.map(({ at, piece }, index) => text.slice(pieces[index - 1]?.at ?? 0, at) + piece).join('') +
    text.slice(pieces.at(-1)?.at ?? 0)
  );
}

/** The file's text, with its `throw`s marked, the probes watched, and the functions handed to the driver. */
export function instrument(
  script: Script,
  probes: readonly Probe[],
  called: readonly ScriptUnit[],
  { exposesClasses = false } = {},
): string {
  const distinct = new Map(probes.map((probe) => [`${probe.node.start} ${probe.node.end} ${probe.watchesFor}`, probe]));
  const isShorthand = ({ node }: Probe): boolean => 'shorthand' in script.scopes.parent(node);
  const single = [...distinct.values()].filter(
    (probe, at, all) => !isShorthand(probe) || all.findIndex(({ node }) => node === probe.node) === at,
  );
  return applied(script.source.text, [
    ...called.flatMap(exposing),
    ...(exposesClasses ? script.scopes.nodes.flatMap(exposingClass) : []),
    ...script.scopes.nodes.flatMap((node) =>
      node.type === 'ThrowStatement' ? [around(node.argument, `${HOOKS}.thrown((`, '))')] : locating(script, node),
    ),
    ...single.flatMap((probe) => watching(script, probe)),
  ]);
}
