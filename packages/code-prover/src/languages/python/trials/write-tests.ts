import { isScalar, isSequence, isTable, type Value } from '@isl-lang/input-gen/internal/values';
import type { Expectation } from '../../../trials/runtime.js';
import { functionOf } from '../module/functions.js';
import { drawnText, moduleOfUnit, quoted, tupleText } from '../run/source-text.js';
import { TestFile } from '../run/test-file.js';

const FIELDS = `class Like:
    """Equal to an instance of the class of this name that has these fields."""

    def __init__(self, name, fields):
        self.name, self.fields = name, fields

    def __eq__(self, other):
        return type(other).__name__ == self.name and all(getattr(other, key) == value for key, value in self.fields.items())

    def __repr__(self):
        return self.name + repr(self.fields)`;
const ANYTHING = `class Anything:
    def __eq__(self, other):
        return True`;
const COLLECTED = `async def collected(iterator, count):
    items = []
    async for item in iterator:
        items.append(item)
        if len(items) == count:
            break
    return items`;
const IN_TIME = `@pytest.fixture(autouse=True)
def in_time():
    import signal

    signal.signal(signal.SIGALRM, lambda *_: pytest.fail("the call did not finish"))
    signal.alarm(5)
    yield
    signal.alarm(0)`;

/** Something that is equal to the value. */
function expectedText(value: Value, prefix: string): string {
  const inner = (part: Value): string => expectedText(part, prefix);
  if (Number.isNaN(value)) return 'pytest.approx(float("nan"), nan_ok=True)';
  if (isScalar(value) || value.kind === 'set') return drawnText(value, prefix);
  if (isSequence(value))
    return value.kind === 'tuple' ? tupleText(value.items.map(inner)) : `[${value.items.map(inner).join(', ')}]`;
  if (!isTable(value)) return value.text === undefined ? 'Anything()' : drawnText(value, prefix);
  const entries = `{${value.entries.map(([key, field]) => `${drawnText(key, prefix)}: ${inner(field)}`).join(', ')}}`;
  return value.kind === 'instance' ? `Like(${quoted(value.name ?? '')}, ${entries})` : entries;
}

function linesOf({ unit, args, keywords, expected, changed }: Expectation, { moduleText }: TestFile): string[] {
  const prefix = `${moduleOfUnit(unit, moduleText)}.`;
  const given = args.map((arg, at) => (changed.includes(at) ? `argument${at + 1}` : drawnText(arg, prefix)));
  const callee = `${prefix}${unit.qualifiedName.replace(/\.__init__$/, '')}`;
  const passed = given.map((text, at) => (keywords[at] ? `${keywords[at]}=${text}` : text));
  const isProperty = /^@\w*property\b/m.test(unit.site.text) && functionOf(unit)?.owner;
  const direct = isProperty ? `${given[0]}.${unit.name}` : `${callee}(${passed.join(', ')})`;
  const value = expected.kind === 'returned' ? expected.value : expected.yielded;
  const items = isSequence(value) && value.kind === 'iterator' ? value.items : undefined;
  const isCut = items !== undefined && expectedText(items.at(-1), '') === 'Anything()';
  const count = (items?.length ?? 0) + Number(!isCut);
  const call = expected.isAsync
    ? `asyncio.run(${items ? `collected(${direct}, ${count})` : direct})`
    : items
      ? `list(itertools.islice(${direct}, ${count}))`
      : direct;
  const outcome =
    expected.kind === 'returned'
      ? [`assert ${call} ${value === null ? 'is' : '=='} ${expectedText(value, prefix)}`]
      : [
          ...[
            'with pytest.raises(BaseException) as raised:',
            `    ${call}`,
            `assert raised.type.__name__ == ${quoted(expected.exception)}`,
            `assert {${expected.bases.slice(0, -2).map(quoted).join(', ') || '"object"'}} <= {base.__name__ for base in raised.type.__mro__}`,
          ],
          ...(expected.code ? [`assert str(raised.value.code) == ${quoted(expected.code)}`] : []),
        ];
  return [
    ...changed.map((at) => `${given[at]} = ${drawnText(args[at], prefix)}`),
    ...outcome,
    ...changed.map((at) => `assert ${given[at]} == ${expectedText(expected.args[at], prefix)}`),
  ];
}

export function writeTests(location: string, tests: readonly Expectation[]): string {
  const file = new TestFile(location, ['Like', 'Anything', 'collected', 'in_time']);
  const bodies = tests.map((test) =>
    [`def ${file.nameFor(test.unit)}():`, quoted(test.title), ...linesOf(test, file)].join('\n    '),
  );
  const helpers = Object.entries({ Like: FIELDS, Anything: ANYTHING, collected: COLLECTED }).filter(([name]) =>
    bodies.join().includes(`${name}(`),
  );
  const purpose = 'Differences that isl diff found. Each test fails until the function does what its old version did.';
  return file.text(purpose, [IN_TIME, ...helpers.map(([, text]) => text)].join('\n\n\n'), bodies);
}
