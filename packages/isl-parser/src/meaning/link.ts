import path from 'node:path';
import type { BehaviorDeclaration, Declaration } from '../ast.js';
import { createIdSource } from '../clause-list.js';
import { type Diagnostic, diagnostic, didYouMean } from '../diagnostics.js';
import { OUTCOME_WORDS } from '../grammar/phrases.js';
import { SCENARIO_BLOCKS } from '../grammar/scenarios.js';
import { siteOf } from './link-sites.js';
import { linkDeclaredType, linkType } from './link-types.js';
import { Linker } from './linker.js';
import type { Behavior, Spec } from './model.js';
import type { Module } from './modules.js';
import { noteScenarios } from './scenarios.js';
import { ANY } from './type-tools.js';

function warnOfUnknownOutcomes({ name, clauses, errors }: BehaviorDeclaration, diagnostics: Diagnostic[]): void {
  const known = [...OUTCOME_WORDS, 'always', ...(errors?.codes ?? [])];
  const reported = new Set(known);
  for (const { outcome, span } of clauses) {
    if (outcome === undefined || reported.has(outcome)) continue;
    reported.add(outcome);
    diagnostics.push(
      diagnostic(
        'unknown-outcome',
        `'${outcome}' is not among the errors of ${name}${didYouMean(outcome, known)}`,
        span,
      ),
    );
  }
}

function linkBehavior(linker: Linker, declaration: BehaviorDeclaration, module: Module): Behavior {
  const { name, domain, parameters, errors, span } = declaration;
  const site = { ...siteOf(linker, module), parameters };
  const [input = ANY, success = ANY] = [declaration.input, declaration.success].map(
    (node) => node && linkType(linker, node, site),
  );
  const behavior = { name, domain, input, success, successSpan: declaration.success?.span, errors, span };
  linker.addClauses(declaration.clauses, { kind: 'behavior', behavior }, site);
  warnOfUnknownOutcomes(declaration, linker.diagnostics);
  return behavior;
}

function warnOfUncheckedBlocks(modules: Iterable<Module>, runsScenarios: boolean, diagnostics: Diagnostic[]): void {
  const blocks = [...modules]
    .flatMap(({ ast }) => ast.uncheckedBlocks)
    .filter(({ name }) => !(runsScenarios && SCENARIO_BLOCKS.includes(name)));
  const names = [...new Set(blocks.map(({ name }) => name))].join(', ');
  if (blocks[0])
    diagnostics.push(diagnostic('unchecked-blocks', `these blocks are read but not checked: ${names}`, blocks[0].span));
}

/** Resolves every name. The spec holds the root file, the files it imports whole, and whatever those refer to. */
export function link(
  root: Module,
  loaded: Module[],
  { functions, runsScenarios }: { functions: Iterable<string>; runsScenarios: boolean },
  diagnostics: Diagnostic[],
): Spec {
  const linker = new Linker(diagnostics, new Set(functions));
  const whole = new Set([root]);
  const wanted = new Map<Declaration, Module>();
  for (const module of whole) {
    for (const declaration of module.ast.declarations) wanted.set(declaration, module);
    for (const { declaration, module: source } of module.picked) wanted.set(declaration, source);
    for (const included of module.included) whole.add(included);
    linker.addClauses(module.ast.invariants, { kind: 'domain' }, siteOf(linker, module));
  }
  const behaviors: Behavior[] = [];
  for (const [declaration, module] of wanted) {
    if (declaration.kind === 'behavior') behaviors.push(linkBehavior(linker, declaration, module));
    else if (declaration.kind !== 'constant') linkDeclaredType(linker, declaration, module);
  }
  linker.finish();
  warnOfUncheckedBlocks(whole, runsScenarios, diagnostics);
  const order = new Map(loaded.map(({ file }, index) => [file, index]));
  const rank = ({ span }: Spec['clauses'][number]): number => order.get(span.file ?? '') ?? 0;
  const clauses = linker.clauses.toSorted((a, b) => rank(a) - rank(b) || a.span.start - b.span.start);
  const uniqueId = createIdSource();
  for (const clause of clauses) clause.id = uniqueId(clause.id);
  const spec: Spec = {
    name: root.ast.domain ?? path.posix.basename(root.file, '.isl'),
    version: root.ast.version ?? '',
    behaviors,
    entities: [...linker.entities],
    clauses,
    declarations: [...new Set([...wanted.keys(), ...linker.types.keys(), ...linker.constants.keys()])],
    aliases: loaded
      .flatMap(({ ast }) => ast.imports.flatMap(({ names = [] }) => names))
      .filter(({ name, alias }) => name !== alias),
    secretFields: [...new Set(linker.fields.filter(({ flags }) => flags.has('secret')).map(({ name }) => name))],
    sources: loaded.map(({ file, text }) => ({ file, text })),
  };
  noteScenarios(spec, linker, [...whole]);
  return spec;
}
