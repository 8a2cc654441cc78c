//! What /proc says of the processes that it shows.

use std::fs;
use std::path::Path;
use std::time::Duration;

/// The smallest that Linux has, so that memory is never overstated.
const PAGE_BYTES: u64 = 4096;

pub struct Process {
    pub id: i32,
    pub group: i32,
    /// Its own, and that of the children which it has waited for.
    pub cpu: Duration,
    pub threads: usize,
    pub memory: u64,
}

pub fn all() -> impl Iterator<Item = Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let fields: Vec<u64> = stat_fields(&entry.path())?
            .split(' ')
            .map(|field| field.parse().unwrap_or(0))
            .collect();
        Some(Process {
            id,
            group: *fields.get(2)? as i32,
            cpu: Duration::from_millis(fields.get(11..15)?.iter().sum::<u64>() * 10),
            threads: *fields.get(17)? as usize,
            memory: fields.get(21)? * PAGE_BYTES,
        })
    })
}

impl Process {
    /// Whether no thread is running, waiting for a core or reading from the disk.
    pub fn is_asleep(&self) -> bool {
        let threads = fs::read_dir(format!("/proc/{}/task", self.id));
        !(threads.into_iter().flatten().flatten())
            .filter_map(|thread| stat_fields(&thread.path()))
            .any(|fields| fields.starts_with(['R', 'D']))
    }
}

/// The fields of a `stat` file that follow the command's name, starting with the state.
fn stat_fields(folder: &Path) -> Option<String> {
    let stat = fs::read(folder.join("stat")).ok()?;
    let text = String::from_utf8_lossy(&stat);
    Some(text.rsplit_once(") ")?.1.to_owned())
}
