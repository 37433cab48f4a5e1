export interface CheckOptions {
  /** Whether submitted source is executed, to confirm counterexamples and to try drawn inputs. Default: false. */
  allowExec?: boolean;
  /** The milliseconds that one query of the solver may take. Default: 10000. */
  timeout?: number;
  /** The milliseconds that one request may take once it has its turn. Default: 120000. */
  deadline?: number;
}

export const DEFAULT_DEADLINE = 120_000;
export const MAX_BODY_BYTES = 2 ** 20;
/** For each lane. */
export const MAX_WAITING = 512;
