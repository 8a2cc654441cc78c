//! Only plainly named files of the current folder are ever touched.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};

use crate::fault::{Fault, Result};

const MAX_FILE: usize = 8192;
const MAX_FILE_NAME: usize = 32;

fn open_plain(name: &[u8], options: &OpenOptions) -> Option<File> {
    let is_plain = name.first()?.is_ascii_alphanumeric()
        && name.len() <= MAX_FILE_NAME
        && name
            .iter()
            .all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(byte));
    let name = std::str::from_utf8(name).ok().filter(|_| is_plain)?;
    options.open(name).ok()
}

pub fn read_stream(stream: impl Read, name: &[u8]) -> Result<Vec<u8>> {
    let bytes = std::io::BufReader::new(stream).bytes();
    let content: Vec<_> = bytes.map_while(Result::ok).take(MAX_FILE + 1).collect();
    if content.len() > MAX_FILE {
        return Err(Fault::of(&[name, b" is too long"]));
    }
    Ok(content)
}

pub fn read_file(name: &[u8]) -> Result<Vec<u8>> {
    let file = open_plain(name, File::options().read(true));
    read_stream(
        file.ok_or_else(|| Fault::of(&[b"cannot read ", name]))?,
        name,
    )
}

pub fn write_file(name: &[u8], content: &[u8], append: bool) -> Result<()> {
    open_plain(
        name,
        File::options()
            .create(true)
            .write(true)
            .append(append)
            .truncate(!append),
    )
    .and_then(|mut file| file.write_all(content).ok())
    .ok_or_else(|| Fault::of(&[b"cannot write ", name]))
}
