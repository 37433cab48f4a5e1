import type { Call } from '@isl-lang/evidence';

let turn = 0;

/** Ends what shared readers remember. A caller may hand in the same object again with other values in it. */
export function nextCall(): void {
  turn++;
}

/** For a part of a call that many clauses read. `read` must depend on nothing but the call. */
function oncePerCall<Part>(read: (call: Call) => Part): (call: Call) => Part {
  let readAt = -1;
  let readFrom: Call | undefined;
  let part: Part;
  return (call: Call): Part => {
    if (readAt !== turn || readFrom !== call) {
      part = read(call);
      readAt = turn;
      readFrom = call;
    }
    return part;
  };
}

/** Gives every clause the same reader of one thing, so that they share what it remembers. */
export class SharedReaders<Owner extends object, Part> {
  private readonly byOwner = new WeakMap<Owner, Map<unknown, (call: Call) => Part>>();

  get(owner: Owner, variant: unknown, create: () => (call: Call) => Part): (call: Call) => Part {
    const variants = this.byOwner.get(owner) ?? new Map<unknown, (call: Call) => Part>();
    const reader = variants.get(variant) ?? oncePerCall(create());
    this.byOwner.set(owner, variants.set(variant, reader));
    return reader;
  }
}
