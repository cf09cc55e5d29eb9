//! Auditing code, whose weights can only be learned by asking it again and again.
//!
//! In goes a function that puts a list of positions to the bot, and out comes an [`AuditReport`].
//! The frequencies of the bot's answers are its weights. It is asked only about positions that it
//! can face, which depend on its earlier answers, so it is asked a round at a time.

use std::{
    iter,
    num::NonZeroU32,
    time::{Duration, Instant},
};

use super::{
    AuditReport, BotFault, Verdict, Weights,
    report::{Faced, Findings, order_of},
    search::Search,
};
use crate::{
    rules::Player,
    table::{POSITIONS, Position},
};

/// Unless the caller sets the number of samples, it is as many as fit in this time.
const TIME_FOR_SAMPLES: Duration = Duration::from_secs(5);
/// Two samples are the fewest that can show that answers vary.
const FEWEST_SAMPLES: NonZeroU32 = NonZeroU32::new(2).unwrap();
const MOST_SAMPLES: u32 = 100;
/// A pass multiplies the samples by at most this. More samples bring rare moves to light, and with
/// them new positions, so the time of a much longer pass cannot be foreseen.
const MOST_GROWTH: f64 = 10.0;
/// A round with more questions than this is put in several lists, which bounds the memory.
const MOST_QUESTIONS: usize = 1 << 18;

/// Why a bot gave no answers to a list of positions.
#[derive(Debug)]
pub enum Unanswered<E> {
    /// The bot is to blame, so the verdict is [`Verdict::Fault`].
    Fault {
        /// The position of the list that caused it.
        position: &'static Position,
        /// What happened.
        message: String,
    },
    /// The bot is not to blame, as after Ctrl-C, so there is no verdict.
    Abort(E),
}

/// Audits a bot that may answer at random, as `side`.
///
/// `ask` gets a list of positions, in which each is repeated once for each sample, and returns the
/// bot's answer to each. An answer with no cell loses at once. By default, `samples` is as many as
/// fit in about five seconds, from 2 to 100.
///
/// # Errors
///
/// If `ask` gives [`Unanswered::Abort`].
///
/// # Panics
///
/// If `ask` returns more or fewer answers than it got positions.
///
/// ```
/// use tictable::{Player, Position, Verdict, audit_bot};
///
/// let mut calls = 0;
/// let mut bot = |position: &Position| {
///     calls += 1;
///     let best = position.best();
///     best.iter().nth(calls % best.len()).expect("the game is open").into()
/// };
/// let report = audit_bot::<()>(Player::O, None, |positions| {
///     Ok(positions.iter().map(|position| bot(position)).collect())
/// });
/// assert_eq!(report.map(|report| report.verdict()), Ok(Verdict::NoLossSeen));
/// ```
pub fn audit_bot<E>(
    side: Player,
    samples: Option<NonZeroU32>,
    mut ask: impl FnMut(&[&'static Position]) -> Result<Vec<Weights>, Unanswered<E>>,
) -> Result<AuditReport, E> {
    let started = Instant::now();
    let mut sampler = Sampler {
        side,
        samples: samples.unwrap_or(FEWEST_SAMPLES),
        answers: Vec::new(),
        places: vec![None; POSITIONS],
    };
    loop {
        let findings = sampler.pass(&mut ask)?;
        let may_go_on = samples.is_none() && findings.is_ok();
        match more_samples(sampler.samples, started.elapsed()) {
            Some(more) if may_go_on => sampler.samples = more,
            _ => return Ok(sampler.report(findings, samples.is_none())),
        }
    }
}

/// The samples for another pass, if more fit in the time than the `taken` ones, which took `spent`.
fn more_samples(taken: NonZeroU32, spent: Duration) -> Option<NonZeroU32> {
    let growth = TIME_FOR_SAMPLES.div_duration_f64(spent).min(MOST_GROWTH);
    let fitting = (f64::from(taken.get()) * growth) as u32;
    NonZeroU32::new(fitting.min(MOST_SAMPLES)).filter(|&more| more > taken)
}

struct Sampler {
    side: Player,
    /// How many answers each position has once the current pass is done.
    samples: NonZeroU32,
    /// The answers in each position that the bot has been asked about.
    answers: Vec<Answers>,
    /// By the index of a position, its place among the `answers`.
    places: Vec<Option<u16>>,
}

/// The answers of a bot in one position.
struct Answers {
    count: u32,
    first: Weights,
    /// The sum of the chances in all the answers, once any has differed from the first.
    sum: Option<Box<Weights>>,
}

impl Answers {
    fn add(&mut self, answer: &Weights) {
        if self.sum.is_none() && *answer != self.first {
            let mut sum = Weights::ZERO;
            add_chances(&mut sum, &self.first, self.count);
            self.sum = Some(Box::new(sum));
        }
        if let Some(sum) = &mut self.sum {
            add_chances(sum, answer, 1);
        }
        self.count += 1;
    }

    fn weights(&self) -> Weights {
        self.sum.as_ref().map_or(self.first, |sum| sum.into_answer())
    }
}

/// Adds to `sum` an `answer` that was given a number of `times`.
fn add_chances(sum: &mut Weights, answer: &Weights, times: u32) {
    sum.no_move += f64::from(times) * answer.no_move;
    for cell in answer.cells() {
        sum.by_cell[cell.index()] += f64::from(times) * answer.chance(cell);
    }
}

impl Sampler {
    /// Follows the bot through every game, and tops up the samples of each position on the way.
    /// The outer error is an abort, which leaves no verdict. The inner one is a fault of the bot.
    fn pass<E>(
        &mut self,
        ask: &mut impl FnMut(&[&'static Position]) -> Result<Vec<Weights>, Unanswered<E>>,
    ) -> Result<Result<Findings, BotFault>, E> {
        let mut search = Search::new(self.side);
        let mut faced = Vec::new();
        while search.has_round() {
            match self.ask_round(&search, ask) {
                Ok(()) => {}
                Err(Unanswered::Abort(error)) => return Err(error),
                Err(Unanswered::Fault { position, message }) => {
                    let game = search.routes.game_to(position);
                    return Ok(Err(BotFault { board: position.board(), game, message }));
                }
            }
            search.play_round(|position| {
                let weights =
                    self.answers_in(position).expect("the round has been asked").weights();
                faced.push(Faced { position, weights });
                weights
            });
        }
        let audit = search.audit();
        Ok(Ok(Findings { audit, faced, routes: Box::new(search.routes), all_grades: None }))
    }

    /// Asks the bot until each position of the next round has all its samples.
    fn ask_round<E>(
        &mut self,
        search: &Search,
        ask: &mut impl FnMut(&[&'static Position]) -> Result<Vec<Weights>, Unanswered<E>>,
    ) -> Result<(), Unanswered<E>> {
        loop {
            let questions = self.questions(search);
            if questions.is_empty() {
                return Ok(());
            }
            let answers = ask(&questions)?;
            self.record(&questions, &answers);
        }
    }

    fn answers_in(&self, position: &Position) -> Option<&Answers> {
        self.places[position.index()].map(|place| &self.answers[usize::from(place)])
    }

    /// Each position of the next round, once for each sample that it lacks.
    fn questions(&self, search: &Search) -> Vec<&'static Position> {
        let repeats = search.round().flat_map(|position| {
            let taken = self.answers_in(position).map_or(0, |known| known.count);
            iter::repeat_n(position, (self.samples.get() - taken) as usize)
        });
        repeats.take(MOST_QUESTIONS).collect()
    }

    fn record(&mut self, questions: &[&Position], answers: &[Weights]) {
        assert_eq!(answers.len(), questions.len(), "each position needs one answer");
        for (position, answer) in questions.iter().zip(answers) {
            // A table with no answer may play any legal move, but a bot with none loses at once.
            let answer = if answer.may_give_nothing() { &Weights::NO_MOVE } else { answer };
            match self.places[position.index()] {
                Some(place) => self.answers[usize::from(place)].add(answer),
                None => {
                    self.places[position.index()] = Some(self.answers.len() as u16);
                    self.answers.push(Answers { count: 1, first: *answer, sum: None });
                }
            }
        }
    }

    /// The report of the last pass. `was_timed` says that the clock chose the number of samples,
    /// and not the caller.
    fn report(&self, findings: Result<Findings, BotFault>, was_timed: bool) -> AuditReport {
        let varies = self.answers.iter().any(|answers| answers.sum.is_some());
        let verdict = match &findings {
            Err(_) => Verdict::Fault,
            Ok(findings) if findings.audit.shortest_loss.is_some() => Verdict::CanLose,
            Ok(_) if varies => Verdict::NoLossSeen,
            Ok(_) => Verdict::NeverLoses,
        };
        let times = match self.samples.get() {
            1 => "once".to_owned(),
            samples => format!("{samples} times"),
        };
        let order = order_of(self.side);
        let mut grounds = vec![match verdict {
            Verdict::Fault => format!("It moves {order}, and is asked only what it can face."),
            _ => format!(
                "It moves {order}, and was asked {times} in each position that it can face."
            ),
        }];
        match verdict {
            Verdict::NeverLoses if self.samples.get() == 1 => {
                grounds.push("The verdict assumes that its answers never vary.".into());
            }
            Verdict::NeverLoses => {
                grounds.push("Its answers never varied, and the verdict assumes that they never do.".into());
            }
            Verdict::NoLossSeen => grounds.push(
                "Its answers vary. If it listed all the cells that it may play, that would give a proof.".into(),
            ),
            Verdict::CanLose if varies => {
                grounds.push("Its answers vary, so its chances rest on how often it gave each.".into());
            }
            Verdict::CanLose | Verdict::Fault => {}
        }
        let was_cut_short = was_timed && self.samples.get() < MOST_SAMPLES;
        if was_cut_short && verdict.is_ok() {
            grounds.push(
                "Time cut the samples short, so a rare slip may have gone unseen. If it draws \
                 random numbers, ask for more samples."
                    .into(),
            );
        }
        if let Ok(Findings { audit, .. }) = &findings
            && audit.unanswered > 0
        {
            grounds.push(format!(
                "It gave no move in {} of those {} positions, which loses at once.",
                audit.unanswered, audit.positions
            ));
        }
        AuditReport {
            side: self.side,
            first: Player::X,
            verdict,
            samples: Some(self.samples),
            grounds,
            caveat_if_alone: None,
            notes: Vec::new(),
            findings,
        }
    }
}

#[test]
fn the_default_samples_are_what_fits_the_time_within_their_bounds() {
    let more = |taken, millis| {
        let taken = NonZeroU32::new(taken).unwrap();
        more_samples(taken, Duration::from_millis(millis)).map(NonZeroU32::get)
    };
    assert_eq!([more(2, 0), more(20, 10), more(100, 10)], [Some(20), Some(100), None]);
    assert_eq!([more(2, 1000), more(10, 4900), more(2, 60_000)], [Some(10), None, None]);
}
