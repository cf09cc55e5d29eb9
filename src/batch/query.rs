//! What each command does with a record, and with a run of them from a kernel.

use crate::{
    engine::Engine,
    input::{Cause, Fault, Record, Schema, Values},
    kernel::{Run, verdict},
    replay::IllegalMove,
    rows::{BoardColumn, GameColumn, Writer},
    rules::Player,
    teams::teams,
    with_first::WithFirst,
};

/// Each thread has a clone of its own.
#[derive(Clone, Debug)]
pub(super) enum Query {
    Validate(Engine),
    Replay { engine: Engine, first: Player },
    Teams,
    Probe(Writer<BoardColumn>),
    Grade(Writer<GameColumn>),
}

impl Query {
    /// The most input to take at once, so that it stays in cache together with its answers.
    pub fn block_size(&self) -> usize {
        let kept_names = match self {
            Self::Probe(writer) => writer.len_of_kept_names(),
            Self::Grade(writer) => writer.len_of_kept_names(),
            _ => return 512 * 1024,
        };
        // Each row of JSON repeats the kept names, however long they are.
        kept_names
            .map_or(32 * 1024, |len| (32 * 1024 * 1024 / (len + 1)).clamp(4 * 1024, 128 * 1024))
    }

    /// Gets ready for a file with this schema.
    pub fn open(&mut self, schema: &Schema, has_swapped_line_ends: bool) -> Result<(), Cause> {
        match self {
            Self::Probe(writer) => writer.open(schema, has_swapped_line_ends),
            Self::Grade(writer) => writer.open(schema, has_swapped_line_ends),
            _ => Ok(()),
        }
    }

    /// Appends the header of the rows, if it is known and has not been written.
    pub fn start(&mut self, out: &mut Vec<u8>) {
        match self {
            Self::Probe(writer) => writer.start(out),
            Self::Grade(writer) => writer.start(out),
            _ => {}
        }
    }

    /// Appends the answer to `record`, or nothing if it is bad.
    #[inline]
    pub fn answer(
        &mut self,
        record: &Record,
        values: &mut Values,
        out: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let not_utf8 = |_| Fault::new(Cause::NotUtf8, record.span.start);
        match self {
            Self::Validate(engine) => {
                out.extend_from_slice(verdict(engine.status(values.board(record)?).is_final()));
            }
            Self::Replay { engine, first } => {
                values.read_moves(record)?;
                let blame =
                    |illegal: IllegalMove| Fault::illegal(illegal.with_first(*first), record);
                let (_, status) = engine.replay(&values.moves).map_err(blame)?;
                out.extend_from_slice(&[b'0' + status.with_first(*first) as u8, b'\n']);
            }
            Self::Teams => {
                let winners = teams(&values.cells(record)?);
                out.extend_from_slice(&[b'0' + winners.cows, b'\n', b'0' + winners.pairs, b'\n']);
            }
            Self::Probe(writer) => {
                let (board, cell) = (values.board(record)?, values.judged_move(record)?);
                writer
                    .write(|column| record.field(column), (board, cell), out)
                    .map_err(not_utf8)?;
            }
            Self::Grade(writer) => {
                values.read_moves(record)?;
                writer.write_game(record, &values.moves, out).map_err(not_utf8)?;
            }
        }
        Ok(())
    }

    /// Stands in for the answer to a bad record, which `values` has just failed to read.
    pub fn answer_error(&self, record: &Record, cause: &Cause, values: &Values, out: &mut Vec<u8>) {
        match self {
            Self::Validate(_) | Self::Replay { .. } => out.extend_from_slice(b"error\n"),
            Self::Teams => out.extend_from_slice(b"error\nerror\n"),
            Self::Probe(writer) => writer.write_error(record, out),
            Self::Grade(writer) if cause.bad_move().is_some() => {
                writer.write_unreadable(record, &values.moves, out);
            }
            Self::Grade(writer) => writer.write_error(record, out),
        }
    }

    /// Answers `run`, up to any record that its kernel declines, and says how many that was.
    pub fn answer_run(&mut self, run: Run, out: &mut Vec<u8>) -> usize {
        match self {
            Self::Validate(engine) => run.validate(*engine, out),
            Self::Replay { engine, first } => run.replay(*engine, *first, out),
            Self::Teams => run.teams(out),
            Self::Probe(writer) => run.probe(writer, out),
            Self::Grade(writer) => run.grade(writer, out),
        }
    }
}
