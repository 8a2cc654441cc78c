//! The command line.

use std::io::{Write, stderr, stdin, stdout};

use crate::compiler::{SyntaxError, compile};
use crate::fault::{Fault, Result, bail};
use crate::files::{read_file, read_stream, write_file};
use crate::lexer::parse_number;
use crate::machine::{Machine, Settings, Stop};
use crate::number::{MAX_DIGITS, parse_int};
use crate::value::Value;

const DEFAULT_STEPS: usize = 2000;
const MAX_STEPS: usize = 20000;
const MAX_ARGS: usize = 8;

const BAD_USAGE: u8 = 64;
const BAD_SCRIPT: u8 = 65;
const NO_SCRIPT: u8 = 66;
const SCRIPT_FAILED: u8 = 70;
const NO_OUTPUT: u8 = 73;
const OUT_OF_STEPS: u8 = 75;

const USAGE: &[u8] = b"\
usage: trivet [-hlr] [-s STEPS] [-p DIGITS] [-o FILE] [-e TEXT | SCRIPT | -] [ARG...]
  -l  list the code, and do not run it
  -r  seal the script from files and standard input
";

struct Options<'a> {
    settings: Settings,
    help: bool,
    list: bool,
    text: Option<&'a [u8]>,
    script: &'a [u8],
    output: Option<&'a [u8]>,
    args: Value,
}

/// Takes the arguments after the program's name, and returns the exit status.
pub fn main(args: &[Vec<u8>]) -> u8 {
    let options = match parse_options(args) {
        Ok(options) => options,
        Err(fault) => return complain(BAD_USAGE, fault.message(), USAGE),
    };
    if options.help {
        print(stdout(), &[USAGE]);
        return 0;
    }
    let program = match read_script(&options).map(|source| compile(&source)) {
        Ok(Ok(program)) => program,
        Ok(Err(SyntaxError { line, fault })) => {
            let place = format!(":{line}: ");
            print(
                stderr(),
                &[options.script, place.as_bytes(), fault.message(), b"\n"],
            );
            return BAD_SCRIPT;
        }
        Err(fault) => return complain(NO_SCRIPT, fault.message(), b""),
    };

    let (status, output) = if options.list {
        (0, program.list().into())
    } else {
        let mut machine = Machine::new(&program, options.settings);
        machine.define("args", options.args);
        (run(&mut machine), machine.output)
    };
    // What was said before a failure is written too.
    match options.output.map(|name| write_file(name, &output, false)) {
        None => print(stdout(), &[&output]),
        Some(Ok(())) => {}
        Some(Err(fault)) => return complain(NO_OUTPUT, fault.message(), b""),
    }
    status
}

/// Letters may share a dash, and a value may follow its letter at once.
fn parse_options(args: &[Vec<u8>]) -> Result<Options<'_>> {
    let mut args = args.iter().map(Vec::as_slice).peekable();
    let mut options = Options {
        settings: Settings {
            steps: DEFAULT_STEPS,
            digits: None,
            sealed: false,
        },
        help: false,
        list: false,
        text: None,
        script: b"-e",
        output: None,
        args: Value::Nil,
    };
    while let Some(arg) = args.next_if(|arg| matches!(arg, [b'-', _, ..])) {
        if arg == b"--" {
            break;
        }
        for (at, &letter) in arg.iter().enumerate().skip(1) {
            match letter {
                b'h' => options.help = true,
                b'l' => options.list = true,
                b'r' => options.settings.sealed = true,
                b'e' | b'o' | b'p' | b's' => {
                    let attached = Some(&arg[at + 1..]).filter(|rest| !rest.is_empty());
                    let Some(text) = attached.or_else(|| args.next()) else {
                        bail!("-{} needs a value", char::from(letter));
                    };
                    options.set(letter, text)?;
                    break;
                }
                _ => return Err(Fault::of(&[b"there is no option -", &[letter]])),
            }
        }
    }
    if options.text.is_none() {
        options.script = args.next().unwrap_or(b"-");
    }
    options.args = gather_args(args)?;
    Ok(options)
}

impl<'a> Options<'a> {
    fn set(&mut self, letter: u8, text: &'a [u8]) -> Result<()> {
        match letter {
            b'e' => self.text = Some(text),
            b'o' => self.output = Some(text),
            b'p' => self.settings.digits = Some(option_number('p', text, MAX_DIGITS)?),
            _ => self.settings.steps = option_number('s', text, MAX_STEPS)?,
        }
        Ok(())
    }
}

fn option_number(letter: char, text: &[u8], max: usize) -> Result<usize> {
    parse_int(text, 10)
        .and_then(|number| usize::try_from(number).ok())
        .filter(|number| (1..=max).contains(number))
        .ok_or_else(|| {
            let start = format!("-{letter} takes 1 to {max}, not '");
            Fault::of(&[start.as_bytes(), text, b"'"])
        })
}

/// The script's arguments, each as a number if it is one.
fn gather_args<'a>(args: impl Iterator<Item = &'a [u8]>) -> Result<Value> {
    let mut items = Vec::new();
    for arg in args {
        if items.len() == MAX_ARGS {
            bail!("more than {MAX_ARGS} arguments");
        }
        items.push(parse_number(arg).map_or_else(|| Value::text(arg), Ok)?);
    }
    Value::list(items)
}

fn read_script(options: &Options) -> Result<Vec<u8>> {
    match (options.text, options.script) {
        (Some(text), _) => Ok(text.to_vec()),
        (None, b"-") => read_stream(stdin(), b"the input"),
        (None, name) => read_file(name),
    }
}

fn run(machine: &mut Machine) -> u8 {
    let ending = machine.run();
    let trace = machine.trace.as_bytes();
    match ending {
        Ok(()) => 0,
        Err(Stop::Quit(status)) => status,
        Err(Stop::Exhausted) => complain(OUT_OF_STEPS, b"out of steps", trace),
        Err(Stop::Failed(fault)) => complain(SCRIPT_FAILED, fault.message(), trace),
    }
}

fn complain(status: u8, message: &[u8], more: &[u8]) -> u8 {
    print(stderr(), &[b"trivet: ", message, b"\n", more]);
    status
}

/// Like the C, it goes on if the stream is closed.
fn print(mut stream: impl Write, parts: &[&[u8]]) {
    let _ = stream.write_all(&parts.concat());
}
