type Package = {
  name: string;
  /** The path of the te_probe crate, and a comment on it for whoever reads the manifest. */
  runtime: { path: string; comment: string };
  /** src/main.rs calls the library `candidate`, whatever the package's name. */
  hasProgram?: boolean;
};

/** A Cargo.toml with which plain cargo builds a candidate as grading does. Grading has a manifest of its own. */
export function plainManifest({ name, runtime, hasProgram }: Package): string {
  return `[package]
name = "${name}"
version = "0.1.0"
edition = "2024"
${hasProgram ? '\n# As src/main.rs names it.\n[lib]\nname = "candidate"\n' : ''}
# ${runtime.comment}
[dependencies]
te_probe = { path = ${JSON.stringify(runtime.path)} }

# As in grading.
[profile.release]
overflow-checks = true

[workspace]
`;
}
