import { childOf, type SyntaxNode } from '@isl-lang/source-syntax/tree-sitter';
import { bareCall } from '../reading/closure.js';
import { Scope } from '../reading/scope.js';
import type { Trail } from '../reading/trail.js';
import type { Call, Value } from '../reading/values.js';
import type { Site, Source } from '../source.js';

export type Node = SyntaxNode;

export interface Module {
  source: Source;
  /** Those of its `from … import *`. */
  wildcards: Value[];
  load(name: string): Value;
  /** `from name import member`, which may be a module of its own. */
  loadFrom(name: string, member: string, trail: Trail): Value;
}

/** Where in a file the reading is. */
export interface Frame {
  module: Module;
  trail: Trail;
  scope: Scope;
  returned: Value[];
  /** In the body of a class, the scope around it, which is all that its methods see. */
  outerScope?: Scope;
  /** For `super()`. */
  inherited?: Value;
}

export const siteOf = ({ module }: Frame, { start, end }: Node): Site => ({ source: module.source, start, end });
export const callAt = (frame: Frame, node: Node): Call => bareCall(frame.trail, siteOf(frame, node));

/** A child that the grammar requires. The file has no syntax error. */
export const part = (node: Node, field: string): Node => childOf(node, field) ?? node;

/** By its text: a name is fixed if at most one statement assigns it. */
export function scopeOf(parent: Scope | undefined, { text }: Node, parameters: readonly string[] = []): Scope {
  let counts: Map<string, number> | undefined;
  const isFixed = (name: string): boolean => {
    if (!counts) {
      counts = new Map(parameters.map((each) => [each, 1]));
      const targets =
        /^[ \t]*([^=\n#(]*?|\([^=\n]*\) *)(?::[^=\n]*)?(?:[-+*/|&^%@<>]*)=(?!=)|\b(?:nonlocal|global|del|as|for)\b([^\n:=]*?)(?: in |:|$)|(\w+) *:=/gm;
      for (const [, assigned, named, inline] of text.matchAll(targets))
        for (const word of (assigned ?? named ?? inline ?? '').match(/[\p{L}\p{N}_]+/gu) ?? [])
          counts.set(word, (counts.get(word) ?? 0) + (assigned ? 1 : 2));
    }
    return (counts.get(name) ?? 0) <= 1;
  };
  return new Scope(parent, () => text, isFixed);
}
