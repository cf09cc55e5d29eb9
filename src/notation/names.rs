//! Reading back the values that print as one word or one digit.

use core::{error::Error, fmt, str::FromStr};

use crate::{
    rules::{Cell, Outcome, Player, Reason, Status, pad},
    table::{Engine, MoveGrade},
};

/// A string is not the name of any [`Player`], [`Status`] or the like. The message lists the names.
///
/// ```
/// let error = "tie".parse::<tictable::Outcome>().unwrap_err();
/// assert_eq!(error.to_string(), "expected one of x, o, draw");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseNameError {
    names: &'static [&'static str],
}

impl fmt::Display for ParseNameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| {
            write!(out, "expected one of {}", self.names[0])?;
            self.names[1..].iter().try_for_each(|name| write!(out, ", {name}"))
        })
    }
}

impl Error for ParseNameError {}

macro_rules! parse_by_name {
    ($($type:ident),*) => {$(
        /// Reads the [name](Self::name), in any letter case.
        impl FromStr for $type {
            type Err = ParseNameError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                const NAMES: [&str; $type::ALL.len()] = {
                    let mut names = [""; _];
                    let mut index = 0;
                    while index < names.len() {
                        names[index] = $type::ALL[index].name();
                        index += 1;
                    }
                    names
                };
                let found = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text));
                found.ok_or(ParseNameError { names: &NAMES })
            }
        }
    )*};
}

parse_by_name!(Engine, MoveGrade, Outcome, Player, Reason, Status);

/// A string is not the number of a [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseCellError;

impl fmt::Display for ParseCellError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("expected a cell from 1 to 9")
    }
}

impl Error for ParseCellError {}

/// Reads the [number](Self::number), 1 to 9.
impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().ok().and_then(Self::new).ok_or(ParseCellError)
    }
}
