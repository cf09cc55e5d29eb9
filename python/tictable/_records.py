"""The plain records that the functions return. A list of any of them makes a data frame."""

from typing import NamedTuple


class Grade(NamedTuple):
    """How a game compares with perfect play. A mistake is a legal move that worsens the outcome.

    `status` is that of the last position, or "illegal". `first_mistake` and `illegal_move` are
    the numbers of those moves, counted from 1, or None. Mistakes count up to an illegal move.
    """

    status: str
    x_mistakes: int
    o_mistakes: int
    first_mistake: int | None
    illegal_move: int | None


class Winners(NamedTuple):
    """How many single cows, and how many pairs of cows, hold a line in team tic-tac-toe."""

    cows: int
    pairs: int


class Mistake(NamedTuple):
    """A mistake or an illegal `move` that a player may make on `board`.

    `game` is a shortest game that leads it there, and the `better` moves keep the outcome.
    """

    board: str
    game: list[int]
    move: int
    better: frozenset[int]


class Fault(NamedTuple):
    """The `board` on which a player raised `exception`, or gave something that is no answer.

    `game` is a shortest game that leads it there, and `message` is the formatted traceback.
    """

    board: str
    game: list[int]
    message: str
    exception: BaseException
