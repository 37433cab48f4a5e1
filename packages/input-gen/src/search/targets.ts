import { coreOf } from '@isl-lang/isl-parser/internal';
import { type captureCall, recordingsOf } from '@isl-lang/trace-collector/internal';
import type { Fields } from '../draw/draft.js';
import { plainName } from '../draw/pool.js';
import type { Subject } from '../draw/subjects.js';
import { AdapterError } from './adapter.js';
import { positionalInputs } from './parameters.js';

type Callable = (...args: unknown[]) => unknown;

/** The function that implements a behavior, and how its calls are read. */
export interface Target {
  fn: Callable;
  options: Parameters<typeof captureCall>[2];
}

interface Member {
  owner: object;
  name: string;
  fn: Callable;
}

function membersOf(owner: unknown): Member[] {
  if (typeof owner === 'function') return [{ owner, name: owner.name, fn: owner as Callable }];
  if (typeof owner !== 'object' || owner === null) return [];
  const names = Object.keys(owner);
  for (let from = Object.getPrototypeOf(owner); from && Object.getPrototypeOf(from); from = Object.getPrototypeOf(from))
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(from))) if (value) names.push(name);
  return names.flatMap((name) => {
    const fn = (owner as Fields)[name];
    return typeof fn === 'function' && name !== 'constructor' ? [{ owner, name, fn: fn as Callable }] : [];
  });
}

/** `{ ok: false }` is a failure, unless the spec makes it a result. */
function unrecordedOptions(fn: Callable, { behavior, fields }: Subject): Target['options'] {
  const success = coreOf(behavior.success);
  const isResult =
    success.kind === 'record'
      ? success.fields.has('ok') || success.fields.has('success')
      : success.kind === 'any' && !behavior.errors;
  return { input: positionalInputs(fn, behavior.name, [...fields.keys()]), error: isResult ? undefined : 'result' };
}

/** Looks in each of `owners` in turn: for a function that is recorded as the behavior, or else has its name. */
export function targetOf(subject: Subject, owners: readonly unknown[]): Target | undefined {
  const { name } = subject.behavior;
  const optionsOf = ({ fn }: Member): Target['options'] | undefined => {
    const options = recordingsOf(fn).get(name);
    return (options?.domain ?? subject.domain) === subject.domain ? options : undefined;
  };
  for (const members of owners.map(membersOf)) {
    const recorded = members.filter(optionsOf);
    const named = members.filter((member) => plainName(member.name) === plainName(name));
    const callable = [...recorded, ...named].filter((member) => typeof optionsOf(member)?.input !== 'function');
    const found = callable.find((member) => optionsOf(member) && named.includes(member)) ?? callable[0];
    if (recorded.length > 0 && (!found || (!optionsOf(found) && found.name !== name)))
      throw new AdapterError(
        `${name} is recorded with an 'input' function, which does not say how to call it`,
        `export a function named ${name} that takes the inputs as one object, and calls it`,
      );
    if (!found) continue;
    const fn = (...args: unknown[]): unknown => Reflect.apply(found.fn, found.owner, args);
    return { fn, options: optionsOf(found) ?? unrecordedOptions(found.fn, subject) };
  }
  return undefined;
}
