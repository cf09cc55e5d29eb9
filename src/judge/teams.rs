//! Team tic-tac-toe, by direct scan.

use crate::rules::Cells;

/// Who can claim victory in team tic-tac-toe. Each counts once, however many lines it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Winners {
    /// The cows that fill a line alone.
    pub cows: u8,
    /// The unordered pairs that share a line with nobody else.
    pub pairs: u8,
}

/// Counts the winners on a board whose cells, row by row, name the cows that hold them.
///
/// ```
/// use tictable::{Winners, teams};
///
/// assert_eq!(teams(b"COWXXOABC"), Winners { cows: 0, pairs: 2 });
/// ```
pub fn teams<Cow: Ord + Copy>(cells: &[Cow; 9]) -> Winners {
    // A line of at most two cows is named by its least and its greatest.
    let holders = Cells::LINES.map(|line| {
        let [a, b, c] = line.map(|at| cells[at]);
        let has_repeat = (a == b) | (b == c) | (a == c);
        if has_repeat { Some((a.min(b).min(c), a.max(b).max(c))) } else { None }
    });
    let mut winners = Winners::default();
    for (line, holder) in holders.iter().enumerate() {
        match holder {
            Some(_) if holders[..line].contains(holder) => {}
            Some((least, greatest)) if least == greatest => winners.cows += 1,
            Some(_) => winners.pairs += 1,
            None => {}
        }
    }
    winners
}
