import { expect, test } from 'vitest';
import { parseSpec } from '../src/index.js';
import { scenariosOf } from '../src/internal.js';

const BEHAVIOR = `entity Account { id: String }
behavior Open {
  input { owner: String, limit: Int? }
  output { success: Account  errors { TAKEN } }`;

function read(inside: string, outside = '') {
  const { spec, diagnostics } = parseSpec(`${BEHAVIOR}\n${inside}\n}\n${outside}`);
  if (!spec) throw new Error(JSON.stringify(diagnostics));
  return scenariosOf(spec);
}

test.each([
  [
    'blocks',
    '',
    'scenarios Open { scenario "s" { when { r = Open(owner: "a") } then { r is success } } }',
    'call claim',
  ],
  ['steps', '', 'scenario "s" {\n step r = Open({ owner: "a" })\n assert r.result.id != ""\n}', 'call claim'],
  ['inputs', 'scenario "s" { given { owner: "a", limit: 2 } then { result.id != "" } }', '', 'call claim'],
  [
    'rows and values',
    '',
    'scenario "s" { given { a = Account.create(id: "x"); id = Open("a").id } when { Open(owner: id) } then { error == TAKEN } }',
    'create call value call claim',
  ],
])('reads a scenario written as %s', (_, inside, outside, kinds) => {
  const [scenario, ...others] = read(inside, outside);
  expect([scenario?.name, scenario?.problem, others]).toEqual(['s', undefined, []]);
  expect(scenario?.steps.map(({ kind }) => kind).join(' ')).toBe(kinds);
});

test.each([
  ['when { Opn(owner: "a") } then { success }', "line 7: 'Opn' is not a behavior; did you mean 'Open'?"],
  ['when { Open(owner: someone) } then { success }', "'someone' is not declared"],
  ['when { Open(ownr: "a") } then { success }', "'ownr' is not a declared field; did you mean 'owner'?"],
  ['when { Open(limit: 1) } then { success }', "it leaves out the input 'owner'"],
  ['when { Open(owner: "a") } then { the owner gets a letter }', 'it is not one whole expression'],
  ['when { Open(owner: "a") } then { result is CLOSED }', "'CLOSED' is not a type, an outcome"],
  ['given { Account.count == 0 } when { Open(owner: "a") }', 'it expects nothing'],
  ['then { Account.count == 0 }', 'it calls no behavior'],
])('names a scenario that it cannot express: %s', (body, problem) => {
  expect(read('', `scenario "s" { ${body} }`)).toMatchObject([
    { name: 's', steps: [], problem: expect.stringContaining(problem) },
  ]);
});

test('keeps what is not a scenario in a block of them', () => {
  const found = read('', 'scenarios Open {\n "by another name" { when { Open("a") } }\n scenario "s" { } }');
  expect(found.map(({ name, problem }) => [name, problem !== undefined])).toEqual([
    ['line 8', true],
    ['s', true],
  ]);
});

test('names scenarios as not checked, unless the caller runs them', () => {
  const text = `${BEHAVIOR} }\nscenario "s" { }\nsecurity { }`;
  const warning = (runsScenarios: boolean) =>
    parseSpec(text, { runsScenarios }).diagnostics.map(({ message }) => message);
  expect(warning(false)).toEqual(['these blocks are read but not checked: scenario, security']);
  expect(warning(true)).toEqual(['these blocks are read but not checked: security']);
});
