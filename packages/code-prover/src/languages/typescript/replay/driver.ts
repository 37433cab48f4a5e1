/** The global through which instrumented code reports to the driver. */
export const HOOKS = '__islReplay';

/** The messages of the errors that the engine itself throws. */
export const ENGINE_ERRORS = {
  'division by zero': /^Division by zero/,
  'missing value': /^Cannot (read|set|destructure|convert (undefined|null))|is not iterable|^Spread syntax/,
  'bad argument':
    /cannot be converted to a BigInt|^Invalid array length|^Reduce of empty array|must be (non-negative|positive)/,
};

/** The program that makes the calls. It is text, so that no bundler has to know of it. */
export const DRIVER = String.raw`
import { readFileSync, writeSync } from 'node:fs';
import { runInThisContext } from 'node:vm';

const { mark, bundle, calls, limit } = JSON.parse(readFileSync(0, 'utf8'));
const { stringify } = JSON;
const { entries, fromEntries, getPrototypeOf } = Object;
const ENGINE_ERRORS = [${Object.entries(ENGINE_ERRORS).map(([fault, pattern]) => `['${fault}', ${pattern}]`)}];

function say(reply) {
  const bytes = Buffer.from('\n' + mark + stringify(reply) + '\n');
  for (let sent = 0; sent < bytes.length; ) {
    try {
      sent += writeSync(1, bytes, sent);
    } catch (error) {
      if (error.code !== 'EAGAIN') throw error;
    }
  }
}

function decode(wire) {
  if (wire === null || typeof wire !== 'object') return wire;
  if (Array.isArray(wire)) return wire.map(decode);
  if (wire.tuple) return wire.tuple.map(decode);
  if (wire.int) return wire.int[0] === '-' ? -BigInt(wire.int.slice(1)) : BigInt(wire.int);
  if (wire.float) return Buffer.from(wire.float, 'hex').readDoubleBE();
  if (!wire.record) return undefined;
  const fields = wire.record.map(([name, part]) => [name, decode(part)]);
  return fromEntries(fields.filter(([, value]) => value !== undefined));
}

function encode(value, outer = []) {
  if (typeof value === 'bigint') return { int: String(value) };
  if (typeof value === 'number') {
    const bytes = Buffer.alloc(8);
    bytes.writeDoubleBE(value);
    return { float: bytes.toString('hex') };
  }
  if (value === undefined) return { undefined: true };
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  const isPlain = typeof value === 'object' && [Object.prototype, Array.prototype, null].includes(getPrototypeOf(value));
  if (!isPlain || outer.includes(value)) throw new Error('it returned a value that is no plain data');
  const inner = (part) => encode(part, [...outer, value]);
  return Array.isArray(value) ? Array.from(value, inner) : { record: entries(value).map(([name, part]) => [name, inner(part)]) };
}

const functions = new Map();
let current;

function fault(kind, message) {
  if (!current) return;
  current.fault ??= { kind: 'faulted', fault: kind, message };
  throw new Error(message);
}

globalThis.${HOOKS} = {
  fault,
  expose: (id, target) => (functions.set(id, target), target),
  last: (_, value) => value,
  thrown(error) {
    if (current) current.thrown = [error];
    return error;
  },
  watch(value, watchesFor, kind, text) {
    const isInherited = typeof value === 'function' || value === Object.prototype;
    const isMissing = value === undefined ? watchesFor !== 'inherited' : value === null && watchesFor === 'absent';
    if (isMissing) fault(kind, text + ' is ' + value);
    if (isInherited && watchesFor.endsWith('inherited')) fault(kind, text + ' is a member that every object inherits');
    return value;
  },
};

function describe(error) {
  const isCode = (value) => typeof value === 'string' || Number.isFinite(value);
  const message = String(error?.message ?? (typeof error === 'object' ? '' : error));
  if (current.thrown?.some((one) => Object.is(one, error)) || !/^(Type|Range|Reference|Syntax)Error$/.test(error?.name) || error.code) {
    const code = String([error, error?.code, error?.name].find(isCode) ?? 'Error');
    return { kind: 'threw', exception: (typeof error === 'object' && error?.constructor?.name) || 'Error', message, code };
  }
  const [kind] = ENGINE_ERRORS.find(([, pattern]) => pattern.test(message)) ?? [];
  const text = error.name + ': ' + message;
  return kind ? { kind: 'faulted', fault: kind, message: text } : { kind: 'failed', reason: text };
}

function outcomeOf({ id, args, hasRest }) {
  const target = functions.get(id);
  if (!target) return { kind: 'failed', reason: 'it cannot be called from outside the code around it' };
  const values = args.map(decode);
  if (hasRest) values.push(...values.pop());
  let value;
  current = {};
  try {
    value = target(...values);
  } catch (error) {
    return current.fault ?? describe(error);
  }
  return current.fault ?? { kind: 'returned', value: encode(value) };
}

// Nothing that the file leaves running has a say in the outcomes.
process.on('unhandledRejection', () => {});
try {
  await import(bundle);
} catch (error) {
  say({ kind: 'failed', reason: 'its file does not load: ' + String(error?.message ?? error).split('\n')[0] });
  process.exit();
}
say({ kind: 'ready' });
for (const call of calls) {
  globalThis.${HOOKS}.next = () => outcomeOf(call);
  try {
    // With a limit of its own, a call ends even if whoever started this process is gone.
    say(runInThisContext('${HOOKS}.next()', { timeout: limit }));
  } catch (error) {
    const isLate = error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    say({ kind: 'failed', reason: isLate ? 'the call did not end within ' + limit + ' ms' : error.message });
  }
}
process.exit();
`;
