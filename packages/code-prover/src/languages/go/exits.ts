import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { FALSE } from '../../ir/build.js';
import type { Expr } from '../../ir/program.js';
import { fail, spellingOf } from '../compiled/failures.js';
import { descendantsOf, type Node, part } from '../compiled/file.js';
import { type Flow, NO_VALUE } from '../compiled/flow.js';
import type { Signature } from '../compiled/front-end.js';
import { structOf } from '../compiled/values.js';
import { isNewError, partsOfMessage } from './errors.js';
import { Expressions } from './expressions.js';
import { bodyOf, listIn, type Names } from './names.js';
import { ERROR } from './numbers.js';

const returnedBy = (node: Node): Node[] => childrenOf(childrenOf(node)[0] ?? node);

/** Whether a `return` gives only zero values beside its error. */
const dropsResults = (node: Node): boolean =>
  returnedBy(node).length > 1 &&
  returnedBy(node)
    .slice(0, -1)
    .every(({ text }) => /^(?:0|false|nil|\w+\{\})$/.test(text));

/** The ways out of one function. */
export class Exits {
  private readonly expressions: Expressions;

  constructor(
    private readonly flow: Flow,
    names: Names,
    private readonly signature: Signature,
    /** What a bare `return` gives. */
    private readonly named: readonly { name: Node; expr: Expr }[],
  ) {
    this.expressions = new Expressions(flow, names);
  }

  /** Lowers `x, err := f()` with `if err != nil { return 0, err }` as one call, which can use the contract of `f`. */
  passesOnError(node: Node, next: Node): boolean {
    const { flow, expressions } = this;
    const [[target, error, ...more], [call]] = [listIn(node, 'left'), listIn(node, 'right')];
    const isPair = node.type === 'short_var_declaration' && more.length === 0 && listIn(node, 'right').length === 1;
    if (!isPair || !target || !error || call?.type !== 'call_expression' || !this.signature.mayFail) return false;
    const [leave, ...rest] = next.type === 'if_statement' ? bodyOf(part(next, 'consequence')) : [];
    const isPlain =
      childrenOf(next).length === 2 && childOf(next, 'condition')?.text.replace(/\s/g, '') === `${error.text}!=nil`;
    const onlyReturnsIt =
      leave?.type === 'return_statement' &&
      rest.length === 0 &&
      returnedBy(leave).at(-1)?.text === error.text &&
      dropsResults(leave);
    if (!isPlain || !onlyReturnsIt) return false;
    const { signature, definition } = expressions.calleeOf(call).unit();
    // The callee's `return` then stands for this one, so it must give the same.
    const isAlike = descendantsOf(definition.node)
      .filter(({ type }) => type === 'return_statement')
      .every((each) => returnedBy(each).at(-1)?.type === 'nil' || dropsResults(each));
    if (!signature.mayFail || !isAlike) return false;
    const { type, expr } = expressions.call(call, flow.file.siteOf(call), true);
    for (const [{ text }, value] of [
      [target, { type, expr }],
      [error, { type: ERROR, expr: FALSE }],
    ] as const)
      if (flow.isDeclaredHere(text) && text !== '_') flow.variablePlace(text).set(value.expr);
      else flow.declare(text, value.type, value.expr);
    return true;
  }

  reject(evaluated: readonly Node[], node: Node): void {
    const { flow, expressions } = this;
    for (const value of evaluated.flatMap((each) => partsOfMessage(expressions, each)))
      flow.emit({ kind: 'evaluate', value });
    if (node.type === 'expression_statement')
      flow.emit({ kind: 'throw', exception: 'panic', site: flow.file.siteOf(node) });
    // The values beside the error take the types of the results.
    else fail(flow, 'error', node, { facts: dropsResults(node) ? [] : [spellingOf(this.signature.result)] });
  }

  leave(nodes: readonly Node[], node: Node): void {
    const { flow, expressions, named } = this;
    const { result, mayFail } = this.signature;
    const last = mayFail ? nodes.at(-1) : undefined;
    if (last && isNewError(expressions, last)) {
      this.reject(nodes, node);
      return;
    }
    const isTuple = result.kind === 'struct' && result.isTuple;
    const types = isTuple ? [...result.fields.values()] : result.kind === 'void' ? [] : [result];
    const isOpen = mayFail && last?.type !== 'nil';
    const given = mayFail && !isOpen ? nodes.slice(0, -1) : nodes;
    const values = (nodes.length === 0 ? named : expressions.values(given, isOpen ? [...types, ERROR] : types)).map(
      ({ expr }) => expr,
    );
    const error = isOpen ? values.pop() : undefined;
    // `isl diff` compares errors by their text, of which a bare `return` has none.
    if (error) flow.branch(error, () => this.reject([], last ? node : (named.at(-1)?.name ?? node)));
    flow.emit({
      kind: 'return',
      value: isTuple
        ? structOf(result, new Map(values.map((value, place) => [String(place), value])))
        : (values[0] ?? NO_VALUE),
    });
  }
}
