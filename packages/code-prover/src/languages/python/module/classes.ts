import type { Expr } from '../../../ir/program.js';
import { INT, optional, type Scalar, STRING, type Type } from '../../../ir/types.js';
import { at, Unsupported } from '../../../ir/unsupported.js';
import { lowerExpression } from '../lower/expressions.js';
import { calledBy, externalOf, meaningOf, outerScope, type Scope } from '../lower/scope.js';
import { type Binding, bindingsIn } from '../syntax/bindings.js';
import { type Arguments, argumentsIn, childOf, childrenOf, type Node, part } from '../syntax/nodes.js';
import { constant, scalarOf } from '../values/basics.js';
import { dictType } from '../values/dicts.js';
import { type ClassTag, type EnumMember, retyped, traitsOf, withTraits } from '../values/types.js';
import { ensureNotHidden, requirednessOf, typeOf, withDefault } from './annotations.js';
import type { Meaning, PythonModule } from './module.js';

export interface Field {
  name: string;
  annotation: Node;
  /** What stands after its `=`. */
  initial?: Node;
}

type Form = ClassTag['form'] | 'typed dict';

const FORMS: Record<string, Form> = {
  'enum.Enum': 'enum',
  'enum.IntEnum': 'value enum',
  'enum.StrEnum': 'value enum',
  'int,enum.Enum': 'value enum',
  'str,enum.Enum': 'value enum',
  'typing.NamedTuple': 'named tuple',
  'typing.TypedDict': 'typed dict',
};
const HARMLESS_SPECIALS = /^__(str|repr|post_init|doc|slots)__$/;
const DATACLASS_OPTIONS = ['frozen', 'slots', 'order', 'repr', 'kw_only', 'unsafe_hash'];
const FIELD_OPTIONS = ['default', 'default_factory', 'repr', 'metadata'];

const CLASSES = new WeakMap<ClassTag, PythonClass>();

export function classOf(type: Type): PythonClass | undefined {
  const { class: tag } = traitsOf(type);
  return tag && CLASSES.get(tag);
}

export class PythonClass {
  readonly name: string;
  readonly bindings: ReadonlyMap<string, Binding[]>;
  private instanceType?: Type | 'pending';

  constructor(
    readonly module: PythonModule,
    readonly node: Node,
  ) {
    this.name = part(node, 'name').text;
    this.bindings = bindingsIn(part(node, 'body'));
  }

  get header(): Arguments {
    return argumentsIn(childOf(this.node, 'superclasses'));
  }

  get bases(): (Meaning | undefined)[] {
    return this.header.positional.map((base) => meaningOf(this.outside, base));
  }

  /** Whether `@dataclass` is given `option=True`. */
  has(option: string): boolean {
    return this.decorators.some(({ options }) => options.keywords.get(option)?.type === 'true');
  }

  /** Nothing, for a class whose instances are not modelled. */
  get form(): Form | undefined {
    const { decorators, header } = this;
    const isKnown = ({ path, options }: (typeof decorators)[number]): boolean =>
      /^(dataclasses\.dataclass|enum\.unique|typing\.final)$/.test(path ?? '') &&
      [...options.keywords].every(
        ([name, { type }]) => DATACLASS_OPTIONS.includes(name) && /^(true|false)$/.test(type),
      );
    if (!decorators.every(isKnown)) throw new Unsupported(`the decorator of the class ${this.name}`);
    if ([...header.keywords].some(([name, { type }]) => name !== 'total' || !/^(true|false)$/.test(type)))
      throw new Unsupported(`the metaclass or the options of the class ${this.name}`);
    if (decorators.some(({ path }) => path === 'dataclasses.dataclass'))
      return header.positional.length === 0 ? 'dataclass' : undefined;
    return FORMS[`${this.basePaths}`];
  }

  get fields(): Field[] {
    return this.assignments.flatMap((node) => {
      const annotation = childOf(node, 'type');
      if (!annotation || /^(typing\.)?ClassVar\b/.test(annotation.text)) return [];
      return { name: part(node, 'left').text, annotation, initial: childOf(node, 'right') };
    });
  }

  /** Of its instances. */
  get type(): Type {
    if (this.instanceType === 'pending') throw new Unsupported(`the type ${this.name}, which holds itself`);
    if (this.instanceType) return this.instanceType;
    this.instanceType = 'pending';
    try {
      this.instanceType = at(this.module.file.siteOf(part(this.node, 'name')), () => this.makeType());
      return this.instanceType;
    } catch (thrown) {
      this.instanceType = undefined;
      throw thrown;
    }
  }

  member(name: string): Meaning {
    const { form } = this;
    const change = this.module.rebinding.attributes.get(name);
    if (change) this.module.refuseChange(`${this.name}.${name}`, change);
    const member = form?.endsWith('enum') && traitsOf(this.type).class?.members?.find((each) => each.name === name);
    if (member) return { kind: 'value', value: this.valueOf(member) };
    const bindings = this.bindings.get(name);
    const meaning = bindings && this.module.meaningOf(bindings, part(this.node, 'body'), this);
    // A base class may turn what is assigned into something else, as those of enums and of models do.
    const isPlain =
      this.basePaths.every((base) => base === 'object') && !this.fields.some((field) => form && field.name === name);
    if (meaning && (meaning.kind === 'function' || (meaning.kind === 'assigned' && isPlain))) return meaning;
    throw new Unsupported(
      `${this.name}.${name}`,
      undefined,
      'use a field, a constant of the class or a method of its own',
    );
  }

  valueOf({ model }: EnumMember): Expr {
    return retyped(constant(model), this.type);
  }

  private get outside(): Scope {
    return outerScope(this.module, this.node.start);
  }

  private get basePaths(): (string | undefined)[] {
    return this.bases.map((base) => (base?.kind === 'external' ? base.path : undefined));
  }

  private get decorators(): { path?: string; options: Arguments }[] {
    const whole = this.module.file.parentOf(this.node) as Node;
    return (whole.type === 'decorated_definition' ? childrenOf(whole).slice(0, -1) : []).map((decorator) => {
      const node = part(decorator, 0);
      const path = externalOf(this.outside, childOf(node, 'function') ?? node);
      return { path, options: argumentsIn(childOf(node, 'arguments')) };
    });
  }

  private get assignments(): Node[] {
    return [...this.bindings.values()].flatMap(([first]) => (first?.by.type === 'assignment' ? first.by : []));
  }

  private makeType(): Type {
    const { form, name, module } = this;
    if (!form)
      throw new Unsupported(
        `the class ${name}`,
        undefined,
        'use a dataclass without a base, a NamedTuple, a TypedDict or an Enum',
      );
    const body = part(this.node, 'body');
    for (const [member, [first, second]] of this.bindings) {
      const isDirect = [first?.by, module.file.parentOf(first?.by as Node)].some((node) =>
        body.children.includes(node as Node),
      );
      const isSpecial = /^_.*_$/.test(member) && !HARMLESS_SPECIALS.test(member);
      const isUnpacked = first?.by.type === 'assignment' && part(first.by, 'left') !== first.name;
      if (second || !isDirect || isSpecial || isUnpacked || (form.endsWith('enum') && /^(name|value)$/.test(member)))
        throw new Unsupported(`the member ${member} of ${name}`);
    }
    for (const [member, place] of module.rebinding.attributes)
      if (member.startsWith('__') && place.text.includes(name)) module.refuseChange(name, place);
    for (const { initial } of this.fields) {
      const isField = initial && calledBy(this.outside, initial) === 'dataclasses.field';
      const options = isField ? [...argumentsIn(part(initial, 'arguments')).keywords.keys()] : [];
      const option = options.find((each) => !FIELD_OPTIONS.includes(each));
      if (option) throw new Unsupported(`the option ${option} of a field of ${name}`);
    }
    if (form === 'typed dict') return dictType(this.fieldTypes((field) => this.keyType(field)));
    const members = form.endsWith('enum') ? this.enumMembers(form === 'enum') : undefined;
    const tag: ClassTag = { form, name, location: module.file.source.location, members, isFrozen: this.has('frozen') };
    CLASSES.set(tag, this);
    const oneOf = [...new Set(members?.map(({ model }) => model))];
    const shape: Type = members
      ? ({ ...(typeof oneOf[0] === 'bigint' ? INT : STRING), oneOf } as Type)
      : { kind: 'record', name, fields: this.fieldTypes((field) => this.attributeType(field)) };
    return withTraits(shape, { class: tag });
  }

  private fieldTypes(of: (field: Field) => Type): Map<string, Type> {
    for (const { annotation } of this.fields) ensureNotHidden(this.module, annotation);
    return new Map(this.fields.map((field) => [field.name, of(field)]));
  }

  private attributeType({ annotation, initial }: Field): Type {
    const type = typeOf(this.module, annotation);
    const isField = initial && calledBy(this.outside, initial) === 'dataclasses.field';
    const fallback = isField ? argumentsIn(part(initial, 'arguments')).keywords.get('default') : initial;
    return withDefault(this.module, type, fallback);
  }

  private keyType({ annotation }: Field): Type {
    const type = typeOf(this.module, annotation);
    const isRequired = requirednessOf(this.module, annotation) ?? this.header.keywords.get('total')?.type !== 'false';
    return isRequired ? type : optional(type, 'undefined');
  }

  private enumMembers(isPlain: boolean): EnumMember[] {
    const members: EnumMember[] = [];
    const [base] = this.basePaths;
    for (const [name, [first]] of this.bindings) {
      const whole = first && this.module.file.parentOf(first.by);
      const isMarked = whole?.type === 'decorated_definition' && /^\s*@(\w+\.)?member\b/m.test(whole.text);
      // An inner class, an import and a marked function are members too.
      if (isMarked || !/^(assignment|function_definition)$/.test(first?.by.type ?? ''))
        throw new Unsupported(`the member ${name} of ${this.name}`, undefined, 'give each member a constant with =');
    }
    const wanted = base === 'enum.Enum' ? undefined : /int/i.test(base ?? '') ? 'bigint' : 'string';
    for (const node of this.assignments.filter((each) => childOf(each, 'right') && !each.text.startsWith('__'))) {
      const name = part(node, 'left').text;
      const value = this.memberValue(node, members);
      if (value === undefined || Number.isNaN(value) || typeof value !== (wanted ?? typeof value))
        throw new Unsupported(`the value of ${this.name}.${name}`, undefined, 'use a constant number or str');
      const alias = members.find((other) => Object.is(other.value, value) || isSameNumber(other.value, value));
      members.push(alias ? { ...alias, name } : { name, value, model: isPlain ? `${this.name}.${name}` : value });
    }
    if (members.length === 0) throw new Unsupported(`the enum ${this.name}, which has no members`);
    return members;
  }

  private memberValue(assignment: Node, earlier: readonly EnumMember[]): Scalar | undefined {
    const node = part(assignment, 'right');
    if (node.type !== 'call' || externalOf(this.outside, part(node, 'function')) !== 'enum.auto')
      return scalarOf(lowerExpression(outerScope(this.module, node.start, this), node));
    if (this.basePaths[0] === 'enum.StrEnum') return part(assignment, 'left').text.toLowerCase();
    // Versions of Python differ on what follows values that do not rise.
    const rises = earlier.every(
      ({ value }, at) => typeof value === 'bigint' && (at === 0 || value > (earlier[at - 1]?.value as bigint)),
    );
    return rises ? ((earlier.at(-1)?.value as bigint | undefined) ?? 0n) + 1n : undefined;
  }
}

function isSameNumber(a: Scalar, b: Scalar): boolean {
  return typeof a !== 'string' && typeof b !== 'string' && a <= b && a >= b;
}
