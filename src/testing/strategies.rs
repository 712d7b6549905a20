//! Random puzzles for property tests. They are seeded, and a failure shrinks.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use crate::puzzle::{
    Area, Cell, Digit, DigitSet, Direction, Form, Grid, Indexer, Line, Outside, Pattern, Puzzle,
    RULE_KINDS, Relation, Rule, RuleKind, Shape, Unless,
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

/// Rectangles, other digits and overlapping grids. Each has at most a few thousand solutions.
pub fn small_special_shape() -> impl Strategy<Value = Shape> {
    let shape = |rows, columns, digits| {
        Shape::rectangle(rows, columns).and_then(|shape| shape.with_digits(digits)).unwrap()
    };
    let twins = |shape: Shape, corner| shape.overlapping(&[Cell::FIRST, corner]).unwrap();
    select(vec![
        shape(4, 4, 0..=3),
        shape(2, 4, 1..=4),
        shape(4, 2, 0..=3),
        shape(3, 3, 1..=3),
        shape(3, 3, 0..=3),
        shape(1, 4, 1..=6),
        shape(3, 1, 0..=10),
        twins(shape(4, 4, 1..=4), Cell::new(0, 2)),
        twins(shape(3, 3, 0..=2), Cell::new(2, 1)),
    ])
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
    let (fewest, most) = sizes.into_inner();
    let sizes = fewest.min(shape.cell_count())..=most.min(shape.cell_count());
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
    use Outside::{FullRank, HiddenSkyscraper, NumberedRoom, Sandwich, Skyscraper, TiedRank, XSum};
    let straight = (
        select(
            &[Sandwich, XSum, Skyscraper, HiddenSkyscraper, NumberedRoom, FullRank, TiedRank][..],
        ),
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
    let lines = |kind: &RuleKind| match kind.form {
        Form::Line(line) => vec![line],
        Form::Whisper => [1, 2].map(Line::Whisper).into(),
        Form::Lockout => [1, 2].map(Line::Lockout).into(),
        Form::NumberAndLine(make) => [0, 2, 3, 4, 5].map(make).into(),
        _ => Vec::new(),
    };
    (select(Vec::from_iter(RULE_KINDS.iter().flat_map(lines))), vec(cell(shape), 1..5))
        .prop_map(|(line, cells)| Rule::Line(line, cells))
}

fn dot(shape: Shape) -> impl Strategy<Value = Rule> {
    use Relation::{Difference, Greater, Ratio, Sum, V, X};
    let relations =
        select(&[Difference(1), Difference(2), Ratio(2), Ratio(3), V, X, Sum(4), Greater][..]);
    (cell(shape), select(&[(0, 1), (1, 0), (0, -1)][..]), relations).prop_map(
        move |(cell, step, relation)| {
            Rule::Dot([cell, shape.step(cell, step).unwrap_or(cell)], relation)
        },
    )
}

fn groups(shape: Shape) -> impl Strategy<Value = Vec<DigitSet>> + Clone {
    vec(0..3usize, shape.side()).prop_map(|group_of| {
        let group = |k| {
            (0..group_of.len())
                .filter(|&index| group_of[index] == k)
                .map(Digit::from_index)
                .collect::<DigitSet>()
        };
        (0..3).map(group).filter(|group| !group.is_empty()).collect()
    })
}

fn for_whole_grid(shape: Shape) -> impl Strategy<Value = Rule> {
    use Rule::*;
    let plain = vec![
        RisingDiagonal,
        FallingDiagonal,
        AntiKnight,
        AntiKing,
        DisjointGroups,
        NonConsecutive,
        NegativeRatio,
        NegativeXv,
        AntiTaxicab,
        DutchFlatmates,
        DistinctLines,
    ];
    let relations = select(&[Relation::Difference(2), Relation::Ratio(3), Relation::Sum(4)][..]);
    let bans = (relations, select(&[Unless::Never, Unless::Marked, Unless::Dotted][..]));
    prop_oneof![5 => select(plain), 2 => bans.prop_map(|(relation, unless)| Ban(relation, unless)), 1 => groups(shape).prop_map(Squares)]
}

fn condition(shape: Shape) -> impl Strategy<Value = Rule> {
    let leaf = prop_oneof![3 => cell(shape).prop_map(|cell| cell.to_string()), 1 => (0..5u8).prop_map(|number| number.to_string())];
    let term = leaf.prop_recursive(2, 4, 2, |inner| {
        prop_oneof![
            4 => (inner.clone(), select(&["+", "-", "*", "%"][..]), inner.clone()).prop_map(|(a, sign, b)| format!("({a} {sign} {b})")),
            1 => inner.prop_map(|a| format!("abs({a} - 2)")),
        ]
    });
    let comparison = (term.clone(), select(&["=", "!=", "<", "<=", ">", ">="][..]), term)
        .prop_map(|(a, sign, b)| format!("{a} {sign} {b}"));
    let claim = comparison.prop_recursive(2, 4, 2, |inner| {
        (inner.clone(), select(&["and", "or", "and not", "or not"][..]), inner)
            .prop_map(|(a, word, b)| format!("({a} {word} {b})"))
    });
    claim.prop_map(|text| Rule::Require(text.parse().unwrap()))
}

/// The rules that other ones can be stated in.
fn general(shape: Shape) -> impl Strategy<Value = Rule> {
    let (cells, digits) = (|| vec(cell(shape), 1..5), || vec(digit(shape), 0..4));
    let table = || vec([digit(shape), digit(shape)], 0..shape.side().pow(2).min(40));
    let regexes = select(&[".*2.*", "[12]+.?", "(1|3.)*[^2]*", ".{1,2}3.*"][..])
        .prop_map(|text| Pattern::regex(text).unwrap());
    let automata = select(
        &["start=0 accept=1 0:0-2>0 0:2-9>1 1:/,1-3>1", "start=0,1 accept=0 0:1,3>1 1:0-9>0 1:/>1"]
            [..],
    )
    .prop_map(|text| Pattern::automaton(text).unwrap());
    prop_oneof![
        1 => (cell(shape), digits()).prop_map(|(cell, digits)| Rule::Among(cell, digits.into_iter().collect())),
        1 => (vec((-2..=3i32, cell(shape)), 1..4), -2..10i32).prop_map(|(terms, total)| Rule::Sum { terms, total }),
        1 => (digits(), cells()).prop_map(|(digits, cells)| Rule::Contains(digits, cells)),
        1 => (vec((0..3u32, digit(shape)), 0..3), cells()).prop_map(|(counts, cells)| Rule::LookAndSay(counts, cells)),
        1 => vec(vec(cell(shape), 2), 2..4).prop_map(Rule::SameValues),
        1 => vec(vec(cell(shape), 1..3), 2..4).prop_map(Rule::EqualSums),
        1 => (table(), cells()).prop_map(|(allowed, cells)| Rule::Steps(allowed, cells)),
        1 => (table(), cells()).prop_map(|(allowed, cells)| Rule::Pairs(allowed, cells)),
        1 => (groups(shape), cells()).prop_map(|(groups, cells)| Rule::Cycle(groups, cells)),
        2 => (prop_oneof![regexes, automata], vec(cells(), 1..3), vec(0..3usize, 0..3)).prop_map(|(pattern, mut parts, empty)| {
            // No regex reads a break, so more of them would only leave fewer puzzles with a solution.
            for at in empty.into_iter().filter(|_| !pattern.is_regex()) {
                parts.insert(at.min(parts.len()), Vec::new());
            }
            Rule::Match(pattern, parts)
        }),
        3 => condition(shape),
    ]
}

/// A rule about some cells.
fn local(shape: Shape) -> BoxedStrategy<Rule> {
    use Rule::{Arrow, Cage, Even, ExtraRegion, Maximum, Minimum, Odd, Quadruple};
    let one_cell = |cell| {
        let indexers =
            [Indexer::Row, Indexer::Column, Indexer::Box].map(|kind| Rule::Indexer(kind, cell));
        select([&[Odd(cell), Even(cell), Maximum(cell), Minimum(cell)][..], &indexers].concat())
    };
    let totals = option::weighted(0.8, 1..=2 * shape.side() as u32);
    let areas = select(
        &[
            Area::Rellik(3),
            Area::Rellik(5),
            Area::Equality,
            Area::CountingCircles,
            Area::CountDistinct,
        ][..],
    );
    let quadruple = |(cells, digits): (Vec<Cell>, _)| Quadruple {
        cells: std::array::from_fn(|k| cells[k % cells.len()]),
        digits,
    };
    prop_oneof![
        3 => cell(shape).prop_flat_map(one_cell),
        1 => area(shape, 1..=4).prop_map(ExtraRegion),
        3 => (area(shape, 1..=3), totals).prop_map(|(cells, total)| Cage { cells, total }),
        1 => vec([cell(shape), cell(shape)], 0..3).prop_map(Rule::Clone),
        1 => (area(shape, 4..=4), vec(digit(shape), 0..=4)).prop_map(quadruple),
        1 => (area(shape, 1..=2), vec(cell(shape), 1..5)).prop_map(|(bulb, shaft)| Arrow { bulb, shaft }),
        2 => (areas, area(shape, 1..=4)).prop_map(|(area, cells)| Rule::Area(area, cells)),
        4 => outside(shape),
        3 => dot(shape),
        8 => line(shape),
        8 => general(shape),
    ]
    .boxed()
}

/// A rule of any kind. A few do not fit the grid.
pub fn rule(shape: Shape) -> BoxedStrategy<Rule> {
    let choices = |inner: BoxedStrategy<Rule>| vec(vec(inner, 0..3), 0..3).prop_map(Rule::Either);
    let nested = prop_oneof![5 => local(shape), 1 => choices(local(shape))].boxed();
    prop_oneof![2 => for_whole_grid(shape), 15 => local(shape), 2 => choices(nested)].boxed()
}

/// The boxes with some cells swapped between them, and perhaps one left out.
fn regions(shape: Shape) -> impl Strategy<Value = Vec<Vec<Cell>>> {
    let places = 0..shape.cell_count();
    (vec((places.clone(), places), 1..3), 0..2usize).prop_map(move |(swaps, left_out)| {
        let mut cells = Puzzle::new(Grid::empty(shape)).regions().concat();
        swaps.into_iter().for_each(|(a, b)| cells.swap(a, b));
        cells
            .chunks(shape.box_height() * shape.box_width())
            .skip(left_out)
            .map(<[Cell]>::to_vec)
            .collect()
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
        // Where boxes overlap, regions made from them do not fit.
        regions.into_iter().for_each(|regions| _ = puzzle.set_regions(regions));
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
