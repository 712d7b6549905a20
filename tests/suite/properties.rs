//! Seeded properties of the engines and of the text formats.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use sudoku_sat::{Cell, CrossCheck, Digit, Engine, Grid, Puzzle, Shape, SolveOptions, count};

use crate::exporting::every_option;
use crate::support::{pipe, read, rng};

/// A shuffled pattern with some cells kept, and now and then one of them wrong.
pub fn random_givens(shape: Shape, percent: u32, rng: &mut ChaCha8Rng) -> Grid {
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    let mut digits: Vec<usize> = (1..=side).collect();
    digits.shuffle(rng);
    let mut grid = Grid::empty(shape);
    for cell in shape.cells() {
        let digit =
            digits[(width * (cell.row() % height) + cell.row() / height + cell.column()) % side];
        grid.set(cell, Digit::new(digit).filter(|_| rng.random_ratio(percent, 100)));
    }
    if rng.random_ratio(1, 3) {
        let cell = *shape.cells().collect::<Vec<_>>().choose(rng).unwrap();
        grid.set(cell, Digit::new(rng.random_range(1..=side)));
    }
    grid
}

/// Tries every digit in every cell, in reading order.
fn brute_force(givens: &Grid, cells: &[Cell], chosen: &mut Vec<usize>) -> u64 {
    let shape = givens.shape();
    let Some(&cell) = cells.get(chosen.len()) else { return 1 };
    let box_of = |cell: Cell| (cell.row() / shape.box_height(), cell.column() / shape.box_width());
    let sees = |other: Cell| {
        other.row() == cell.row()
            || other.column() == cell.column()
            || box_of(other) == box_of(cell)
    };
    let mut total = 0;
    for digit in (1..=shape.side())
        .filter(|&digit| givens.get(cell).is_none_or(|given| given.value() == digit))
    {
        if !chosen.iter().zip(cells).any(|(&taken, &other)| taken == digit && sees(other)) {
            chosen.push(digit);
            total += brute_force(givens, cells, chosen);
            chosen.pop();
        }
    }
    total
}

pub fn alone(engine: Engine) -> SolveOptions {
    let mut options = SolveOptions::default();
    (options.engine, options.cross_check) = (engine, CrossCheck::Never);
    options
}

fn solutions(givens: &Grid, options: &SolveOptions) -> u64 {
    count(&Puzzle::new(givens.clone()), options, Some(300), |_| ()).unwrap().count
}

fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

#[test]
fn both_engines_and_every_encoding_agree_with_brute_force() {
    let mut rng = rng(1);
    for (encoding, round) in every_option().into_iter().cycle().zip(0..400) {
        let (boxes, percent) =
            [("2x2", 20), ("2x3", 35), ("3x2", 35), ("1x5", 30), ("2x2", 40)][round % 5];
        let givens = random_givens(shape(boxes), percent, &mut rng);
        let expected =
            brute_force(&givens, &givens.shape().cells().collect::<Vec<_>>(), &mut Vec::new())
                .min(300);
        let mut encoded = alone(Engine::Sat);
        encoded.encoding = Some(encoding);
        for options in [alone(Engine::Sat), alone(Engine::Backtrack), encoded] {
            assert_eq!(solutions(&givens, &options), expected, "{givens:?} {options:?}");
        }
    }
}

#[test]
fn relabelling_or_transposing_keeps_the_count_in_both_engines() {
    let mut rng = rng(2);
    for (boxes, percent) in
        [("3x3", 33), ("3x3", 40), ("2x4", 40), ("3x4", 50), ("4x4", 55)].repeat(20)
    {
        let givens = random_givens(shape(boxes), percent, &mut rng);
        let turned =
            Shape::with_boxes(givens.shape().box_width(), givens.shape().box_height()).unwrap();
        let mut digits: Vec<usize> = (1..=turned.side()).collect();
        digits.shuffle(&mut rng);
        let (mut relabelled, mut transposed) = (Grid::empty(givens.shape()), Grid::empty(turned));
        for (cell, digit) in givens.filled() {
            relabelled.set(cell, Digit::new(digits[digit.value() - 1]));
            transposed.set(turned.cell(cell.column(), cell.row()).unwrap(), Some(digit));
        }
        let expected = solutions(&givens, &alone(Engine::Backtrack));
        for (grid, engine) in [
            (&givens, Engine::Sat),
            (&relabelled, Engine::Backtrack),
            (&transposed, Engine::Sat),
            (&transposed, Engine::Backtrack),
        ] {
            assert_eq!(solutions(grid, &alone(engine)), expected, "{grid:?} {engine:?}");
        }
    }
}

/// A random puzzle in a notation that leaves nothing open.
fn random_text(rng: &mut ChaCha8Rng) -> String {
    let shape = shape(
        ["2x2", "2x3", "3x2", "1x5", "2x4", "3x3", "3x3", "3x3", "2x5", "4x3", "4x4", "5x5", "6x6"]
            .choose(rng)
            .unwrap(),
    );
    let (side, givens) =
        (shape.side(), random_givens(shape, *[0, 5, 40, 100].choose(rng).unwrap(), rng));
    let marked = rng.random_ratio(1, 3);
    let mut list = |cell| match givens.get(cell) {
        Some(digit) => vec![digit.value()],
        None if marked && rng.random_bool(0.5) => {
            (1..=side).filter(|_| rng.random_bool(0.4)).collect()
        }
        None => (1..=side).collect(),
    };
    let cells: Vec<Vec<usize>> = shape.cells().map(&mut list).collect();
    let symbols =
        ["0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz"].choose(rng).unwrap();
    let alphabet = symbols.get(..side).filter(|_| rng.random_ratio(1, 3));
    let label = ["Grid 01", "1,2,3,4", "a \"b\"; c", "# sudoku-sat: box=1x9"].choose(rng);
    let rows: Vec<_> = cells.chunks(side).collect();
    serde_json::json!({ "label": label, "box": shape.to_string(), "alphabet": alphabet, "candidates": rows }).to_string() + "\n"
}

pub fn assert_reads_back(input: &str) {
    let puzzles = |text: &str| -> Vec<Puzzle> {
        read(text)
            .into_iter()
            .map(|entry| entry.unwrap_or_else(|e| panic!("{e} in\n{text}")).puzzle)
            .collect()
    };
    let expected = puzzles(input);
    for format in ["grid", "line", "csv", "json"] {
        let shown = pipe(&["show", "--format", format], input).exits(0).out;
        assert!(puzzles(&shown) == expected, "{input} as {format}:\n{shown}");
    }
}

#[test]
fn whatever_show_writes_reads_back_as_the_same_puzzle() {
    let mut rng = rng(3);
    for count in [1, 1, 1, 2, 16].repeat(25) {
        assert_reads_back(&(0..count).map(|_| random_text(&mut rng)).collect::<String>());
    }
}

/// A small grid with a few givens and rules. Most have some solutions.
fn random_variant(rng: &mut ChaCha8Rng) -> String {
    const RULES: [&str; 8] = [
        "cage 5 r1c1 r1c2",
        "cage 5 r3c1 r4c1",
        "thermo r2c1 r2c2 r2c3",
        "require r1c1 * r4c4 > 2",
        "odd r3c3",
        "white r4c3 r4c4",
        "renban r1c4 r2c4 r3c4",
        "zipper r3c2 r4c2 r4c3",
    ];
    let shape = *["size 4", "size 5", "size 4x6"].choose(rng).unwrap();
    let count = rng.random_range(0..4);
    let rules: Vec<_> = RULES.sample(rng, count).copied().collect();
    format!("{shape}\n{}\n", rules.join("\n"))
}

#[test]
fn what_any_command_writes_of_a_puzzle_has_its_solutions() {
    let counted = |text: &str| {
        let args = ["count", "--engine", "backtrack", "--limit", "300", "-f", "json"];
        pipe(&args, text).record()["count"].clone()
    };
    let mut rng = rng(20);
    for _ in 0..12 {
        let puzzle = random_variant(&mut rng);
        let wanted = counted(&puzzle);
        for command in ["show", "candidates"].into_iter().filter(|_| wanted != 0) {
            for format in ["text", "json", "line", "grid", "csv", "table", "svg", "html"] {
                let written = pipe(&[command, "-f", format], &puzzle).exits(0).out;
                assert_eq!(counted(&written), wanted, "{command} -f {format} of\n{puzzle}");
            }
        }
    }
}
