import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { EvaluatorError, hasCode, InputError, messageOf } from '../../system/errors.js';
import { packageRoot } from '../../system/paths.js';
import { shellWord } from '../../system/text.js';

export type Tokenizer = {
  model_max_length: number;
  encode: (text: string, options: { add_special_tokens: boolean }) => number[];
};

export type Tensor = { mean: (dimension: number) => { data: Float32Array } };

export type Model = (inputs: Record<string, Tensor>) => Promise<{ last_hidden_state?: Tensor }>;

/** What we use of the package, whose own types are not there until it is installed. */
export type Transformers = {
  env: { remoteHost: string; cacheDir: string; allowRemoteModels: boolean };
  AutoTokenizer: { from_pretrained: (name: string) => Promise<Tokenizer> };
  AutoModel: { from_pretrained: (name: string, options: object) => Promise<Model> };
  Tensor: new (type: 'int64', data: bigint[], dimensions: number[]) => Tensor;
};

const PACKAGE = '@huggingface/transformers';

const require = createRequire(import.meta.url);

/** The optional package, set up by the variables that Hugging Face's own tools read. */
export function loadTransformers(): Transformers {
  const transformers = requireOptional();
  const { HF_ENDPOINT, HF_HUB_OFFLINE = '', HF_HUB_CACHE, HF_HOME, XDG_CACHE_HOME } = process.env;
  const cache = HF_HUB_CACHE || HF_HOME || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
  // Its layout is not that of the hub's client.
  transformers.env.cacheDir = resolve(cache, 'transformers.js');
  transformers.env.allowRemoteModels = !/^(1|on|yes|true)$/i.test(HF_HUB_OFFLINE);
  if (HF_ENDPOINT) transformers.env.remoteHost = HF_ENDPOINT;
  return transformers;
}

/**
 * It goes in a folder of the user's, so the line is the same however we were installed, needs no root, and outlasts
 * `npm ci`. Its install script would only fetch CUDA.
 */
export function installLine(): string {
  const version: string = require(join(packageRoot, 'package.json')).peerDependencies[PACKAGE];
  return `npm install --prefix ${shellWord(optionalFolder())} --ignore-scripts ${PACKAGE}@${version}`;
}

function requireOptional(): Transformers {
  const advice = `run:\n  ${installLine()}\nOr embed at an endpoint, with --embedding-model and --base-url.`;
  try {
    return require(require.resolve(PACKAGE, { paths: [optionalFolder(), packageRoot] }));
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    if (hasCode(error, 'MODULE_NOT_FOUND') && cause?.includes(`'${PACKAGE}'`)) {
      throw new InputError(`A local embedding model needs an optional package of 0.5 GB. To install it, ${advice}`);
    }
    throw new EvaluatorError(`Cannot load ${PACKAGE}: ${cause}\nDelete ${optionalFolder()}, and ${advice}`);
  }
}

function optionalFolder(): string {
  return resolve(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'translate-eval');
}
