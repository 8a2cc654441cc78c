//! What the operators do.

use std::cmp::Ordering;

use crate::fault::{Result, bail};
use crate::value::Value;

enum Meaning {
    /// Whether it holds of equal values.
    Equality(bool),
    Order(fn(Ordering) -> bool),
    /// `None` for a shift that is too long.
    Bitwise(fn(u64, u64) -> Option<u64>),
    Arithmetic(fn(i64, i64) -> Option<i64>, fn(f64, f64) -> f64),
}

pub struct Operator {
    pub symbol: &'static str,
    /// From 1, which binds least.
    pub precedence: u8,
    meaning: Meaning,
}

use Meaning::{Arithmetic, Bitwise, Equality, Order};

const SUBTRACTION: Operator = operator("-", 5, Arithmetic(i64::checked_sub, |x, y| x - y));

pub static OPERATORS: [Operator; 16] = [
    operator("==", 1, Equality(true)),
    operator("!=", 1, Equality(false)),
    operator("<", 1, Order(Ordering::is_lt)),
    operator("<=", 1, Order(Ordering::is_le)),
    operator(">", 1, Order(Ordering::is_gt)),
    operator(">=", 1, Order(Ordering::is_ge)),
    operator("|", 2, Bitwise(|x, y| Some(x | y))),
    operator("^", 2, Bitwise(|x, y| Some(x ^ y))),
    operator("&", 3, Bitwise(|x, y| Some(x & y))),
    operator("<<", 4, Bitwise(|x, y| x.checked_shl(y.try_into().ok()?))),
    operator(">>", 4, Bitwise(|x, y| x.checked_shr(y.try_into().ok()?))),
    operator("+", 5, Arithmetic(i64::checked_add, |x, y| x + y)),
    SUBTRACTION,
    operator("*", 6, Arithmetic(i64::checked_mul, |x, y| x * y)),
    operator("/", 6, Arithmetic(i64::checked_div, |x, y| x / y)),
    operator("%", 6, Arithmetic(i64::checked_rem, |x, y| x % y)),
];

const fn operator(symbol: &'static str, precedence: u8, meaning: Meaning) -> Operator {
    Operator {
        symbol,
        precedence,
        meaning,
    }
}

impl Operator {
    #[doc(alias("comparison", "bitwise", "int_arithmetic", "arithmetic", "addition"))]
    pub fn apply(&self, a: &Value, b: &Value) -> Result<Value> {
        let symbol = self.symbol;
        let result = match (&self.meaning, a, b) {
            (Equality(wanted), ..) => Some(((a == b) == *wanted).into()),
            (Order(holds), ..) => a.partial_cmp(b).map(|order| holds(order).into()),
            (Bitwise(combine), &Value::Int(x), &Value::Int(y)) => match combine(x as u64, y as u64)
            {
                Some(bits) => Some(Value::Int(bits as i64)),
                None => bail!("cannot shift by {y}"),
            },
            (Bitwise(_), ..) => None,
            (Arithmetic(on_ints, _), &Value::Int(x), &Value::Int(y)) => match on_ints(x, y) {
                Some(int) => Some(Value::Int(int)),
                None if y == 0 => bail!("division by zero"),
                None => bail!("{x} {symbol} {y} overflows"),
            },
            (_, Value::Text(x), Value::Text(y)) if symbol == "+" => {
                Some(Value::text(&[&x[..], y].concat())?)
            }
            (_, Value::List(x), Value::List(y)) if symbol == "+" => {
                Some(Value::list([&x.items[..], &y.items].concat())?)
            }
            (Arithmetic(_, on_reals), ..) => {
                let reals = a.as_real().zip(b.as_real());
                reals.map(|(x, y)| Value::Real(on_reals(x, y)))
            }
        };
        match result {
            Some(value) => Ok(value),
            None => bail!(
                "{} {symbol} {} has no meaning",
                a.kind_name(),
                b.kind_name()
            ),
        }
    }
}

pub fn negate(value: &Value) -> Result<Value> {
    match value {
        Value::Real(real) => Ok(Value::Real(-real)),
        _ => SUBTRACTION.apply(&Value::Int(0), value),
    }
}

/// A negative index counts from the end. An item of a text is a text of one byte.
pub fn item_at(sequence: &Value, index: &Value) -> Result<Value> {
    match (sequence, index) {
        (Value::Text(text), &Value::Int(index)) => Value::text(&[*pick(text, index)?]),
        (Value::List(list), &Value::Int(index)) => pick(&list.items, index).cloned(),
        _ => bail!(
            "{}[{}] has no meaning",
            sequence.kind_name(),
            index.kind_name()
        ),
    }
}

fn pick<T>(items: &[T], index: i64) -> Result<&T> {
    let len = items.len() as i64;
    let at = usize::try_from(if index < 0 { index + len } else { index });
    match at.ok().and_then(|at| items.get(at)) {
        Some(item) => Ok(item),
        None => bail!("no item {index} among {len}"),
    }
}
