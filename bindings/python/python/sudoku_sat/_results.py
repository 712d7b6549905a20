"""What the commands return: the fields of their JSON, as attributes."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any, TypeAlias

#: Rows of numbers from 1, whatever the alphabet, with 0 for a blank.
Grid: TypeAlias = list[list[int]]
#: Each is [row, column], from 1.
Cells: TypeAlias = list[list[int]]
#: Each is [row, column, digit], from 1.
Placements: TypeAlias = list[list[int]]


class Result:
    """A field that does not apply is None. `vars(result)` has the others."""

    #: One word, such as "unique". It is "unknown" if time ran out.
    status: str
    #: What the command would print on standard error.
    messages: list[str]
    #: Why there is no result.
    error: str | None = None
    label: str | None = None

    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__ = fields

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        shown = {"status": self.status, **vars(self)}.items()
        fields = (f"{name}={value!r}" for name, value in shown if name != "index" and value != [])
        return f"{type(self).__name__}({', '.join(fields)})"


class Answer(Result):
    """A verified solution. The status is unique, multiple, solved, unsolvable or unknown."""

    solution: Grid | None = None
    #: The values of a puzzle's unknowns, by name.
    unknowns: dict[str, Any] | None = None
    differing_unknowns: list[str] | None = None
    #: What backs the verdict: "grids", "cross-check", "proof" or "none".
    evidence: str | None = None
    cross_check: str | None = None
    decided_by: str | None = None
    #: "correct" or "wrong", if a solution came with the puzzle.
    stated_solution: str | None = None


class Count(Result):
    """How many solutions were found, and whether that is all of them."""

    count: int | None = None
    complete: bool | None = None
    evidence: str | None = None
    cross_check: str | None = None
    decided_by: str | None = None


class Marking(Result):
    """The status is correct, wrong, or invalid for a reply with no grid.

    The counts are over the cells that were not given, and None unless the puzzle is unique.
    """

    violations: list[str] | None = None
    cells_right: int | None = None
    cells_wrong: int | None = None
    cells_blank: int | None = None
    givens_changed: int | None = None
    #: For a grid with blanks, whether some solution has all its digits.
    right_so_far: bool | None = None


class Step(SimpleNamespace):
    """One step of reasoning. A field can also be read as in JSON: `step["because"]`."""

    technique: str
    rating: float
    because: str
    cells: Cells
    place: Placements
    remove: Placements
    chain: list[dict[str, Any]] | None = None

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]


class Hint(Result):
    """The next steps, or else the cells whose entries are wrong."""

    steps: list[Step]
    mistakes: Cells | None = None
    complete: bool | None = None

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        self.steps = [Step(**step) for step in fields.get("steps", [])]


class Grade(Result):
    """The rating of the hardest step on the Sudoku Explainer scale, and that step's technique."""

    rating: float | None = None
    #: "easy", "medium", "hard" or "diabolical".
    level: str | None = None
    technique: str | None = None
    #: The scale is not made for such a puzzle.
    estimate: bool | None = None


class Candidates(Result):
    """For each cell, the digits that it has in some solution."""

    candidates: list[list[list[int]]] | None = None
    unknowns: dict[str, Any] | None = None
    cross_check: str | None = None


class Explanation(Result):
    """Why a puzzle has no solution or several, or else what it does not need."""

    complete: bool | None = None
    cross_check: str | None = None
    reasons: list[str] | None = None
    conflict: Placements | None = None
    conflict_rules: list[str] | None = None
    repairs: Placements | None = None
    moves: list[Cells] | None = None
    culprits: list[str] | None = None
    removals: Placements | None = None
    unfixed: Cells | None = None
    unfixed_unknowns: list[str] | None = None
    additions: Placements | None = None
    redundant: Placements | None = None
    redundant_rules: list[str] | None = None
