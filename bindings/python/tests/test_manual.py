"""The examples of the manual and of the docstrings run, and print what they show."""

import doctest
from pathlib import Path

import sudoku_sat as ss

ROOT = Path(__file__).parents[3]


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/python.md").read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried > 20) == (0, True)


def test_the_docstrings():
    assert doctest.testmod(ss) == (0, 2)
    methods = [it for name, it in vars(ss.Puzzle).items() if not name.startswith("_")]
    assert all(it.__doc__ for it in methods + [getattr(ss, name) for name in ss.__all__])
