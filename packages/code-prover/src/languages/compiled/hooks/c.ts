import type { Part } from '../../../diff/items.js';
import { descendantsOf, type File, type Node } from '../file.js';
import { settingAt } from './parts.js';

const RUN_BY_LOADER = /^[^{]*?(?:__attribute__|\[\[)[^;{]*\b_*(?:con|de)structor/;
const ACTING_PRAGMA =
  /^#\s*pragma\s+(?!once|mark|message|warning|(?:end)?region|\w+\s+(?:diagnostic|unroll|ivdep|loop)|unroll)/;

export function hooksOfC({ tree }: File): Part[] {
  const nodes = descendantsOf(tree.root);
  const starts = ({ type, text }: Node): boolean =>
    /^(?:function_definition|declaration)$/.test(type) && RUN_BY_LOADER.test(text);
  const pragmas = nodes.filter(({ type, text }) => type === 'preproc_call' && ACTING_PRAGMA.test(text));
  return [
    ...nodes.filter(starts).map((node, at) => settingAt(node, `runs ${at}`)),
    ...pragmas.map((node, at) => settingAt(node, `${at} ${node.text.replace(/\/[/*].*|\s/g, '')}`)),
  ];
}
