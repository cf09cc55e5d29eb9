//! The start of a file, which is read before any thread starts.

use super::{Error, Notice, Settings, query::Query, sink::Sink, source::Source};
use crate::input::{Ending, Fault, Request, Schema, Subject, describe, resolve};

/// Enough for most openings, and little to copy when the rest is put back.
const BLOCK: usize = 16 * 1024;

/// Each try starts from the top. After this many, the text must grow by a quarter between two, or
/// a pipe that brings a line at a time would take quadratic time.
const QUICK_TRIES: usize = 64;

/// Reads the lines above the first record, and gets `query` and `sink` ready for the rest.
pub(super) fn open(
    (query, request, settings): (&mut Query, &Request, &Settings),
    (source, sink): (&mut Source, &mut Sink),
    buffer: &mut Vec<u8>,
) -> Result<Option<Schema>, Error> {
    write_header(query, sink)?;
    let skipped = source.skip_lines(settings.skip, buffer).map_err(Error::Read)?;
    let (mut tries, mut tried_len) = (0, 0);
    let (opening, rest) = loop {
        let (text, ending) = source.next_block(buffer, BLOCK).map_err(Error::Read)?;
        if tries >= QUICK_TRIES && ending == Ending::More && text.len() < tried_len + tried_len / 4
        {
            source.put_back(text);
            continue;
        }
        (tries, tried_len) = (tries + 1, text.len());
        match resolve(text, ending, request) {
            Ok(None) => source.put_back(text),
            Ok(Some(opening)) => {
                let rest = &text[opening.bytes..];
                break (opening, rest);
            }
            Err(bad) => return Err(Error::Record(bad.below(skipped))),
        }
    };
    source.put_back_unread(rest);
    sink.count = opening.count.map(|count| count.below(skipped));
    sink.lines = skipped + opening.lines;
    // Messages suggest `--skip` for the first record. Not so under a header of games: skipping
    // that too would have the other columns read as moves.
    let has_columns = opening.schema.as_ref().is_some_and(|schema| schema.names.len() > 1);
    let may_skip = request.subject != Subject::Games || !has_columns;
    sink.doubtful_line = may_skip.then_some(sink.lines + 1);
    if opening.titles > 0 {
        (sink.notify)(Notice::Titles(opening.titles));
    }
    if let Some(schema) = &opening.schema {
        query.open(schema, source.has_swapped_line_ends == Some(true)).map_err(|cause| {
            let bad = describe(Fault::fatal(cause, 0), (b"", 0..0), request, &schema.names);
            Error::Record(bad.below(sink.lines.saturating_sub(1)))
        })?;
        write_header(query, sink)?;
    }
    Ok(opening.schema)
}

/// Writes the header as soon as it is known, which with kept columns is after the first opening.
fn write_header(query: &mut Query, sink: &mut Sink) -> Result<(), Error> {
    let mut header = Vec::new();
    query.start(&mut header);
    if header.is_empty() { Ok(()) } else { sink.write(&header) }
}
