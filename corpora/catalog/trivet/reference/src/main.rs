use std::env::args_os;
use std::os::unix::ffi::OsStringExt;
use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<_> = args_os().skip(1).map(OsStringExt::into_vec).collect();
    candidate::command::main(&args).into()
}
