"""The game and an audit, worked out slowly on strings. It uses nothing of the package."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

START = "........."
BOARDS = ["".join(cells) for cells in product(".XO", repeat=9)]

# The chance of each cell on a board, and under None that of making no move.
Chances = dict[int | None, float]


def lines(board: str) -> list[str]:
    rows = [board[0:3], board[3:6], board[6:9]]
    return [*rows, board[0::3], board[1::3], board[2::3], board[0::4], board[2:7:2]]


@cache
def status(board: str) -> str:
    """The status of a board that some game reaches."""
    if "XXX" in lines(board):
        return "x-won"
    if "OOO" in lines(board):
        return "o-won"
    if "." not in board:
        return "draw"
    return "x-to-move" if board.count("X") == board.count("O") else "o-to-move"


@cache
def successors(board: str) -> dict[int, str]:
    if not status(board).endswith("to-move"):
        return {}
    mark = status(board)[0].upper()
    return {at: board[:at] + mark + board[at + 1 :] for at in range(9) if board[at] == "."}


@cache
def reachable(board: str = START) -> frozenset[str]:
    return frozenset([board]).union(*map(reachable, successors(board).values()))


class Solution(NamedTuple):
    outcome: str
    distance: int
    safe: set[int]
    best: set[int]


@cache
def solve(board: str) -> Solution:
    if not successors(board):
        return Solution(status(board).removesuffix("-won"), 0, set(), set())
    wishes = ["x", "draw", "o"] if status(board) == "x-to-move" else ["o", "draw", "x"]
    replies = {cell: solve(after) for cell, after in successors(board).items()}
    outcome = min((reply.outcome for reply in replies.values()), key=wishes.index)
    lengths = {cell: r.distance + 1 for cell, r in replies.items() if r.outcome == outcome}
    distance = min(lengths.values()) if outcome == wishes[0] else max(lengths.values())
    best = {cell for cell in lengths if lengths[cell] == distance}
    return Solution(outcome, distance, set(lengths), best)


def grade(board: str, cell: int) -> str:
    if cell not in successors(board):
        return "illegal"
    if cell not in solve(board).safe:
        return "mistake"
    return "best" if cell in solve(board).best else "safe"


def canonical(board: str) -> str:
    images = []
    for _ in range(4):
        board = (board[0::3][::-1]) + (board[1::3][::-1]) + (board[2::3][::-1])
        images += [board, board[6:9] + board[3:6] + board[0:3]]
    return min(images, key=code)


def code(board: str) -> int:
    return int(board.translate(str.maketrans(".XO", "012")), 3)


def games(board: str = START, game: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], str]]:
    """Every legal game, finished or not, with its last board."""
    yield game, board
    for cell, after in successors(board).items():
        yield from games(after, (*game, cell))


def audit(player: Callable[[str], Chances], side: str) -> dict[str, Any]:
    """The figures of a report, found by playing out every game."""
    totals: Counter[str] = Counter()
    losses: list[list[int]] = []
    faced: dict[str, list[int]] = {}

    def end(result: str, game: list[int], chance: float) -> None:
        totals[result] += chance
        if result == "loss":
            losses.append(game)

    def play(board: str, game: list[int], chance: float) -> None:
        after = successors(board)
        if not after:
            results = {"draw": "draw", f"{side}-won": "win"}
            return end(results.get(status(board), "loss"), game, chance)
        chances: Chances = dict.fromkeys(after, 1 / len(after))
        if status(board).startswith(side):
            faced[board] = min(faced.get(board, game), game)
            chances = player(board)
        for cell, share in chances.items():
            if cell in after:
                play(after[cell], [*game, cell], chance * share)
            else:
                end("loss", game if cell is None else [*game, cell], chance * share)

    play(START, [], 1.0)
    mistakes = [
        (board, game, cell, solve(board).safe)
        for board, game in sorted(faced.items(), key=lambda item: (len(item[1]), item[1]))
        for cell in range(9)
        if cell in player(board) and cell not in solve(board).safe
    ]
    return {
        "shortest_loss": min(losses, key=lambda game: (len(game), game), default=None),
        "positions": len(faced),
        "mistakes": len({board for board, _, cell, _ in mistakes if board[cell] == "."}),
        "illegal": len({board for board, _, cell, _ in mistakes if board[cell] != "."}),
        "unanswered": sum(None in player(board) for board in faced),
        "mistake_list": mistakes,
        **{result: totals[result] for result in ["win", "draw", "loss"]},
    }
