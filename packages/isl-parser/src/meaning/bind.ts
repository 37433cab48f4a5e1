import type { Expression, ExpressionOf } from '../ast.js';
import { bindCall, bindMember } from './bind-access.js';
import { bindIs, bindName } from './bind-names.js';
import { bindBinary, bindCondition } from './bind-operators.js';
import { type Binder, invalid, type Local, meaningOf } from './binder.js';
import type { Meaning, Type } from './model.js';
import { ANY, BOOLEAN, coreOf, DECIMAL, DURATION, elementOf, INT, listOf, NULL, STRING } from './type-tools.js';

function comesFromInput(binder: Binder, node: Expression): boolean {
  const reference = binder.meanings.get(node)?.reference;
  if (reference?.kind === 'variable')
    return !binder.locals.some(({ variable, isPresent }) => variable === reference.variable && isPresent);
  if (node.kind === 'member' || node.kind === 'index') return comesFromInput(binder, node.object);
  return reference?.kind === 'input' || reference?.kind === 'input-field';
}

function comesFromOld(node: Expression): boolean {
  if (node.kind === 'member' || node.kind === 'index') return comesFromOld(node.object);
  if (node.kind === 'quantifier' && node.operator !== 'map') return comesFromOld(node.collection);
  return node.kind === 'old';
}

function withLocal(binder: Binder, name: string | undefined, type: Type, source: Expression): [Binder, Local] {
  const { isSecret = false } = binder.meanings.get(source) ?? {};
  const core = coreOf(type);
  // A row that came in as an input is still a row: `old` must look it up rather than hand it back.
  const isInput = comesFromInput(binder, source) && !(core.kind === 'record' && core.isEntity);
  const local = {
    variable: { name: name ?? 'this', type },
    isImplicit: name === undefined,
    isSecret,
    isPresent: !binder.old && !isInput && !comesFromOld(source),
  };
  return [{ ...binder, locals: [...binder.locals, local] }, local];
}

function bindQuantifier(binder: Binder, node: ExpressionOf<'quantifier'>): Meaning {
  const collection = bind(binder, node.collection);
  if (collection.reference?.kind === 'invalid') return collection;
  const element = elementOf(collection.type);
  const [inner, { variable }] = withLocal(binder, node.variable, element, node.collection);
  const isProjection = node.operator === 'map' || node.operator === 'sum';
  const body = isProjection ? bind(inner, node.body) : bindCondition(inner, node.body);
  const types = {
    all: BOOLEAN,
    any: BOOLEAN,
    none: BOOLEAN,
    count: INT,
    sum: coreOf(body.type),
    filter: listOf(element),
    map: listOf(body.type),
    find: element,
  };
  const isSecret = isProjection ? body.isSecret : collection.isSecret && node.operator !== 'count';
  return { type: types[node.operator], isSecret, binds: variable };
}

function bindOld(binder: Binder, node: ExpressionOf<'old'>, expected: Type | undefined): Meaning {
  const old = binder.old ?? { readsState: false, readsPresent: false };
  const { type, isSecret } = bind({ ...binder, old }, node.operand, expected);
  if (!old.readsPresent || old.readsState) return { type, isSecret, isTimeless: !old.readsState };
  return invalid(
    binder,
    'misplaced-name',
    'old() reads the state before the call, and this value has no earlier form; write old(Entity.lookup(id).field)',
    node,
  );
}

function bindAll(binder: Binder, nodes: Expression[], expected?: Type): Meaning {
  const meanings = nodes.map((node) => bind(binder, node, expected));
  const typed = meanings.find(({ type }) => type !== NULL);
  return { type: typed?.type ?? ANY, isSecret: meanings.some(({ isSecret }) => isSecret) };
}

function meaningAt(binder: Binder, node: Expression, expected: Type | undefined): Meaning {
  switch (node.kind) {
    case 'literal':
      return meaningOf(node.value === null ? NULL : typeof node.value === 'string' ? STRING : BOOLEAN);
    case 'number':
      return meaningOf(/^\d+$/.test(node.text) ? INT : DECIMAL);
    case 'duration':
      return meaningOf(DURATION);
    case 'regex':
      return meaningOf(ANY);
    case 'list': {
      const items = bindAll(binder, node.items, expected && elementOf(expected));
      return { ...items, type: listOf(items.type) };
    }
    case 'object':
      return {
        ...bindAll(
          binder,
          node.fields.map(({ value }) => value),
        ),
        type: ANY,
      };
    case 'name':
      return bindName(binder, node, expected);
    case 'member':
      return bindMember(binder, node, expected);
    case 'index': {
      const { type, isSecret } = bind(binder, node.object);
      const core = coreOf(type);
      bind(binder, node.index, core.kind === 'map' ? core.key : undefined);
      const field =
        core.kind === 'record' && node.index.kind === 'literal' ? core.fields.get(String(node.index.value)) : undefined;
      const mayBeSecret =
        core.kind === 'record' &&
        (field ? [field] : [...core.fields.values()]).some(({ flags }) => flags.has('secret'));
      return {
        type: core.kind === 'map' ? core.value : (field?.type ?? elementOf(core)),
        isSecret: isSecret || mayBeSecret,
      };
    }
    case 'call':
      return bindCall(binder, node, expected);
    case 'unary': {
      const { type, isSecret } =
        node.operator === 'not' ? bindCondition(binder, node.operand) : bind(binder, node.operand);
      return { type: node.operator === 'not' ? BOOLEAN : coreOf(type), isSecret };
    }
    case 'binary':
      return bindBinary(binder, node);
    case 'conditional':
      bindCondition(binder, node.condition);
      return bindAll(binder, [node.whenTrue, node.whenFalse], expected);
    case 'quantifier':
      return bindQuantifier(binder, node);
    case 'let': {
      const [inner, { variable }] = withLocal(binder, node.variable, bind(binder, node.value).type, node.value);
      const { type, isSecret } = bind(inner, node.body, expected);
      return { type, isSecret, binds: variable };
    }
    case 'old':
      return bindOld(binder, node, expected);
    case 'is':
      return bindIs(binder, node, bind(binder, node.operand));
  }
}

/** Gives a node and its children their meaning. `expected` only settles names that could mean two things. */
export function bind(binder: Binder, node: Expression, expected?: Type): Meaning {
  const meaning = meaningAt(binder, node, expected);
  binder.meanings.set(node, meaning);
  return meaning;
}
