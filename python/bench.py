"""Times the package beside plain Python, and beside OpenSpiel if that is installed.

Usage: python3 python/bench.py

Each rival must first give the same answers. All of them look up the value of a board in a table
that was filled before the timing. The "plain" one works out the rules as it goes, and the
"memoised" one has the moves of every board in such a table too.
"""

import importlib.util
import math
import random
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import tictable

START = "........."
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
ROUNDS = 9

Successors = Callable[[str], dict[int, str]]


def winner(board: str) -> str | None:
    return next((board[a] for a, b, c in LINES if "." != board[a] == board[b] == board[c]), None)


def successors(board: str) -> dict[int, str]:
    mark = "X" if board.count(".") % 2 else "O"
    empty = [] if winner(board) else [cell for cell in range(9) if board[cell] == "."]
    return {cell: board[:cell] + mark + board[cell + 1 :] for cell in empty}


known_successors = cache(successors)


@cache
def value(board: str) -> int:
    """1 if X wins under perfect play, -1 if O does, and 0 for a draw."""
    if not successors(board):
        return {"X": 1, "O": -1, None: 0}[winner(board)]
    values = [value(after) for after in successors(board).values()]
    return max(values) if board.count(".") % 2 else min(values)


def plain_loss(successors: Successors, policy: dict[str, int]) -> float:
    """The exact chance that O loses against random play, and none of a report's other figures."""

    @cache
    def loss(board: str) -> float:
        after = successors(board)
        if not after:
            return float(value(board) == 1)
        if board.count(".") % 2 == 0:
            return loss(after[policy[board]])
        return sum(map(loss, after.values())) / len(after)

    return loss(START)


def plain_grade(successors: Successors, moves: list[int]) -> tuple[int, int]:
    board = START
    mistakes = [0, 0]
    for ply, cell in enumerate(moves):
        after = successors(board)[cell]
        mistakes[ply % 2] += value(after) != value(board)
        board = after
    return mistakes[0], mistakes[1]


def plain_position(successors: Successors, cells: list[int]) -> tuple[int, dict[int, str]]:
    """The value of a board and its legal moves."""
    board = "".join([".XO"[cell] for cell in cells])
    return value(board), successors(board)


def open_spiel_loss(policy: dict[str, int]) -> float:
    known: dict[str, float] = {}

    def loss(state: Any) -> float:
        board = str(state).replace("\n", "").upper()
        if board not in known:
            if state.is_terminal():
                known[board] = float(state.returns()[0] > 0)
            else:
                cells = [policy[board]] if state.current_player() else state.legal_actions()
                known[board] = sum(loss(state.child(cell)) for cell in cells) / len(cells)
        return known[board]

    return loss(open_spiel_game().new_initial_state())


def open_spiel_grade(moves: list[int]) -> tuple[int, int]:
    state = open_spiel_game().new_initial_state()
    before = 0
    mistakes = [0, 0]
    for ply, cell in enumerate(moves):
        state.apply_action(cell)
        after = value(str(state).replace("\n", "").upper())
        mistakes[ply % 2] += after != before
        before = after
    return mistakes[0], mistakes[1]


@cache
def open_spiel_game() -> Any:
    return importlib.import_module("pyspiel").load_game("tic_tac_toe")


def random_game(generator: random.Random) -> list[int]:
    board = START
    moves = []
    while successors(board):
        moves.append(generator.choice(list(successors(board))))
        board = successors(board)[moves[-1]]
    return moves


def compare(job: str, inputs: list[Any], ways: dict[str, Callable[[Any], Any]]) -> None:
    """Prints the least time of a call for each of `ways`, which take turns."""
    seconds = dict.fromkeys(ways, math.inf)
    for _ in range(ROUNDS):
        for name, way in ways.items():
            spent = timeit.timeit(partial(list, map(way, inputs)), number=1)
            seconds[name] = min(seconds[name], spent / len(inputs))
    for name, each in seconds.items():
        print(f"{job:24}{name:12}{each * 1e6:10.3f} µs{each / seconds['tictable']:8.1f}x")


def rivals(plain: Callable[[Successors, Any], Any], open_spiel: Any = None) -> dict[str, Any]:
    ways = {"plain": partial(plain, successors), "memoised": partial(plain, known_successors)}
    if open_spiel and importlib.util.find_spec("pyspiel"):
        ways["OpenSpiel"] = open_spiel
    return ways


def time_audits(generator: random.Random) -> None:
    faced = [position for position in tictable.positions() if position.mover == "O"]
    policies = [
        {p.board: generator.choice(sorted(p.legal_moves)) for p in faced} for _ in range(20)
    ]

    def ours(policy: dict[str, int]) -> float:
        return tictable.audit(lambda position: policy[position.board], "o", samples=1).loss or 0.0

    others = rivals(plain_loss, open_spiel_loss)
    for loss in others.values():
        assert all(math.isclose(loss(policy), ours(policy)) for policy in policies)
    compare("audit of a dict", policies, {"tictable": ours, **others})


def time_grades(generator: random.Random) -> None:
    games = [random_game(generator) for _ in range(5000)]
    others = rivals(plain_grade, open_spiel_grade)
    for grade in others.values():
        assert all(grade(game) == tictable.grade(game)[1:3] for game in games)
    compare("grade of a game", games, {"tictable": tictable.grade, **others})


def time_positions() -> None:
    lists = [position.cells(1, -1, 0) for position in tictable.positions()]
    others = rivals(plain_position)
    for look_up in others.values():
        for cells in lists:
            found, after = look_up(cells)
            ours = tictable.position(cells)
            assert (["draw", "x", "o"][found], frozenset(after)) == (ours.outcome, ours.legal_moves)
    compare("position of a list", lists, {"tictable": tictable.position, **others})
    boards = [position.board for position in tictable.positions()]
    compare("position of a string", boards, {"tictable": tictable.position})


def process_seconds(statement: str) -> float:
    run = partial(subprocess.run, [sys.executable, "-c", statement], check=True)
    return min(timeit.repeat(run, number=1, repeat=20))


if __name__ == "__main__":
    time_audits(random.Random(0))
    time_grades(random.Random(0))
    time_positions()
    print(f"import: {1e3 * (process_seconds('import tictable') - process_seconds('pass')):.1f} ms")
