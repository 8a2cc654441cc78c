//! One run of a program: its arguments, its standard input and the files that it finds.

use crate::{LONGEST_DRAW, Probe};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Invocation {
    pub args: Vec<Vec<u8>>,
    pub stdin: Vec<u8>,
    pub files: BTreeMap<Vec<u8>, Vec<u8>>,
}

// An invocation travels to the candidate as a tape: a count of parts, and each one's label and bytes.
const SKIPPED: i64 = -1;
const ARG: &[u8] = b"arg";
const FILE: &[u8] = b"file ";

impl Invocation {
    /// Nothing, where the C probe skipped the input.
    pub fn drawn(probe: &mut Probe) -> Option<Invocation> {
        let parts = probe.draw_int("", SKIPPED, i64::MAX);
        let mut invocation = Invocation::default();
        for _ in 0..parts {
            let [label, bytes] = [(); 2].map(|()| probe.draw_bytes("", LONGEST_DRAW));
            match label.strip_prefix(FILE) {
                Some(name) => drop(invocation.files.insert(name.to_vec(), bytes)),
                None if label == ARG => invocation.args.push(bytes),
                None => invocation.stdin = bytes,
            }
        }
        (parts != SKIPPED).then_some(invocation)
    }
}

#[cfg(feature = "oracle")]
mod describing {
    use super::*;
    use crate::serve::Board;
    use crate::trace::Value;
    use crate::wire::Writer;

    /// Linux allows no longer argument, and a quarter of the stack for all.
    const LONGEST_ARG: usize = (128 << 10) - 1;
    const ROOM_FOR_ARGS: usize = 1 << 20;
    const LONGEST_PATH: usize = 1024;
    const LONGEST_NAME: usize = 255;
    const MOST_FILES: usize = 1000;

    impl Invocation {
        /// This goes by the invocation alone, so that both sides would decide alike.
        pub fn is_possible(&self) -> bool {
            let pointer_and_nul = size_of::<usize>() + 1;
            let args = self.args.iter().map(|arg| arg.len() + pointer_and_nul);
            let contents = self.files.values().chain([&self.stdin]).map(Vec::len);
            self.args.iter().all(|arg| arg.len() <= LONGEST_ARG)
                && args.sum::<usize>() <= ROOM_FOR_ARGS
                && contents.clone().all(|length| length <= LONGEST_DRAW)
                && contents.sum::<usize>() <= 2 * LONGEST_DRAW
                && self.files.len() <= MOST_FILES
                && self.files.keys().all(|path| self.has_room_for(path))
        }

        /// It lies within the folder, and not within another file.
        fn has_room_for(&self, path: &[u8]) -> bool {
            let is_plain =
                |name: &[u8]| !matches!(name, b"" | b"." | b"..") && name.len() <= LONGEST_NAME;
            let is_in_a_file = |at: usize| path[at] == b'/' && self.files.contains_key(&path[..at]);
            path.len() <= LONGEST_PATH
                && path.split(|&byte| byte == b'/').all(is_plain)
                && !(0..path.len()).any(is_in_a_file)
        }

        /// Adds its tape to the board's emits, whatever the request observes.
        pub fn report(invocation: Option<&Invocation>, board: Board) {
            let parts = invocation.map(Invocation::parts);
            let mut tape = Writer::default();
            let count = parts.as_ref().map_or(SKIPPED, |parts| parts.len() as i64);
            Value::Int(count).write(SKIPPED, i64::MAX, &mut tape);
            for (label, bytes) in parts.iter().flatten() {
                Value::Bytes(label).write(0, 0, &mut tape);
                Value::Bytes(bytes).write(0, 0, &mut tape);
            }
            let mut record = Writer::default();
            Value::Bytes(&tape.0).write(0, 0, record.bytes(b"invocation").u32(0));
            board.emits.append(&record.0);
        }

        fn parts(&self) -> Vec<(Vec<u8>, &[u8])> {
            let args = self.args.iter().map(|arg| (ARG.to_vec(), &arg[..]));
            let files = self.files.iter();
            args.chain([(b"stdin".to_vec(), &self.stdin[..])])
                .chain(files.map(|(name, bytes)| ([FILE, name].concat(), &bytes[..])))
                .collect()
        }
    }
}
