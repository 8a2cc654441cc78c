import { parentPort, workerData } from 'node:worker_threads';
import { bradleyTerry } from '../../scores/bradley-terry.js';

parentPort?.postMessage(bradleyTerry(workerData));
