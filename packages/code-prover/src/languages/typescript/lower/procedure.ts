import { read } from '../../../ir/build.js';
import type { Block, Expr, Procedure, Statement, Unit, Variable } from '../../../ir/program.js';
import { NOTHING, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { freeVariablesOf, statementsIn, subexpressionsOf, substitute } from '../../../ir/walk.js';
import { resolve, resolveBinding } from '../names/resolve.js';
import { isClass, type Node, namesIn } from '../source/syntax.js';
import { allowsUndefined } from '../types/shapes.js';
import type { ScriptUnit } from '../unit.js';
import { bindPattern, storeIn } from './assignments.js';
import { Context, Findings, type Probe } from './context.js';
import { convert, disguised, failing, UNDEFINED } from './conversions.js';
import { valueOfMeaning } from './names.js';
import { returning, statements } from './statements.js';

/** Each pass widens a type. More are needed only by a type that would hold itself. */
const MAX_PASSES = 12;

/** The function must be what its name means, since callers and the replay go by the name. */
function ensureCurrent(unit: ScriptUnit): void {
  const { script, declared } = unit;
  const [root = '', ...path] = declared.path;
  const binding = script.scopes.lookUp(root, script.scopes.enclosing(declared.node, isClass) ?? declared.node);
  const isInside = binding.declarations.some(
    ({ node }) => node.start <= declared.node.start && declared.node.end <= node.end,
  );
  if (!isInside) return;
  const meaning = resolveBinding(script, binding, path);
  if (meaning?.kind !== 'function' || meaning.unit !== unit)
    throw new Unsupported(`${unit.qualifiedName}, which another definition may replace`);
}

function enter(context: Context, { signature }: ScriptUnit): Statement[] {
  return signature.patterns.flatMap((pattern, at) => {
    const variable = signature.parameters[at] as Variable;
    const target = pattern.type === 'RestElement' ? pattern.argument : pattern;
    if (target.type !== 'Identifier') return bindPattern(context, target, read(variable));
    const binding = context.script.scopes.bindingOf(target);
    context.variables.set(binding, variable);
    context.declaredTypes.set(binding, variable.type);
    context.assigned?.add(binding);
    return [];
  });
}

/** A contract reads a parameter after its default is applied. */
function namesOf(context: Context, unit: ScriptUnit, prologue: Block): Map<string, Expr> {
  const values = new Map<Variable, Expr>();
  for (const statement of prologue)
    if (statement.kind === 'assign') values.set(statement.variable, substitute(statement.value, values));
  return new Map(
    unit.signature.patterns.flatMap(namesIn).flatMap((id): [string, Expr][] => {
      const variable = context.variables.get(context.script.scopes.bindingOf(id));
      return variable ? [[id.name, values.get(variable) ?? read(variable)]] : [];
    }),
  );
}

function fallOffTheEnd(context: Context, body: Node): Statement[] {
  if (!context.assigned) return [];
  const end = { ...body, start: body.end - 1 };
  const type = context.declaredTypes.get('result') ?? (context.findings.widen('result', UNDEFINED.type) as Type);
  const value = allowsUndefined(type)
    ? convert(context, UNDEFINED, type, end)
    : failing(type, 'missing value', context.check(end, 'continues'));
  if (!allowsUndefined(type)) context.probes.push({ node: body, fault: 'missing value', watchesFor: 'undefined' });
  return [{ kind: 'return', value }];
}

/** The shared check of ownership would take a converted object for a new one. */
function ensureUndisguised(block: Block): void {
  const assignments = statementsIn(block).filter((statement) => statement.kind === 'assign');
  const changes = assignments.filter(({ inPlace }) => inPlace);
  for (const { variable, value, inPlace } of changes.length > 0 ? assignments : []) {
    if (!subexpressionsOf(value).some((part) => disguised.has(part))) continue;
    const sharers = inPlace
      ? freeVariablesOf(value).filter((other) => other !== variable)
      : [variable, ...freeVariablesOf(value)];
    const change = changes.find((one) => sharers.includes(one.variable));
    if (change)
      throw new Unsupported(
        `a change to ${change.variable.name}, which another name may share`,
        change.inPlace,
        'build a new value and return that',
      );
  }
}

export function resolverFor({ script, declared: { node } }: ScriptUnit): Procedure['resolve'] {
  return (name: string): Expr | Unit | undefined => {
    const [root = '', ...path] = name.split('.');
    const owner = root === 'this' ? script.scopes.enclosing(node, isClass) : undefined;
    const binding = script.scopes.lookUp(root, node);
    const isUnknown = binding.kind === 'global' && !/^(Number|Math|NaN|Infinity|undefined)$/.test(root);
    if (!owner && isUnknown) return undefined;
    const meaning = owner ? resolve(script, owner, path) : resolveBinding(script, binding, path);
    return meaning?.kind === 'function' ? meaning.unit : valueOfMeaning(meaning);
  };
}

function pass(context: Context, unit: ScriptUnit): Procedure {
  const { script, findings } = context;
  const { parameters, result } = unit.signature;
  const body = unit.declared.node.body as Node;
  if (result) context.declaredTypes.set('result', result);
  const prologue = context.attempt(unit.declared.node, () => enter(context, unit), []);
  const names = namesOf(context, unit, prologue);
  const hoisted = script.scopes
    .declaredIn(body)
    .filter((binding) => binding.kind === 'var' && findings.unset.has(binding))
    .flatMap((binding) => storeIn(context, binding, UNDEFINED, body));
  const main =
    body.type === 'BlockStatement'
      ? [...statements(context, body.body), ...fallOffTheEnd(context, body)]
      : context.attempt(body, () => returning(context, body, body), []);
  return {
    parameters,
    result: result ?? findings.types.get('result') ?? NOTHING,
    body: [...prologue, ...hoisted, ...main],
    names,
    resolve: resolverFor(unit),
  };
}

export function lowerProcedure(unit: ScriptUnit): { procedure: Procedure; probes: Probe[]; dropsFields: boolean } {
  const findings = new Findings();
  for (let passes = 0; passes < MAX_PASSES; passes++) {
    const context = new Context(unit.script, { findings });
    findings.hasGrown = false;
    const procedure = pass(context, unit);
    if (findings.hasGrown) continue;
    if (context.failure) throw context.failure;
    ensureCurrent(unit);
    ensureUndisguised(procedure.body);
    return { procedure, probes: context.probes, dropsFields: findings.dropsFields };
  }
  throw new Unsupported('variables whose types cannot be inferred', undefined, 'annotate them');
}
