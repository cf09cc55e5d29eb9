"""Tic-tac-toe, solved: audit a bot in one line, and look up any position.

>>> import tictable
>>> tictable.audit(lambda position: position.best, "o").verdict
'never-loses'
>>> tictable.position("X........").safe
frozenset({4})

Every cell is an index from 0 to 8, row by row, and X moves first.
"""

from ._native import (
    Position,
    Report,
    audit,
    grade,
    position,
    positions,
    replay,
    teams,
    validate,
)
from ._records import Fault, Grade, Mistake, Winners

__all__ = [
    "Fault",
    "Grade",
    "Mistake",
    "Position",
    "Report",
    "Winners",
    "audit",
    "grade",
    "position",
    "positions",
    "replay",
    "teams",
    "validate",
]
