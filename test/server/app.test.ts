import Ajv from 'ajv/dist/2020.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openStore } from '../../store/open.js';
import { ROLES } from '../../store/schema.js';
import { createToken } from '../../store/tokens.js';
import { cliOn } from '../support/batch.js';
import { sampleCli } from '../support/sample.js';
import { newToken, served, startServer } from '../support/served.js';

/** What holds of every operation that the OpenAPI document lists, so that a new one cannot forget it. */

let [server, document, operations, secrets] = [];
const tokens = {};

beforeAll(async () => {
  const cli = await sampleCli();
  await using store = await openStore(`${cli.home}/results.sqlite`);
  for (const role of ROLES) tokens[role] = await createToken(store, role, role);
  const { value } = await store.selectFrom('settings').selectAll().where('name', '=', 'secret').executeTakeFirst();
  const { grade } = await cli.json('status', '--attempt', '3');
  secrets = [value, String(grade.provenance.seed), ...Object.values(tokens)];
  server = await startServer(cli, '--require-token');
  document = (await server.api('/api/openapi.json', { token: tokens.submitter })).body;
  operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
  );
});

afterAll(() => void server?.process.kill('SIGKILL'));

const VALUES = { run: 'sample', id: 'sample.3', name: 'varint', path: 'src/lib.rs', q: 'e', kind: 'translation' };

function addressOf({ path, parameters = [] }, values = VALUES) {
  const query = parameters
    .filter((each) => each.in === 'query' && each.required)
    .map(({ name }) => [name, values[name]]);
  return `${path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values[name]))}?${new URLSearchParams(query)}`;
}

/** All but the stream, which never ends. */
const readings = () =>
  operations.filter(({ method, responses }) => method === 'GET' && !responses[200].content['text/event-stream']);

test('each has a name of its own, a summary and a role', () => {
  expect(operations.length).toBeGreaterThan(30);
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  expect(operations.filter((each) => !(each.operationId && each.summary && ROLES.includes(each['x-role'])))).toEqual(
    [],
  );
});

test('each refuses no token, and that of every lower role', async () => {
  for (const operation of operations) {
    const lower = ROLES.slice(0, ROLES.indexOf(operation['x-role']));
    for (const role of [undefined, ...lower]) {
      const { status } = await server.api(addressOf(operation), { method: operation.method, token: tokens[role] });
      expect(status, `${operation.operationId} as ${role}`).toBe(role ? 403 : 401);
    }
  }
});

test("each answers as the document says, and never with the verdict's seed or a secret", async () => {
  const ajv = new Ajv({ strict: false, validateFormats: false });
  ajv.addSchema(document, 'api');
  const answered = new Set();
  for (const id of ['sample.1', 'sample.2', 'sample.3']) {
    for (const operation of readings().filter(({ path }) => id === VALUES.id || path.includes('{id}'))) {
      const address = addressOf(operation, { ...VALUES, id });
      const { status, body } = await server.api(address, { token: tokens.curator });
      expect(Object.keys(operation.responses), address).toContain(String(status));
      if (status === 200) answered.add(operation);
      for (const secret of secrets) expect(JSON.stringify(body), address).not.toContain(secret);
      if (typeof body === 'string') continue;
      const steps = ['paths', operation.path, 'get', 'responses', `${status}`, 'content', 'application/json', 'schema'];
      const validate = ajv.getSchema(
        `api#/${steps.map((step) => encodeURIComponent(step.replaceAll('/', '~1'))).join('/')}`,
      );
      expect(validate(body) ? [] : validate.errors, address).toEqual([]);
    }
  }
  expect(answered.size).toBeGreaterThan(25);
});

const ODD = ['\0', '../../x', "' or 1=1 --", '\ud7ff%', '9'.repeat(40), '99999999999', '-1'];

async function failuresOnOddValues({ api }, token) {
  const failures = [];
  for (const operation of readings()) {
    for (const { name, required } of operation.parameters ?? []) {
      for (const value of ODD) {
        const more = required ? '' : `&${new URLSearchParams({ [name]: value })}`;
        const address = addressOf(operation, { ...VALUES, [name]: value }) + more;
        if ((await api(address, { token })).status >= 500) failures.push(address);
      }
    }
  }
  return failures;
}

test('no odd value makes one fail, on either database', async () => {
  expect(await failuresOnOddValues(server, tokens.curator)).toEqual([]);
  const cli = await cliOn('PostgreSQL');
  const token = await newToken(cli, 'ada', 'curator');
  expect(await failuresOnOddValues(await served(cli), token)).toEqual([]);
});
