//! The top of a file, which is read before any thread starts.

use super::{Error, Notice, Settings, advice, query::Query, sink::Sink, source::Source};
use crate::input::{Ending, Lookahead, Preamble, Schema, SniffFault, count_lines, read_top};

/// Enough for most tops, and little to copy when the rest is put back.
const BLOCK: usize = 32 * 1024;

/// Reads the lines above the first record, and prepares `query` and `sink` for the rest.
pub(super) fn open(
    query: &mut Query,
    settings: &Settings,
    source: &mut Source,
    sink: &mut Sink,
    buffer: &mut Vec<u8>,
) -> Result<Option<Schema>, Error> {
    let request = &settings.request;
    write_header(query, sink)?;
    let skipped = source.skip_lines(settings.skip, buffer).map_err(Error::Read)?;
    let mut read_error = None;
    let mut read_more = |text: &mut Vec<u8>| {
        source.put_back(text);
        let block = source.next_block(buffer, BLOCK).map_err(|error| read_error = Some(error));
        let Ok((longer, ending)) = block else { return Ending::Nothing };
        longer.clone_into(text);
        ending
    };
    let mut file = Lookahead::new(&mut read_more);
    let (top, text) = (read_top(&mut file, request), file.text);
    if let Some(error) = read_error {
        return Err(Error::Read(error));
    }
    let Preamble { schema, body, titles, count } = top.map_err(|SniffFault { fault, names }| {
        let bad = advice::describe(&fault, &text, request, &names).below(skipped);
        Error::Record(advice::for_first_record(bad, request, false))
    })?;
    source.put_back_unread(&text[body..]);
    sink.start(skipped + count_lines(&text[..body]), count);
    if titles > 0 {
        (sink.notify)(Notice::Titles(titles));
    }
    if let Some(schema) = &schema {
        let opened = query.open(schema, source.has_swapped_line_ends == Some(true));
        opened.map_err(|cause| sink.fault_of_file(cause, schema))?;
        write_header(query, sink)?;
    }
    Ok(schema)
}

/// Writes the header as soon as it is known, which with kept columns is after the first top.
fn write_header(query: &mut Query, sink: &mut Sink) -> Result<(), Error> {
    let mut header = Vec::new();
    query.start(&mut header);
    if header.is_empty() { Ok(()) } else { sink.write(&header) }
}
