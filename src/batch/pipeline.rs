//! Workers that each read, answer and write one block in turn.
//!
//! A block never leaves the thread that read it. The sink is a baton: the worker of each block gets
//! it from the worker of the block before, so answers come out in order. A worker that fails or
//! panics drops the baton, and that releases every worker behind it.

use std::{
    mem,
    num::NonZeroUsize,
    panic,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Receiver, sync_channel},
    },
    thread,
};

use super::{Error, Settings, block::Answerer, query::Query, sink::Sink, source::Source};
use crate::input::Reader;

/// Threads start only after this many blocks, as a small input is done before they would be.
const BLOCKS_ALONE: usize = 3;
/// More threads than this could only queue to read and write.
const MAX_THREADS: usize = 64;

struct Pipeline<'q, 'a, Q: Query> {
    query: &'q Q,
    settings: &'q Settings,
    front: Mutex<Front<'a, Q::Reader>>,
    is_done: AtomicBool,
}

/// What the worker of the next block starts from.
struct Front<'a, R> {
    source: Source<'a>,
    reader: R,
    baton: Receiver<Sink<'a>>,
}

/// Answers one file. `buffer` is the calling thread's, and is reused from file to file.
pub(super) fn run<'a, Q: Query>(
    query: &Q,
    reader: Q::Reader,
    settings: &Settings,
    (source, sink): (Source<'a>, Sink<'a>),
    buffer: &mut Vec<u8>,
) -> Result<(), Error> {
    let (first, baton) = sync_channel(1);
    _ = first.send(sink);
    let front = Mutex::new(Front { source, reader, baton });
    let pipeline = Pipeline { query, settings, front, is_done: AtomicBool::new(false) };

    pipeline.work(buffer, BLOCKS_ALONE, true)?;
    if pipeline.is_done.load(Relaxed) {
        return Ok(());
    }
    let threads = settings.threads.or_else(|| thread::available_parallelism().ok());
    let threads = threads.map_or(1, NonZeroUsize::get).min(MAX_THREADS);
    thread::scope(|scope| {
        let help = || pipeline.work(&mut Vec::new(), usize::MAX, false);
        // If the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
        let helpers = Vec::from_iter((1..threads).map_while(spawn));
        let own = pipeline.work(buffer, usize::MAX, helpers.is_empty());
        let results = helpers.into_iter().map(|helper| helper.join());
        results.fold(own, |all, one| all.and(one.unwrap_or_else(|p| panic::resume_unwind(p))))
    })
}

impl<Q: Query> Pipeline<'_, '_, Q> {
    /// Takes up to `blocks` blocks. Only the worker that meets an error first returns it.
    fn work(&self, buffer: &mut Vec<u8>, blocks: usize, is_alone: bool) -> Result<(), Error> {
        let mut answerer = Answerer::new(self.query, self.settings);
        for _ in 0..blocks {
            let Some(mut front) = self.front.lock().ok().filter(|_| !self.is_done.load(Relaxed))
            else {
                break;
            };
            let (next, baton) = sync_channel(1);
            let baton = mem::replace(&mut front.baton, baton);

            let block = front.source.next_block(buffer, Q::BLOCK);
            let (lines, is_last) = (*block.as_ref().unwrap_or(&&[][..]), front.source.is_exhausted);
            // The next worker can start once it knows the reader's state after these lines. If
            // there is no quick way to that, it has to wait until they are answered.
            let reader = (!is_alone).then(|| front.reader.clone());
            let reader = reader.filter(|_| front.reader.fast_forward(lines));
            if reader.is_none() {
                answerer.answer(&mut front.reader, lines, is_last);
            }
            let is_closed = self.settings.stop_at_end && front.reader.is_closed();
            self.is_done.fetch_or(is_last || is_closed || block.is_err(), Relaxed);
            drop(front);
            if let Some(mut reader) = reader {
                answerer.answer(&mut reader, lines, is_last);
            }

            let Ok(mut sink) = baton.recv() else { break };
            let result = sink.deliver(&mut answerer.answers).and(block.map_err(Error::Read));
            if let Err(error) = result {
                self.is_done.store(true, Relaxed);
                sink.announce(&error);
                return Err(error);
            }
            _ = next.send(sink);
        }
        Ok(())
    }
}
