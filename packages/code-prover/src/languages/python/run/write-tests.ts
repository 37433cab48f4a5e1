import type { Regression } from '../../../language.js';
import { Printer } from './claims.js';
import { callText, drawnText, type ModuleText, moduleOfUnit, quoted, valueText } from './source-text.js';
import { TestFile } from './test-file.js';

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
      ({ variable, value, drawn }) =>
        `${printer.nameOf(variable)} = ${drawn === undefined ? valueText(value, variable.type, moduleText) : drawnText(drawn, `${moduleOfUnit(unit, moduleText)}.`)}`,
    ),
    ...['try:', ...made, 'except Exception as error:', '    if is_rejection(error):', '        return', '    raise'],
    ...(claim ? [`assert ${printer.text(claim)}`] : []),
  ];
  return [`def ${name}():`, ...lines.map((line) => `    ${line}`)].join('\n');
}

export function writeTests(location: string, tests: readonly Regression[]): string {
  const file = new TestFile(location, HELPERS);
  const bodies = tests.map((test) => {
    const name = file.nameFor(test.unit);
    testText(test, name, new Printer(file.moduleText, HELPERS), file.moduleText);
    return testText(test, name, new Printer(file.moduleText, [...HELPERS, ...file.moduleNames]), file.moduleText);
  });
  return file.text(
    'Counterexamples that isl prove found. Each test fails until the code keeps its contract.',
    REJECTION,
    bodies,
  );
}
