/** What code may do beyond computing, and the parts of libc that give it away. */
export const IN_LIBC = {
  programs: /^(_Fork|v?fork|forkpty|system|popen|f?exec[lv]p?e?|execveat|posix_spawnp?|daemon|wordexp)$/,
  network: /^(socket|socketpair|connect|bind|listen|accept4?|get(addr|name)info|gethostby\w+)$/,
  /** By their names. Reading or writing one that is open already, as standard input is, is not among these. */
  files:
    /^(__)?(f?open(at)?|freopen|creat|(open|scan|mk|rm|ch)dir(at)?|l?x?stat(x|v?fs)?|fstatat|(f|e|euid)?access(at)?|(un|sym|read)?link(at)?|remove|rename(at)?|truncate|ch(mod|own)|utimes?|mk(fifo|nod)|mk[do]?s?temps?|tmp(file|nam)|realpath|glob|n?ftw|shm_open)(64)?(_2|_chk)?$/,
  /** Reaching code that no symbol names. */
  loading: /^(dlm?open|dlv?sym|dl_iterate_phdr|syscall|(pkey_)?mprotect|memfd_create|ptrace|process_vm_\w+)$/,
  threads: /^(pthread_create|thrd_create|clone)$/,
  jumps: /^_*(sig)?longjmp(_chk)?$/,
};

export type Effect = keyof typeof IN_LIBC;

const IN_STD: Partial<Record<Effect, RegExp[]>> = {
  programs: [/^std::process::Command::/],
  network: [/^std::(os::unix::)?net::(\w+::)?((Tcp|Unix)(Stream|Listener)|UdpSocket|UnixDatagram|ToSocketAddrs)::/],
  files: [
    /^std::(os::unix::)?fs::([a-z_]+|File::(open|create|options)\w*|OpenOptions::(new|open)|DirBuilder::\w+)$/,
    /^std::path::Path::((try_)?exists|(symlink_)?metadata|is_(file|dir|symlink)|read_(dir|link)|canonicalize)$/,
    /^std::env::set_current_dir$/,
  ],
};

/** `name` is a symbol of libc, or a path in Rust's standard library. */
export function gives(effect: Effect, name: string): boolean {
  return [IN_LIBC[effect], ...(IN_STD[effect] ?? [])].some((pattern) => pattern.test(name));
}

/** Whether C that needs these symbols may have the effect. */
export function hasEffect({ needed }: { needed: Set<string> }, effect: Effect): boolean {
  return [...needed].some((name) => IN_LIBC[effect].test(name));
}
