import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { Literal } from '../reading/literal.js';
import { mayFail } from '../reading/trail.js';
import { Constant, caught, Value } from '../reading/values.js';
import { COMPARISON, evaluate, finished, unwrapped } from './expressions.js';
import { callAt, type Frame, type Node, siteOf } from './frame.js';
import { bind } from './patterns.js';

/** `jumps` is a `break` or a `continue`. */
type Ending = 'goes on' | 'jumps' | 'leaves';

const worst = (endings: readonly Ending[]): Ending =>
  endings.includes('goes on') ? 'goes on' : endings.includes('jumps') ? 'jumps' : 'leaves';
const inBlock = (frame: Frame): Frame => ({ ...frame, scope: frame.scope.inner() });

export function runBlock(frame: Frame, statements: readonly Node[]): Ending {
  for (const statement of statements) {
    const node = 'declaration' in statement ? statement.declaration : statement;
    if (node?.type === 'FunctionDeclaration' && node.id) frame.scope.declare(node.id.name, evaluate(frame, node), true);
  }
  for (const [at, statement] of statements.entries()) {
    const ending = run(frame, statement);
    if (ending === 'goes on') continue;
    if (at + 1 < statements.length)
      frame.trail.dead('unreachable-assertion', () => runBlock({ ...frame, returned: [] }, statements.slice(at + 1)));
    return ending;
  }
  return 'goes on';
}

function declare(frame: Frame, { kind, declarations }: Syntax.VariableDeclaration, given?: Value): void {
  const scope = kind === 'var' ? frame.hoisting : frame.scope;
  const { text } = frame.module.source;
  for (const { id, init, end } of declarations) {
    const isUnread =
      id.type === 'Identifier' &&
      frame.trail.running.length > 0 &&
      init?.type === 'CallExpression' &&
      !text.slice(end, frame.trail.running.at(-1)?.end).includes(id.name);
    const value = given ?? (init ? evaluate(frame, init, isUnread) : new Value());
    bind(frame, id, value, (name, part) =>
      scope.declare(name, part, kind === 'const' || (init && !given ? undefined : false)),
    );
  }
}

function runTry(frame: Frame, { block, handler, finalizer }: Syntax.TryStatement): Ending {
  const { trail } = frame;
  const endings: Ending[] = [];
  const tried = trail.apart(() => endings.push(run(frame, block)));
  const handled = trail.apart(() => {
    if (!handler) return;
    const inner = inBlock(frame);
    bind(inner, handler.param, caught(tried.checks.length > 0), (name, value) => inner.scope.declare(name, value));
    endings.push(trail.perhaps(() => run(inner, handler.body)));
  });
  let last: Ending = 'goes on';
  const final = trail.apart(() => {
    if (finalizer) last = run(frame, finalizer);
  });
  const isCaught = handler !== null && !mayFail(handled);
  const isOverruled = last !== 'goes on' && final.checks.length === 0;
  if (isCaught || isOverruled) {
    trail.lose('swallowed-assertion', { checks: tried.checks.filter(({ raises }) => raises !== 'nothing') });
    trail.keep({ checks: tried.checks.filter(({ raises }) => raises === 'nothing'), doubts: [] });
  } else trail.keep(tried);
  trail.keep(handled);
  trail.keep(final);
  return last === 'goes on' ? worst(endings) : last;
}

function runLoop(frame: Frame, body: Node, isEntered: boolean): Ending {
  if (isEntered) frame.trail.perhaps(() => run(frame, body));
  else frame.trail.dead('unreachable-assertion', () => run({ ...frame, returned: [] }, body));
  return 'goes on';
}

function runIf(frame: Frame, { test, consequent, alternate }: Syntax.IfStatement): Ending {
  const { trail } = frame;
  const { truth } = evaluate(frame, test);
  const endings = [consequent, alternate].flatMap((side, at): Ending[] => {
    const isTaken = truth === undefined || truth === (at === 0);
    if (!side) return isTaken ? ['goes on'] : [];
    if (isTaken) return [truth === undefined ? trail.perhaps(() => run(frame, side)) : run(frame, side)];
    trail.dead('unreachable-assertion', () => run({ ...frame, returned: [] }, side));
    return [];
  });
  return worst(endings);
}

function runExport(frame: Frame, node: Syntax.ExportNamedDeclaration): void {
  const { module, scope, trail } = frame;
  const nameOf = (id: Syntax.ModuleExportName): string => (id.type === 'Identifier' ? id.name : id.value);
  const { declaration, source } = node;
  if (declaration) run(frame, declaration);
  const ids =
    declaration?.type === 'VariableDeclaration'
      ? declaration.declarations.map(({ id }) => id)
      : declaration && 'id' in declaration
        ? [declaration.id]
        : [];
  for (const id of ids)
    bind(frame, id, new Value(), (name) => module.exports.set(name, scope.read(name) ?? new Value()));
  for (const { local, exported } of node.specifiers)
    module.exports.set(
      nameOf(exported),
      (source ? module.load(source.value).get(nameOf(local), trail) : scope.read(nameOf(local))) ?? new Value(),
    );
}

function run(frame: Frame, node: Node): Ending {
  const { trail, scope, module } = frame;
  switch (node.type) {
    case 'ExpressionStatement': {
      const inner = unwrapped(node.expression);
      const value = evaluate(frame, inner, true);
      if (inner.type === 'BinaryExpression' && COMPARISON.test(inner.operator))
        trail.flaw('bare-comparison', siteOf(frame, node));
      else if (!/^(?:Assignment|Logical|Conditional|Sequence)Expression$/.test(inner.type))
        value.discard({ ...callAt(frame, node), isDropped: inner.type !== 'AwaitExpression' });
      return 'goes on';
    }
    case 'VariableDeclaration':
      declare(frame, node);
      return 'goes on';
    case 'BlockStatement':
      return runBlock(inBlock(frame), node.body);
    case 'ReturnStatement':
      frame.returned.push(node.argument ? finished(frame, node.argument, frame.isDropped) : new Constant(undefined));
      return 'leaves';
    case 'ThrowStatement':
      evaluate(frame, node.argument);
      trail.check(siteOf(frame, node), 'Error');
      return 'leaves';
    case 'BreakStatement':
    case 'ContinueStatement':
      return 'jumps';
    case 'IfStatement':
      return runIf(frame, node);
    case 'TryStatement':
      return runTry(frame, node);
    case 'ForOfStatement':
    case 'ForInStatement': {
      const [inner, items] = [inBlock(frame), evaluate(frame, node.right)];
      const item = items.item(callAt(frame, node));
      if (node.left.type === 'VariableDeclaration') declare(inner, node.left, item);
      return runLoop(inner, node.body, !(items instanceof Literal && items.isEmpty));
    }
    case 'ForStatement': {
      const inner = inBlock(frame);
      if (node.init?.type === 'VariableDeclaration') declare(inner, node.init);
      const [start] = node.init?.type === 'VariableDeclaration' ? node.init.declarations : [];
      const isNeverTrue =
        start?.init?.type === 'Literal' &&
        start.init.value === 0 &&
        node.test &&
        /^[\w$]+\s*<\s*0$/.test(module.source.text.slice(node.test.start, node.test.end));
      return runLoop(inner, node.body, !isNeverTrue && (!node.test || evaluate(inner, node.test).truth !== false));
    }
    case 'WhileStatement':
    case 'DoWhileStatement':
      return runLoop(frame, node.body, evaluate(frame, node.test).truth !== false || node.type === 'DoWhileStatement');
    case 'SwitchStatement':
      evaluate(frame, node.discriminant);
      for (const { consequent } of node.cases) trail.perhaps(() => runBlock(frame, consequent));
      return 'goes on';
    case 'LabeledStatement':
      return run(frame, node.body) === 'leaves' ? 'leaves' : 'goes on';
    case 'ClassDeclaration':
      if (node.id) scope.declare(node.id.name, evaluate(frame, node), true);
      return 'goes on';
    case 'ExportNamedDeclaration':
      runExport(frame, node);
      return 'goes on';
    case 'ExportDefaultDeclaration':
      module.exports.set('default', evaluate(frame, node.declaration));
      return 'goes on';
    case 'ExportAllDeclaration':
      module.reexports.push(module.load(node.source.value));
      return 'goes on';
    case 'TSEnumDeclaration':
      scope.declare(node.id.name, new Value());
      return 'goes on';
    case 'TSTypeAliasDeclaration':
      if (/\b(?:Expect|Assert|Equal)\w*</.test(module.source.text.slice(node.start, node.end)))
        trail.check(siteOf(frame, node), 'nothing');
      else if (node.id.name.startsWith('_')) trail.doubt(siteOf(frame, node), 'is checked only by the compiler');
      return 'goes on';
    default:
      return 'goes on';
  }
}
