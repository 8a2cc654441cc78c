import { runProgram } from './program.js';

// npm moves to the package's folder, but the user's paths are relative to where they stood.
if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

const args = process.argv.slice(2);
await runProgram(args.length > 0 ? args : ['demo']);
