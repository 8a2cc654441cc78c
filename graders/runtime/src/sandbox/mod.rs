//! The sandbox, as its first process sees it. No other process in there can end or stop the first,
//! and the first can end all others at once. So it keeps the limits that hold for the whole sandbox,
//! which the kernel offers only with cgroups.

pub mod files;
pub mod processes;
mod programs;
mod warden;

use crate::serve::{libc, usage};
use processes::Process;
pub use programs::forbid_programs;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::sync::OnceLock;
pub use warden::ward;

const MOST_THREADS: usize = 1024;
const MOST_MEMORY: u64 = 12 << 30;
const MOST_FILES: u64 = 100_000;
const MOST_FILE_BYTES: u64 = 1 << 30;

const TMP: &str = "/tmp";

pub struct Sandbox {
    /// What /tmp held at the start. Nothing inside can change these.
    mounted: Vec<OsString>,
}

impl Sandbox {
    /// Nothing where there is no sandbox. The first call comes before any fork.
    pub fn own() -> Option<&'static Sandbox> {
        static OWN: OnceLock<Option<Sandbox>> = OnceLock::new();
        let look = || Sandbox {
            mounted: files::names_in(Path::new(TMP)).unwrap_or_default(),
        };
        OWN.get_or_init(|| (std::process::id() == 1).then(look))
            .as_ref()
    }

    /// All the other processes, or else which limit they have passed. `fresh` is one more folder
    /// that they can write to.
    pub fn inspect(&self, fresh: Option<&str>) -> Result<Vec<Process>, &'static str> {
        let others = processes::all().filter(|process| process.id != 1);
        let others: Vec<_> = others.take(MOST_THREADS + 1).collect();
        if others.iter().map(|each| each.threads).sum::<usize>() > MOST_THREADS {
            return Err("too many threads or processes");
        }
        if others.iter().map(|each| each.memory).sum::<u64>() > MOST_MEMORY {
            return Err("too much memory");
        }
        let mut usages = fresh.into_iter().chain([TMP]).map(files::usage_of);
        if usages.any(|usage| usage.files > MOST_FILES || usage.bytes > MOST_FILE_BYTES) {
            return Err("too many or too large files");
        }
        Ok(others)
    }

    /// Ends every other process, and removes what they left.
    pub fn sweep(&self) -> io::Result<()> {
        libc::kill(-1, libc::SIGKILL);
        while usage::wait(-1, &mut 0, libc::WALL) > 0 {}
        self.clear_files()
    }

    pub fn clear_files(&self) -> io::Result<()> {
        let tmp = Path::new(TMP);
        files::unlock(tmp);
        let names = files::names_in(tmp)?;
        let mut added = names.iter().filter(|name| !self.mounted.contains(name));
        added.try_for_each(|name| files::remove(&tmp.join(name)))
    }
}
