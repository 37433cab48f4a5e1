import { ENGINE_ERRORS, HOOKS } from '../replay/driver.js';

/** The program that loads one file and then serves requests. It is text, so that no bundler has to know of it. */
export const DRIVER = String.raw`
import dgram from 'node:dgram';
import net from 'node:net';
import { createInterface } from 'node:readline';
import { types } from 'node:util';
import { Script } from 'node:vm';

const { bundle, hidden } = JSON.parse(process.argv.pop());
const [MAX_YIELDS, MAX_PARTS, MAX_DEPTH] = [200, 50000, 60];
const ENGINE_ERRORS = [${Object.entries(ENGINE_ERRORS).map(([fault, pattern]) => `['${fault}', ${pattern}]`)}];
const channel = new net.Socket({ fd: 3 });
const say = (reply) => channel.write(JSON.stringify(reply) + '\n');
const exit = process.exit.bind(process);
const later = setTimeout;
const exposed = new Map();
let stop;
let thrown;

globalThis.${HOOKS} = {
  expose: (id, target) => (exposed.set(String(id), target), target),
  last: (_, value) => value,
  thrown: (error) => (thrown = error),
};

function refusal(change) {
  return { kind: 'failed', reason: 'it ' + change + ', which isl does not let it do on drawn inputs' };
}

function forbid(change, owner, ...names) {
  for (const name of names)
    owner[name] = () => {
      stop ??= refusal(change);
      throw new Error(stop.reason);
    };
}
forbid('uses the network', net.Socket.prototype, 'connect');
forbid('uses the network', net.Server.prototype, 'listen');
forbid('uses the network', dgram.Socket.prototype, 'bind', 'send');
forbid('uses the network', globalThis, 'fetch');
forbid('signals a process', process, 'kill');
class ProcessExit extends Error {}
process.exit = () => {
  throw new ProcessExit('it called process.exit');
};

function classNamed(name) {
  if (!exposed.has(name)) throw new Error('there is no class ' + name);
  return exposed.get(name);
}

function built(data) {
  if (data === null || typeof data !== 'object') return data;
  if (data.int) return data.int[0] === '-' ? -BigInt(data.int.slice(1)) : BigInt(data.int);
  if (data.float) return Buffer.from(data.float, 'hex').readDoubleBE();
  if (data.kind === 'atom') return data.type === 'Date' ? new Date(data.text) : undefined;
  if (data.items) return data.kind === 'set' ? new Set(data.items.map(built)) : data.items.map(built);
  if (!data.entries) return undefined;
  const entries = data.entries.map((entry) => entry.map(built));
  if (data.kind === 'instance') return new (classNamed(data.name))(...entries.map(([, value]) => value));
  return data.kind === 'map' ? new Map(entries) : Object.fromEntries(entries);
}

const unknown = (type) => ({ kind: 'atom', type });

function wire(value, outer = [], left = [MAX_PARTS]) {
  left[0]--;
  if (typeof value === 'bigint') return { int: value < 0n ? '-0x' + (-value).toString(16) : '0x' + value.toString(16) };
  if (typeof value === 'number') {
    const bytes = Buffer.alloc(8);
    bytes.writeDoubleBE(value);
    return { float: bytes.toString('hex') };
  }
  if (value === undefined) return { undefined: true };
  if (typeof value === 'string') return value.length < 20 * MAX_PARTS ? value : unknown('string');
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value !== 'object') return unknown(typeof value);
  const prototype = Object.getPrototypeOf(value);
  const name = String(prototype?.constructor?.name);
  const isList = Array.isArray(value) || types.isTypedArray(value);
  const size = isList ? value.length : types.isMap(value) || types.isSet(value) ? value.size : 0;
  if (outer.length > MAX_DEPTH || outer.includes(value) || size > left[0] || types.isPromise(value)) return unknown(name);
  const inner = (part) => wire(part, [...outer, value], left);
  if (types.isDate(value)) return { kind: 'atom', type: 'Date', text: value.toJSON() ?? 'invalid' };
  if (types.isRegExp(value) || value instanceof URL) return { kind: 'atom', type: name, text: String(value) };
  if (isList || types.isSet(value)) return { kind: isList ? 'list' : 'set', items: Array.from(value, inner) };
  if (types.isMap(value)) return { kind: 'map', entries: Array.from(value, (entry) => entry.map(inner)) };
  if (typeof value.next === 'function') return unknown('iterator');
  const entries = Object.entries(value);
  if (prototype === null || prototype === Object.prototype) return { kind: 'object', entries: entries.map(([key, part]) => [key, inner(part)]) };
  const shown = entries.filter(([key]) => !key.startsWith('_') && !hidden.includes(key));
  return { kind: 'instance', name, entries: shown.map(([key, part]) => [key, inner(part)]) };
}

const iterated = (items) => ({ kind: 'iterator', items: items.length < MAX_YIELDS ? items : [...items, unknown('more')] });

function failure(error, items) {
  const message = String(error?.message ?? (typeof error === 'object' ? '' : String(error))).slice(0, 1000);
  const isOwn = thrown === error;
  if (error?.code === 'ERR_ACCESS_DENIED') return refusal('changes files or starts a process');
  if (error?.code === 'ERR_DLOPEN_DISABLED') return refusal('loads a native addon');
  if (!isOwn && /^Maximum call stack/.test(message)) return { kind: 'unfinished', limit: 'stack' };
  if (!isOwn && /^(Invalid string length|Maximum BigInt|Array buffer alloc)/.test(message)) return { kind: 'unfinished', limit: 'memory' };
  const exception = (typeof error === 'object' && error?.constructor?.name) || 'Error';
  const code = [error, error?.code, error?.name].find((each) => typeof each === 'string' || Number.isFinite(each));
  const [fault] = (!isOwn && ENGINE_ERRORS.find(([, pattern]) => pattern.test(message))) || [];
  // Most subclasses keep the name Error, and one that starts to set its own is of the same kind as before.
  const isOnlyAName = code === undefined || code === exception || code === 'Error';
  const bases = [];
  for (let base = Object(error); (base = Object.getPrototypeOf(base)); ) bases.push(String(base.constructor?.name));
  return { kind: 'threw', exception, bases, code: isOnlyAName ? undefined : String(code), message, fault, yielded: items && iterated(items) };
}

async function settled(value) {
  const items = value[Symbol.asyncIterator] && [];
  try {
    if (!items) return { kind: 'returned', value: wire(await value) };
    for await (const item of value) if (items.push(wire(item)) === MAX_YIELDS) break;
    return { kind: 'returned', value: iterated(items) };
  } catch (error) {
    return failure(error, items);
  }
}

function called({ id, member, role }, [first, ...rest], args) {
  if (role === 'method') return first[member](...rest);
  if (role === 'get') return first[member];
  if (role === 'constructor') return new (classNamed(member))(...args);
  return exposed.get(id)(...args);
}

function outcomeOf({ target, args: given }) {
  let args;
  let items;
  if (!target.role && !exposed.has(target.id)) return { kind: 'failed', isFinal: true, reason: 'it cannot be called from outside the code around it' };
  try {
    args = given.map(built);
  } catch (error) {
    return { kind: 'failed', reason: 'its arguments could not be made: ' + error?.message };
  }
  const ended = (reply) => (reply.kind === 'returned' || reply.kind === 'threw' ? { ...reply, args: args.map((arg) => wire(arg)) } : reply);
  try {
    const value = called(target, args, args);
    if (typeof value?.then === 'function' || value?.[Symbol.asyncIterator]) return settled(value).then((reply) => ended({ ...reply, isAsync: true }));
    if (typeof value?.next !== 'function' || !value[Symbol.iterator]) return ended({ kind: 'returned', value: wire(value) });
    items = [];
    for (const item of value) if (items.push(wire(item)) === MAX_YIELDS) break;
    return ended({ kind: 'returned', value: iterated(items) });
  } catch (error) {
    return ended(failure(error, items));
  }
}

const next = new Script('${HOOKS}.next()');

async function served(request) {
  const limit = Math.ceil(2 * built(request.limit));
  const late = { kind: 'unfinished', limit: 'time' };
  [stop, thrown] = [];
  globalThis.${HOOKS}.next = () => outcomeOf(request);
  let reply;
  try {
    reply = next.runInThisContext({ timeout: limit });
  } catch (error) {
    return error?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? late : { kind: 'failed', reason: String(error?.message) };
  }
  if (reply instanceof Promise) reply = await Promise.race([reply, new Promise((resolve) => later(resolve, limit, late).unref())]);
  return stop ?? reply;
}

// Nothing that the code leaves running has a say in the outcomes.
process.on('unhandledRejection', () => {}).on('uncaughtException', () => {});
channel.on('close', () => exit());
try {
  await import(bundle);
  say({ kind: 'ready' });
} catch (error) {
  say(stop ?? (/^ERR_(ACCESS_DENIED|DLOPEN_DISABLED)$/.test(error?.code) ? failure(error) : { kind: 'failed', reason: String(error?.message ?? error).split('\n')[0] }));
}
for await (const line of createInterface({ input: channel })) say(await served(JSON.parse(line)));
exit();
`;
