//! trivet: a small scripting language for sums and reports.
//!
//! The C's tagged unions are enums, its counted references are `Rc`, and its `goto`s are `?`.
//! Texts, names of files and messages are bytes, which need not be UTF-8.

pub mod builtins;
pub mod command;
pub mod compiler;
pub mod fault;
pub mod files;
pub mod format;
pub mod lexer;
pub mod machine;
pub mod number;
pub mod operators;
pub mod probes;
pub mod program;
pub mod value;
