import type { ClauseResult, Counterexample, Json } from '@isl-lang/evidence';
import { placeText, titleOf, valueText } from '@isl-lang/evidence/internal/text';
import { isJsonObject } from '@isl-lang/evidence/internal/values';
import { BASES, STATUSES } from './labels.js';
import { type Content, html, lines, type Markup } from './markup.js';

export function ownerOf({ behavior, entity }: ClauseResult): string {
  return behavior ?? entity ?? 'Domain';
}

function inputsOf(input: Json): [string, Json][] {
  return isJsonObject(input) && input.$isl === undefined ? Object.entries(input) : [['input', input]];
}

function valueList(title: string, values: [string, Json | undefined][]): Content {
  const items = values.flatMap(([name, value]) =>
    value === undefined ? [] : html`<dt>${name}</dt><dd>${valueText(value)}</dd>`,
  );
  return items.length > 0 && html`<div><h4>${title}</h4><dl>${items}</dl></div>`;
}

function counterexampleMarkup(counterexample: Counterexample): Markup {
  const { input, result, error, values = {}, confirmed } = counterexample;
  return html`<div class="values">${[
    valueList('Values', Object.entries(values)),
    valueList('Input', inputsOf(input)),
    valueList('Outcome', Object.entries({ result, error: error?.code, message: error?.message })),
  ]}</div>
${!confirmed && html`<p class="note">The real code has not been seen to do this.</p>`}
<details><summary>As JSON, in full</summary><pre>${lines(JSON.stringify(counterexample, null, 2))}</pre></details>`;
}

export function clauseMarkup(clause: ClauseResult, ownerNumber: number): Markup {
  const { clauseId, status, expression, basis, reason, derived, suggestion, counterexample, test, traceId } = clause;
  const { mark, label } = STATUSES[status];
  const citation = [
    test !== undefined && html`<span>Test <q>${test}</q></span> `,
    traceId && html`<span>Call <code>${traceId}</code></span>`,
  ];
  return html`<li class="clause ${status}" data-status="${status}" data-owner="${ownerNumber}">
<span class="mark" role="img" aria-label="${label}">${mark}</span>
<div>
<div class="head"><h3>${titleOf(clause)}</h3> ${basis && html`<span class="tag basis" title="${BASES[basis]}">${basis}</span>`} ${derived && html`<span class="tag">from a declaration</span>`}
<span class="reason">${reason ?? label}</span> <span class="place" title="${clauseId}">${placeText(clause.sourceLocation)}</span></div>
<code class="expression">${lines(expression)}</code>
${counterexample && counterexampleMarkup(counterexample)}
${suggestion && html`<p class="note">Next: ${suggestion}</p>`}
${status !== 'proven' && citation.some(Boolean) && html`<p class="note citation">${citation}</p>`}
</div>
</li>
`;
}
