"""Check that the Python blocks of docs/recipes.md read tictable's rows as they were written.

Usage: python3 tests/read_back.py BINARY

Needs pandas, Polars and DuckDB.
"""

import contextlib
import csv
import importlib
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

Row = dict[str, Any]

PAGE = Path(__file__).resolve().parent.parent / "docs" / "recipes.md"

# How to get plain Python values out of each library's frame.
ROWS_OF: dict[str, Callable[[Any], list[Row]]] = {
    "pandas": lambda frame: frame.astype(object).where(frame.notna(), None).to_dict("records"),
    "Polars": lambda frame: frame.to_dicts(),
    "DuckDB": lambda frame: [dict(zip(frame.columns, row)) for row in frame.fetchall()],
}

# DuckDB samples the most rows by default: 20,480.
ROWS_BEFORE_A_REASON = 25_000

AWKWARD_NOTES = ['say "hi"', '"', "a,b", "a\nb", "a\r\nb", "a\rb", "é×井🙂", " a ", "a\\", "NA", ""]


def probe(binary: Path, *arguments: str) -> None:
    """Write the same rows to the two files that the page reads."""
    for output in ("rows.csv", "rows.jsonl"):
        subprocess.run([binary, "probe", *arguments, "-o", output], check=True)


def as_csv(value: object) -> object:
    """CSV writes a list of cells as its digits, and has no empty text apart from a missing value."""
    if isinstance(value, list):
        value = "".join(map(str, value))
    return None if value == "" else value


def assert_reads_back(expected: list[Row]) -> None:
    """Run each block of the page, and compare the columns that `expected` has."""
    blocks = dict(re.findall(r"### (\w+)\n\n```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL))
    assert blocks.keys() == ROWS_OF.keys(), f"the page has blocks for {list(blocks)}"
    expected_in_csv = [{name: as_csv(value) for name, value in row.items()} for row in expected]
    for library, block in blocks.items():
        variables: dict[str, Any] = {}
        exec(block, variables)
        for frame, wanted_rows in (("from_csv", expected_in_csv), ("from_jsonl", expected)):
            for row, wanted in zip(ROWS_OF[library](variables[frame]), wanted_rows, strict=True):
                found = {name: row[name] for name in wanted}
                # Unlike ==, repr tells 4 from 4.0.
                assert repr(found) == repr(wanted), f"{library}, {frame}: {found} is not {wanted}"


def check_types(binary: Path) -> None:
    """Numbers are integers, cells are text or lists, and a late `reason` is text."""
    names = ["board", "code", "reason", "ply", "distance", "safe", "best", "witness"]
    reachable = ["XO..X....", 11016, None, 3, 4, [3, 4, 6, 7, 8, 9], [9], [1, 2, 5]]
    unreachable = ["XXXOOO...", 10179, "both-won", 6, None, None, None, None]
    rows = [dict(zip(names, row)) for row in [reachable] * ROWS_BEFORE_A_REASON + [unreachable]]
    Path("boards.txt").write_text("".join(f"{row['board']}\n" for row in rows))
    probe(binary, "boards.txt")
    assert_reads_back(rows)


def check_chosen_columns(binary: Path) -> None:
    """The code needs none of the columns that it knows to be numbers, and knows those of a move."""
    Path("moves.csv").write_text("board,pick\nXO..X....,9\nXO..X....,1\n")
    probe(binary, "moves.csv", "--columns", "board,outcome")
    assert_reads_back([{"board": "XO..X....", "outcome": "x"}] * 2)
    probe(binary, "moves.csv", "--move", "pick", "--columns", "move,move_distance")
    assert_reads_back([{"move": 9, "move_distance": 4}, {"move": 1, "move_distance": None}])


def check_kept_values(binary: Path) -> None:
    """`--keep all` changes no value, from either format to either format."""
    rows = [
        {"id": f"{number:03}", "board": "XO..X....", "note": note}
        for number, note in enumerate(AWKWARD_NOTES)
    ]
    with open("own.csv", "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    Path("own.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    for source in ("own.csv", "own.jsonl"):
        probe(binary, source, "--keep", "all")
        assert_reads_back(rows)


def check_gzip(binary: Path) -> None:
    """Each library reads all of a file that several threads have compressed."""
    subprocess.run([binary, "table", "--each-move", "-o", "moves.csv.gz"], check=True)
    for library in ("pandas", "polars", "duckdb"):
        rows, _ = importlib.import_module(library).read_csv("moves.csv.gz").shape
        assert rows == 16_167, f"{library} read {rows} rows"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        check_types(binary)
        check_chosen_columns(binary)
        check_kept_values(binary)
        check_gzip(binary)
    print(f"{', '.join(ROWS_OF)}: every value reads back")


if __name__ == "__main__":
    main()
