//! Whether a rule fits a puzzle. Whatever does can be solved and written out.

use super::Puzzle;
use super::cell::{Cell, Direction};
use super::digit::{Digit, DigitSet};
use super::error::PuzzleError;
use super::kinds::RuleKind;
use super::rule::{Area, Indexer, Line, Outside, Relation, Rule};
use super::shape::Shape;

/// Far above any real total, and far below where sums could overflow.
pub(crate) const LARGEST_NUMBER: u32 = 1_000_000;
/// Of one puzzle. A 225x225 with a rule for each cell has half as many.
pub(crate) const MOST_RULES: usize = 100_000;
/// A line may cross itself, but none is longer than this many grids.
const LONGEST_LINE: usize = 2;
/// How deep `Rule::Either` may stand inside itself.
pub(crate) const MOST_NESTED: usize = 16;
/// A rule that ties each of its cells to every other has at most as many as a 25x25.
const MOST_TIED_CELLS: usize = 625;
/// A loop is tried from each amount of its first stretch.
const LARGEST_LOOP_TOTAL: u32 = 1000;

type Fits = Result<(), PuzzleError>;

pub(super) fn require(holds: bool, cause: impl FnOnce() -> String) -> Fits {
    if holds { Ok(()) } else { Err(PuzzleError::new(cause())) }
}

pub(super) fn check_rule(puzzle: &Puzzle, rule: &Rule) -> Fits {
    check_nested(puzzle, rule, 0)
}

fn check_nested(puzzle: &Puzzle, rule: &Rule, depth: usize) -> Fits {
    let shape = puzzle.shape();
    if let Rule::Either(branches) = rule {
        require(depth < MOST_NESTED, || format!("its nesting is past the limit of {MOST_NESTED}"))?;
        return branches.iter().flatten().try_for_each(|inner| {
            // First, so that a line with no cells is not taken for a rule for the whole grid.
            check_nested(puzzle, inner, depth + 1)?;
            require(
                matches!(inner, Rule::Either(_) | Rule::Require(_)) || !inner.cells().is_empty(),
                || {
                    format!(
                        "the {} is for the whole grid, and cannot be one of several choices",
                        inner.kind()
                    )
                },
            )
        });
    }
    let cells = rule.cells();
    let (line, area) = (|| check_line(shape, &cells), || check_area(shape, &cells));
    match rule {
        Rule::AntiKnight
        | Rule::AntiKing
        | Rule::NonConsecutive
        | Rule::NegativeRatio
        | Rule::NegativeXv
        | Rule::DutchFlatmates
        | Rule::Require(_)
        | Rule::Either(_) => Ok(()),
        Rule::Statement(_) => require(depth == 0, || {
            "a statement cannot be one of several choices; write the whole choice as one".to_owned()
        }),
        Rule::RisingDiagonal | Rule::FallingDiagonal => {
            require(shape.grid_size().0 == shape.grid_size().1, || {
                "a diagonal needs a square grid".to_owned()
            })
        }
        Rule::DisjointGroups => {
            let regions = puzzle.regions();
            let are_alike =
                regions.iter().all(|region| region.len() * regions.len() == shape.cell_count());
            check_one_grid(shape)?;
            require(are_alike && !regions.is_empty(), || {
                "disjoint groups need every cell to be in a region, and all regions of one size"
                    .to_owned()
            })
        }
        Rule::Ban(Relation::Greater | Relation::V | Relation::X, _) => require(false, || {
            "only a difference, a ratio or a sum with its number can be banned".to_owned()
        }),
        Rule::Ban(relation, _) => check_relation(*relation),
        Rule::AntiTaxicab => check_tied(shape.cell_count()),
        Rule::DistinctLines => check_ranked(shape),
        Rule::Squares(groups) => check_groups(shape, groups),
        Rule::Cycle(groups, _) => {
            let together = groups.iter().fold(DigitSet::EMPTY, |all, &group| all | group);
            require(
                together.len() == groups.iter().map(|group| group.len()).sum::<usize>(),
                || "a digit is in two of its groups".to_owned(),
            )?;
            check_groups(shape, groups).and_then(|()| line())
        }
        Rule::ExtraRegion(_)
        | Rule::Cage { total: None, .. }
        | Rule::Area(Area::Equality | Area::CountingCircles, _) => area(),
        Rule::Cage { total: Some(total), .. } => {
            area().and(check_number(*total, shape.lowest() as u32))
        }
        Rule::Area(Area::Rellik(total), _) => area().and(check_number(*total, 1)),
        Rule::Area(Area::CountDistinct, _) => line().and(check_enough(&cells, 2)),
        Rule::Odd(_) | Rule::Even(_) | Rule::Maximum(_) | Rule::Minimum(_) => line(),
        Rule::Among(_, digits) => line().and(check_digits(shape, *digits)),
        Rule::Clone(pairs) => {
            check_length(shape, pairs.len())?;
            pairs.iter().try_for_each(|pair| check_line(shape, pair))
        }
        Rule::Quadruple { digits, .. } => {
            require(digits.len() <= 4, || {
                format!("it has {} digits: expected up to 4", digits.len())
            })?;
            area().and(check_digits(shape, digits.iter().copied()))
        }
        Rule::Contains(digits, _) => line().and(check_digits(shape, digits.iter().copied())),
        Rule::LookAndSay(counts, _) => {
            counts.iter().try_for_each(|&(times, digit)| {
                check_number(times, 0).and(check_digits(shape, [digit]))
            })?;
            line()
        }
        Rule::Arrow { bulb, shaft } => {
            check_area(shape, bulb)?;
            // As drawn, it has one more cell: the one in the bulb.
            check_line(shape, shaft).and(check_length(shape, shaft.len() + 1))
        }
        &Rule::Outside { clue, first, direction, value } => {
            line().and_then(|()| check_outside(shape, clue, first, direction, value))
        }
        &Rule::Indexer(indexer, cell) => {
            line().and(check_one_grid(shape))?;
            require(indexer != Indexer::Box || !puzzle.indexed_by(indexer, cell).is_empty(), || {
                format!("{cell} is in no region")
            })
        }
        Rule::Dot(_, relation) => area().and(check_relation(*relation)),
        Rule::Line(kind, _) => check_kind_of_line(puzzle, *kind, &cells),
        Rule::Sum { terms, total } => {
            terms
                .iter()
                .map(|&(weight, _)| weight)
                .chain([*total])
                .try_for_each(|number| check_number(number.unsigned_abs(), 0))?;
            line()
        }
        Rule::SameValues(parts) => {
            require(parts.iter().all(|part| part.len() == parts[0].len()), || {
                "its parts differ in length".to_owned()
            })?;
            check_parts(shape, parts)
        }
        Rule::EqualSums(parts) => check_parts(shape, parts),
        Rule::Match(_, parts) => {
            require(!cells.is_empty(), || "it has no cells".to_owned())?;
            let (empty, others): (Vec<_>, Vec<_>) = parts.iter().partition(|part| part.is_empty());
            require(empty.len() <= LONGEST_LINE * shape.cell_count(), || {
                format!("{} empty parts are too many for the grid", empty.len())
            })?;
            others.into_iter().try_for_each(|part| check_line(shape, part))
        }
        Rule::Steps(allowed, _) => line().and(check_digits(shape, allowed.concat())),
        Rule::Pairs(allowed, _) => {
            line().and(check_digits(shape, allowed.concat())).and(check_tied(cells.len()))
        }
    }
}

fn check_kind_of_line(puzzle: &Puzzle, kind: Line, cells: &[Cell]) -> Fits {
    let shape = puzzle.shape();
    check_line(shape, cells)?;
    if RuleKind::of(&Rule::Line(kind, Vec::new())).has_no_repeats {
        check_once_each(cells)?;
    }
    match kind {
        Line::Lunchbox(total) => check_number(total, 0),
        Line::Whisper(gap) | Line::Lockout(gap) => check_number(gap, 0),
        Line::Sum(number) | Line::Modulo(number) => check_number(number, 1),
        Line::SumLoop(total) => require((1..=LARGEST_LOOP_TOTAL).contains(&total), || {
            format!("its number is {total}: expected 1 to {LARGEST_LOOP_TOTAL}")
        }),
        Line::ValueIndex => check_enough(cells, 3),
        Line::RegionSum if !shape.is_one_grid() => check_once_each(&puzzle.regions().concat())
            .map_err(|_| PuzzleError::new("it needs regions that do not overlap".to_owned())),
        _ => Ok(()),
    }
}

fn check_outside(
    shape: Shape,
    clue: Outside,
    first: Cell,
    direction: Direction,
    value: u32,
) -> Fits {
    check_one_grid(shape)?;
    let (down, right) = direction.step();
    let is_diagonal = clue == Outside::LittleKiller;
    let is_at_edge = shape.step(first, (-down, -right)).is_none();
    require(is_at_edge && is_diagonal == (down * right != 0), || {
        let way = if is_diagonal { "diagonally" } else { "along a row or a column" };
        format!("it must look in {way} from just outside the grid")
    })?;
    match clue {
        Outside::LittleKiller => check_number(value, shape.lowest() as u32),
        Outside::FullRank | Outside::TiedRank => check_ranked(shape).and(check_number(value, 1)),
        _ => check_number(value, 0),
    }
}

fn check_one_grid(shape: Shape) -> Fits {
    require(shape.is_one_grid(), || "it needs a single grid, and here several overlap".to_owned())
}

fn check_ranked(shape: Shape) -> Fits {
    require(shape.has_full_lines(), || "it needs a square whose rows hold every digit".to_owned())?;
    check_one_grid(shape).and(check_tied(shape.cell_count()))
}

fn check_tied(cells: usize) -> Fits {
    require(cells <= MOST_TIED_CELLS, || {
        format!("it ties {cells} cells to each other, and the limit is {MOST_TIED_CELLS}")
    })
}

fn check_relation(relation: Relation) -> Fits {
    match relation {
        Relation::Difference(number) | Relation::Ratio(number) | Relation::Sum(number) => {
            check_number(number, 0)
        }
        Relation::V | Relation::X | Relation::Greater => Ok(()),
    }
}

fn check_groups(shape: Shape, groups: &[DigitSet]) -> Fits {
    require(
        (1..=shape.side()).contains(&groups.len()) && !groups.contains(&DigitSet::EMPTY),
        || format!("expected 1 to {} groups, each with some digit", shape.side()),
    )?;
    check_digits(shape, groups.iter().copied().flatten())
}

fn check_parts(shape: Shape, parts: &[Vec<Cell>]) -> Fits {
    require(parts.len() >= 2, || "it has too few parts: expected 2 or more".to_owned())?;
    parts.iter().try_for_each(|part| check_line(shape, part))
}

fn check_enough(cells: &[Cell], fewest: usize) -> Fits {
    require(cells.len() >= fewest, || format!("it has too few cells: expected {fewest} or more"))
}

fn check_number(number: u32, least: u32) -> Fits {
    require((least..=LARGEST_NUMBER).contains(&number), || {
        format!("its number is {number}: expected {least} to {LARGEST_NUMBER}")
    })
}

pub(super) fn check_digits(shape: Shape, digits: impl IntoIterator<Item = Digit>) -> Fits {
    digits.into_iter().try_for_each(|digit| {
        require(digit.value() <= shape.side(), || {
            format!("{} is no digit of a {} grid", shape.number(digit), shape.size())
        })
    })
}

fn check_length(shape: Shape, length: usize) -> Fits {
    require(length <= LONGEST_LINE * shape.cell_count(), || {
        format!("a list of {length} cells is too long for the grid")
    })
}

/// Some cells of the grid.
pub(super) fn check_line(shape: Shape, cells: &[Cell]) -> Fits {
    require(!cells.is_empty(), || "it has no cells".to_owned())?;
    check_length(shape, cells.len())?;
    cells.iter().filter(|cell| !cell.is_extra()).try_for_each(|cell| {
        require(shape.contains(*cell), || format!("{cell} is outside the {} grid", shape.size()))
    })
}

/// Some cells of the grid, and none twice.
pub(super) fn check_area(shape: Shape, cells: &[Cell]) -> Fits {
    check_line(shape, cells).and_then(|()| check_once_each(cells))
}

pub(super) fn check_once_each(cells: &[Cell]) -> Fits {
    let mut sorted = cells.to_vec();
    sorted.sort_unstable();
    sorted
        .windows(2)
        .try_for_each(|pair| require(pair[0] != pair[1], || format!("it names {} twice", pair[0])))
}
