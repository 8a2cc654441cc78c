//! What c/shim.c calls. Every pointer comes from the shim and is valid for the call.

use crate::program::{self, Invocation};
use crate::{Probe, serve};
use std::borrow::Cow;
use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_void};

unsafe extern "C" {
    fn te_shim_run(probe: *mut c_void);
    fn te_shim_keep(data: *const u8, length: usize, terminate: bool);
    pub fn te_shim_main(count: i32, args: *const *const c_char, trace: *const c_char) -> !;
}

thread_local! {
    /// What a program probe has described so far.
    static INVOCATION: RefCell<Invocation> = RefCell::default();
}

/// Names are read only for a trace, since measuring a C string costs as much as a cheap probe.
unsafe fn label<'a>(probe: &Probe, name: *const c_char) -> Cow<'a, str> {
    if !probe.observer.wants_names() || name.is_null() {
        return Cow::Borrowed("");
    }
    unsafe { CStr::from_ptr(name) }.to_string_lossy()
}

/// C may give null for no bytes, which a slice may not hold.
unsafe fn bytes_at<'a>(data: *const u8, length: usize) -> &'a [u8] {
    match length {
        0 => &[],
        _ => unsafe { std::slice::from_raw_parts(data, length) },
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_serve(name: *const c_char, is_program: bool) {
    fn run(probe: &mut Probe) {
        unsafe { te_shim_run(std::ptr::from_mut(probe).cast()) }
    }
    fn describe_and_run(probe: &mut Probe) {
        // Exploring goes on after a probe that crashed half-way.
        INVOCATION.take();
        run(probe);
        program::conclude(probe, INVOCATION.take());
    }
    let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
    serve(&[(&name, if is_program { describe_and_run } else { run })]);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_stop(reason: *const c_char) -> ! {
    serve::stop(unsafe { CStr::from_ptr(reason) }.to_bytes())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_draw_int(
    probe: &mut Probe,
    name: *const c_char,
    min: i64,
    max: i64,
) -> i64 {
    if min > max {
        serve::stop(b"te_draw_int was given a min above its max");
    }
    probe.draw_int(&unsafe { label(probe, name) }, min, max)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_draw_float(probe: &mut Probe, name: *const c_char) -> f64 {
    probe.draw_float(&unsafe { label(probe, name) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_draw_buffer(
    probe: &mut Probe,
    name: *const c_char,
    max: usize,
    is_text: bool,
) {
    let name = unsafe { label(probe, name) };
    let value = if is_text {
        probe.draw_text(&name, max)
    } else {
        probe.draw_bytes(&name, max)
    };
    unsafe { te_shim_keep(value.as_ptr(), value.len(), is_text) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_emit_int(probe: &mut Probe, name: *const c_char, value: i64) {
    probe.emit_int(&unsafe { label(probe, name) }, value);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_emit_float(probe: &mut Probe, name: *const c_char, value: f64) {
    probe.emit_float(&unsafe { label(probe, name) }, value);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_emit_bytes(
    probe: &mut Probe,
    name: *const c_char,
    data: *const u8,
    length: usize,
) {
    let value = unsafe { bytes_at(data, length) };
    probe.emit_bytes(&unsafe { label(probe, name) }, value);
}

#[unsafe(no_mangle)]
extern "C" fn te_runtime_skip(probe: &mut Probe) {
    probe.skip();
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_arg(text: *const u8, length: usize) {
    let text = unsafe { bytes_at(text, length) };
    INVOCATION.with_borrow_mut(|invocation| invocation.args.push(text.into()));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_stdin(data: *const u8, length: usize) {
    let data = unsafe { bytes_at(data, length) };
    INVOCATION.with_borrow_mut(|invocation| invocation.stdin.extend(data));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_file(name: *const c_char, data: *const u8, length: usize) {
    let (name, data) = unsafe { (CStr::from_ptr(name).to_bytes(), bytes_at(data, length)) };
    INVOCATION.with_borrow_mut(|invocation| {
        invocation
            .files
            .entry(name.into())
            .or_default()
            .extend(data)
    });
}
