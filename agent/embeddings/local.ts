import { existsSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { EvaluatorError, InputError, messageOf } from '../../system/errors.js';
import { type Encoder, evenPieces, type Piece } from './encoder.js';
import { loadTransformers, type Model, type Tokenizer, type Transformers } from './transformers.js';

const MINI_LM = 'Xenova/all-MiniLM-L6-v2';

const MODEL_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'onnx/model.onnx'];

/** MiniLM takes 512 tokens, but is meant for no more than this. */
const WINDOW = 256;

/** A BERT-family model in ONNX form, by its name on the hub or its folder. It is loaded when first needed. */
export function localEncoder(name: string = MINI_LM): Encoder {
  const { source, versions } = locate(name);
  let loading: ReturnType<typeof load> | undefined;
  return {
    name,
    identity: { source, versions },
    async encode(texts, onActivity) {
      onActivity(`loading ${name}`);
      loading ??= load(source);
      const encodeOne = await loading;
      const encoded: Piece[][] = [];
      for (const text of texts) {
        onActivity(`function ${encoded.length + 1} of ${texts.length}`);
        encoded.push(await encodeOne(text));
      }
      return encoded;
    },
  };
}

/** `versions` tell when a folder's files have changed. */
function locate(name: string): { source: string; versions?: number[][] } {
  if (existsSync(name)) {
    const absent = MODEL_FILES.filter((file) => !existsSync(join(name, file)));
    if (absent.length > 0) throw new InputError(`${name} is not a model's folder: it has no ${absent.join(', ')}.`);
    const versions = MODEL_FILES.map((file) => statSync(join(name, file))).map(({ size, mtimeMs }) => [size, mtimeMs]);
    return { source: resolve(name), versions };
  }
  if (name === basename(MINI_LM)) return { source: MINI_LM };
  if (/^\w[\w.-]*\/[\w.-]+$/.test(name)) return { source: name };
  throw new InputError(
    `The embedding model "${name}" is not a folder, a name in the models file, or a hub name such as ${MINI_LM}. ` +
      'If an endpoint serves it, give --base-url.',
  );
}

async function load(source: string): Promise<(text: string) => Promise<Piece[]>> {
  const transformers = loadTransformers();
  const { model, tokenizer } = await fetchModel(transformers, source);
  const [start = 0, end = 0] = tokenizer.encode('', { add_special_tokens: true });
  const longest = Math.min(WINDOW, tokenizer.model_max_length) - 2;
  const tensorOf = (row: number[]) => new transformers.Tensor('int64', row.map(BigInt), [1, row.length]);

  return async (text) => {
    const pieces: Piece[] = [];
    for (const tokens of evenPieces(tokenizer.encode(text, { add_special_tokens: false }), longest)) {
      const ids = [start, ...tokens, end];
      const output = await model({ input_ids: tensorOf(ids), attention_mask: tensorOf(ids.map(() => 1)) });
      if (!output.last_hidden_state) throw new InputError(`${source} is not an embedding model.`);
      pieces.push({ vector: [...output.last_hidden_state.mean(1).data], length: ids.length });
    }
    return pieces;
  };
}

async function fetchModel(
  { AutoModel, AutoTokenizer, env }: Transformers,
  source: string,
): Promise<{ model: Model; tokenizer: Tokenizer }> {
  try {
    const options = { dtype: 'fp32', session_options: { intraOpNumThreads: availableParallelism() } };
    const model = await AutoModel.from_pretrained(source, options);
    return { model, tokenizer: await AutoTokenizer.from_pretrained(source) };
  } catch (error) {
    const problem = `Cannot load ${source}: ${messageOf(error)}`;
    if (existsSync(source)) throw new InputError(problem);
    const isAbsent = error instanceof Error && error.name === 'ModelFileNotFoundError';
    if (isAbsent && !env.allowRemoteModels) {
      throw new InputError(`HF_HUB_OFFLINE is set, and ${source} is not in ${env.cacheDir}.`);
    }
    const advice = `It is kept in ${env.cacheDir}. For another hub, set HF_ENDPOINT, or give --embedding-model a folder.`;
    throw new (isAbsent ? InputError : EvaluatorError)(`${problem}\n${advice}`);
  }
}
