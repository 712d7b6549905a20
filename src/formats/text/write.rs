//! Writes any puzzle as puzzle text.

use super::givens;
use crate::formats::escape::{printable, printable_json};
use crate::formats::{Credits, Figure, Unconfirmed};
use crate::puzzle::{
    Cell, Digit, DigitSet, Direction, Layout, Puzzle, Relation, Rule, RuleKind, Shape, list_cells,
    list_terms, parted, region_label,
};

/// The whole puzzle. A solution stands in it as its givens.
pub(crate) fn write(
    figure: Figure<'_>,
    label: Option<&str>,
    credits: Option<&Credits>,
) -> Vec<String> {
    let (puzzle, shape) = (figure.puzzle, figure.puzzle.shape());
    let mut lines = frame_lines(puzzle);
    lines.extend(alphabet_line(puzzle));
    let (author, description) = credits.map_or((None, None), |credits| {
        (credits.author.as_deref(), credits.description.as_deref())
    });
    for (name, text) in [("title", label), ("author", author), ("description", description)] {
        lines.extend(text.map(|text| quoted_line(name, text)));
    }
    lines.extend(unconfirmed_lines(figure.unconfirmed));
    if figure.grid().filled().next().is_some() {
        lines.extend(rows(shape, |cell| {
            figure.grid().get(cell).map(|digit| puzzle.alphabet().spell(digit))
        }));
    }
    lines.extend(rule_lines(puzzle).into_iter().chain(candidate_lines(puzzle)));
    lines.extend(credits.iter().flat_map(|credits| &credits.drawings).cloned());
    lines
}

fn candidate_lines(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    let line = |(cell, digits): (Cell, DigitSet)| {
        words(["candidates", &numbers(puzzle.shape(), digits), &cell.to_string()])
    };
    puzzle.marked_cells().map(line)
}

/// The whole puzzle with no grid, so that [`definition`](super::definition) reads it back.
pub(crate) fn write_statements(puzzle: &Puzzle) -> String {
    let frame = frame_lines(puzzle).into_iter().chain(alphabet_line(puzzle));
    let cells = givens::write(puzzle).into_iter().chain(candidate_lines(puzzle));
    Vec::from_iter(frame.chain(rule_lines(puzzle)).chain(cells)).join("\n")
}

fn quoted_line(name: &str, text: &str) -> String {
    format!("{name} {}", printable_json(text))
}

/// `unread "…"` and its like.
pub(crate) fn unconfirmed_lines(unconfirmed: Unconfirmed<'_>) -> Vec<String> {
    unconfirmed.pieces().map(|(name, text)| quoted_line(name, &text)).collect()
}

/// The shape, the regions and the rules, without the cells' contents.
pub(crate) fn write_definition(puzzle: &Puzzle) -> String {
    [frame_lines(puzzle), rule_lines(puzzle)].concat().join("\n")
}

pub(crate) fn alphabet_line(puzzle: &Puzzle) -> Option<String> {
    puzzle
        .alphabet()
        .symbols()
        .map(|symbols| format!("alphabet {}", puzzle.alphabet().describe(symbols.len())))
}

pub(crate) fn frame_lines(puzzle: &Puzzle) -> Vec<String> {
    let shape = puzzle.shape();
    let mut lines = vec![match shape.grid_size() {
        (rows, columns) if rows == columns && rows >= Shape::MIN_SIDE => format!("size {rows}"),
        (rows, columns) => format!("size {rows}x{columns}"),
    }];
    if !shape.is_one_grid() {
        let is_it = |layout: &Layout| {
            layout.shape().corners() == shape.corners()
                && shape.grid_size() == Shape::CLASSIC.grid_size()
        };
        lines.push(match Layout::ALL.into_iter().find(is_it) {
            Some(layout) => format!("layout {}", layout.name()),
            None => format!("grids {}", list_cells(shape.corners())),
        });
    }
    if !shape.has_usual_digits() {
        lines.push(format!("digits {}-{}", shape.lowest(), shape.highest()));
    }
    let goes_without_saying = shape.is_usual() && shape.box_height() == shape.box_width();
    if !puzzle.has_irregular_regions() && !goes_without_saying {
        lines.push(format!("box {shape}"));
    }
    lines
}

/// A row on each line, with dots for blanks and spaces where there is no cell.
fn rows(shape: Shape, text: impl Fn(Cell) -> Option<String>) -> Vec<String> {
    let width = shape.cells().filter_map(&text).map(|text| text.chars().count()).max().unwrap_or(1);
    let place = |cell: Option<Cell>| {
        format!(
            "{:>width$}",
            cell.map_or(String::new(), |cell| text(cell).unwrap_or_else(|| ".".to_owned()))
        )
    };
    shape
        .places()
        .map(|row| row.map(place).collect::<Vec<_>>().join(" ").trim_end().to_owned())
        .collect()
}

/// A map of any irregular regions, and a line for each rule.
pub(crate) fn rule_lines(puzzle: &Puzzle) -> Vec<String> {
    let (shape, mut lines) = (puzzle.shape(), Vec::new());
    if puzzle.has_irregular_regions() {
        let region_of = puzzle.region_numbers();
        lines.push("regions".to_owned());
        lines.extend(rows(shape, |cell| region_of[shape.index(cell)].map(region_label)));
    }
    let texts = puzzle.rule_texts(|rule| rule_line(rule, shape));
    // A comment must not pass for the settings comment.
    let harmless = |line: &str| {
        printable(&line.replace(char::is_whitespace, " ")).replace("sudoku-sat:", "sudoku sat:")
    };
    lines.extend(texts.iter().flat_map(|text| text.lines()).map(harmless));
    lines
}

fn words<T: AsRef<str>>(words: impl IntoIterator<Item = T>) -> String {
    let words: Vec<T> = words.into_iter().filter(|word| !word.as_ref().is_empty()).collect();
    words.iter().map(T::as_ref).collect::<Vec<_>>().join(" ")
}

fn numbers(shape: Shape, digits: impl IntoIterator<Item = Digit>) -> String {
    words(digits.into_iter().map(|digit| shape.number(digit).to_string()))
}

pub(crate) fn rule_line(rule: &Rule, shape: Shape) -> String {
    let cells = rule.cells();
    let groups = |groups: &[DigitSet]| parted(groups.iter().map(|&group| numbers(shape, group)));
    let parts = |parts: &[Vec<Cell>]| parted(parts.iter().map(|part| list_cells(part)));
    let before_cells = |text: String| words([text, list_cells(&cells)]);
    let operands = match rule {
        Rule::Squares(sets) => groups(sets),
        Rule::Cycle(sets, _) => before_cells(groups(sets)),
        Rule::Among(_, digits) => before_cells(numbers(shape, *digits)),
        Rule::Quadruple { digits, .. } | Rule::Contains(digits, _) => {
            before_cells(numbers(shape, digits.iter().copied()))
        }
        Rule::LookAndSay(counts, _) => before_cells(words(
            counts.iter().map(|&(times, digit)| format!("{times},{}", shape.number(digit))),
        )),
        Rule::Steps(allowed, _) | Rule::Pairs(allowed, _) => {
            before_cells(words(allowed.iter().map(|&pair| numbers(shape, pair).replace(' ', ","))))
        }
        Rule::Dot(_, Relation::Difference(1) | Relation::Ratio(2)) => list_cells(&cells),
        Rule::Clone(pairs) if !pairs.is_empty() => {
            parts(&[0, 1].map(|k| pairs.iter().map(|pair| pair[k]).collect()))
        }
        Rule::Arrow { bulb, shaft } if bulb.len() > 1 => parts(&[bulb.clone(), shaft.clone()]),
        &Rule::Outside { first, direction, value, .. } => {
            format!("{value} {}", ray(shape, first, direction))
        }
        Rule::Sum { terms, total } => format!("{total} {}", list_terms(terms)),
        Rule::SameValues(all) | Rule::EqualSums(all) => parts(all),
        Rule::Match(pattern, all) if pattern.is_regex() => format!("\"{pattern}\" {}", parts(all)),
        Rule::Match(pattern, all) => format!("{pattern} {}", parts(all)),
        Rule::Require(condition) => condition.to_string(),
        Rule::Statement(statement) => return statement.to_string(),
        Rule::Either(branches) => {
            let branch = |rules: &Vec<Rule>| {
                words([
                    "{",
                    &rules.iter().map(|rule| rule_line(rule, shape)).collect::<Vec<_>>().join("; "),
                    "}",
                ])
            };
            branches.iter().map(branch).collect::<Vec<_>>().join(" or ")
        }
        _ => before_cells(rule.number().map(|number| number.to_string()).unwrap_or_default()),
    };
    let name = RuleKind::of(rule).name;
    words([name, &operands])
}

/// Its two ends, or where those are one cell, the clue's place and that cell.
fn ray(shape: Shape, first: Cell, direction: Direction) -> String {
    let (down, right) = direction.step();
    match shape.ray(first, direction)[..] {
        [_, .., last] => format!("{first} {last}"),
        _ => format!(
            "r{}c{} {first}",
            first.row() as isize + 1 - down,
            first.column() as isize + 1 - right
        ),
    }
}
