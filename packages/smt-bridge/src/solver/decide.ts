import { messageOf } from '@isl-lang/evidence/internal';
import { checkProof, OPEN_HYPOTHESIS } from '../kernel/check-proof.js';
import type { Mode } from './engines.js';
import { Fault } from './faults.js';
import { garbage, whyUnknown } from './replies.js';
import type { Session } from './session.js';
import type { Answer } from './types.js';

type Unsat = Omit<Extract<Answer, { status: 'unsat' }>, 'script'>;
type Decision<Model> = { status: 'sat'; model: Model } | Unsat;

/** A query as text, whether it was built from terms or read from a script. */
export interface Problem<Model> {
  logic: string;
  /** Declarations, definitions and assertions. */
  commands: string;
  /** Known to hold only Booleans, linear arithmetic and free functions, for which a proof costs little. */
  isLinear: boolean;
  wantsProof: boolean;
  readModel(session: Session): Promise<Model>;
}

export function scriptOf({ logic, commands }: Pick<Problem<unknown>, 'logic' | 'commands'>): string {
  return `(set-logic ${logic})\n${commands}(check-sat)\n`;
}

async function search(session: Session, commands: string, mode: Mode): Promise<'sat' | 'unsat'> {
  const { name } = session.engine;
  await session.begin(mode);
  // Sent apart, an error in the commands shows at once, and not after a long search.
  const isApart = mode.search === 'full';
  const remarks = isApart ? await session.ask(commands) : '';
  if (remarks.trim()) throw garbage(name, remarks, 'nothing');
  const reply = (await session.ask(isApart ? '(check-sat)' : `${commands}(check-sat)`)).trim();
  if (reply === 'sat' || reply === 'unsat') return reply;
  if (reply === 'unknown') throw whyUnknown(name, await session.ask('(get-info :reason-unknown)'));
  throw garbage(name, reply, 'sat, unsat or unknown');
}

/** The text of the proof, or why there is none. */
async function fetchProof(session: Session, { logic, commands, isLinear }: Problem<unknown>): Promise<string | Fault> {
  try {
    if (!isLinear && (await search(session, commands, { logic, search: 'brief', proof: true })) === 'sat') {
      throw new Fault('distrusted', `${session.engine.name} answered unsat, and then sat when asked for a proof`);
    }
    return await session.ask('(get-proof)');
  } catch (thrown) {
    if (!(thrown instanceof Fault) || thrown.kind === 'distrusted' || thrown.kind === 'garbage') throw thrown;
    // What goes wrong in a second search casts no doubt on the first.
    if (!isLinear || thrown.kind === 'limit' || thrown.kind === 'oversized') return thrown;
    throw thrown;
  }
}

async function certify(session: Session, problem: Problem<unknown>): Promise<Unsat> {
  const { name, proves } = session.engine;
  if (!proves) return { status: 'unsat', unchecked: `the kernel reads the proofs of Z3, not those of ${name}` };
  const proof = await fetchProof(session, problem);
  if (proof instanceof Fault) return { status: 'unsat', unchecked: `when asked for a proof, ${proof.message}` };
  const check = checkProof(scriptOf(problem), proof);
  if (check.status === 'rejected') {
    // Z3 writes such proofs about a quotient of unknowns. They show nothing, but neither do they contradict the first search.
    if (!problem.isLinear && check.reason === OPEN_HYPOTHESIS) return { status: 'unsat', unchecked: check.reason };
    throw new Fault('distrusted', `${name} answered unsat, but the kernel rejects its proof: ${check.reason}`);
  }
  if (check.status === 'unchecked') return { status: 'unsat', proof, unchecked: check.reason };
  return { status: 'unsat', proof, proofCheck: { steps: check.steps, trusted: check.trusted } };
}

/** Never rejects. */
export async function decide<Model>(session: Session, problem: Problem<Model>): Promise<Decision<Model> | Fault> {
  const { logic, commands, isLinear, wantsProof } = problem;
  // Keeping a proof turns off much of Z3's preprocessing, so a harder query is first decided without one.
  const mode: Mode = { logic, search: isLinear ? 'direct' : 'full', proof: wantsProof && isLinear };
  try {
    const status = await search(session, commands, mode);
    if (status === 'sat') return { status, model: await problem.readModel(session) };
    return wantsProof ? await certify(session, problem) : { status };
  } catch (thrown) {
    const fault =
      thrown instanceof Fault
        ? thrown
        : new Fault('distrusted', `the answer of ${session.engine.name} could not be read: ${messageOf(thrown)}`);
    if (fault.kind === 'garbage') session.discard(fault);
    return fault;
  }
}
