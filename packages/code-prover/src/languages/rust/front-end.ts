import { loadParser } from '@isl-lang/source-syntax/tree-sitter';
import type { FrontEnd } from '../../language.js';
import { openCompiled } from '../compiled/front-end.js';
import { Crate } from './crate.js';
import { ATTRIBUTES } from './source/syntax.js';

export async function openRust(): Promise<FrontEnd> {
  const parse = await loadParser('rust');
  return openCompiled({
    grammar: 'rust',
    attributes: ATTRIBUTES,
    read: (file, unitOf) => new Crate(file, parse, unitOf),
  });
}
