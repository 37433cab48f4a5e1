import { childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { Api } from '../reading/api.js';
import { bareCall } from '../reading/closure.js';
import { Literal } from '../reading/literal.js';
import { judge, type TestCase } from '../reading/test-case.js';
import { Trail } from '../reading/trail.js';
import { Mock, Unknown, Value } from '../reading/values.js';
import type { Rule } from '../rules.js';
import type { Site } from '../source.js';
import { Definition, Instance, PythonClass, parametersOf } from './definitions.js';
import { evaluate } from './expressions.js';
import { type Frame, type Node, part, siteOf } from './frame.js';
import { MOCKS, MONKEYPATCH } from './libraries.js';
import { PLAIN_DECORATOR } from './statements.js';

/** Finds a name in the file, or else in the `conftest.py` files above it. */
export type FindFixture = (name: string) => Value | undefined;

const SKIPS =
  /^@[\w.]*(?:\bskip\b|\bskipif\(True\b|\bskipIf\(True\b|\bxfail\b(?!.*strict\s*=\s*True)(?!\((?!\s*(?:reason|raises)\b)))/s;
const SKIPS_FILE = /^(?:pytest\.skip\(|__test__\s*=\s*False\b|pytestmark\s*=.*\bmark\.skip\b)/m;
const DATA_FIXTURES = /^(?:tmp_path\w*|tmpdir\w*|cap(?:sys|fd|log)\w*|recwarn|request|pytestconfig|cache)$/;
const SETUP = [
  'setUpClass',
  'setup_class',
  'setUp',
  'asyncSetUp',
  'setup_method',
  'setup',
  'tearDown',
  'teardown_method',
];
const FIXTURE = /\bfixture\b/;

/** Reads the tests of one file. */
export class Tests {
  private readonly isFileSkipped: boolean;

  constructor(
    private readonly frame: Frame,
    private readonly findFixture: FindFixture,
  ) {
    this.isFileSkipped = SKIPS_FILE.test(frame.module.source.text.replace(/("""|''')[\s\S]*?\1/g, ''));
  }

  in(
    names: readonly string[],
    lookUp: (name: string) => Value | undefined,
    owners: readonly PythonClass[] = [],
  ): TestCase[] {
    return names.flatMap((name): TestCase[] => {
      const value = lookUp(name);
      const isOwn = (node: Node): boolean =>
        part(node, 'name').text === name &&
        this.frame.module.source.text.startsWith(node.text.slice(0, 200), node.start);
      if (value instanceof PythonClass && isOwn(value.node) && this.mayHoldTests(name, value))
        return this.in(value.names, (member) => value.own(member), [...owners, value]);
      const isTest =
        value instanceof Definition && name.startsWith('test') && isOwn(value.node) && !value.isDecorated(FIXTURE);
      return isTest ? [this.read(name, value, owners)] : [];
    });
  }

  /** unittest goes by the base, which may have any name, and a mixin is a base of another class. */
  private mayHoldTests(name: string, { bases }: PythonClass): boolean {
    return /Test|Mixin/.test(name) || bases.length > 0 || this.isExtended(name);
  }

  private read(title: string, test: Definition, owners: readonly PythonClass[]): TestCase {
    const [trail, hooks] = [
      new Trail(this.frame.trail.assertions, 'test'),
      new Trail(this.frame.trail.assertions, 'surroundings'),
    ];
    const site: Site = { ...siteOf(this.frame, test.node), start: test.decorators[0]?.start ?? test.node.start };
    const decorators = [...owners.flatMap((owner) => owner.decorators), ...test.decorators];
    const found = { title, suites: owners.map(({ node }) => part(node, 'name').text), site };
    if (this.isFileSkipped || decorators.some(({ text }) => SKIPS.test(text)))
      return { ...found, judgement: { kind: 'skipped' } };
    const owner = owners.at(-1);
    const self = owner && !test.isDecorated(/staticmethod/) ? new Instance(owner) : undefined;
    for (const name of SETUP)
      if (self && owner?.get(name, hooks) instanceof Definition) self.get(name, hooks).call(bareCall(hooks, site));
    for (const name of owner?.methods ?? [])
      if (owner && (owner.own(name) as Definition).isDecorated(/autouse/)) this.fixture(name, hooks, site, self);
    const [mocks, given] = [[] as Value[], new Map<string, Value>()];
    for (const decorator of decorators.toReversed()) this.apply(decorator, { ...test.frame, trail }, mocks, given);
    if (owner && this.callsOverridden(test, owner)) trail.doubt(site, 'calls a method that a subclass may replace');
    const loss = this.lossOf(test, owner);
    if (loss) trail.doubts.length = 0;
    const names = parametersOf(test.node)
      .map(({ name }) => name)
      .slice(self ? 1 : 0);
    const args = names.map(
      (name, at) => given.get(name) ?? mocks[at] ?? given.get('*')?.derived() ?? this.fixture(name, hooks, site, self),
    );
    for (const stub of hooks.stubs) trail.stubs.add(stub);
    const call = bareCall(trail, site, self ? [self, ...args] : args);
    if (loss)
      trail.lose(
        loss,
        trail.apart(() => test.call(call)),
      );
    else if (/\byield\b/.test(test.node.text)) test.call(call).escape(bareCall(trail, site), new Unknown());
    else test.call(call);
    return { ...found, judgement: judge(trail, { ...site, start: test.node.start }, [hooks, this.frame.trail]) };
  }

  private callsOverridden(test: Definition, owner: PythonClass): boolean {
    const { text } = this.frame.module.source;
    return (
      this.isExtended(part(owner.node, 'name').text) &&
      [...test.node.text.matchAll(/\bself\.(\w+)\(/g)].some(([, name]) => text.includes(`def ${name}(`, owner.node.end))
    );
  }

  private isExtended(name: string): boolean {
    const heads = this.frame.module.source.text.match(/^class .*\(.*/gm) ?? [];
    return heads.some((line) => line.slice(line.indexOf('(')).includes(name));
  }

  /** Why nothing that the body asserts reaches the runner. */
  private lossOf(test: Definition, owner?: PythonClass): Rule | undefined {
    const wrappers = test.decorators.map(({ text }) => test.frame.scope.read(/\w+/.exec(text)?.[0] ?? ''));
    if (wrappers.some((each) => each instanceof Definition && each.swallows)) return 'swallowed-assertion';
    const base = owner && part(owner.node, 'superclasses').text;
    const isUnittests =
      base === '(unittest.TestCase)' ||
      (base === '(TestCase)' && /^from unittest import.*\bTestCase/m.test(this.frame.module.source.text));
    if (!isUnittests || test.decorators.length > 0) return undefined;
    if (test.definition.isAsync) return 'unawaited-assertion';
    return childrenOf(part(test.node, 'body')).some(({ text }) => /^yield\b/.test(text))
      ? 'uncalled-assertion'
      : undefined;
  }

  /** Notes what a decorator hands to the test. */
  private apply(decorator: Node, frame: Frame, mocks: Value[], given: Map<string, Value>): void {
    const { trail } = frame;
    const expression = childrenOf(decorator)[0] as Node;
    const [names, rows] = expression.type === 'call' ? childrenOf(part(expression, 'arguments')) : [];
    if (/^@[\w.]*parametrize\b/.test(decorator.text) && names) {
      const table =
        rows && !/\bindirect\b/.test(decorator.text)
          ? evaluate({ ...frame, trail: new Trail(trail.assertions, 'surroundings') }, rows)
          : new Unknown();
      trail.isSkipped ||= table instanceof Literal && table.isEmpty;
      const row = /\blambda\b|raises\(/.test(decorator.text)
        ? new Unknown()
        : table.item(bareCall(trail, siteOf(frame, decorator)));
      for (const name of names.text.match(/[\p{L}\p{N}_]+/gu) ?? []) given.set(name, row.derived());
    } else if (/^@[\w.]*(?:given|expand)\b/.test(decorator.text)) given.set('*', new Value());
    else if (/^@[\w.]*\bpatch\b/.test(decorator.text)) {
      const mock = evaluate(frame, expression);
      if (mock instanceof Mock && !/\bnew\s*=/.test(decorator.text)) mocks.push(mock);
    } else if (/expectedFailure|strict\s*=\s*True|filterwarnings\(.error/.test(decorator.text))
      trail.check(siteOf(frame, decorator), 'nothing');
    else if (!PLAIN_DECORATOR.test(decorator.text) && !/^@[\w.]*(?:requires?_|needs_|_only\b)/.test(decorator.text))
      trail.doubt(siteOf(frame, decorator), 'may assert something of the test');
  }

  private fixture(name: string, hooks: Trail, site: Site, self?: Instance): Value {
    const own = self?.type.get(name, hooks);
    const isMethod = own instanceof Definition && own.isDecorated(FIXTURE);
    const fixture = isMethod ? own : this.findFixture(name);
    if (!(fixture instanceof Definition) || !fixture.isDecorated(FIXTURE) || hooks.branches > 8)
      return name === 'monkeypatch'
        ? MONKEYPATCH
        : name === 'mocker'
          ? MOCKS
          : DATA_FIXTURES.test(name)
            ? new Api({ get: (member) => (/^(?:param|getfixturevalue)$/.test(member) ? new Unknown() : undefined) })
            : new Unknown(name);
    const names = parametersOf(fixture.node).slice(isMethod ? 1 : 0);
    const args = hooks.perhaps(() =>
      names.map((each) => (each.name === name ? new Unknown() : this.fixture(each.name, hooks, site, self))),
    );
    return fixture.call(bareCall(hooks, site, isMethod && self ? [self, ...args] : args)).blurred();
  }
}
