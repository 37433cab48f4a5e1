export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --well: #f3f4f7; --line: #dcdfe5; --text: #1b1f27;
  --soft: #596171; --good: #17703a; --bad: #bb2230; --doubt: #875800; --tone: var(--soft);
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace; }
@media (prefers-color-scheme: dark) {
  :root { --page: #111419; --card: #1a1e25; --well: #232831; --line: #323945; --text: #e7eaf0;
    --soft: #a0a9b8; --good: #5ccb85; --bad: #ff8a8f; --doubt: #e8b650; }
}
.proven, .PROVEN { --tone: var(--good); }
.violated, .FAILED, .error { --tone: var(--bad); }
.not_proven, .INCOMPLETE_PROOF, .warning { --tone: var(--doubt); }
* { box-sizing: border-box; margin: 0; }
[hidden] { display: none !important; }
body { max-width: 62rem; margin: auto; padding: 1.5rem 1rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
code, pre, dd, .place { font: 13px/1.55 var(--mono); }
header, .rows { background: var(--card); border: 1px solid var(--line); border-radius: 10px; overflow: hidden; }
header { padding: 1.1rem 1.4rem 1.25rem; border-top: 4px solid var(--tone); }
h1 { color: var(--tone); font-size: 2rem; line-height: 1.2; }
h2 { margin: 1.4rem 0 .6rem; font-size: 1.05rem; }
h3 { font-size: inherit; }
h4 { color: var(--soft); font-size: 11px; letter-spacing: .06em; text-transform: uppercase; }
.lead { font-size: 1.1rem; }
.bar { display: block; width: 100%; height: 8px; border-radius: 4px; margin: .9rem 0 .7rem; }
rect { fill: var(--tone); }
rect.skipped { fill: var(--soft); }
.facts, .citation { display: flex; flex-wrap: wrap; gap: 0 1.5rem; color: var(--soft); }
.facts b { color: var(--text); }
.facts a { color: var(--doubt); }
.bases { margin-top: .5rem; }
#filters { display: flex; flex-wrap: wrap; gap: .4rem; align-items: center; margin-top: -.5rem; padding: .5rem 0 .7rem;
  position: sticky; top: 0; background: var(--page); }
button, select { max-width: 100%; padding: .25rem .8rem; border: 1px solid var(--line); border-radius: 1rem;
  background: var(--card); color: inherit; font: inherit; cursor: pointer; }
button[aria-pressed=true] { background: var(--text); border-color: var(--text); color: var(--card); }
#shown { margin-left: auto; color: var(--soft); }
.rows { padding: 0; list-style: none; }
.rows > li { display: grid; grid-template-columns: 1.6rem minmax(0, 1fr); padding: .65rem 1rem;
  margin-top: -1px; border-top: 1px solid var(--line); break-inside: avoid; }
.rows > :is(.violated, .not_proven, .error) { box-shadow: inset 3px 0 var(--tone); }
.mark { color: var(--tone); font-weight: 700; }
.head { display: flex; flex-wrap: wrap; gap: 0 .6rem; align-items: baseline; }
.reason { color: var(--tone); }
.proven .reason, .place, .note, summary, dt, footer { color: var(--soft); }
.place { margin-left: auto; }
.tag { padding: 0 .5rem; border: 1px solid var(--line); border-radius: 1rem; color: var(--soft); font-size: 12px; }
.expression { display: block; margin-top: .15rem; white-space: pre-wrap; }
.values { display: flex; flex-wrap: wrap; gap: .5rem; margin: .6rem 0 .4rem; }
.values > div { flex: 1 1 auto; min-width: 10rem; }
.values > div, pre { padding: .5rem .75rem; border-radius: 6px; background: var(--well); }
dl { display: grid; grid-template-columns: fit-content(9rem) minmax(0, 1fr); gap: 0 .8rem; align-items: baseline; }
pre, dd { white-space: pre-wrap; }
.note, summary, footer, dt { font-size: 13px; }
summary { cursor: pointer; }
footer { margin-top: 1.4rem; }
@media print { #filters { display: none; } }
`;

/** The filters stay hidden unless this runs, so the page without scripts has no dead controls. */
export const SCRIPT = `
const filters = document.getElementById('filters');
const owner = document.getElementById('owner');
const buttons = [...filters.querySelectorAll('button')];
const clauses = [...document.querySelectorAll('.clause')];
let chosen = buttons[0];
function apply() {
  for (const button of buttons) button.setAttribute('aria-pressed', button === chosen);
  for (const clause of clauses) {
    clause.hidden = !['', clause.dataset.status].includes(chosen.value) || !['', clause.dataset.owner].includes(owner.value);
  }
  const shown = clauses.filter((clause) => !clause.hidden).length;
  document.getElementById('shown').textContent = shown + ' of ' + clauses.length + ' shown';
  document.getElementById('none').hidden = shown > 0;
}
for (const button of buttons) button.addEventListener('click', () => { chosen = button; apply(); });
owner.addEventListener('change', apply);
filters.hidden = false;
apply();
`;
