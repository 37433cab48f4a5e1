import type { Syntax } from '@isl-lang/source-syntax/javascript';

/** One change of a source text. */
export interface Fault {
  start: number;
  end: number;
  /** The replacement, as people read it. */
  shown: string;
  /** The replacement, with the brackets that keep its meaning in any place. */
  code: string;
}

/** A node, with what a mutator may need to know about its place. */
export interface Site {
  node: Syntax.Node;
  /** The innermost first. */
  ancestors: readonly Syntax.Node[];
  textOf(span: Syntax.Span): string;
}

export type Mutator = (site: Site) => Fault[];

export function replaceExpression({ start, end }: Syntax.Span, shown: string, code: string = shown): Fault {
  return { start, end, shown, code: `(${code})` };
}

const MAX_CONTEXT = 60;

/** The same fault, shown with the code around it if that is short. `0 -> 1` alone would not say which 0. */
export function inContext(fault: Fault, { start, end }: Syntax.Span, { textOf }: Site): Fault {
  if (end - start > MAX_CONTEXT) return fault;
  const [before, after] = [textOf({ start, end: fault.start }), textOf({ start: fault.end, end })];
  return { start, end, shown: before + fault.shown + after, code: before + fault.code + after };
}

export function replaceStatement({ start, end }: Syntax.Span, shown: string, code: string = shown): Fault {
  return { start, end, shown, code };
}
