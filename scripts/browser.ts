import { type Browser, chromium } from 'playwright-core';
import { EvaluatorError } from '../system/errors.js';
import { findProgram } from '../system/programs.js';

/** The machine's own Chromium, headless, for tests and benchmarks. */
export async function launchChromium(): Promise<Browser> {
  const executablePath = findProgram('chromium');
  if (!executablePath) throw new EvaluatorError('chromium is missing. npm test installs it.');
  return await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
