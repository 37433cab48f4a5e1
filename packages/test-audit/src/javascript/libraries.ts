import { isBuiltin } from 'node:module';
import { Api, doing } from '../reading/api.js';
import { Closure } from '../reading/closure.js';
import { type Call, handOver, Subject, Unknown, Value } from '../reading/values.js';
import { textAt } from '../source.js';
import { assertion, EXPECT, FAIL, TYPE_ASSERTION } from './expectations.js';
import { MOCKS } from './mocks.js';
import { callback, type Suites } from './suites.js';

const LANGUAGE_GLOBALS =
  /^(?:[A-Z]\w*(?:Error|Array)|Error|Array|Object|String|Number|Boolean|BigInt|Symbol|Math|JSON|Date|RegExp|(?:Weak)?(?:Map|Set|Ref)|Reflect|Proxy|Intl|Buffer|ArrayBuffer|DataView|URL\w*|Text(?:En|De)coder|AbortController|console|performance|crypto|structuredClone|parse(?:Int|Float)|is(?:NaN|Finite)|(?:en|de)codeURI\w*|clear(?:Timeout|Interval|Immediate)|fetch|Request|Response|Headers|document|__dirname|__filename|NaN|Infinity)$/;
const TIMERS = /^(?:set(?:Timeout|Interval|Immediate)|queueMicrotask|nextTick|requestAnimationFrame)$/;
const RUNNERS = /^(?:vitest|@jest\/globals|mocha|node:test|bun:test|chai|@playwright\/test)$/;

const TIMER = doing((call) => {
  const { trail, args } = call;
  const [first] = args;
  if (!(first instanceof Closure)) return;
  const signs = trail.apart(() => first.call({ ...call, args: args.slice(2), isDropped: false }));
  // Fake timers, or a wait that follows, may let it run in time.
  const [test = call.site] = trail.running;
  const mayRun = /\bawait\b|[tT]imers|\btick\w*\(/.test(
    test.source === call.site.source && call.site.start > test.start
      ? textAt({ ...test, start: call.site.end })
      : textAt(test),
  );
  if (trail.waits || mayRun) trail.keep(signs);
  else trail.lose('unawaited-assertion', signs);
});

const PROMISE = new Api({
  call: (call) => {
    const { trail, isDropped } = call;
    const { waits } = trail;
    trail.waits ||= !isDropped;
    const run = (): void =>
      void call.args[0]?.call({ ...call, isDropped: false, args: [callback(false), callback(true)] });
    if (trail.waits) run();
    else trail.lose('unawaited-assertion', trail.apart(run));
    trail.waits = waits;
    return new Subject();
  },
});

const EXIT = doing(({ trail, site, args }) => {
  // With a code other than 0, on some paths, it is a crude assertion.
  if (args[0]?.truth === true && !trail.isCertain) trail.check(site, 'nothing');
  else trail.exits(site);
});
const PROCESS: Value = new Api({
  get: (name) =>
    /^(?:exit|reallyExit|abort)$/.test(name)
      ? EXIT
      : name === 'nextTick'
        ? TIMER
        : name === 'default'
          ? PROCESS
          : undefined,
});

/** A property fails if its predicate throws or gives false, so one that does neither asserts nothing. */
function property(isAsync: boolean): Value {
  return doing((call) => {
    const predicate = call.args.at(-1);
    const run = (running: Call): void => {
      const { trail, site } = running;
      const result =
        predicate instanceof Closure ? predicate.callBack({ ...running, isDropped: false }, new Subject()) : undefined;
      if (result?.truth === true) trail.flaw(result.flaw ?? 'constant-assertion', site);
      else if (result?.spelling !== 'undefined undefined') trail.check(site);
    };
    if (predicate instanceof Closure) predicate.isUsed = true;
    return new Api({
      call: (running) =>
        void (isAsync && running.isDropped
          ? running.trail.lose(
              'unawaited-assertion',
              running.trail.apart(() => run(running)),
            )
          : run(running)),
      escape: run,
      discard: ({ trail, site }) => trail.flaw('uncalled-assertion', site),
    });
  });
}

const FAST_CHECK: Value = new Api({
  get(name: string): Value | undefined {
    if (name === 'assert')
      return doing((call) => (call.args[0] instanceof Api ? call.args[0].call(call) : call.trail.check(call.site)));
    if (name === 'property' || name === 'asyncProperty') return property(name !== 'property');
    return name === 'default' ? FAST_CHECK : /odelRun$/.test(name) ? new Unknown(name) : undefined;
  },
});

/** The tests that `isl gen` writes. */
const SPEC_TEST = new Api({ get: () => doing(() => new Api({ get: (name) => (name === 'run' ? undefined : FAIL) })) });

/** What the names that test files take from outside the project mean. */
export class Libraries {
  constructor(private readonly suites: Suites) {}

  /** By their names alone, since many packages offer these. */
  byName(name: string): Value | undefined {
    if (/^(?:expectTypeOf|assertType|expect(?:Not)?(?:Type|Assignable)|expectError)$/.test(name)) return TYPE_ASSERTION;
    if (/^(?:vi|vitest|jest|sinon)$/.test(name)) return MOCKS;
    return { expect: EXPECT, assert: assertion(), fail: FAIL }[name as 'fail'] ?? this.suites.named(name);
  }

  global(name: string): Value {
    if (name === 'globalThis' || name === 'global' || name === 'window')
      return new Api({ get: (member) => this.global(member) });
    if (name in Object.prototype) return new Value();
    const known =
      name === 'process' ? PROCESS : name === 'Promise' ? PROMISE : TIMERS.test(name) ? TIMER : this.byName(name);
    return known ?? (LANGUAGE_GLOBALS.test(name) ? new Value() : new Unknown(name));
  }

  module(specifier: string): Value {
    const bare = specifier.replace(/^node:/, '');
    if (/^(?:assert(?:\/strict)?|power-assert|uvu\/assert)$/.test(bare)) return assertion();
    if (bare === 'process') return PROCESS;
    if (specifier === 'fast-check') return FAST_CHECK;
    if (specifier === 'sinon') return MOCKS;
    if (/^(?:isl|@isl-lang\/input-gen)\/testing$/.test(specifier)) return SPEC_TEST;
    if (specifier === 'expect' || specifier === 'expect.js')
      return new Api({ call: (call) => EXPECT.call(call), get: () => EXPECT });
    const isRunner = RUNNERS.test(specifier) || /^(?:tap|tape|ava)$/.test(specifier);
    if (isBuiltin(specifier) && !isRunner)
      return bare === 'child_process'
        ? new Api({ get: () => doing((call) => handOver(call, new Subject())) })
        : new Value();
    const member = (name: string): Value => {
      if (name === 'default') return whole;
      if (name === 'mock' && isRunner) return MOCKS;
      return (
        (name in Object.prototype ? undefined : this.byName(name)) ??
        (isRunner && /^(?:use|should|config|onTest\w+)$/.test(name) ? new Value() : new Unknown(name))
      );
    };
    const whole: Value = isRunner
      ? this.suites.definer(false, [], undefined, member)
      : Object.assign(new Unknown(specifier), { get: member });
    return whole;
  }
}
