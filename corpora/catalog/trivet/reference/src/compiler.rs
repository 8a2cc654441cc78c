//! Compiles a script in one pass.

use std::mem::{replace, take};
use std::rc::Rc;

use crate::fault::{Fault, Result, bail};
use crate::lexer::{Lexer, Token};
use crate::operators::OPERATORS;
use crate::program::{Instruction, Jump, MAX_LOCALS, Op, Program};
use crate::value::{Routine, Value};

const MAX_GLOBALS: usize = 40;
/// Besides the script itself.
const MAX_ROUTINES: usize = 7;
const MAX_NESTING: usize = 30;

pub struct SyntaxError {
    pub line: usize,
    pub fault: Fault,
}

struct Loop {
    start: usize,
    /// The addresses of the jumps out of it.
    exits: Vec<usize>,
}

#[derive(Default)]
struct Scope {
    locals: Vec<String>,
    loops: Vec<Loop>,
}

struct Compiler<'a> {
    lexer: Lexer<'a>,
    token: Token,
    /// Of the last token taken.
    line: usize,
    program: Program,
    scope: Scope,
    nesting: usize,
    routines: usize,
}

type Parser<C> = fn(&mut C) -> Result<()>;

pub fn compile(source: &[u8]) -> Result<Program, SyntaxError> {
    let mut compiler = Compiler {
        lexer: Lexer::new(source),
        token: Token::End,
        line: 0,
        program: Program::default(),
        scope: Scope::default(),
        nesting: 0,
        routines: 0,
    };
    match compiler.script() {
        Ok(()) => Ok(compiler.program),
        Err(fault) => Err(SyntaxError {
            line: compiler.lexer.line,
            fault,
        }),
    }
}

impl Compiler<'_> {
    fn script(&mut self) -> Result<()> {
        self.advance()?;
        while !matches!(self.token, Token::End) {
            self.statement()?;
        }
        self.emit(Op::Push(Value::Nil));
        self.emit(Op::Give);
        Ok(())
    }

    fn here(&self) -> usize {
        self.program.code.len()
    }

    fn emit(&mut self, op: Op) {
        self.program.code.push(Instruction {
            op,
            line: self.line,
        });
    }

    /// Returns its address, for [`Self::land`].
    fn jump_ahead(&mut self, jump: Jump) -> usize {
        self.emit(Op::Jump(jump, 0));
        self.here() - 1
    }

    /// Makes the jump at that address lead to whatever is emitted next.
    fn land(&mut self, jump: usize) {
        let here = self.here();
        if let Op::Jump(_, target) = &mut self.program.code[jump].op {
            *target = here;
        }
    }

    fn advance(&mut self) -> Result<()> {
        self.line = self.lexer.line;
        self.token = self.lexer.next_token()?;
        Ok(())
    }

    fn sees(&self, word: &str) -> bool {
        matches!(self.token, Token::Word(seen) if seen == word)
    }

    fn accept(&mut self, word: &str) -> Result<bool> {
        let is_there = self.sees(word);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        let found = match &self.token {
            Token::End => "the end",
            Token::Literal(_) => "a literal",
            Token::Name(name) => name,
            Token::Word(word) => word,
        };
        bail!("expected {wanted} but found {found}")
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        if self.sees(word) {
            self.advance()
        } else {
            self.unexpected(word)
        }
    }

    fn expect_name(&mut self) -> Result<String> {
        let Token::Name(name) = &mut self.token else {
            return self.unexpected("a name");
        };
        let name = take(name);
        self.advance()?;
        Ok(name)
    }

    fn nested(&mut self, parse: Parser<Self>) -> Result<()> {
        if self.nesting == MAX_NESTING {
            bail!("nested too deeply");
        }
        self.nesting += 1;
        parse(self)?;
        self.nesting -= 1;
        Ok(())
    }

    /// Counts the items between two brackets.
    fn series(&mut self, open: &str, item: Parser<Self>, close: &str) -> Result<usize> {
        let mut count = 0;
        self.expect(open)?;
        while !self.accept(close)? {
            item(self)?;
            count += 1;
            if !self.sees(close) {
                self.expect(",")?;
            }
        }
        Ok(count)
    }

    /// Returns the local's slot.
    fn declare(&mut self, name: String) -> Result<usize> {
        let slot = self.scope.locals.len();
        if slot == MAX_LOCALS {
            bail!("more than {MAX_LOCALS} locals");
        }
        self.scope.locals.push(name);
        Ok(slot)
    }

    fn emit_variable(
        &mut self,
        name: String,
        if_local: fn(usize) -> Op,
        if_global: fn(usize) -> Op,
    ) -> Result<()> {
        let op = if let Some(slot) = self.scope.locals.iter().rposition(|local| *local == name) {
            if_local(slot)
        } else if let Some(global) = self.program.global(&name) {
            if_global(global)
        } else if self.program.globals.len() < MAX_GLOBALS {
            self.program.globals.push(name);
            if_global(self.program.globals.len() - 1)
        } else {
            bail!("more than {MAX_GLOBALS} globals");
        };
        self.emit(op);
        Ok(())
    }

    fn primary(&mut self) -> Result<()> {
        let op = match &self.token {
            Token::Name(_) => {
                let name = self.expect_name()?;
                return self.emit_variable(name, Op::Get, Op::Load);
            }
            Token::Word("(") => {
                self.advance()?;
                self.expression()?;
                return self.expect(")");
            }
            Token::Word("[") => Op::Gather(self.series("[", Self::expression, "]")?),
            Token::Word("nil") => self.literal(Value::Nil)?,
            Token::Literal(value) => self.literal(value.clone())?,
            _ => return self.unexpected("a value"),
        };
        self.emit(op);
        Ok(())
    }

    fn literal(&mut self, value: Value) -> Result<Op> {
        self.advance()?;
        Ok(Op::Push(value))
    }

    fn operand(&mut self) -> Result<()> {
        for (prefix, op) in [("-", Op::Negate), ("not", Op::Not)] {
            if self.accept(prefix)? {
                self.nested(Self::operand)?;
                self.emit(op);
                return Ok(());
            }
        }
        self.primary()?;
        loop {
            if self.sees("(") {
                let count = self.series("(", Self::expression, ")")?;
                self.emit(Op::Call(count));
            } else if self.accept("[")? {
                self.expression()?;
                self.expect("]")?;
                self.emit(Op::Index);
            } else {
                return Ok(());
            }
        }
    }

    /// Takes the operators that bind more tightly than `floor`.
    fn operation(&mut self, floor: u8) -> Result<()> {
        self.operand()?;
        while let Some(operator) = OPERATORS
            .iter()
            .find(|each| self.sees(each.symbol) && each.precedence > floor)
        {
            self.advance()?;
            self.operation(operator.precedence)?;
            self.emit(Op::Binary(operator));
        }
        Ok(())
    }

    fn logic(&mut self) -> Result<()> {
        self.operation(0)?;
        loop {
            let decided = match self.token {
                Token::Word("and") => self.jump_ahead(Jump::And),
                Token::Word("or") => self.jump_ahead(Jump::Or),
                _ => return Ok(()),
            };
            self.advance()?;
            self.operation(0)?;
            self.land(decided);
        }
    }

    fn attempt(&mut self) -> Result<()> {
        self.advance()?;
        let rescue = self.jump_ahead(Jump::Try);
        self.expression()?;
        self.emit(Op::Tried);
        let done = self.jump_ahead(Jump::Always);
        self.land(rescue);
        self.expect("else")?;
        self.expression()?;
        self.land(done);
        Ok(())
    }

    fn expression(&mut self) -> Result<()> {
        self.nested(if self.sees("try") {
            Self::attempt
        } else {
            Self::logic
        })
    }

    fn block(&mut self) -> Result<()> {
        let outer = self.scope.locals.len();
        self.expect("{")?;
        while !self.accept("}")? {
            self.nested(Self::statement)?;
        }
        self.scope.locals.truncate(outer);
        Ok(())
    }

    /// Parses a name, the word after it and an expression, and returns the name.
    fn binding(&mut self, word: &str) -> Result<String> {
        let name = self.expect_name()?;
        self.expect(word)?;
        self.expression()?;
        Ok(name)
    }

    fn let_statement(&mut self) -> Result<()> {
        let name = self.binding("=")?;
        let slot = self.declare(name)?;
        self.emit(Op::Set(slot));
        Ok(())
    }

    fn set_statement(&mut self) -> Result<()> {
        let name = self.binding("=")?;
        self.emit_variable(name, Op::Set, Op::Store)
    }

    fn if_statement(&mut self) -> Result<()> {
        self.expression()?;
        let mut jump = self.jump_ahead(Jump::Unless);
        self.block()?;
        if self.sees("else") {
            let otherwise = replace(&mut jump, self.jump_ahead(Jump::Always));
            self.land(otherwise);
            self.advance()?;
            if self.sees("if") {
                self.nested(Self::statement)?;
            } else {
                self.block()?;
            }
        }
        self.land(jump);
        Ok(())
    }

    /// Follows the code at `start`, which tests whether to go on.
    fn loop_body(&mut self, start: usize) -> Result<()> {
        let exits = vec![self.jump_ahead(Jump::Unless)];
        self.scope.loops.push(Loop { start, exits });
        self.block()?;
        self.emit(Op::Jump(Jump::Always, start));
        for exit in self
            .scope
            .loops
            .pop()
            .into_iter()
            .flat_map(|ended| ended.exits)
        {
            self.land(exit);
        }
        Ok(())
    }

    fn while_statement(&mut self) -> Result<()> {
        let start = self.here();
        self.expression()?;
        self.loop_body(start)
    }

    /// The sequence and the position in it are nameless locals, just below the item.
    fn each_statement(&mut self) -> Result<()> {
        let name = self.binding("in")?;
        let sequence = self.declare(String::new())?;
        let position = self.declare(String::new())?;
        self.declare(name)?;
        self.emit(Op::Set(sequence));
        self.emit(Op::Push(Value::Int(0)));
        self.emit(Op::Set(position));
        let start = self.here();
        self.emit(Op::Next(sequence));
        self.loop_body(start)?;
        self.scope.locals.truncate(sequence);
        Ok(())
    }

    fn leave_statement(&mut self) -> Result<()> {
        let exit = self.jump_ahead(Jump::Always);
        let Some(innermost) = self.scope.loops.last_mut() else {
            bail!("no loop to leave");
        };
        innermost.exits.push(exit);
        Ok(())
    }

    fn again_statement(&mut self) -> Result<()> {
        let Some(innermost) = self.scope.loops.last() else {
            bail!("no loop to repeat");
        };
        self.emit(Op::Jump(Jump::Always, innermost.start));
        Ok(())
    }

    fn give_statement(&mut self) -> Result<()> {
        self.expression()?;
        self.emit(Op::Give);
        Ok(())
    }

    fn parameter(&mut self) -> Result<()> {
        let name = self.expect_name()?;
        self.declare(name).map(drop)
    }

    /// A routine sees no locals but its own.
    #[doc(alias = "to_statement")]
    fn routine_statement(&mut self) -> Result<()> {
        if self.routines == MAX_ROUTINES {
            bail!("too many routines");
        }
        self.routines += 1;
        let over = self.jump_ahead(Jump::Always);
        let entry = self.here();

        let outer = take(&mut self.scope);
        let name = self.expect_name()?;
        let arity = self.series("(", Self::parameter, ")")?;
        self.block()?;
        self.scope = outer;

        self.emit(Op::Push(Value::Nil));
        self.emit(Op::Give);
        self.land(over);
        let routine = Routine {
            name: name.clone(),
            arity,
            entry,
        };
        self.emit(Op::Push(Value::Routine(Rc::new(routine))));
        self.emit_variable(name, Op::Set, Op::Store)
    }

    fn statement(&mut self) -> Result<()> {
        let parse: Parser<Self> = match self.token {
            Token::Word("let") => Self::let_statement,
            Token::Word("set") => Self::set_statement,
            Token::Word("if") => Self::if_statement,
            Token::Word("while") => Self::while_statement,
            Token::Word("each") => Self::each_statement,
            Token::Word("leave") => Self::leave_statement,
            Token::Word("again") => Self::again_statement,
            Token::Word("give") => Self::give_statement,
            Token::Word("to") => Self::routine_statement,
            Token::Word(";") => return self.advance(),
            _ => {
                self.expression()?;
                self.emit(Op::Pop);
                return Ok(());
            }
        };
        self.advance()?;
        parse(self)
    }
}
