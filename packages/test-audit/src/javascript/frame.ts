import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { bareCall } from '../reading/closure.js';
import { regions, Scope } from '../reading/scope.js';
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
  /(\b(?:const|let|var)\s+)?(?<![\w$\x80-\uffff])([\w$\x80-\uffff]+)\s*(?:[-+*/%&|^?<>]{0,3}=(?![=>])|\+\+|--)|(?:\+\+|--)([\w$\x80-\uffff]+)/g;

/** By its text: a name is fixed if all that assigns it is a declaration. */
const regionAt = regions(
  (text) =>
    new Set(
      [...text.matchAll(ASSIGNMENT)].flatMap(([, declares, before, after]) =>
        declares ? [] : (before ?? after ?? []),
      ),
    ),
);

export const scopeOf = (parent: Scope | undefined, site: Site): Scope => new Scope(parent, regionAt(site));
