//! Keeps a candidate from running a program, be it one that it has written out itself.

use crate::serve::libc;
use std::ffi::c_ulong;

/// `struct sock_filter`: an operation, how far to jump if it holds and if not, and its operand.
#[repr(C)]
struct Instruction(u16, u8, u8, u32);

#[repr(C)]
struct Filter(u16, *const Instruction);

const LOAD: u16 = 0x20;
const JUMP_IF_EQUAL: u16 = 0x15;
const RETURN: u16 = 0x06;
const ALLOW: u32 = 0x7fff_0000;
const PERMISSION_DENIED: u32 = 0x0005_0000 | 13;

const SET_FILTER: c_ulong = 1;
/// Older kernels would otherwise slow the process down, against attacks on its own memory.
const ALLOW_SPECULATION: c_ulong = 4;

/// Makes `execve` fail from now on, which is how `std` and libc start any program. The launcher
/// uses `execveat`, which takes unsafe code. A kernel without seccomp leaves this to the rules.
pub fn forbid_programs() {
    let instructions = [
        Instruction(LOAD, 0, 0, 0),
        Instruction(JUMP_IF_EQUAL, 0, 1, libc::call::EXECVE as u32),
        Instruction(RETURN, 0, 0, PERMISSION_DENIED),
        Instruction(RETURN, 0, 0, ALLOW),
    ];
    let filter = Filter(instructions.len() as u16, instructions.as_ptr());
    // SAFETY: the kernel copies the filter, which is as long as it says.
    unsafe { libc::syscall(libc::call::SECCOMP, SET_FILTER, ALLOW_SPECULATION, &filter) };
}
