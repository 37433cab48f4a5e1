// A test runner for Stryker that loads the tests once. Its Vitest runner loads them for every mutant, which takes hours.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { declareClassPlugin, PluginKind } from '@stryker-mutator/api/plugin';
import { build } from 'esbuild';

const SUITE = path.join(import.meta.dirname, 'suite.mjs');
const SEED = path.join(import.meta.dirname, '../presets/seed-properties.ts');
/** A slower test is run only on mutants that no quicker one reaches. */
const SLOW_MS = 150;

/** Packages stay outside the bundle, so that loading it again for a static mutant is quick. */
const externalPackages = {
  name: 'external-packages',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, async ({ path: name, importer, resolveDir, kind, pluginData }) => {
      if (pluginData) return undefined;
      if (name === 'vitest' && importer !== SUITE) return { path: SUITE };
      if (name.startsWith('node:')) return { external: true };
      // The sandbox is a copy of the repository without its packages.
      const real = resolveDir.replace(process.cwd(), path.join(import.meta.dirname, '../..'));
      const found = await bundler.resolve(name, { resolveDir: real, kind, pluginData: true });
      return { path: pathToFileURL(found.path).href, external: true };
    });
  },
};

class Runner {
  static inject = ['options'];
  loads = 0;

  constructor(options) {
    this.files = options.inProcess.files;
    globalThis.__stryker__ ??= {};
    this.state = globalThis.__stryker__;
  }

  capabilities() {
    return { reloadEnvironment: true };
  }

  async init() {
    const imports = [SEED, ...this.files.map((file) => `./${file}`)].map((file) => `import ${JSON.stringify(file)};`);
    const contents = `${imports.join('')} export { collected } from ${JSON.stringify(SUITE)};`;
    this.bundle = path.resolve(`tests-${process.pid}.mjs`);
    await build({
      ...{
        stdin: { contents, resolveDir: process.cwd() },
        outfile: this.bundle,
        bundle: true,
        ignoreAnnotations: true,
      },
      ...{ platform: 'node', format: 'esm', plugins: [externalPackages], logLevel: 'error', tsconfigRaw: {} },
    });
  }

  async load() {
    return (await import(`${pathToFileURL(this.bundle)}?${this.loads++}`)).collected;
  }

  async dryRun() {
    const tests = [];
    for (const [at, { name, run }] of (await this.load()).entries()) {
      const [id, start] = [`${at}`, performance.now()];
      this.state.currentTestId = id;
      const failureMessage = await failureOf(run);
      tests.push({ id, name, status: failureMessage ? 1 : 0, failureMessage, timeSpentMs: performance.now() - start });
    }
    this.state.currentTestId = undefined;
    const { static: onLoad = {}, perTest = {} } = this.state.mutantCoverage ?? {};
    const slow = tests.filter(({ timeSpentMs }) => timeSpentMs > SLOW_MS).map(({ id }) => id);
    const reached = new Set(
      Object.entries(perTest).flatMap(([id, hits]) => (slow.includes(id) ? [] : Object.keys(hits))),
    );
    for (const id of slow) for (const mutant of reached) delete perTest[id]?.[mutant];
    writeFileSync('times.json', JSON.stringify(tests.map(({ timeSpentMs }) => timeSpentMs)));
    return { status: 'complete', tests, mutantCoverage: { static: onLoad, perTest } };
  }

  /** A mutant may leave a wrong value in a cache, and the next one must not be blamed for it. */
  async failsUnmutated(id) {
    Object.assign(this.state, { activeMutant: undefined, hitLimit: undefined });
    if (!(await failureOf(this.unmutated[id].run))) return false;
    this.unmutated = await this.load();
    return true;
  }

  async mutantRun(options, isRetry = false) {
    const { activeMutant, mutantActivation, testFilter, hitLimit } = options;
    const isStatic = mutantActivation === 'static';
    this.times ??= JSON.parse(readFileSync('times.json', 'utf8'));
    Object.assign(this.state, { activeMutant: undefined, hitLimit: undefined });
    this.unmutated ??= await this.load();
    Object.assign(this.state, { activeMutant: activeMutant.id, hitCount: 0, hitLimit });
    let tests = this.unmutated;
    const ids = testFilter ?? Object.keys(this.times).filter((id) => this.times[id] <= SLOW_MS);
    const killed = (id, failureMessage) => ({
      status: 'killed',
      killedBy: [id],
      failureMessage,
      nrOfTests: ids.length,
    });
    const unloaded = isStatic && (await failureOf(async () => (tests = await this.load())));
    if (unloaded) return killed('0', unloaded);
    for (const id of ids.toSorted((a, b) => this.times[a] - this.times[b])) {
      const failure = tests[id] && (await failureOf(tests[id].run));
      if (!failure) continue;
      const isEndless = this.state.hitCount > hitLimit;
      if ((await this.failsUnmutated(id)) && !isRetry) return this.mutantRun(options, true);
      return isEndless ? { status: 'timeout', reason: 'it does not end' } : killed(id, failure);
    }
    return { status: 'survived', nrOfTests: ids.length };
  }
}

async function failureOf(run) {
  try {
    await run();
    return undefined;
  } catch (thrown) {
    return String(thrown).slice(0, 300) || 'it threw';
  }
}

export const strykerPlugins = [declareClassPlugin(PluginKind.TestRunner, 'inProcess', Runner)];
export const strykerValidationSchema = { properties: { inProcess: { type: 'object' } } };
