import { cargoCheck } from '../../graders/build/cargo.js';
import { STUB } from '../../graders/build/cut.js';
import { isError } from '../../graders/build/diagnostics.js';
import { buildRuntime } from '../../graders/build/runtime.js';
import { salvage } from '../../graders/build/salvage.js';
import type { Candidate } from '../../graders/candidate.js';
import { nameOf } from '../../graders/rust/parse.js';
import { EvaluatorError } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';
import type { Toolchain } from '../../system/toolchain.js';
import { adapt } from './adapt.js';
import { link } from './link.js';
import { fileOf, layOut, type Module, moduleNamer, programOf } from './modules.js';
import { rewrite } from './rewrite.js';
import type { Unit } from './unit.js';

/** Makes c2rust's output into a candidate that builds, and says what had to be left out of it. */
export async function makeCrate(
  toolchain: Toolchain,
  units: Unit[],
  isProgram = false,
): Promise<{ files: Candidate; leftOut: string[] }> {
  const name = moduleNamer();
  const adapted = units.map((unit) => name({ ...unit, rust: adapt(unit.rust) }));
  const compiling = await keepWhatCompiles(toolchain, adapted);
  const { modules, entries, missing } = link(compiling.modules, name);
  const files = { ...layOut(modules, entries), ...(isProgram && programOf(modules)) };
  return { files, leftOut: [...compiling.losses, ...missing] };
}

/** Left to the grader, salvage could cut a symbol that is linked to, and then no probe would build. */
async function keepWhatCompiles(
  toolchain: Toolchain,
  modules: Module[],
): Promise<{ modules: Module[]; losses: string[] }> {
  using scratch = scratchFolder();
  const crate = { toolchain, runtime: await buildRuntime(toolchain, 'candidate'), folder: scratch.path };
  const names = new Map(modules.map((module) => [fileOf(module), module.name]));
  const losses: string[] = [];
  let files = layOut(modules, new Map());

  for (;;) {
    const { ok, diagnostics } = await cargoCheck(crate, files);
    if (ok) break;
    const errors = diagnostics.filter(isError);
    const isOurs = errors.every(({ location }) => !names.has(location?.file ?? ''));
    const salvaged = isOurs ? undefined : salvage(files, errors);
    if (!salvaged) throw new EvaluatorError(`Could not adapt c2rust's output:\n${errors[0]?.rendered}`);
    for (const { file, line, what } of salvaged.losses) {
      const cause = errors.find(({ location }) => location?.file === file && location.line >= line);
      losses.push(`${what} in ${names.get(file)} (${cause?.message})`);
    }
    files = salvaged.candidate;
  }
  return { modules: modules.map((each) => ({ ...each, rust: harmlessAtStart(files[fileOf(each)] ?? '') })), losses };
}

/** Every module's initialiser runs before `main`, where a stub would end every probe. */
function harmlessAtStart(rust: string): string {
  return rewrite(rust, {
    function_item: (node) => (nameOf(node) === 'run_static_initializers' ? node.text.replace(STUB, '{}') : undefined),
  });
}
