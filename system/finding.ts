/** What looking for one tool showed. */
export type Finding = Found | Lacking;

export type Found = { ok: true; path: string; version?: string };

/** `problem` is whole sentences. Without `install`, no installing would help, and the problem says what would. */
export type Lacking = { ok: false; problem: string; install?: Install };

/** Debian packages, or Rust or a compiler's clippy, whose best source depends on the machine. */
export type Install = { packages: string[] } | { clippyFor: string } | 'rust';
