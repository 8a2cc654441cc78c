//! Error messages.

const MAX_MESSAGE: usize = 79;

pub type Result<T, E = Fault> = std::result::Result<T, E>;

#[derive(Debug, Default)]
pub struct Fault(Vec<u8>);

impl Fault {
    /// Joins the parts, and keeps as much as fits.
    #[doc(alias = "fail")]
    pub fn of(parts: &[&[u8]]) -> Self {
        let mut message = parts.concat();
        message.truncate(MAX_MESSAGE);
        Self(message)
    }

    pub fn message(&self) -> &[u8] {
        &self.0
    }
}

/// Returns a fault whose message is formatted as by `format!`.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::fault::Fault::of(&[format!($($message)*).as_bytes()]).into())
    };
}
pub(crate) use bail;
