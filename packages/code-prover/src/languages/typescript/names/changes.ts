import { commonJsExports, exportedName } from '../source/commonjs.js';
import type { Binding } from '../source/scopes.js';
import type { Script } from '../source/script.js';
import { bare, type Call, type FunctionNode, isFunction, keyOf, type Member, type Node } from '../source/syntax.js';
import { along, listOf, type Reach } from './reach.js';

const ONLY_LOOKS = /^((Binary|Unary)Expression|(If|While|DoWhile|For|ForIn|Switch|Expression)Statement|SwitchCase)$/;
const READING_FUNCTIONS = /^(console\.\w+|JSON\.stringify|Array\.isArray|String|Object\.(keys|hasOwn|isFrozen))$/;
const COPYING_FUNCTIONS = /^(Object\.values|Array\.from|Set|structuredClone)$/;
const GIVES_SCALAR = /^(includes|indexOf|lastIndexOf|join|has|hasOwnProperty|some|every|find(Last)?Index|forEach|map)$/;
const GIVES_ITEM = /^(at|get|find|findLast|reduce|reduceRight)$/;
const GIVES_ITEMS = /^(slice|concat|filter|toReversed|keys|values)$/;
const TAKES_CALLBACK = /^(some|every|find.*|forEach|map|filter|reduce.*)$/;
/** Aliases are followed no further, and then count as a change. */
const MAX_STEPS = 200;

/** Follows an object through the file's aliases, parameters and results, to the first place that might change it. */
class Search {
  private readonly open = new Set<Binding>();
  private steps = 0;

  constructor(private readonly script: Script) {}

  among(nodes: readonly Node[], reach: Reach | undefined): Node | undefined {
    for (const node of reach ? nodes : []) {
      const change = this.from(node, reach);
      if (change) return change;
    }
    return undefined;
  }

  private from(value: Node, reach: Reach | undefined): Node | undefined {
    if (!reach || this.script.isWritten(value)) return undefined;
    const { node, parent } = this.script.placeOf(value);
    const around = this.script.scopes.parent(parent);
    if (ONLY_LOOKS.test(parent.type) || /^(TS)?Export/.test(parent.type)) return undefined;
    switch (parent.type) {
      case 'MemberExpression':
        return parent.object === node ? this.fromMember(parent, reach) : undefined;
      case 'TemplateLiteral':
        return around.type === 'TaggedTemplateExpression' ? around : undefined;
      case 'ConditionalExpression':
        return parent.test === node ? undefined : this.from(parent, reach);
      case 'LogicalExpression':
      case 'SequenceExpression':
        return this.from(parent, reach);
      case 'VariableDeclarator':
        return this.into(parent.id, reach);
      case 'AssignmentPattern':
        return this.into(parent.left, reach);
      case 'AssignmentExpression': {
        const isExport = exportedName(this.script, parent.left) !== undefined && commonJsExports(this.script).arePlain;
        return (isExport ? undefined : this.into(parent.left, reach)) ?? this.from(parent, reach);
      }
      case 'ForOfStatement':
        return this.into(parent.left, reach.part());
      case 'ArrayExpression':
        return this.from(parent, listOf(reach));
      case 'Property': {
        const key = keyOf(parent);
        const holder = key === undefined ? listOf(reach) : along([key], reach);
        return parent.value === node ? this.from(around, holder && { ...holder, guards: () => false }) : undefined;
      }
      case 'SpreadElement':
        if (!reach.part()) return undefined;
        if (around.type === 'ArrayExpression') return this.from(around, listOf(reach.part()));
        return around.type === 'ObjectExpression' ? this.from(around, { ...reach, guards: () => false }) : around;
      case 'CallExpression':
      case 'NewExpression':
        return parent.callee === node ? undefined : this.fromArgument(parent, node, reach);
      case 'ClassDeclaration':
      case 'ClassExpression':
        return reach.part()?.isData ? parent : undefined;
      case 'ReturnStatement':
      case 'ArrowFunctionExpression':
        return this.fromResult(this.script.scopes.enclosing(node, isFunction) ?? parent, reach);
      default:
        return parent;
    }
  }

  private fromMember(member: Member, reach: Reach): Node | undefined {
    const key = keyOf(member);
    const { node, parent } = this.script.placeOf(member);
    if (this.script.isWritten(member)) return reach.guards(key) ? parent : undefined;
    if (key === '__proto__' || key === 'constructor') return member;
    if (parent.type !== 'CallExpression' || parent.callee !== node) return this.from(member, reach.part(key));
    if (!reach.isData) return undefined;
    const item = reach.part();
    if (!reach.guards() && /^(push|unshift|pop|shift|reverse|sort)$/.test(key ?? '')) {
      const [comparator] = key === 'sort' ? parent.arguments : [];
      const result = key === 'pop' || key === 'shift' ? item : reach;
      return (comparator && this.intoParameters(comparator, [item, item])) ?? this.from(parent, result);
    }
    const change = TAKES_CALLBACK.test(key ?? '') ? this.throughCallback(parent, key ?? '', reach) : undefined;
    if (change || GIVES_SCALAR.test(key ?? '')) return change;
    if (key === 'entries') return this.from(parent, listOf(listOf(item)));
    if (GIVES_ITEM.test(key ?? '')) return this.from(parent, item);
    return GIVES_ITEMS.test(key ?? '') ? this.from(parent, listOf(item)) : parent;
  }

  private throughCallback(call: Call, method: string, list: Reach): Node | undefined {
    const [argument] = call.arguments;
    if (!argument || /^(Number|Boolean|String|Math)\b/.test(this.script.globalName(argument) ?? '')) return undefined;
    const given = [...(method.startsWith('reduce') ? [list.part()] : []), list.part(), undefined, list];
    // The accumulator is an item only if there is no initial value.
    if (given.length === 4 && call.arguments.length > 1) given[0] = undefined;
    return this.intoParameters(argument, given);
  }

  private fromArgument(call: Call, argument: Node, reach: Reach): Node | undefined {
    const name = this.script.globalName(call.callee) ?? '';
    const callee = bare(call.callee);
    const position = (call.arguments as Node[]).indexOf(argument);
    if (READING_FUNCTIONS.test(name)) return undefined;
    if (name === 'Object.freeze') return this.from(call, reach);
    if (name === 'Object.entries') return this.from(call, listOf(listOf(reach.part())));
    if (COPYING_FUNCTIONS.test(name) && call.arguments.length === 1) return this.from(call, listOf(reach.part()));
    const method = callee.type === 'MemberExpression' ? keyOf(callee) : undefined;
    if (TAKES_CALLBACK.test(method ?? '') && position === 0 && !reach.isData) return undefined;
    if (call.arguments.some(({ type }) => type === 'SpreadElement')) return call;
    return this.intoParameters(callee, [...Array.from({ length: position }, () => undefined), reach]);
  }

  private intoParameters(callee: Node, given: (Reach | undefined)[]): Node | undefined {
    const { scopes } = this.script;
    const node = bare(callee);
    const target = node.type === 'Identifier' ? this.script.definitionOf(scopes.bindingOf(node)) : node;
    if (!isFunction(target) || scopes.global('arguments').references.length > 0) return callee;
    const parameters: Node[] = target.params.filter((one) => one.type !== 'Identifier' || one.name !== 'this');
    for (const [at, parameter] of parameters.entries()) {
      const change = parameter.type === 'RestElement' ? parameter : this.into(parameter, given[at]);
      if (change) return change;
    }
    return undefined;
  }

  private fromResult(owner: Node, reach: Reach): Node | undefined {
    const { parent } = this.script.placeOf(owner);
    const id = parent.type === 'VariableDeclarator' ? parent.id : (owner as FunctionNode).id;
    const isPlain = isFunction(owner) && !owner.async && !owner.generator;
    if (!isPlain || id?.type !== 'Identifier' || (owner.type === 'FunctionExpression' && owner.id)) return owner;
    return this.through(this.script.scopes.bindingOf(id), (reference) => {
      const { node, parent: user } = this.script.placeOf(reference);
      if (user.type === 'CallExpression' && user.callee === node) return this.from(user, reach);
      const holder = user.type === 'Property' ? this.script.placeOf(this.script.scopes.parent(user)).parent : user;
      const isAssigned = holder.type === 'AssignmentExpression' && exportedName(this.script, holder.left) !== undefined;
      return isAssigned || holder.type.startsWith('Export') ? undefined : user;
    });
  }

  private into(pattern: Node | null | undefined, reach: Reach | undefined): Node | undefined {
    if (!pattern || !reach) return undefined;
    switch (pattern.type) {
      case 'Identifier':
        return this.through(this.script.scopes.bindingOf(pattern), (reference) => this.from(reference, reach));
      case 'VariableDeclaration':
        return this.into(pattern.declarations[0]?.id, reach);
      case 'AssignmentPattern':
        return this.into(pattern.left, reach);
      case 'RestElement':
        return this.into(pattern.argument, reach);
      case 'ArrayPattern':
      case 'ObjectPattern':
        for (const part of pattern.type === 'ArrayPattern' ? pattern.elements : pattern.properties) {
          const change =
            part?.type === 'Property'
              ? this.into(part.value, reach.part(keyOf(part)))
              : this.into(part, part?.type === 'RestElement' ? listOf(reach.part()) : reach.part());
          if (change) return change;
        }
        return undefined;
      default:
        return pattern;
    }
  }

  private through(binding: Binding, follow: (reference: Node) => Node | undefined): Node | undefined {
    if (this.open.has(binding)) return undefined;
    if (this.open.size > MAX_STEPS || ++this.steps > MAX_STEPS ** 2) return binding.references[0];
    this.open.add(binding);
    for (const reference of binding.references) {
      const change = follow(reference);
      if (change) return change;
    }
    this.open.delete(binding);
    return undefined;
  }
}

/** A place in the file where what these expressions give might be changed, if there is one. */
export function findChange(script: Script, mentions: readonly Node[], reach: Reach | undefined): Node | undefined {
  return new Search(script).among(mentions, reach);
}
