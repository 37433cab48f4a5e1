import type { Mode } from './engines.js';
import { Fault, type Unknown } from './faults.js';
import { garbage, whyUnknown } from './replies.js';
import type { Session } from './session.js';
import type { Answer } from './types.js';

type Unsat = Omit<Extract<Answer, { status: 'unsat' }>, 'script'>;
export type Decision<Model> = { status: 'sat'; model: Model } | Unsat | Unknown;

/** A query as text, whether it was built from terms or read from a script. */
export interface Problem<Model> {
  logic: string;
  /** Declarations, definitions and assertions. */
  commands: string;
  /** Only Booleans, linear arithmetic and free functions: no preprocessing helps, and a proof costs little. */
  isLinear: boolean;
  wantsProof: boolean;
  readModel(session: Session): Promise<Model>;
}

export function scriptOf({ logic, commands }: Pick<Problem<unknown>, 'logic' | 'commands'>): string {
  return `(set-logic ${logic})\n${commands}(check-sat)\n`;
}

async function search(session: Session, commands: string, mode: Mode): Promise<'sat' | 'unsat'> {
  await session.begin(mode);
  const reply = (await session.ask(`${commands}(check-sat)`)).trim();
  if (reply === 'sat' || reply === 'unsat') return reply;
  const { name } = session.engine;
  if (reply === 'unknown') throw whyUnknown(name, await session.ask('(get-info :reason-unknown)'));
  throw garbage(name, reply, 'sat, unsat or unknown');
}

/** `hasProof` says that the search which just ended kept one. */
async function certify(session: Session, problem: Problem<unknown>, hasProof: boolean): Promise<Unsat> {
  const { name, proves } = session.engine;
  if (!proves) return { status: 'unsat', unchecked: `the kernel reads only Z3's proofs, not those of ${name}` };
  let proof: string;
  try {
    if (!hasProof && (await search(session, problem.commands, { logic: 'ALL', direct: true, proof: true })) === 'sat') {
      throw new Fault('distrusted', `${name} answered unsat, and then sat when it was asked for a proof`);
    }
    proof = await session.ask('(get-proof)');
  } catch (thrown) {
    if (!(thrown instanceof Fault && ['limit', 'oversized', 'incomplete'].includes(thrown.kind))) throw thrown;
    return { status: 'unsat', unchecked: `there is no proof to check: ${thrown.message}` };
  }
  return { status: 'unsat', proof, unchecked: 'the proof was not checked' };
}

export async function decide<Model>(session: Session, problem: Problem<Model>): Promise<Decision<Model>> {
  const { logic, commands, isLinear, wantsProof } = problem;
  // Keeping a proof turns off much of Z3's preprocessing, so a harder query is first decided without one.
  const mode = { logic, direct: isLinear, proof: wantsProof && isLinear };
  try {
    if ((await search(session, commands, mode)) === 'sat') {
      return { status: 'sat', model: await problem.readModel(session) };
    }
    return wantsProof ? await certify(session, problem, mode.proof) : { status: 'unsat' };
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    if (thrown.kind === 'garbage') session.discard(thrown);
    return thrown.toAnswer();
  }
}
