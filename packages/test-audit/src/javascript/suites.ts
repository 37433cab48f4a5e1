import { Api, doing } from '../reading/api.js';
import { bareCall, Closure } from '../reading/closure.js';
import { Literal } from '../reading/literal.js';
import { judge, type TestCase } from '../reading/test-case.js';
import { Trail } from '../reading/trail.js';
import { type Call, handOver, Subject, textIn, Unknown, Value } from '../reading/values.js';
import { type Site, textAt } from '../source.js';
import { assertion, EXPECT, PLAN } from './expectations.js';
import { MOCKS } from './mocks.js';

interface Suite {
  titles: string[];
  hooks: Closure[];
  isSkipped?: boolean;
  isFocused?: boolean;
}

interface Registered {
  title: string;
  suites: readonly Suite[];
  site: Site;
  body?: Value;
  modifiers: readonly string[];
  row?: Value;
}

const TAKES_ARGUMENTS = /^(?:each|for|skipIf|runIf|extend|scoped)$/;
const TAP_ASSERTION =
  /^(?:assert|ok|notOk|is|not|true|false|pass|fail|error|ifError|match|same|strictSame|throws\w*|rejects|resolves|(?:not|deep|strict|Deep|Strict)*[eE]quals?)$/;

/** `done`, or the `reject` of a promise. Only a call with an error fails the test. */
export function callback(takesError: boolean): Api {
  return new Api({
    call: ({ trail, site, args }) => {
      if (takesError && args.some(({ truth }) => truth !== false)) trail.check(site, 'nothing');
      else if (!trail.isCertain)
        trail.doubts.push({ site, why: 'fails the test only by never being called', isOnlyLate: true });
      return undefined;
    },
    escape: ({ trail, site }) =>
      takesError
        ? trail.check(site, 'nothing')
        : trail.doubts.push({ site, why: 'fails the test only by never calling back', isOnlyLate: true }),
  });
}

const SKIP = doing(({ trail, args }) => {
  trail.isSkipped ||= trail.isCertain && args.every((arg) => textIn(arg) !== undefined);
});

/** Collects the tests that a file defines while it is read, and then reads each. */
export class Suites {
  private registered: Registered[] = [];
  private open: Suite[] = [{ titles: [], hooks: [] }];
  private readonly seen = new Set<string>();
  /** What Mocha's hooks and tests share. */
  private shared = new Literal(new Map(), false);

  constructor(private readonly assertions: ReadonlySet<string>) {}

  /** `test`, `describe`, a hook or any of their aliases. */
  named(name: string): Value | undefined {
    const [, prefix, base] = /^([xf]?)(it|test|specify|describe|context|suite)$/.exec(name) ?? [];
    if (base)
      return this.definer(/^(?:describe|context|suite)$/.test(base), prefix ? [prefix === 'x' ? 'skip' : 'only'] : []);
    if (!/^(?:before|after)(?:Each|All)?$|^(?:setup|teardown)$/.test(name)) return undefined;
    return doing(({ args }) => {
      for (const hook of args.filter((arg) => arg instanceof Closure))
        this.open.at(-1)?.hooks.push(Object.assign(hook, { isUsed: true }));
    });
  }

  definer(isSuite: boolean, modifiers: readonly string[] = [], row?: Value, others?: (name: string) => Value): Value {
    return new Api({
      get: (name) => {
        if (
          /^(?:skip|only|todo|concurrent|sequential|shuffle|serial|fails|failing)$/.test(name) ||
          TAKES_ARGUMENTS.test(name)
        )
          return this.definer(isSuite, [...modifiers, name], row);
        return this.named(name) ?? others?.(name) ?? new Unknown(name);
      },
      call: (call) => {
        const last = modifiers.at(-1) ?? '';
        if (!TAKES_ARGUMENTS.test(last)) return void this.define(call, isSuite, modifiers, row);
        const [first] = call.args;
        const isOff =
          (last === 'skipIf' && first?.truth === true) ||
          (last === 'runIf' && first?.truth === false) ||
          (first instanceof Literal && first.isEmpty && last !== 'extend');
        const rows =
          last === 'each' || last === 'for'
            ? first instanceof Literal && holdsFunctions(first)
              ? new Unknown()
              : (first?.derived() ?? new Value())
            : row;
        return this.definer(isSuite, [...modifiers, isOff ? 'skip' : ''], rows);
      },
    });
  }

  /** Reads the tests that have been defined since the last time. */
  finish(file: Trail): TestCase[] {
    const tests: TestCase[] = [];
    let hooks: { of?: Suite; trail: Trail } | undefined;
    // A test may define more.
    for (const test of this.registered) {
      if (!hooks || hooks.of !== test.suites.at(-1)) hooks = { of: test.suites.at(-1), trail: this.runHooks(test) };
      const { title, suites, site, modifiers } = test;
      const isFocused = modifiers.includes('only') || suites.some((suite) => suite.isFocused);
      tests.push({
        title,
        suites: suites.flatMap(({ titles }) => titles),
        site,
        isFocused,
        judgement: this.judged(test, [hooks.trail, file]),
      });
    }
    [this.registered, this.open, this.shared] = [[], [{ titles: [], hooks: [] }], new Literal(new Map(), false)];
    this.seen.clear();
    return tests;
  }

  private define(call: Call, isSuite: boolean, given: readonly string[], row?: Value): void {
    const { args, site, trail } = call;
    const body =
      args.find((arg) => arg instanceof Closure) ??
      args.slice(1).findLast((arg) => arg.spelling === undefined && !(arg instanceof Literal));
    const options = args.find((arg) => arg instanceof Literal);
    const modifiers = [
      ...given,
      ...(trail.deadDepth > 0 ? ['skip'] : []),
      ...['skip', 'todo', 'only', 'fails'].filter((name) => options?.members.get(name)?.truth === true),
    ];
    const title =
      textIn(args[0]) ?? (args[0] === body ? 'unnamed test' : (call.written?.(0) ?? '').replace(/^`|`$/g, ''));
    const isSkipped = modifiers.includes('skip') || modifiers.includes('todo');
    if (body instanceof Closure) body.isUsed = true;
    // A test fails with any test inside it.
    trail.check(site, 'nothing');
    if (isSuite) {
      this.open.push({ titles: [title], hooks: [], isSkipped, isFocused: modifiers.includes('only') });
      if (body instanceof Closure)
        body.call({ ...bareCall(trail, site, rowFor(body, row) ?? [this.context()]), self: this.shared });
      this.open.pop();
      return;
    }
    const key = `${site.source.file} ${site.start} ${title} ${body instanceof Closure && body.definition.site.start}`;
    if (this.seen.size < this.seen.add(key).size)
      this.registered.push({ title, suites: [...this.open], site, body, modifiers, row });
  }

  /** Jest's `done`, and the context of Vitest and of node:test, in one. */
  private context(): Value {
    const done = callback(true);
    const subtest = this.definer(false);
    const members = (name: string): Value => {
      if (TAP_ASSERTION.test(name)) return assertion(name === 'assert' ? '' : name);
      if (/^(?:diagnostic|name|signal|task|annotate|teardown|timeout|runOnly)$/.test(name)) return new Value();
      if (/^(?:before|after)(?:Each)?$|^onTest/.test(name)) return doing((call) => handOver(call, new Value()));
      return (
        { end: done, expect: EXPECT, plan: PLAN, mock: MOCKS, skip: SKIP, todo: SKIP, test: subtest }[name] ??
        new Unknown(name)
      );
    };
    return new Api({
      get: members,
      call: (call) => done.call(call),
      escape: (call, given) => (given instanceof Unknown ? call.trail.doubt(call.site) : done.escape(call, given)),
    });
  }

  private self(): Value {
    const { shared } = this;
    for (const [name, member] of Object.entries({
      skip: SKIP,
      timeout: new Value(),
      slow: new Value(),
      retries: new Value(),
    }))
      shared.members.set(name, member);
    return shared;
  }

  /** They give the variables of the suite their values. */
  private runHooks({ suites, site }: Registered): Trail {
    const trail = new Trail(this.assertions, 'surroundings');
    for (const hook of suites.flatMap(({ hooks }) => hooks))
      hook.call({ ...bareCall(trail, site, [new Value(), new Value()]), self: this.self() });
    return trail;
  }

  private judged({ body, site, modifiers, row, suites }: Registered, around: readonly Trail[]): TestCase['judgement'] {
    const trail = new Trail(this.assertions, 'test');
    trail.isSkipped =
      !body || modifiers.includes('skip') || modifiers.includes('todo') || suites.some(({ isSkipped }) => isSkipped);
    if (trail.isSkipped || !body) return judge(trail, site);
    const text = textAt(site);
    if (modifiers.includes('fails') || modifiers.includes('failing') || text.includes('@ts-expect-error'))
      trail.check(site, 'nothing');
    if (!(body instanceof Closure)) {
      if (body instanceof Subject || body.constructor === Value) trail.doubt(site);
      else body.call(bareCall(trail, site));
      return judge(trail, site, around);
    }
    // A test that takes `done` is waited for. The context of other runners is not called.
    const [, parameters = ''] =
      /^[^(=]*\(([^)]*)\)|^(?:async\s+)?([\w$]+)/.exec(textAt(body.definition.site))?.filter(Boolean) ?? [];
    const last = /([\w$]+)\s*(?::[^,]*)?$/.exec(parameters)?.[1];
    trail.waits =
      last !== undefined &&
      (!row || last === 'done') &&
      text.split(new RegExp(`(?<![\\w$])${last.replaceAll('$', '\\$')}(?![\\w$.])`)).length > 2;
    const ofRow = rowFor(body, row);
    const args = ofRow ? (last === 'done' ? ofRow.with(-1, callback(true)) : ofRow) : [this.context(), callback(true)];
    this.open = [...suites, { titles: [], hooks: [] }];
    body.call({
      ...bareCall(trail, site, modifiers.includes('for') ? [row ?? new Value(), this.context()] : args),
      self: this.self(),
    });
    return judge(trail, site, around);
  }
}

function rowFor({ definition }: Closure, row: Value | undefined): Value[] | undefined {
  return row && Array.from({ length: Math.max(definition.parameters, 1) }, () => row.derived());
}

function holdsFunctions(value: Value, depth = 0): boolean {
  return (
    value instanceof Closure ||
    (value instanceof Literal &&
      depth < 4 &&
      [...value.members.values()].some((member) => holdsFunctions(member, depth + 1)))
  );
}
