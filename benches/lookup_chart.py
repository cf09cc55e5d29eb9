"""Draw docs/lookup.svg from what `cargo bench --bench lookup` has last measured, and print the figures."""

import json
import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RESULTS = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "criterion"

# Criterion's groups, each with its label in the chart.
GROUPS = {"any-board": "Any board", "reachable-board": "A reachable board", "game": "A complete game"}
# The engines, each with its label and its colour.
ENGINES = {"flat": ("flat view", "#0b62b3"), "phf": ("phf map", "#a84a00"), "direct": ("direct", "#9da7b3")}

TOP, GROUP_HEIGHT, BAR_HEIGHT = 44, 76, 20
LEFT, LONGEST_BAR = 140, 440


def nanoseconds(group: str, engine: str) -> float:
    """The median time of one call."""
    folder = RESULTS / group / engine / "new"
    calls = json.loads((folder / "benchmark.json").read_text())["throughput"]["Elements"]
    median = json.loads((folder / "estimates.json").read_text())["median"]["point_estimate"]
    return float(median / calls)


def chart(times: dict[str, dict[str, float]]) -> str:
    slowest = max(time for by_engine in times.values() for time in by_engine.values())
    height = TOP + GROUP_HEIGHT * len(times)
    lines = [
        f"<svg xmlns='http://www.w3.org/2000/svg' width='720' height='{height}' font-family='sans-serif' font-size='13'>",
        "<rect width='100%' height='100%' fill='#fff'/>",
        "<text x='12' y='24' font-weight='bold'>Nanoseconds to find the status (shorter is faster)</text>",
    ]
    for row, (group, by_engine) in enumerate(times.items()):
        top = TOP + GROUP_HEIGHT * row
        lines.append(f"<text x='12' y='{top + 34}'>{GROUPS[group]}</text>")
        for place, (engine, time) in enumerate(by_engine.items()):
            label, colour = ENGINES[engine]
            y = top + BAR_HEIGHT * place
            width = round(LONGEST_BAR * time / slowest)
            lines.append(f"<rect x='{LEFT}' y='{y}' width='{width}' height='17' fill='{colour}'/>")
            lines.append(f"<text x='{LEFT + width + 6}' y='{y + 13}'>{time:.1f} {label}</text>")
    return "\n".join([*lines, "</svg>\n"])


def main() -> None:
    times = {group: {engine: nanoseconds(group, engine) for engine in ENGINES} for group in GROUPS}
    (ROOT / "docs" / "lookup.svg").write_text(chart(times))
    for group, by_engine in times.items():
        print(f"| {GROUPS[group]} |", " | ".join(f"{time:.1f}" for time in by_engine.values()), "|")


if __name__ == "__main__":
    main()
