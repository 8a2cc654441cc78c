/** What code may do beyond computing: the parts of libc that give it away, and those of Rust's standard library. */
const EFFECTS = {
  programs: [
    /^(_Fork|v?fork|forkpty|system|popen|f?exec[lv]p?e?|execveat|posix_spawnp?|daemon|wordexp)$/,
    /^std::process::Command::/,
  ],
  network: [
    /^(socket|socketpair|connect|bind|listen|accept4?|get(addr|name)info|gethostby\w+)$/,
    /^std::(os::unix::)?net::(\w+::)?((Tcp|Unix)(Stream|Listener)|UdpSocket|UnixDatagram|ToSocketAddrs)::/,
  ],
  /** By their names. Reading or writing one that is open already, as standard input is, is not among these. */
  files: [
    /^(__)?(f?open(at)?|freopen|creat|(open|scan|mk|rm|ch)dir(at)?|l?x?stat(x|v?fs)?|fstatat|(f|e|euid)?access(at)?|(un|sym|read)?link(at)?|remove|rename(at)?|truncate|ch(mod|own)|utimes?|mk(fifo|nod)|mk[do]?s?temps?|tmp(file|nam)|realpath|glob|n?ftw|shm_open)(64)?(_2|_chk)?$/,
    /^std::(os::unix::)?fs::([a-z_]+|File::(open|create|options)\w*|OpenOptions::open|OpenOptions::new|DirBuilder::\w+)$/,
    /^std::path::Path::((try_)?exists|(symlink_)?metadata|is_(file|dir|symlink)|read_(dir|link)|canonicalize)$/,
    /^std::env::set_current_dir$/,
  ],
  /** Reaching code that no symbol names. */
  loading: [/^(dlm?open|dlv?sym|dl_iterate_phdr|syscall|(pkey_)?mprotect|memfd_create|ptrace|process_vm_\w+)$/],
  threads: [/^(pthread_create|thrd_create|clone)$/],
  jumps: [/^_*(sig)?longjmp(_chk)?$/],
};

export type Effect = keyof typeof EFFECTS;

/** `name` is a symbol of libc, or a path in Rust's standard library. */
export function gives(effect: Effect, name: string): boolean {
  return EFFECTS[effect].some((pattern) => pattern.test(name));
}

/** Whether C that needs these symbols may have the effect. */
export function hasEffect({ needed }: { needed: Set<string> }, effect: Effect): boolean {
  return [...needed].some((name) => gives(effect, name));
}
