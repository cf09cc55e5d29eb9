//! What each command does with a record, and with a run of them from a kernel.

use super::collect::add_row;
use crate::{
    audit::{Policy, RowForm},
    engine::Engine,
    input::{Cause, Fault, Play, Record, Schema, Values},
    kernel::{Run, verdict},
    replay::IllegalMove,
    rows::{BoardColumn, GameColumn, GameMove, Writer},
    teams::teams,
    with_first::WithFirst,
};

/// Each thread has one of its own.
#[derive(Clone, Debug)]
pub(super) enum Query {
    Validate(Engine),
    Replay(Engine),
    Teams,
    Cows,
    Probe(Writer<BoardColumn>),
    Grade(Writer<GameColumn>),
    EachMove { writer: Writer<BoardColumn>, games: usize },
    Collect(Policy),
}

impl Query {
    /// Whether an answer depends on the records before it.
    pub fn is_sequential(&self) -> bool {
        match self {
            Self::EachMove { writer, .. } => writer.has_column(BoardColumn::Game),
            // The last digits of a sum of weights depend on the order in which they are added.
            Self::Collect(policy) => policy.form.has_weights(),
            _ => false,
        }
    }

    /// The query for another thread, to be [joined](Self::join) when that is done.
    pub fn fork(&self) -> Self {
        if let Self::Collect(policy) = self { Self::Collect(policy.fork()) } else { self.clone() }
    }

    pub fn join(&mut self, other: &Self) {
        if let (Self::Collect(policy), Self::Collect(other)) = (self, other) {
            policy.merge(other);
        }
    }

    /// The most input to take at once, so that it stays in cache together with its answers.
    pub fn block_size(&self) -> usize {
        let kept_names = match self {
            Self::Probe(writer) | Self::EachMove { writer, .. } => writer.len_of_kept_names(),
            Self::Grade(writer) => writer.len_of_kept_names(),
            _ => return 512 * 1024,
        };
        // Each row of JSON repeats the kept names, however long they are.
        kept_names
            .map_or(32 * 1024, |len| (32 * 1024 * 1024 / (len + 1)).clamp(4 * 1024, 128 * 1024))
    }

    /// Prepares for a file with this schema.
    pub fn open(&mut self, schema: &Schema, has_swapped_line_ends: bool) -> Result<(), Cause> {
        match self {
            Self::Probe(writer) | Self::EachMove { writer, .. } => {
                writer.open(schema, has_swapped_line_ends)
            }
            Self::Grade(writer) => writer.open(schema, has_swapped_line_ends),
            Self::Collect(policy) => {
                policy.files += 1;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Appends the header of the rows, if it is known and has not been written.
    pub fn start(&mut self, out: &mut Vec<u8>) {
        match self {
            Self::Probe(writer) | Self::EachMove { writer, .. } => writer.start(out),
            Self::Grade(writer) => writer.start(out),
            _ => {}
        }
    }

    /// Appends the answer to `record`, or nothing if it is bad.
    #[inline(always)]
    pub fn answer(
        &mut self,
        record: &Record,
        values: &mut Values,
        out: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let first = values.request.first();
        let not_utf8 = |_| Fault::new(Cause::NotUtf8, record.span.start);
        match self {
            Self::Validate(engine) => {
                let status = engine.status(values.position(record)?.board);
                out.extend_from_slice(verdict(status.is_final()));
            }
            Self::Replay(engine) => {
                values.read_moves(record)?;
                let blame =
                    |illegal: IllegalMove| Fault::illegal(illegal.with_first(first), record);
                let (_, status) = engine.replay(&values.moves).map_err(blame)?;
                out.extend_from_slice(&[b'0' + status.with_first(first) as u8, b'\n']);
            }
            Self::Teams => {
                let winners = teams(&values.cells(record)?);
                out.extend_from_slice(&[b'0' + winners.cows, b'\n', b'0' + winners.pairs, b'\n']);
            }
            Self::Cows => out.extend(values.cells(record)?.iter().chain(b"\n")),
            Self::Probe(writer) => {
                let play = values.position(record)?;
                let cell = values.choice(record, play.board)?.first();
                writer.write(record, [Play { cell, ..play }], out).map_err(not_utf8)?;
            }
            Self::Grade(writer) => {
                values.read_moves(record)?;
                writer.write_game(record, &values.moves, first, out).map_err(not_utf8)?;
            }
            Self::EachMove { writer, games } => {
                *games += 1;
                values.read_moves(record)?;
                writer
                    .write(record, GameMove::all(*games, &values.moves, first), out)
                    .map_err(not_utf8)?;
            }
            Self::Collect(policy) => {
                let board = values.position(record)?.board;
                let cells = values.choice(record, board)?;
                add_row(policy, board, cells, record, values)?;
            }
        }
        Ok(())
    }

    /// Stands in for the answer to a bad record, which `values` has just failed to read.
    pub fn answer_error(
        &mut self,
        record: &Record,
        cause: &Cause,
        values: &mut Values,
        out: &mut Vec<u8>,
    ) {
        let (first, has_moves) = (values.request.first(), cause.bad_move().is_some());
        match self {
            Self::Validate(_) | Self::Replay(_) | Self::Cows => out.extend_from_slice(b"error\n"),
            Self::Teams => out.extend_from_slice(b"error\nerror\n"),
            Self::Probe(writer) => {
                // The fault may be in the move alone.
                let has_move = !values.schema.choice.is_empty();
                let play = has_move.then(|| values.position(record).ok()).flatten();
                writer.write_error(record, |column| play.map(|play| column.value(play)), out);
            }
            Self::Grade(writer) if has_moves => {
                writer.write_unreadable(record, &values.moves, first, out)
            }
            Self::Grade(writer) => writer.write_error(record, |_| None, out),
            Self::EachMove { writer, games } => {
                let moves = has_moves.then_some(&values.moves[..]);
                writer.write_unreadable(record, *games, moves, first, out);
            }
            Self::Collect(_) => {}
        }
    }

    /// Whether [`answer_run`](Self::answer_run) takes any records.
    pub fn has_kernel(&self) -> bool {
        !matches!(self, Self::Cows | Self::EachMove { .. })
    }

    /// Answers `run`, up to any record that its kernel declines, and says how many that was.
    pub fn answer_run(&mut self, run: Run, values: &Values, out: &mut Vec<u8>) -> usize {
        match self {
            Self::Validate(engine) => run.validate(*engine, out),
            Self::Replay(engine) => run.replay(*engine, out),
            Self::Teams => run.teams(out),
            Self::Probe(writer) => run.probe(writer, out),
            Self::Grade(writer) => run.grade(writer, out),
            Self::Cows | Self::EachMove { .. } => 0,
            Self::Collect(policy) if policy.form == RowForm::Moves => {
                run.choices().map(|(board, cells)| policy.add_moves(board, cells)).count()
            }
            Self::Collect(policy) => run
                .with_records(&values.schema.numbers, |board, cells, record| {
                    add_row(policy, board, cells, record, values).is_ok()
                }),
        }
    }
}
