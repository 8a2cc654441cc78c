//! The library. A built-in's arguments have been checked against its parameters before it runs.

use std::cmp::Ordering;
use std::io::{BufRead, stdin};

use crate::fault::{Fault, Result, bail};
use crate::files::{read_file, write_file};
use crate::machine::{Machine, Stop};
use crate::number::{general, parse_int, parse_real};
use crate::value::{MAX_SIZE, Value, before_nul};

type Outcome = Result<Value, Stop>;
type Body = fn(&mut Machine, Args) -> Outcome;

pub struct Builtin {
    pub name: &'static str,
    required: usize,
    /// A letter for each: int, number, text, list, sequence or anything. `*` takes all the rest.
    parameters: &'static str,
    body: Body,
}

pub static BUILTINS: &[Builtin] = &[
    builtin("say", 0, "*", say),
    builtin("join", 2, "lt", join),
    builtin("format", 1, "t*", format),
    builtin("kind", 1, "a", kind),
    builtin("len", 1, "s", len),
    builtin("round", 1, "n", round),
    builtin("sqrt", 1, "n", sqrt),
    builtin("int", 1, "ti", int),
    builtin("real", 1, "t", real),
    builtin("byte", 1, "t", byte),
    builtin("char", 1, "i", char),
    builtin("slice", 2, "sii", slice),
    builtin("split", 2, "tt", split),
    builtin("range", 2, "ii", range),
    builtin("sort", 1, "l", sort),
    builtin("map", 2, "la", map),
    builtin("fail", 1, "t", fail),
    builtin("why", 0, "", why),
    builtin("quit", 0, "i", quit),
    builtin("line", 0, "", line),
    builtin("load", 1, "t", load),
    builtin("save", 2, "tta", save),
];

const fn builtin(
    name: &'static str,
    required: usize,
    parameters: &'static str,
    body: Body,
) -> Builtin {
    Builtin {
        name,
        required,
        parameters,
        body,
    }
}

impl Builtin {
    pub fn call(&self, machine: &mut Machine, args: &[Value]) -> Outcome {
        self.check_arguments(args)?;
        (self.body)(machine, Args(args))
    }

    fn check_arguments(&self, args: &[Value]) -> Result<()> {
        let Self { name, required, .. } = *self;
        if args.len() < required {
            bail!("{name} needs {required}, not {}", args.len());
        }
        for (at, arg) in args.iter().enumerate() {
            match (self.parameters.as_bytes().get(at), arg) {
                (Some(b'*'), _) => break,
                (Some(b'a'), _)
                | (Some(b'i' | b'n'), Value::Int(_))
                | (Some(b'n'), Value::Real(_))
                | (Some(b't' | b's'), Value::Text(_))
                | (Some(b'l' | b's'), Value::List(_)) => {}
                (Some(_), _) => bail!(
                    "argument {} of {name} cannot be {}",
                    at + 1,
                    arg.kind_name()
                ),
                (None, _) => bail!("{name} takes at most {at}"),
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Args<'a>(&'a [Value]);

impl<'a> Args<'a> {
    fn int_or(self, at: usize, default: i64) -> i64 {
        match self.0.get(at) {
            Some(&Value::Int(int)) => int,
            _ => default,
        }
    }

    fn int(self, at: usize) -> i64 {
        self.int_or(at, 0)
    }

    fn real(self, at: usize) -> f64 {
        self.0[at].as_real().unwrap_or_default()
    }

    fn text(self, at: usize) -> &'a [u8] {
        match &self.0[at] {
            Value::Text(text) => text,
            _ => &[],
        }
    }

    fn list(self, at: usize) -> &'a [Value] {
        match &self.0[at] {
            Value::List(list) => &list.items,
            _ => &[],
        }
    }

    fn sequence_len(self, at: usize) -> i64 {
        self.0[at].sequence_len().unwrap_or_default() as i64
    }
}

fn show_all(machine: &Machine, values: &[Value], between: &[u8]) -> Vec<u8> {
    let show = |value: &Value| value.show(machine.settings.digits, false);
    values.iter().map(show).collect::<Vec<_>>().join(between)
}

fn say(machine: &mut Machine, args: Args) -> Outcome {
    machine.output.extend(show_all(machine, args.0, b" "));
    machine.output.push(b'\n');
    Ok(Value::Nil)
}

fn join(machine: &mut Machine, args: Args) -> Outcome {
    Ok(Value::text(&show_all(machine, args.list(0), args.text(1)))?)
}

fn format(_: &mut Machine, args: Args) -> Outcome {
    let text = crate::format::format(args.text(0), &args.0[1..])?;
    Ok(Value::text(&text)?)
}

fn kind(_: &mut Machine, args: Args) -> Outcome {
    Ok(Value::text(args.0[0].kind_name().as_bytes())?)
}

fn len(_: &mut Machine, args: Args) -> Outcome {
    Ok(Value::Int(args.sequence_len(0)))
}

fn round(_: &mut Machine, args: Args) -> Outcome {
    const LOWEST: f64 = i64::MIN as f64;
    let rounded = args.real(0).round();
    match args.0[0] {
        Value::Int(int) => Ok(Value::Int(int)),
        _ if (LOWEST..-LOWEST).contains(&rounded) => Ok(Value::Int(rounded as i64)),
        _ => bail!("{} is no int", general(rounded, 6)),
    }
}

fn sqrt(_: &mut Machine, args: Args) -> Outcome {
    Ok(Value::Real(args.real(0).sqrt()))
}

fn int(_: &mut Machine, args: Args) -> Outcome {
    match args.int_or(1, 10) {
        base @ (0 | 2..=36) => {
            Ok(parse_int(args.text(0), base as u32).map_or(Value::Nil, Value::Int))
        }
        base => bail!("there is no base {base}"),
    }
}

fn real(_: &mut Machine, args: Args) -> Outcome {
    Ok(parse_real(args.text(0)).map_or(Value::Nil, Value::Real))
}

fn byte(_: &mut Machine, args: Args) -> Outcome {
    let first = args.text(0).first();
    Ok(first.map_or(Value::Nil, |&byte| Value::Int((byte as i8).into())))
}

fn char(_: &mut Machine, args: Args) -> Outcome {
    Ok(Value::text(&[args.int(0) as u8])?)
}

fn clamp_position(position: i64, len: i64) -> usize {
    let from_start = if position < 0 {
        position + len
    } else {
        position
    };
    from_start.clamp(0, len) as usize
}

fn slice(_: &mut Machine, args: Args) -> Outcome {
    let len = args.sequence_len(0);
    let from = clamp_position(args.int(1), len);
    let to = clamp_position(args.int_or(2, len), len).max(from);
    Ok(match &args.0[0] {
        Value::Text(text) => Value::text(&text[from..to])?,
        _ => Value::list(args.list(0)[from..to].to_vec())?,
    })
}

fn split(_: &mut Machine, args: Args) -> Outcome {
    let pieces = args.text(0).split(|byte| args.text(1).contains(byte));
    Ok(Value::list(
        pieces.map(Value::text).collect::<Result<_>>()?,
    )?)
}

fn range(_: &mut Machine, args: Args) -> Outcome {
    let ints = (args.int(0)..args.int(1)).take(MAX_SIZE);
    Ok(Value::list(ints.map(Value::Int).collect())?)
}

/// By insertion, since that decides which item is blamed where there is no order.
fn sort(_: &mut Machine, args: Args) -> Outcome {
    let mut sorted = args.list(0).to_vec();
    for item in 1..sorted.len() {
        for at in (1..=item).rev() {
            match sorted[at - 1].partial_cmp(&sorted[at]) {
                Some(Ordering::Greater) => sorted.swap(at - 1, at),
                Some(_) => break,
                None => bail!("item {item} has no place in the order"),
            }
        }
    }
    Ok(Value::list(sorted)?)
}

fn map(machine: &mut Machine, args: Args) -> Outcome {
    let results = args
        .list(0)
        .chunks(1)
        .map(|item| machine.call(&args.0[1], item));
    let mut results: Vec<_> = results.collect::<Result<_, _>>()?;
    results.retain(|result| !result.is_nil());
    Ok(Value::list(results)?)
}

fn fail(_: &mut Machine, args: Args) -> Outcome {
    Err(Fault::of(&[before_nul(args.text(0))]).into())
}

fn why(machine: &mut Machine, _: Args) -> Outcome {
    Ok(Value::text(machine.caught.message())?)
}

fn quit(_: &mut Machine, args: Args) -> Outcome {
    Err(Stop::Quit((args.int_or(0, 0) & 63) as u8))
}

fn check_unsealed(machine: &Machine) -> Result<()> {
    if machine.settings.sealed {
        bail!("the script is sealed");
    }
    Ok(())
}

fn line(machine: &mut Machine, _: Args) -> Outcome {
    check_unsealed(machine)?;
    match stdin().lock().split(b'\n').next() {
        Some(Ok(line)) => Ok(Value::text(line.strip_suffix(b"\r").unwrap_or(&line))?),
        _ => Ok(Value::Nil),
    }
}

fn load(machine: &mut Machine, args: Args) -> Outcome {
    check_unsealed(machine)?;
    Ok(Value::text(&read_file(before_nul(args.text(0)))?)?)
}

fn save(machine: &mut Machine, args: Args) -> Outcome {
    check_unsealed(machine)?;
    let append = args.0.get(2).is_some_and(Value::is_true);
    write_file(before_nul(args.text(0)), args.text(1), append)?;
    Ok(Value::Nil)
}
