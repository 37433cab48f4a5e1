import path from 'node:path';
import { type JavaScriptTree, parseJavaScript } from '@isl-lang/source-syntax/javascript';
import { Api } from '../reading/api.js';
import { bareCall } from '../reading/closure.js';
import type { Reading, TestReader } from '../reading/test-case.js';
import { Trail } from '../reading/trail.js';
import { Mock, Subject, Unknown, Value } from '../reading/values.js';
import { type Site, type Source, type Sources, textAt } from '../source.js';
import { type Frame, type Module, scopeOf } from './frame.js';
import { Libraries } from './libraries.js';
import { runBlock } from './statements.js';
import { Suites } from './suites.js';

const EXTENSIONS = ['.ts', '.js', '.tsx', '.jsx', '.mts', '.mjs', '.cts', '.cjs'];
const MOCKED = /\b(?:vi|jest)\.(?:mock|doMock|unstable_mockModule)\(\s*(?:import\()?["'`]([^"'`]+)/g;
const KEEPS_THE_REAL =
  /importActual|requireActual|importOriginal|spy:\s*true|\b(?:vi|jest)\.(?:do)?[uU]nmock|[mM]ock\([^,]*,\s*(?:async\s*)?(?:\(\s*\w|\w+\s*=>)/;
const REPLACED = /([\w$]+): (?:vi|jest)\.fn\((?:\)|\(\) =>)/g;
const DEFINES_TESTS = /(?<![\w.])(?:it|test|describe)(?:\.\w+)*\(/;

/** Whether the function has a name that its file neither uses nor exports. */
function isNeverNamed({ source: { text }, start }: Site): boolean {
  const head = text.slice(text.lastIndexOf('\n', start) + 1, start + 200);
  const [, name] = /^\s*(?:(?:async\s+)?function|const|let|var)\s+(\w+)/.exec(head) ?? [];
  return name !== undefined && text.split(new RegExp(`\\b${name}\\b`)).length === 2;
}

export class JavaScriptReader implements TestReader {
  private readonly suites: Suites;
  private readonly libraries: Libraries;
  private readonly helpers = new Map<Source, Value>();

  constructor(
    private readonly sources: Sources,
    private readonly assertions: ReadonlySet<string>,
  ) {
    this.suites = new Suites(assertions);
    this.libraries = new Libraries(this.suites);
  }

  read(source: Source): Reading {
    const tree = parseJavaScript(source.location, source.text);
    // A folder of tests may hold samples that are broken on purpose.
    if (tree.error)
      return DEFINES_TESTS.test(source.text) || /\.(?:test|spec)\./.test(source.file)
        ? { error: tree.error }
        : { tests: [] };
    const trail = this.run(tree, this.moduleFor(source));
    // A suite that only another file calls has tests too.
    for (const closure of trail.closures) {
      const { site } = closure.definition;
      if (closure.isUsed || site.source !== source || !DEFINES_TESTS.test(textAt(site))) continue;
      const read = (): unknown => closure.callBack(bareCall(trail, site), new Subject());
      if (isNeverNamed(site)) trail.dead('uncalled-assertion', read);
      else read();
    }
    return { tests: this.suites.finish(trail) };
  }

  private moduleFor(source: Source): Module {
    const mocked = [...source.text.matchAll(MOCKED)].map(
      ([, specifier = '']) => this.find(source, specifier) ?? specifier,
    );
    const isPartial = mocked.length > 0 && KEEPS_THE_REAL.test(source.text);
    const load = (specifier: string): Value => {
      const target = this.find(source, specifier);
      if (mocked.includes(target ?? specifier) && !isPartial) return new Mock();
      if (mocked.includes(target ?? specifier) && target && !target.isSupport) {
        const replaced = [...source.text.matchAll(REPLACED)].map(([, name]) => name);
        return new Api({
          get: (name, trail) => (replaced.includes(name) ? new Mock() : new Subject(target.file).get(name, trail)),
        });
      }
      if (target)
        return target.isSupport && !target.file.endsWith('.json') ? this.helper(target) : new Subject(target.file);
      return specifier.endsWith('.json') ? new Value() : this.libraries.module(specifier);
    };
    return { source, exports: new Map(), reexports: [], global: (name) => this.libraries.global(name), load };
  }

  private find({ location }: Source, specifier: string): Source | undefined {
    if (!/^\.\.?(?:\/|$)/.test(specifier)) return undefined;
    const target = path.resolve(path.dirname(location), specifier);
    const stem = target.replace(/\.[cm]?[jt]sx?$/, '');
    const manifest = this.sources.first([path.join(target, 'package.json')]);
    return (
      this.sources.first([
        ...(stem === target ? [] : [target]),
        ...[stem, path.join(target, 'index')].flatMap((base) => EXTENSIONS.map((extension) => base + extension)),
      ]) ?? manifest
    );
  }

  private helper(source: Source): Value {
    const known = this.helpers.get(source);
    if (known) return known;
    const [module, tree] = [this.moduleFor(source), parseJavaScript(source.location, source.text)];
    const value: Value = new Api({
      get: (name, trail) => {
        const found =
          module.exports.get(name) ??
          module.reexports.map((each) => each.get(name, trail)).find((each) => !(each instanceof Unknown));
        return found?.blurred() ?? (name === 'default' ? value : new Unknown(name));
      },
      call: (call) => (module.exports.get('default') ?? new Unknown()).call(call),
    });
    this.helpers.set(source, value);
    this.run(tree, module);
    return value;
  }

  private run({ program }: JavaScriptTree, module: Module): Trail {
    const { source } = module;
    const [trail, scope] = [
      new Trail(this.assertions, 'surroundings'),
      scopeOf(undefined, { source, start: 0, end: source.text.length }),
    ];
    for (const node of program.body) {
      if (node.type !== 'ImportDeclaration' || node.importKind === 'type') continue;
      const imported = module.load(node.source.value);
      for (const each of node.specifiers) {
        const name =
          each.type === 'ImportSpecifier'
            ? each.imported.type === 'Identifier'
              ? each.imported.name
              : each.imported.value
            : undefined;
        const isWhole = each.type === 'ImportNamespaceSpecifier' || (!name && imported instanceof Subject);
        // The exporting file may give it another value.
        scope.declare(each.local.name, isWhole ? imported : imported.get(name ?? 'default', trail), false);
      }
    }
    const frame: Frame = { module, trail, scope, hoisting: scope, returned: [] };
    runBlock(frame, program.body);
    return trail;
  }
}
