import { createHash } from 'node:crypto';
import type { ClauseResult, ClauseStatus, SourceLocation, VerificationResult } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import { placeText } from '@isl-lang/evidence/internal/text';
import { SCRIPT, STYLE } from './assets.js';
import { clauseMarkup, ownerOf } from './clause.js';
import { BASES, STATUSES } from './labels.js';
import { type Content, html, lines, Markup } from './markup.js';

interface Group {
  status: ClauseStatus;
  clauses: ClauseResult[];
}

interface Notice {
  name: string;
  message: string;
  suggestion?: string;
  location?: SourceLocation;
}

/** Worst first, and within a status what was written before what follows from declarations. */
function groupsOf(clauses: readonly ClauseResult[]): Group[] {
  const ordered = clauses.toSorted((a, b) => Number(a.derived ?? false) - Number(b.derived ?? false));
  return (Object.keys(STATUSES) as ClauseStatus[])
    .map((status) => ({ status, clauses: ordered.filter((clause) => clause.status === status) }))
    .filter((group) => group.clauses.length > 0);
}

/** An SVG, because the policy forbids the style attributes that would size boxes. */
function bar(groups: readonly Group[]): Content {
  let end = 0;
  const parts = groups.map(({ status, clauses: { length } }): Markup => {
    end += length;
    return html`<rect class="${status}" x="${end - length}" width="${length}" height="1"/>`;
  });
  return (
    end > 0 &&
    html`<svg class="bar" viewBox="0 0 ${end} 1" preserveAspectRatio="none" aria-hidden="true">${parts}</svg>`
  );
}

/** Beside the verdict, because "held on 12 calls" must not be read as "proved for all inputs". */
function bases(clauses: readonly ClauseResult[]): Content {
  return Object.entries(BASES).map(([name, meaning]): Content => {
    const { length } = clauses.filter(({ status, basis }) => status === 'proven' && basis === name);
    return length > 0 && html`<p class="note bases"><span class="tag">${length} ${name}</span> ${meaning}</p>`;
  });
}

function header(result: VerificationResult, name: string, groups: readonly Group[]): Markup {
  const { verdict, verdictReason, score, tests, coverage, warnings } = result;
  const facts = [
    ...groups.map(({ status, clauses }) => html`<b>${clauses.length}</b> ${STATUSES[status].label.toLowerCase()}`),
    tests && html`<b>${tests.passed}</b> of ${plural(tests.total, 'test')} passed`,
    coverage && html`<b>${coverage.lines}%</b> of lines covered`,
    html`score <b>${score}</b>`,
    warnings.length > 0 && html`<a href="#warnings">${plural(warnings.length, 'warning')}</a>`,
  ];
  return html`<header class="${verdict}">
<h1>${verdict}</h1>
<p class="lead">${name && html`<b>${name}</b>: `}${verdictReason}</p>
${bar(groups)}
<p class="facts">${facts.map((fact) => fact && html`<span>${fact}</span> `)}</p>
${bases(result.clauseResults)}
</header>`;
}

function notices(kind: 'error' | 'warning', title: string, items: readonly Notice[]): Content {
  const rows = items.map(
    ({
      name,
      message,
      suggestion,
      location,
    }) => html`<li class="${kind}"><span class="mark" aria-hidden="true">!</span><div>
<div class="head"><h3>${name}</h3> <span class="place">${placeText(location)}</span></div>
<p>${lines(message)}</p>${suggestion && html`<p class="note">Next: ${suggestion}</p>`}</div></li>
`,
  );
  return rows.length > 0 && html`<h2 id="${kind}s">${title}</h2><ul class="rows">${rows}</ul>`;
}

function clauseList(groups: readonly Group[]): Markup {
  const clauses = groups.flatMap((group) => group.clauses);
  if (clauses.length === 0) return html`<h2>Clauses</h2><p>No clause was checked.</p>`;
  const owners = new Map([...new Set(clauses.map(ownerOf))].sort().map((name, number) => [name, number]));
  return html`<h2>Clauses</h2>
<div id="filters" role="group" aria-label="Filters" hidden>
<button value="">All <b>${clauses.length}</b></button>
${groups.map(({ status, clauses: { length } }) => html`<button value="${status}">${STATUSES[status].label} <b>${length}</b></button>`)}
<select id="owner" aria-label="Behavior"><option value="">Every behavior</option>${[...owners].map(([name, number]) => html`<option value="${number}">${name}</option>`)}</select>
<span id="shown" role="status"></span>
</div>
<ul class="rows">
${clauses.map((clause) => clauseMarkup(clause, owners.get(ownerOf(clause)) ?? 0))}</ul>
<p id="none" class="note" hidden>No clause matches both filters.</p>
<script>${new Markup(SCRIPT)}</script>`;
}

function footer({ runId, timestamp, specHash }: VerificationResult): Markup {
  return html`<footer>
<p>Run <code>${runId}</code> at ${timestamp}${specHash && html`, of the spec <code title="${specHash}">${specHash.slice(0, 12)}</code>`}.
This page cannot vouch for itself: check its folder with <code>isl bundle verify</code>.</p>
</footer>`;
}

function allowed(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}

export function formatReport(result: VerificationResult, domain: string, specVersion: string): string {
  const name = `${domain} ${specVersion}`.trim();
  const groups = groupsOf(result.clauseResults);
  const errors = result.errors.map((error): Notice => ({ ...error, name: error.category }));
  const warnings = result.warnings.map((warning): Notice => ({ ...warning, name: warning.code }));
  const policy = `default-src 'none'; style-src ${allowed(STYLE)}; script-src ${allowed(SCRIPT)}; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${result.verdict}${name && `: ${name}`}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
${header(result, name, groups)}
<main>
${notices('error', 'Errors', errors)}
${clauseList(groups)}
${notices('warning', 'Warnings', warnings)}
</main>
${footer(result)}
</body>
</html>
`.source;
}
