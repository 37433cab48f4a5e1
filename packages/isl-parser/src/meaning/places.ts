import type { Span } from '../ast.js';
import type { BoundExpression, SpecClause } from './model.js';

/** Where a formal clause or a constraint stands. */
export interface Place extends Pick<SpecClause, 'scope' | 'type' | 'outcome'> {
  current: BoundExpression;
  /** Reads other text as if it stood here. Gives nothing unless the text is formal and all its names resolve. */
  read(text: string): BoundExpression | undefined;
}

const places = new WeakMap<Span, Place>();

export function notePlace(span: Span, place: Place): void {
  places.set(span, place);
}

/** `span` is that of a clause or a constraint in a spec that was read. */
export function placeAt(span: Span): Place | undefined {
  return places.get(span);
}
