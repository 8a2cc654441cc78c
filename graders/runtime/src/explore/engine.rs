//! libFuzzer, and the meter on comparisons. Only builds that link c/explore.c have them.

use std::cell::Cell;
use std::ffi::{CString, c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

pub type TestOne = unsafe extern "C" fn(*const u8, usize) -> c_int;

type Step = unsafe extern "C" fn(*mut c_void);

pub const COMPARISONS_KEPT: usize = 64;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Comparison {
    pub operands: [u64; 2],
    pub bits: u32,
    pub is_constant: bool,
}

/// `struct engine` of c/engine.h.
#[repr(C)]
pub struct Engine {
    run: unsafe extern "C" fn(*mut c_int, *mut *mut *const c_char, TestOne) -> c_int,
    mutate: unsafe extern "C" fn(*mut u8, usize, usize) -> usize,
    survive: unsafe extern "C" fn(Step, *mut c_void),
    take_trace: Option<unsafe extern "C" fn(*const c_char, c_int) -> bool>,
    value_features: *mut u8,
    is_exploring: Cell<bool>,
    /// Comparisons made on the present input, and how many end the process.
    pub work: Cell<u64>,
    pub work_limit: Cell<u64>,
    /// A ring of the latest comparisons between unequal numbers, and how many there have been.
    pub unequal_count: Cell<usize>,
    pub unequal: [Cell<Comparison>; COMPARISONS_KEPT],
}

static ENGINE: AtomicPtr<Engine> = AtomicPtr::new(std::ptr::null_mut());

#[unsafe(no_mangle)]
extern "C" fn te_runtime_use_engine(engine: *mut Engine) {
    ENGINE.store(engine, Relaxed);
}

impl Engine {
    pub fn get() -> Option<&'static Engine> {
        // SAFETY: it is null, or the static of c/explore.c.
        unsafe { ENGINE.load(Relaxed).as_ref() }
    }

    /// Returns even where `work` panics, crashes, aborts or exits. What it owned is then leaked.
    pub fn survive(&self, mut work: &mut dyn FnMut()) {
        unsafe extern "C" fn call(work: *mut c_void) {
            // SAFETY: it is the pointer from below.
            let work = unsafe { &mut *work.cast::<&mut dyn FnMut()>() };
            let _ = panic::catch_unwind(AssertUnwindSafe(work));
        }
        // SAFETY: `work` outlives the call.
        unsafe { (self.survive)(call, (&raw mut work).cast()) }
    }

    /// Counts what a program reached as reached by the present input, and says whether it left a trace.
    pub fn take_trace(&self, path: &Path, status: c_int) -> bool {
        let path = CString::new(path.as_os_str().as_bytes()).unwrap_or_default();
        // SAFETY: the path outlives the call.
        self.take_trace
            .is_some_and(|take| unsafe { take(path.as_ptr(), status) })
    }

    pub fn run(&self, arguments: &[String], test_one: TestOne) {
        let owned: Vec<_> = arguments
            .iter()
            .flat_map(|argument| CString::new(&**argument))
            .collect();
        let mut pointers: Vec<_> = owned.iter().map(|argument| argument.as_ptr()).collect();
        self.is_exploring.set(true);
        // SAFETY: the arguments outlive the call.
        unsafe {
            (self.run)(
                &mut (pointers.len() as c_int),
                &mut pointers.as_mut_ptr(),
                test_one,
            )
        };
    }

    /// One of libFuzzer's own mutations, which know the operands of recent comparisons.
    pub fn mutate(&self, bytes: &mut Vec<u8>, longest: usize) {
        let length = bytes.len().min(longest);
        bytes.resize(longest.min(length + 64), 0);
        if !bytes.is_empty() {
            // SAFETY: it writes no more than the capacity that it is told.
            let length = unsafe { (self.mutate)(bytes.as_mut_ptr(), length, bytes.len()) };
            bytes.truncate(length);
        }
    }
}
