// This is `check` and `te-test`. It is copied into the sandbox, so it may import nothing of ours.
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

// A socket's path may be only 107 bytes long.
process.chdir(fileURLToPath(new URL('.', import.meta.url)));
const socket = connect('socket');
socket.write(`${JSON.stringify(process.argv.slice(2))}\n`);
const { output, isError } = JSON.parse(await text(socket)) as { output: string; isError: boolean };
process.stdout.on('error', () => {}).write(`${output}\n`);
process.exitCode = isError ? 1 : 0;
