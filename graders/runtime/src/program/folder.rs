//! Where a program runs. Nothing that one input leaves there outlasts it.

use super::Invocation;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// What a program leaves beyond these is noted by name alone. It may have made a tree without end.
const DEEPEST_PATH: usize = 3000;
const MOST_BYTES_READ: u64 = 256 << 20;

pub struct Folder {
    root: PathBuf,
    /// What /tmp held at the start, where it is the sandbox's own. A program may write there too.
    mounted: Option<Vec<OsString>>,
}

impl Folder {
    pub fn new(owns_tmp: bool) -> Folder {
        let mounted = owns_tmp.then(|| names_in(Path::new("/tmp")).unwrap_or_default());
        let root = match mounted {
            Some(_) => "/tmp/.program".into(),
            None => format!("/tmp/translate-eval-program-{}", std::process::id()).into(),
        };
        Folder { root, mounted }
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

    /// Visits all that the working folder holds, in order. A folder's name ends in a slash.
    pub fn walk(&self, visit: &mut dyn FnMut(&[u8], &[u8])) -> io::Result<()> {
        let work = self.work();
        let mut left = vec![work.clone()];
        let mut allowance = MOST_BYTES_READ;
        while let Some(path) = left.pop() {
            let name = path.strip_prefix(&work).unwrap_or(&path);
            let name = name.as_os_str().as_bytes();
            if !path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
                visit(name, &contents_of(&path, &mut allowance)?);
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

    pub fn clear(&self) -> io::Result<()> {
        let Some(mounted) = &self.mounted else {
            return remove(&self.root);
        };
        let tmp = Path::new("/tmp");
        let names = names_in(tmp).or_else(|_| {
            unlock(tmp);
            names_in(tmp)
        })?;
        let mut added = names.iter().filter(|name| !mounted.contains(name));
        added.try_for_each(|name| remove(&tmp.join(name)))
    }
}

fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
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

fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Ok(found) if found.is_dir() => fs::remove_dir_all(path).or_else(|_| {
            unlock(path);
            let names = names_in(path)?;
            names.iter().try_for_each(|name| remove(&path.join(name)))?;
            fs::remove_dir(path)
        }),
        _ => fs::remove_file(path),
    }
}

/// A program may take away its own right to read what it made.
fn unlock(path: &Path) {
    let _ = fs::set_permissions(path, Permissions::from_mode(0o700));
}
