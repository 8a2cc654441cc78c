//! Values, which never change once they are made.

use std::cmp::Ordering;
use std::rc::Rc;

use crate::builtins::Builtin;
use crate::fault::{Result, bail};
use crate::number::real_text;

/// Of any value, as [`Value::size`] counts.
pub const MAX_SIZE: usize = 400;

pub struct Routine {
    pub name: String,
    pub arity: usize,
    pub entry: usize,
}

pub struct List {
    pub items: Vec<Value>,
    size: usize,
}

#[derive(Clone, Default)]
pub enum Value {
    #[default]
    Nil,
    Int(i64),
    Real(f64),
    Text(Rc<[u8]>),
    List(Rc<List>),
    Routine(Rc<Routine>),
    Builtin(&'static Builtin),
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl Value {
    #[doc(alias("make_text", "take_text"))]
    pub fn text(bytes: &[u8]) -> Result<Self> {
        if bytes.len() >= MAX_SIZE {
            bail!("a text of {} bytes is too big", bytes.len());
        }
        Ok(Self::Text(bytes.into()))
    }

    #[doc(alias("make_list", "take_list"))]
    pub fn list(items: Vec<Self>) -> Result<Self> {
        let size = 1 + items.iter().map(Self::size).sum::<usize>();
        if size > MAX_SIZE {
            bail!("a list of size {size} is too big");
        }
        Ok(Self::List(Rc::new(List { items, size })))
    }

    pub fn kind_name(&self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Int(_) => "int",
            Self::Real(_) => "real",
            Self::Text(_) => "text",
            Self::List(_) => "list",
            Self::Routine(_) => "routine",
            Self::Builtin(_) => "built-in",
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Text(text) => 1 + text.len(),
            Self::List(list) => list.size,
            _ => 1,
        }
    }

    pub fn sequence_len(&self) -> Option<usize> {
        match self {
            Self::Text(text) => Some(text.len()),
            Self::List(list) => Some(list.items.len()),
            _ => None,
        }
    }

    pub fn as_real(&self) -> Option<f64> {
        match *self {
            Self::Int(int) => Some(int as f64),
            Self::Real(real) => Some(real),
            _ => None,
        }
    }

    pub fn is_nil(&self) -> bool {
        matches!(self, Self::Nil)
    }

    pub fn is_true(&self) -> bool {
        !self.is_nil() && self.as_real() != Some(0.0) && self.sequence_len() != Some(0)
    }

    /// A text is quoted if that is asked for, and always within a list.
    pub fn show(&self, digits: Option<usize>, quoted: bool) -> Vec<u8> {
        match self {
            Self::Nil => "nil".into(),
            Self::Int(int) => int.to_string().into(),
            Self::Real(real) => real_text(*real, digits).into(),
            Self::Text(text) if quoted => quote(text),
            Self::Text(text) => text.to_vec(),
            Self::List(list) => {
                let items: Vec<_> = list
                    .items
                    .iter()
                    .map(|item| item.show(digits, true))
                    .collect();
                [b"[", &*items.join(&b", "[..]), b"]"].concat()
            }
            Self::Routine(routine) => format!("<{}/{}>", routine.name, routine.arity).into(),
            Self::Builtin(builtin) => format!("<{}>", builtin.name).into(),
        }
    }
}

impl PartialOrd for Value {
    #[doc(alias("compare", "compare_sequences"))]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Nil, Self::Nil) => Some(Ordering::Equal),
            (Self::Int(a), Self::Int(b)) => a.partial_cmp(b),
            (Self::Text(a), Self::Text(b)) => a.partial_cmp(b),
            (Self::List(a), Self::List(b)) => a.items.partial_cmp(&b.items),
            (Self::Routine(a), Self::Routine(b)) => Rc::ptr_eq(a, b).then_some(Ordering::Equal),
            (Self::Builtin(a), Self::Builtin(b)) => (a.name == b.name).then_some(Ordering::Equal),
            _ => self.as_real()?.partial_cmp(&other.as_real()?),
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

/// The bytes as C's string functions see them.
pub fn before_nul(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or(bytes)
}

fn quote(text: &[u8]) -> Vec<u8> {
    let mut quoted = vec![b'"'];
    for &byte in text {
        match byte {
            b'"' | b'\\' => quoted.extend([b'\\', byte]),
            b'\n' => quoted.extend(b"\\n"),
            b' '..=b'~' => quoted.push(byte),
            _ => quoted.extend(format!("\\x{byte:02x}").bytes()),
        }
    }
    quoted.push(b'"');
    quoted
}
