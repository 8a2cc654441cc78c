//! Code for a stack machine.

use crate::operators::Operator;
use crate::value::Value;

pub const MAX_LOCALS: usize = 12;

#[derive(Clone, Copy)]
pub enum Jump {
    Always,
    Unless,
    And,
    Or,
    /// Taken when something fails before the next [`Op::Tried`].
    Try,
}

pub enum Op {
    Push(Value),
    Pop,
    Negate,
    Not,
    Index,
    Tried,
    Give,
    Get(usize),
    Set(usize),
    Load(usize),
    Store(usize),
    Next(usize),
    Binary(&'static Operator),
    Gather(usize),
    Call(usize),
    Jump(Jump, usize),
}

pub struct Instruction {
    pub op: Op,
    pub line: usize,
}

/// The script itself starts at address 0.
#[derive(Default)]
pub struct Program {
    pub code: Vec<Instruction>,
    pub globals: Vec<String>,
}

impl Program {
    pub fn global(&self, name: &str) -> Option<usize> {
        self.globals.iter().position(|global| global == name)
    }

    pub fn list(&self) -> String {
        let mut listing = String::new();
        for (at, Instruction { op, line }) in self.code.iter().enumerate() {
            let (name, operand) = self.describe(op);
            listing += &format!("{at:04x} {line:3}  {name:7}{operand}\n");
        }
        listing
    }

    fn describe(&self, op: &Op) -> (&str, String) {
        match op {
            Op::Push(constant) => (
                "PUSH",
                String::from_utf8_lossy(&constant.show(None, true)).into(),
            ),
            Op::Pop => ("POP", String::new()),
            Op::Negate => ("NEGATE", String::new()),
            Op::Not => ("NOT", String::new()),
            Op::Index => ("INDEX", String::new()),
            Op::Tried => ("TRIED", String::new()),
            Op::Give => ("GIVE", String::new()),
            Op::Get(slot) => ("GET", slot.to_string()),
            Op::Set(slot) => ("SET", slot.to_string()),
            Op::Load(global) => ("LOAD", self.globals[*global].clone()),
            Op::Store(global) => ("STORE", self.globals[*global].clone()),
            Op::Next(slot) => ("NEXT", slot.to_string()),
            Op::Binary(operator) => ("BINARY", operator.symbol.into()),
            Op::Gather(count) => ("GATHER", count.to_string()),
            Op::Call(count) => ("CALL", count.to_string()),
            Op::Jump(jump, target) => (jump.name(), format!("-> {target:04x}")),
        }
    }
}

impl Jump {
    fn name(self) -> &'static str {
        match self {
            Self::Always => "JUMP",
            Self::Unless => "UNLESS",
            Self::And => "AND",
            Self::Or => "OR",
            Self::Try => "TRY",
        }
    }
}
