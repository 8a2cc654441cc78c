import { BlockList, isIP, isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { InputError } from '../../system/errors.js';
import type { ServeOptions } from '../options.js';

export type Exposure = {
  needsToken: boolean;
  /** Whether a request may name this host, given as a URL has it. */
  answersTo: (host: string) => boolean;
  /** Names that a proxy may have taken out of the Host header. */
  aliases: string[];
};

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

/** Who can reach a server that listens on this address. */
export function exposureOf(address: string, { host, allowHosts = [], requireToken = false }: ServeOptions): Exposure {
  const aliases = allowHosts.map(hostOf);
  const isLocal = isLoopback(address);
  const names = ['localhost', host.toLowerCase(), ...aliases, ...(isLocal ? [] : [hostname().toLowerCase()])];
  return {
    // Another name for a server on loopback is a proxy's, whose callers only look local.
    needsToken: requireToken || !isLocal || aliases.length > 0,
    answersTo(name) {
      // A foreign page can make its name lead here, but not an address.
      const literal = name.replace(/^\[(.*)\]$/, '$1');
      return names.includes(name) || (isIP(literal) > 0 && (!isLocal || isLoopback(literal)));
    },
    aliases,
  };
}

function isLoopback(address: string): boolean {
  return LOOPBACK.check(address, isIPv6(address) ? 'ipv6' : 'ipv4');
}

function hostOf(text: string): string {
  const url = text.includes('://') ? text : `http://${text}`;
  if (URL.canParse(url) && !text.includes('*')) return new URL(url).hostname;
  throw new InputError(`--allow-host takes one name, such as eval.example.org, and not "${text}".`);
}
