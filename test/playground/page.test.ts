import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { type Env, inn, openMessages, PATIENCE } from '../cli/command.ts';
import { runCopiedTest, SHIP, serve, TAVERN } from './play.ts';

const executablePath = process.env.PATH?.split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

async function openPage(source: string, env?: Env) {
  const served = await serve({ 'scenario.ts': source }, env);
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
  const browser = await chromium.launch({ executablePath, args });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security') && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(served.url) || faults.push(request.url()));
  await page.goto(served.url);
  const box = page.getByRole('combobox', { name: 'Message' });
  return {
    ...served,
    page,
    faults,
    box,
    log: page.getByRole('log'),
    button: (name: string | RegExp) => page.getByRole('button', { name, exact: true }),
    flag: (name: string, pressed: boolean) => page.getByRole('button', { name, pressed }),
    say: (text: string) => box.fill(text).then(() => box.press('Enter')),
  };
}

describe.skipIf(!executablePath)('the page', { timeout: PATIENCE }, () => {
  test('plays the tavern, survives saves, and gives a test that passes', async () => {
    const { page, log, box, button, flag, say, cwd, prints, faults } = await openPage(TAVERN);
    await say('Have a **seat**.');
    await log.locator('strong', { hasText: 'seat' }).waitFor();
    await flag('pose.sitting', true).waitFor();

    await box.fill('/rol');
    await page.getByRole('option', { name: '/roll_dice' }).waitFor();
    await box.press('Tab');
    await page.getByRole('option', { name: 'sides:' }).click();
    await box.pressSequentially('6\n');
    await button(/Roll dice/).click();
    await log.locator('[data-private=true] .embed', { hasText: 'The d6 shows' }).waitFor();

    await button(/Ale/).click();
    await log.getByText('You feel equal to anything').waitFor();
    await flag('tipsy 10 msg left', true).waitFor();

    await say('Sell me the cellar key.');
    await button('Allow').click();
    await log.getByText('Allowed by Ana').waitFor();
    await flag('cellar_open', true).waitFor();

    await flag('mood.sour', false).click();
    await button('Parts').click();
    await page.getByRole('listitem').filter({ hasText: 'take_bet' }).getByText('Not offered. when:').waitFor();
    await button('Scene').click();
    await button('Undo').click();
    await flag('mood.sour', false).waitFor();
    await page.locator('.turn', { hasText: 'are edited' }).getByText('undone').waitFor();
    await page.getByLabel('Ana’s gold').fill('40');
    await page.getByLabel('Ana’s gold').press('Enter');
    await prints('Ana: $gold = 40');

    const html = '<img src=x onerror=alert(1)>';
    page.once('dialog', (dialog) => dialog.accept('<i>Eve</i>'));
    await button('Add a player').click();
    await log.getByText('You feel equal to anything').waitFor({ state: 'detached' });
    await say(html);
    await log.getByRole('article', { name: '<i>Eve</i>' }).getByText(html).waitFor();
    await page.locator('.turn[open]', { hasText: html }).getByRole('button', { name: 'prompt' }).first().click();
    await page.getByRole('dialog').getByText('&lt;img src=x').waitFor();
    expect(await page.locator('img, i').count()).toBe(0);
    await page.keyboard.press('Escape');

    writeFileSync(join(cwd, 'scenario.ts'), TAVERN.replace("when: '!pose.sitting'", "when: '!pose.siting'"));
    await page.getByRole('alert').getByText('Did you mean "pose.sitting"').waitFor();
    await prints('Did you mean "pose.sitting"');
    writeFileSync(join(cwd, 'scenario.ts'), TAVERN.replace('Ale (2 gold)', 'Cider'));
    await page.getByRole('alert').waitFor({ state: 'detached' });
    await button(/Cider/).waitFor();
    await flag('cellar_open', true).waitFor();
    expect(await log.getByText('In, before the river').count()).toBe(1);

    await button('Copy as test').click();
    const copied = await page.getByRole('dialog').locator('pre').innerText();
    expect(copied).toContain("assert.deepEqual(scene.player('Ana').variables, { gold: 40 });");
    await runCopiedTest(cwd, copied);
    expect(faults).toEqual([]);
  });

  test('shows a reply while it streams, and what each request cost', async () => {
    const { api, env } = await openMessages();
    api.reply('Good evening.', {
      text: ['The road is long, and the night is cold. ', 'Stay.'],
      fault: 'stall',
      after: 1,
    });
    const { page, log, say } = await openPage(inn(), env);
    await say('Hello.');
    await page
      .locator('.turn summary')
      .getByText(/ms · \$0\.\d{4}/)
      .waitFor();
    await say('And now?');
    await log.getByText('The road is long').waitFor();
    await page.getByText('Odile is typing').waitFor();
    expect(await page.getByText('understudy').count()).toBe(0);
  });

  test('lets the author fill in a modal, play the model, retry and skip time', async () => {
    const { page, log, button, flag, say, faults } = await openPage(SHIP);
    // The answer to the message is held back until the modal is open, and must not close it.
    const routed = new Promise((resolve) => page.route('**/ask', resolve, { times: 1 }));
    await say('Hello.');
    const route = await routed;
    const response = await route.fetch();
    await page.locator('.turn[open]', { hasText: 'default → none' }).waitFor();
    await log.getByRole('article').last().getByRole('button', { name: 'Plot' }).click();
    await page.getByRole('dialog').waitFor();
    await Promise.all([page.waitForEvent('requestfinished'), route.fulfill({ response })]);
    await page.getByRole('dialog').getByLabel('Planet').selectOption('Mars');
    await page.getByRole('dialog').getByLabel('Speed').fill('3');
    await button('Submit').click();
    await expect
      .poll(() => page.getByLabel('course', { exact: true }).inputValue(), { timeout: 30_000 })
      .toBe('"Mars"');
    await page.locator('.turn[open]', { hasText: 'default → none' }).waitFor();

    const hand = page.getByRole('form', { name: 'The model’s side' });
    await page.getByLabel('Play the model by hand').click();
    await say('Well?');
    await hand.getByLabel('default').selectOption('ignite');
    await button('Answer').click();
    await hand.getByLabel('Text').fill('Hold on.');
    await hand.getByLabel('then call').selectOption('plot_course');
    await hand.getByLabel('planet').fill('Venus');
    await hand.getByLabel('speed').fill('7');
    await button('Answer').click();
    await hand.getByText('Result: ok').waitFor();
    await log.getByText('Hold on.').waitFor();
    await flag('engines.running', true).waitFor();
    expect(await page.getByLabel('course', { exact: true }).inputValue()).toBe('"Venus"');

    await page.getByLabel('Play the model by hand').click();
    await log.getByText('There you are.').waitFor();
    await button('Retry').click();
    await log.getByText('Hold on.').waitFor({ state: 'detached' });
    await page.getByLabel('Time to skip').selectOption('1 hour');
    await button('Skip').click();
    await log.getByText('A meteor strikes.').waitFor();
    expect(faults).toEqual([]);
  });
});
