import { type Settled, shared } from './shared.js';

type Handler = ((value: unknown) => unknown) | null | undefined;
type OnSettled = (settled: Settled) => void;

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  if (value === null || (typeof value !== 'object' && typeof value !== 'function')) return false;
  try {
    return 'then' in value && typeof value.then === 'function';
  } catch {
    return false;
  }
}

/** A promise of any realm whose `then` is the built-in one, and so starts no work. */
export function isPlainPromise(value: unknown): value is Promise<unknown> {
  if (!process.getBuiltinModule('node:util').types.isPromise(value)) return false;
  let owner: object | null = value;
  while (owner && !Object.hasOwn(owner, 'then')) owner = Object.getPrototypeOf(owner);
  return owner !== null && Object.getOwnPropertyDescriptor(owner, Symbol.toStringTag)?.value === 'Promise';
}

/** Hides a property of `target` behind another, and returns how to undo that; undefined if `target` is frozen. */
function shadow(target: object, key: string, descriptor: PropertyDescriptor): (() => void) | undefined {
  const own = Object.getOwnPropertyDescriptor(target, key);
  if (!Reflect.defineProperty(target, key, { ...descriptor, configurable: true })) return undefined;
  return () => void (own ? Reflect.defineProperty(target, key, own) : Reflect.deleteProperty(target, key));
}

/** Notes the promises that `work` handles itself, as in `queue = task.catch(ignore); return task`. */
export function noticingHandlers<T>(work: () => T): T {
  const apply = (then: () => unknown, promise: object, handlers: unknown[]): unknown => {
    const derived: unknown = Reflect.apply(then, promise, handlers);
    shared().handled.add(promise);
    return derived;
  };
  const restore = shadow(Promise.prototype, 'then', { value: new Proxy(Promise.prototype.then, { apply }) });
  try {
    return work();
  } finally {
    restore?.();
  }
}

/**
 * Watches a promise and hands back the very same one. Watching counts as handling, so a rejection that nobody else
 * handles is raised again on a stand-in. `await` and `then` both read `constructor`, which is how a handler shows.
 */
export function watchPromise(promise: Promise<unknown>, onSettled: OnSettled): Promise<unknown> {
  if (!Object.isExtensible(promise)) return promise.then(...relay(onSettled));
  const { handled, listenersOf } = shared();
  const earlier = listenersOf.get(promise);
  if (earlier) {
    earlier.push(onSettled);
    return promise;
  }
  const listeners = [onSettled];
  let standIn: Promise<never> | undefined;
  const notify = (settled: Settled): void => {
    listenersOf.delete(promise);
    if (settled.how === 'returned') restore?.();
    else if (!handled.has(promise)) standIn = Promise.reject(settled.value);
    for (const listener of listeners) listener(settled);
  };
  const wasHandled = handled.has(promise);
  promise.then(
    (value) => notify({ how: 'returned', value }),
    (value) => notify({ how: 'thrown', value }),
  );
  // A recorded caller may just have noticed the recorder's own handler.
  if (!wasHandled) handled.delete(promise);
  listenersOf.set(promise, listeners);
  const restore = shadow(promise, 'constructor', {
    get: (): unknown => {
      restore?.();
      handled.add(promise);
      standIn?.catch(() => undefined);
      return promise.constructor;
    },
  });
  return promise;
}

function relay(onSettled: OnSettled, onValue?: Handler, onThrown?: Handler): [Handler, Handler] {
  return [
    (value) => {
      onSettled({ how: 'returned', value });
      return typeof onValue === 'function' ? onValue(value) : value;
    },
    (value) => {
      onSettled({ how: 'thrown', value });
      if (typeof onThrown === 'function') return onThrown(value);
      throw value;
    },
  ];
}

/** A query builder runs each time that `then` is called, so this only listens in on the caller's first `then`. */
export function watchThenable(
  thenable: PromiseLike<unknown>,
  inContext: (work: () => unknown) => unknown,
  onSettled: OnSettled,
): void {
  let isSettled = false;
  const settleOnce = (settled: Settled): void => {
    if (isSettled) return;
    isSettled = true;
    onSettled(settled);
  };
  const restore = shadow(thenable, 'then', {
    writable: true,
    value: (onValue?: Handler, onThrown?: Handler): unknown => {
      restore?.();
      return inContext(() => thenable.then(...relay(settleOnce, onValue, onThrown)));
    },
  });
}
