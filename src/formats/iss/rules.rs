//! From ISS's types to rules.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::arguments::{Arguments, Read, number};
use super::groups::{Groups, REGIONS};
use super::items::Item;
use super::{layout, packed, unknowns};
use crate::formats::ReadError;
use crate::puzzle::{
    Area, Cell, Digit, DigitSet, Direction, Indexer, Line, Outside, Puzzle, Relation, Rule, Shape,
    Unless, has_cell_name, quote,
};

/// Nested copies multiply, so a short text could ask for any number of rules.
const MOST_CELLS_NAMED: usize = 1_000_000;

type Rules = Vec<Rule>;

pub(super) struct Context<'g> {
    shape: Shape,
    groups: &'g Groups,
    /// For each cell, the last of the layout's regions that holds it.
    region_numbers: Vec<Option<usize>>,
    /// Whether those are the puzzle's own regions.
    has_own_regions: bool,
    has_dots: bool,
    /// What the last `FullRankTies` allows.
    ties: Option<String>,
    room: usize,
    pub notes: BTreeSet<String>,
}

fn has_dots(items: &[Item]) -> bool {
    items.iter().any(|item| item.name.ends_with("Dot") || has_dots(&item.inner))
}

impl<'g> Context<'g> {
    pub fn new(
        puzzle: &Puzzle,
        regions: Vec<Vec<Cell>>,
        groups: &'g Groups,
        items: &[Item],
    ) -> Self {
        let (shape, own) = (puzzle.shape(), puzzle.regions());
        let mut region_numbers = vec![None; groups.count()];
        for (number, region) in regions.iter().enumerate() {
            region.iter().for_each(|&cell| region_numbers[shape.index(cell)] = Some(number));
        }
        Self {
            shape,
            groups,
            region_numbers,
            has_own_regions: regions.iter().all(|region| own.contains(region))
                && groups.named(REGIONS).is_none(),
            has_dots: has_dots(items),
            ties: items
                .iter()
                .rfind(|item| item.name == "FullRankTies")
                .map(|item| item.arguments.concat()),
            room: MOST_CELLS_NAMED,
            notes: BTreeSet::new(),
        }
    }

    /// The rules of the items at the top, or inside one `And`, each with its item. Of two clues of
    /// one type at one place ISS keeps the later, but only within such a level.
    pub fn level<'a>(
        &mut self,
        items: impl Iterator<Item = &'a Item>,
        shift: (isize, isize),
    ) -> Result<Vec<(&'a Item, Rule)>, ReadError> {
        let (mut all, mut places) = (Vec::<(&Item, Rule)>::new(), HashMap::new());
        for item in items {
            let rules = self.shifted(item, shift)?;
            if rules.is_empty() && item.arguments.iter().any(|text| has_cell_name(text)) {
                self.notes
                    .insert(format!("a `{}` asks nothing of its cells, as in ISS", item.name));
            }
            for rule in rules {
                let place = match rule {
                    _ if !item.inner.is_empty() => None,
                    Rule::Quadruple { cells, .. } => Some((&item.name, cells[0], None)),
                    Rule::Outside { first, direction, .. } => {
                        Some((&item.name, first, Some(direction)))
                    }
                    _ => None,
                };
                match place.map(|place| *places.entry(place).or_insert(all.len())) {
                    Some(at) if at < all.len() && all[at].1 == rule => {}
                    Some(at) if at < all.len() => {
                        self.notes.insert(format!(
                            "dropped a `{}` for a later one at the same place, as ISS does",
                            item.name
                        ));
                        all[at] = (item, rule);
                    }
                    _ => all.push((item, rule)),
                }
            }
        }
        Ok(all)
    }

    fn shifted(&mut self, item: &Item, shift: (isize, isize)) -> Result<Rules, ReadError> {
        let size = 1 + item.arguments.iter().map(|text| 1 + text.len() / 16).sum::<usize>();
        self.room = self.room.checked_sub(size).ok_or_else(|| {
            item.error(format!("the rules name more than the limit of {MOST_CELLS_NAMED} cells"))
        })?;
        let mut arguments =
            Arguments { rest: &item.arguments, shape: self.shape, groups: self.groups, shift };
        let mut all_of = |shift| -> Result<Rules, ReadError> {
            Ok(self.level(item.inner.iter(), shift)?.into_iter().map(|(_, rule)| rule).collect())
        };
        match &*item.name {
            "And" | "Container" => all_of(shift),
            "Replicate" => {
                let shifts = shifts(&mut arguments).map_err(|cause| item.error(cause))?;
                Ok(shifts.into_iter().map(all_of).collect::<Result<Vec<_>, _>>()?.concat())
            }
            "Or" => {
                let mut branches = Vec::new();
                for branch in &item.inner {
                    let rules = self.shifted(branch, shift)?;
                    // An empty list is no branch, and not one that always holds.
                    branches.extend((!rules.is_empty() || !is_list(&branch.name)).then_some(rules));
                }
                Ok(vec![Rule::Either(branches)])
            }
            _ if layout::is_part(item) => {
                Err(item.error("it is for the whole grid, and cannot stand inside another"))
            }
            name => self
                .plain(name, &mut arguments)
                .and_then(|rules| arguments.finish().map(|()| rules))
                .map_err(|cause| item.error(cause)),
        }
    }

    fn plain(&self, name: &str, arguments: &mut Arguments<'_>) -> Read<Rules> {
        if let Some(rules) = self.for_whole_grid(name, arguments)? {
            return Ok(rules);
        } else if let Some(line) = line(name, arguments)? {
            return Ok(vec![along(line, arguments.cells()?)]);
        }
        let shape = self.shape;
        Ok(vec![match name {
            "Given" => {
                return std::mem::take(&mut arguments.rest)
                    .iter()
                    .map(|text| given(text, arguments))
                    .collect();
            }
            "Cage" => return cage(arguments.text()?, arguments.cells()?),
            "Sum" => sum(arguments.text()?, arguments.cells()?)?,
            "AllDifferent" => Rule::ExtraRegion(once_each(&arguments.cells()?)),
            "RellikCage" => Rule::Area(Area::Rellik(arguments.number()?), arguments.cells()?),
            "EqualityCage" => Rule::Area(Area::Equality, arguments.cells()?),
            "CountingCircles" => Rule::Area(Area::CountingCircles, arguments.cells()?),
            "CountDistinct" => Rule::Area(Area::CountDistinct, arguments.cells()?),
            "RegionSumLine" => return Ok(self.region_sum(arguments.cells()?)),
            "Arrow" => Rule::Arrow { bulb: vec![arguments.cell()?], shaft: arguments.cells()? },
            "PillArrow" => return pill(arguments.number()?, arguments.cells()?, shape),
            "WhiteDot" => return dots(Relation::Difference(1), arguments),
            "BlackDot" => return dots(Relation::Ratio(2), arguments),
            "X" => return dots(Relation::X, arguments),
            "V" => return dots(Relation::V, arguments),
            "GreaterThan" => return dots(Relation::Greater, arguments),
            "Quad" => quadruple(arguments)?,
            "ContainAtLeast" | "ContainExact" | "LookAndSay" => contents(name, arguments)?,
            "SameValues" => {
                let (count, cells): (usize, _) = (arguments.number()?, arguments.cells()?);
                if cells.is_empty() || !cells.len().is_multiple_of(count) {
                    return Err(
                        format!("{} cells do not make {count} equal parts", cells.len()).into()
                    );
                }
                let parts = cells.chunks(cells.len() / count).map(<[Cell]>::to_vec);
                return Ok(alike(Rule::SameValues, parts.collect()));
            }
            "EqualSum" => {
                // ISS passes over an empty segment here, and does not take it for a total of 0.
                let parts = arguments.parts()?.into_iter().filter(|part| !part.is_empty());
                return Ok(alike(Rule::EqualSums, parts.collect()));
            }
            "Indexing" => {
                let indexer = match arguments.text()? {
                    "R" => Indexer::Row,
                    "C" => Indexer::Column,
                    other => return Err(format!("found {}: expected R or C", quote(other)).into()),
                };
                return Ok(arguments
                    .cells()?
                    .into_iter()
                    .map(|cell| Rule::Indexer(indexer, cell))
                    .collect());
            }
            "LittleKiller" => little_killer(arguments.number()?, arguments.cell()?, shape),
            "Sandwich" => {
                let (value, [(first, direction), _]) = (arguments.number()?, arguments.rays()?);
                Rule::Outside { clue: Outside::Sandwich, first, direction, value }
            }
            "XSum" => return at_both_ends(Outside::XSum, arguments),
            "Skyscraper" => return at_both_ends(Outside::Skyscraper, arguments),
            "HiddenSkyscraper" => return at_both_ends(Outside::HiddenSkyscraper, arguments),
            "NumberedRoom" => return at_both_ends(Outside::NumberedRoom, arguments),
            "FullRank" => {
                return at_both_ends(
                    if self.ties.as_deref() == Some("any") {
                        Outside::TiedRank
                    } else {
                        Outside::FullRank
                    },
                    arguments,
                );
            }
            "Pair" | "PairX" | "Binary" | "BinaryX" => return pairs(name, arguments),
            "Regex" | "NFA" => return patterns(name, arguments),
            // It only steers that program's search.
            "SearchPriority" => {
                return arguments
                    .number::<i64>()
                    .and_then(|_| arguments.cells())
                    .map(|_| Vec::new());
            }
            "ChaosArrow" | "ChaosCount" => unknowns::chaos_clue(name == "ChaosArrow", arguments)?,
            "ConnectedValues" => unknowns::connected_values(arguments)?,
            _ => {
                return Err(
                    "this is no type of Interactive Sudoku Solver that this program knows".into()
                );
            }
        }])
    }

    fn for_whole_grid(&self, name: &str, arguments: &mut Arguments<'_>) -> Read<Option<Rules>> {
        let groups = |group: fn(i64) -> i64| {
            (0..3).map(|k| self.shape.digits_where(|number| group(number) == k)).collect()
        };
        Ok(Some(vec![match name {
            "Diagonal" => match arguments.text()? {
                "1" => Rule::RisingDiagonal,
                "-1" => Rule::FallingDiagonal,
                other => return Err(format!("found {}: expected 1 or -1", quote(other)).into()),
            },
            "AntiKnight" => Rule::AntiKnight,
            "AntiKing" => Rule::AntiKing,
            "AntiTaxicab" => Rule::AntiTaxicab,
            "AntiConsecutive" if self.has_dots => Rule::Ban(Relation::Difference(1), Unless::Never),
            "AntiConsecutive" => Rule::NonConsecutive,
            "StrictKropki" => return Ok(Some(vec![Rule::NonConsecutive, Rule::NegativeRatio])),
            "StrictXV" => Rule::NegativeXv,
            "GlobalEntropy" => has_one_to_nine(self.shape)
                .map(|()| Rule::Squares(groups(|number| (number - 1) / 3)))?,
            "GlobalMod" => Rule::Squares(groups(|number| number % 3)),
            "DutchFlatmates" => Rule::DutchFlatmates,
            "FullRankTies" => match arguments.text()? {
                "none" if self.ties.as_deref() == Some("none") => Rule::DistinctLines,
                "none" | "any" | "only-unclued" => return Ok(Some(Vec::new())),
                other => {
                    return Err(format!(
                        "found {}: expected none, only-unclued or any",
                        quote(other)
                    )
                    .into());
                }
            },
            _ => return Ok(None),
        }]))
    }

    /// To ISS, each run of cells in no region is a stretch too.
    fn region_sum(&self, cells: Vec<Cell>) -> Rules {
        let region = |&cell: &Cell| self.region_numbers[self.shape.index(cell)];
        if self.has_own_regions && cells.iter().all(|cell| region(cell).is_some()) {
            return vec![Rule::Line(Line::RegionSum, cells)];
        }
        let parts = cells.chunk_by(|a, b| region(a) == region(b)).map(<[Cell]>::to_vec);
        alike(Rule::EqualSums, parts.collect())
    }
}

/// A rule that compares parts, unless there are none to compare.
fn alike(rule: fn(Vec<Vec<Cell>>) -> Rule, parts: Vec<Vec<Cell>>) -> Rules {
    Vec::from_iter((parts.len() > 1).then(|| rule(parts)))
}

/// Whether each item of this type is a list of constraints to ISS, which may be empty.
fn is_list(name: &str) -> bool {
    ["Given", "Pair", "PairX", "Binary", "BinaryX", "Regex", "NFA"].contains(&name)
        || ["XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank"].contains(&name)
}

/// Without the cells that were listed before.
fn once_each(cells: &[Cell]) -> Vec<Cell> {
    let mut seen = HashSet::new();
    cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}

fn has_one_to_nine(shape: Shape) -> Read<()> {
    ((shape.lowest(), shape.highest()) == (1, 9))
        .then_some(())
        .ok_or_else(|| "it needs the digits 1 to 9".into())
}

/// The kind of a line, which takes the arguments before its cells.
fn line(name: &str, arguments: &mut Arguments<'_>) -> Read<Option<Line>> {
    /// Whatever the size of the grid.
    const USUAL_WHISPER: u32 = 5;
    Ok(Some(match name {
        "Thermo" => Line::Thermometer,
        "Renban" => Line::Renban,
        "Palindrome" => Line::Palindrome,
        "Between" => Line::Between,
        "Zipper" => Line::Zipper,
        "Entropic" => has_one_to_nine(arguments.shape).map(|()| Line::Entropic)?,
        "DoubleArrow" => Line::DoubleArrow,
        "ValueIndexing" => Line::ValueIndex,
        "Whisper"
            if arguments.rest.first().is_some_and(|text| text.starts_with(char::is_alphabetic)) =>
        {
            Line::Whisper(USUAL_WHISPER)
        }
        "Whisper" => Line::Whisper(arguments.number()?),
        "Modular" => match arguments.number()? {
            3 => Line::Modular,
            divisor => Line::Modulo(divisor),
        },
        "Lockout" => Line::Lockout(arguments.number()?),
        "Lunchbox" => Line::Lunchbox(arguments.number()?),
        "SumLine" => match arguments.rest.split_last() {
            Some((last, rest)) if last == "LOOP" => {
                arguments.rest = rest;
                Line::SumLoop(arguments.number()?)
            }
            _ => Line::Sum(arguments.number()?),
        },
        _ => return Ok(None),
    }))
}

/// ISS applies these two to lines so short that they would ask nothing here.
fn along(line: Line, cells: Vec<Cell>) -> Rule {
    match (line, &cells[..]) {
        (Line::DoubleArrow, [_] | [_, _]) => {
            Rule::Sum { terms: cells.into_iter().map(|cell| (1, cell)).collect(), total: 0 }
        }
        (Line::Lockout(_), &[both_ends]) => Rule::Line(line, vec![both_ends; 2]),
        _ => Rule::Line(line, cells),
    }
}

/// How far each copy of a `Replicate` is moved.
fn shifts(arguments: &mut Arguments<'_>) -> Read<Vec<(isize, isize)>> {
    let (groups, (down, right), bits) =
        (arguments.groups, arguments.shift, packed::set_bits(arguments.text()?)?);
    let origin =
        Arguments { shift: (0, 0), ..*arguments }.named(arguments.text().unwrap_or("R1C1"))?;
    let shift = |bit: usize| {
        let step = groups.after(origin, bit).and_then(|target| groups.step(origin, target));
        let step = step.ok_or("one of its copies is past the end of the grid")?;
        Ok((down + step.0, right + step.1))
    };
    bits.into_iter().map(shift).collect()
}

fn given(text: &str, arguments: &Arguments<'_>) -> Read<Rule> {
    let (cell, digits) = text.split_once('_').unwrap_or((text, ""));
    Ok(Rule::Among(arguments.named(cell)?, arguments.digits(digits)?.into_iter().collect()))
}

/// A cell that is listed twice counts twice in the total. A total that is 0 or empty is none.
fn cage(total: &str, cells: Vec<Cell>) -> Read<Rules> {
    let (total, once): (u32, _) =
        (if total.is_empty() { 0 } else { number(total)? }, once_each(&cells));
    if once.len() == cells.len() {
        return Ok(vec![Rule::Cage { cells, total: (total > 0).then_some(total) }]);
    }
    let times = |cell: Cell| (cells.iter().filter(|&&other| other == cell).count() as i32, cell);
    let sum = Rule::Sum {
        terms: once.iter().copied().map(times).collect(),
        total: total.try_into().unwrap_or(i32::MAX),
    };
    Ok([Rule::ExtraRegion(once)].into_iter().chain((total > 0).then_some(sum)).collect())
}

/// `17`, or with a weight for each cell `17_=_1_-2`.
fn sum(clue: &str, cells: Vec<Cell>) -> Read<Rule> {
    let (total, weights) = match clue.split_once("_=_") {
        Some((total, weights)) => (total, weights.split('_').map(number).collect::<Read<_>>()?),
        None => (clue, vec![1; cells.len()]),
    };
    if weights.len() != cells.len() {
        return Err(format!("it has {} weights for {} cells", weights.len(), cells.len()).into());
    }
    Ok(Rule::Sum { terms: weights.into_iter().zip(cells).collect(), total: number(total)? })
}

fn pill(length: usize, mut bulb: Vec<Cell>, shape: Shape) -> Read<Rules> {
    if !(2..=3).contains(&length) || bulb.len() <= length {
        return Err("expected a pill of 2 or 3 cells, and a shaft".into());
    }
    let shaft = bulb.split_off(length);
    bulb.sort_unstable();
    let decimal = shape.digits_where(|number| number <= 9);
    let mut rules: Rules = bulb[1..]
        .iter()
        .filter(|_| shape.highest() > 9)
        .map(|&cell| Rule::Among(cell, decimal))
        .collect();
    rules.push(Rule::Arrow { bulb, shaft });
    Ok(rules)
}

/// A mark between each two of the cells that share a side, the earlier one first.
fn dots(relation: Relation, arguments: &mut Arguments<'_>) -> Read<Rules> {
    let (groups, cells) = (arguments.groups, once_each(&arguments.cells()?));
    let share_side = |&(a, b): &(Cell, Cell)| {
        groups.step(a, b).is_some_and(|(down, right)| down.abs() + right.abs() == 1)
    };
    let pairs = cells.into_iter().tuple_combinations().filter(share_side);
    Ok(pairs.map(|pair| Rule::Dot(pair.into(), relation)).collect())
}

fn quadruple(arguments: &mut Arguments<'_>) -> Read<Rule> {
    let (shape, first) = (arguments.shape, arguments.cell()?);
    shape.step(first, (1, 1)).ok_or_else(|| {
        format!("{} is the top left of no four cells", arguments.groups.name(first))
    })?;
    let listed = std::mem::take(&mut arguments.rest).join("_");
    let digits = arguments.digits(&listed)?;
    Ok(Rule::Quadruple {
        cells: [0, 1, 2, 3].map(|k| Cell::new(k / 2, k % 2).counted_from(first)),
        digits,
    })
}

fn contents(name: &str, arguments: &mut Arguments<'_>) -> Read<Rule> {
    let (clue, cells) = (arguments.text()?, arguments.cells()?);
    if name == "LookAndSay" {
        let pair = |k: usize| {
            let (times, digit) = clue
                .get(k..k + 2)
                .and_then(|pair| pair.split_at_checked(1))
                .ok_or("its clue is not pairs of a count and a digit")?;
            Ok((number(times)?, arguments.digit(digit)?))
        };
        return Ok(Rule::LookAndSay(
            (0..clue.len()).step_by(2).map(pair).collect::<Read<_>>()?,
            cells,
        ));
    }
    let digits = arguments.digits(clue)?;
    let times =
        |digit: Digit| (digits.iter().filter(|&&other| other == digit).count() as u32, digit);
    let counts = digits.iter().copied().collect::<DigitSet>().into_iter().map(times).collect();
    Ok(if name == "ContainExact" {
        Rule::LookAndSay(counts, cells)
    } else {
        Rule::Contains(digits, cells)
    })
}

/// The edge that the first cell is on says which way the diagonal runs.
fn little_killer(value: u32, first: Cell, shape: Shape) -> Rule {
    let direction = match (first.row(), first.column()) {
        (_, 0) => Direction::DownRight,
        (0, _) => Direction::DownLeft,
        (_, column) if column + 1 == shape.columns() => Direction::UpLeft,
        _ => Direction::UpRight,
    };
    Rule::Outside { clue: Outside::LittleKiller, first, direction, value }
}

fn at_both_ends(clue: Outside, arguments: &mut Arguments<'_>) -> Read<Rules> {
    let ends = arguments.rays()?.map(|ray| (ray, arguments.text().unwrap_or_default()));
    let stated = ends.into_iter().filter(|(_, text)| !text.is_empty());
    stated
        .map(|((first, direction), text)| {
            Ok(Rule::Outside { clue, first, direction, value: number(text)? })
        })
        .collect()
}

/// Only an automaton can read the break between two segments.
fn patterns(name: &str, arguments: &mut Arguments<'_>) -> Read<Rules> {
    let (code, is_regex) = (arguments.text()?, name == "Regex");
    let pattern =
        if is_regex { packed::regex(code) } else { packed::automaton(code, arguments.shape) }?;
    let rule = |mut line: Arguments<'_>| {
        let parts = if is_regex { vec![line.cells()?] } else { line.parts()? };
        Ok(Rule::Match(pattern.clone(), parts))
    };
    arguments.lines().map(rule).collect()
}

fn pairs(name: &str, arguments: &mut Arguments<'_>) -> Read<Rules> {
    // The older types have two characters of their alphabet the other way round.
    let swap = |c| match c {
        '-' if name.starts_with("Binary") => '_',
        '_' if name.starts_with("Binary") => '-',
        c => c,
    };
    let (side, bits) = (
        arguments.shape.side(),
        packed::set_bits(&arguments.text()?.chars().map(swap).collect::<String>())?,
    );
    if bits.last().is_some_and(|&bit| bit >= side * side) {
        return Err(format!("its table is for more than {side} digits").into());
    }
    let allowed: Vec<[Digit; 2]> =
        bits.into_iter().map(|bit| [bit / side, bit % side].map(Digit::from_index)).collect();
    let rule = if name.ends_with('X') { Rule::Pairs } else { Rule::Steps };
    arguments.lines().map(|mut line| Ok(rule(allowed.clone(), line.cells()?))).collect()
}
