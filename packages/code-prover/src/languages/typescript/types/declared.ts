import type { Syntax } from '@isl-lang/source-syntax/javascript';
import type { Site } from '../../../ir/program.js';
import { optional, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { commentsAbove } from '../source/comments.js';
import type { Script } from '../source/script.js';
import type { FunctionNode, Node } from '../source/syntax.js';
import { annotatedType } from './annotations.js';
import { documented, documentedParameters, parseType } from './jsdoc.js';
import { orRefusal } from './unions.js';

function unlessRefused(compute: () => Type): Type | undefined {
  const type = orRefusal(compute);
  return type instanceof Unsupported ? undefined : type;
}

export function hintFrom(script: Script, annotation: Node): Type | undefined {
  return unlessRefused(() => annotatedType(script, annotation, () => annotation));
}

/** A variable whose annotation is outside the subset takes its type from its values, like one that has none. */
export function declaredTypeOf(script: Script, declarator: Syntax.VariableDeclarator): Type | undefined {
  if (declarator.id.typeAnnotation) return hintFrom(script, declarator.id.typeAnnotation);
  const declaration = script.scopes.parent(declarator) as Syntax.VariableDeclaration;
  const holder = script.scopes.parent(declaration);
  const comments = commentsAbove(script, holder.type === 'ExportNamedDeclaration' ? holder : declaration);
  const text = declaration.declarations.length === 1 ? documented(comments, 'type') : undefined;
  return text ? unlessRefused(() => annotatedType(script, declarator, () => parseType(text))) : undefined;
}

/** The annotations of a function, from its own syntax, its JSDoc or the type of the constant that holds it. */
export class Annotations {
  readonly parameters: Syntax.ParamPattern[];
  /** Those above it. One in its body is about a local. */
  private readonly comments: readonly Site[];

  constructor(
    private readonly script: Script,
    private readonly node: FunctionNode,
    comments: readonly Site[],
  ) {
    this.comments = comments.filter(({ end }) => end <= node.start);
    this.parameters = node.params.filter((parameter) => parameter.type !== 'Identifier' || parameter.name !== 'this');
  }

  parameter(at: number): Type | undefined {
    const written = this.written(at);
    const type = written && annotatedType(this.script, this.parameters[at] as Node, written.annotation);
    return type && written.isOptional ? optional(type, 'undefined') : type;
  }

  written(at: number): { annotation(): Node; isOptional?: boolean } | undefined {
    const parameter = this.parameters[at] as Node;
    const pattern = parameter.type === 'AssignmentPattern' ? parameter.left : parameter;
    const own = 'typeAnnotation' in pattern && pattern.typeAnnotation ? pattern : undefined;
    const annotated = own ?? this.typedParameter(at);
    if (annotated && 'typeAnnotation' in annotated && annotated.typeAnnotation)
      return {
        annotation: () => annotated.typeAnnotation as Node,
        isOptional: 'optional' in annotated && Boolean(annotated.optional),
      };
    const tags = documentedParameters(this.comments);
    const id = pattern.type === 'RestElement' ? pattern.argument : pattern;
    const tag = id.type === 'Identifier' ? tags.find(({ name }) => name === id.name) : tags[at];
    const text = tag?.isRest && pattern.type !== 'RestElement' ? undefined : tag?.type;
    return text ? { annotation: () => parseType(text), isOptional: text.endsWith('| undefined') } : undefined;
  }

  result(): Type | undefined {
    const annotation = this.node.returnType ?? this.functionType()?.returnType;
    const text = documented(this.comments, 'returns', 'return');
    if (!annotation && !text) return undefined;
    return unlessRefused(() => annotatedType(this.script, this.node, () => annotation ?? parseType(text as string)));
  }

  /** The one at this place in the function's type. Nothing if only one of the two takes the rest. */
  private typedParameter(at: number): Node | undefined {
    const typed = this.functionType()?.params.filter((each) => each.type !== 'Identifier' || each.name !== 'this')[at];
    return (typed?.type === 'RestElement') === (this.parameters[at]?.type === 'RestElement') ? typed : undefined;
  }

  private functionType(): Syntax.TSFunctionType | undefined {
    const { parent } = this.script.placeOf(this.node);
    const text = documented(this.comments, 'type');
    const annotation = parent.type === 'VariableDeclarator' ? parent.id.typeAnnotation : undefined;
    let type: Node | undefined = annotation?.typeAnnotation ?? (text ? parseType(text) : undefined);
    if (type?.type === 'TSTypeReference' && type.typeName.type === 'Identifier') {
      const [alias] = this.script.scopes.lookUpType(type.typeName.name, this.node);
      type = alias?.type === 'TSTypeAliasDeclaration' && !alias.typeParameters ? alias.typeAnnotation : undefined;
    }
    return type?.type === 'TSFunctionType' && !type.typeParameters ? type : undefined;
  }
}
