"""Time the package on a file of 9x9 puzzles, beside the command and another package.

Usage: python benchmark.py PUZZLES COMMAND MODULE:FUNCTION

COMMAND is a release build of sudoku-sat. The function solves a line of 81 digits.
"""

import json
import pkgutil
import subprocess
import sys
import timeit
from collections import deque
from collections.abc import Callable
from itertools import chain, islice

import numpy
import sudoku_sat as ss

MOST_PUZZLES = 1000


def packed(grid: list[list[int]] | None) -> str:
    return "".join(map(str, chain(*grid or [])))


def main(path: str, command: str, peer_name: str) -> None:
    puzzles = list(islice(ss.read(path), MOST_PUZZLES))
    lines, peer = [packed(it.givens) for it in puzzles], pkgutil.resolve_name(peer_name)
    solutions = {line: packed(ss.Puzzle(line).solve().solution) for line in lines}
    array, text = numpy.array([it.givens for it in puzzles] * 10), "\n".join(lines * 10)
    marking = [command, "verify", "-", "-q", "--input-format", "line", "-f", "json"]
    pipe = subprocess.Popen(marking, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask_pipe(line: str) -> None:
        assert pipe.stdin and pipe.stdout
        print(json.dumps({"puzzle": line, "reply": solutions[line]}), file=pipe.stdin, flush=True)
        assert json.loads(pipe.stdout.readline())["status"] == "correct"

    def microseconds(work: Callable[[], object], count: int) -> float:
        return min(timeit.repeat(work, number=1, repeat=7)) / count * 1e6

    def each(call: Callable[[str], object]) -> float:
        return microseconds(lambda: deque(map(call, lines), maxlen=0), len(lines))

    def run_command() -> None:
        subprocess.run([command, "solve", "-q"], input=text, text=True, stdout=subprocess.DEVNULL)

    def quickly(line: str) -> ss.Answer:
        return ss.Puzzle(line).solve(engine="race", first=True)

    def all_quickly() -> ss.Solutions:
        return ss.solve_many(array, engine="race", first=True)

    assert all(peer(line) == solutions[line] for line in lines)
    rows = {
        "solve / peer": (each(lambda line: ss.Puzzle(line).solve()), each(peer)),
        "solve, race and first / peer": (each(quickly), each(peer)),
        "solve_many, race and first / peer": (microseconds(all_quickly, len(array)), each(peer)),
        "solve_many / command": (
            microseconds(lambda: ss.solve_many(array), len(array)),
            microseconds(run_command, len(array)),
        ),
        "verify / pipe": (each(lambda it: ss.Puzzle(it).verify(solutions[it])), each(ask_pipe)),
    }
    pipe.communicate()
    for name, (ours, theirs) in rows.items():
        print(f"{name}: {ours:.1f} / {theirs:.1f} µs = {ours / theirs:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
