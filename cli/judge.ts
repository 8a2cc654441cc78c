import { Command } from 'commander';

export const judgeCommand: Command = new Command('judge');
