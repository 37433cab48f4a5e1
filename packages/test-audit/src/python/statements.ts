import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { assertThat } from '../reading/assertions.js';
import { Literal } from '../reading/literal.js';
import { type Check, mayFail, type Signs } from '../reading/trail.js';
import { caught as caughtError, Subject, Unknown, type Value } from '../reading/values.js';
import { Definition, Instance, PythonClass } from './definitions.js';
import { bind, evaluate } from './expressions.js';
import { callAt, type Frame, type Node, part, siteOf } from './frame.js';
import { Manager } from './libraries.js';

type Ending = 'goes on' | 'leaves';

/** Those that neither call a function nor add to what it asserts. */
export const PLAIN_DECORATOR =
  /^@(?:[\w.]*\.)?(?:mark\.\w+|skip\w*|expectedFailure|patch(?:\.\w+)?|given|example|settings|fixture|staticmethod|classmethod|property|wraps|dataclass|(?:async)?contextmanager|expand|freeze_time|override_settings)\b/;

const bodyOf = (node: Node): Node[] => childrenOf(childrenOf(node).findLast(({ type }) => type === 'block') ?? node);

export function runBlock(frame: Frame, statements: readonly Node[]): Ending {
  for (const [at, statement] of statements.entries()) {
    if (run(frame, statement) === 'goes on') continue;
    if (at + 1 < statements.length) runDead(frame, statements.slice(at + 1));
    return 'leaves';
  }
  return 'goes on';
}

function runDead(frame: Frame, statements: readonly Node[]): void {
  frame.trail.dead('unreachable-assertion', () =>
    runBlock({ ...frame, scope: frame.scope.inner(), returned: [] }, statements),
  );
}

/** `caught` is the source of an `except`. pytest's own failures are no `Exception`. */
function catches(caught: string, { raises }: Check): boolean {
  const names = caught.match(/\w+/g) ?? ['BaseException'];
  return (
    raises !== 'nothing' &&
    names.some((name) => name === raises || name === 'BaseException' || (name === 'Exception' && raises !== 'Failed'))
  );
}

/** Keeps what gets past the handlers that drop what they catch. */
function swallow({ trail }: Frame, signs: Signs, isSwallowed: (check: Check) => boolean): void {
  trail.lose('swallowed-assertion', { checks: signs.checks.filter(isSwallowed) });
  const doubts = signs.doubts.filter(({ site }) => !isSwallowed({ site, raises: 'AssertionError' }));
  trail.keep({ checks: signs.checks.filter((check) => !isSwallowed(check)), doubts });
}

function runTry(frame: Frame, node: Node): Ending {
  const { trail } = frame;
  let ending: Ending = 'goes on';
  const tried = trail.apart(() => {
    ending = runBlock(frame, childrenOf(part(node, 'body')));
  });
  const handlers = childrenOf(node)
    .filter(({ type }) => type.startsWith('except'))
    .map((clause) => {
      const [, caught = '', name] = /^except\*?([^:]*?)(?:\bas\s+(\w+))?\s*:/.exec(clause.text) ?? [];
      if (name) frame.scope.declare(name, caughtError(tried.checks.length > 0), true);
      return { caught, signs: trail.apart(() => trail.perhaps(() => runBlock(frame, bodyOf(clause)))) };
    });
  const [otherwise, final] = ['else_clause', 'finally_clause'].map((kind) =>
    childrenOf(node).find(({ type }) => type === kind),
  );
  const isOverruled = final !== undefined && bodyOf(final).at(-1)?.type === 'return_statement';
  swallow(frame, tried, (check) => {
    const signs = handlers.find(({ caught }) => catches(caught, check))?.signs;
    return isOverruled || (signs !== undefined && !mayFail(signs));
  });
  for (const { signs } of handlers) trail.keep(signs);
  for (const clause of [otherwise, final]) if (clause) trail.perhaps(() => runBlock(frame, bodyOf(clause)));
  return handlers.length === 0 ? ending : 'goes on';
}

/** Whether a block ends in the expected exception whatever the code does. */
function raisesItself(body: readonly Node[], expected: string): boolean {
  const last = body.at(-1)?.text ?? '';
  const [, raised] = /^raise (\w+)(?:\((?:"[^"]*"|'[^']*')?\))?$/.exec(last) ?? [];
  return /^(?:Base)?Exception$/.test(expected)
    ? raised !== undefined || /^assert False\b/.test(last)
    : body.length === 1 && raised === expected;
}

function runWith(frame: Frame, node: Node): Ending {
  const { trail } = frame;
  const stubs = new Set(trail.stubs);
  const items = childrenOf(node)
    .filter(({ type }) => type === 'with_clause')
    .flatMap((clause) => childrenOf(clause));
  const managers = items.map((item): Value => {
    const written = part(item, 'value');
    const value = evaluate(frame, written.type === 'as_pattern' ? (childrenOf(written)[0] as Node) : written);
    if (value instanceof Instance) value.escape(callAt(frame, item), new Subject());
    if (value instanceof Unknown) trail.doubt(siteOf(frame, item));
    if (written.type === 'as_pattern')
      bind(frame, part(written, 'alias'), value instanceof Manager ? new Subject() : value);
    return value;
  });
  const known = managers.filter((each) => each instanceof Manager);
  let ending: Ending = 'goes on';
  const { exit } = trail;
  const signs = trail.apart(() => {
    ending = runBlock(frame, bodyOf(node));
  });
  swallow(frame, signs, (check) =>
    known.some(
      ({ effect, caught }) => (effect === 'suppresses' || raisesItself(bodyOf(node), caught)) && catches(caught, check),
    ),
  );
  for (const { effect, raises, caught } of known) {
    if (effect === 'expects' && raisesItself(bodyOf(node), caught))
      trail.flaw('constant-assertion', siteOf(frame, node));
    else if (effect === 'expects') trail.check(siteOf(frame, node), raises);
    if (/SystemExit|BaseException/.test(caught)) trail.exit = exit;
  }
  for (const stub of trail.stubs) if (!stubs.has(stub)) trail.stubs.delete(stub);
  // Any manager may stop an exception.
  return bodyOf(node).at(-1)?.type === 'return_statement' ? ending : 'goes on';
}

function runIf(frame: Frame, node: Node): Ending {
  const endings: Ending[] = [];
  let [isSettled, isOpen] = [false, false];
  for (const clause of [node, ...childrenOf(node, 'alternative')]) {
    const condition = childOf(clause, 'condition');
    const body = childrenOf(childOf(clause, 'consequence') ?? part(clause, 'body'));
    const truth: boolean | undefined =
      isSettled || condition?.text.includes('__main__') ? false : condition ? evaluate(frame, condition).truth : true;
    isOpen ||= truth === undefined;
    isSettled ||= truth === true;
    if (truth === false) runDead(frame, body);
    else endings.push(isOpen ? frame.trail.perhaps(() => runBlock(frame, body)) : runBlock(frame, body));
  }
  return isSettled && !endings.includes('goes on') ? 'leaves' : 'goes on';
}

function runImport(frame: Frame, node: Node): void {
  const { module, scope, trail } = frame;
  const from = childOf(node, 'module_name')?.text.replace(/\s/g, '');
  if (from !== undefined && !childOf(node, 'name')) module.wildcards.push(module.load(from));
  for (const each of childrenOf(node, 'name')) {
    const [{ text: name }, alias] = [part(each, 'name'), childOf(each, 'alias')?.text];
    const [root = name] = name.split('.');
    const value = from === undefined ? module.load(alias ? name : root) : module.loadFrom(from, name, trail);
    // A patch of the other module leaves this name as it is, and a patch of this one does not.
    const own = from !== undefined && value instanceof Subject && !value.path.includes('testing') && !value.isModule;
    scope.declare(
      alias ?? root,
      own ? new Subject(`${/[^/]*(?=\.py$)/.exec(module.source.file)}.${name}`) : value,
      false,
    );
  }
}

function define(frame: Frame, whole: Node): void {
  const node = childOf(whole, 'definition') ?? whole;
  const value = node.type === 'class_definition' ? new PythonClass(frame, node) : new Definition(frame, node);
  value.decorators = childrenOf(whole).filter(({ type }) => type === 'decorator');
  frame.scope.declare(part(node, 'name').text, value, true);
  if (frame.trail.running.length === 0) return;
  // Inside a test, a decorator is code that gets the function, and a base may register its subclass.
  for (const decorator of value.decorators) {
    const applied = evaluate(frame, childrenOf(decorator)[0] as Node);
    if (!PLAIN_DECORATOR.test(decorator.text)) applied.derived().call({ ...callAt(frame, decorator), args: [value] });
  }
}

function run(frame: Frame, node: Node): Ending {
  const { trail } = frame;
  const [first] = childrenOf(node);
  switch (node.type) {
    case 'expression_statement':
      if (first?.type === 'comparison_operator') trail.flaw('bare-comparison', siteOf(frame, node));
      for (const each of childrenOf(node)) {
        const value = evaluate(frame, each, true);
        if (!each.type.endsWith('assignment')) value.discard(callAt(frame, node));
      }
      return 'goes on';
    case 'assert_statement':
      assertThat(trail, siteOf(frame, node), '', [{ value: evaluate(frame, first as Node) }]);
      return 'goes on';
    case 'return_statement':
      if (first) frame.returned.push(evaluate(frame, first));
      if (first?.type === 'comparison_operator' && trail.running.length === 1)
        trail.flaw('bare-comparison', siteOf(frame, node));
      return 'leaves';
    case 'raise_statement': {
      const raised = /^raise\s+(?:\w+\.)*(\w+)/.exec(node.text)?.[1] ?? 'AssertionError';
      if (raised === 'SkipTest') trail.isSkipped ||= trail.isCertain;
      else if (raised === 'SystemExit') trail.exits(siteOf(frame, node));
      else trail.check(siteOf(frame, node), raised);
      return 'leaves';
    }
    case 'break_statement':
    case 'continue_statement':
      return 'leaves';
    case 'if_statement':
      return runIf(frame, node);
    case 'try_statement':
      return runTry(frame, node);
    case 'with_statement':
      return runWith(frame, node);
    case 'for_statement':
    case 'while_statement': {
      const value = evaluate(frame, childOf(node, 'right') ?? part(node, 'condition'));
      if (node.type === 'for_statement') bind(frame, part(node, 'left'), value.item(callAt(frame, node)));
      const [body, otherwise] = [childrenOf(part(node, 'body')), childOf(node, 'alternative')];
      if (node.type === 'for_statement' ? value instanceof Literal && value.isEmpty : value.truth === false)
        runDead(frame, body);
      else trail.perhaps(() => runBlock(frame, body));
      if (otherwise) trail.perhaps(() => runBlock(frame, bodyOf(otherwise)));
      return 'goes on';
    }
    case 'match_statement':
      evaluate(frame, part(node, 'subject'));
      for (const clause of childrenOf(part(node, 'body'))) trail.perhaps(() => runBlock(frame, bodyOf(clause)));
      return 'goes on';
    case 'function_definition':
    case 'class_definition':
    case 'decorated_definition':
      define(frame, node);
      return 'goes on';
    case 'import_statement':
    case 'import_from_statement':
      runImport(frame, node);
      return 'goes on';
    default:
      return 'goes on';
  }
}
