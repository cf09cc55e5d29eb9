"""Plays one of its best moves at random, but with the chance in its argument any legal one."""

import random
import sys
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def values(board: str, mark: str) -> dict[int, int]:
    """For each empty cell, 1 if `mark` wins by playing there, 0 if it draws and -1 if it loses."""
    found = {}
    for cell in (cell for cell in range(9) if board[cell] == "."):
        after = board[:cell] + mark + board[cell + 1 :]
        if any(all(after[at] == mark for at in line) for line in LINES):
            found[cell] = 1
        else:
            found[cell] = -max(values(after, "O" if mark == "X" else "X").values(), default=0)
    return found


def main() -> None:
    slip_chance = float(sys.argv[1])
    generator = random.Random(0)
    for line in sys.stdin:
        board, mark = line.split()
        by_cell = values(board, mark)
        best = [cell for cell in by_cell if by_cell[cell] == max(by_cell.values())]
        has_slipped = generator.random() < slip_chance
        print(1 + generator.choice(list(by_cell) if has_slipped else best))


main()
