//! The reader of games: counted, or one on each line.

use super::{
    Cause, Fault, Reader, Recovery, Stencil, Stride,
    cause::Noun,
    counted::Counted,
    line::{filled_lines_from_end, is_blank},
    moves::MoveList,
    preamble::Preamble,
    title::is_game_title,
};
use crate::{replay::IllegalMove, rules::Cell};

/// The most blank lines in a row that a run which keeps going answers one by one.
const MAX_BLANK_GAMES: usize = 1000;

/// What cannot be told from a file of games itself. The default is the judge's format.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameFormat {
    /// Each line is a game, with no count.
    pub lines: bool,
    /// Cells are 0 to 8.
    pub zero_based: bool,
}

impl GameFormat {
    /// The byte that names the top left cell.
    pub(crate) fn first_digit(self) -> u8 {
        if self.zero_based { b'0' } else { b'1' }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct GameReader {
    preamble: Preamble,
    moves: MoveList,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    Counted(Counted),
    /// `blanks` counts the blank lines since the last game: a fault only if another game follows.
    Lines {
        blanks: usize,
    },
}

impl GameReader {
    pub fn new(format: GameFormat) -> Self {
        let form = if format.lines {
            Form::Lines { blanks: 0 }
        } else {
            Form::Counted(Counted::default())
        };
        Self {
            preamble: Preamble::new(Noun::Game),
            moves: MoveList::new(format.first_digit()),
            form,
        }
    }

    /// The last record's moves. Only a game on one line can have more than nine.
    pub fn moves(&self) -> &[Cell] {
        &self.moves.cells
    }

    /// Finds the line of the last record that holds its illegal move.
    pub fn blame(&self, illegal: IllegalMove) -> Fault {
        let fault = Fault::new(Cause::Illegal(illegal), Recovery::NextLine);
        match (&self.form, &self.moves()[usize::from(illegal.number()) - 1..]) {
            (Form::Counted(counted), [cell, later @ ..]) if counted.has_one_per_line() => {
                fault.at(later.len(), &[self.moves.first_digit + cell.index() as u8])
            }
            _ => fault,
        }
    }
}

impl Reader for GameReader {
    #[inline]
    fn read_line(&mut self, line: &[u8]) -> Result<bool, Fault> {
        if self.preamble.is_open() {
            match (line, &self.form) {
                // This is how pandas writes an empty string, so it may be a game.
                (b"\"\"", Form::Lines { .. }) => {}
                _ if is_blank(line) => return self.preamble.skip_blank().map(|()| false),
                _ if is_game_title(line) => return self.preamble.skip_title(line).map(|()| false),
                _ => {}
            }
            self.preamble.close();
        }
        match &mut self.form {
            Form::Counted(counted) => counted.read_line(line, &mut self.moves),
            Form::Lines { blanks } if is_blank(line) => {
                *blanks += 1;
                Ok(false)
            }
            Form::Lines { blanks: 0 } => match self.moves.read_game(line) {
                Ok(()) => Ok(true),
                Err(cause) => Err(Fault::new(cause, Recovery::NextLine)),
            },
            Form::Lines { blanks } => {
                let recovery =
                    if *blanks > MAX_BLANK_GAMES { Recovery::Never } else { Recovery::SameLine };
                *blanks -= 1;
                Err(Fault::new(Cause::BlankGame, recovery).at(*blanks + 1, b""))
            }
        }
    }

    fn finish(&self) -> Result<(), Fault> {
        if let Form::Counted(counted) = &self.form {
            counted.finish()?;
        }
        self.preamble.finish()
    }

    fn take_titles(&mut self) -> usize {
        self.preamble.take_titles()
    }

    fn is_between_records(&self) -> bool {
        match &self.form {
            _ if self.preamble.is_open() => false,
            Form::Counted(counted) => counted.is_between_games(),
            Form::Lines { blanks } => *blanks == 0,
        }
    }

    /// The moves go to the lane's first eight bytes, in order, except for the last: that goes to
    /// byte 8 if it is X's and byte 9 if it is O's. So X's moves are in the even bytes.
    fn stencil(&self, record: &[u8]) -> Option<Stencil> {
        let mut digits = (0..record.len()).filter(|&at| record[at].is_ascii_digit());
        let count_at = if let Form::Counted(_) = self.form { digits.next() } else { None };
        let offsets = Vec::from_iter(digits);
        let stride = match (count_at, &offsets[..]) {
            _ if offsets.len() > 9 => return None,
            (None, _) => Some(Stride::Line),
            (Some(at), [first, second, ..]) => {
                let step = second - first;
                let base = record.len().checked_sub(step * offsets.len());
                base.map(|base| Stride::Counted { at, base, step })
            }
            _ => None,
        };
        let mut stencil = Stencil::exact(record, stride)?;
        let first_digit = self.moves.first_digit;
        for (ply, &offset) in offsets.iter().enumerate() {
            let slot = if ply + 1 == offsets.len() { 8 + ply % 2 } else { ply };
            stencil.pick(offset, slot, first_digit..=first_digit + 8);
        }
        Some(stencil)
    }

    fn seek_last_record<'a>(&mut self, lines: &'a [u8]) -> Option<&'a [u8]> {
        match &mut self.form {
            Form::Counted(counted) => counted.seek_last_game(lines),
            Form::Lines { blanks } => {
                let start =
                    filled_lines_from_end(lines).next().filter(|_| self.moves.is_settled())?;
                *blanks = 0;
                Some(&lines[start..])
            }
        }
    }
}
