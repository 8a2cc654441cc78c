//! The Rust half of both-sides.c.

#[path = "right/src/work.rs"]
mod work;

#[unsafe(no_mangle)]
unsafe extern "C" fn rust_trivial(data: *const u8, length: usize) -> u64 {
    work::trivial(unsafe { std::slice::from_raw_parts(data, length) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rust_busy(data: *const u8, length: usize) -> u64 {
    work::busy(unsafe { std::slice::from_raw_parts(data, length) })
}
