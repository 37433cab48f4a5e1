import { Api, doing } from '../reading/api.js';
import { assertThat } from '../reading/assertions.js';
import { Closure } from '../reading/closure.js';
import { Literal } from '../reading/literal.js';
import { type Call, Constant, certain, handOver, Mock, Subject, textIn, Unknown, Value } from '../reading/values.js';

const STANDARD =
  /^(?:__future__|abc|argparse|array|ast|base64|bisect|builtins|calendar|codecs|collections|concurrent|copy|csv|dataclasses|datetime|decimal|enum|errno|fractions|functools|gc|glob|gzip|hashlib|heapq|http|inspect|io|itertools|json|logging|math|multiprocessing|numbers|operator|pathlib|pickle|platform|pprint|queue|random|re|secrets|shutil|signal|socket|sqlite3|statistics|string|struct|tempfile|textwrap|threading|time|traceback|types|typing|urllib|uuid|warnings|weakref|zipfile|zoneinfo)$/;
const BUILT_IN =
  /^(?:[A-Z]\w*(?:Error|Exception|Warning|Exit|Interrupt)|Exception|StopIteration|NotImplemented|__\w+__|abs|all|any|bin|bool|bytearray|bytes|callable|chr|classmethod|complex|delattr|dict|dir|divmod|enumerate|filter|float|format|frozenset|hasattr|hash|hex|id|int|isinstance|issubclass|iter|len|list|map|max|memoryview|min|next|object|open|ord|pow|print|property|range|repr|reversed|round|set|setattr|slice|sorted|staticmethod|str|sum|tuple|type|vars|zip)$/;

/** What `with` does around a block. */
export class Manager extends Value {
  constructor(
    readonly effect: 'expects' | 'suppresses',
    /** The source of the exceptions that it is about. */
    readonly caught: string,
    readonly raises = 'AssertionError',
  ) {
    super();
  }

  override discard({ trail, site }: Call): void {
    if (this.effect === 'expects') trail.flaw('missing-matcher', site);
  }

  override escape({ trail, site }: Call): void {
    if (this.effect === 'expects') trail.check(site, this.raises);
  }

  override call(call: Call): Value {
    this.escape(call);
    return new Value();
  }
}

/** As a context manager, or given the function to call. */
function expecting(raises: string, count: number): Value {
  return doing((call) => {
    if (call.args.length <= count && !call.textOf(call.args.length - 1)?.startsWith('*'))
      return new Manager('expects', call.textOf(0) ?? '', raises);
    call.trail.apart(() => handOver(call, new Subject()));
    call.trail.check(call.site, raises);
    return new Subject();
  });
}

const SKIP = doing(({ trail }) => {
  trail.isSkipped ||= trail.isCertain;
});
const EXIT = doing(({ trail, site, args }) => {
  if (args[0]?.truth === true && !trail.isCertain) trail.check(site, 'SystemExit');
  // The child of a fork ends itself.
  else if (!/\bfork/.test(site.source.text)) trail.exits(site);
});

function patch(call: Call, isOnObject: boolean): Value {
  const [first, second] = call.args;
  const target = isOnObject ? first instanceof Subject && `${first.path}.${textIn(second)}` : textIn(first);
  const given = call.args.slice(isOnObject ? 2 : 1);
  const keywords = new Map([...(call.keywords ?? [])].filter(([name]) => !/spec|raising|create/.test(name)));
  return new Mock('mock', target || undefined).configure({ ...call, args: given, keywords });
}

const RESTORE = doing(({ trail }) => trail.stubs.clear());
const PATCH = new Api({
  call: (call) => patch(call, false),
  get: (name) => (name === 'object' ? doing((call) => patch(call, true)) : undefined),
});

/** `unittest.mock`, and the `mocker` fixture. */
export const MOCKS: Value = new Api({
  get(name: string): Value | undefined {
    if (name === 'patch') return PATCH;
    if (name === 'stopall') return RESTORE;
    if (name === 'ANY') return Object.assign(new Api({}), { flaw: 'always-equal' as const });
    if (name === 'spy') return doing(() => Object.assign(new Mock(), { passesThrough: true }));
    const made = (call: Call): Value => {
      call.trail.usedMock = true;
      return new Mock().configure({
        ...call,
        args: [],
        keywords: new Map([...(call.keywords ?? [])].filter(([key]) => !key.startsWith('spec'))),
      });
    };
    return /Mock$|^(?:create_autospec|stub|mock_open)$/.test(name) ? doing(made) : undefined;
  },
});

export const MONKEYPATCH = new Api({
  get: (name) =>
    name === 'setattr'
      ? doing((call) => patch(call, textIn(call.args[0]) === undefined))
      : name === 'undo'
        ? RESTORE
        : undefined,
});

/** The methods of `unittest.TestCase`. */
export function testCaseMember(name: string): Value | undefined {
  if (/^assert(?:Raises|Warns)(?:Regexp?)?$/.test(name))
    return expecting('AssertionError', name.includes('Regex') ? 2 : 1);
  if (/^assert(?:No)?Logs$/.test(name)) return doing(() => new Manager('expects', ''));
  if (name === 'skipTest') return SKIP;
  if (/^(?:subTest|addCleanup|enterContext|setUp|tearDown|setUpClass|id)$/.test(name)) return new Value();
  if (!/^(?:assert|fail)/.test(name)) return undefined;
  return new Api({
    call: (call) => {
      const operands = [...call.args, ...(call.args.length === 0 ? (call.keywords?.values() ?? []) : [])]
        .map((value, at) => ({ value, text: call.textOf(at) }))
        .slice(0, /^assert(?:True|False|_)$/.test(name) ? 1 : 2);
      if (name.startsWith('fail')) call.trail.check(call.site);
      else assertThat(call.trail, call.site, name, operands);
      return undefined;
    },
    discard: ({ trail, site }) => trail.flaw('missing-matcher', site),
    escape: ({ trail, site }) => trail.check(site),
  });
}

/** Decorators that leave what a function asserts as it is. */
const PLAIN: Value = new Api({
  get: () => PLAIN,
  call: ({ args: [first] }) => (first instanceof Closure ? first : PLAIN),
});

const table = (members: Record<string, Value>, otherwise: (name: string) => Value = () => new Value()): Value =>
  new Api({ get: (name) => (Object.hasOwn(members, name) ? members[name] : otherwise(name)) });

const TEST_CASE = new Api({ get: (name) => testCaseMember(name) ?? new Unknown(name) });
const WAITS = doing((call) => handOver(call, new Value()));

const RAISES_WARNINGS = doing(({ trail, site, args }) => textIn(args[0]) === 'error' && trail.check(site, 'Warning'));
/** What a thread raises stays in that thread. */
const THREAD = doing((call) =>
  call.trail.lose(
    'swallowed-assertion',
    call.trail.apart(() => handOver(call, new Value())),
  ),
);

const MODULES: Record<string, Value> = {
  pytest: table({
    ...{
      raises: expecting('Failed', 1),
      warns: expecting('Failed', 1),
      deprecated_call: expecting('Failed', 0),
      skip: SKIP,
      xfail: SKIP,
      exit: EXIT,
    },
    ...{
      fail: doing(({ trail, site }) => trail.check(site, 'Failed')),
      mark: PLAIN,
      fixture: PLAIN,
      importorskip: doing(() => new Unknown()),
    },
    approx: doing(({ args: [first] }) => first),
  }),
  unittest: table({ mock: MOCKS }, (name) => (name.endsWith('TestCase') ? TEST_CASE : PLAIN)),
  mock: MOCKS,
  hypothesis: PLAIN,
  contextlib: table({
    suppress: doing((call) => new Manager('suppresses', call.args.map((_, at) => call.textOf(at)).join())),
    contextmanager: PLAIN,
    asynccontextmanager: PLAIN,
  }),
  warnings: table({}, (name) => (/filter/.test(name) ? RAISES_WARNINGS : new Value())),
  threading: table({ Thread: THREAD, Timer: THREAD }),
  asyncio: table({}, () => WAITS),
  sys: table({ exit: EXIT }),
  os: table({ _exit: EXIT, abort: EXIT }),
  subprocess: table({}, () => new Subject()),
};

export function knownModule(name: string): Value | undefined {
  return Object.hasOwn(MODULES, name) ? MODULES[name] : STANDARD.test(name) ? new Value() : undefined;
}

export function builtIn(name: string): Value | undefined {
  if (name === 'exit' || name === 'quit') return EXIT;
  if (name === 'getattr')
    return doing(({ args: [owner, key], trail }) =>
      owner && textIn(key)
        ? owner.get(textIn(key) as string, trail)
        : owner instanceof Subject
          ? owner.derived()
          : new Unknown(),
    );
  if (name === 'range')
    return doing(({ args }) =>
      args.length === 1 && args[0] instanceof Constant && args[0].value === 0 ? Literal.of([]) : new Value(),
    );
  if (name === 'isinstance') return doing((call) => (call.textOf(1) === 'object' ? certain(true) : undefined));
  if (name === 'len')
    return doing(({ args: [first] }) => {
      if (first instanceof Mock) return first;
      return first instanceof Literal && first.isFresh ? new Constant(first.members.size) : undefined;
    });
  return BUILT_IN.test(name) ? new Value() : undefined;
}
