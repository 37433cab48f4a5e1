import { type Claim, type Contract, entryScope } from '../contract/contract.js';
import type { Directive } from '../contract/directives.js';
import { Lowering, parseClaim } from '../contract/lowering.js';
import type { Data, Type } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';
import type { Dialect } from '../language.js';
import { mainGoal, runOnData } from './goal.js';
import type { Target } from './targets.js';
import { tryContract, type Verdict, type Workshop } from './verify.js';
import { forInputs } from './wording.js';

/** A part of the input, and how to say something of it. */
interface Place {
  text: string;
  type: Type;
  say(claim: string): string;
}

type Saying = (text: string, type: Type) => string;

const MAX_PLACES = 6;
const MAX_TRIES = 5;
const MAX_KNOWN_FAULTS = 30;
const LARGE = '1000000000';
const FUEL = 2000;

function placesIn(place: Place, depth: number, spelling: Dialect['spelling']): Place[] {
  const { text, type, say } = place;
  const inside = (part: Place): Place[] => (depth > 0 ? placesIn(part, depth - 1, spelling) : []);
  if (type.kind === 'record')
    return type.isTuple
      ? []
      : [...type.fields].flatMap(([name, field]) =>
          /^[\p{L}_]\w*$/u.test(name) ? inside({ text: `${text}.${name}`, type: field, say }) : [],
        );
  if (type.kind === 'optional')
    return [
      place,
      ...inside({
        text,
        type: type.inner,
        say: (claim) => say(`(${text} != ${spelling.null} implies ${claim})`),
      }),
    ];
  if (type.kind !== 'array') return [place];
  const item = `item${depth === 2 ? '' : depth}`;
  return [
    place,
    ...inside({ text: item, type: type.element, say: (claim) => say(`all(${item} in ${text}: ${claim})`) }),
  ];
}

/** In two lists, each with the weakest first: what makes every number well-behaved, and single conditions. */
function conditionsFor({ procedure, dialect }: Contract): { general: string[]; single: string[] } {
  const { spelling, numbersAreFloats } = dialect;
  const places = [...procedure.names]
    .flatMap(([text, { type }]) => placesIn({ text, type, say: (claim) => claim }, 2, spelling))
    .slice(0, MAX_PLACES);
  const ofKind = (...kinds: Type['kind'][]): Place[] =>
    places.filter(({ type }) => kinds.includes(type.kind) && !('oneOf' in type && type.oneOf));
  const [numbers, floats, sequences] = [ofKind('int', 'float'), ofKind('float'), ofKind('array', 'string')];
  const each = (among: Place[], claim: Saying): string[] => among.map(({ text, type, say }) => say(claim(text, type)));
  const all = (among: Place[], claim: Saying): string[] =>
    among.length > 1 ? [each(among, claim).join(` ${spelling.and} `)] : [];
  const isSmall = (text: string, type?: Type): string =>
    `${type?.kind === 'int' && type.min === 0n ? '' : `${text} >= -${LARGE} ${spelling.and} `}${text} <= ${LARGE}`;
  const isSafe = (text: string): string => `Number.isSafeInteger(${text})`;
  const tame = [spelling.isFinite, ...(numbersAreFloats ? [isSafe] : [])];
  const general = [
    ...(numbersAreFloats ? each(floats, (text) => `!Number.isNaN(${text})`) : []),
    ...tame.flatMap((claim) => [...each(floats, claim), ...all(floats, claim)]),
    ...[...each(numbers, isSmall), ...all(numbers, isSmall)],
    ...(numbersAreFloats && floats.length > 0
      ? [each(floats, (text) => `${isSafe(text)} ${spelling.and} ${isSmall(text)}`).join(` ${spelling.and} `)]
      : []),
  ];
  const bare = numbers.filter(({ say }) => say('') === '');
  const single = [
    ...each(ofKind('optional'), (text) => `${text} ${spelling.notEqual} ${spelling.null}`),
    ...each(numbers, (text) => `${text} ${spelling.notEqual} 0`),
    ...each(sequences, (text) => `${spelling.length(text)} > 0`),
    ...each(numbers, (text) => `${text} >= 0`),
    ...each(numbers, (text) => `${text} > 0`),
    ...bare.flatMap((a) => bare.filter((b) => b !== a).map((b) => `${a.text} <= ${b.text}`)),
    ...bare.flatMap(({ text }) =>
      each(sequences, (items) => `${text} >= 0 ${spelling.and} ${text} < ${spelling.length(items)}`),
    ),
    ...all(numbers, (text) => `${text} >= 0`),
  ];
  return { general, single };
}

function withRequires(contract: Contract, text: string): Contract | undefined {
  const { site } = contract.unit;
  const directive: Directive = { name: 'requires', argument: text, site };
  try {
    const claim: Claim = {
      directive,
      ...new Lowering(contract.dialect, site).requirement(parseClaim(text), entryScope(contract.procedure)),
    };
    return { ...contract, requires: [...contract.requires, claim] };
  } catch (thrown) {
    if (thrown instanceof Unsupported) return undefined;
    throw thrown;
  }
}

/** A simple `requires` under which all the targets that could be proved are. */
export async function findMissingRequires(
  contract: Contract,
  verdicts: readonly Verdict[],
  workshop: Workshop,
): Promise<{ text: string; targets: Target[] } | undefined> {
  const provable = verdicts.filter(
    ({ target, finding }) => !target.obstacle && !(target.isTested && finding.kind === 'open'),
  );
  if (provable.every(({ finding }) => finding.kind === 'proved')) return undefined;
  const targets = provable.map(({ target }) => target);
  const { general, single } = conditionsFor(contract);
  const join = (a: string, b: string): string => `${a} ${contract.dialect.spelling.and} ${b}`;
  const faults: (readonly Data[])[] = [...new Set(provable.map(({ faulty }) => faulty))].flatMap((faulty) =>
    faulty.slice(-MAX_KNOWN_FAULTS),
  );
  // Without a failing input, only what tames floats is worth a try.
  const texts =
    faults.length === 0
      ? general.filter((text) => text.includes('isSafeInteger')).slice(-2)
      : [
          ...general,
          ...single,
          ...single.flatMap((a, at) => [...general, ...single.slice(0, at)].map((b) => join(b, a))),
        ];
  let tries = 0;
  for (const text of new Set(texts)) {
    const mended = withRequires(contract, text);
    if (!mended || faults.some((data) => runOnData({ ...mainGoal(mended), calls: [] }, data, FUEL))) continue;
    const trial = await tryContract(mended, targets, workshop);
    // It is no mend to shut out nearly everything.
    if (trial.holds && new Set(trial.findings.samples.map((sample) => forInputs(sample))).size > 1)
      return { text, targets };
    faults.push(...trial.findings.faulty.slice(0, 5));
    tries += trial.findings.proved.size > 0 || trial.findings.faulty.length === 0 ? 1 : 0.25;
    if (tries >= MAX_TRIES) break;
  }
  return undefined;
}

/** The weakest condition on numbers that shuts out this input. */
export function conditionAgainst(contract: Contract, data: readonly Data[]): string | undefined {
  return conditionsFor(contract).general.find((text) => {
    const narrowed = withRequires(contract, text);
    return narrowed && !runOnData({ ...mainGoal(narrowed), calls: [] }, data, FUEL);
  });
}
