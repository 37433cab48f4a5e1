import { childOf } from '@isl-lang/source-syntax/tree-sitter';
import type { Part } from '../../../diff/items.js';
import type { Node } from '../file.js';

type Place = Pick<Node, 'start'>;

export const nameOf = (node: Node): string => childOf(node, 'name')?.text ?? '';

export function ownerAt({ start }: Place, name: string): Part {
  return { start, form: name, name, isCovered: true };
}

/** It matters only that it is there. What it holds is compared as a function or as a declaration. */
export function hookAt({ start }: Place, name: string, owner?: string): Part {
  return { start, form: `hook ${owner} ${name}`, isCovered: true, isHook: true, owner };
}

/** It matters whether it comes, goes or changes, whatever the functions say. */
export function settingAt(place: Place, form: string, owner?: string): Part {
  return { ...hookAt(place, form, owner), isCovered: false };
}
