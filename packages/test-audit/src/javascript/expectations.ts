import { Api, doing } from '../reading/api.js';
import { assertThat, type Operand } from '../reading/assertions.js';
import { Closure } from '../reading/closure.js';
import { Literal } from '../reading/literal.js';
import { type Call, handOver, Subject, Value } from '../reading/values.js';

/** Chai's words that assert nothing, and its methods, which assert only when they are called. */
const INCOMPLETE =
  /^(?:to[A-Z]\w*|to|be|been|is|that|which|and|has|have|with|at|of|same|but|does|still|also|not|deep|nested|own|ordered|any|all|itself|resolves|rejects|eventually|an?|eql?|equals?|include|contain|match|throws?|above|below|least|most|within|instanceof|instanceOf|property|lengthOf|keys|members|oneOf|closeTo|satisfy|calledWith)$/;
const ASYNCHRONOUS =
  /^(?:resolves|rejects|eventually|rejected|rejectedWith|fulfilled|become|poll|doesNotReject|isRejected|isFulfilled|becomes|toMatchFileSnapshot)$/;
/** They call what they are given and catch what it throws, so an assertion in there fails only through them. */
const CATCHING = /throw|reject/i;

const operandsOf = (call: Call): Operand[] => call.args.map((value, at) => ({ value, text: call.textOf(at) }));

/** Makes the assertion, unless it gives a promise that nothing waits for. */
function settle(call: Call, isAsynchronous: boolean, make: () => void): void {
  const { trail, isDropped } = call;
  if (isAsynchronous && isDropped && !trail.waits) trail.lose('unawaited-assertion', trail.apart(make));
  else make();
}

/** `expect(subject)` or `subject.should`, with the words that have followed. */
export function expectation(subject: Operand, words: readonly string[] = [], isComplete = false): Value {
  const complete = (call: Call): void =>
    settle(
      call,
      words.some((word) => ASYNCHRONOUS.test(word)),
      () => {
        const operands = [subject, ...operandsOf(call)];
        const isPlain = !words.some((word) => ASYNCHRONOUS.test(word) || /^(?:property|length|own|nested)$/.test(word));
        for (const { value } of operands) if (value instanceof Closure) value.escape(call, new Subject());
        assertThat(
          call.trail,
          call.site,
          isPlain ? (words.at(-1) ?? '') : 'other',
          operands,
          words.includes('not'),
          words[0] === 'soft' ? 'nothing' : undefined,
        );
      },
    );
  const finish = (call: Call): void => {
    if (words.length === 0 || INCOMPLETE.test(words.at(-1) ?? '') || words.at(-1) === 'soft') {
      if (!isComplete) call.trail.flaw('missing-matcher', call.site);
    } else complete({ ...call, args: [] });
  };
  return new Api({
    get: (name) =>
      /^(?:then|catch|finally)$/.test(name) ? undefined : expectation(subject, [...words, name], isComplete),
    call: (call) => {
      complete(call);
      return expectation({ value: new Value() }, [], true);
    },
    discard: finish,
    escape: (call) =>
      isComplete && words.length === 0
        ? undefined
        : call.trail.doubt(call.site, 'takes an assertion that is not complete'),
  });
}

const expecting = (...words: string[]): Value =>
  doing((call) => expectation(operandsOf(call)[0] ?? { value: new Value() }, words));

/** It fails unless so many assertions are made, however late. */
export const PLAN = doing(({ trail, site, args }) => {
  trail.waits = true;
  if (args[0]?.truth !== false) trail.doubt(site, 'may fail by its count alone');
});

export const FAIL = new Api({
  call: ({ trail, site }) => void trail.check(site),
  escape: ({ trail, site }) => trail.check(site),
});

export const EXPECT: Value = new Api({
  call: (call) => expecting().call(call),
  get(name: string): Value | undefined {
    if (name === 'soft' || name === 'poll') return expecting(name);
    if (name === 'assertions' || name === 'hasAssertions') return PLAN;
    return /^(?:fail|unreachable)$/.test(name) ? FAIL : name === 'assert' ? assertion() : undefined;
  },
  escape: ({ trail, site }) => trail.doubt(site, 'is handed expect'),
});

/** `assert`, and its methods in Node, Chai and their kin. */
export function assertion(name = ''): Value {
  const make = (call: Call): void => {
    const operands = operandsOf(call).slice(0, /^(?:|ok|isTrue|isOk|isFalse|true|false)$/.test(name) ? 1 : 2);
    if (CATCHING.test(name) || call.args.some((arg) => arg instanceof Literal && !arg.isEmpty && operands.length > 1))
      call.trail.apart(() => handOver(call, new Subject()));
    if (name === 'pass') call.trail.flaw('constant-assertion', call.site);
    else settle(call, ASYNCHRONOUS.test(name), () => assertThat(call.trail, call.site, name, operands));
  };
  return new Api({
    get: (member) => assertion(/^(?:strict|default)$/.test(member) ? '' : member),
    call: (call) => void make(call),
    escape: ({ trail, site }) => trail.check(site),
    discard: ({ trail, site }) => trail.flaw('missing-matcher', site),
  });
}

/** The compiler checks these. */
export const TYPE_ASSERTION: Value = new Api({
  get: () => TYPE_ASSERTION,
  call: ({ trail, site }) => {
    trail.check(site, 'nothing');
    return TYPE_ASSERTION;
  },
});
