import { type Formula, smt } from '@isl-lang/smt-bridge';
import type { Site } from '../ir/program.js';
import type { Run } from '../verify/goal.js';
import type { Pair } from './pair.js';
import { areWrittenAlike, type Throw } from './written-errors.js';

/** One place where a call ends without a result. */
export interface Stop {
  /** Tells it from the other places of its version. */
  key: string;
  when: Formula;
  site: Site;
  /** The fault, or the exception and its code. */
  kind: string;
  isFault: boolean;
  /** It always ends in the same kind of exception, whether or not the model knows which. */
  isConstant: boolean;
  statement?: Throw;
}

/** The bases of any other class may have changed, and only a run shows them. */
const PLAIN_EXCEPTION = /^(?:(?:|Value|Type|Key|Index|Range|Runtime|Assertion|NotImplemented)Error|string) /;
/** Python makes it one of its subclasses, by its first argument. */
const BY_ERRNO = /^(?:OS|IO|Environment)Error$/;

/** Those of the old version, and those of the new one. */
export function stopsOf({ machine: { trail }, exits: [first] }: Run, isCompiled: boolean): [Stop[], Stop[]] {
  const stopAt = (site: Site, kind: string): Pick<Stop, 'key' | 'site' | 'kind'> => ({
    key: `${site.file} ${site.start} ${site.end} ${kind}`,
    site,
    kind,
  });
  const sideOf = (hazards: typeof trail.hazards, rejections: typeof trail.rejections): Stop[] => {
    const all = [
      ...hazards
        .filter(({ effect }) => effect === 'traps' || (isCompiled && effect === 'continues'))
        .map(
          ({ site, fault, happens }): Stop => ({
            ...stopAt(site, fault),
            when: happens,
            isFault: true,
            isConstant: true,
          }),
        ),
      ...rejections.flatMap(({ reach, statement }): Stop[] => {
        if (!statement) return [];
        const { site, exception, code } = statement;
        return [
          {
            ...stopAt(site, code ? `${exception} ${code}` : exception),
            statement,
            when: reach,
            isFault: false,
            isConstant: isCompiled || (code !== undefined && !BY_ERRNO.test(exception)),
          },
        ];
      }),
    ].filter(({ when }) => when !== smt.FALSE);
    return [...new Map(all.map((stop) => [stop.key, stop])).values()].map((stop) => ({
      ...stop,
      when: smt.or(...all.filter(({ key }) => key === stop.key).map(({ when }) => when)),
    }));
  };
  return [
    sideOf(trail.hazards.slice(0, first?.hazards), trail.rejections.slice(0, first?.rejections)),
    first ? sideOf(trail.hazards.slice(first.hazards), trail.rejections.slice(first.rejections)) : [],
  ];
}

/** How a compiled program ends. Only in C is a fault anything but a panic. */
export function endingClass(
  kind: string,
  isFault: boolean,
  language: string,
): 'error' | 'exit' | 'panic' | 'undefined behaviour' {
  if (isFault) return language === 'C' ? 'undefined behaviour' : 'panic';
  return kind.startsWith('error') ? 'error' : /exit$/i.test(kind) ? 'exit' : 'panic';
}

/** Which pairs of stops are of one kind. It learns from runs of the real code what the model does not know. */
export class StopKinds {
  private readonly seenAlike = new Set<string>();

  constructor(private readonly pair: Pair) {}

  areAlike(a: Stop, b: Stop): boolean {
    const { runtime, name } = this.pair.language;
    if (runtime) {
      // Python has several exceptions for a bad index, a bad argument or a missing value.
      const isExact = a.isFault
        ? a.kind === 'division by zero'
        : a.isConstant && PLAIN_EXCEPTION.test(a.kind) && this.pair.meanTheSame(a.kind.split(' ', 1));
      return (isExact && a.isFault === b.isFault && a.kind === b.kind) || this.seenAlike.has(`${a.key}\n${b.key}`);
    }
    const [first, second] = [a, b].map(({ kind, isFault }) => endingClass(kind, isFault, name));
    if (first !== second || (first !== 'error' && first !== 'exit')) return first === second;
    return a.kind === b.kind && (a.kind.startsWith('error ') || areWrittenAlike(this.pair, a.statement, b.statement));
  }

  /** Says that the real versions ended alike on an input that reaches these. Gives whether that was news. */
  learn(a: Stop, b: Stop): boolean {
    if (!this.pair.language.runtime || !a.isConstant || !b.isConstant || this.areAlike(a, b)) return false;
    this.seenAlike.add(`${a.key}\n${b.key}`);
    return true;
  }
}
