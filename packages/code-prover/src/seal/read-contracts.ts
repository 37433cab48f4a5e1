import path from 'node:path';
import type { SourceLocation } from '@isl-lang/evidence';
import type { Directive } from '../contract/directives.js';
import { directivesByUnit } from '../contract/placement.js';
import type { Outline, Unit } from '../ir/program.js';
import { ifSupported } from '../ir/unsupported.js';
import type { Module } from '../language.js';
import { languageOf, Project } from '../project.js';
import { directiveHeading, type Heading, headingOf, locationOf } from '../report/clauses.js';
import { digestOf } from './digest.js';
import { formOf, rootOf } from './directive-form.js';
import { oneLineOf, tokensOf } from './tokens.js';
import { valuesOf, writtenFormOf } from './written-form.js';

/** One directive, or the parameters of a function that has some. */
export interface ContractPart {
  /** The directive's name, or `signature`. */
  name: string;
  /** The function, told apart from the others of its file. */
  owner: string;
  text: string;
  /** JSON that changes with what the part means, and not with its spelling or the function's body. */
  form: unknown;
  /** What another release of isl, with another model, may have seen in the same source. The first is this one's. */
  writtenForms(): unknown[];
  location: SourceLocation;
  /** The clauses that a run may report for it. */
  clauses: Heading[];
}

export type ContractReading = { parts: ContractPart[] } | { fault: string; location: SourceLocation };

const CHECKS = ['safety', 'zero divisor', 'callee', 'termination'] as const;

/** For a front end that gives none, only a function in the subset has one. */
function outlineOf(unit: Unit): Outline {
  if (unit.outline) return unit.outline();
  const names = [...(ifSupported(() => unit.lower())?.names.keys() ?? [])];
  const types: Outline['types'] = () => unit.lower().parameters.map(({ type }) => type);
  return { parameters: names, names, types, resolve: (name: string) => unit.lower().resolve(name) };
}

/** In a loop's directive, a local hides a constant or a function of its name. */
function localsOf({ site: { text, file } }: Unit): string[] {
  const tokens = tokensOf(text, file);
  return tokens.filter((_, at) => tokens[at - 1] === 'for' || (tokens[at + 1] === '=' && tokens[at + 2] !== '='));
}

function meaningsOf(mentions: readonly string[], { name }: Directive, unit: Unit): string[][] {
  const { names, resolve } = outlineOf(unit);
  const hidden = [...names, ...(name === 'ensures' ? ['result'] : [])];
  if (name === 'invariant' || name === 'decreases') hidden.push(...localsOf(unit));
  return mentions.flatMap((mention): string[][] => {
    const meaning = hidden.includes(rootOf(mention)) ? undefined : ifSupported(() => resolve(mention));
    return meaning ? [[mention, digestOf(meaning, unit)]] : [];
  });
}

function directivePart(directive: Directive, module: Module, owner: string, unit?: Unit): ContractPart {
  const { text, tree, mentions } = formOf(directive);
  const meanings = unit ? meaningsOf(mentions, directive, unit) : [];
  return {
    ...{ name: directive.name, owner, text, location: locationOf(directive.site) },
    form: [tree, meanings],
    writtenForms: (): unknown[] => [writtenFormOf(directive, module, unit, meanings.length > 0)],
    clauses: [directiveHeading(unit?.name ?? owner, directive)],
  };
}

/** `namesakes` counts too, so that no copy can keep the contract in the function's stead. */
function signaturePart(unit: Unit, owner: string, namesakes: number): ContractPart {
  const { parameters, types } = outlineOf(unit);
  const tokens = parameters.map((text) => tokensOf(text, unit.site.file));
  const shown = parameters.map((text) => oneLineOf(text, unit.site.file));
  const modelled = ifSupported(types);
  return {
    ...{ name: 'signature', owner, text: `${unit.name}(${shown.join(', ')})`, location: locationOf(unit.site) },
    form: [tokens, modelled ? digestOf(modelled, unit) : null, namesakes],
    // The types may have been outside the subset then.
    writtenForms: (): unknown[] => [modelled?.map(valuesOf), undefined].map((values) => [tokens, values, namesakes]),
    clauses: CHECKS.map((kind) => headingOf(unit, { kind })),
  };
}

function partsOf(module: Module, file: string): ContractPart[] {
  const seen = new Map<string, number>();
  return [...directivesByUnit(module)].flatMap(([unit, directives]): ContractPart[] => {
    if (!unit) return directives.map((directive) => directivePart(directive, module, file));
    const { qualifiedName } = unit;
    const place = (seen.get(qualifiedName) ?? 0) + 1;
    seen.set(qualifiedName, place);
    const owner = place > 1 ? `${qualifiedName} (${place})` : qualifiedName;
    const namesakes = module.units.filter((other) => other.qualifiedName === qualifiedName).length;
    return [
      signaturePart(unit, owner, namesakes),
      ...directives.map((each) => directivePart(each, module, owner, unit)),
    ];
  });
}

/** What the directives of these files say, by file. It asks no solver and runs no code. */
export async function readContracts(files: readonly string[], cwd: string): Promise<Map<string, ContractReading>> {
  const project = new Project(path.resolve(cwd));
  const read = async (file: string): Promise<ContractReading> => {
    const [source, language] = [project.read(path.resolve(cwd, file)), languageOf(file)];
    const location = { file, line: 1, column: 1 };
    if (!language) return { fault: 'isl does not read this language', location };
    if (typeof source === 'string') return { fault: source, location };
    const module = await project.moduleOf(source, language);
    if (!module.syntaxError) return { parts: partsOf(module, source.file) };
    return { fault: `it does not parse: ${module.syntaxError.message}`, location: module.syntaxError.location };
  };
  const readings = new Map<string, ContractReading>();
  for (const file of files) readings.set(file, await read(file));
  return readings;
}
