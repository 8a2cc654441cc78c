//! The tapes that exploring has kept. Their folder is the sandbox's own, so they leave in a reply.

use crate::sandbox::files::names_in;
use crate::serve::Board;
use crate::wire::Writer;
use std::fs;
use std::path::Path;

const MOST_KEPT: usize = 20_000;

/// Puts them in place of the board's emits. A candidate can write there too, so any file may be amiss.
pub fn report_finds(folder: &str, board: Board) {
    board.emits.clear();
    let folder = Path::new(folder);
    for name in names_in(folder).unwrap_or_default().iter().take(MOST_KEPT) {
        let path = folder.join(name);
        let is_tape =
            |found: fs::Metadata| found.is_file() && found.len() <= super::LONGEST_TAPE as u64;
        if path.symlink_metadata().is_ok_and(is_tape) {
            let tape = fs::read(path).unwrap_or_default();
            board.emits.append(&Writer::default().bytes(&tape).0);
        }
    }
}
