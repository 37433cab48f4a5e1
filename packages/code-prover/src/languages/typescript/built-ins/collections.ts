import { or, share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { isSameKey } from '../lower/comparisons.js';
import type { Context } from '../lower/context.js';
import { either, UNDEFINED } from '../lower/conversions.js';
import { lower } from '../lower/expressions.js';
import { outerMeaning } from '../lower/names.js';
import type { Call, Member } from '../source/syntax.js';

/** `has` or `get` on a constant `Set` or `Map`. */
export function collectionMethod(context: Context, node: Call, callee: Member, name: string): Expr | undefined {
  const collection = name === 'has' || name === 'get' ? outerMeaning(context, callee.object) : undefined;
  const [argument, extra] = node.arguments;
  if (collection?.kind !== 'collection' || !argument || extra) return undefined;
  const { keys, values } = collection;
  if (keys.length > 300) throw context.refusal(node, 'a look-up in a table this large');
  if (name === 'get' && !values) return undefined;
  return share(lower(context, argument), (wanted) => {
    const matches = keys.map((key) => isSameKey(context, wanted, key, node));
    if (name === 'has') return or(...matches);
    // Of two entries with one key, the later one counts.
    return matches.reduce(
      (earlier, isMatch, at) => either(context, isMatch, values?.[at] as Expr, earlier, node),
      UNDEFINED,
    );
  });
}
