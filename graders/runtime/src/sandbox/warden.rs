//! Holds a build, or a candidate's own tests, to the sandbox's limits.

use super::Sandbox;
use super::processes::Process;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, exit};
use std::time::Duration;
use std::{env, thread};

const TICK: Duration = Duration::from_millis(25);

/// A compiler never sleeps, unless it is made to read what will never come. Load cannot bring this about.
const LONGEST_SLEEP: Duration = Duration::from_secs(10);

/// Runs the command that this process was given, and ends as that does.
pub fn ward() -> ! {
    let sandbox = Sandbox::own();
    let mut args = env::args_os().skip(1);
    let mut command = Command::new(args.next().unwrap_or_default());
    if let Some(sandbox) = sandbox {
        thread::spawn(|| {
            // As graders/build/runtime.ts reads it. The sandbox ends with its first process.
            eprintln!("\nstopped for {}", first_excess(sandbox));
            exit(1)
        });
    }
    match command.args(args).status() {
        Ok(status) => exit(status.code().unwrap_or(128 + status.signal().unwrap_or(0))),
        Err(error) => {
            eprintln!("warden: {error}");
            exit(127)
        }
    }
}

fn first_excess(sandbox: &Sandbox) -> &'static str {
    let mut asleep = Duration::ZERO;
    while asleep < LONGEST_SLEEP {
        thread::sleep(TICK);
        match sandbox.inspect(None) {
            Ok(others) if others.iter().all(Process::is_asleep) => asleep += TICK,
            Ok(_) => asleep = Duration::ZERO,
            Err(excess) => return excess,
        }
    }
    "waiting without end"
}
