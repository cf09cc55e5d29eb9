//! Workers that each read and answer one block at a time, and pass the answers to the queue.
//!
//! A block's text never leaves the thread that read it.

use std::{
    mem,
    num::NonZeroUsize,
    panic,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use super::{
    BatchSettings, Error,
    block::{Handover, Worker},
    opening,
    query::Query,
    queue::Queue,
    sink::AnswerSink,
    source::BlockSource,
};
use crate::input::Ending;

/// Threads start only after this many blocks, as a small input is done before they would be.
const BLOCKS_ALONE: usize = 4;
/// Longer blocks are answered one at a time and then freed, or each thread would hold one.
const LONG_BLOCK: usize = 2 * 1024 * 1024;
/// More threads than this could only queue to read and write.
const MAX_THREADS: usize = 64;

struct Pipeline<'a, 's> {
    stop_at_end: bool,
    block_size: usize,
    front: Mutex<NextBlock<'a>>,
    queue: Queue<'a, 's>,
    is_done: AtomicBool,
}

/// What the worker of the next block starts from.
struct NextBlock<'a> {
    source: BlockSource<'a>,
    handover: Handover,
    /// The number of that block, from 0.
    number: u64,
}

/// Answers one file. `buffer` is the calling thread's, and is reused from file to file.
pub(super) fn run<'a>(
    query: &mut Query,
    settings: &BatchSettings,
    mut source: BlockSource<'a>,
    mut sink: AnswerSink<'a>,
    buffer: &mut Vec<u8>,
) -> Result<(), Error> {
    let opened = opening::open(query, settings, &mut source, &mut sink, buffer);
    let Some(schema) = &opened.inspect_err(|error| sink.announce(error))? else { return Ok(()) };

    let handover = Handover::after(sink.totals.records);
    let pipeline = Pipeline {
        stop_at_end: settings.stop_at_end,
        block_size: query.block_size(),
        front: Mutex::new(NextBlock { source, handover, number: 0 }),
        queue: Queue::new(sink, schema),
        is_done: AtomicBool::new(false),
    };
    let mut own = Worker::new(query, settings, schema);
    pipeline.work(&mut own, buffer, BLOCKS_ALONE, true)?;
    if pipeline.is_done.load(Relaxed) {
        return Ok(());
    }
    let threads = settings.threads.or_else(|| thread::available_parallelism().ok());
    let most = if own.query().is_sequential() { 1 } else { MAX_THREADS };
    let threads = threads.map_or(1, NonZeroUsize::get).min(most);
    thread::scope(|scope| {
        let pipeline = &pipeline;
        // If the system refuses a thread, the others do its share.
        let spawn = |_| {
            let mut query = own.query().fork();
            let help = move || {
                let mut worker = Worker::new(&mut query, settings, schema);
                pipeline.work(&mut worker, &mut Vec::new(), usize::MAX, false).map(|()| query)
            };
            thread::Builder::new().spawn_scoped(scope, help).ok()
        };
        let helpers = Vec::from_iter((1..threads).map_while(spawn));
        let mut result = pipeline.work(&mut own, buffer, usize::MAX, helpers.is_empty());
        for helper in helpers {
            let helped = helper.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
            result = result.and(helped.map(|query| own.query().join(&query)));
        }
        result
    })
}

impl Pipeline<'_, '_> {
    /// Takes up to `blocks` blocks. Only the worker that meets an error first returns it.
    fn work(
        &self,
        worker: &mut Worker,
        buffer: &mut Vec<u8>,
        blocks: usize,
        is_alone: bool,
    ) -> Result<(), Error> {
        // However this worker leaves early, the others must not wait for its block.
        let stop = StopOnDrop(self);
        // A worker may leave one block in the queue while it answers the next, and no more.
        let mut own_blocks_end = 0;
        for _ in 0..blocks {
            let Some((number, is_long)) = self.answer_block(worker, buffer, is_alone) else {
                break;
            };
            self.queue.push(number, mem::take(worker.answers()))?;
            let earlier_end = mem::replace(&mut own_blocks_end, number + 1);
            let Some(spare_buffer) =
                self.queue.wait_for(if is_long { own_blocks_end } else { earlier_end })
            else {
                break;
            };
            worker.answers().text = spare_buffer;
            if is_long {
                *buffer = Vec::new();
                worker.free_memory();
            }
        }
        mem::forget(stop);
        Ok(())
    }

    /// Reads and answers the next block, if there is one. Returns its number and whether it is
    /// long.
    fn answer_block(
        &self,
        worker: &mut Worker,
        buffer: &mut Vec<u8>,
        is_alone: bool,
    ) -> Option<(u64, bool)> {
        let mut front = self.front.lock().ok().filter(|_| !self.is_done.load(Relaxed))?;
        let (number, block) = (front.number, front.source.next_block(buffer, self.block_size));
        front.number += 1;
        let (text, ending) = *block.as_ref().unwrap_or(&(&[], Ending::More));

        // The next worker can start once it knows where these records end, and the state after
        // them. If there is no quick way to that, it has to wait until they are answered.
        let is_long = text.len() > LONG_BLOCK;
        let (before, may_skip) = (front.handover, !is_alone && !is_long && ending == Ending::More);
        let skipped = may_skip.then(|| worker.skip(&mut front.handover, text)).flatten();
        let end = skipped.unwrap_or_else(|| worker.answer(&mut front.handover, text, ending));
        front.source.put_back(&text[end..]);
        let is_last =
            ending == Ending::Nothing || self.stop_at_end && front.handover.framer.is_closed;
        let has_failed = block.is_err() || worker.answers().failure.is_some();
        self.is_done.fetch_or(is_last || has_failed, Relaxed);
        drop(front);

        if skipped.is_some() {
            worker.answer_whole(before, &text[..end]);
        }
        worker.answers().read_error = block.err();
        worker.answers().is_last = is_last;
        Some((number, is_long))
    }
}

/// Stops every worker after an error or a panic.
struct StopOnDrop<'p, 'a, 's>(&'p Pipeline<'a, 's>);

impl Drop for StopOnDrop<'_, '_, '_> {
    fn drop(&mut self) {
        self.0.is_done.store(true, Relaxed);
        self.0.queue.stop();
    }
}
