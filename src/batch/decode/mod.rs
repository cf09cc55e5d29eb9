//! Decoding: what the fields of a record say.
//!
//! A [`Record`] goes in. A board, a game, or what stands beside a board comes out, or else a
//! [`Fault`] that names the field to blame. `notation` reads the text of each field. This stage
//! adds what only a file has: values in several columns, and [`Conventions`] that all its records
//! share.
//!
//! | Module | Reads |
//! |---|---|
//! | [`board`] | A board, or nine cows |
//! | [`game`] | The moves of a game |
//! | [`choice`] | Whose turn it is on a board, and the moves given for it |
//! | [`numbers`] | A player's scores or weights |

mod board;
mod choice;
mod game;
mod numbers;
mod spellings;

use std::{borrow::Cow, ops::Range};

use self::spellings::SpellingCache;
use crate::{
    batch::vocabulary::{
        Cause, Fault, Framing, Record, Request, Schema, Subject, Syntax, as_range,
    },
    notation::{moves::Spacing, symbols::SymbolKind},
    rules::Cell,
};
pub(crate) use choice::Play;

/// How a file writes what can be written in two ways. The first record that shows a way settles it
/// for the rest of the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conventions {
    pub dashes: Dashes,
    spacing: Spacing,
}

/// Whether a file writes an empty cell as `-`. In a file that does not, `---------` is a divider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dashes {
    /// No board so far has had an empty cell.
    #[default]
    Unknown,
    Always,
    Never,
}

/// Decodes the records of one file, on one thread.
#[derive(Debug)]
pub(crate) struct RecordDecoder<'a> {
    pub request: &'a Request,
    pub schema: &'a Schema,
    pub conventions: Conventions,
    /// The moves of the latest game, up to any that could not be read. They may be more than nine.
    pub moves: Vec<Cell>,
    pub spellings: SpellingCache,
    /// Whether the columns of the board or the moves stand side by side, and so are one text.
    is_one_text: bool,
}

impl<'a> RecordDecoder<'a> {
    pub fn new(request: &'a Request, schema: &'a Schema) -> Self {
        Self {
            request,
            schema,
            conventions: Conventions::default(),
            moves: Vec::new(),
            spellings: SpellingCache::default(),
            is_one_text: as_range(&schema.value).is_some(),
        }
    }

    /// Whether no later record can change the conventions in a way that matters. Only then can a
    /// thread start on a block before the blocks above it have been decoded.
    pub fn is_settled(&self, has_one_move_per_line: bool) -> bool {
        if self.request.subject == Subject::Games {
            let has_field_for_each_move = has_one_move_per_line || self.schema.value.len() > 1;
            let has_spacing = !has_field_for_each_move && !self.schema.is_json();
            !has_spacing || self.conventions.spacing != Spacing::Unknown
        } else {
            let may_have_dashes = self.request.symbols.kind == SymbolKind::Standard;
            !may_have_dashes || self.conventions.dashes != Dashes::Unknown
        }
    }

    /// The text from the first field of the board or the moves to the last, if any record with the
    /// same text there has the same value.
    #[inline(always)]
    pub fn text_of_value(&self, record: &Record) -> Option<Range<usize>> {
        if record.defect.is_some() || !self.is_one_text {
            return None;
        }
        let fields = record.fields.get(*record.value.first()?..=*record.value.last()?)?;
        // The keys of a JSON record may come in any order.
        if record.syntax == Syntax::Json && !fields.is_sorted_by_key(|field| field.start) {
            return None;
        }
        Some(fields[0].start..fields[fields.len() - 1].end)
    }

    /// The text to read in this `column`. It fails if that is a key which the record lacks.
    #[inline(always)]
    fn text<'r>(&self, record: &Record<'r>, column: usize) -> Result<Cow<'r, [u8]>, Fault> {
        let field = record.field(column);
        if field.len == 0 && field.syntax == Syntax::Json {
            return Err(self.no_key(record, column));
        }
        Ok(field.value())
    }

    #[cold]
    fn no_key(&self, record: &Record, column: usize) -> Fault {
        let key = String::from_utf8_lossy(&self.schema.names[column]).into();
        let is_default = self.request.column.is_none() && record.value.contains(&column);
        Fault::new(Cause::NoKey { key, is_default }, record.span.start)
    }

    /// The fault of a record whose `columns` cannot be read, if the first holds JSON objects. What
    /// is wanted is then likely inside them, and the message says how to get at it.
    #[inline]
    fn object_among(&self, record: &Record, columns: &[usize]) -> Option<Fault> {
        let Framing::Json(json) = &self.schema.framing else { return None };
        let column = *columns.first()?;
        let cause = match record.field(column).raw() {
            [b'{', ..] => Cause::Object { column },
            [b'[', items @ ..] if items.trim_ascii_start().starts_with(b"{") => {
                Cause::ListOfObjects { column, container: json.container }
            }
            _ => return None,
        };
        Some(Fault::new(cause, record.fields[column].start))
    }
}
