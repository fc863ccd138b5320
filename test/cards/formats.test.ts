import { truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadCard } from 'stageflag';
import { describe, expect, it } from 'vitest';
import { charx, png, saved, v2, v3 } from './files.ts';

const MB = 1024 * 1024;
const wren = {
  name: 'Wren',
  description: '{{char}} keeps the lighthouse.',
  personality: 'Gruff.',
  scenario: 'A gale.',
  first_mes: 'Wipe your feet, {{user}}.',
  mes_example: '<START>\n{{char}}: Aye.\n<start>\n{{char}}: No.',
};
const plainPicture = `data:image/png;base64,${png().toString('base64')}`;
const icon = (uri) => ({ assets: [{ type: 'icon', name: 'main', uri }] });

describe('a card', () => {
  it.each([
    ['V1 JSON', wren],
    ['V2 JSON', v2(wren)],
    ['V3 JSON', v3(wren)],
    ['V1 PNG', png({ chara: wren })],
    ['V2 PNG', png({ Chara: v2(wren) })],
    ['V3 PNG beside an older copy', png({ chara: v2({ name: 'Old' }), ccv3: v3(wren) })],
    ['CHARX', charx({ 'card.json': v3(wren) })],
    [
      'JSON with stale fields at the root',
      { name: 'Old', system_prompt: 'Old', ...v2({ ...wren, system_prompt: '' }) },
    ],
    [
      'JSON with a BOM and CRLF',
      `\uFEFF${JSON.stringify(wren, null, 2).replaceAll('\\n', '\\r\\n').replaceAll('\n', '\r\n')}`,
    ],
  ])('reads the same as %s', async (_, file) => {
    expect(await loadCard(saved(file))).toMatchObject({
      name: 'Wren',
      description: '{{ char }} keeps the lighthouse.\n\nPersonality: Gruff.\n\nScenario: A gale.',
      instructions: '',
      examples: '{{ char }}: Aye.\n\n{{ char }}: No.',
      greetings: ['Wipe your feet, {{ user }}.'],
      lore: [],
      unused: [],
    });
  });

  it('reads in Chinese, by file URL too', async () => {
    const card = await loadCard(pathToFileURL(saved(png({ chara: { name: '小雨', first_mes: '你好，{{user}}。🌧' } }))));
    expect(card).toMatchObject({ name: '小雨', greetings: ['你好，{{ user }}。🌧'] });
  });

  it('reads with null, missing and mistyped fields, and says which', async () => {
    const data = {
      name: null,
      description: 'Shy.',
      personality: {},
      alternate_greetings: [null, 'Hi.', ''],
      character_book: null,
    };
    const card = await loadCard(saved({ data }, 'Moth.json'));
    expect(card).toMatchObject({ name: 'Moth', description: 'Shy.', greetings: ['Hi.'], lore: [] });
    expect(card.unused.join()).toMatch(/no name.*Moth.*wrong type.*personality/);
  });

  it('answers to its nickname, which also stands for {{char}}', async () => {
    const card = await loadCard(
      saved(v3({ name: 'Wren, Keeper of the Light', nickname: 'Wren', first_mes: '{{char}} nods.' })),
    );
    expect(card).toMatchObject({ aliases: ['Wren'], greetings: ['Wren nods.'] });
  });

  it('reports its scripts, URLs and what has no equivalent', async () => {
    const data = {
      first_mes: 'Hi.<script>alert(1)</script>{{setvar::a::1}} ![](https://pictures.invalid/a.png)',
      alternate_greetings: ['x'.repeat(20_000)],
      group_only_greetings: ['Hi, all.'],
      extensions: { regex_scripts: [{}] },
      ...icon('https://pictures.invalid/b.png'),
    };
    const card = await loadCard(saved(v3(data)));
    expect(card.greetings).toEqual(['Hi. ![](https://pictures.invalid/a.png)']);
    expect(card.avatar).toBeUndefined();
    expect(card.unused).toEqual([
      'Scripts are not run: regex_scripts, <script>, {{setvar}}.',
      'Fields with no equivalent are ignored: group_only_greetings.',
      'URLs are not fetched: https://pictures.invalid/a.png, https://pictures.invalid/b.png.',
      expect.stringMatching(/^Greetings over 15000 characters/),
    ]);
  });

  it('keeps terminal escapes out of its name and its report', async () => {
    const { name, unused } = await loadCard(saved(v2({ name: 'A\u001b[2J\nB', description: '{{x\u001b[2J}}' })));
    const { message } = await loadCard(saved('\u001b[2J')).catch((error) => error);
    expect([name, ...unused, message].join()).not.toMatch(/\p{Cc}/u);
  });
});

describe('the avatar', () => {
  it.each([
    ['a PNG', png({ chara: wren, ccv3: v3(wren) })],
    ['a CHARX', charx({ 'a/me.png': png({ chara: wren }), 'card.json': v3(icon('embeded://a/me.png')) })],
    ['a data URI', v3(icon(`data:image/png;base64,${png({ chara: wren }).toString('base64')}`))],
  ])('of %s is the picture without the card', async (_, file) => {
    expect((await loadCard(saved(file))).avatar).toBe(plainPicture);
  });

  it.each([
    ['missing', {}],
    ['no PNG', { 'me.png': '<svg/>' }],
    ['over the limit', { 'me.png': Buffer.alloc(9 * MB) }],
  ])('is left out if it is %s', async (reason, files) => {
    const card = await loadCard(saved(charx({ 'card.json': v3(icon('embeded://me.png')), ...files })));
    expect(card.avatar).toBeUndefined();
    expect(card.unused).toEqual([expect.stringContaining(reason)]);
  });
});

describe('a file is refused', () => {
  const card = png({ chara: wren });
  const archive = charx({ 'card.json': v3(wren) });
  const altered = (bytes, at, value) => Buffer.from(bytes).fill(value, at, at + 4);

  /** Sets the unpacked size that the archive's directory states. */
  function claiming(zip, size) {
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
    return zip;
  }

  it.each([
    ['a picture with no card', png(), 'no card in it'],
    ['a JPEG', Buffer.from('ffd8ffe00000', 'hex'), 'JPEG picture'],
    ['a chunk that claims 4 GB', altered(card, 33, 0xff), 'cut off'],
    ['a damaged PNG', altered(card, 80, 0x41), 'damaged'],
    ['a PNG whose card is no JSON', png({ chara: 'hello' }), 'card in this picture is not'],
    ['an archive with no card', charx({ 'notes.txt': 'hi' }), 'no card.json'],
    ['an empty file', '', 'no PNG or CHARX'],
    ['text that is not UTF-8', Buffer.from('{"name":"\xd0\xa1\xd3\xea"}', 'latin1'), 'UTF-8'],
    ['other JSON', [1, 2], 'no character card'],
    ['a lorebook', { name: 'Coast', entries: [] }, 'loadLorebook'],
  ])('if it is %s', async (_, file, reason) => {
    const path = saved(file);
    const error = await loadCard(path).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'bad_card', message: expect.stringContaining(reason) });
    expect(error.message).toContain(path);
  });

  it('wherever it is cut off', async () => {
    for (const whole of [card, archive, Buffer.from(JSON.stringify(wren))]) {
      for (let length = whole.length - 1; length > 0; length -= 7) {
        await expect(loadCard(saved(whole.subarray(0, length)))).rejects.toMatchObject({ code: 'bad_card' });
      }
    }
  });

  it('if it is missing, a folder or a URL', async () => {
    await expect(loadCard(`${saved('')}-missing`)).rejects.toThrow('no such file');
    await expect(loadCard(dirname(saved('')))).rejects.toThrow('not a file');
    await expect(loadCard('http://127.0.0.1:1/card.png')).rejects.toThrow('nothing is fetched');
  });

  it('past a size limit, whatever the archive claims', async () => {
    const huge = saved('');
    truncateSync(huge, 65 * MB);
    const padded = ' '.repeat(9 * MB) + JSON.stringify(wren);
    const many = charx(Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((n) => [n, Buffer.alloc(19 * MB)])));
    for (const [path, limit] of [
      [huge, '64 MB'],
      [saved(padded), '8 MB'],
      [saved(claiming(charx({ 'card.json': padded }), 100)), '8 MB'],
      [saved(many), '128 MB'],
      [saved(v2({ character_book: { entries: Array(5001).fill({}) } })), '5000 lore entries'],
      [saved(v2({ description: '{{roll:99d6}}'.repeat(1001) })), '1000 random and roll macros'],
      [
        saved(v2({ character_book: { entries: [{ keys: Array(5).fill(`/${'a{999}'.repeat(50)}/`) }] } })),
        '2000 pattern keys',
      ],
    ]) {
      await expect(loadCard(path)).rejects.toMatchObject({
        code: 'card_too_large',
        message: expect.stringContaining(limit),
      });
    }
  });
});
