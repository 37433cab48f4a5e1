import { SOURCE_EXTENSIONS } from '@isl-lang/code-prover';
import type { Input, InputKind, InputReport, Provers } from './input-kind.js';

/** Each directive in the comments of a source file is a clause. */
export const sourceCode: InputKind = {
  extensions: SOURCE_EXTENSIONS,
  // The prover takes turns by function, and can count them only once it has all the files.
  filesAtOnce: Number.POSITIVE_INFINITY,
  prove: ({ location, isNamed }: Input, { code }: Provers): Promise<InputReport> =>
    code.prove(location, { ifMarked: !isNamed }),
};
