//! Runs a program. Every script ends, since it has only so many steps and its values are only so big.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::builtins::BUILTINS;
use crate::fault::{Fault, Result, bail};
use crate::operators::{item_at, negate};
use crate::program::{Jump, MAX_LOCALS, Op, Program};
use crate::value::{Routine, Value};

const MAX_DEPTH: usize = 20;
const MAX_STACK: usize = 24;
const SIZE_PER_STEP: usize = 8;

#[derive(Clone, Copy)]
pub struct Settings {
    pub steps: usize,
    pub digits: Option<usize>,
    /// From files and standard input.
    pub sealed: bool,
}

/// Why a script did not go on. `try` catches only a failure.
pub enum Stop {
    Failed(Fault),
    Exhausted,
    Quit(u8),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Failed(fault)
    }
}

pub struct Machine<'a> {
    program: &'a Program,
    globals: Vec<Option<Value>>,
    depth: usize,
    pub settings: Settings,
    pub caught: Fault,
    pub output: Vec<u8>,
    /// Where the script was when it stopped.
    pub trace: String,
}

struct Handler {
    rescue: usize,
    height: usize,
}

struct Frame {
    pc: usize,
    locals: Vec<Value>,
    stack: Vec<Value>,
    handlers: Vec<Handler>,
}

impl<'a> Machine<'a> {
    #[doc(alias = "machine_init")]
    pub fn new(program: &'a Program, settings: Settings) -> Self {
        let mut machine = Self {
            program,
            globals: vec![None; program.globals.len()],
            depth: 0,
            settings,
            caught: Fault::default(),
            output: Vec::new(),
            trace: String::new(),
        };
        for builtin in BUILTINS {
            machine.define(builtin.name, Value::Builtin(builtin));
        }
        machine
    }

    /// Does nothing if the program has no such global.
    pub fn define(&mut self, name: &str, value: Value) {
        if let Some(global) = self.program.global(name) {
            self.globals[global] = Some(value);
        }
    }

    /// Runs the script and shows what it gives, unless that is nil.
    pub fn run(&mut self) -> Result<(), Stop> {
        let script = Routine {
            name: "the script".into(),
            arity: 0,
            entry: 0,
        };
        let result = self.execute(&script, &[])?;
        if !result.is_nil() {
            self.output.extend(result.show(self.settings.digits, true));
            self.output.push(b'\n');
        }
        Ok(())
    }

    pub fn call(&mut self, callee: &Value, args: &[Value]) -> Result<Value, Stop> {
        if self.depth == MAX_DEPTH {
            bail!("calls are nested too deeply");
        }
        self.depth += 1;
        let result = self.enter(callee, args);
        self.depth -= 1;
        result
    }

    fn enter(&mut self, callee: &Value, args: &[Value]) -> Result<Value, Stop> {
        match callee {
            Value::Builtin(builtin) => {
                self.spend(1 + args.iter().map(Value::size).sum::<usize>() / SIZE_PER_STEP)?;
                builtin.call(self, args)
            }
            Value::Routine(routine) if routine.arity == args.len() => self.execute(routine, args),
            Value::Routine(routine) => bail!(
                "{} takes {}, not {}",
                routine.name,
                routine.arity,
                args.len()
            ),
            _ => bail!("{} cannot be called", callee.kind_name()),
        }
    }

    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        let left = self.settings.steps.checked_sub(steps);
        self.settings.steps = left.ok_or(Stop::Exhausted)?;
        Ok(())
    }

    fn execute(&mut self, routine: &Routine, args: &[Value]) -> Result<Value, Stop> {
        let mut frame = Frame {
            pc: routine.entry,
            locals: args.to_vec(),
            stack: Vec::new(),
            handlers: Vec::new(),
        };
        frame.locals.resize(MAX_LOCALS, Value::Nil);
        loop {
            let instruction = &self.program.code[frame.pc];
            frame.pc += 1;
            let stop = match self.step(&mut frame, &instruction.op) {
                Ok(Continue(())) => continue,
                Ok(Break(result)) => return Ok(result),
                Err(stop) => stop,
            };
            match (stop, frame.handlers.pop()) {
                (Stop::Failed(fault), Some(handler)) => {
                    frame.stack.truncate(handler.height);
                    frame.pc = handler.rescue;
                    self.caught = fault;
                    self.trace.clear();
                }
                (stop, _) => {
                    self.trace += &format!("  at line {}, in {}\n", instruction.line, routine.name);
                    return Err(stop);
                }
            }
        }
    }

    fn step(&mut self, frame: &mut Frame, op: &Op) -> Result<ControlFlow<Value>, Stop> {
        self.spend(1)?;
        if frame.stack.len() == MAX_STACK {
            bail!("too many values at once");
        }
        match *op {
            Op::Push(ref constant) => frame.stack.push(constant.clone()),
            Op::Pop => drop(frame.pop()),
            Op::Get(slot) => frame.stack.push(frame.locals[slot].clone()),
            Op::Set(slot) => frame.locals[slot] = frame.pop(),
            Op::Load(global) => match &self.globals[global] {
                Some(value) => frame.stack.push(value.clone()),
                None => bail!("{} is not set", self.program.globals[global]),
            },
            Op::Store(global) => self.globals[global] = Some(frame.pop()),
            Op::Jump(jump, target) => frame.jump(jump, target),
            Op::Tried => drop(frame.handlers.pop()),
            Op::Give => return Ok(Break(frame.pop())),
            Op::Next(slot) => frame.next_item(slot)?,
            Op::Not => frame.reduce(1, |used| Ok((!used[0].is_true()).into()))?,
            Op::Negate => frame.reduce(1, |used| Ok(negate(&used[0])?))?,
            Op::Index => frame.reduce(2, |used| Ok(item_at(&used[0], &used[1])?))?,
            Op::Binary(operator) => {
                frame.reduce(2, |used| Ok(operator.apply(&used[0], &used[1])?))?
            }
            Op::Gather(count) => frame.reduce(count, |used| Ok(Value::list(used.to_vec())?))?,
            Op::Call(count) => frame.reduce(count + 1, |used| self.call(&used[0], &used[1..]))?,
        }
        Ok(Continue(()))
    }
}

impl Frame {
    fn pop(&mut self) -> Value {
        self.stack.pop().expect("compiled code pushes what it pops")
    }

    /// Replaces the topmost values with a result.
    fn reduce(
        &mut self,
        count: usize,
        compute: impl FnOnce(&[Value]) -> Result<Value, Stop>,
    ) -> Result<(), Stop> {
        let first = self.stack.len() - count;
        let result = compute(&self.stack[first..])?;
        self.stack.truncate(first);
        self.stack.push(result);
        Ok(())
    }

    fn jump(&mut self, jump: Jump, target: usize) {
        match jump {
            Jump::Always => self.pc = target,
            Jump::Try => self.handlers.push(Handler {
                rescue: target,
                height: self.stack.len(),
            }),
            Jump::Unless => {
                if !self.pop().is_true() {
                    self.pc = target;
                }
            }
            Jump::And | Jump::Or => {
                let operand = self.pop();
                if operand.is_true() == matches!(jump, Jump::Or) {
                    self.stack.push(operand);
                    self.pc = target;
                }
            }
        }
    }

    /// The locals from `slot` are a sequence, a position in it, and the item that was there.
    fn next_item(&mut self, slot: usize) -> Result<()> {
        let [sequence, Value::Int(position), item, ..] = &mut self.locals[slot..] else {
            unreachable!("compiled code sets up each loop");
        };
        let Some(len) = sequence.sequence_len() else {
            bail!("{} has no items", sequence.kind_name());
        };
        let is_found = *position < len as i64;
        if is_found {
            *item = item_at(sequence, &Value::Int(*position))?;
            *position += 1;
        }
        self.stack.push(is_found.into());
        Ok(())
    }
}
