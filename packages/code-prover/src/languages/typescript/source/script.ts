import { type Position, positionsIn } from '@isl-lang/source-syntax';
import { type JavaScriptTree, parseJavaScript } from '@isl-lang/source-syntax/javascript';
import type { Site } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import type { Files, SourceFile } from '../../../language.js';
import { type Binding, Scopes } from './scopes.js';
import { bare, isErased, isFunction, keyOf, type Node } from './syntax.js';

export interface Span {
  start: number;
  end: number;
}

/** A parsed file. */
export class Script {
  readonly tree: JavaScriptTree;
  readonly scopes: Scopes;
  readonly positionOf: (offset: number) => Position;

  constructor(
    readonly source: SourceFile,
    /** Gives the file that a relative import means. */
    readonly imported: (specifier: string) => Script | undefined = () => undefined,
    readonly files?: Files,
  ) {
    this.tree = parseJavaScript(source.location, source.text);
    this.scopes = new Scopes(this.tree.program);
    this.positionOf = positionsIn(source.text);
  }

  text({ start, end }: Span): string {
    return this.source.text.slice(start, end);
  }

  site({ start, end }: Span): Site {
    return { file: this.source.file, start, end, ...this.positionOf(start), text: this.text({ start, end }) };
  }

  refusal(node: Span, construct: string, suggestion?: string): Unsupported {
    return new Unsupported(construct, this.site(node), suggestion);
  }

  /** The node with the `as` and `!` around it, and what holds that. */
  placeOf(node: Node): { node: Node; parent: Node } {
    const parent = this.scopes.parent(node);
    return isErased(parent) || parent.type === 'ChainExpression' ? this.placeOf(parent) : { node, parent };
  }

  isWritten(target: Node): boolean {
    const { node, parent } = this.placeOf(target);
    if (parent.type === 'UnaryExpression') return parent.operator === 'delete';
    if (parent.type === 'Property') return parent.value === node && this.scopes.parent(parent).type === 'ObjectPattern';
    if (/^(Assignment|ForOf|ForIn)/.test(parent.type)) return 'left' in parent && parent.left === node;
    return /^(UpdateExpression|ArrayPattern|RestElement)$/.test(parent.type);
  }

  isReassigned({ declarations, references }: Binding): boolean {
    return declarations.length > 1 || references.some((reference) => this.isWritten(reference));
  }

  isInFunction(node: Node): boolean {
    return this.scopes.enclosing(node, isFunction) !== undefined;
  }

  /** What it was declared as, if it is never anything else. */
  definitionOf(binding: Binding): Node | undefined {
    const [declaration] = binding.declarations;
    if (!declaration || binding.kind === 'parameter' || this.isReassigned(binding)) return undefined;
    const { id, node } = declaration;
    if (node.type !== 'VariableDeclarator') return node;
    return node.id === id && node.init ? bare(node.init) : undefined;
  }

  /** The dotted name of a member of a global, whether or not the file changes it. */
  globalName(expression: Node): string | undefined {
    const node = bare(expression);
    if (node.type === 'Identifier') return this.scopes.bindingOf(node).kind === 'global' ? node.name : undefined;
    if (node.type !== 'MemberExpression') return undefined;
    const [owner, key] = [this.globalName(node.object), keyOf(node)];
    return owner && key && `${owner}.${key}`;
  }
}

/** Computes something about a file once. */
export function perScript<Value>(compute: (script: Script) => Value): (script: Script) => Value {
  const known = new WeakMap<Script, Value>();
  return (script) => {
    if (!known.has(script)) known.set(script, compute(script));
    return known.get(script) as Value;
  };
}
