import path from 'node:path';
import type { ClauseNode, Declaration, ImportNode, SourceFile } from '../ast.js';
import { type Clause, listClauses } from '../clause-list.js';
import { type Diagnostic, diagnostic, didYouMean, hasErrors } from '../diagnostics.js';
import { LIMITS } from '../limits.js';
import { parse } from '../parse.js';

export interface Declared {
  declaration: Declaration;
  module: Module;
}

export interface Module {
  file: string;
  text: string;
  ast: SourceFile;
  clauses: Map<ClauseNode, Clause>;
  /** Its own declarations and the imported ones. A behavior may share its name with a type. */
  visible: Map<string, Declared[]>;
  /** The modules that it imports whole. */
  included: Module[];
  /** What it imports by name. */
  picked: Declared[];
}

/** Returns a file's text, nothing if there is no such file, or an Error if it cannot be read. */
export type ReadFile = (file: string) => string | undefined | Error;

function sameKind(a: Declaration, b: Declaration): boolean {
  return (a.kind === 'behavior') === (b.kind === 'behavior');
}

/** Loads a file and all that it imports, each once. */
export class ModuleLoader {
  readonly modules = new Map<string, Module>();
  private readonly loading: string[] = [];

  constructor(
    private readonly read: ReadFile,
    private readonly diagnostics: Diagnostic[],
  ) {}

  load(file: string, text: string): Module {
    const { ast, diagnostics } = parse(text, file);
    for (const found of diagnostics) this.diagnostics.push(found);
    const module: Module = { file, text, ast, clauses: listClauses(ast), visible: new Map(), included: [], picked: [] };
    this.modules.set(file, module);
    for (const declaration of ast.declarations) {
      const rival = this.expose(module, declaration.name, { declaration, module });
      if (rival && !hasErrors(diagnostics)) {
        this.diagnostics.push(
          diagnostic(
            'duplicate-name',
            `'${declaration.name}' is already declared on line ${rival.declaration.span.line}`,
            declaration.span,
          ),
        );
      }
    }
    this.loading.push(file);
    for (const node of ast.imports) this.follow(module, node);
    this.loading.pop();
    return module;
  }

  /** Returns the declaration that already has the name, if any; that one stays. */
  private expose(module: Module, name: string, declared: Declared): Declared | undefined {
    const existing = module.visible.get(name) ?? [];
    const rival = existing.find(({ declaration }) => sameKind(declaration, declared.declaration));
    if (!rival) module.visible.set(name, [...existing, declared]);
    return rival;
  }

  private follow(module: Module, node: ImportNode): void {
    const source = this.locate(module, node);
    if (!source) return;
    if (!node.names) {
      module.included.push(source);
      for (const [name, all] of source.visible) for (const declared of all) this.expose(module, name, declared);
    }
    for (const { name, alias, span } of node.names ?? []) {
      const found = source.visible.get(name) ?? [];
      if (found.length === 0) {
        this.diagnostics.push(
          diagnostic(
            'unknown-import',
            `${source.file} does not declare '${name}'${didYouMean(name, source.visible.keys())}`,
            span,
          ),
        );
      }
      for (const declared of found) {
        const rival = this.expose(module, alias, declared);
        if (rival && rival !== declared)
          this.diagnostics.push(
            diagnostic('duplicate-name', `'${alias}' is already declared; import it with 'as'`, span),
          );
        module.picked.push(declared);
      }
    }
  }

  private locate(module: Module, { from, span }: ImportNode): Module | undefined {
    const refuse = (code: Diagnostic['code'], message: string): undefined =>
      void this.diagnostics.push(diagnostic(code, message, span));
    const written = from.replaceAll('\\', '/');
    const base = path.posix.join(path.posix.dirname(module.file), written);
    for (const file of base.endsWith('.isl') ? [base] : [`${base}.isl`, `${base}/index.isl`]) {
      if (this.loading.includes(file)) {
        return refuse(
          'import-cycle',
          `these files import each other: ${[...this.loading.slice(this.loading.indexOf(file)), file].join(' -> ')}; move what they share to a third`,
        );
      }
      if (this.modules.has(file)) return this.modules.get(file);
      if (this.modules.size >= LIMITS.files)
        return refuse('limit-exceeded', `the spec imports more than ${LIMITS.files} files`);
      const text = this.read(file);
      if (text instanceof Error) return refuse('unreadable-file', `cannot read ${file}: ${text.message}`);
      if (text !== undefined) return this.load(file, text);
    }
    const hint = written.startsWith('.')
      ? `there is no ${base.endsWith('.isl') ? base : `${base}.isl`}`
      : 'only relative paths such as "./types.isl" are followed';
    return refuse('import-not-found', `cannot import "${from}": ${hint}`);
  }
}
