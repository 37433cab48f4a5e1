import type { Data } from '../../../ir/types.js';
import { part } from '../../compiled/file.js';
import type { CompiledUnit } from '../../compiled/front-end.js';
import type { RustFunction } from '../function.js';
import { type RustType, typesIn } from '../types/types.js';

export function functionOf(unit: CompiledUnit): RustFunction {
  return unit.definition as RustFunction;
}

export function stringLiteral(text: string): string {
  const escaped = text.replace(/["\\]/g, '\\$&');
  return `"${escaped.replace(/[^ -~]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)}"`;
}

/** `root` is the path to the top of the file. */
export function pathOf({ item, name }: RustType, root: string): string {
  return item?.scope.path ? root + name : name;
}

function floatLiteral(value: number): string {
  if (Number.isFinite(value)) return `${Object.is(value, -0) ? '-0' : value}f64`;
  return Number.isNaN(value) ? 'f64::NAN' : value > 0 ? 'f64::INFINITY' : 'f64::NEG_INFINITY';
}

function owned(value: Data, type: RustType, root: string): string {
  const inner = (data: Data, of: RustType): string => literalOf(data, of, root);
  switch (type.kind) {
    case 'void':
      return '()';
    case 'float':
      return floatLiteral(value as number);
    case 'optional':
      return value === null || value === undefined ? 'None' : `Some(${inner(value, type.inner)})`;
    case 'array':
      return `${type.isVec ? 'vec!' : ''}[${(value as Data[]).map((item) => inner(item, type.element)).join(', ')}]`;
    case 'struct': {
      const fields = [...type.fields].map(([name, of]) => [name, inner((value as Map<string, Data>).get(name), of)]);
      if (!type.item) return `(${fields.map(([, text]) => `${text},`).join(' ')})`;
      if (type.isTuple) return `${pathOf(type, root)}(${fields.map(([, text]) => text).join(', ')})`;
      return `${pathOf(type, root)} { ${fields.map((field) => field.join(': ')).join(', ')} }`;
    }
    default: {
      const [variant] = [...(type.variants ?? [])].find(([, discriminant]) => discriminant === value) ?? [];
      return variant ? `${pathOf(type, root)}::${variant}` : `${value}${type.kind === 'int' ? type.name : ''}`;
    }
  }
}

export function literalOf(value: Data, type: RustType, root: string): string {
  const text = owned(value, type, root);
  if (!type.borrows) return text;
  // A result may borrow from it, and only a constant outlives its statement.
  const isConstant = !typesIn(type).some(({ isVec }) => isVec);
  return '&'.repeat(type.borrows) + (isConstant ? text : `*Box::leak(Box::new(${text}))`);
}

/** How the module that holds a function names it. */
export function localName(unit: CompiledUnit): string {
  const { name, owner } = functionOf(unit).item;
  if (!owner) return name;
  const trait = owner.node.children.find(({ field }) => field === 'trait');
  return `<${part(owner.node, 'type').text}${trait ? ` as ${trait.text}` : ''}>::${name}`.replace(
    /'(?!static\b)\w+/g,
    "'_",
  );
}
