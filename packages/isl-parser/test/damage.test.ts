import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse, parseSpec } from '../src/index.js';
import { SAMPLE } from './sample.js';

const errorsIn = (text) =>
  parseSpec(text)
    .diagnostics.filter(({ severity }) => severity === 'error')
    .map(({ code, span }) => `${code} ${span.line}`);

describe('damage', () => {
  it('is absent from the sample', () => {
    expect(errorsIn(SAMPLE)).toEqual([]);
  });

  it.each([
    ['postconditions {', 'postcondtions {', 'misspelt-block 44'],
    ['post success', 'psot success', 'misspelt-block 36'],
    ['preconditions {', 'Preconditions {', 'misspelt-block 33'],
    ['behavior Pay', 'behavoir Pay', 'misspelt-block 21'],
    ['    invariants {', '    invarients {', 'misspelt-block 12'],
    ['lifecycle', 'lifecylce', 'misspelt-block 16'],
    ['> 103\n    }', '> 103\n', 'unbalanced-bracket 33'],
    ['sum(amounts)', 'sum(amounts', 'unbalanced-bracket 38'],
    ['    temporal {', '    temporal', 'unbalanced-bracket 43'],
    ['"Pays an order"', '"Pays an order', 'unterminated-text 22'],
    ['total: Money', 'total Money', 'unexpected-text 9'],
    ['enum Status', 'enum Money', 'duplicate-name 5'],
  ])('%j to %j is one error in the right place', (from, to, error) => {
    expect(errorsIn(SAMPLE.replace(from, to)).slice(-1)).toEqual([error]);
  });

  it('reports all errors in one pass', () => {
    expect(errorsIn('entity A { x }\nbehavior B { pre { (a } }\nbehavior C { pots { a } }')).toEqual([
      'unexpected-text 1',
      'unbalanced-bracket 2',
      'misspelt-block 3',
    ]);
  });

  it.each([
    'post success { a }',
    'behavior B { a > 0 }',
    'behavior B { pre { a\n post success { b } } }',
    'behavior B',
    'behavior B { post success\n a }',
    '/* open',
    'version { behavior B { pre { a > 0 } } }',
    'type T = Int { { behavior B { pre { a > 0 } } } }',
  ])('%j is an error', (text) => {
    expect(parseSpec(text).spec).toBeUndefined();
  });

  it('is an error wherever the file is cut off', () => {
    for (let end = SAMPLE.indexOf('{') + 1; end < SAMPLE.lastIndexOf('}'); end++)
      expect(errorsIn(SAMPLE.slice(0, end))).not.toEqual([]);
  });
});

describe('a mutated spec', () => {
  const pieces = SAMPLE.match(/\s+|\w+|./g);
  const isMark = (piece) => /^10\d$/.test(piece);
  const slip = (word, at) => [
    word.slice(0, at) + word.slice(at + 1),
    word.slice(0, at + 1) + word.slice(at),
    `${word.slice(0, at)}q${word.slice(at + 1)}`,
  ];
  const edit = fc.record({
    at: fc.nat(pieces.length - 1),
    to: fc.nat(pieces.length - 1),
    kind: fc.constantFrom('drop', 'double', 'move', 'slip', 'insert'),
    inserted: fc.constantFrom('{', '}', '(', ')', '\n', ' ', ':', ',', '-', '"', '@', ' implies ', ' let ', ' x '),
  });

  it('loses no clause without an error', () => {
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
        const mutated = [...pieces];
        for (const { at, to, kind, inserted } of edits) {
          const piece = mutated[at];
          if (isMark(pieces[at]) || (kind === 'move' && isMark(pieces[to]))) continue;
          if (kind === 'move') mutated[to] += ` ${piece} `;
          mutated[at] = {
            drop: '',
            move: '',
            double: piece + piece,
            insert: piece + inserted,
            slip: slip(piece, to % (piece.length || 1))[to % 3],
          }[kind];
        }
        const text = mutated.join('');
        const { ast, clauses, diagnostics } = parse(text);
        if (diagnostics.some(({ severity }) => severity === 'error')) return;
        // Two edits can unmake every keyword around a clause; its block is then warned of as unchecked.
        const warnedOf =
          edits.length > 1 ? ast.uncheckedBlocks.map(({ span }) => text.slice(span.start, span.end)) : [];
        const reported = [...clauses.map((clause) => clause.text), ...warnedOf].join('\n');
        for (const mark of pieces.filter(isMark)) expect(reported, text).toContain(mark);
      }),
      { numRuns: Number(process.env.FC_RUNS ?? 3000) },
    );
  });

  it('never crashes the parser, nor does any other text', () => {
    const soup = fc
      .array(
        fc.oneof(
          fc.constantFrom(
            ...new Set(pieces),
            'if',
            'else',
            'let',
            'is',
            '=>',
            '/',
            '?',
            '|',
            '&',
            '@',
            'where',
            '0x',
            '..',
            'import',
            'const',
            '=',
            'extends',
          ),
          fc.string({ unit: 'binary', maxLength: 2 }),
        ),
        { maxLength: 12 },
      )
      .map((parts) => parts.join(' '));
    fc.assert(
      fc.property(fc.nat(pieces.length), fc.nat(3), soup, (at, dropped, text) => {
        for (const whole of [text, pieces.toSpliced(at, dropped, text).join('')]) {
          const { spec, diagnostics } = parseSpec(whole);
          expect(spec === undefined).toBe(diagnostics.some(({ severity }) => severity === 'error'));
        }
      }),
      { numRuns: Number(process.env.FC_RUNS ?? 2000) },
    );
  });
});

describe('limits', () => {
  const inClause = (text) => `behavior B { pre { ${text} } }`;
  it.each([
    ['size', ' '.repeat(5_000_001)],
    ['brackets', inClause(`${'('.repeat(50_000)}a${')'.repeat(50_000)}`)],
    ['negations', inClause(`${'not '.repeat(50_000)}a`)],
    ['implications', inClause(`${'a implies '.repeat(50_000)}a`)],
    ['operators', inClause(`${'a + '.repeat(50_000)}a`)],
    ['members', inClause(`${'a.'.repeat(50_000)}a`)],
    ['repeated operands', inClause(`${'('.repeat(40)}a${' unchanged)'.repeat(40)}`)],
    ['digits', inClause('a > 1e999999999')],
    ['guards', inClause(`\n${'let a = a\n'.repeat(5000)}a`)],
    ['else branches', inClause(`${'if a { b } else '.repeat(5000)}{ c }`)],
    [
      'indented blocks',
      inClause(`\n${Array.from({ length: 2000 }, (_, depth) => `${' '.repeat(depth)}always:\n`).join('')}`),
    ],
    ['generics', `type T = ${'List<'.repeat(50_000)}Int${'>'.repeat(50_000)}`],
    ['suffixes', `type T = Int${'[]'.repeat(50_000)}`],
    ['aliases', Array.from({ length: 5000 }, (_, n) => `type T${n} = T${n + 1}`).join('\n')],
  ])('refuses too many %s', (_, text) => {
    expect(errorsIn(text).join()).toContain('limit-exceeded');
  });

  it('takes long lists, many clauses and long chains of entities', () => {
    const entities = Array.from({ length: 5000 }, (_, n) => `entity E${n} { next: E${(n + 1) % 5000} }`).join('\n');
    expect(
      parseSpec(`${entities}\nbehavior B { pre {\n 1 in [${'1, '.repeat(5000)}]\n${' true\n'.repeat(150_000)} } }`).spec
        .clauses,
    ).toHaveLength(150_001);
  });
});

it.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['a byte-order mark', (text) => `\ufeff${text}`],
  ['tabs', (text) => text.replaceAll('  ', '\t')],
  ['no indentation', (text) => text.replace(/^ +/gm, '')],
  ['trailing and no-break spaces', (text) => text.replaceAll('\n', ' \n').replaceAll(' <', '\u00a0<')],
])('reads a file with %s like a clean one', (_, vary) => {
  const summary = (text) => parseSpec(text).spec.clauses.map(({ id, text, problem }) => [id, text, problem]);
  expect(summary(vary(SAMPLE))).toEqual(summary(SAMPLE));
});
