"""Audits of seeded random players against the oracle, and what becomes of bad players."""

import gc
import itertools
import random
import signal
import sys
import weakref
from collections import Counter
from collections.abc import Callable
from types import MappingProxyType
from typing import Any

import numpy as np
import oracle
import pytest
from IPython.lib.pretty import pretty

import tictable

SAMPLES = 4

# Each kind of answer, made from weights. Those that have no weights give equal ones.
Weights = dict[int, float]
KINDS: dict[str, Callable[[Weights], Any]] = {
    "index": min,
    "numpy index": lambda weights: np.int64(min(weights)),
    "pair": lambda weights: divmod(min(weights), 3),
    "numpy pair": lambda weights: np.unravel_index(min(weights), (3, 3)),
    "set": set,
    "set of pairs": lambda weights: frozenset(divmod(cell, 3) for cell in weights),
    "dict": lambda weights: dict.fromkeys(range(9), 0) | weights,
    "numpy dict": lambda weights: {np.int8(c): np.float32(w) for c, w in weights.items()},
    "mapping of pairs": lambda w: MappingProxyType({divmod(cell, 3): w[cell] for cell in w}),
}


def random_weights(board: str, generator: random.Random) -> Weights:
    """Mostly best moves, and otherwise any cells or none."""
    cells = sorted(oracle.solve(board).best)[:2]
    if generator.random() < 0.03:
        cells = generator.sample(range(9), generator.randint(0, 3))
    return {cell: generator.choice([0.25, 1, 6]) for cell in cells}


def chances(kind: str, weights: Weights) -> oracle.Chances:
    if not weights:
        return {None: 1}
    if "set" in kind:
        return dict.fromkeys(weights, 1 / len(weights))
    if "dict" in kind or "mapping" in kind:
        return {cell: weight / sum(weights.values()) for cell, weight in weights.items()}
    return {min(weights): 1}


@pytest.mark.parametrize("side", ["x", "o"])
@pytest.mark.parametrize("variants", [1, 2])
@pytest.mark.parametrize("kind", KINDS)
def test_random_players_agree_with_the_oracle(kind: str, variants: int, side: str) -> None:
    generator = random.Random(f"{kind} {variants} {side}")
    boards = sorted(oracle.reachable())
    table = {board: [random_weights(board, generator) for _ in range(variants)] for board in boards}
    asked: Counter[str] = Counter()

    def player(position: tictable.Position) -> Any:
        asked[position.board] += 1
        weights = table[position.board][asked[position.board] % variants]
        return KINDS[kind](weights) if weights else None

    def frequencies(board: str) -> oracle.Chances:
        total: Counter[int | None] = Counter()
        for weights in table[board]:
            total.update({cell: p / variants for cell, p in chances(kind, weights).items()})
        return dict(total)

    report = tictable.audit(player, side, samples=SAMPLES)
    for key, expected in oracle.audit(frequencies, side).items():
        wanted = pytest.approx(expected, rel=1e-10) if isinstance(expected, float) else expected
        assert getattr(report, key) == wanted, key
    assert list(asked.values()) == [SAMPLES] * report.positions
    assert (report.side, report.samples, report.fault) == (side, SAMPLES, None)
    assert report.ok is bool(report) is (report.shortest_loss is None)


@pytest.mark.parametrize("side", ["x", "O"])
def test_only_answers_that_never_vary_are_said_never_to_lose(side: str) -> None:
    generator = random.Random(0)

    def slipping(chance: float) -> Callable[[tictable.Position], int]:
        def player(position: tictable.Position) -> int:
            cells = position.legal_moves if generator.random() < chance else position.best
            return generator.choice(sorted(cells))

        return player

    assert tictable.audit(lambda position: position.best, side).verdict == "never-loses"
    assert tictable.audit(slipping(0), side).verdict == "no-loss-seen"
    assert tictable.audit(slipping(0.01), side).verdict == "can-lose"


@pytest.mark.parametrize("nothing", [None, set(), {}, {4: 0.0}])
def test_no_move_loses_at_once(nothing: Any) -> None:
    report = tictable.audit(lambda p: p.best if len(p.legal_moves) > 1 else nothing, "x")
    assert report.verdict == "can-lose"
    assert len(report.shortest_loss) == 8


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        ([0, 2], TypeError, "more than one way"),
        (np.ones(9), TypeError, "a dict from cells to weights"),
        (True, TypeError, "True is no cell"),
        ({True}, TypeError, "True is no cell"),
        (4.0, TypeError, "4.0 is no cell"),
        ("4", TypeError, "'4' is no cell"),
        ((0, 1, 2), TypeError, "a set for several cells"),
        (9, ValueError, "off the board"),
        (10**30, ValueError, "off the board"),
        ({4: float("nan")}, ValueError, "cell 4 has the weight NaN"),
        ({4: float("inf")}, ValueError, "finite"),
        ({4: -1}, ValueError, "not negative"),
        ({4: "much"}, TypeError, "is no weight"),
        ({4: 1, (1, 1): 2}, ValueError, "two weights"),
    ],
)
def test_what_is_no_answer_is_a_fault(answer: Any, error: type[Exception], words: str) -> None:
    report = tictable.audit(lambda _: answer, "x")
    assert (report.verdict, report.ok) == ("fault", False)
    assert type(report.fault.exception) is error
    assert words in report.fault.message


def test_an_exception_is_a_fault_that_keeps_its_traceback() -> None:
    def fragile(position: tictable.Position) -> int:
        if position.board == "OXX......":
            raise KeyError("no\x1b[2Jentry")
        return min(position.legal_moves)

    report = tictable.audit(fragile, "o")
    assert report.fault[:2] == ("OXX......", [1, 0, 2])
    assert report.fault.exception.__traceback__.tb_frame.f_code is fragile.__code__
    assert "in fragile" in str(report)
    assert "\x1b" not in str(report) + repr(report)
    assert repr(report).startswith("<Report for O: fault, on the board OXX......, KeyError")
    figures = ["shortest_loss", "positions", "mistakes", "illegal", "unanswered", "mistake_list"]
    assert {getattr(report, key) for key in [*figures, "win", "draw", "loss"]} == {None}
    assert tictable.audit(fragile, "x").verdict == "can-lose"
    assert tictable.audit(lambda _: sys.exit(1), "x").verdict == "fault"


def test_a_report_that_its_own_traceback_holds_is_collected() -> None:
    class Owner:
        def play(self, _: tictable.Position) -> int:
            raise ValueError

    owner = Owner()
    owner.report = tictable.audit(owner.play, "x")
    reference = weakref.ref(owner)
    del owner
    gc.collect()
    assert reference() is None


def test_ctrl_c_stops_the_audit() -> None:
    calls = itertools.count()

    def interrupted(position: tictable.Position) -> frozenset[int]:
        if next(calls) == 50:
            signal.raise_signal(signal.SIGINT)
        return position.best

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        tictable.audit(interrupted, "o")
    signal.signal(signal.SIGINT, previous)
    assert next(calls) == 51


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (({}, "x"), TypeError),
        ((min, "both"), ValueError),
        ((min, 1), TypeError),
        ((min, "x", 0), ValueError),
        ((min, "x", 2**40), ValueError),
        ((min, "x", True), TypeError),
        ((min, "x", 2.0), TypeError),
    ],
)
def test_a_wrong_argument_is_raised(arguments: tuple[Any, ...], error: type[Exception]) -> None:
    with pytest.raises(error):
        tictable.audit(*arguments)


def test_a_report_reads_well_in_a_notebook_and_in_a_failed_assert() -> None:
    report = tictable.audit(lambda position: min(position.legal_moves), "o")
    assert "O loses the game 0 1 3 2 6." in str(report)
    assert pretty(report) == str(report)
    with pytest.raises(AssertionError, match=r"can-lose, shortest_loss=\[0, 1, 3, 2, 6\]"):
        assert report.ok, report
