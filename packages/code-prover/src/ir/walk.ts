import type { Block, Expr, Loop, Statement, Unit, Variable } from './program.js';

/** Makes a copy of `expr` whose direct parts are replaced. */
export function mapParts(expr: Expr, change: (part: Expr) => Expr): Expr {
  switch (expr.kind) {
    case 'literal':
    case 'read':
      return expr;
    case 'operation':
    case 'call':
      return { ...expr, args: expr.args.map(change) };
    case 'and':
    case 'or':
      return { ...expr, left: change(expr.left), right: change(expr.right) };
    case 'conditional':
      return {
        ...expr,
        condition: change(expr.condition),
        whenTrue: change(expr.whenTrue),
        whenFalse: change(expr.whenFalse),
      };
    case 'let':
      return { ...expr, value: change(expr.value), body: change(expr.body) };
    case 'guard':
      return { ...expr, condition: change(expr.condition), value: change(expr.value) };
    case 'array':
      return { ...expr, items: expr.items.map(change) };
    case 'record':
      return { ...expr, fields: new Map([...expr.fields].map(([name, value]) => [name, change(value)])) };
    case 'field':
      return { ...expr, record: change(expr.record) };
    case 'quantifier': {
      const items = expr.items && { ...expr.items, of: change(expr.items.of) };
      return { ...expr, from: change(expr.from), to: change(expr.to), items, body: change(expr.body) };
    }
  }
}

export function partsOf(expr: Expr): Expr[] {
  const parts: Expr[] = [];
  mapParts(expr, (part: Expr): Expr => {
    parts.push(part);
    return part;
  });
  return parts;
}

/** Each once, the outer first. */
export function subexpressionsOf(...roots: Expr[]): Expr[] {
  const found = new Set(roots);
  for (const expr of found) for (const part of partsOf(expr)) found.add(part);
  return [...found];
}

export function substitute(expr: Expr, values: ReadonlyMap<Variable, Expr>): Expr {
  return expr.kind === 'read'
    ? (values.get(expr.variable) ?? expr)
    : mapParts(expr, (part) => substitute(part, values));
}

export function freeVariablesOf(expr: Expr): Variable[] {
  const all = subexpressionsOf(expr);
  const bound = all.flatMap((part) =>
    part.kind === 'let' ? [part.variable] : part.kind === 'quantifier' ? [part.index, part.items?.variable] : [],
  );
  return [
    ...new Set(all.flatMap((part) => (part.kind === 'read' && !bound.includes(part.variable) ? part.variable : []))),
  ];
}

export function cannotFail(expr: Expr): boolean {
  return subexpressionsOf(expr).every((part) =>
    part.kind === 'operation' ? !part.check : !['guard', 'call', 'quantifier'].includes(part.kind),
  );
}

export function conjunctsOf(expr: Expr): Expr[] {
  return expr.kind === 'and' ? [expr.left, expr.right].flatMap(conjunctsOf) : [expr];
}

function blocksOf(statement: Statement): Block[] {
  if (statement.kind === 'if') return [statement.whenTrue, statement.whenFalse];
  if (statement.kind === 'loop') return [statement.body, statement.step];
  return statement.kind === 'block' ? [statement.body] : [];
}

/** At any depth, in the order of the source. */
export function statementsIn(block: Block): Statement[] {
  return block.flatMap((statement) => [statement, ...blocksOf(statement).flatMap(statementsIn)]);
}

export function rootsOf(statement: Statement): Expr[] {
  return 'value' in statement ? [statement.value] : 'condition' in statement ? [statement.condition] : [];
}

export function expressionsIn(block: Block): Expr[] {
  return subexpressionsOf(...statementsIn(block).flatMap(rootsOf));
}

export function loopsIn(block: Block): Loop[] {
  return statementsIn(block).filter((statement) => statement.kind === 'loop');
}

export function assignedIn(block: Block): Variable[] {
  return [
    ...new Set(statementsIn(block).flatMap((statement) => (statement.kind === 'assign' ? statement.variable : []))),
  ];
}

/** All that `unit` calls, directly or not. It is among them if it is recursive. Throws if one cannot be lowered. */
export function calleesOf(unit: Unit): Set<Unit> {
  const direct = (caller: Unit): Unit[] =>
    expressionsIn(caller.lower().body).flatMap((expr) => (expr.kind === 'call' ? expr.callee : []));
  const found = new Set(direct(unit));
  for (const callee of found) for (const next of direct(callee)) found.add(next);
  return found;
}

/** The statements of `unit` and of all that it calls. */
export function statementsUnder(unit: Unit): Statement[] {
  return [...new Set([unit, ...calleesOf(unit)])].flatMap((each) => statementsIn(each.lower().body));
}
