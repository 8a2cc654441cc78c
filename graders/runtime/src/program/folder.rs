//! Where a program runs. Nothing that one input leaves there outlasts it.

use super::Invocation;
use crate::sandbox::Sandbox;
use crate::sandbox::files::{names_in, remove, unlock};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// What a program leaves beyond these is noted by name alone. It may have made a tree without end.
const DEEPEST_PATH: usize = 3000;
const MOST_BYTES_READ: u64 = 256 << 20;

pub struct Folder {
    root: PathBuf,
}

impl Folder {
    pub fn new() -> Folder {
        let root = match Sandbox::own() {
            Some(_) => "/tmp/.program".into(),
            None => format!("/tmp/translate-eval-program-{}", std::process::id()).into(),
        };
        Folder { root }
    }

    /// The working folder.
    pub fn work(&self) -> PathBuf {
        self.root.join("work")
    }

    /// Where an exploring build leaves what it reached.
    pub fn trace(&self) -> PathBuf {
        self.root.join("trace")
    }

    pub fn fill(&self, invocation: &Invocation) -> io::Result<()> {
        fs::create_dir(&self.root)?;
        fs::create_dir(self.work())?;
        fs::write(self.root.join("stdin"), &invocation.stdin)?;
        for (name, contents) in &invocation.files {
            let path = self.work().join(OsStr::from_bytes(name));
            if let Some(parent) = path.parent().filter(|_| name.contains(&b'/')) {
                fs::create_dir_all(parent)?;
            }
            fs::write(path, contents)?;
        }
        Ok(())
    }

    /// The program's three standard streams.
    pub fn open_streams(&self) -> io::Result<[File; 3]> {
        let output = |name| {
            File::options()
                .append(true)
                .create(true)
                .open(self.root.join(name))
        };
        Ok([
            File::open(self.root.join("stdin"))?,
            output("stdout")?,
            output("stderr")?,
        ])
    }

    pub fn bytes_printed(&self) -> u64 {
        let length = |name| fs::metadata(self.root.join(name)).map_or(0, |found| found.len());
        length("stdout") + length("stderr")
    }

    pub fn stdout(&self) -> io::Result<Vec<u8>> {
        contents_of(&self.root.join("stdout"), &mut { MOST_BYTES_READ })
    }

    pub fn stderr(&self) -> io::Result<Vec<u8>> {
        contents_of(&self.root.join("stderr"), &mut { MOST_BYTES_READ })
    }

    /// Visits all that the working folder holds, in order. The name of what is no file says what it is.
    pub fn walk(&self, visit: &mut dyn FnMut(&[u8], &[u8])) -> io::Result<()> {
        let work = self.work();
        let mut left = vec![work.clone()];
        let mut allowance = MOST_BYTES_READ;
        while let Some(path) = left.pop() {
            let name = path.strip_prefix(&work).unwrap_or(&path);
            let name = name.as_os_str().as_bytes();
            let kind = path.symlink_metadata().map(|found| found.file_type());
            if !kind.as_ref().is_ok_and(|kind| kind.is_dir()) {
                let note: &[u8] = match kind {
                    Ok(kind) if kind.is_file() => b"",
                    Ok(kind) if kind.is_symlink() => b" (a symbolic link)",
                    _ => b" (not a file)",
                };
                visit(&[name, note].concat(), &contents_of(&path, &mut allowance)?);
                continue;
            }
            if !name.is_empty() {
                visit(&[name, b"/"].concat(), b"");
            }
            if name.len() < DEEPEST_PATH {
                unlock(&path);
                left.extend(names_in(&path)?.iter().rev().map(|name| path.join(name)));
            }
        }
        Ok(())
    }

    /// A program may write anywhere in the sandbox's /tmp.
    pub fn clear(&self) -> io::Result<()> {
        Sandbox::own().map_or_else(|| remove(&self.root), Sandbox::clear_files)
    }
}

/// A file's bytes, or a link's target. What is gone, or is a pipe or the like, has none.
fn contents_of(path: &Path, allowance: &mut u64) -> io::Result<Vec<u8>> {
    match path.symlink_metadata() {
        Ok(found) if found.is_symlink() => Ok(fs::read_link(path)?.as_os_str().as_bytes().into()),
        Ok(found) if found.is_file() && found.len() <= *allowance => {
            *allowance -= found.len();
            fs::read(path).or_else(|_| {
                unlock(path);
                fs::read(path)
            })
        }
        _ => Ok(Vec::new()),
    }
}
