import path from 'node:path';
import { childrenOf, type Parse } from '@isl-lang/source-syntax/tree-sitter';
import { Api } from '../reading/api.js';
import type { Reading, TestReader } from '../reading/test-case.js';
import { Trail } from '../reading/trail.js';
import { Subject, Unknown, type Value } from '../reading/values.js';
import type { Source, Sources } from '../source.js';
import { type Frame, type Module, scopeOf } from './frame.js';
import { knownModule } from './libraries.js';
import { runBlock } from './statements.js';
import { Tests } from './tests.js';

export class PythonReader implements TestReader {
  private readonly found = new Map<string, Source | undefined>();
  private readonly helpers = new Map<Source, Value>();

  constructor(
    private readonly sources: Sources,
    private readonly assertions: ReadonlySet<string>,
    private readonly parse: Parse,
  ) {}

  read(source: Source): Reading {
    const tree = this.parse(source.text);
    if (tree.error) return { error: tree.error };
    const frame = this.frameFor(source);
    runBlock(frame, childrenOf(tree.root));
    const { scope, trail } = frame;
    const conftests = this.foldersAbove(source).flatMap(
      (folder) => this.sources.first([path.join(folder, 'conftest.py')]) ?? [],
    );
    const findFixture = (name: string): Value | undefined =>
      scope.read(name) ??
      conftests.map((each) => this.helper(each).get(name, trail)).find((each) => !(each instanceof Unknown));
    const tests = new Tests(frame, findFixture).in(scope.names, (name) => scope.read(name));
    const isSkipped = /^pytestmark\s*=\s*\[?\s*pytest\.mark\.skip\b/m.test(source.text);
    return { tests: isSkipped ? tests.map((test) => ({ ...test, judgement: { kind: 'skipped' } })) : tests };
  }

  /** From its own up to the project's. */
  private foldersAbove({ location }: Source): string[] {
    const folders = [path.dirname(location)];
    for (let at = path.dirname(location); at.startsWith(this.sources.cwd + path.sep); at = path.dirname(at))
      folders.push(path.dirname(at));
    return folders;
  }

  private find(from: Source, name: string): Source | undefined {
    const key = `${name} ${path.dirname(from.location)}`;
    if (!this.found.has(key)) this.found.set(key, this.search(from, name));
    return this.found.get(key);
  }

  private search(from: Source, name: string): Source | undefined {
    const dots = /^\.*/.exec(name)?.[0].length ?? 0;
    const roots =
      dots > 0
        ? [path.resolve(from.location, '../'.repeat(dots))]
        : this.foldersAbove(from).flatMap((folder) => [folder, path.join(folder, 'src')]);
    const bases = roots.map((root) => path.join(root, ...name.slice(dots).split('.')));
    return this.sources.first(bases.flatMap((base) => [`${base}.py`, path.join(base, '__init__.py')]));
  }

  private load(from: Source, name: string): Value {
    const [root = '', ...rest] = name.split('.');
    const known = knownModule(root);
    if (known)
      return rest.reduce((owner, member) => owner.get(member, new Trail(this.assertions, 'surroundings')), known);
    const target = this.find(from, name);
    if (!target) return new Unknown(name);
    return target.isSupport ? this.helper(target) : new Subject(name.replace(/^\.+/, ''), true);
  }

  private helper(source: Source): Value {
    const known = this.helpers.get(source);
    if (known) return known;
    const tree = this.parse(source.text);
    const frame = this.frameFor(source);
    const seeking = new Set<string>();
    const starred = (name: string, trail: Trail): Value | undefined => {
      if (seeking.size === seeking.add(name).size) return undefined;
      const found = frame.module.wildcards
        .map((each) => each.get(name, trail))
        .find((each) => !(each instanceof Unknown));
      seeking.delete(name);
      return found;
    };
    const inner = (name: string): Value | undefined =>
      source.file.endsWith('__init__.py') && this.find(source, `.${name}`) ? this.load(source, `.${name}`) : undefined;
    const value = new Api({
      get: (name, trail) =>
        frame.scope.read(name)?.blurred() ?? inner(name) ?? starred(name, trail) ?? new Unknown(name),
    });
    this.helpers.set(source, value);
    if (!tree.error) runBlock(frame, childrenOf(tree.root));
    return value;
  }

  private frameFor(source: Source): Frame {
    const module: Module = {
      ...{ source, wildcards: [], load: (name: string): Value => this.load(source, name) },
      loadFrom: (name, member, trail) => {
        const dotted = name.endsWith('.') ? name + member : `${name}.${member}`;
        return !knownModule(name.split('.')[0] ?? '') && this.find(source, dotted)
          ? this.load(source, dotted)
          : this.load(source, name).get(member, trail);
      },
    };
    return {
      module,
      trail: new Trail(this.assertions, 'surroundings'),
      scope: scopeOf(undefined, { source, start: 0, end: source.text.length }),
      returned: [],
    };
  }
}
