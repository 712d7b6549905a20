"""One puzzle, and the commands on it.

Each method hands its `locals()` to the native part, which takes the options from them by name.
"""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from . import _native
from ._cnf import Cnf
from ._results import Answer, Candidates, Count, Explanation, Grade, Grid, Hint, Marking

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack

#: Text in any form that the command reads, a file, nested lists, or an array.
Source: TypeAlias = "str | bytes | os.PathLike[str] | Sequence[Any] | NDArray[Any]"

_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


class Reading(TypedDict, total=False):
    """The options of reading."""

    box: str
    layout: str
    alphabet: str
    rule: str | Sequence[str]
    input_format: str
    puzzle_column: str
    solution_column: str
    as_read: bool


def known(options: Reading) -> Reading:
    """The options, unless one is misspelt."""
    for name in options.keys() - Reading.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    return options


def _listed(value: Any) -> Any:
    """An array as nested lists."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"expected text, a path, lists or an array, not {type(value).__name__}")
    return value.tolist()


def _as_bytes(source: Source) -> bytes:
    if isinstance(source, str):
        return source.encode(errors="surrogatepass")
    if isinstance(source, bytes):
        return source
    if isinstance(source, os.PathLike):
        return Path(source).read_bytes()
    rows: Any = _listed(source) if hasattr(source, "tolist") else source
    # A 9x9 is read far quicker as one line than as JSON.
    with suppress(TypeError, ValueError):
        if list(map(len, rows)) == [9] * 9 and max(cells := bytes(chain(*rows))) <= 9:
            return cells.translate(_DIGITS)
    return json.dumps(rows, default=_listed).encode()


class Puzzle:
    """A classic Sudoku of any size, or a variant.

    `source` is anything with one puzzle in it: text in any form that the command reads (a line,
    a grid, puzzle text, a link), a `pathlib.Path`, nested lists, or an array with 0 for a blank.
    Raises `ReadError` if it is not.

    The options are `box="3x2"`, `layout`, `alphabet`, `rule="anti-knight"` (or a list),
    `input_format`, `puzzle_column`, `solution_column` and `as_read`. If the input has rules that
    were not read, the methods raise `Incomplete`, unless `as_read` is true.

    A `timeout` is in seconds. When it runs out, a result has the status "unknown".
    """

    def __init__(self, source: Source, **reading: Unpack[Reading]) -> None:
        self._entry = _native.Entry(_as_bytes(source), reading and known(reading))

    @classmethod
    def _of(cls, entry: _native.Entry, messages: Sequence[str] = ()) -> Puzzle:
        for message in messages:
            warnings.warn(message, stacklevel=3)
        puzzle = cls.__new__(cls)
        puzzle._entry = entry
        return puzzle

    def solve(
        self,
        *,
        first: bool = False,
        engine: str | None = None,
        solver: str | None = None,
        cross_check: str | None = None,
        encoding: str | None = None,
        amo: str | None = None,
        simplify: bool | str | None = None,
        jobs: int | None = None,
        timeout: float | None = None,
    ) -> Answer:
        """Find a solution and, unless `first`, tell whether it is the only one.

        `engine` is "sat", "backtrack" or "race". `solver` names an external SAT solver. With
        `encoding`, `amo` or `simplify`, the solver gets the formula that `cnf` makes.
        """
        return Answer(self._entry.solve(locals()))

    def count(
        self,
        *,
        limit: int | None = 100_000,
        engine: str | None = None,
        solver: str | None = None,
        cross_check: str | None = None,
        jobs: int | None = None,
        timeout: float | None = None,
    ) -> Count:
        """Count the solutions. A `limit` of None or 0 never stops."""
        return Count(self._entry.count(locals()))

    def verify(self, reply: Source, *, timeout: float | None = None) -> Marking:
        """Mark a reply, nested lists or an array. In text, the last whole grid is the answer."""
        options = {"timeout": timeout}
        if not isinstance(reply, (str, bytes, os.PathLike)):
            # Rows of small numbers need no parsing. Anything else is read as text.
            with suppress(TypeError, ValueError):
                rows = _listed(reply) if hasattr(reply, "tolist") else reply
                return Marking(self._entry.verify(bytes(chain(*rows)), options))
        return Marking(self._entry.verify(_as_bytes(reply).decode(errors="replace"), options))

    def hint(
        self,
        entries: Source | None = None,
        *,
        all: bool = False,
        draft: bool = False,
        timeout: float | None = None,
    ) -> Hint:
        """Give the easiest next step with its reason, or `all` the steps to the end.

        `entries` is how far a player has got: a grid, or cells such as "r1c5=9 r2c2=47". With
        `draft` the puzzle may have several solutions, and the steps hold in all of them.
        """
        return Hint(self._entry.hint(None if entries is None else _as_bytes(entries), locals()))

    def grade(self, *, timeout: float | None = None) -> Grade:
        """Rate the puzzle by the hardest step that a person needs."""
        return Grade(self._entry.grade(locals()))

    def candidates(self, *, timeout: float | None = None) -> Candidates:
        """Find the digits that each cell takes in at least one solution."""
        return Candidates(self._entry.candidates(locals()))

    def explain(self, *, timeout: float | None = None) -> Explanation:
        """Say why there is no solution or several, and how to mend that."""
        return Explanation(self._entry.explain(locals()))

    def minimize(
        self,
        *,
        seed: int | None = None,
        symmetry: str | None = None,
        drop_rules: bool = False,
        max_rating: float | None = None,
        timeout: float | None = None,
    ) -> Puzzle:
        """Drop givens for as long as the solution stays unique."""
        return self._of(*self._entry.minimize(locals()))

    def canonicalize(self, *, timeout: float | None = None) -> Puzzle:
        """The least equivalent puzzle (the minlex form), which equivalent puzzles share."""
        return self._of(self._entry.canonicalize(locals()))

    def shuffle(self, *, seed: int | None = None, timeout: float | None = None) -> Puzzle:
        """A random equivalent puzzle. A stated solution is changed in the same way."""
        return self._of(self._entry.shuffle(locals()))

    def cnf(
        self,
        *,
        encoding: str | None = None,
        amo: str | None = None,
        simplify: bool | str | None = None,
        numbering: str | None = None,
        exclude_solution: bool = False,
        timeout: float | None = None,
    ) -> Cnf:
        """The formula that `sudoku-sat encode` writes for the same options.

        `encoding` is "minimal", "efficient", "extended" (the default) or "triad". With
        `exclude_solution`, it is unsatisfiable exactly if the puzzle has no second solution.
        """
        options = {name: value for name, value in locals().items() if name != "self"}
        return Cnf(self._entry.formula(options), partial(self.cnf, **options))

    def show(self, format: str = "text") -> str:
        """The puzzle as "text", "line", "grid", "csv", "json", "svg", "html" or a "link"."""
        return self._entry.show(format).removesuffix("\n")

    @cached_property
    def _described(self) -> Any:
        return json.loads(self._entry.describe())

    @property
    def givens(self) -> Grid:
        """Rows of numbers from 1, with 0 for a blank."""
        return [list(row) for row in self._described["givens"]]

    @property
    def stated_solution(self) -> Grid | None:
        """The solution that came with it, unchecked. A generated puzzle has its own."""
        rows = self._described.get("solution")
        return None if rows is None else [list(row) for row in rows]

    @property
    def label(self) -> str | None:
        """Its title or id in the input."""
        label: str | None = self._described["label"]
        return label

    @property
    def unread(self) -> list[str]:
        """The drawings and sentences of the input that may state a rule, and were not read."""
        return list(self._described.get("unread", []))

    @cached_property
    def fields(self) -> dict[str, str]:
        """The other columns or keys of its record in a data set."""
        return dict(self._entry.fields)

    @cached_property
    def notes(self) -> list[str]:
        """What the reader had to assume."""
        return self._entry.notes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._entry.is_like(other._entry)

    def __hash__(self) -> int:
        return hash(self._entry.givens)

    def __str__(self) -> str:
        return self.show("line")

    def __repr__(self) -> str:
        return f"Puzzle({str(self)!r})"

    def _repr_svg_(self) -> str:
        return self.show("svg")

    def __getstate__(self) -> tuple[Any, ...]:
        entry = self._entry
        return self.show(), entry.as_read, entry.stated_solution, self.fields, self.notes

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        text, as_read, solution, self.fields, self.notes = state
        self._entry = _native.Entry(text.encode(), {"as_read": as_read})
        if solution:
            self._entry = self._entry.with_stated_solution(solution)
