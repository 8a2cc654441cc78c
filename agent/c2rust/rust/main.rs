//! Calls the transpiled `main` as C's start-up code would.

use candidate as _;
use std::ffi::{CString, c_char, c_int};
use std::os::unix::ffi::OsStringExt;
use std::ptr::null_mut;

unsafe extern "C" {
    #[link_name = "MAIN"]
    fn transpiled(argc: c_int, argv: *mut *mut c_char, variables: *mut *mut c_char) -> c_int;
}

fn main() {
    let args = std::env::args_os().flat_map(|arg| CString::new(arg.into_vec()));
    let argv: Vec<_> = args.map(CString::into_raw).chain([null_mut()]).collect();
    let (argv, variables) = (argv.leak(), vec![null_mut()].leak());
    let argc = argv.len() as c_int - 1;
    std::process::exit(unsafe { transpiled(argc, argv.as_mut_ptr(), variables.as_mut_ptr()) })
}
