import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { compare, not } from '../../ir/build.js';
import type { Expr } from '../../ir/program.js';
import { at } from '../../ir/unsupported.js';
import { lowerCases } from '../compiled/cases.js';
import { fail } from '../compiled/failures.js';
import { descendantsOf, type Node, part } from '../compiled/file.js';
import { type Flow, NO_VALUE } from '../compiled/flow.js';
import type { HostType } from '../compiled/types.js';
import { Expressions, inner } from './expressions.js';
import type { Names } from './names.js';
import { convert, promoted, truthOf } from './numbers.js';
import { hasWord, nameIn } from './top-level.js';

const PRINTS = ['printf', 'fprintf', 'puts'];
const REJECTIONS = ['assert', 'abort', 'exit'];

export class Statements {
  private readonly expressions: Expressions;

  constructor(
    private readonly flow: Flow,
    private readonly names: Names,
    private readonly result: HostType,
  ) {
    this.expressions = new Expressions(flow, names);
  }

  lower(node: Node): void {
    at(this.flow.file.siteOf(node), () => this.dispatch(node));
  }

  private condition(node: Node): Expr {
    return truthOf(this.expressions.whole(node));
  }

  private all(nodes: readonly Node[]): void {
    for (const node of nodes) this.lower(node);
  }

  private dispatch(node: Node): void {
    const { flow, result } = this;
    const [first] = childrenOf(node);
    switch (node.type) {
      case 'compound_statement':
        flow.scoped(() => this.all(childrenOf(node)));
        break;
      case 'declaration':
        for (const declarator of childrenOf(node, 'declarator')) this.declare(node, declarator);
        break;
      case 'expression_statement':
        if (first) this.effect(first);
        break;
      case 'if_statement': {
        const otherwise = childOf(node, 'alternative');
        flow.branch(
          this.condition(part(node, 'condition')),
          () => this.lower(part(node, 'consequence')),
          otherwise && ((): void => this.all(childrenOf(otherwise))),
        );
        break;
      }
      case 'while_statement':
      case 'for_statement':
      case 'do_statement':
        flow.scoped(() => this.loop(node));
        break;
      case 'switch_statement':
        this.cases(node);
        break;
      case 'break_statement':
      case 'continue_statement':
        flow.jump(node.type === 'break_statement' ? 'break' : 'continue');
        break;
      case 'return_statement':
        if (!first && result.kind !== 'void') flow.file.refuse(node, 'a return without a value');
        flow.emit({
          kind: 'return',
          value: first ? convert(this.expressions.whole(first), result, flow.file.siteOf(first)) : NO_VALUE,
        });
        break;
      default:
        flow.file.refuse(node, node.type.startsWith('preproc') ? 'a preprocessor line inside a function' : undefined);
    }
  }

  private declare(node: Node, declarator: Node): void {
    const { flow, expressions } = this;
    const [name, value] = [nameIn(declarator), childOf(declarator, 'value')];
    if (hasWord(node, 'extern') || (hasWord(node, 'static') && !hasWord(node, 'const')))
      flow.file.refuse(node, `the variable ${name}, which outlives the call`);
    // The name is in scope in its own initializer, where it has no value yet.
    const mentions = value ? descendantsOf(value) : [];
    if (mentions.some(({ type, text }) => type === 'identifier' && this.names.top.wordsBehind(text).has(name)))
      flow.file.refuse(declarator, `${name} in its own initializer`);
    const type = this.names.declared(node, declarator, undefined, expressions);
    const isList = value?.type === 'initializer_list';
    const initial =
      value &&
      (isList
        ? expressions.initial(expressions.ordered(value), type)
        : { type, expr: convert(expressions.whole(value), type, flow.file.siteOf(value)) });
    if (initial || type.kind !== 'struct') flow.declare(name, initial?.type ?? type, initial?.expr);
    else flow.declareByField(name, type);
  }

  private effect(written: Node): void {
    const [node, { flow, names }] = [inner(written), this];
    const callee = node.type === 'call_expression' ? part(node, 'function').text : '';
    const isStandard = !names.functions.has(callee) && !names.top.isMacro(callee) && !flow.lookup(callee);
    if (node.type === 'comma_expression') for (const side of childrenOf(node)) this.effect(side);
    else if (node.type === 'cast_expression' && part(node, 'type').text === 'void') this.effect(part(node, 'value'));
    else if (isStandard && REJECTIONS.includes(callee)) this.reject(node, callee);
    else if (isStandard && PRINTS.includes(callee)) this.print(node);
    else {
      const { expr } = this.expressions.whole(node);
      if (!/^(?:assignment|update)_/.test(node.type)) flow.emit({ kind: 'evaluate', value: expr });
    }
  }

  /** Output is not modelled, but the numbers in it are evaluated. */
  private print(node: Node): void {
    for (const arg of childrenOf(part(this.expressions.ordered(node), 'arguments'))) {
      if (arg.type === 'string_literal' && /%[^a-zA-Z%]*[hljzt]*[ns]/.test(arg.text))
        this.flow.file.refuse(arg, 'a format that takes a pointer');
      if (arg.type !== 'string_literal' && !/^std(?:out|err)$/.test(arg.text)) this.effect(arg);
    }
  }

  private reject(node: Node, name: string): void {
    const { flow } = this;
    const [arg] = childrenOf(part(node, 'arguments'));
    const leave = (): void => {
      if (name !== 'exit') flow.emit({ kind: 'throw', exception: name, site: flow.file.siteOf(node) });
      else
        fail(flow, name, node, {
          names: descendantsOf(node).flatMap(({ text }) => [...this.names.top.wordsBehind(text)].slice(1)),
        });
    };
    if (name !== 'assert' || !arg) {
      if (arg && !/^EXIT_(?:FAILURE|SUCCESS)$/.test(arg.text)) this.effect(arg);
      leave();
    } else if (this.names.top.isMacro('NDEBUG')) flow.file.refuse(node, 'an assert in a file that sets NDEBUG');
    else
      flow.branch(
        not(
          this.condition(
            childOf(arg, 'right')?.type === 'string_literal' && part(arg, 'operator').text === '&&'
              ? part(arg, 'left')
              : arg,
          ),
        ),
        leave,
      );
  }

  private loop(node: Node): void {
    const { flow } = this;
    const [start, test, update, body] = [
      childOf(node, 'initializer'),
      childOf(node, 'condition'),
      childOf(node, 'update'),
      part(node, 'body'),
    ];
    if (start?.type === 'declaration') this.lower(start);
    else if (start) this.effect(start);
    const condition = test && ((): Expr => this.condition(test));
    const parts = { node, body, lowerBody: (): void => this.lower(body) };
    if (node.type === 'do_statement')
      flow.loop({
        ...parts,
        lowerStep: () => flow.branch(not(this.condition(test as Node)), () => flow.jump('break')),
      });
    else flow.loop({ ...parts, condition, lowerStep: update && ((): void => this.effect(update)) });
  }

  private cases(node: Node): void {
    const { flow, expressions } = this;
    const [value, site] = [expressions.whole(part(node, 'condition')), flow.file.siteOf(node)];
    const type = promoted(value.type);
    const subject = flow.keep(convert(value, type, site));
    const cases = childrenOf(part(node, 'body')).map((each) => {
      const [label, body] = [childOf(each, 'value'), childrenOf(each).filter(({ field }) => field !== 'value')];
      const odd = each.type === 'case_statement' ? body.find(({ type }) => type === 'declaration') : each;
      if (odd)
        flow.file.refuse(odd, 'a declaration that several cases share', 'put braces around the body of the case');
      return {
        test: label && compare('==', subject, convert(expressions.lower(label), type, site)),
        lower: (): void => this.all(body),
      };
    });
    lowerCases(flow, cases);
  }
}
