//! Telling a column of games from a column that counts their moves.
//!
//! In `winner,moves` above `X,5`, the 5 may be a game of one move or the length of a game. The
//! evidence about a column goes in, and whether the user has to confirm it comes out.

use super::{columns::ColumnEvidence, stored::is_stored_game};
use crate::notation::{token::bare, word::number};

impl ColumnEvidence<'_> {
    /// Whether the first game in `column` is one digit, and nothing shows that it is no count.
    pub fn may_be_count(self, column: usize) -> bool {
        let is_digit = self.number_in(column).is_some_and(|number| (0.0..10.0).contains(&number));
        is_digit && !self.is_known_to_hold_games(column)
    }

    fn is_known_to_hold_games(self, column: usize) -> bool {
        match self.names.len() {
            // With no header, `--lines` alone says whether the lines are games or counts.
            0 => true,
            // The one name may be a title above counted games, unless `--lines` rules those out.
            1 => self.request.has_game_lines,
            _ => is_stored_game(self, column),
        }
    }

    /// The number that the record has in `column`, if it has one.
    pub fn number_in(self, column: usize) -> Option<f64> {
        number(bare(self.fields.get(column)?))
    }
}
