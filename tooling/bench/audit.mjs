// Times isl audit on 1,000 test files against only parsing them.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ISL, milliseconds } from './measure.mjs';

const [FILES, TESTS, ROUNDS, LIMIT] = [1000, 12, 5, 3];
const built = (name) =>
  JSON.stringify(pathToFileURL(path.join(import.meta.dirname, '../../packages/source-syntax/dist', name)).href);

const LANGUAGES = {
  TypeScript: {
    name: (n) => `cart${n}.test.ts`,
    others: {
      'cart.ts':
        'export class Cart { add(price: number) { return price; } }\nexport const load = async (id: number) => new Cart();\n',
      'helpers.ts':
        "import { expect } from 'vitest';\nexport function expectTotal(total: number, wanted: number) { expect(total).toBe(wanted); }\n",
    },
    head: "import { beforeEach, expect, it } from 'vitest';\nimport { Cart, load } from './cart';\nimport { expectTotal } from './helpers';\nlet cart: Cart;\nbeforeEach(() => { cart = new Cart(); });\n",
    tests: [
      (n) =>
        `it('adds ${n}', () => {\n  const total = cart.add(${n});\n  expect(total).toBe(${n});\n  expect(cart).toMatchObject({ lines: [{ price: ${n} }] });\n});\n`,
      (n) =>
        `it('loads ${n}', async () => {\n  const other = await load(${n});\n  for (const price of [1, 2, ${n}]) expectTotal(other.add(price), price);\n});\n`,
      (n) =>
        `it.each([-1, -${n}])('refuses %d of ${n}', (price) => {\n  expect(() => cart.add(price)).toThrow('negative');\n});\n`,
    ],
    parse: `const { parseJavaScript: parse } = await import(${built('javascript.js')});`,
  },
  Python: {
    name: (n) => `test_cart${n}.py`,
    others: {
      'cart.py': 'class Cart:\n    def add(self, price):\n        return price\n',
      'conftest.py': 'import pytest\nfrom cart import Cart\n@pytest.fixture\ndef cart():\n    return Cart()\n',
    },
    head: 'import pytest\nfrom cart import Cart\ndef check_total(total, wanted):\n    assert total == wanted\n',
    tests: [
      (n) =>
        `def test_adds_${n}(cart):\n    total = cart.add(${n})\n    assert total == ${n}\n    assert cart.lines == [{"price": ${n}}]\n`,
      (n) =>
        `def test_loads_${n}():\n    other = Cart()\n    for price in [1, 2, ${n}]:\n        check_total(other.add(price), price)\n`,
      (n) =>
        `@pytest.mark.parametrize("price", [-1, -${n}])\ndef test_refuses_${n}(cart, price):\n    with pytest.raises(ValueError):\n        cart.add(price)\n`,
    ],
    parse: `const python = await (await import(${built('tree-sitter.js')})).loadParser('python');\nconst parse = (_, text) => python(text);`,
  },
};

const root = mkdtempSync(path.join(tmpdir(), 'isl-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

for (const [language, { name, others, head, tests, parse }] of Object.entries(LANGUAGES)) {
  const folder = path.join(root, language);
  mkdirSync(folder);
  for (const [file, text] of Object.entries(others)) writeFileSync(path.join(folder, file), text);
  for (let file = 0; file < FILES; file++)
    writeFileSync(
      path.join(folder, name(file)),
      head + Array.from({ length: TESTS }, (_, at) => tests[at % tests.length](file * TESTS + at + 2)).join('\n'),
    );
  const floor = path.join(root, `${language}.mjs`);
  writeFileSync(
    floor,
    `import fs from 'node:fs';\n${parse}\nfor (const file of fs.readdirSync('.')) parse(file, fs.readFileSync(file, 'utf8'));`,
  );
  const [audit, parsing] = milliseconds([[ISL, 'audit'], [floor]], folder, ROUNDS);
  console.log(
    `${language}: ${Math.round(audit)} / ${Math.round(parsing)} ms, ratio ${(audit / parsing).toFixed(2)}, limit ${LIMIT}`,
  );
  if (audit > LIMIT * parsing) process.exitCode = 1;
}
