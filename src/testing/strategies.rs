//! Random puzzles for property tests. They are seeded, and a failure shrinks.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use crate::puzzle::{
    Cell, Digit, DigitSet, Direction, Grid, Indexer, Line, Outside, Puzzle, Relation, Rule, Shape,
};

pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn shape(boxes: &'static [&'static str]) -> impl Strategy<Value = Shape> {
    select(boxes).prop_map(|boxes| boxes.parse().unwrap())
}

pub fn cell(shape: Shape) -> impl Strategy<Value = Cell> + Clone {
    (0..shape.cell_count()).prop_map(move |index| shape.cell_at(index))
}

pub fn digit(shape: Shape) -> impl Strategy<Value = Digit> + Clone {
    (0..shape.side()).prop_map(Digit::from_index)
}

/// Different cells, in any order.
pub fn area(
    shape: Shape,
    sizes: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = Vec<Cell>> {
    subsequence(shape.cells().collect::<Vec<_>>(), sizes).prop_shuffle()
}

/// A pattern that keeps the ordinary rules, with its digits relabelled.
pub fn solution(shape: Shape) -> impl Strategy<Value = Grid> {
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    Just((0..side).collect::<Vec<_>>()).prop_shuffle().prop_map(move |digits| {
        let index =
            |cell: Cell| width * (cell.row() % height) + cell.row() / height + cell.column();
        Grid::from_fn(shape, |cell| Some(Digit::from_index(digits[index(cell) % side])))
    })
}

/// The grid with about this share of its cells kept.
pub fn some_of(grid: Grid, share: f64) -> impl Strategy<Value = Grid> {
    vec(proptest::bool::weighted(share), grid.shape().cell_count()).prop_map(move |kept| {
        Grid::from_digits(
            grid.shape(),
            grid.digits().zip(kept).map(|(digit, kept)| digit.filter(|_| kept)),
        )
    })
}

/// A cage with the total that it has in this grid.
pub fn cage_in(grid: &Grid, cells: Vec<Cell>) -> Rule {
    let total =
        cells.iter().filter_map(|&cell| grid.get(cell)).map(|digit| digit.value() as u32).sum();
    Rule::Cage { cells, total: Some(total) }
}

fn outside(shape: Shape) -> impl Strategy<Value = Rule> {
    use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    let straight = (
        select(&[Outside::Sandwich, Outside::XSum, Outside::Skyscraper][..]),
        select(&[Up, Down, Left, Right][..]),
    );
    let diagonal =
        (Just(Outside::LittleKiller), select(&[UpLeft, UpRight, DownLeft, DownRight][..]));
    let values = 0..=2 * shape.side() as u32 + 2;
    (prop_oneof![3 => straight, 1 => diagonal], cell(shape), values).prop_map(
        move |((clue, direction), through, value)| {
            let (down, right) = direction.step();
            let backwards =
                std::iter::successors(Some(through), |&cell| shape.step(cell, (-down, -right)));
            Rule::Outside { clue, first: backwards.last().unwrap(), direction, value }
        },
    )
}

fn line(shape: Shape) -> impl Strategy<Value = Rule> {
    use Line::*;
    const KINDS: [Line; 13] = [
        Thermometer,
        SlowThermometer,
        Palindrome,
        Between,
        Renban,
        Whisper(1),
        Whisper(2),
        RegionSum,
        Entropic,
        Modular,
        Zipper,
        DoubleArrow,
        Nabner,
    ];
    (select(&KINDS[..]), vec(cell(shape), 1..5)).prop_map(|(line, cells)| Rule::Line(line, cells))
}

fn dot(shape: Shape) -> impl Strategy<Value = Rule> {
    use Relation::{Difference, Ratio, V, X};
    let relations = select(&[Difference(1), Difference(2), Ratio(2), Ratio(3), V, X][..]);
    (cell(shape), select(&[(0, 1), (1, 0), (0, -1)][..]), relations).prop_map(
        move |(cell, step, relation)| {
            Rule::Dot([cell, shape.step(cell, step).unwrap_or(cell)], relation)
        },
    )
}

/// A rule of any kind. A few do not fit the grid.
pub fn rule(shape: Shape) -> impl Strategy<Value = Rule> {
    use Rule::*;
    let whole_grid = vec![
        RisingDiagonal,
        FallingDiagonal,
        AntiKnight,
        AntiKing,
        DisjointGroups,
        NonConsecutive,
        NegativeRatio,
        NegativeXv,
    ];
    let one_cell = |cell| {
        let indexers = [self::Indexer::Row, self::Indexer::Column, self::Indexer::Box]
            .map(|kind| Rule::Indexer(kind, cell));
        select([&[Odd(cell), Even(cell), Maximum(cell), Minimum(cell)][..], &indexers].concat())
    };
    let totals = option::weighted(0.8, 1..=2 * shape.side() as u32);
    prop_oneof![
        2 => select(whole_grid),
        3 => cell(shape).prop_flat_map(one_cell),
        1 => area(shape, 1..=4).prop_map(ExtraRegion),
        3 => (area(shape, 1..=3), totals).prop_map(|(cells, total)| Cage { cells, total }),
        1 => vec([cell(shape), cell(shape)], 0..3).prop_map(Rule::Clone),
        1 => (area(shape, 4..=4), vec(digit(shape), 0..=4))
            .prop_map(|(cells, digits)| Quadruple { cells: cells.try_into().unwrap(), digits }),
        1 => (area(shape, 1..=2), vec(cell(shape), 1..5)).prop_map(|(bulb, shaft)| Arrow { bulb, shaft }),
        2 => outside(shape),
        3 => dot(shape),
        5 => line(shape),
    ]
}

/// The boxes with some cells swapped between them, and perhaps one left out.
fn regions(shape: Shape) -> impl Strategy<Value = Vec<Vec<Cell>>> {
    let places = 0..shape.cell_count();
    (vec((places.clone(), places), 1..3), 0..2usize).prop_map(move |(swaps, left_out)| {
        let mut cells = Puzzle::new(Grid::empty(shape)).regions().concat();
        swaps.into_iter().for_each(|(a, b)| cells.swap(a, b));
        cells.chunks(shape.side()).skip(left_out).map(<[Cell]>::to_vec).collect()
    })
}

/// Adds those of the rules that fit.
pub fn with_rules(mut puzzle: Puzzle, rules: impl IntoIterator<Item = Rule>) -> Puzzle {
    rules.into_iter().for_each(|rule| _ = puzzle.add_rule(rule));
    puzzle
}

/// Ordinary rules, about this share of givens, and up to two cells with their own candidates.
pub fn marked(shape: Shape, share: f64) -> impl Strategy<Value = Puzzle> {
    let givens = solution(shape).prop_flat_map(move |grid| some_of(grid, share));
    let marks = vec((cell(shape), vec(digit(shape), 0..=shape.side())), 0..3);
    (givens, marks).prop_map(|(givens, marks)| {
        let mut puzzle = Puzzle::new(givens);
        for (cell, digits) in marks {
            // A cell with a given refuses them.
            _ = puzzle.keep_candidates(cell, DigitSet::from_iter(digits));
        }
        puzzle
    })
}

/// The same with up to this many rules, and now and then irregular regions.
pub fn variant(shape: Shape, share: f64, most_rules: usize) -> impl Strategy<Value = Puzzle> {
    let parts = (
        marked(shape, share),
        option::weighted(0.2, regions(shape)),
        vec(rule(shape), 0..=most_rules),
    );
    parts.prop_map(|(mut puzzle, regions, rules)| {
        regions.into_iter().for_each(|regions| puzzle.set_regions(regions).unwrap());
        with_rules(puzzle, rules)
    })
}

/// A 4x4 with no givens, whose top band is cut into cages, so that sums are implied. The last cage
/// may stick out of the band, and further cages may overlap them.
pub fn small_killer() -> impl Strategy<Value = Puzzle> {
    let shape = Shape::with_side(4).unwrap();
    let band = Just(shape.cells().take(8).collect::<Vec<_>>()).prop_shuffle();
    let below = subsequence(shape.cells().skip(8).collect::<Vec<_>>(), 0..=1);
    let areas = (band, below, 2..=3usize, vec(area(shape, 2..=3), 0..2)).prop_map(
        |(band, below, size, more)| {
            let cells = [band, below].concat();
            cells.chunks(size).map(<[Cell]>::to_vec).chain(more).collect::<Vec<_>>()
        },
    );
    (areas, solution(shape), option::weighted(0.3, rule(shape))).prop_map(
        move |(areas, grid, other)| {
            let cages = areas.into_iter().map(|cells| cage_in(&grid, cells));
            with_rules(Puzzle::new(Grid::empty(shape)), cages.chain(other))
        },
    )
}
