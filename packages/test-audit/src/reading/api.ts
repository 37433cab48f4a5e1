import type { Trail } from './trail.js';
import { type Call, Value } from './values.js';

export interface Behaviour {
  get?(name: string, trail: Trail): Value | undefined;
  call?(call: Call): Value | undefined;
  escape?(call: Call, given: Value): void;
  discard?(call: Call): void;
}

/** Something of a test framework or of the language, whose behaviour is known. */
export class Api extends Value {
  constructor(private readonly behaviour: Behaviour) {
    super();
  }

  override get(name: string, trail: Trail): Value {
    return this.behaviour.get?.(name, trail) ?? new Value();
  }

  override call(call: Call): Value {
    return this.behaviour.call ? (this.behaviour.call(call) ?? new Value()) : super.call(call);
  }

  override escape(call: Call, given: Value): void {
    this.behaviour.escape?.(call, given);
  }

  override discard(call: Call): void {
    this.behaviour.discard?.(call);
  }
}

/** A function that does this when it is called. */
export function doing(act: (call: Call) => unknown): Value {
  return new Api({
    call: (call) => {
      const result = act(call);
      return result instanceof Value ? result : undefined;
    },
  });
}
