//! Has libFuzzer look for inputs that reach something new. Its data are tapes, and each draw is
//! mutated as its type. It judges nothing: what it keeps is compared like any other input.

mod edit;
mod engine;
mod finds;
mod solve;
mod solved;

use crate::generate::{Material, Rng};
use crate::observer::Observe;
use crate::serve::{Exploration, Fork, Inputs, libc};
use crate::source::Source;
use crate::tape::{Tape, read_tape};
use crate::wire::Writer;
pub use engine::Engine;
pub use finds::report_finds;
use solved::Solved;
use std::cell::RefCell;
use std::ffi::{c_int, c_uint};
use std::{fs, slice};

const LONGEST_TAPE: usize = 1 << 16;
const SHORT_TAPE: usize = 256;
const EXECUTIONS_BETWEEN_LOOKS: u64 = 4096;

/// The watchdog and the grader see to crashes and limits, and nothing may go by the clock.
const FLAGS: &str = "-use_value_profile=1 -len_control=0 -reload=0 -timeout=0 -report_slow_units=100000 \
    -rss_limit_mb=0 -detect_leaks=0 -verbosity=0 -handle_segv=0 -handle_bus=0 -handle_abrt=0 -handle_ill=0 \
    -handle_fpe=0 -handle_int=0 -handle_term=0 -handle_xfsz=0";

struct Explorer {
    engine: &'static Engine,
    fork: Fork,
    plan: Exploration,
    material: &'static Material,
    /// A request's last inputs are a stream that is mixed in all along. The others are tried first.
    starts: Box<dyn Iterator<Item = Source>>,
    stream: Box<dyn Iterator<Item = Source>>,
    last_run: Vec<u8>,
    /// The latest short tape that libFuzzer chose to mutate.
    last_short: Vec<u8>,
    executions: u64,
    /// How many tapes the folder held when it last grew, and when that was.
    growth: (usize, u64),
    solved: Solved,
    stage: Stage,
}

/// Where the tape that is about to run, or has just run, stands in mending a checksum.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Other,
    Broken,
    Mended,
    /// Mended, and with a known result, so a check behind the checksum has likely turned it away.
    Refused,
}

thread_local! {
    static EXPLORER: RefCell<Option<Explorer>> = const { RefCell::new(None) };
}

/// Ends the process once the plan's executions or work are spent.
pub fn explore(
    fork: Fork,
    plan: Exploration,
    mut inputs: Vec<Inputs>,
    material: &'static Material,
) -> ! {
    let engine = Engine::get().expect("a build that links libFuzzer");
    let sources = move |inputs: Inputs| {
        inputs
            .indices()
            .map(move |index| inputs.source(index, material))
    };
    let Exploration { folder, seed, .. } = &plan;
    let own = [
        format!("-seed={seed}"),
        format!("-max_len={LONGEST_TAPE}"),
        format!("-artifact_prefix={folder}/"),
        folder.clone(),
    ];
    let arguments: Vec<_> = ["explore"]
        .into_iter()
        .chain(FLAGS.split(' '))
        .map(String::from)
        .chain(own)
        .collect();

    EXPLORER.set(Some(Explorer {
        engine,
        fork,
        plan,
        material,
        stream: Box::new(inputs.pop().into_iter().flat_map(sources)),
        starts: Box::new(inputs.into_iter().flat_map(sources)),
        last_run: Vec::new(),
        last_short: Vec::new(),
        executions: 0,
        growth: (0, 0),
        solved: Solved::default(),
        stage: Stage::Other,
    }));
    engine.run(&arguments, test_one);
    libc::_exit(0)
}

fn with_explorer<T>(work: impl FnOnce(&mut Explorer) -> T) -> T {
    EXPLORER.with_borrow_mut(|explorer| work(explorer.as_mut().expect("an exploration")))
}

unsafe extern "C" fn test_one(data: *const u8, size: usize) -> c_int {
    // SAFETY: libFuzzer lends a buffer of that size.
    let data = unsafe { slice::from_raw_parts(data, size) };
    with_explorer(|explorer| {
        let is_mended = explorer.stage == Stage::Mended;
        explorer.engine.keeps_small_constants.set(is_mended);
        let digest = explorer.run(Source::tape(read_tape(data)));
        explorer.engine.keeps_small_constants.set(false);
        if is_mended && explorer.solved.has(digest) {
            explorer.stage = Stage::Refused;
        } else if is_mended {
            explorer
                .solved
                .offer(data, digest, &format!("{}/solved", explorer.plan.folder));
        }
        data.clone_into(&mut explorer.last_run);
    });
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn te_runtime_mutate(
    data: *mut u8,
    size: usize,
    capacity: usize,
    seed: c_uint,
) -> usize {
    // SAFETY: libFuzzer lends a buffer of that capacity.
    let buffer = unsafe { slice::from_raw_parts_mut(data, capacity) };
    let next = with_explorer(|explorer| {
        explorer.next_after(&buffer[..size], &mut Rng::new(seed.into(), 0))
    });
    // libFuzzer takes an empty result for a failure, and a stray byte is an empty tape.
    let size = next.len().min(capacity);
    buffer[0] = 0xff;
    buffer[..size].copy_from_slice(&next[..size]);
    size.max(1)
}

impl Explorer {
    fn run(&mut self, source: Source) -> u64 {
        self.executions += 1;
        let is_spent =
            self.executions > self.plan.executions || self.fork.board.work.get() > self.plan.work;
        if is_spent || (self.executions % EXECUTIONS_BETWEEN_LOOKS == 0 && self.has_run_dry()) {
            libc::_exit(0);
        }
        self.engine.unequal_count.set(0);
        self.fork.run(source, Observe::LastDraws)
    }

    fn has_run_dry(&mut self) -> bool {
        let kept = fs::read_dir(&self.plan.folder).map_or(0, Iterator::count);
        // Value profiles trickle in for ever, so only growth by a fiftieth counts.
        if kept > self.growth.0 + self.growth.0 / 50 {
            self.growth = (kept, self.executions);
        }
        self.executions - self.growth.1 > self.plan.patience.max(self.growth.1)
    }

    fn next_after(&mut self, chosen: &[u8], rng: &mut Rng) -> Vec<u8> {
        let stage = std::mem::replace(&mut self.stage, Stage::Other);
        let was_refused = stage == Stage::Refused && !rng.one_in(4);
        // Of the input that has just run, we know what it really drew, and what was compared.
        let has_just_run = chosen == self.last_run;
        if stage == Stage::Broken || was_refused || (has_just_run && rng.one_in(3)) {
            let mut tape = read_tape(self.fork.board.draws.contents());
            if let Some(solution) = solve::comparison(rng, self.engine, &mut tape) {
                self.stage = if was_refused {
                    Stage::Broken
                } else if solution.is_checksum {
                    Stage::Mended
                } else {
                    Stage::Other
                };
                return encode(&tape);
            }
        }
        if let Some(start) = self.next_start(rng) {
            return start;
        }

        let mut tape = match self.solved.choose(rng).filter(|_| rng.one_in(6)) {
            Some(solved) => {
                self.stage = Stage::Broken;
                read_tape(solved)
            }
            // A tape gets turns in inverse proportion to its length, or a few long ones would take all the work.
            None if rng.between(0, chosen.len()) > SHORT_TAPE && !self.last_short.is_empty() => {
                read_tape(&self.last_short)
            }
            None if has_just_run => read_tape(self.fork.board.draws.contents()),
            None => read_tape(chosen),
        };
        if chosen.len() <= SHORT_TAPE {
            chosen.clone_into(&mut self.last_short);
        }
        edit::tape(rng, self.engine, self.material, &mut tape);
        encode(&tape)
    }

    fn next_start(&mut self, rng: &mut Rng) -> Option<Vec<u8>> {
        let from_the_stream = || rng.one_in(16).then(|| self.stream.next()).flatten();
        match self.starts.next().or_else(from_the_stream)? {
            Source::Tape(tape, _) => Some(encode(&tape.collect())),
            // Only running it shows what it draws.
            source => {
                self.run(source);
                Some(self.fork.board.draws.contents().to_vec())
            }
        }
    }
}

fn encode(tape: &Tape) -> Vec<u8> {
    let mut writer = Writer::default();
    tape.iter().for_each(|drawn| drawn.write(&mut writer));
    writer.0
}
