//! What c/shim.c calls. Every pointer comes from the shim and is valid for the call.

use crate::{Probe, serve};
use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};

unsafe extern "C" {
    fn te_shim_run(probe: *mut c_void);
    fn te_shim_keep(data: *const u8, length: usize, terminate: bool);
}

/// Names are read only for a trace, since measuring a C string costs as much as a cheap probe.
unsafe fn label<'a>(probe: &Probe, name: *const c_char) -> Cow<'a, str> {
    if !probe.observer.wants_names() || name.is_null() {
        return Cow::Borrowed("");
    }
    unsafe { CStr::from_ptr(name) }.to_string_lossy()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_serve(name: *const c_char) {
    let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
    serve(&[(&name, |probe| unsafe {
        te_shim_run(std::ptr::from_mut(probe).cast())
    })]);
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
    let value = if length == 0 {
        &[]
    } else {
        unsafe { std::slice::from_raw_parts(data, length) }
    };
    probe.emit_bytes(&unsafe { label(probe, name) }, value);
}

#[unsafe(no_mangle)]
extern "C" fn te_runtime_skip(probe: &mut Probe) {
    probe.skip();
}
