//! Looks at, and removes, files that untrusted code has made.

use crate::serve::libc;
use std::ffi::{CString, OsString};
use std::fs::{self, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

pub struct Usage {
    pub files: u64,
    pub bytes: u64,
}

/// Of the whole file system that holds this folder, with files that are open but have no name.
pub fn usage_of(folder: &str) -> Usage {
    let mut found = libc::FileSystem::default();
    // SAFETY: it reads the path, and writes only `found`.
    unsafe {
        libc::statvfs(
            CString::new(folder).unwrap_or_default().as_ptr(),
            &mut found,
        )
    };
    Usage {
        files: found.files.saturating_sub(found.free_files),
        bytes: found.blocks.saturating_sub(found.free_blocks) * found.block_size,
    }
}

pub fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}

pub fn remove(path: &Path) -> io::Result<()> {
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
pub fn unlock(path: &Path) {
    let _ = fs::set_permissions(path, Permissions::from_mode(0o700));
}
