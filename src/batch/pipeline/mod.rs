//! Answering one file on several threads.
//!
//! A source of blocks and a sink for answers come in. Each thread, in a loop, takes the next block,
//! answers it, and passes the answers to the queue, which puts them back in order. A block's text
//! never leaves the thread that read it.
//!
//! A file's way: `opening` sniffs its top. Then each thread takes a block from `source`, finds the
//! `boundary` of its last record, and answers that `block` by putting the `query` to each record.
//! The answers wait in the `queue` for their turn, and the `sink` writes them. `advice` words each
//! fault as one of the types in `report`.

mod advice;
mod block;
mod boundary;
mod collect;
mod opening;
pub(super) mod query;
mod queue;
mod report;
pub(super) mod sink;
pub(super) mod source;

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

pub use self::report::{BadRecord, Error, Notice};
use self::{
    block::{Handover, Worker},
    query::Query,
    queue::Queue,
    sink::AnswerSink,
    source::BlockSource,
};
use crate::batch::{kernel::Vectors, sniff::Ending, vocabulary::Request};

/// Threads start only after this many blocks, as a small input is done before they would be.
const BLOCKS_ALONE: usize = 4;
/// A block that is longer than this is answered while no other is read, and its memory is then
/// freed. Otherwise a file of long records would have each thread hold one.
const LONG_BLOCK: usize = 2 * 1024 * 1024;
/// More threads than this could only queue to read and write.
const MAX_THREADS: usize = 64;

/// All that the caller has set, apart from the question itself.
#[derive(Debug, Default)]
pub(super) struct BatchSettings {
    pub request: Request,
    pub threads: Option<NonZeroUsize>,
    /// How many lines to drop from the start of each file.
    pub skip: u64,
    pub stop_at_end: bool,
    pub vectors: Vectors,
}

/// What the threads of one file share.
struct Pipeline<'a, 's> {
    stop_at_end: bool,
    block_size: usize,
    next: Mutex<NextBlock<'a>>,
    queue: Queue<'a, 's>,
    /// Whether no more blocks are to be read, as the file has ended or the batch has failed.
    is_done: AtomicBool,
}

/// What the worker of the next block starts from.
struct NextBlock<'a> {
    source: BlockSource<'a>,
    handover: Handover,
    /// The number of the block, from 0.
    number: u64,
}

/// A block whose answers its worker now holds.
struct AnsweredBlock {
    number: u64,
    /// Whether it is longer than [`LONG_BLOCK`].
    is_long: bool,
}

/// Whether other threads are at work on the same file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Company {
    Alone,
    WithOthers,
}

/// Answers one file. `buffer` is the calling thread's, and is reused from file to file.
pub(super) fn run<'a>(
    query: &mut Query,
    settings: &BatchSettings,
    mut source: BlockSource<'a>,
    mut sink: AnswerSink<'a>,
    buffer: &mut Vec<u8>,
) -> Result<(), Error> {
    let schema = match opening::open(query, settings, &mut source, &mut sink, buffer) {
        Ok(Some(schema)) => schema,
        Ok(None) => return Ok(()),
        Err(error) => {
            sink.announce(&error);
            return Err(error);
        }
    };
    let schema = &schema;
    let handover = Handover::after(sink.totals.records);
    let pipeline = Pipeline {
        stop_at_end: settings.stop_at_end,
        block_size: query.block_size(),
        next: Mutex::new(NextBlock { source, handover, number: 0 }),
        queue: Queue::new(sink, schema),
        is_done: AtomicBool::new(false),
    };
    let mut own = Worker::new(query, settings, schema);
    pipeline.work(&mut own, buffer, BLOCKS_ALONE, Company::Alone)?;
    if pipeline.is_done.load(Relaxed) {
        return Ok(());
    }
    let threads = thread_count(own.query(), settings);
    thread::scope(|scope| {
        let pipeline = &pipeline;
        // If the system refuses a thread, the others do its share.
        let spawn = |_| {
            let mut query = own.query().fork();
            let help = move || {
                let mut worker = Worker::new(&mut query, settings, schema);
                pipeline
                    .work(&mut worker, &mut Vec::new(), usize::MAX, Company::WithOthers)
                    .map(|()| query)
            };
            thread::Builder::new().spawn_scoped(scope, help).ok()
        };
        let helpers = Vec::from_iter((1..threads).map_while(spawn));
        let company = if helpers.is_empty() { Company::Alone } else { Company::WithOthers };
        let mut result = pipeline.work(&mut own, buffer, usize::MAX, company);
        for helper in helpers {
            match helper.join().unwrap_or_else(|panic| panic::resume_unwind(panic)) {
                Ok(query) => own.query().join(&query),
                Err(error) => result = result.and(Err(error)),
            }
        }
        result
    })
}

fn thread_count(query: &Query, settings: &BatchSettings) -> usize {
    if query.is_sequential() {
        return 1;
    }
    let wanted = settings.threads.or_else(|| thread::available_parallelism().ok());
    wanted.map_or(1, NonZeroUsize::get).min(MAX_THREADS)
}

impl Pipeline<'_, '_> {
    /// Takes up to `blocks` blocks. Only the worker that meets an error first returns it.
    fn work(
        &self,
        worker: &mut Worker,
        buffer: &mut Vec<u8>,
        blocks: usize,
        company: Company,
    ) -> Result<(), Error> {
        // However this worker leaves early, the others must not wait for its block.
        let stop = StopOnDrop(self);
        let mut previous_number = None;
        for _ in 0..blocks {
            let Some(block) = self.answer_block(worker, buffer, company) else { break };
            self.queue.push(block.number, mem::take(worker.answers()))?;

            // A worker may leave one block in the queue while it answers the next, unless that
            // block is long.
            let awaited = if block.is_long { Some(block.number) } else { previous_number };
            let delivered = awaited.map_or(0, |number| number + 1);
            let Some(spare_buffer) = self.queue.wait_for(delivered) else { break };
            worker.answers().text = spare_buffer;
            previous_number = Some(block.number);
            if block.is_long {
                *buffer = Vec::new();
                worker.free_memory();
            }
        }
        mem::forget(stop);
        Ok(())
    }

    /// Reads and answers the next block, if there is one.
    fn answer_block(
        &self,
        worker: &mut Worker,
        buffer: &mut Vec<u8>,
        company: Company,
    ) -> Option<AnsweredBlock> {
        let mut next = self.next.lock().ok()?;
        if self.is_done.load(Relaxed) {
            return None;
        }
        let number = next.number;
        next.number += 1;
        let block = next.source.next_block(buffer, self.block_size);
        let (text, ending) = *block.as_ref().unwrap_or(&(&[], Ending::More));
        let is_long = text.len() > LONG_BLOCK;

        // The next worker can start once it knows where these records end, and the handover after
        // them. If there is no quick way to that, it has to wait until they are answered.
        let before = next.handover;
        let may_defer = company == Company::WithOthers && !is_long && ending == Ending::More;
        let deferred_end = if may_defer { worker.find_end(&mut next.handover, text) } else { None };
        let end = deferred_end.unwrap_or_else(|| worker.answer(&mut next.handover, text, ending));
        next.source.put_back(&text[end..]);
        let stops_here = self.stop_at_end && next.handover.framer.is_closed;
        let is_last = ending == Ending::EndOfFile || stops_here;
        let has_failed = block.is_err() || worker.answers().failure.is_some();
        self.is_done.fetch_or(is_last || has_failed, Relaxed);
        drop(next);

        if deferred_end.is_some() {
            worker.answer_whole(before, &text[..end]);
        }
        worker.answers().read_error = block.err();
        worker.answers().is_last = is_last;
        Some(AnsweredBlock { number, is_long })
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
