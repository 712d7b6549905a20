"""Solve, mark, grade and generate Sudoku and its variants through SAT.

>>> import sudoku_sat as ss
>>> ss.Puzzle(".1....2..3....4.").solve().status
'unique'

Start with `Puzzle`. Options have the names of the `sudoku-sat` command's flags, and results have
the fields of its JSON as attributes.
"""

from ._batches import Solutions, generate, read, solve_many
from ._cnf import Cnf
from ._native import GaveUp, Incomplete, ReadError
from ._puzzle import Puzzle
from ._results import Answer, Candidates, Count, Explanation, Grade, Hint, Marking, Result, Step

__all__ = [
    "Answer",
    "Candidates",
    "Cnf",
    "Count",
    "Explanation",
    "GaveUp",
    "Grade",
    "Hint",
    "Incomplete",
    "Marking",
    "Puzzle",
    "ReadError",
    "Result",
    "Solutions",
    "Step",
    "generate",
    "read",
    "solve_many",
]
