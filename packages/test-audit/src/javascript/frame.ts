import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { bareCall } from '../reading/closure.js';
import { type IsFixed, Scope } from '../reading/scope.js';
import type { Trail } from '../reading/trail.js';
import type { Call, Value } from '../reading/values.js';
import type { Site, Source } from '../source.js';

export type Node = Syntax.Node;

export interface Module {
  source: Source;
  exports: Map<string, Value>;
  /** The modules of its `export *`. */
  reexports: Value[];
  global(name: string): Value;
  load(specifier: string): Value;
}

/** Where in a file the reading is. */
export interface Frame {
  module: Module;
  trail: Trail;
  scope: Scope;
  /** That of the function, where its `var`s go. */
  hoisting: Scope;
  self?: Value;
  returned: Value[];
  /** Nothing takes what the function returns. */
  isDropped?: boolean;
}

export const siteOf = ({ module }: Frame, { start, end }: Pick<Node, 'start' | 'end'>): Site => ({
  source: module.source,
  start,
  end,
});
export const callAt = (frame: Frame, node: Node): Call => bareCall(frame.trail, siteOf(frame, node));

const ASSIGNMENT =
  /([\p{L}_$][\p{L}\p{N}_$]*)\s*(?:(?:[-+*/%&|^?<>]{0,3})=(?![=>])|\+\+|--)|(?:\+\+|--)([\p{L}_$][\p{L}\p{N}_$]*)/gu;

/** By its text: a name is fixed if all that assigns it is one declaration. */
export function scopeOf(parent: Scope | undefined, { source, start, end }: Site): Scope {
  let assigned: Set<string> | undefined;
  const text = (): string => source.text.slice(start, end);
  const isFixed: IsFixed = (name) => {
    if (!assigned) {
      const whole = text();
      const isDeclaration = (at: number): boolean =>
        /\b(?:const|let|var)\s+$/.test(whole.slice(Math.max(0, at - 12), at));
      assigned = new Set(
        [...whole.matchAll(ASSIGNMENT)].flatMap(({ 1: before, 2: after, index }) =>
          isDeclaration(index) ? [] : (before ?? after ?? []),
        ),
      );
    }
    return !assigned.has(name);
  };
  return new Scope(parent, text, isFixed);
}
