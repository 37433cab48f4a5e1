import { Api, doing } from '../reading/api.js';
import { type Call, Mock, Subject, textIn, type Value } from '../reading/values.js';
import { assertion } from './expectations.js';

function spy(call: Call, replaces: boolean): Value {
  const [owner, name, ...rest] = call.args;
  const mock = new Mock('mock', owner instanceof Subject ? `${owner.path}.${textIn(name)}` : undefined);
  if (replaces || rest.length > 0) return mock.configure({ ...call, args: rest });
  mock.passesThrough = true;
  return mock;
}

function made(call: Call): Value {
  call.trail.usedMock = true;
  return new Mock().configure(call);
}

/** `vi`, `jest`, `sinon` and the `mock` of node:test. */
export const MOCKS: Value = new Api({
  get(name: string): Value | undefined {
    if (name === 'fn' || name === 'fake') return doing(made);
    if (name === 'stub') return doing((call) => (call.args.length > 1 ? spy(call, true) : made(call)));
    if (name === 'spy') return doing((call) => (call.args.length > 1 ? spy(call, false) : made(call)));
    if (name === 'spyOn' || name === 'method') return doing((call) => spy(call, false));
    if (/^(?:restore|restoreAll|reset|(?:restore|reset)AllMocks)$/.test(name))
      return doing(({ trail }) => trail.stubs.clear());
    if (name === 'mocked') return doing(({ args }) => args[0]);
    if (name === 'assert') return assertion();
    if (/^(?:mock|expectation)$/.test(name))
      return doing(({ args }) => (textIn(args[0]) === undefined ? new Subject() : undefined));
    if (/^(?:import|require)Actual$/.test(name)) return doing(() => new Subject());
    if (/^(?:createSandbox|default|sandbox|create|timers)$/.test(name))
      return new Api({ call: () => MOCKS, get: (member, trail) => MOCKS.get(member, trail) });
    return undefined;
  },
});
