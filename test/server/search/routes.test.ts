import { describe, expect, test } from 'vitest';
import { DATABASES } from '../../support/batch.js';
import { sharedServer } from '../../support/busy-run.js';
import { attempt, storeRun } from '../../support/results.js';
import { turn } from '../../support/store.js';

const said = (text, more) => turn(null, { text, ...more });
const called = (json) => said('', { calls: [{ id: 'c1', name: 'write_file', arguments: json }] });
const result = (output) => ({ type: 'tool-result', callId: 'c1', output, isError: false, seconds: 0 });

/** After the assignment and the start, so the first is event 2. */
const LOG = [
  said('It is 100% u32::MAX, or a_b.'),
  said('1000 u32 aXb', { reasoning: { details: [{ text: 'Größe zuerst', signature: 'sealed' }] } }),
  called(JSON.stringify({ path: 'src/lib.rs', content: 'let s = "a\\n";\n    s[0].len()' })),
  called('{"content": "\\u003cVec\\u003e"}'),
  called('{"content": broken'),
  result('error[E0502]: nul \0 here'),
  { type: 'step', title: 'lib.c', prompt: 'Translate lib.c', brief: '' },
  { type: 'output', text: `1\n2\n3\nfour pin five\n6\n7\n${'x'.repeat(200)}nail${'y'.repeat(200)}` },
];

describe.each(DATABASES)('on %s', (database) => {
  const server = sharedServer(database, async (store) => {
    // Most of these only look like a hit to the database, and there are more than one query covers.
    const long = Array.from({ length: 270 }, (_, index) => result(index % 67 === 0 ? 'hay_needle' : 'hay-needle'));
    await storeRun(store, 'old', [attempt('ada', 'pack', ...long), attempt('bob', 'parse', said('hay_needle'))]);
    await storeRun(store, 'new', [attempt('ada', 'parse', ...LOG, said('hay_needle'))]);
  });
  const search = async (query) => (await server.api(`/api/search?${new URLSearchParams(query)}`)).body;
  const placesOf = ({ hits }) => hits.map(({ attempt, sequence }) => `${attempt}:${sequence}`);

  test.each([
    ['U32::max', '2 said'],
    ['100%', '2 said'],
    ['%', '2 said'],
    ['a_b', '2 said'],
    ['a.b', ''],
    ['GRÖßE', '3 thought'],
    ['"a\\n";\n    s[0]', '4 call'],
    ['\\', '4 call'],
    ['<vec>', '5 call'],
    ['broken', '6 call'],
    ['error[E0502]', '7 result'],
    ['\0', '7 result'],
    ['translate lib', '8 prompt'],
    ['pin', '9 output'],
    ['sealed', ''],
    ['callId', ''],
    ["' or 1=1 --", ''],
  ])('%j is found as it is written, in the words alone: %s', async (q, found) => {
    const { hits } = await search({ q, run: 'new' });
    expect(hits.map(({ sequence, kind }) => `${sequence} ${kind}`).join()).toBe(found);
  });

  test('an excerpt has the lines around a match, and dots where one is cut', async () => {
    const excerptOf = async (q) => (await search({ q })).hits[0].excerpt;
    expect(await excerptOf('PIN')).toEqual({ before: '3\nfour ', match: 'pin', after: ' five\n6' });
    expect(await excerptOf('nail')).toEqual({
      before: `…${'x'.repeat(160)}`,
      match: 'nail',
      after: `${'y'.repeat(160)}…`,
    });
  });

  test.each([1, 3, 50])(
    'pages of %i give each hit once, the newest run first, and cover each event once',
    async (limit) => {
      const pages = [await search({ q: 'hay_needle', limit })];
      while (pages.at(-1).next) pages.push(await search({ q: 'hay_needle', limit, cursor: pages.at(-1).next }));
      expect(pages.flatMap(placesOf).join(' ')).toBe('new.1:10 old.1:2 old.1:69 old.1:136 old.1:203 old.1:270 old.2:2');
      let left = 11 + 272 + 3;
      for (const { hits, searched, remaining } of pages) {
        left -= searched;
        expect([remaining, hits.length <= limit]).toEqual([left, true]);
      }
      expect(left).toBe(0);
    },
  );

  test.each([
    [{ model: 'bob' }, ['old.2:2']],
    [{ attempt: 'new.1' }, ['new.1:10']],
    [{ run: 'old', corpus: 'parse' }, ['old.2:2']],
    [{ kind: 'said' }, ['new.1:10', 'old.2:2']],
    [{ model: 'nobody' }, []],
  ])('%j narrows it', async (filters, places) => {
    expect(placesOf(await search({ q: 'hay_needle', ...filters }))).toEqual(places);
  });

  test('the names to narrow it by are listed', async () => {
    const { body } = await server.api('/api/search/filters');
    expect(body).toEqual({ run: ['new', 'old'], model: ['ada', 'bob'], corpus: ['pack', 'parse'] });
  });

  test.each([
    ['q=', 400],
    ['q=a&cursor=7', 400],
    ['q=a&cursor=7@lost.1', 404],
    ['q=a&run=lost', 404],
  ])('%s is refused', async (query, status) => {
    expect((await server.api(`/api/search?${query}`)).status).toBe(status);
  });
});
