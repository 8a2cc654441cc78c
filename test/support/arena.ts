import { call, modelServer } from './model-server.js';
import { sampleCli } from './sample.js';
import { served } from './served.js';

/** Reads a file for each question, and then answers with what `say` gives. */
export const afterReading = (say) => (request) =>
  request.messages.at(-1).role === 'user' ? [call('read_file', { path: 'c/zigzag.c' })] : say(request);

/** A server on the sample run, whose questions go to the scripted models `heron` and `ibis`. */
export async function servedArena(script) {
  const [cli, { url, requests }] = [await sampleCli(), await modelServer(script)];
  const start = () => served(cli, '--arena-model', 'heron', '--arena-model', 'ibis', '--base-url', url);
  return { ...(await start()), requests, start };
}
