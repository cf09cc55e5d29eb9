//! The `stats` command.

use std::io::{self, Write};

use serde_json::{Value, json};
use tictable::{Board, Outcome, Position, Status};

use crate::args::TextFormat;

/// The statuses that a position can have.
pub const STATUSES: &[Status] = Status::ALL.split_last().unwrap().1;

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

/// A count of `what`, among those that have the value `key` of the property `by`.
struct Total {
    what: &'static str,
    by: Option<(&'static str, Value)>,
    count: usize,
}

fn totals() -> Vec<Total> {
    let positions = Vec::from_iter(Position::all());
    let classes =
        Vec::from_iter(positions.iter().copied().filter(|p| p.board().canonical() == p.board()));
    let ends = tictable::games().filter_map(|game| tictable::replay(&game).ok()?.0.position());
    let ends = Vec::from_iter(ends);

    let mut totals = vec![Total { what: "boards", by: None, count: Board::COUNT }];
    for (what, members) in [("positions", positions), ("classes", classes), ("games", ends)] {
        let mut add = |by, is_in: &dyn Fn(&Position) -> bool| {
            totals.push(Total { what, by, count: members.iter().filter(|p| is_in(p)).count() });
        };
        add(None, &|_| true);
        for ply in 0..=9 {
            add(Some(("ply", ply.into())), &|position| position.witness().len() == ply);
        }
        for &status in STATUSES {
            add(Some(("status", status.name().into())), &|position| position.status() == status);
        }
        for outcome in Outcome::ALL {
            add(Some(("outcome", outcome.name().into())), &|position| {
                position.outcome() == outcome
            });
        }
    }
    let entries = Position::all().count();
    totals.push(Total { what: "map_entries", by: None, count: entries });
    totals.push(Total {
        what: "map_bytes",
        by: None,
        count: entries * size_of::<(u16, Position)>(),
    });
    totals
}

pub fn write(format: TextFormat, out: &mut impl Write) -> io::Result<()> {
    let totals = totals();
    match format {
        TextFormat::Text => write_tables(&totals, out),
        TextFormat::Jsonl => totals.into_iter().try_for_each(|Total { what, by, count }| {
            let (by, key) = by.unzip();
            writeln!(out, "{}", json!({ "what": what, "by": by, "key": key, "count": count }))
        }),
    }
}

fn write_tables(totals: &[Total], out: &mut impl Write) -> io::Result<()> {
    let count = |what, by| {
        let total = totals.iter().find(|total| total.what == what && total.by.as_ref() == by);
        indicatif::HumanCount(total.map_or(0, |total| total.count as u64)).to_string()
    };
    writeln!(out, "{:<20}{:>10}{:>10}{:>10}", "", "positions", "classes", "games")?;
    let mut section = None;
    for by in totals.iter().filter(|total| total.what == "positions").map(|total| total.by.as_ref())
    {
        let label = match by {
            Some((name, Value::String(key))) => format!("{name} {key}"),
            Some((name, key)) => format!("{name} {key}"),
            None => "all".into(),
        };
        if std::mem::replace(&mut section, by.map(|(name, _)| name)) != section {
            writeln!(out)?;
        }
        let [positions, classes, games] =
            ["positions", "classes", "games"].map(|what| count(what, by));
        writeln!(out, "{label:<20}{positions:>10}{classes:>10}{games:>10}")?;
    }
    let [boards, entries, bytes] =
        ["boards", "map_entries", "map_bytes"].map(|what| count(what, None));
    writeln!(
        out,
        "\nPositions are the reachable ones of {boards} boards; outcomes assume perfect play."
    )?;
    writeln!(
        out,
        "Classes are positions up to rotation and reflection. Games count where they end."
    )?;
    writeln!(out, "The hash map has {entries} entries, which take {bytes} bytes.")
}
