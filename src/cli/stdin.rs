//! Standard input, which a person or another program may be writing as it is read.

use std::io::{self, IsTerminal, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::report::say;

/// Lines that follow each other this closely were pasted.
const SAME_BURST: Duration = Duration::from_millis(20);
/// More than this is a stream, whose answers should not wait for its end.
const MOST_PIECES: usize = 256;

static WAITING_FOR_USER: AtomicBool = AtomicBool::new(false);

/// A spinner would get in the way of typing.
pub(super) fn is_waiting_for_user() -> bool {
    WAITING_FOR_USER.load(Ordering::Relaxed)
}

/// On a terminal, a whole grid is answered as soon as the input pauses. So that rules below the
/// grid come with it, a paste is handed over in one piece.
pub(super) struct Stdin {
    is_terminal: bool,

    /// A terminal reports its end only once.
    has_ended: bool,
}

impl Stdin {
    pub fn open(expected: &str) -> Self {
        let is_terminal = io::stdin().is_terminal();
        if is_terminal {
            say(&format!("reading standard input: paste {expected}, and end with Ctrl-D"));
        }
        Self { is_terminal, has_ended: false }
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended {
            return Ok(0);
        }
        WAITING_FOR_USER.store(self.is_terminal, Ordering::Relaxed);
        let first = io::stdin().read(buffer);
        WAITING_FOR_USER.store(false, Ordering::Relaxed);
        let mut length = first?;
        self.has_ended = length == 0 && !buffer.is_empty();
        for _ in 1..MOST_PIECES {
            if !self.is_terminal
                || self.has_ended
                || length == buffer.len()
                || !has_input_within(SAME_BURST)
            {
                break;
            }
            // An error will come again with the next call.
            let Ok(more) = io::stdin().read(&mut buffer[length..]) else { break };
            (length, self.has_ended) = (length + more, more == 0);
        }

        Ok(length)
    }
}

#[cfg(unix)]
fn has_input_within(time: Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    let (stdin, time) = (io::stdin(), time.try_into().ok());
    poll(&mut [PollFd::new(&stdin, PollFlags::IN)], time.as_ref()).is_ok_and(|ready| ready > 0)
}

#[cfg(not(unix))]
fn has_input_within(_: Duration) -> bool {
    false
}
