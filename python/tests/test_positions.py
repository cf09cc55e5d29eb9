"""Every board, position and game against the oracle, and the errors for what is none."""

import copy
import pickle
import random
from collections.abc import Callable
from typing import Any

import numpy as np
import oracle
import pytest
from IPython.lib.pretty import pretty

import tictable


def test_every_position_agrees_with_the_oracle() -> None:
    positions = tictable.positions()
    assert [p.board for p in positions] == sorted(oracle.reachable(), key=oracle.code)
    for position in positions:
        board = position.board
        status = oracle.status(board)
        assert (position.code, position.status) == (oracle.code(board), status)
        assert position.mover == {"x-to-move": "X", "o-to-move": "O"}.get(status)
        solution = (position.outcome, position.distance, position.safe, position.best)
        assert solution == oracle.solve(board)
        assert position.canonical.board == oracle.canonical(board)
        after = {cell: position.play(cell).board for cell in position.legal_moves}
        assert after == oracle.successors(board)
        for cell in range(9):
            assert position.grade(cell) == oracle.grade(board, cell)
            assert position.grade(divmod(cell, 3)) == oracle.grade(board, cell)
        assert position.cells("X", "O", ".") == list(board)
        assert position.rows("X", "O", ".") == [list(board[at : at + 3]) for at in (0, 3, 6)]


def test_every_form_of_a_position_opens_it() -> None:
    for position in tictable.positions():
        signed = position.rows(1, -1, 0)
        forms = [
            tictable.position(position),
            tictable.position(position.board.lower()),
            tictable.position(position.code),
            tictable.position(np.uint16(position.code)),
            tictable.position(signed),
            tictable.position(np.array(signed, dtype=np.int8)),
            tictable.position(np.array(signed, dtype=np.float32).ravel()),
            tictable.position(np.array(signed).reshape(1, 9)),
            tictable.position(list(np.array(signed))),
            tictable.position(tuple(np.array(signed).ravel())),
            tictable.position(position.rows("x", "o", None), cells=("x", "o", None)),
            tictable.position(position.cells(True, False, None), cells=[True, False, None]),
            tictable.position(position.board.replace(".", " "), cells="XO "),
            tictable.position(["".join(row) for row in position.rows("1", "2", "0")], cells="120"),
            pickle.loads(pickle.dumps(position)),
            copy.deepcopy(position),
            eval(repr(position), vars(tictable)),
        ]
        assert set(forms) == {position}
    assert len(set(tictable.positions())) == 5478


def test_every_board_is_validated_and_an_unreachable_one_is_no_position() -> None:
    for board in oracle.BOARDS:
        is_reachable = board in oracle.reachable()
        assert tictable.validate(board) is (is_reachable and not oracle.successors(board))
        if not is_reachable:
            with pytest.raises(ValueError, match="too-many-|-won"):
                tictable.position(board)


def test_every_game_is_replayed_and_graded() -> None:
    mistakes_in: dict[tuple[int, ...], list[int]] = {(): []}
    for game, board in oracle.games():
        mistakes = mistakes_in[game]
        for cell in oracle.successors(board):
            is_mistake = cell not in oracle.solve(board).safe
            mistakes_in[(*game, cell)] = mistakes + [len(game) + 1] * is_mistake
        by_x = sum(number % 2 for number in mistakes)
        counts = (by_x, len(mistakes) - by_x, min(mistakes, default=None))
        assert tictable.replay(game) == oracle.status(board)
        assert tictable.grade(game) == (oracle.status(board), *counts, None)
        assert not game or tictable.grade([*game, game[0]]) == ("illegal", *counts, len(game) + 1)


def test_every_form_of_a_game_is_read() -> None:
    pairs = [[0, 0], [0, 1], [1, 1]]
    for moves in [(0, 1, 4), np.array([0, 1, 4]), pairs, np.array(pairs), [(0, 0), np.int8(1), 4]]:
        assert tictable.grade(moves) == ("o-to-move", 0, 1, 2, None)


def test_teams_agrees_with_the_oracle() -> None:
    generator = random.Random(0)
    for _ in range(5000):
        cows = "".join(generator.choices("ABCDZ"[: generator.randint(1, 5)], k=9))
        holders = {frozenset(line) for line in oracle.lines(cows)}
        expected = tuple(sum(len(holder) == size for holder in holders) for size in (1, 2))
        rows = [cows[:3], cows[3:6].lower(), cows[6:]]
        for form in [cows, rows, "\n".join(rows), np.array(list(cows)).reshape(3, 3)]:
            assert tictable.teams(form) == expected


START = tictable.position(oracle.START)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: tictable.position("X"), ValueError, "expected 9 cells, found 1"),
        (lambda: tictable.position("X.......?"), ValueError, "not a cell"),
        (lambda: tictable.position("\ud800"), ValueError, "surrogate"),
        (lambda: tictable.position("O........"), ValueError, "too-many-o; X moves first"),
        (lambda: tictable.position(19683), ValueError, "0 to 19682"),
        (lambda: tictable.position(-(10**30)), ValueError, "is no code"),
        (lambda: tictable.position(0, cells="XO."), TypeError, "takes no `cells`"),
        (lambda: tictable.position(True), TypeError, "is no board"),
        (lambda: tictable.position(1.0), TypeError, "is no board"),
        (lambda: tictable.position(None), TypeError, "is no board"),
        (lambda: tictable.position(bytes(9)), TypeError, "is no board"),
        (lambda: tictable.position(set(range(9))), TypeError, "is no board"),
        (lambda: tictable.position([0] * 10), ValueError, "neither nine cells"),
        (lambda: tictable.position([[0] * 4, [0] * 3, [0] * 2]), ValueError, "neither nine"),
        (lambda: tictable.position(np.zeros((3, 3, 3))), ValueError, "cell 0 is"),
        (lambda: tictable.position([1, 2] + [0] * 7), ValueError, r"cell 1 is 2.*cells=\("),
        (lambda: tictable.position(np.zeros(9, dtype=bool)), ValueError, "cell 0 is False"),
        (lambda: tictable.position([0] * 9, cells=(1, 1.0, 0)), ValueError, "three different"),
        (lambda: tictable.position([0] * 9, cells=3), TypeError, "three different"),
        (lambda: START.play(True), TypeError, "True is no cell"),
        (lambda: START.play(np.True_), TypeError, "is no cell"),
        (lambda: START.play(4.0), TypeError, "4.0 is no cell"),
        (lambda: START.play([1, 1]), TypeError, "is no cell"),
        (lambda: START.play((True, 1)), TypeError, "is no cell"),
        (lambda: START.grade(9), ValueError, "cells are 0 to 8"),
        (lambda: START.grade(-1), ValueError, "cells are 0 to 8"),
        (lambda: START.grade((0, 3)), ValueError, "columns are 0 to 2"),
        (lambda: START.play(4).play(4), ValueError, "the cell is full"),
        (lambda: tictable.position("XXXOO....").play(8), ValueError, "the game is over"),
        (lambda: setattr(START, "board", ""), AttributeError, "readonly"),
        (lambda: tictable.replay([4, 4]), ValueError, "move 2 takes a full cell"),
        (lambda: tictable.replay("408"), TypeError, "is no game"),
        (lambda: tictable.grade({4, 0}), TypeError, "is no game"),
        (lambda: tictable.grade([4, None]), TypeError, "None is no cell"),
        (lambda: tictable.teams("COW"), ValueError, "nine letters"),
        (lambda: tictable.teams("COWXXOAB1"), ValueError, "nine letters"),
        (lambda: tictable.teams(7), TypeError, "nine letters"),
    ],
)
def test_a_wrong_argument_names_its_cause(
    call: Callable[[], Any], error: type[Exception], words: str
) -> None:
    with pytest.raises(error, match=words):
        call()


def test_a_position_is_drawn_when_it_stands_alone() -> None:
    position = tictable.position("X...O....")
    assert str(position).splitlines()[1::2] == ["│ X │   │   │", "│   │ O │   │", "│   │   │   │"]
    assert pretty(position) == str(position)
    assert pretty([position]) == "[Position('X...O....')]"
