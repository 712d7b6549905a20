"""The package gives what the command gives, and behaves as Python code should."""

import json
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import numpy
import pytest
import sudoku_sat as ss
from pysat.solvers import Minisat22

PUZZLES = Path(__file__).parents[3] / "puzzles"
SAMPLES = ["inkala.csv", "killer.txt", "typo.txt", "seven-solutions.txt", "samurai.txt", "loop.txt"]
SMALL = ".1....2..3....4."
UNREAD = "Rules: The corners total 10.\n" + "." * 16


def command(*arguments):
    program = [Path(sys.executable).with_name("sudoku-sat"), *map(str, arguments)]
    return subprocess.run(program, capture_output=True, text=True).stdout


@pytest.mark.parametrize("name", SAMPLES[:4])
@pytest.mark.parametrize("call", ["solve", "count", "grade", "hint", "candidates", "explain"])
def test_results_are_the_commands_json(name, call):
    result = getattr(ss.Puzzle(PUZZLES / name), call)()
    fields = json.loads(json.dumps(vars(result), default=vars))
    printed = json.loads(command(call, PUZZLES / name, "-f", "json"))
    assert {name: fields[name] for name in printed} == printed
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    "options",
    [{}, {"size": 4}, {"size": 6, "variant": "killer"}, {"rule": "anti-king"}, {"fill": 40}],
)
def test_a_seed_gives_the_commands_puzzles(options):
    flags = [f"--{name}={value}" for name, value in options.items()]
    made = ss.generate(count=3, seed=5, **options)
    assert list(map(str, made)) == command("generate", "-n3", "--seed=5", *flags).splitlines()
    assert all(it.verify(it.stated_solution).status == "correct" for it in made)


@pytest.mark.parametrize("name", [*SAMPLES, "thermo-link.txt", "chaos.txt"])
def test_a_puzzle_survives_pickling(name):
    puzzle = ss.Puzzle(PUZZLES / name)
    copy = pickle.loads(pickle.dumps(puzzle))
    assert (copy, copy.label, copy._repr_svg_()) == (puzzle, puzzle.label, puzzle._repr_svg_())


def test_pickling_keeps_the_record_and_the_gate(tmp_path):
    path = tmp_path / "set.csv"
    path.write_text(f"id,puzzle,solution,source\n7,{SMALL},2134342143121243,book\n")
    [puzzle] = pickle.loads(pickle.dumps(list(ss.read(path))))
    assert (puzzle.fields["source"], puzzle.solve().stated_solution) == ("book", "correct")
    with pytest.raises(ss.Incomplete, match="corners"):
        pickle.loads(pickle.dumps(ss.Puzzle(UNREAD))).count()
    assert pickle.loads(pickle.dumps(ss.Puzzle(UNREAD))) == ss.Puzzle(UNREAD)
    assert pickle.loads(pickle.dumps(ss.Puzzle(UNREAD, as_read=True))).count().count == 288


@pytest.mark.parametrize("name", ["killer.txt", "samurai.txt", "chaos.txt"])
def test_pysat_solves_a_variant_and_proves_it_unique(name):
    puzzle = ss.Puzzle(PUZZLES / name)
    cnf, answer = pickle.loads(pickle.dumps(puzzle.cnf())), puzzle.solve()
    with Minisat22(bootstrap_with=cnf.clauses) as solver:
        assert solver.solve()
        decoded = cnf.decode(solver.get_model())
    assert (decoded.solution, decoded.unknowns) == (answer.solution, answer.unknowns)
    assert puzzle.verify(answer.solution).status == "correct"
    with Minisat22(bootstrap_with=puzzle.cnf(exclude_solution=True).clauses) as solver:
        assert not solver.solve()
    assert puzzle.cnf(simplify=True).variables < cnf.variables
    with pytest.raises(ValueError, match="no solution"):
        cnf.decode([1, 2, 3])


@pytest.mark.parametrize("puzzle", [ss.Puzzle(SMALL), *ss.generate(seed=1)])
def test_lists_and_arrays_are_puzzles(puzzle):
    array = numpy.array(puzzle.givens)
    with_none = [[cell or None for cell in row] for row in puzzle.givens]
    for source in [puzzle.givens, with_none, array, array.ravel(), list(array), array * 1.0]:
        assert ss.Puzzle(source) == puzzle
    solution = numpy.array(puzzle.solve().solution)
    for reply in [solution, solution.ravel(), solution.astype(float), list(solution)]:
        assert puzzle.verify(reply).status == "correct"
    assert puzzle.verify(solution + 256).status != "correct"


def test_solve_many_takes_arrays_and_puzzles():
    puzzles = [ss.Puzzle(text) for text in [SMALL, "11" + "." * 14, "." * 16]]
    array = numpy.array([it.givens for it in puzzles])
    for source in [array, array.reshape(3, 16), array.astype(float), puzzles, map(str, puzzles)]:
        many = ss.solve_many(source)
        assert many.statuses == ["unique", "unsolvable", "multiple"]
        assert many.solutions.reshape(3, 4, 4)[0].tolist() == puzzles[0].solve().solution
        assert not many.solutions[1].any()
    assert ss.solve_many([UNREAD]).statuses == ["incomplete"]
    assert ss.solve_many(array[:0]).solutions.shape == (0, 4, 4)
    for bad in [array + 256, array + 5, array - 1, array / 2, array[:, :3], array[0, 0]]:
        with pytest.raises(ss.ReadError):
            ss.solve_many(bad)


def test_a_damaged_record_raises_in_its_place(tmp_path):
    path = tmp_path / "set.csv"
    path.write_text(f"id,puzzle\n1,123\n2,{SMALL}\n")
    puzzles = ss.read(path)
    with pytest.raises(ss.ReadError, match="set.csv:2"):
        next(puzzles)
    assert next(puzzles) == ss.Puzzle(SMALL)
    with pytest.raises(FileNotFoundError):
        ss.read(tmp_path / "none.csv")


def test_a_bad_option_is_named():
    with pytest.raises(ValueError, match="engine.*backtrack"):
        ss.Puzzle(SMALL).solve(engine="quantum")
    with pytest.raises(ValueError, match="timeout"):
        ss.Puzzle(SMALL).solve(timeout=float("nan"))
    with pytest.raises(TypeError, match="boxes"):
        ss.Puzzle(SMALL, boxes="2x2")


def test_giving_up_is_unknown():
    assert ss.Puzzle("size 9").count(limit=None, timeout=0.05).status == "unknown"
    grade = ss.Puzzle(PUZZLES / "inkala.csv").grade(timeout=1e-9)
    assert (grade.status, grade.rating) == ("unknown", None)
    with pytest.raises(ss.GaveUp):
        ss.generate(clues=17, seed=1, timeout=0.05)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: ss.Puzzle("size 9").count(limit=None),
        lambda: ss.generate(count=10**9, clues=17),
        lambda: ss.solve_many([ss.Puzzle(PUZZLES / "killer.txt")] * 10**6),
    ],
)
def test_ctrl_c_stops_a_long_call(endless):
    # The timer's thread can only run if the call has released the interpreter's lock.
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_damaged_input_raises_only_value_errors():
    rng, solved = random.Random(1), 0
    texts = [(PUZZLES / name).read_text() for name in SAMPLES]
    for _ in range(500):
        text = rng.choice(texts)
        at = rng.randrange(len(text))
        damage = rng.choice(["", "\0", "\ud800", "9" * 30, "[", "\\", "<"])
        text = text[:at] + damage + text[at + 1 :]
        assert ss.Puzzle(SMALL).verify(text).status in ["wrong", "invalid"]
        with suppress(ValueError):
            solved += bool(ss.Puzzle(text).solve(timeout=0.05).status)
    assert 0 < solved < 500
