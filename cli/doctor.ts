import { Command } from 'commander';
import { installAdvice, installLine, planInstall } from '../system/install-plan.js';
import { type Check, checkRequirements } from '../system/requirements.js';
import { EXIT } from './exit-codes.js';
import { jsonOption } from './options.js';
import { print, printJsonOnce } from './output.js';

export const doctorCommand: Command = new Command('doctor')
  .description('check that this machine has the tools that grading needs')
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval doctor')
  .action(async ({ json }: { json?: boolean }): Promise<void> => {
    const checks = await checkRequirements();
    const plan = await planInstall(checks);
    const ok = checks.every((check) => check.ok || check.need === 'optional');
    if (json) {
      printJsonOnce({ ok, checks: checks.map(asJson), install: installLine(plan) ?? null });
    } else {
      print([...checks.map(asLine), '', installAdvice(plan)].join('\n').trim());
    }
    if (!ok) process.exitCode = EXIT.failed;
  });

function asLine(check: Check): string {
  const status = check.ok ? 'ok' : check.need === 'optional' ? 'optional' : 'FAILED';
  const detail = check.ok ? [check.version, check.path].filter(Boolean).join(' at ') : check.problem;
  return `${status.padEnd(10)}${check.name.padEnd(16)}${detail}`;
}

function asJson(check: Check): Record<string, string | boolean | null> {
  return {
    name: check.name,
    need: check.need,
    ok: check.ok,
    path: check.ok ? check.path : null,
    version: (check.ok && check.version) || null,
    problem: check.ok ? null : check.problem,
  };
}
