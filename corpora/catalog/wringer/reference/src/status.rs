//! What a call into wringer can report.

/// The discriminants are the C library's status codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    BadOptions = 1,
    NotAFrame = 2,
    BadVersion = 3,
    BadHeader = 4,
    Truncated = 5,
    BadVarint = 6,
    BadBlock = 7,
    BadMatch = 8,
    BadPayload = 9,
    BadChecksum = 10,
    OverLimit = 11,
    TrailingData = 12,
}

pub type Result<T> = std::result::Result<T, Error>;
