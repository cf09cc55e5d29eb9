//! What each command does with a record.
//!
//! A record from the reader comes in, or a run of them from the kernels, and the text of the
//! answers goes out. This is the one place that chooses each command's answer.

use super::collect::add_row;
use crate::{
    analysis::{
        Trace, WithFirst,
        audit::{Policy, RowForm},
    },
    batch::{
        decode::{Play, RecordDecoder},
        kernel::{Run, Stretch, verdict},
        rows::{BoardColumn, GameColumn, GameMove, RowWriter},
        vocabulary::{Cause, Fault, FieldIndex, Record, Recovery, Schema},
    },
    judge::{IllegalMove, teams},
    notation::cells::min_len,
    rules::Status,
    table::Engine,
};

/// The question of a batch, with what it needs to write its answers. Each thread has its own.
#[derive(Clone, Debug)]
pub(crate) enum Query {
    Validate(Engine),
    Replay(Engine),
    Teams,
    /// Writes each board of cows as its nine letters.
    Cows,
    Probe(RowWriter<BoardColumn>),
    Grade(RowWriter<GameColumn>),
    /// `grade --each-move`.
    EachMove(RowWriter<BoardColumn>),
    /// Reads games and writes nothing, so that a block can be counted before it is answered.
    CountGames,
    /// Writes nothing, and adds each row of a player's table to its policy.
    Collect(Policy),
}

impl Query {
    /// Whether one thread has to take all the records. The last digits of a sum of weights depend
    /// on the order in which they are added.
    pub fn is_sequential(&self) -> bool {
        matches!(self, Self::Collect(policy) if policy.form.has_weight_column())
    }

    /// Whether an answer depends on how many records came before it.
    pub fn numbers_games(&self) -> bool {
        matches!(self, Self::EachMove(writer) if writer.has_column(BoardColumn::Game))
    }

    /// The query for another thread, to be [joined](Self::join) when that is done.
    pub fn fork(&self) -> Self {
        if let Self::Collect(policy) = self { Self::Collect(policy.fork()) } else { self.clone() }
    }

    /// Takes in what the query of the `other` thread has collected.
    pub fn join(&mut self, other: &Self) {
        if let (Self::Collect(policy), Self::Collect(other)) = (self, other) {
            policy.merge(other);
        }
    }

    /// The most input to take at once, so that it stays in cache together with its answers.
    pub fn block_size(&self) -> usize {
        let kept_names = match self {
            Self::Probe(writer) | Self::EachMove(writer) => writer.len_of_kept_names(),
            Self::Grade(writer) => writer.len_of_kept_names(),
            _ => return 512 * 1024,
        };
        match kept_names {
            // Without kept columns the records are short, and each row is many times as long.
            None => 32 * 1024,
            // Each row of JSON repeats the kept names, however long they are.
            Some(len) => (32 * 1024 * 1024 / (len + 1)).clamp(4 * 1024, 128 * 1024),
        }
    }

    /// Prepares for a file with this schema.
    pub fn open(&mut self, schema: &Schema, has_swapped_line_ends: bool) -> Result<(), Cause> {
        match self {
            Self::Probe(writer) | Self::EachMove(writer) => {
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
    pub fn write_header(&mut self, out: &mut Vec<u8>) {
        match self {
            Self::Probe(writer) | Self::EachMove(writer) => writer.start(out),
            Self::Grade(writer) => writer.start(out),
            _ => {}
        }
    }

    /// Appends the answer to `record`, or nothing if it is bad. It is record `number` of the batch.
    #[inline(always)]
    pub fn answer(
        &mut self,
        record: &Record,
        number: usize,
        decoder: &mut RecordDecoder,
        out: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let first = decoder.request.first();
        let not_utf8 = |_| Fault::new(Cause::NotUtf8, record.span.start);
        match self {
            Self::Validate(engine) => {
                let status = engine.status(decoder.play(record)?.board);
                out.extend_from_slice(verdict(status.is_final()));
            }
            Self::Replay(engine) => {
                decoder.read_moves(record)?;
                let blame =
                    |illegal: IllegalMove| Fault::illegal(illegal.with_first(first), record);
                let (_, status) = engine.replay(&decoder.moves).map_err(blame)?;
                out.extend_from_slice(&[b'0' + status.with_first(first) as u8, b'\n']);
            }
            Self::Teams => {
                let winners = teams(&decoder.cells(record)?);
                out.extend_from_slice(&[b'0' + winners.cows, b'\n', b'0' + winners.pairs, b'\n']);
            }
            Self::Cows => out.extend(decoder.cells(record)?.iter().chain(b"\n")),
            Self::Probe(writer) => {
                let play = decoder.play(record)?;
                let cell = decoder.choice(record, play.board)?.first();
                writer.write(record, Play { cell, ..play }, out).map_err(not_utf8)?;
            }
            Self::Grade(writer) => {
                decoder.read_moves(record)?;
                writer.write_game(record, &decoder.moves, first, out).map_err(not_utf8)?;
            }
            Self::EachMove(writer) => {
                decoder.read_moves(record)?;
                let moves = GameMove::all(number, decoder.moves.iter().copied(), first);
                writer.write_moves(|column| record.field(column), moves, out).map_err(not_utf8)?;
            }
            Self::CountGames => decoder.read_moves(record)?,
            Self::Collect(policy) => {
                let board = decoder.play(record)?.board;
                let cells = decoder.choice(record, board)?;
                add_row(policy, board, cells, record, decoder)?;
            }
        }
        Ok(())
    }

    /// Appends what stands in for the answer to a bad record, which `decoder` has just failed to
    /// read.
    pub fn answer_error(
        &mut self,
        record: &Record,
        number: usize,
        cause: &Cause,
        decoder: &mut RecordDecoder,
        out: &mut Vec<u8>,
    ) {
        let first = decoder.request.first();
        // If one move is at fault, the decoder still has those before it.
        let has_moves = cause.bad_move().is_some();
        match self {
            Self::Validate(_) | Self::Replay(_) | Self::Cows => out.extend_from_slice(b"error\n"),
            Self::Teams => out.extend_from_slice(b"error\nerror\n"),
            Self::Probe(writer) => {
                // The fault may be in the move alone.
                let has_move = !decoder.schema.choice.is_empty() && record.defect.is_none();
                let play = if has_move { decoder.play(record).ok() } else { None };
                writer.write_bad_board(record, play, out);
            }
            Self::Grade(writer) if has_moves => {
                writer.write_unreadable(record, &decoder.moves, first, out)
            }
            Self::Grade(writer) => writer.write_bad_record(record, out),
            Self::EachMove(writer) => {
                let moves = if has_moves { Some(&decoder.moves[..]) } else { None };
                writer.write_unreadable(record, number, moves, first, out);
            }
            Self::CountGames | Self::Collect(_) => {}
        }
    }

    /// Whether the kernels can answer this query.
    pub fn has_kernel(&self) -> bool {
        !matches!(self, Self::Cows)
    }

    /// Does the vector work on a whole `run` that its stretches need.
    pub fn run_kernel(&self, run: &mut Run) {
        match self {
            Self::Replay(engine) => run.replay(*engine),
            Self::Teams => run.teams(),
            Self::Grade(_) | Self::EachMove(_) | Self::CountGames => run.grade(),
            // These need only the codes of the boards, which the scanner has found.
            Self::Validate(_) | Self::Probe(_) | Self::Collect(_) | Self::Cows => {}
        }
    }

    /// Whether the kernels can write the answer to a bad record, once they are told that it is bad.
    /// The rows of a bad game need the moves before its fault, which only the reader knows.
    pub fn has_plain_errors(&self) -> bool {
        matches!(self, Self::Validate(_) | Self::Replay(_) | Self::Probe(_))
    }

    /// Whether the board or the game of `record` is surely bad, in a way that lets the batch go on.
    /// If not, the reader still has to decide.
    #[inline(always)]
    pub fn refuses(&self, record: &Record, decoder: &mut RecordDecoder) -> bool {
        let can_go_on = |fault: Fault| fault.recovery == Recovery::NextRecord;
        let Self::Replay(_) = self else {
            return is_too_short_for_a_board(record, decoder)
                || decoder.cells(record).is_err_and(can_go_on);
        };
        match decoder.read_moves(record) {
            Ok(()) => Trace::of(&decoder.moves).status() == Status::Unreachable,
            Err(fault) => can_go_on(fault),
        }
    }

    /// Drafts the rows of a whole `run`, whose fields are in `index`, if the answers are rows.
    pub fn draft_rows(&mut self, run: &mut Run, index: Option<FieldIndex>) {
        match self {
            Self::Probe(writer) => run.draft_boards(writer, index),
            Self::Grade(writer) => run.draft_games(writer, index),
            _ => {}
        }
    }

    /// Answers `stretch`, which starts with record `number` of the batch, and says how many of its
    /// records that was. The first of the others, if there are any, needs the reader.
    #[inline]
    pub fn answer_stretch(
        &mut self,
        stretch: &Stretch,
        number: usize,
        decoder: &RecordDecoder,
        out: &mut Vec<u8>,
    ) -> usize {
        match self {
            Self::Validate(engine) => stretch.write_verdicts(*engine, out),
            Self::Replay(_) => stretch.write_statuses(out),
            Self::Teams => stretch.write_winners(out),
            Self::Probe(writer) => stretch.write_rows(writer, out),
            Self::Grade(writer) => stretch.write_rows(writer, out),
            Self::EachMove(writer) => stretch.write_moves(writer, number, out),
            Self::CountGames => stretch.len(),
            Self::Cows => 0,
            Self::Collect(policy) if policy.form == RowForm::Moves => {
                for (board, cells) in stretch.choices() {
                    policy.add_moves(board, cells);
                }
                stretch.len()
            }
            Self::Collect(policy) => stretch
                .with_records(&decoder.schema.numbers, |board, cells, record| {
                    add_row(policy, board, cells, record, decoder).is_ok()
                }),
        }
    }
}

/// Whether the board of `record` is too short for nine cells, which is quicker to see than
/// what else is wrong with it. A quoted field is left out, as a line end in it stops the batch.
#[inline(always)]
fn is_too_short_for_a_board(record: &Record, decoder: &RecordDecoder) -> bool {
    let &[column] = record.value else { return false };
    let text = record.field(column).raw();
    let is_quoted = text.starts_with(b"\"");
    let symbols = &decoder.request.symbols;
    let is_short = !symbols.has_blank() && text.len() < min_len(9, symbols);
    is_short && !is_quoted
}
