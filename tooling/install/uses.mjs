// What a user must be able to do after an install, by whichever path.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CHECKOUT } from './project.mjs';
import { run, succeed } from './run.mjs';

async function verify(folder, flags, exitCode) {
  const isl = path.join(folder, 'node_modules/.bin/isl');
  const { status, stdout, stderr } = await run(isl, ['verify', ...flags], folder);
  assert.equal(status, exitCode, `isl verify ended with ${status}\n${stdout}${stderr}`);
  return stdout;
}

async function checkTypes(files, folder) {
  const tsc = path.join(CHECKOUT, 'node_modules/typescript/bin/tsc');
  const types = ['--typeRoots', path.join(CHECKOUT, 'node_modules/@types'), '--types', 'node'];
  await succeed(process.execPath, [tsc, '--noEmit', '--strict', '--module', 'node16', ...types, ...files], folder);
}

const FEES = {
  'fee.ts': (floor) =>
    `// @isl:requires Number.isSafeInteger(n)\n// @isl:ensures result >= 0\nexport const fee = (n: number): number => Math.max(n, ${floor});\n`,
  'fee.py': (floor) => `# @isl:ensures result >= 0\ndef fee(n: int) -> int:\n    return max(n, ${floor})\n`,
};

export const USES = {
  async 'right code is PROVEN'({ folder }) {
    assert.match(await verify(folder, [], 0), /^Tests +5 passed$.*^PROVEN/ms);
  },

  async 'broken code with green tests is FAILED'({ folder }) {
    assert.match(await verify(folder, ['--tests', 'buggy'], 1), /left 130, right 120.*^Tests +5 passed$.*^FAILED/ms);
  },

  async 'generated calls pass right code and fail broken code'({ folder }) {
    const generate = (impl, exitCode) => verify(folder, ['--generate', '--seed', '1', '--impl', impl], exitCode);
    assert.match(await generate('test/adapter.js', 0), /held on \d+ generated calls/);
    assert.match(await generate('buggy/adapter.js', 1), /replay with --seed 1/);
  },

  async 'the tests that isl gen writes pass and fail, as ESM and CommonJS, and have types'({ folder }) {
    const isl = path.join(folder, 'node_modules/.bin/isl');
    mkdirSync(path.join(folder, 'drawn'));
    const write = (name, text) => writeFileSync(path.join(folder, 'drawn', name), text);
    write('size.isl', 'behavior Size { input { n: Int } post success { result >= 0 } }');
    const gen = (impl, output) =>
      succeed(
        isl,
        ['gen', '--spec', 'drawn/size.isl', '--impl', `drawn/${impl}`, '--output', `drawn/${output}`],
        folder,
      );
    for (const [extension, exporting] of Object.entries({ mjs: 'export const ', cjs: 'exports.' })) {
      const test = () => run(process.execPath, ['--test', `drawn/size.test.${extension}`], folder);
      write(`size.${extension}`, `${exporting}size = (n) => Math.abs(n);`);
      await gen(`size.${extension}`, `size.test.${extension}`);
      const { status, stdout } = await test();
      assert.equal(status, 0, stdout);
      write(`size.${extension}`, `${exporting}size = (n) => n;`);
      assert.match((await test()).stdout, /Size\(\{ n: -1 \}\) returned -1/);
    }
    for (const extension of ['mts', 'cts']) {
      write(`typed.${extension}`, 'export const size = (n: number): number => Math.abs(n);');
      await gen(`typed.${extension}`, `typed.test.${extension}`);
    }
    await checkTypes(['drawn/typed.test.mts', 'drawn/typed.test.cts'], folder);
    rmSync(path.join(folder, 'drawn'), { recursive: true });
  },

  async 'coverage is measured'({ folder }) {
    assert.match(await verify(folder, ['--coverage'], 0), /^Coverage .*[1-9]/m);
  },

  async 'the built-in solver proves a script, and its bundle checks'({ folder }) {
    const isl = path.join(folder, 'node_modules/.bin/isl');
    writeFileSync(path.join(folder, 'order.smt2'), '(declare-const x Int) (assert (< x 0 x)) (check-sat)');
    await succeed(isl, ['prove', 'order.smt2', '--require', 'checked', '--bundle', 'proved'], folder);
    await succeed(isl, ['bundle', 'verify', 'proved', '--require-proven'], folder);
  },

  async 'contracts in TypeScript and Python are proved, and refuted by a run'({ folder }) {
    const isl = path.join(folder, 'node_modules/.bin/isl');
    for (const [file, source] of Object.entries(FEES)) {
      writeFileSync(path.join(folder, file), source(0));
      await succeed(isl, ['prove', file], folder);
      writeFileSync(path.join(folder, file), source(-1));
      const { status, stdout } = await run(isl, ['prove', file, '--format', 'json'], folder);
      assert.equal(status, 1, stdout);
      assert.match(stdout, /"confirmed": ?true/);
    }
  },

  async 'the servers answer over HTTP and MCP'({ folder }) {
    const isl = path.join(folder, 'node_modules/.bin/isl');
    await succeed(isl, ['scan-mcp', '--stdio', '--', isl, 'mcp'], folder);
    const server = spawn(isl, ['serve', '--port', '0'], { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
    try {
      const [url] = /http\S+/.exec(await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) }));
      const post = async (route, body) =>
        (await fetch(`${url}/${route}`, { method: 'POST', body: JSON.stringify(body) })).status;
      for (const [file, source] of Object.entries(FEES))
        assert.equal(await post('prove', { language: path.extname(file).slice(1), source: source(0) }), 200);
      assert.equal(
        await post('firewall', {
          policy: { allow: 'n > 0', forbid: ['n > 1'] },
          action: { tool: 'a', args: { n: 2 } },
        }),
        409,
      );
    } finally {
      server.kill();
    }
  },

  async 'CommonJS code is recorded'({ folder, recorder }) {
    const spec = 'domain Maths { behavior Double { input { n: Int } post success { result == 2 * n } } }';
    const test = `const double = require('${recorder}').record('Double', ({ n }) => n + n);
      require('node:test')('doubles', () => require('node:assert').equal(double({ n: 2 }), 4));`;
    writeFileSync(path.join(folder, 'double.isl'), spec);
    writeFileSync(path.join(folder, 'double.test.cjs'), test);
    assert.match(await verify(folder, ['--spec', 'double.isl', '--tests', 'double.test.cjs'], 0), /^PROVEN/m);
  },

  async 'the recorder has types, for ESM and CommonJS'({ folder, recorder }) {
    const files = ['typed.mts', 'typed.cts'];
    const source = `import { record } from '${recorder}';
      const double = record('Double', (n: number) => n + n);
      // @ts-expect-error The wrapper has the function's type.
      double('2');`;
    for (const file of files) writeFileSync(path.join(folder, file), source);
    await checkTypes(files, folder);
  },

  'the licences are there'({ folder, thirdPartyLicenses }) {
    const { dependencies } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
    for (const name of Object.keys(dependencies)) {
      assert.ok(existsSync(path.join(folder, 'node_modules', name, 'LICENSE')), `${name} has no LICENSE`);
    }
    assert.match(readFileSync(path.join(folder, 'node_modules', thirdPartyLicenses), 'utf8'), /^zod \d/m);
  },
};
