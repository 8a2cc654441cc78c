use std::cmp::Ordering;

use te_probe::Probe;

use crate::compiler::compile;
use crate::fault::{Fault, Result};
use crate::lexer::{Lexer, Token};
use crate::machine::{Machine, Settings, Stop};
use crate::number::{MAX_DIGITS, parse_int, parse_real, real_text};
use crate::operators::{OPERATORS, item_at, negate};
use crate::value::Value;

fn draw_digits(p: &mut Probe) -> Option<usize> {
    Some(p.draw_int("digits", 0, MAX_DIGITS as i64) as usize).filter(|&digits| digits > 0)
}

fn draw_value(p: &mut Probe, depth: u8) -> Value {
    let made = match p.draw_int("kind", 0, if depth > 0 { 5 } else { 4 }) {
        0 => Ok(Value::Nil),
        1 => Ok(Value::Int(p.draw_int("small", -9, 9))),
        2 => Ok(Value::Int(p.draw_int("int", i64::MIN, i64::MAX))),
        3 => Ok(Value::Real(p.draw_float("real"))),
        4 => Value::text(&p.draw_bytes("text", 12)),
        _ => Value::list(draw_values(p, depth - 1)),
    };
    made.expect("drawn values are small")
}

fn draw_values(p: &mut Probe, depth: u8) -> Vec<Value> {
    (0..p.draw_int("count", 0, 3))
        .map(|_| draw_value(p, depth))
        .collect()
}

fn emit_fault(p: &mut Probe, fault: &Fault) {
    p.emit_int("failed", 1);
    p.emit_bytes("message", fault.message());
}

fn emit_text(p: &mut Probe, name: &str, result: Result<Vec<u8>>) {
    match result {
        Ok(text) => p.emit_bytes(name, &text),
        Err(fault) => emit_fault(p, &fault),
    }
}

fn emit_result(p: &mut Probe, name: &str, result: Result<Value>) {
    emit_text(p, name, result.map(|value| value.show(None, true)));
}

pub fn number(p: &mut Probe) {
    let numeral = p.draw_bytes("numeral", 80);
    let base = p.draw_int("base", 1, 36) as u32;
    if let Some(int) = parse_int(&numeral, if base == 1 { 0 } else { base }) {
        p.emit_int("int", int);
    }
    if let Some(real) = parse_real(&numeral) {
        p.emit_float("real", real);
    }
    let real = p.draw_float("real");
    let text = real_text(real, draw_digits(p));
    p.emit_bytes("text", text.as_bytes());
}

pub fn value(p: &mut Probe) {
    let (a, b) = (draw_value(p, 2), draw_value(p, 2));
    let shown = a.show(draw_digits(p), p.draw_int("quoted", 0, 1) == 1);
    p.emit_bytes("shown", &shown);
    p.emit_bytes("kind", a.kind_name().as_bytes());
    p.emit_int("size", a.size() as i64);
    p.emit_int("is_true", a.is_true().into());
    let order = match a.partial_cmp(&b) {
        Some(Ordering::Less) => 0,
        Some(Ordering::Equal) => 1,
        Some(Ordering::Greater) => 2,
        None => 3,
    };
    p.emit_int("order", order);
}

pub fn format(p: &mut Probe) {
    let pattern = p.draw_bytes("pattern", 40);
    let args = draw_values(p, 1);
    emit_text(p, "text", crate::format::format(&pattern, &args));
}

pub fn operators(p: &mut Probe) {
    let operator = &OPERATORS[p.draw_int("operator", 0, OPERATORS.len() as i64 - 1) as usize];
    let (a, b) = (draw_value(p, 1), draw_value(p, 1));
    emit_result(p, "result", operator.apply(&a, &b));
    emit_result(p, "negated", negate(&a));
    emit_result(p, "item", item_at(&a, &b));
}

pub fn lexer(p: &mut Probe) {
    let source = p.draw_bytes("source", 500);
    let mut lexer = Lexer::new(&source);
    loop {
        let token = lexer.next_token();
        p.emit_int("line", lexer.line as i64);
        let (kind, text) = match token {
            Ok(Token::Literal(value)) => (1, value.show(None, true)),
            Ok(Token::Name(name)) => (2, name.into()),
            Ok(Token::Word(word)) => (3, word.into()),
            Ok(Token::End) => return,
            Err(fault) => return emit_fault(p, &fault),
        };
        p.emit_int("type", kind);
        p.emit_bytes("token", &text);
    }
}

pub fn compiler(p: &mut Probe) {
    match compile(&p.draw_bytes("source", 1000)) {
        Ok(program) => p.emit_bytes("listing", program.list().as_bytes()),
        Err(error) => {
            p.emit_int("line", error.line as i64);
            emit_fault(p, &error.fault);
        }
    }
}

pub fn machine(p: &mut Probe) {
    let Ok(program) = compile(&p.draw_bytes("source", 1000)) else {
        return p.skip();
    };
    let mut machine = Machine::new(
        &program,
        Settings {
            steps: 1000,
            digits: None,
            sealed: true,
        },
    );
    let ending = machine.run();
    p.emit_bytes("output", &machine.output);
    p.emit_bytes("trace", machine.trace.as_bytes());
    match ending {
        Ok(()) => {}
        Err(Stop::Failed(fault)) => emit_fault(p, &fault),
        Err(Stop::Exhausted) => p.emit_int("exhausted", -1),
        Err(Stop::Quit(status)) => p.emit_int("status", status.into()),
    }
}
