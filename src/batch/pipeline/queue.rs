//! Putting the workers' answers back in the order of the input.
//!
//! The answers of numbered blocks come in, in any order, and go out to the sink by number.
//! A worker mostly delivers its own block. If an earlier one is still missing, it leaves its block
//! for whoever delivers that, and goes on. So one slow core does not hold the others to its pace.

use std::{
    collections::BTreeMap,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

use super::{Error, block::BlockAnswers, sink::AnswerSink};
use crate::batch::vocabulary::Schema;

pub(super) struct Queue<'a, 's> {
    schema: &'s Schema,
    state: Mutex<QueueState<'a>>,
    has_moved: Condvar,
}

struct QueueState<'a> {
    /// `None` while a worker is writing.
    sink: Option<AnswerSink<'a>>,
    /// How many blocks have been delivered.
    delivered: u64,
    /// The blocks that have come early, by their number from 0.
    waiting: BTreeMap<u64, BlockAnswers>,
    /// The buffers of delivered answers, to be used again.
    spare: Vec<Vec<u8>>,
    is_stopped: bool,
}

impl<'a, 's> Queue<'a, 's> {
    pub fn new(sink: AnswerSink<'a>, schema: &'s Schema) -> Self {
        let state = QueueState {
            sink: Some(sink),
            delivered: 0,
            waiting: BTreeMap::new(),
            spare: Vec::new(),
            is_stopped: false,
        };
        Self { schema, state: Mutex::new(state), has_moved: Condvar::new() }
    }

    /// Adds the answers of block `number`, and delivers all that are due, unless another worker is
    /// doing so. After an error nothing more is delivered.
    pub fn push(&self, number: u64, answers: BlockAnswers) -> Result<(), Error> {
        let mut state = self.lock();
        state.waiting.insert(number, answers);
        let Some(mut sink) = state.sink.take() else { return Ok(()) };
        while let due = state.delivered
            && let Some(answers) = state.waiting.remove(&due)
        {
            drop(state);
            let buffer = match sink.deliver(answers, self.schema) {
                Ok(buffer) => buffer,
                Err(error) => {
                    sink.announce(&error);
                    return Err(error);
                }
            };
            state = self.lock();
            state.delivered += 1;
            state.spare.push(buffer);
            self.has_moved.notify_all();
        }
        state.sink = Some(sink);
        Ok(())
    }

    /// Waits until this many blocks have been delivered, and returns a buffer for the answers of
    /// another. `None` if the queue has been stopped.
    pub fn wait_for(&self, blocks: u64) -> Option<Vec<u8>> {
        let is_early = |state: &mut QueueState| state.delivered < blocks && !state.is_stopped;
        let mut state = self.has_moved.wait_while(self.lock(), is_early).ok()?;
        if state.is_stopped { None } else { Some(state.spare.pop().unwrap_or_default()) }
    }

    /// Wakes every worker that waits, and lets none wait again.
    pub fn stop(&self) {
        self.lock().is_stopped = true;
        self.has_moved.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, QueueState<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
#[path = "../../../tests/unit/queue.rs"]
mod tests;
