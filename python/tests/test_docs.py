"""The examples on the package's page, in the README and in the docstrings."""

import doctest
import re
from pathlib import Path
from typing import Any

import pytest

import tictable

ROOT = Path(__file__).resolve().parents[2]


def check_session(text: str, names: dict[str, Any]) -> int:
    """Runs the `>>>` lines of `text`, and says how many there were."""
    session = doctest.DocTestParser().get_doctest(text, names, "example", None, None)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(session, clear_globs=False)
    assert failed == 0
    return attempted


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_a_page_prints_what_it_shows(
    page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    names: dict[str, Any] = {}
    examples = 0
    text = (ROOT / page).read_text(encoding="utf-8")
    for kind, block in re.findall(r"^```(python|pycon)\n(.*?)^```", text, re.M | re.S):
        if kind == "python":
            exec(block, names)
        else:
            examples += check_session(block, names)
    for name in [name for name in names if name.startswith("test_")]:
        names[name]()
    assert examples > 0


def test_every_name_has_a_docstring_whose_examples_hold() -> None:
    documented = [tictable, *(getattr(tictable, name) for name in tictable.__all__)]
    for owner in tictable.Position, tictable.Report:
        documented += [member for name, member in vars(owner).items() if name[0] != "_"]
    assert all(item.__doc__ for item in documented)
    assert sum(check_session(item.__doc__, dict(vars(tictable))) for item in documented) > 5
