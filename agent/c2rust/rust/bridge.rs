//! te_probe.h on top of `te_probe::Probe`, for the transpiled probes to call.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use te_probe::Probe;

/// What a `te_probe *` points to. It keeps what is drawn until the probe returns.
pub struct Run<'a> {
    probe: &'a mut Probe,
    drawn: Vec<Vec<u128>>,
}

#[repr(C)]
struct Bytes {
    data: *const u8,
    len: usize,
}

impl<'a> Run<'a> {
    pub fn new(probe: &'a mut Probe) -> Self {
        let drawn = Vec::new();
        Self { probe, drawn }
    }

    /// A copy that ends in a NUL, and is aligned as the C's is by `malloc`.
    fn keep(&mut self, bytes: &[u8]) -> *const u8 {
        let mut copy = vec![0u128; bytes.len() / size_of::<u128>() + 1];
        let data = copy.as_mut_ptr().cast::<u8>();
        unsafe { data.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        self.drawn.push(copy);
        data
    }
}

unsafe fn label<'a>(name: *const c_char) -> Cow<'a, str> {
    if name.is_null() {
        return Cow::Borrowed("");
    }
    unsafe { CStr::from_ptr(name) }.to_string_lossy()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_draw_int(run: &mut Run, name: *const c_char, min: i64, max: i64) -> i64 {
    run.probe.draw_int(&unsafe { label(name) }, min, max)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_draw_float(run: &mut Run, name: *const c_char) -> f64 {
    run.probe.draw_float(&unsafe { label(name) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_draw_bytes(run: &mut Run, name: *const c_char, max: usize) -> Bytes {
    let bytes = run.probe.draw_bytes(&unsafe { label(name) }, max);
    let (data, len) = (run.keep(&bytes), bytes.len());
    Bytes { data, len }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_draw_text(run: &mut Run, name: *const c_char, max: usize) -> *const u8 {
    let text = run.probe.draw_text(&unsafe { label(name) }, max);
    run.keep(&text)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_emit_int(run: &mut Run, name: *const c_char, value: i64) {
    run.probe.emit_int(&unsafe { label(name) }, value);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_emit_float(run: &mut Run, name: *const c_char, value: f64) {
    run.probe.emit_float(&unsafe { label(name) }, value);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_emit_bytes(run: &mut Run, name: *const c_char, at: *const u8, len: usize) {
    // C may give NULL for no bytes, which a slice may not hold.
    let bytes = match len {
        0 => &[],
        _ => unsafe { std::slice::from_raw_parts(at, len) },
    };
    run.probe.emit_bytes(&unsafe { label(name) }, bytes);
}

#[unsafe(no_mangle)]
extern "C" fn te_skip(run: &mut Run) {
    run.probe.skip();
}
