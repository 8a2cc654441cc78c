//! A process that does nothing but start programs. It parts from its parent before any probe has
//! run, so each program begins as a new one would, whatever a probe or libFuzzer has done since.

use super::{Setup, or_give_up};
use crate::serve::{Board, libc};
use crate::wire::{Reader, Writer};
use std::ffi::{CString, OsString, c_char};
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::{env, ptr};

/// `argv[0]`, which a program may print.
const NAME: &[u8] = b"program";

/// More descriptors than the runtime ever has open.
const DESCRIPTORS: i32 = 16;

pub enum Program {
    /// The `main` that this executable was linked with. A fork costs less than loading it anew.
    #[cfg(feature = "oracle")]
    Linked,
    Executable(CString),
}

impl Program {
    pub fn named(name: OsString) -> Program {
        #[cfg(feature = "oracle")]
        if name == "main" {
            return Program::Linked;
        }
        Program::Executable(CString::new(name.into_vec()).unwrap_or_default())
    }
}

pub struct Launcher(UnixStream);

impl Launcher {
    pub fn start(setup: &Setup, board: Board) -> io::Result<Launcher> {
        let (ours, theirs) = UnixStream::pair()?;
        if fork()? == 0 {
            drop(ours);
            while launch_next(&theirs, setup, board).is_ok() {}
            libc::_exit(0);
        }
        // A coverage build writes its profile at exit, and only what the program reaches may count.
        extern "C" fn leave() {
            libc::_exit(0)
        }
        libc::atexit(leave);
        Ok(Launcher(ours))
    }

    /// Runs the program to its end, in the folder as it has been filled.
    pub fn run(&self, args: &[Vec<u8>]) -> io::Result<ExitStatus> {
        let mut list = Writer::default();
        list.u32(args.len() as u32);
        for arg in args {
            list.bytes(arg);
        }
        (&self.0).write_all(&Writer::default().bytes(&list.0).0)?;
        let status = i32::from_le_bytes(read_array(&self.0)?);
        match status {
            ..0 => Err(io::Error::from_raw_os_error(-status)),
            _ => Ok(ExitStatus::from_raw(status)),
        }
    }
}

/// Answers with the status of `wait`, or with an error's number negated.
fn launch_next(mut parent: &UnixStream, setup: &Setup, board: Board) -> io::Result<()> {
    let mut message = vec![0; u32::from_le_bytes(read_array(parent)?) as usize];
    parent.read_exact(&mut message)?;
    let args = Reader(&message).list(Reader::bytes).unwrap_or_default();
    let status = match fork() {
        Ok(0) => or_give_up(board, become_program(setup, &args)),
        Ok(pid) => wait_for(pid, board),
        Err(error) => -error.raw_os_error().unwrap_or(1),
    };
    parent.write_all(&status.to_le_bytes())
}

fn wait_for(pid: i32, board: Board) -> i32 {
    let (mut status, mut usage) = (0, libc::Usage::default());
    // SAFETY: it writes only the status and the usage.
    unsafe { libc::wait4(pid, &mut status, 0, &mut usage) };
    board.cpu_micros.add(usage.cpu_micros());
    status
}

/// Returns only an error.
fn become_program(setup: &Setup, args: &[&[u8]]) -> io::Result<i32> {
    let streams = setup.folder.open_streams()?;
    env::set_current_dir(setup.folder.work())?;
    let owned = [NAME].iter().chain(args).map(|&arg| CString::new(arg));
    let owned = owned.collect::<Result<Vec<_>, _>>()?;
    let argv = pointers_to(&owned);
    let trace = CString::new(setup.folder.trace().into_os_string().into_vec())?;
    let is_exploring = crate::explore::Engine::get().is_some();
    // SAFETY: this process never returns to the code that uses these descriptors, and the lists
    // end in null.
    unsafe {
        for (number, stream) in (0..).zip(&streams) {
            libc::dup2(stream.as_raw_fd(), number);
        }
        std::mem::forget(streams);
        for descriptor in 3..DESCRIPTORS {
            libc::close(descriptor);
        }
        match &setup.program {
            #[cfg(feature = "oracle")]
            Program::Linked => crate::c_api::te_shim_main(
                owned.len() as i32,
                argv.as_ptr(),
                if is_exploring {
                    trace.as_ptr()
                } else {
                    ptr::null()
                },
            ),
            Program::Executable(path) => {
                let variable = [CString::new([b"TE_TRACE=", trace.as_bytes()].concat())?];
                let environment = pointers_to(&variable[..is_exploring.into()]);
                // Not `execve`, which the program may be forbidden.
                libc::syscall(
                    libc::call::EXECVEAT,
                    libc::AT_FDCWD,
                    path.as_ptr(),
                    argv.as_ptr(),
                    environment.as_ptr(),
                    0_i64,
                );
            }
        }
    }
    Err(io::Error::last_os_error())
}

fn pointers_to(strings: &[CString]) -> Vec<*const c_char> {
    let pointers = strings.iter().map(|string| string.as_ptr());
    pointers.chain([ptr::null()]).collect()
}

/// The child dies with its parent.
fn fork() -> io::Result<i32> {
    // SAFETY: no probe has run in this process, so it has one thread.
    match unsafe { libc::fork() } {
        ..0 => Err(io::Error::last_os_error()),
        0 => {
            // SAFETY: it takes one number.
            unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as std::ffi::c_ulong) };
            Ok(0)
        }
        pid => Ok(pid),
    }
}

fn read_array<const N: usize>(mut stream: &UnixStream) -> io::Result<[u8; N]> {
    let mut array = [0; N];
    stream.read_exact(&mut array)?;
    Ok(array)
}
