"""Time tictable, Polars and DuckDB on six jobs, from a file to a CSV file.

Polars and DuckDB join the input with a table of answers that is in memory before the clock starts.
tictable's time includes starting its process. All three use every core, and none syncs its output.
tictable and Polars keep the order of the rows; DuckDB need not. Files go to TMPDIR.
"""

import argparse
import contextlib
import io
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Any

import duckdb
import polars as pl

SEED = 1
ROUNDS = 5
INPUT = "input"
CELLS = [f"c{cell}" for cell in range(1, 10)]
WORDS = 'my opponent holds two in a row, so "block" there or take a corner.\n'.split(" ")
FAILURES = ["no reply", "ERROR", "X.O.X", "XOXOXOXOXO", "XO?.X.O.."]

Entry = dict[str, Any]


@dataclass(frozen=True)
class Job:
    """One task on the file INPUT. Each peer's reader gives the `kept` columns and a `key`."""

    title: str
    command: list[str]
    kept: list[str]
    answers: pl.DataFrame  # `key`, then the columns to add.
    polars_reader: pl.LazyFrame
    duckdb_reader: str
    exit_code: int = 0

    @property
    def added(self) -> list[str]:
        return self.answers.columns[1:]


@dataclass(frozen=True)
class Tictable:
    binary: Path

    def output(self, *arguments: str, stdin: str = "") -> str:
        command = [str(self.binary), *arguments]
        return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout

    def generate(self, count: int, *arguments: str) -> list[str]:
        return self.output("generate", *arguments, f"--count={count}", f"--seed={SEED}").splitlines()

    def answers(self, *arguments: str, stdin: str = "") -> pl.DataFrame:
        """The command's rows as text, with the first column named `key`."""
        rows = pl.read_csv(io.StringIO(self.output(*arguments, stdin=stdin)), infer_schema=False)
        # The empty game is an empty field, and a missing key would join with nothing.
        return rows.select(pl.first().fill_null("").alias("key"), *rows.columns[1:])


def labelled_boards(tictable: Tictable, rows: int, bad_share: float = 0.0) -> Job:
    rng = random.Random(SEED)
    with open(INPUT, "w") as file:
        file.write("id,board,label\n")
        for board in tictable.generate(rows, "boards"):
            row_id = rng.getrandbits(rng.randint(8, 28))
            field = rng.choice(FAILURES) if rng.random() < bad_share else board
            file.write(f"{row_id},{field},{rng.choice(['win', 'loss', 'draw', 'unfinished'])}\n")
    return Job(
        title="CSV of ids, boards and labels",
        command=["probe"],
        kept=["id", "label"],
        answers=tictable.answers("table", "--all", "--columns=board,status,best"),
        polars_reader=pl.scan_csv(INPUT, infer_schema=False).rename({"board": "key"}),
        duckdb_reader=f"SELECT id, label, board AS key FROM read_csv('{INPUT}', all_varchar = true)",
    )


def dirty_table(tictable: Tictable, rows: int) -> Job:
    job = labelled_boards(tictable, rows, bad_share=0.1)
    errors = pl.DataFrame({"key": FAILURES, "status": "error", "best": None}, schema=job.answers.schema)
    return replace(
        job,
        title="The same, with one board in ten unreadable",
        command=[*job.command, "--keep-going"],
        answers=pl.concat([job.answers, errors]),
        exit_code=1,
    )


def signed_cells(tictable: Tictable, rows: int) -> Job:
    rng = random.Random(SEED)
    to_fields = str.maketrans({"X": "1,", "O": "-1,", ".": "0,"})
    with open(INPUT, "w") as file:
        file.write(",".join(CELLS) + ",action\n")
        for board in tictable.generate(rows, "boards"):
            file.write(f"{board.translate(to_fields)}{rng.randint(1, 9)}\n")

    # Cells of -1, 0 and 1 are the digits of a balanced ternary number, which is a cheap key.
    weights = {name: 3**place for place, name in enumerate(CELLS)}
    polars_key = pl.sum_horizontal(pl.col(name) * weight for name, weight in weights.items())
    duckdb_key = " + ".join(f"{name} * {weight}" for name, weight in weights.items())
    answers = tictable.answers("table", "--all", "--columns=board,status,best")
    signs = {"X": 1, "O": -1, ".": 0}
    cells = {
        name: pl.col("key").str.slice(place, 1).replace_strict(signs, return_dtype=pl.Int32)
        for place, name in enumerate(CELLS)
    }
    schema = {name: pl.Int32 for name in [*CELLS, "action"]}
    return Job(
        title="CSV of nine signed cells",
        command=["probe", "--cells=1,-1,0"],
        kept=["action"],
        answers=answers.with_columns(**cells).with_columns(key=polars_key).drop(CELLS),
        polars_reader=pl.scan_csv(INPUT, schema=schema).with_columns(key=polars_key),
        duckdb_reader=f"SELECT action, {duckdb_key} AS key FROM read_csv('{INPUT}')",
    )


def game_log(
    tictable: Tictable,
    rows: int,
    title: str = "JSON Lines log of games",
    extend: Callable[[Entry, random.Random], Entry] = lambda entry, _: entry,
) -> Job:
    rng = random.Random(SEED)
    games = tictable.generate(rows, "games", "--lines")
    with open(INPUT, "w") as file:
        for number, game in enumerate(games):
            agent = rng.choice(["mcts", "greedy", "alpha-beta", "policy-network"])
            moves = [int(cell) for cell in game.strip("[]")]
            file.write(json.dumps(extend({"game": number, "agent": agent, "moves": moves}, rng)) + "\n")

    # The peers' table holds only the games that occur, which is to their advantage.
    distinct = "\n".join(sorted(set(games)))
    columns = "--columns=moves,status,x_mistakes,o_mistakes"
    schema = {"game": pl.Int64, "agent": pl.String, "moves": pl.List(pl.UInt8)}
    polars_key = pl.col("moves").cast(pl.List(pl.String)).list.join("")
    return Job(
        title=title,
        command=["grade"],
        kept=["game", "agent"],
        answers=tictable.answers("grade", "--lines", columns, stdin=distinct),
        polars_reader=pl.scan_ndjson(INPUT, schema=schema).with_columns(key=polars_key),
        duckdb_reader=f"SELECT game, agent, array_to_string(moves, '') AS key FROM read_ndjson('{INPUT}')",
    )


def irregular_log(tictable: Tictable, rows: int) -> Job:
    def vary(entry: Entry, rng: random.Random) -> Entry:
        optional = {"elapsed": rng.random(), "retries": rng.randrange(4), "tags": ["rated"], "stop": None}
        members = [*entry.items(), *(member for member in optional.items() if rng.random() < 0.5)]
        rng.shuffle(members)
        return dict(members)

    return game_log(tictable, rows, "The log with optional keys, in any order", vary)


def log_with_replies(tictable: Tictable, rows: int) -> Job:
    def add_replies(entry: Entry, rng: random.Random) -> Entry:
        replies = [" ".join(rng.choices(WORDS, k=rng.randint(10, 90))) for _ in entry["moves"]]
        return {"replies": [{"content": reply, "tokens": len(reply) // 4} for reply in replies], **entry}

    return game_log(tictable, rows, "The log with a long reply for each move", add_replies)


def contenders(tictable: Tictable, job: Job) -> dict[str, Callable[[Path], None]]:
    """For each tool, a function that does the job and writes the given file."""
    columns = job.kept + job.added
    job.answers.write_parquet("answers.parquet")
    database = duckdb.connect()
    database.execute("SET enable_progress_bar = false")
    database.execute("CREATE TABLE answers AS SELECT * FROM 'answers.parquet'")

    def with_tictable(output: Path) -> None:
        options = ["--keep", ",".join(job.kept), "--columns", ",".join(job.added)]
        # `-o` would sync the file to disk, which the peers do not.
        with output.open("wb") as file:
            command = [str(tictable.binary), *job.command, *options, INPUT]
            result = subprocess.run(command, stdout=file, stderr=subprocess.PIPE, text=True)
        if result.returncode != job.exit_code:
            sys.exit(f"{job.title}: exit {result.returncode}: {result.stderr}")

    def with_polars(output: Path) -> None:
        rows = job.polars_reader.join(job.answers.lazy(), on="key", how="left", maintain_order="left")
        rows.select(columns).sink_csv(output)

    def with_duckdb(output: Path) -> None:
        rows = database.sql(f"FROM ({job.duckdb_reader}) LEFT JOIN answers USING (key)")
        rows.select(*columns).write_csv(str(output))

    return {"tictable": with_tictable, "Polars": with_polars, "DuckDB": with_duckdb}


def time_in_turns(tools: dict[str, Callable[[Path], None]]) -> dict[str, list[float]]:
    """Each tool's seconds in each round. Taking turns spreads the machine's noise over all."""
    seconds: dict[str, list[float]] = {name: [] for name in tools}
    for _ in range(ROUNDS):
        for name, run in tools.items():
            output = Path(f"{name}.csv")
            output.unlink(missing_ok=True)
            started = time.perf_counter()
            run(output)
            seconds[name].append(time.perf_counter() - started)
    return seconds


def sorted_rows(tool: str) -> pl.DataFrame:
    return pl.read_csv(f"{tool}.csv", infer_schema=False).sort(pl.all())


def measure(tictable: Tictable, job: Job, rows: int) -> str:
    """The job's line of the table. Exits if the tools' rows differ."""
    seconds = time_in_turns(contenders(tictable, job))
    ours = sorted_rows("tictable")
    for peer in ("Polars", "DuckDB"):
        if not ours.equals(sorted_rows(peer)):
            sys.exit(f"{job.title}: tictable and {peer} wrote different rows")
    own, polars, duck = (rows / 1e6 / median(times) for times in seconds.values())
    return f"| {job.title} | {own:.1f} | {polars:.1f} | {duck:.1f} | {own / max(polars, duck):.1f}x |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", type=Path, default="target/release/tictable")
    parser.add_argument("--rows", type=int, default=5_000_000, help="rows in each input")
    options = parser.parse_args()
    if not options.binary.is_file():
        parser.error(f"{options.binary} is missing: run `cargo build --release`, or name a binary")
    if options.rows < 1:
        parser.error("--rows must be at least 1")
    tictable = Tictable(options.binary.resolve())

    print(f"Million rows a second, on {options.rows:,} rows or a tenth with replies; the median of {ROUNDS} runs.\n")
    print(f"| Job | tictable | Polars {pl.__version__} | DuckDB {duckdb.__version__} | To the faster peer |")
    print("|---|--:|--:|--:|--:|")
    jobs = dict.fromkeys([labelled_boards, dirty_table, signed_cells, game_log, irregular_log], options.rows)
    for prepare, rows in (jobs | {log_with_replies: options.rows // 10 + 1}).items():
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            print(measure(tictable, prepare(tictable, rows), rows), flush=True)


if __name__ == "__main__":
    main()
