"""Many puzzles at once."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import isqrt
from typing import TYPE_CHECKING, Any

from . import _native
from ._puzzle import Puzzle, Reading, Source, known

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack


def read(path: str | os.PathLike[str], **reading: Unpack[Reading]) -> Iterator[Puzzle]:
    """Read a file's puzzles one by one, with the options of `Puzzle`. It may be compressed.

    A damaged record raises `ReadError` in its place; `next` then goes on with the one after it.
    """
    return map(Puzzle._of, _native.Entries(path, known(reading)))


def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    size: int | None = None,
    box: str | None = None,
    layout: str | None = None,
    alphabet: str | None = None,
    rule: str | Sequence[str] | None = None,
    variant: str | None = None,
    symmetry: str | None = None,
    difficulty: str | None = None,
    technique: str | None = None,
    rating: float | tuple[float, float] | None = None,
    clues: int | tuple[int, int] | None = None,
    fill: float | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
) -> list[Puzzle]:
    """Make new puzzles with one solution each, the same as `sudoku-sat generate` for a seed.

    `variant` is "killer" or "jigsaw". `technique`, such as "x-wing", is that of the hardest step.
    `rating` and `clues` are a number, or a pair from low to high. `fill` keeps that percentage
    of a full grid instead, so there may be several solutions. Raises `GaveUp` if a puzzle is not
    found within `timeout` seconds, which for a search is 60 unless you set it.
    """
    return [Puzzle._of(*made) for made in _native.generate(locals())]


@dataclass(frozen=True)
class Solutions:
    """What `solve_many` found, in the order of its puzzles."""

    #: Bytes in the shape of the puzzles. Where no solution was found, all are 0.
    solutions: NDArray[Any]
    #: As in `Answer`, or "incomplete" for a puzzle that was only partly read.
    statuses: list[str]


def solve_many(
    puzzles: NDArray[Any] | Iterable[Puzzle | Source],
    *,
    first: bool = False,
    engine: str | None = None,
    cross_check: str | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
) -> Solutions:
    """Solve puzzles of one size on all cores. The `timeout` is for each.

    `puzzles` is an array of shape (n, 9, 9) or (n, 81), or the like for another size, with 0 for
    a blank. It may also be `Puzzle`s, or anything that `Puzzle` takes.
    """
    options = dict(locals())
    # The command has no use for numpy, which takes longer to import than most runs.
    import numpy

    if isinstance(puzzles, (str, bytes, os.PathLike)):
        raise TypeError("expected several puzzles; for a file, pass `read(path)`")
    array = numpy.asarray(puzzles) if hasattr(puzzles, "__array__") else None
    if array is not None and array.dtype.kind in "iuf":
        shape = array.shape
        side = isqrt(int(numpy.prod(shape[1:])))
        if shape[1:] not in [(side, side), (side * side,)]:
            raise _native.ReadError(f"found the shape {shape}: expected one such as (n, 9, 9)")
        with numpy.errstate(invalid="ignore"):
            cells = array.astype(numpy.uint8)
        if not numpy.array_equal(cells, array):
            raise _native.ReadError(f"expected whole numbers from 0 to {side}")
        solved, statuses = _native.solve_cells(cells.tobytes(), side, options)
    else:
        listed = [it if isinstance(it, Puzzle) else Puzzle(it) for it in puzzles]
        solved, statuses = _native.solve_entries([it._entry for it in listed], options)
        one = numpy.shape(listed[0].givens) if listed else (9, 9)
        # Overlapping grids have gaps, so their cells stay in one row.
        is_rectangle = len(solved) == len(listed) * one[0] * one[1]
        shape = (len(listed), *one) if is_rectangle else (len(listed), -1)
    return Solutions(numpy.frombuffer(solved, numpy.uint8).reshape(shape), statuses)
