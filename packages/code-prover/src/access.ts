import type { Invocation, Language, Outcome, SourceFile } from './language.js';

/** What a run may do on this machine. */
export interface Access {
  /** Whether the code is run, to confirm a counterexample or to try drawn inputs. Default: true. */
  execute?: boolean;
  /** Source by its path. If given, no source is read from the disk; code that is executed still has to lie there. */
  texts?: Readonly<Record<string, string>>;
}

/** The language as it is on a machine without its toolchain. */
export function withoutReplay(language: Language): Language {
  return {
    ...language,
    replay: async (_: SourceFile, calls: readonly Invocation[]): Promise<Outcome[]> =>
      calls.map(() => ({ kind: 'unavailable', reason: 'executing code is not allowed here' })),
  };
}
