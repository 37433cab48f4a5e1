import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { VerificationResult } from '@isl-lang/evidence';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { edit } from './forge.js';
import { resultFullOf } from './hostile.js';
import { bundleOf, clause, resultOf } from './support.js';

const REPORT = 'reports/evaluation-table.html';

const executablePath = (process.env.PATH ?? '')
  .split(path.delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => path.join(folder, name)))
  .find((file) => existsSync(file));

const counterexample = {
  input: { amount: 10, pin: { $isl: 'redacted' }, memo: 'm'.repeat(400) },
  result: 44,
  values: { left: 44, right: 45 },
  confirmed: true,
};

const RESULT = resultOf({
  tests: { total: 3, passed: 3, failed: 0, skipped: 0 },
  warnings: [{ code: 'unchecked-block', message: 'temporal is not checked' }],
  clauses: [
    clause({ expression: 'seen' }),
    clause({ expression: 'solved', behavior: 'Deposit', basis: 'proved', reason: 'no input breaks it' }),
    clause({ expression: 'waived', behavior: 'Deposit', status: 'skipped', reason: 'waived: checked by the bank' }),
    clause({ expression: 'open', behavior: 'Deposit', status: 'not_proven', suggestion: 'add a test' }),
    clause({ expression: 'broken', status: 'violated', counterexample, test: 'pays out' }),
  ],
});

describe.skipIf(!executablePath && !process.env.ISL_REQUIRE_TOOLS)('the report in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    if (!executablePath) throw new Error('ISL_REQUIRE_TOOLS is set, and chromium is not on the PATH');
    browser = await chromium.launch({ executablePath, args: ['--disable-quic'] });
  });
  afterAll(() => browser?.close());

  /** `noise` gathers every request but that for the page, and all that the page logs or throws. */
  async function visit(folder: string, options: BrowserContextOptions = {}): Promise<{ page: Page; noise: string[] }> {
    const page = await browser.newPage({ offline: true, ...options });
    onTestFinished(() => page.close());
    const url = pathToFileURL(path.join(folder, REPORT)).href;
    const noise: string[] = [];
    page.on('request', (request) => request.url() !== url && noise.push(request.url()));
    page.on('console', (message) => noise.push(message.text()));
    page.on('pageerror', ({ message }) => noise.push(message));
    await page.goto(url);
    return { page, noise };
  }

  async function show(result: VerificationResult, options?: BrowserContextOptions): ReturnType<typeof visit> {
    return visit(await bundleOf(result), options);
  }

  function shownOn(page: Page): Promise<string[]> {
    return page.locator('.expression:visible').allInnerTexts();
  }

  it('puts the verdict first, then the worst clauses, and needs no other file', async () => {
    const { page, noise } = await show(RESULT);
    expect(await page.innerText('body')).toMatch(/^FAILED\s+Bank 1.0.0: 1 clause violated/);
    expect(await shownOn(page)).toEqual(['broken', 'open', 'waived', 'seen', 'solved']);
    expect(noise).toEqual([]);
  });

  it("shows each basis, the failing call's values, the next step and the warnings", async () => {
    const { page } = await show(RESULT);
    expect(await page.locator('.basis').allInnerTexts()).toEqual(['observed', 'proved']);
    expect(await page.innerText('header')).toMatch(/1 observed held on the recorded calls.*\s+1 proved .*all inputs/);
    expect(await page.innerText('.clause.violated')).toMatch(
      /left\s+44\s+right\s+45.*amount\s+10\s+pin\s+\[REDACTED\].*result\s+44.*pays out.*bank.jsonl:1/s,
    );
    expect(await page.innerText('main')).toMatch(/Next: add a test.*checked by the bank.*temporal is not checked/s);
    await page.getByText('As JSON, in full').click();
    expect(JSON.parse(await page.innerText('pre'))).toEqual(counterexample);
  });

  it('filters by status, by behavior and by both', async () => {
    const { page } = await show(RESULT);
    await page.getByRole('button', { name: /^Proven/ }).click();
    expect(await shownOn(page)).toEqual(['seen', 'solved']);
    await page.getByLabel('Behavior').selectOption({ label: 'Deposit' });
    expect(await shownOn(page)).toEqual(['solved']);
    expect(await page.getByRole('status').innerText()).toBe('1 of 5 shown');
    await page.getByRole('button', { name: 'Violated' }).click();
    expect(await page.getByText('No clause matches').isVisible()).toBe(true);
    await page.getByRole('button', { name: 'All' }).click();
    expect(await shownOn(page)).toEqual(['open', 'waived', 'solved']);
  });

  it('shows everything, and no dead control, without scripts', async () => {
    const { page } = await show(RESULT, { javaScriptEnabled: false });
    expect(await shownOn(page)).toHaveLength(5);
    expect(await page.locator('button:visible, select:visible').count()).toBe(0);
  });

  it('opens for a run that checked nothing', async () => {
    const { page, noise } = await show(resultOf({ clauses: [] }));
    expect(await page.innerText('body')).toMatch(/^INCOMPLETE_PROOF.*No clause was checked/s);
    expect(noise).toEqual([]);
  });

  it('fits a phone', async () => {
    const { page } = await show(RESULT, { viewport: { width: 360, height: 700 } });
    const edges = await page.$$eval('body *', (all) => all.map((element) => element.getBoundingClientRect().right));
    expect(Math.max(...edges)).toBeLessThanOrEqual(360);
  });

  it.each(['light', 'dark'] as const)('is legible in the %s scheme', async (colorScheme) => {
    const { page } = await show(RESULT, { colorScheme });
    const luminances = async (selector: string, property: string): Promise<number[]> => {
      const colors = await page.$$eval(
        selector,
        (all, name) => all.map((element) => getComputedStyle(element).getPropertyValue(name)),
        property,
      );
      return colors.map((color) => {
        const [red, green, blue] = color.match(/\d+/g).map((part) => ((Number(part) / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
      });
    };
    for (const ground of await luminances('body, header, .values > div', 'background-color')) {
      expect(ground > 0.5).toBe(colorScheme === 'light');
      for (const ink of await luminances('h1, h3, dt, .mark, .reason', 'color')) {
        // WCAG's least contrast for text.
        expect((Math.max(ink, ground) + 0.05) / (Math.min(ink, ground) + 0.05)).toBeGreaterThan(4.5);
      }
    }
  });

  it.each([
    '</title></script></style></pre></select><script>console.log("ran")</script>',
    '"><img src=missing.png onerror=console.log("ran")>',
    "' autofocus tabindex=0 onfocus='console.log(1)",
    '" autofocus tabindex=0 onfocus="console.log(1)',
    '<!-- &lt;b&gt; <plaintext>',
  ])('shows %s as text, even without its content policy', async (text) => {
    const shapeOf = (page: Page): Promise<string[]> =>
      page.$$eval('*', (all) => all.map((element) => `${element.tagName} ${element.getAttributeNames()}`));
    const { page, noise } = await show(resultFullOf(text), { bypassCSP: true });
    expect(await shapeOf(page)).toEqual(await shapeOf((await show(resultFullOf('plain'))).page));
    await page.getByLabel('Behavior').selectOption({ label: text });
    expect(await shownOn(page)).toEqual([text]);
    expect(noise).toEqual([]);
  });

  it('spells out the characters that reorder text', async () => {
    const { page } = await show(resultFullOf('a\u202eb'));
    expect(await shownOn(page)).toEqual(['a\\u202eb']);
    expect(await page.content()).not.toContain('\u202e');
  });

  it('would not run a script that got past the escaping', async () => {
    const folder = await bundleOf(RESULT);
    edit(folder, REPORT, (text) => text.replace('<main>', '<main><script>document.title = "ran"</script>'));
    const { page, noise } = await visit(folder);
    expect(await page.title()).toBe('FAILED: Bank 1.0.0');
    expect(noise).toEqual([expect.stringContaining('Content Security Policy')]);
  });
});
