import { childOf, type SyntaxNode } from '@isl-lang/source-syntax/tree-sitter';
import { bareCall } from '../reading/closure.js';
import { regions, Scope } from '../reading/scope.js';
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

const NAMES = /[\w\x80-\uffff]+/g;
const BINDS_AGAIN = /\b(?:nonlocal|global|del|as|for) ([^\n:=]*?)(?: in |:|$)|\b(\w+) *:=/gm;

/** By its text: a name is fixed if it is bound once, by an assignment or as a parameter. */
const regionAt = regions((text) => {
  const [once, again] = [new Set(/^(?:async )?def [^(]*\(([^)]*)/.exec(text)?.[1]?.match(NAMES)), new Set<string>()];
  for (const [targets] of text.matchAll(/^[^=\n#]+=(?!=)/gm))
    for (const name of /\w\(/.test(targets) ? [] : (targets.match(NAMES) ?? []))
      (once.has(name) ? again : once).add(name);
  for (const [, named, inline = ''] of text.matchAll(BINDS_AGAIN))
    for (const name of (named ?? inline).match(NAMES) ?? []) again.add(name);
  return again;
});

export const scopeOf = (parent: Scope | undefined, site: Site): Scope => new Scope(parent, regionAt(site));
