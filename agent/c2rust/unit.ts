/** One .c file of the project or one probe's, with all that it includes. */
export type Unit = {
  /** As the corpus names the file. */
  name: string;
  /** The probe that it defines, if it is a probe's. */
  probe?: string;
  /** Empty where c2rust gave up on the file. */
  rust: string;
  /** The symbols that the C defines, whether or not the Rust has them. */
  symbols: { external: string[]; local: string[] };
};
