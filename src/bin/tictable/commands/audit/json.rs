//! The report on one side as a JSON object.
//!
//! The library's [`AuditReport`] comes in. In the object that goes out, cells are always 1 to 9,
//! and the figures are `null` after a fault.

use serde_json::{Value, json};
use tictable::{AuditReport, BotFault, Cell, Mistake};

pub fn object(report: &AuditReport, lists_mistakes: bool) -> Value {
    let audit = report.audit();
    let shortest_loss = audit.and_then(|audit| audit.shortest_loss);
    let mut object = json!({
        "side": report.side().name().to_lowercase(),
        "shortest_loss": shortest_loss.map(|game| numbers(game.iter().copied())),
        "positions": audit.map(|audit| audit.positions),
        "mistakes": audit.map(|audit| audit.mistakes),
        "illegal": audit.map(|audit| audit.illegal),
        "unanswered": audit.map(|audit| audit.unanswered),
        "win": audit.map(|audit| audit.win),
        "draw": audit.map(|audit| audit.draw),
        "loss": audit.map(|audit| audit.loss),
        "verdict": report.verdict().name(),
        "samples": report.samples(),
        "fault": report.fault().map(fault),
    });
    if lists_mistakes {
        let list = audit.map(|_| Vec::from_iter(report.mistakes().map(mistake)));
        object["mistake_list"] = list.into();
    }
    object
}

fn fault(fault: BotFault) -> Value {
    json!({
        "board": fault.board.to_string(),
        "game": numbers(fault.game.iter().copied()),
        "message": fault.message,
    })
}

fn mistake(mistake: Mistake) -> Value {
    json!({
        "board": mistake.board.to_string(),
        "game": numbers(mistake.game.iter().copied()),
        "move": mistake.cell.number(),
        "better": numbers(mistake.better.iter()),
    })
}

fn numbers(cells: impl Iterator<Item = Cell>) -> Vec<u8> {
    cells.map(Cell::number).collect()
}
