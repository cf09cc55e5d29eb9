//! Opening a file: all that is done once for it, before any thread starts.
//!
//! A source at the start of its file goes in. Lines are skipped and the top is sniffed, and the
//! [`Schema`] comes out. The source is then at the first record, and the header of the output has
//! been written.

use super::{
    BatchSettings, Error, Notice, advice, query::Query, sink::AnswerSink, source::BlockSource,
};
use crate::batch::{
    frame::count_lines,
    sniff::{self, Ending, Lookahead, Preamble, SniffFault},
    vocabulary::{Request, Schema},
};

/// The bytes that sniffing reads at a time. It is enough for most files, and little to copy when
/// the records among them are put back.
const BLOCK: usize = 32 * 1024;

/// Reads the lines above the first record, and prepares `query` and `sink` for the rest. There is
/// no schema if the file has no header and no record.
pub(super) fn open(
    query: &mut Query,
    settings: &BatchSettings,
    source: &mut BlockSource,
    sink: &mut AnswerSink,
    buffer: &mut Vec<u8>,
) -> Result<Option<Schema>, Error> {
    write_header(query, sink)?;
    let skipped = source.skip_lines(settings.skip, buffer).map_err(Error::Read)?;
    let (preamble, text) = read_preamble(source, buffer, &settings.request, skipped)?;
    let (top, records) = text.split_at(preamble.len);
    source.put_back_unread(records);
    sink.start(skipped + count_lines(top), preamble.board_count);
    if preamble.titles > 0 {
        (sink.notify)(Notice::Titles(preamble.titles));
    }
    if let Some(schema) = &preamble.schema {
        let opened = query.open(schema, source.has_swapped_line_ends == Some(true));
        opened.map_err(|cause| sink.fault_of_file(cause, schema))?;
        write_header(query, sink)?;
    }
    Ok(preamble.schema)
}

/// Sniffs `source`, of which `skipped` lines have been dropped. It also returns all the text that
/// was read for that.
fn read_preamble(
    source: &mut BlockSource,
    buffer: &mut Vec<u8>,
    request: &Request,
    skipped: u64,
) -> Result<(Preamble, Vec<u8>), Error> {
    let mut read_error = None;
    let mut read_more = |text: &mut Vec<u8>| {
        source.put_back(text);
        match source.next_block(buffer, BLOCK) {
            Ok((longer, ending)) => {
                longer.clone_into(text);
                ending
            }
            Err(error) => {
                read_error = Some(error);
                Ending::EndOfFile
            }
        }
    };
    let mut file = Lookahead::new(&mut read_more);
    let sniffed = sniff::sniff(&mut file, request);
    let text = file.text;
    // After a failed read, sniffing has seen only part of the file, and its result means nothing.
    if let Some(error) = read_error {
        return Err(Error::Read(error));
    }
    match sniffed {
        Ok(preamble) => Ok((preamble, text)),
        Err(SniffFault { fault, names }) => {
            let bad = advice::describe(&fault, &text, request, &names).below(skipped);
            Err(Error::Record(advice::for_first_record(bad, request, false)))
        }
    }
}

/// Writes the header of the output, if it is known and has not been written. With kept columns it
/// is known only once the first file has been sniffed.
fn write_header(query: &mut Query, sink: &mut AnswerSink) -> Result<(), Error> {
    let mut header = Vec::new();
    query.write_header(&mut header);
    if header.is_empty() { Ok(()) } else { sink.write(&header) }
}
