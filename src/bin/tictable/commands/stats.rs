//! The `stats` command, which counts positions, symmetry classes and games.
//!
//! It reads no input. The counts are made as one list of [`Total`]s, which goes out as a table to
//! read or as JSON Lines.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Result;
use indicatif::HumanCount;
use serde_json::{Value, json};
use tictable::{Board, Outcome, Position, Status};

use crate::{options::TextFormat, os::output::Output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tictable stats --format jsonl")]
pub struct StatsArgs {
    /// Tables to read, or a JSON object for each total
    #[arg(long, default_value = "text")]
    format: TextFormat,
}

/// The statuses that a position can have, which are all but the last, `Unreachable`.
pub const STATUSES: &[Status] = Status::ALL.split_last().unwrap().1;

/// The positions that one total counts.
#[derive(Clone, Copy, PartialEq)]
enum Subset {
    All,
    Ply(usize),
    Status(Status),
    Outcome(Outcome),
}

/// A count of `what`, among a `subset` of the positions.
struct Total {
    what: &'static str,
    subset: Subset,
    count: usize,
}

pub fn run(args: StatsArgs) -> Result<ExitCode> {
    let totals = totals();
    Output::print(|out| match args.format {
        TextFormat::Text => write_table(&totals, out),
        TextFormat::Jsonl => write_json_lines(&totals, out),
    })
}

/// How many positions of each ply have each of [`STATUSES`].
pub fn by_ply_and_status() -> [[usize; STATUSES.len()]; 10] {
    let mut counts = [[0; STATUSES.len()]; 10];
    for position in Position::all() {
        for (count, &status) in counts[position.board().ply()].iter_mut().zip(STATUSES) {
            *count += usize::from(position.status() == status);
        }
    }
    counts
}

impl Subset {
    fn list() -> Vec<Self> {
        let mut subsets = vec![Self::All];
        subsets.extend((0..=9).map(Self::Ply));
        subsets.extend(STATUSES.iter().copied().map(Self::Status));
        subsets.extend(Outcome::ALL.map(Self::Outcome));
        subsets
    }

    fn contains(self, position: &Position) -> bool {
        match self {
            Self::All => true,
            Self::Ply(ply) => position.witness().len() == ply,
            Self::Status(status) => position.status() == status,
            Self::Outcome(outcome) => position.outcome() == outcome,
        }
    }

    /// The property that picks the positions.
    fn property(self) -> Option<&'static str> {
        match self {
            Self::All => None,
            Self::Ply(_) => Some("ply"),
            Self::Status(_) => Some("status"),
            Self::Outcome(_) => Some("outcome"),
        }
    }

    /// The value that the positions have of that property.
    fn key(self) -> Value {
        match self {
            Self::All => Value::Null,
            Self::Ply(ply) => ply.into(),
            Self::Status(status) => status.name().into(),
            Self::Outcome(outcome) => outcome.name().into(),
        }
    }

    fn label(self) -> String {
        match self {
            Self::All => "all".into(),
            Self::Ply(ply) => format!("ply {ply}"),
            Self::Status(status) => format!("status {}", status.name()),
            Self::Outcome(outcome) => format!("outcome {}", outcome.name()),
        }
    }
}

fn totals() -> Vec<Total> {
    let positions = Vec::from_iter(Position::all());
    let is_canonical = |position: &&Position| position.board().canonical() == position.board();
    let classes = Vec::from_iter(Position::all().filter(is_canonical));
    // A game is counted by the position in which it ends.
    let games = Vec::from_iter(tictable::games().filter_map(|game| {
        let (last_board, _) = tictable::replay(&game).ok()?;
        last_board.position()
    }));

    let grand_total = |what, count| Total { what, subset: Subset::All, count };
    let mut totals = vec![grand_total("boards", Board::COUNT)];
    for (what, members) in [("positions", &positions), ("classes", &classes), ("games", &games)] {
        for subset in Subset::list() {
            let count = members.iter().filter(|position| subset.contains(position)).count();
            totals.push(Total { what, subset, count });
        }
    }
    totals.push(grand_total("map_entries", positions.len()));
    totals.push(grand_total("map_bytes", positions.len() * size_of::<(u16, Position)>()));
    totals
}

fn write_json_lines(totals: &[Total], out: &mut impl Write) -> io::Result<()> {
    for Total { what, subset, count } in totals {
        let object =
            json!({ "what": what, "by": subset.property(), "key": subset.key(), "count": count });
        writeln!(out, "{object}")?;
    }
    Ok(())
}

fn write_table(totals: &[Total], out: &mut impl Write) -> io::Result<()> {
    let count = |what, subset| {
        let total = totals.iter().find(|total| total.what == what && total.subset == subset);
        HumanCount(total.expect("everything was counted").count as u64).to_string()
    };
    writeln!(out, "{:<20}{:>10}{:>10}{:>10}", "", "positions", "classes", "games")?;
    for section in Subset::list().chunk_by(|one, next| one.property() == next.property()) {
        for &subset in section {
            write!(out, "{:<20}", subset.label())?;
            for what in ["positions", "classes", "games"] {
                write!(out, "{:>10}", count(what, subset))?;
            }
            writeln!(out)?;
        }
        writeln!(out)?;
    }
    let boards = count("boards", Subset::All);
    let entries = count("map_entries", Subset::All);
    let bytes = count("map_bytes", Subset::All);
    writeln!(
        out,
        "Positions are the reachable ones of {boards} boards; outcomes assume perfect play.\n\
         Classes are positions up to rotation and reflection. Games count where they end.\n\
         The hash map has {entries} entries, which take {bytes} bytes."
    )
}
