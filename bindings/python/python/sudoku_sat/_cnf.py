"""A puzzle's formula, for PySAT and other solvers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from . import _native
from ._results import Answer


class Cnf:
    """A formula from `Puzzle.cnf`. Literals are numbered as in DIMACS."""

    def __init__(self, formula: _native.Formula, remake: Callable[[], Cnf]) -> None:
        self._formula, self._remake = formula, remake

    @cached_property
    def clauses(self) -> list[list[int]]:
        """The clauses, as PySAT's `bootstrap_with` takes them."""
        return self._formula.clauses()

    @cached_property
    def variables(self) -> int:
        """The highest variable. Number your own from the next."""
        return self._formula.variables()

    def variable(self, row: int, column: int, digit: int) -> int | None:
        """The variable for "this cell has this digit", all from 1, or None if there is none."""
        return self._formula.variable(row, column, digit)

    def candidate(self, variable: int) -> tuple[int, int, int] | None:
        """The row, column and digit of a variable, or None if it is auxiliary."""
        return self._formula.candidate(variable)

    def decode(self, model: Iterable[int]) -> Answer:
        """The verified grid in a solver's model. Raises ValueError if that breaks the rules."""
        return Answer(self._formula.decode(list(model)))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._remake, ()
