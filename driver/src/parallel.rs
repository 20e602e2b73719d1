//! Works on several inputs at a time, and shows their messages in the order of the inputs.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Mutex;
use std::{iter, thread};

use crate::{console, stack};

/// Hands each result to `finish` as soon as the earlier ones have been handed over.
///
/// The calling thread works too, so a single item starts no thread and asks the system nothing.
pub fn for_each<Item: Send, T: Send>(
    items: Vec<Item>,
    work: impl Fn(Item) -> T + Sync,
    finish: impl FnMut(T) + Send,
) {
    let threads = if items.len() > 1 { thread::available_parallelism().map_or(1, NonZero::get) } else { 1 };
    let threads = threads.min(items.len());
    if threads <= 1 {
        return items.into_iter().map(work).for_each(finish);
    }
    let queue = Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().expect("taking an item cannot panic").next();
    let line = Mutex::new(Line { turn: 0, waiting: BTreeMap::new(), finish });
    let drain = || {
        for (index, item) in iter::from_fn(next) {
            let done = console::holding_back(|| work(item));
            // Another thread's panic has been reported, and ends the command.
            let Ok(mut line) = line.lock() else { return };
            line.join(index, done);
        }
    };
    thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| stack::spawn(scope, drain)).collect();
        drain();
        others.into_iter().for_each(stack::join);
    });
}

pub fn map<Item: Send, T: Send>(items: Vec<Item>, work: impl Fn(Item) -> T + Sync) -> Vec<T> {
    let mut results = Vec::new();
    for_each(items, work, |result| results.push(result));
    results
}

/// Results, each with its messages, that wait for earlier ones.
struct Line<T, Finish> {
    turn: usize,
    waiting: BTreeMap<usize, (T, String)>,
    finish: Finish,
}

impl<T, Finish: FnMut(T)> Line<T, Finish> {
    fn join(&mut self, index: usize, done: (T, String)) {
        self.waiting.insert(index, done);
        while let Some((result, messages)) = self.waiting.remove(&self.turn) {
            console::show(&messages);
            (self.finish)(result);
            self.turn += 1;
        }
    }
}
