//! Standard error, where every message goes.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::{env, thread};

use chevronc_diagnostics::Colour;

thread_local! {
    /// What this thread has said, while that has to wait for its turn.
    static HELD: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub fn show(text: &str) {
    if !hold_back(text) {
        // If this fails, there is nowhere left to say so.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

/// Runs `work`, and returns the messages that it would have shown.
pub fn holding_back<T>(work: impl FnOnce() -> T) -> (T, String) {
    HELD.set(Some(String::new()));
    (work(), HELD.take().unwrap_or_default())
}

/// Returns whether the message has been kept for later. A panic's is shown at once.
fn hold_back(message: &str) -> bool {
    !thread::panicking()
        && HELD.with_borrow_mut(|held| held.as_mut().map(|held| held.push_str(message))).is_some()
}

pub fn colour() -> Colour {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || env::var_os("TERM").is_some_and(|value| value == "dumb");
    if io::stderr().is_terminal() && !is_refused { Colour::Always } else { Colour::Never }
}
