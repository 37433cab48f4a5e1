import type { SExpr } from './sexpr.js';
import { headOf, itemsOf, symbolOf } from './syntax.js';

function substitute(expr: SExpr, names: Map<string, SExpr>): SExpr {
  let body = expr;
  while (headOf(body) === 'let' && itemsOf(body).length === 3) {
    const [, bindings, inner] = itemsOf(body);
    for (const [name, value] of itemsOf(bindings).map(itemsOf)) {
      if (value) names.set(symbolOf(name) ?? '', substitute(value, names));
    }
    body = inner as SExpr;
  }
  if (body.kind === 'list') return { ...body, items: body.items.map((item) => substitute(item, names)) };
  return (body.kind === 'symbol' && names.get(body.text)) || body;
}

/** For the values in a model, where a solver gives each abbreviation a name of its own, so none hides another. */
export function withoutLets(value: SExpr): SExpr {
  return value.kind === 'list' ? substitute(value, new Map()) : value;
}
