import path from 'node:path';
import type { Regression } from '../../../language.js';
import { Printer } from './claims.js';
import { LOADER, loadingOf } from './loading.js';
import { callText, type ModuleText, quoted, valueText } from './source-text.js';

const REJECTION = `def is_rejection(error):
    """Whether a raise or an assert of the code made it, and not Python itself."""
    trace = error.__traceback__
    while trace.tb_next:
        trace = trace.tb_next
    code = trace.tb_frame.f_code
    return dis.opname[code.co_code[trace.tb_lasti]] == "RAISE_VARARGS" and code.co_filename != enum.__file__`;

const HELPERS = ['dis', 'enum', 'is_rejection', 'error', 'enumerate', 'Exception'];

function testText(
  { unit, title, given, calls, claim }: Regression,
  name: string,
  printer: Printer,
  moduleText: ModuleText,
): string {
  const made = calls.map(({ result, args }) => {
    const call = callText(
      unit,
      args.map((arg) => printer.text(arg)),
      moduleText,
    );
    return `    ${printer.nameOf(result)} = ${call.callee}(${call.args})`;
  });
  const lines = [
    quoted(title),
    ...given.map(
      ({ variable, value }) => `${printer.nameOf(variable)} = ${valueText(value, variable.type, moduleText)}`,
    ),
    ...['try:', ...made, 'except Exception as error:', '    if is_rejection(error):', '        return', '    raise'],
    ...(claim ? [`assert ${printer.text(claim)}`] : []),
  ];
  return [`def ${name}():`, ...lines.map((line) => `    ${line}`)].join('\n');
}

export function writeTests(location: string, tests: readonly Regression[]): string {
  const modules = new Map<string, string>();
  const topLevel = new Printer(() => '', HELPERS);
  // The suffix keeps a module's name apart from those of parameters, which are printed before all modules are known.
  const moduleText = (file: string): string => {
    const name = modules.get(file) ?? topLevel.unused(`${path.basename(file, path.extname(file))}_py`);
    modules.set(file, name);
    return name;
  };
  const bodies = tests.map((test) => {
    const name = topLevel.unused(
      `test_${test.unit.name}_${tests.filter(({ unit }) => unit.name === test.unit.name).indexOf(test) + 1}`,
    );
    testText(test, name, new Printer(moduleText, HELPERS), moduleText);
    return testText(test, name, new Printer(moduleText, [...HELPERS, ...modules.values()]), moduleText);
  });
  const fromHere = (target: string): string =>
    `os.path.join(HERE, ${quoted(path.relative(path.dirname(location), target).replaceAll(path.sep, '/') || '.')})`;
  const loads = [...modules].map(([file, name]) => {
    const loading = loadingOf(file);
    return `${name} = load(${fromHere(file)}, ${quoted(loading.name)}, [${loading.folders.map(fromHere).join(', ')}])`;
  });
  const imports = [
    'dis',
    'enum',
    'importlib.machinery',
    'importlib.util',
    ...(/\bmath\./.test(bodies.join()) ? ['math'] : []),
    'os',
    'sys',
  ];
  const head = [
    '"""Counterexamples that isl prove found. Each test fails until the code keeps its contract."""',
    imports.map((name) => `import ${name}`).join('\n'),
    'HERE = os.path.dirname(os.path.abspath(__file__))',
  ];
  return `${[head.join('\n\n'), LOADER, REJECTION, ...(loads.length > 0 ? [loads.join('\n')] : []), ...bodies].join('\n\n\n')}\n`;
}
