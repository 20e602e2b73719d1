//! Which launches and copies are certain to have finished before which, and before the host goes on.
//!
//! The device does all work at once, but a GPU need not. Each stream, each event and the host has a vector clock.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Tick;
use super::report::Actor;
use super::shadow::{DAWN, Record};
use super::site::Site;
use crate::device::Device;
use crate::kernel::Kernel;
use crate::launch::Configuration;
use crate::stream::{Event, Stream};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Queue {
    pub device: Device,
    handle: usize,
    /// It waits for the default stream, and that for it.
    is_blocking: bool,
}

impl Queue {
    pub fn of(stream: Stream) -> Self {
        const LEGACY: usize = 1;
        let state = stream.state().ok();
        Self {
            device: state.map_or_else(Device::current, |state| state.device),
            handle: if stream.0 == LEGACY { Stream::DEFAULT.0 } else { stream.0 },
            is_blocking: state.is_none_or(|state| state.flags == 0),
        }
    }

    fn waits_for(self, other: Self) -> bool {
        let has_default = self.handle == Stream::DEFAULT.0 || other.handle == Stream::DEFAULT.0;
        self == other || (self.device == other.device && has_default && self.is_blocking && other.is_blocking)
    }
}

/// For each queue, the first tick of its latest work that is known to have finished.
#[derive(Clone, Default)]
struct Clock(BTreeMap<Queue, Tick>);

impl Clock {
    fn join(&mut self, other: &Clock) {
        for (&queue, &tick) in &other.0 {
            let own = self.0.entry(queue).or_default();
            *own = tick.max(*own);
        }
    }

    fn get(&self, queue: Queue) -> Tick {
        self.0.get(&queue).copied().unwrap_or(0)
    }
}

pub struct Launch {
    pub kernel: Arc<Kernel>,
    pub configuration: Configuration,
    pub block_starts: Vec<Tick>,
}

impl Launch {
    pub fn block_at(&self, tick: Tick) -> usize {
        self.block_starts.partition_point(|&start| start <= tick) - 1
    }
}

pub struct Work {
    pub start: Tick,
    queue: Queue,
    pub site: Site,
    /// `None` for a copy or a fill.
    pub launch: Option<Launch>,
}

impl Work {
    pub fn actor(&self, record: Record) -> Option<Actor> {
        let launch = self.launch.as_ref()?;
        Some(Actor {
            kernel: launch.kernel.name().to_owned(),
            block: launch.configuration.grid.index_of(launch.block_at(record.tick()) as u64),
            thread: launch.configuration.block.index_of(record.thread().into()),
        })
    }
}

pub struct Timeline {
    pub now: Tick,
    /// What the host has not yet waited for, in the order of starts. The last is the work in hand.
    works: Vec<Work>,
    queues: BTreeMap<Queue, Clock>,
    events: BTreeMap<usize, Clock>,
    /// All threads of the host share one clock, since what orders them cannot be seen.
    host: Clock,
    current: Clock,
}

impl Default for Timeline {
    fn default() -> Self {
        let (queues, events) = Default::default();
        Self {
            now: DAWN,
            works: Vec::new(),
            queues,
            events,
            host: Clock::default(),
            current: Clock::default(),
        }
    }
}

impl Timeline {
    pub fn advance(&mut self) -> Tick {
        self.now += 1;
        self.now
    }

    /// Starts a piece of work. Returns a tick before which everything has happened before it.
    pub fn begin(&mut self, queue: Queue, site: Site, launch: Option<Launch>) -> Tick {
        let start = self.advance();
        self.current = self.reached_by(queue);
        self.current.0.insert(queue, start);
        self.queues.insert(queue, self.current.clone());
        self.works.push(Work { start, queue, site, launch });
        let is_behind = |&(&queue, clock): &(&Queue, &Clock)| self.current.get(queue) < clock.get(queue);
        let known = self.queues.iter().filter(is_behind).map(|(&queue, _)| self.current.get(queue));
        known.min().map_or(start, |tick| tick.max(self.works[0].start))
    }

    /// What has finished when the queue's next work starts.
    fn reached_by(&self, queue: Queue) -> Clock {
        let mut clock = self.host.clone();
        let awaited = self.queues.iter().filter(|(other, _)| queue.waits_for(**other));
        awaited.for_each(|(_, other)| clock.join(other));
        clock
    }

    pub fn current(&self) -> &Work {
        self.works.last().expect("some work has begun")
    }

    pub fn launch(&self) -> &Launch {
        self.current().launch.as_ref().expect("a kernel is running")
    }

    pub fn begin_block(&mut self) -> Tick {
        let start = self.advance();
        if let Some(Work { launch: Some(launch), .. }) = self.works.last_mut() {
            launch.block_starts.push(start);
        }
        start
    }

    /// `None` if the host has waited for that work and all around it.
    pub fn work_at(&self, tick: Tick) -> Option<&Work> {
        self.works[..self.works.partition_point(|work| work.start <= tick)].last()
    }

    pub fn precedes_current(&self, record: Record) -> bool {
        self.is_known(&self.current, record)
    }

    pub fn precedes_host(&self, record: Record) -> bool {
        self.is_known(&self.host, record)
    }

    fn is_known(&self, clock: &Clock, record: Record) -> bool {
        self.work_at(record.tick()).is_none_or(|work| work.start <= clock.get(work.queue))
    }

    pub fn is_idle(&self) -> bool {
        self.works.is_empty()
    }

    pub fn record(&mut self, event: Event, queue: Queue) {
        let clock = self.reached_by(queue);
        self.queues.insert(queue, clock.clone());
        self.events.insert(event.0, clock);
    }

    pub fn hold_until(&mut self, queue: Queue, event: Event) {
        if let Some(clock) = self.events.get(&event.0) {
            self.queues.entry(queue).or_default().join(clock);
        }
    }

    pub fn wait_for_event(&mut self, event: Event) {
        if let Some(clock) = self.events.get(&event.0) {
            self.host.join(clock);
        }
        self.forget_finished();
    }

    pub fn wait_for_queue(&mut self, queue: Queue) {
        self.host = self.reached_by(queue);
        self.forget_finished();
    }

    pub fn wait_for_device(&mut self, device: Device) {
        let queues = self.queues.iter().filter(|(queue, _)| queue.device == device);
        queues.for_each(|(_, clock)| self.host.join(clock));
        self.forget_finished();
    }

    fn forget_finished(&mut self) {
        let finished = self.works.iter().take_while(|work| work.start <= self.host.get(work.queue)).count();
        self.works.drain(..finished);
        if self.works.is_empty() {
            self.queues.clear();
            self.host.0.clear();
        }
    }
}
