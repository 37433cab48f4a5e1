import { Firewall, readTools, scanTools } from '@isl-lang/agent-guard';
import { buildResult } from '@isl-lang/evidence';
import { parseSpec } from '@isl-lang/isl-parser';
import { type Answer, answerOf, refusalOf } from '../reply.js';
import type { RequestOf } from '../requests.js';

export function firewall({ action, policy, spec }: RequestOf<'firewall'>): Answer {
  const { firewall, errors, warnings } =
    spec === undefined ? Firewall.fromPolicy(policy) : Firewall.fromSpec(parseSpec(spec));
  return firewall ? answerOf(firewall.resultOf(action, warnings)) : refusalOf(400, errors);
}

export function scan(reply: RequestOf<'scan'>): Answer {
  const list = readTools(reply);
  return 'tools' in list ? answerOf(buildResult({ clauses: scanTools(list) })) : refusalOf(400, [list]);
}
