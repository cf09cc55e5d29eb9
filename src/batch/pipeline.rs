//! Workers that each read, answer and write one block in turn.
//!
//! A block never leaves the thread that read it. The worker of each block gets the sink from
//! the worker of the block before, so answers come out in order. A worker that fails or panics
//! drops the sink, and every worker that waits for it then stops.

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

use super::{
    Error, Settings,
    block::{Answerer, State},
    opening,
    query::Query,
    sink::Sink,
    source::Source,
};
use crate::input::{Count, Ending, Opening, Request};

/// Threads start only after this many blocks, as a small input is done before they would be.
const BLOCKS_ALONE: usize = 4;
/// Longer blocks are answered one at a time and then freed, or each thread would hold one.
const LONG_BLOCK: usize = 2 * 1024 * 1024;
/// More threads than this could only queue to read and write.
const MAX_THREADS: usize = 64;

struct Pipeline<'r, 'a> {
    request: &'r Request,
    stop_at_end: bool,
    block_size: usize,
    count: Option<Count>,
    front: Mutex<Front<'a>>,
    is_done: AtomicBool,
}

/// What the worker of the next block starts from.
struct Front<'a> {
    source: Source<'a>,
    state: State,
    turn: Receiver<Sink<'a>>,
}

/// Answers one file. `buffer` is the calling thread's, and is reused from file to file.
pub(super) fn run<'a>(
    (query, request, settings): (&mut Query, &Request, &Settings),
    (mut source, mut sink): (Source<'a>, Sink<'a>),
    buffer: &mut Vec<u8>,
) -> Result<(), Error> {
    let opened = opening::open((query, request, settings), (&mut source, &mut sink), buffer);
    let Opening { schema, count, .. } = opened.inspect_err(|error| sink.announce(error))?;
    let Some(schema) = &schema else { return Ok(()) };

    let (first, turn) = sync_channel(1);
    _ = first.send(sink);
    let pipeline = Pipeline {
        request,
        stop_at_end: settings.stop_at_end,
        block_size: query.block_size(schema),
        count,
        front: Mutex::new(Front { source, state: State::default(), turn }),
        is_done: AtomicBool::new(false),
    };
    let mut own = Answerer::new(query, settings, request, schema);
    pipeline.work(&mut own, buffer, BLOCKS_ALONE, true)?;
    if pipeline.is_done.load(Relaxed) {
        return Ok(());
    }
    let threads = settings.threads.or_else(|| thread::available_parallelism().ok());
    let threads = threads.map_or(1, NonZeroUsize::get).min(MAX_THREADS);
    thread::scope(|scope| {
        let pipeline = &pipeline;
        // If the system refuses a thread, the others do its share.
        let spawn = |_| {
            let mut query = own.query.clone();
            let help = move || {
                let mut answerer = Answerer::new(&mut query, settings, request, schema);
                pipeline.work(&mut answerer, &mut Vec::new(), usize::MAX, false)
            };
            thread::Builder::new().spawn_scoped(scope, help).ok()
        };
        let helpers = Vec::from_iter((1..threads).map_while(spawn));
        let own = pipeline.work(&mut own, buffer, usize::MAX, helpers.is_empty());
        let results = helpers.into_iter().map(|helper| helper.join());
        results.fold(own, |all, one| all.and(one.unwrap_or_else(|p| panic::resume_unwind(p))))
    })
}

impl Pipeline<'_, '_> {
    /// Takes up to `blocks` blocks. Only the worker that meets an error first returns it.
    fn work(
        &self,
        answerer: &mut Answerer,
        buffer: &mut Vec<u8>,
        blocks: usize,
        is_alone: bool,
    ) -> Result<(), Error> {
        for _ in 0..blocks {
            let Some(mut front) = self.front.lock().ok().filter(|_| !self.is_done.load(Relaxed))
            else {
                break;
            };
            let (next, turn) = sync_channel(1);
            let turn = mem::replace(&mut front.turn, turn);
            let block = front.source.next_block(buffer, self.block_size);
            let (text, ending) = *block.as_ref().unwrap_or(&(&[], Ending::More));

            // The next worker can start once it knows where these records end, and the state after
            // them. If there is no quick way to that, it has to wait until they are answered.
            let is_long = text.len() > LONG_BLOCK;
            let (mut before, may_skip) =
                (front.state, !is_alone && !is_long && ending == Ending::More);
            let skipped = may_skip.then(|| answerer.skip(&mut front.state, text)).flatten();
            let end = skipped.unwrap_or_else(|| answerer.answer(&mut front.state, text, ending));
            front.source.put_back(&text[end..]);
            let is_last =
                ending == Ending::Nothing || self.stop_at_end && front.state.framer.is_closed;
            let has_failed = block.is_err() || answerer.answers.failure.is_some();
            self.is_done.fetch_or(is_last || has_failed, Relaxed);
            drop(front);
            if skipped.is_some() {
                answerer.answer_whole(&mut before, &text[..end]);
            }

            let Ok(mut sink) = turn.recv() else { break };
            let mut result =
                sink.deliver(&mut answerer.answers).and(block.map(drop).map_err(Error::Read));
            if let Some(count) = self.count.filter(|_| is_last && result.is_ok()) {
                result = count.check(sink.records, self.request).map_err(Error::Record);
            }
            if let Err(error) = result {
                self.is_done.store(true, Relaxed);
                sink.announce(&error);
                return Err(error);
            }
            _ = next.send(sink);
            if is_long {
                *buffer = Vec::new();
                answerer.free_memory();
            }
        }
        Ok(())
    }
}
