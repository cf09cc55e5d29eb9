//! The start of a file, which is read before any thread starts.

use super::{Error, Notice, Settings, query::Query, sink::Sink, source::Source};
use crate::input::{Fault, Opening, Request, Subject, describe, resolve};

/// Enough for most openings, and little to copy when the rest is put back.
const BLOCK: usize = 16 * 1024;

/// Reads the lines above the first record, and gets `query` and `sink` ready for the rest.
pub(super) fn open(
    (query, request, settings): (&mut Query, &Request, &Settings),
    (source, sink): (&mut Source, &mut Sink),
    buffer: &mut Vec<u8>,
) -> Result<Opening, Error> {
    write_header(query, sink)?;
    let skipped = source.skip_lines(settings.skip, buffer).map_err(Error::Read)?;
    let (mut opening, rest) = loop {
        let (text, ending) = source.next_block(buffer, BLOCK).map_err(Error::Read)?;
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
    opening.count = opening.count.map(|count| count.below(skipped));
    sink.lines = skipped + opening.lines;
    // Skipping the header of games along with a record would have other columns read as moves.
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
    Ok(opening)
}

/// Writes the header as soon as it is known, which with kept columns is after the first opening.
fn write_header(query: &mut Query, sink: &mut Sink) -> Result<(), Error> {
    let mut header = Vec::new();
    query.start(&mut header);
    if header.is_empty() { Ok(()) } else { sink.write(&header) }
}
