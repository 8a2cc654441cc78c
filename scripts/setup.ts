// Installs the system tools that are missing. Standard output belongs to the command that runs next.
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { EvaluatorError, messageOf } from '../system/errors.js';
import type { Lacking } from '../system/finding.js';
import { installAdvice, installLine, isRoot, planInstall } from '../system/install-plan.js';
import { findProgram } from '../system/programs.js';
import { type Check, checkRequirements, NEEDS_OF_USERS, type Need } from '../system/requirements.js';

type Missing = Check & Lacking;

try {
  await setUp({ forTests: process.argv.includes('--for-tests') });
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 3;
}

async function setUp({ forTests }: { forTests: boolean }): Promise<void> {
  const isNeeded = ({ need }: Missing): boolean => forTests || need !== 'optional';
  const needs: Need[] = forTests ? [...NEEDS_OF_USERS, 'testing'] : NEEDS_OF_USERS;
  const missing = await findMissing(needs);
  if (!missing.some(isNeeded)) return;

  console.error(problemsOf(missing));
  await (isRoot() ? installAsRoot(missing) : installWithConsent(missing));

  const left = (await findMissing(needs)).filter(isNeeded);
  if (left.length > 0) throw new EvaluatorError(`Set-up ran, but did not mend this:\n${problemsOf(left)}`);
}

/** What installing cannot mend is left for the command to report, so that `doctor` and `--no-sandbox` still run. */
async function findMissing(needs: Need[]): Promise<Missing[]> {
  return (await checkRequirements(needs)).filter((check): check is Missing => !check.ok && check.install !== undefined);
}

async function installAsRoot(missing: Missing[]): Promise<void> {
  // The plan depends on what apt offers. One broken source fails an update, yet the others may have all that we need.
  if (findProgram('apt-get')) await run('apt-get update');
  const plan = await planInstall(missing);
  const line = installLine(plan, { update: false });
  if (line === undefined) throw new EvaluatorError(installAdvice(plan));
  await install(line);
}

async function installWithConsent(missing: Missing[]): Promise<void> {
  const plan = await planInstall(missing);
  const line = installLine(plan);
  const canAsk = process.stdin.isTTY && process.stderr.isTTY;
  if (line === undefined || !canAsk) throw new EvaluatorError(installAdvice(plan));
  console.error(installAdvice(plan));
  if (!(await agrees('Run it now? [y/N] '))) throw new EvaluatorError('Nothing was installed.');
  await install(line);
}

async function install(line: string): Promise<void> {
  if (!(await run(line))) throw new EvaluatorError(`Set-up failed, for the reason above, while running:\n  ${line}`);
}

async function run(line: string): Promise<boolean> {
  console.error(`+ ${line}`);
  const { failed } = await execa('/bin/sh', ['-c', line], {
    // su reads its password from a terminal, but piped input is meant for the command that runs next.
    stdio: [process.stdin.isTTY ? 'inherit' : 'ignore', 2, 2],
    env: { DEBIAN_FRONTEND: 'noninteractive' },
    reject: false,
  });
  return !failed;
}

function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    terminal.once('close', () => resolve(false));
    terminal.question(question, (answer) => {
      resolve(/^y(es)?$/i.test(answer.trim()));
      terminal.close();
    });
  });
}

function problemsOf(missing: Missing[]): string {
  return missing.map(({ problem }) => problem).join('\n');
}
