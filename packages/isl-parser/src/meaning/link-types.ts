import type { ConstraintNode, Expression, TypeDeclaration, TypeNode, TypeNodeOf } from '../ast.js';
import { diagnostic, didYouMean } from '../diagnostics.js';
import { LIMITS } from '../limits.js';
import { parse } from '../parse.js';
import { BUILT_IN_TYPE_NAMES, builtInType, FORMAT_TYPES } from './built-in-types.js';
import { adviceOn, senseOf } from './constraint-table.js';
import { linkRecord, pickFields } from './link-records.js';
import { declaredIn, siteOf } from './link-sites.js';
import type { Linker, Site } from './linker.js';
import type { BoundExpression, Constraint, Type } from './model.js';
import type { Module } from './modules.js';
import { notePlace } from './places.js';
import { ANY, NULL, STRING } from './type-tools.js';

function literalValue(node: Expression | undefined): string | number | boolean | undefined {
  if (node?.kind === 'unary' && node.operand.kind === 'number') return -Number(node.operand.text);
  if (node?.kind === 'number') return Number(node.text);
  return node?.kind === 'literal' ? (node.value ?? undefined) : undefined;
}

function addEnum(linker: Linker, members: [string, string | number][], name: string | undefined): Type {
  const type = { kind: 'enum' as const, name, members: new Map(members) };
  linker.enums.push(type);
  return type;
}

export function linkDeclaredType(linker: Linker, declaration: TypeDeclaration, module: Module): Type {
  const known = linker.types.get(declaration);
  // An alias that reaches itself without a record in between is not followed further.
  if (known) return known === 'resolving' ? ANY : known;
  linker.types.set(declaration, 'resolving');
  const site = { ...siteOf(linker, module), parameters: declaration.parameters };
  const type = linkType(linker, declaration.type, site, declaration);
  linker.types.set(declaration, type);
  return type;
}

/** A declared or built-in type; nothing if the name is neither. */
export function typeNamed(linker: Linker, node: TypeNodeOf<'named'>, site: Site): Type | undefined {
  const args = node.args.map((arg) => linkType(linker, arg, site));
  const name = node.name.split('.').at(-1) as string;
  if (site.parameters.includes(name)) return ANY;
  const declared = declaredIn(site.module, name);
  if (declared?.declaration.kind === 'type' || declared?.declaration.kind === 'entity')
    return linkDeclaredType(linker, declared.declaration, declared.module);
  const format = FORMAT_TYPES.find((known) => known.toLowerCase() === name.toLowerCase());
  if (!format) return builtInType(name, args);
  const { span } = node;
  const constraint: ConstraintNode = {
    name: 'format',
    value: { kind: 'literal', value: format.toLowerCase(), span },
    text: `format: ${format.toLowerCase()}`,
    span,
  };
  return refine(
    linker,
    STRING,
    { kind: 'constrained', base: node, constraints: [constraint], invariants: [], span },
    site,
  );
}

/** What a constraint such as `min: 0` claims of a value of this type. */
function claimIn(text: string, base: Type): Expression | undefined {
  const [declaration] = parse(`type T = Any { ${text} }`).ast.declarations;
  const node = declaration?.kind === 'type' ? declaration.type : undefined;
  const [written, ...others] = node?.kind === 'constrained' ? node.constraints : [];
  const sense = written && others.length === 0 ? senseOf(written, base) : undefined;
  return sense?.kind === 'claim' ? sense.expression : undefined;
}

function refine(linker: Linker, whole: Type, node: TypeNodeOf<'constrained'>, site: Site): Type {
  const picked = node.constraints.find(({ name }) => name === 'fields')?.value;
  const base = picked?.kind === 'list' ? pickFields(linker, whole, picked.items) : whole;
  const type: Extract<Type, { kind: 'refined' }> = {
    kind: 'refined',
    base,
    constraints: [],
    flags: new Set(),
    invariants: [],
  };
  let isOptional = false;
  for (const written of node.constraints) {
    const sense = senseOf(written, base);
    const constraint: Constraint = { text: written.text };
    const advice = adviceOn(written);
    if (advice)
      linker.diagnostics.push(
        diagnostic('unchecked-claim', `'${written.text}' is not checked; ${advice}`, written.span),
      );
    if (sense.kind === 'flag') {
      if (sense.flag === 'optional') isOptional = true;
      else type.flags.add(sense.flag);
    } else if (sense.kind === 'claim') {
      type.constraints.push(constraint);
      linker.queues.expressions.push((): void => {
        const bindHere = (claim: Expression): BoundExpression => linker.bindClaim(claim, site, { type });
        constraint.check = bindHere(sense.expression);
        const read = (text: string): BoundExpression | undefined => linker.bindLate(claimIn(text, base), bindHere);
        notePlace(written.span, { scope: { kind: 'type', type }, type: 'invariant', current: constraint.check, read });
      });
    } else if (sense.kind === 'unknown') {
      const hint = sense.closest ? `; did you mean '${sense.closest}'?` : '';
      linker.diagnostics.push(
        diagnostic(
          'unknown-constraint',
          `'${written.text}' is not a constraint that can be checked${hint}`,
          written.span,
        ),
      );
      if (sense.isClaim) type.constraints.push(constraint);
      if (sense.isSecret) type.flags.add('secret');
    }
  }
  type.invariants = linker.addClauses(node.invariants, { kind: 'type', type }, site);
  return isOptional ? { kind: 'optional', inner: type } : type;
}

function linkUnion(linker: Linker, { options }: TypeNodeOf<'union'>, site: Site, name: string | undefined): Type {
  const isBareMember = (option: TypeNode): boolean =>
    option.kind === 'named' && /^[A-Z][A-Z\d_]*$/.test(option.name) && typeNamed(linker, option, site) === undefined;
  if (options.every(isBareMember)) {
    return addEnum(
      linker,
      (options as TypeNodeOf<'named'>[]).map((option): [string, string] => [option.name, option.name]),
      name,
    );
  }
  const types = options.map((option) => linkType(linker, option, site));
  const present = types.filter((type) => type !== NULL);
  const inner: Type = present.length === 1 ? (present[0] as Type) : { kind: 'union', options: present };
  return present.length < types.length || types.some(({ kind }) => kind === 'optional')
    ? { kind: 'optional', inner }
    : inner;
}

function linkByKind(linker: Linker, node: TypeNode, site: Site, declaration: TypeDeclaration | undefined): Type {
  switch (node.kind) {
    case 'named': {
      const type = typeNamed(linker, node, site);
      if (type) return type;
      const hint = didYouMean(node.name, [...site.module.visible.keys(), ...BUILT_IN_TYPE_NAMES]);
      linker.diagnostics.push(
        diagnostic(
          'unknown-type',
          `type '${node.name}' is not declared, so its values are not checked${hint}`,
          node.span,
        ),
      );
      return ANY;
    }
    case 'record':
      return linkRecord(linker, node, site, declaration);
    case 'enum': {
      const members = node.members.map(({ name, value }): [string, string | number] => {
        const literal = literalValue(value);
        return [name, literal === undefined || typeof literal === 'boolean' ? name : literal];
      });
      return addEnum(linker, members, declaration?.name);
    }
    case 'literal': {
      const value = literalValue(node.value);
      return value === undefined ? ANY : { kind: 'literal', value };
    }
    case 'optional':
      return { kind: 'optional', inner: linkType(linker, node.inner, site) };
    case 'union':
      return linkUnion(linker, node, site, declaration?.name);
    case 'constrained':
      return refine(linker, linkType(linker, node.base, site, declaration), node, site);
  }
}

/** `declaration` is given for the type that a declaration names. */
export function linkType(linker: Linker, node: TypeNode, site: Site, declaration?: TypeDeclaration): Type {
  if (linker.depth >= LIMITS.nesting * 2) {
    linker.diagnostics.push(
      diagnostic('limit-exceeded', `type aliases nest deeper than ${LIMITS.nesting} levels`, node.span),
    );
    return ANY;
  }
  linker.depth++;
  const type = linkByKind(linker, node, site, declaration);
  linker.depth--;
  return type;
}
