//! Marks as lists in the rule language: `let purple_lines = …`, each with its `draw`.

use std::collections::HashSet;

use itertools::Itertools;

use super::colour::Colour;
use super::lines::{has_branches, is_closed, paths};
use super::mark::{Form, Mark, Stray};
use crate::formats::escape::printable;
use crate::puzzle::{Cell, CosmeticKind, Direction, Shape, list_cells};

/// What the items of a list are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Items {
    /// These four are cells.
    Circles,
    Squares,
    Diamonds,
    Shaded,
    /// These are lists of cells. A loop has each once.
    Lines,
    Loops,
    Arrows,
    Pills,
    Cages,
    CornerDots,
    Diagonals,
    /// These are pairs.
    Dots,
    EdgeShapes,
    EdgeArrows,
    Walls,
    /// Each is a list of lines.
    BranchingLines,
    /// Each is a cell with its steps down and right.
    SmallArrows,
    /// Each is a number with its cell, or with its list of cells.
    NumbersInCells,
    NumbersOnEdges,
    NumbersOnCorners,
    CagesWithTotals,
    OutsideClues,
    /// Each is a list of digits with its four cells.
    Quadruples,
    /// The marks of one list have the same text.
    TextsInCells,
    TextsOnEdges,
    TextsOnCorners,
    CagesWithText,
    OutsideTexts,
}

impl Items {
    /// Its name, what `draw` calls it, and the names for the parts of an item if it needs a `for`.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Circles => ("circles", "circle", ""),
            Self::Squares => ("squares", "square", ""),
            Self::Diamonds => ("diamonds", "diamond", ""),
            Self::Shaded => ("cells", "shade", ""),
            Self::Lines => ("lines", "line", ""),
            Self::Loops => ("loops", "loop", ""),
            Self::Arrows => ("arrows", "arrow", ""),
            Self::Pills => ("pills", "pill", ""),
            Self::Cages => ("cages", "cage", ""),
            Self::CornerDots => ("corner_dots", "dot", ""),
            Self::Diagonals => ("diagonals", "line", ""),
            Self::Dots => ("dots", "dot", ""),
            Self::EdgeShapes => ("edge_marks", "dot", ""),
            Self::EdgeArrows => ("edge_arrows", "pointer", ""),
            Self::Walls => ("walls", "wall", ""),
            Self::BranchingLines => ("branching_lines", "line", ""),
            Self::SmallArrows => ("small_arrows", "pointer", "c, down, right"),
            Self::NumbersInCells => ("numbers_in_cells", "text", "n, c"),
            Self::NumbersOnEdges => ("numbers_on_edges", "dot", "n, cells"),
            Self::NumbersOnCorners => ("numbers_on_corners", "dot", "n, cells"),
            Self::CagesWithTotals => ("cages_with_totals", "cage", "n, cells"),
            Self::OutsideClues => ("outside_clues", "clue", "n, cells"),
            Self::Quadruples => ("quadruples", "dot", "listed, cells"),
            Self::TextsInCells => ("cells", "text", "c"),
            Self::TextsOnEdges => ("edges", "text", ""),
            Self::TextsOnCorners => ("corners", "text", ""),
            Self::CagesWithText => ("cages", "cage", ""),
            Self::OutsideTexts => ("outside_clues", "clue", ""),
        }
    }
}

enum Item {
    Cell(Cell),
    Cells(Vec<Cell>),
    Expression(String),
}

/// Marks of one kind, colour and text.
pub(super) struct List {
    pub of: Items,
    pub text: String,
    pub name: String,
    /// As `draw` names it, if they have one.
    colour: String,
    items: Vec<Item>,
}

fn bracketed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).join(", "))
}

/// What a mark adds to which list, and the text that all of that list have.
fn items(mark: &Mark, shape: Shape) -> Option<(Items, &str, Vec<Item>)> {
    let cells = mark.cells();
    let plain = |of| (of, "", vec![Item::Cells(cells.clone())]);
    let single = |of| (of, "", vec![Item::Cell(cells[0])]);
    let labelled =
        |[with_number, with_text]: [Items; 2], text, item: Item| match str::parse::<i32>(text) {
            Ok(number) => (
                with_number,
                "",
                vec![Item::Expression(bracketed([number.to_string(), item.text()]))],
            ),
            Err(_) => (with_text, text, vec![item]),
        };
    Some(match &mark.form {
        Form::Line(strokes) => {
            let mut paths = paths(strokes);
            if has_branches(&paths) {
                (
                    Items::BranchingLines,
                    "",
                    vec![Item::Expression(bracketed(paths.iter().map(bracketed)))],
                )
            } else if paths.iter().all(|path| is_closed(path)) {
                paths.iter_mut().for_each(|path| _ = path.pop());
                (Items::Loops, "", paths.into_iter().map(Item::Cells).collect())
            } else {
                (Items::Lines, "", paths.into_iter().map(Item::Cells).collect())
            }
        }
        &Form::Diagonal { is_rising } => {
            let (row, way) = if is_rising {
                (shape.rows() - 1, Direction::UpRight)
            } else {
                (0, Direction::DownRight)
            };
            (Items::Diagonals, "", vec![Item::Cells(shape.ray(shape.cell(row, 0)?, way))])
        }
        Form::Arrow(_) => plain(Items::Arrows),
        Form::Pill(_) => plain(Items::Pills),
        Form::Dot(_) => plain(Items::Dots),
        Form::EdgeShape(_) => plain(Items::EdgeShapes),
        Form::EdgePointer(_) => plain(Items::EdgeArrows),
        Form::CornerDot(_) => plain(Items::CornerDots),
        Form::Cage { label: None, .. } => plain(Items::Cages),
        Form::Circle(_) => single(Items::Circles),
        Form::Square(_) => single(Items::Squares),
        Form::Diamond(_) => single(Items::Diamonds),
        Form::Shade(_) => single(Items::Shaded),
        Form::Walls(pairs) => {
            (Items::Walls, "", pairs.iter().map(|pair| Item::Cells(pair.to_vec())).collect())
        }
        Form::Pointer(cell, way) => {
            let (down, right) = way.step();
            (Items::SmallArrows, "", vec![Item::Expression(format!("[{cell}, {down}, {right}]"))])
        }
        Form::CellText(cell, text) => {
            labelled([Items::NumbersInCells, Items::TextsInCells], text, Item::Cell(*cell))
        }
        Form::EdgeText(_, text) => {
            labelled([Items::NumbersOnEdges, Items::TextsOnEdges], text, Item::Cells(cells))
        }
        Form::CornerText(_, text) => match listed_digits(text, shape) {
            Some(digits) => (
                Items::Quadruples,
                "",
                vec![Item::Expression(bracketed([bracketed(digits), bracketed(cells)]))],
            ),
            None => {
                labelled([Items::NumbersOnCorners, Items::TextsOnCorners], text, Item::Cells(cells))
            }
        },
        Form::Cage { label: Some(text), .. } => {
            labelled([Items::CagesWithTotals, Items::CagesWithText], text, Item::Cells(cells))
        }
        Form::Outside(first, way, text) => labelled(
            [Items::OutsideClues, Items::OutsideTexts],
            text,
            Item::Cells(shape.ray(*first, *way)),
        ),
        Form::Stray(_) => return None,
    })
}

/// The kind of list that a mark belongs to, and the text that it shares with the others there.
pub(super) fn kind_of(mark: &Mark, shape: Shape) -> Option<(Items, &str)> {
    items(mark, shape).map(|(of, text, _)| (of, text))
}

/// The digits of a text such as "1 2 5", which can be no total.
fn listed_digits(text: &str, shape: Shape) -> Option<Vec<u32>> {
    let digits = text.chars().filter(|c| !" ,".contains(*c)).map(|c| c.to_digit(10));
    let is_list = shape.highest() < 10 && (text.contains([' ', ',']) || text.len() > 2);
    digits.collect::<Option<Vec<_>>>().filter(|digits| is_list && !digits.is_empty())
}

impl Item {
    fn text(&self) -> String {
        match self {
            Self::Cell(cell) => cell.to_string(),
            Self::Cells(cells) => bracketed(cells),
            Self::Expression(text) => text.clone(),
        }
    }
}

/// The part of a name that stands for a text.
fn word_for(text: &str) -> Option<String> {
    const SIGNS: [(&str, &str); 7] = [
        ("?", "question"),
        ("=", "equals"),
        (">", "greater"),
        ("<", "less"),
        ("+", "plus"),
        ("-", "minus"),
        ("*", "star"),
    ];
    let is_word = text.len() < 12 && text.bytes().all(|byte| byte.is_ascii_alphabetic());
    let sign = || SIGNS.iter().find(|sign| sign.0 == text).map(|sign| sign.1.to_owned());
    is_word.then(|| text.to_lowercase()).or_else(sign)
}

/// Of two shades with one name, it says which this is.
fn colour_name(own: Colour, all: impl Iterator<Item = Colour> + Clone) -> String {
    let others = all.filter(|other| other.name() == own.name() && *other != own);
    let has =
        |is_lighter| others.clone().any(|it| (it.lightness() > own.lightness()) == is_lighter);
    match (has(true), has(false)) {
        (true, false) => format!("dark-{own}"),
        (false, true) => format!("light-{own}"),
        _ => own.to_string(),
    }
}

/// `names` has those that are taken, and gets the new ones.
pub(super) fn lists(marks: &[Mark], shape: Shape, names: &mut HashSet<String>) -> Vec<List> {
    let found = marks.iter().filter_map(|mark| {
        let (of, text, items) = items(mark, shape)?;
        Some(((of, mark.colour, text), items))
    });
    let found = Vec::from_iter(found);
    let keys = Vec::from_iter(found.iter().map(|(key, _)| *key).unique());
    let mut by_key = found.into_iter().into_group_map();
    let by_kind = keys.iter().filter_map(|&(of, colour, _)| Some((of, colour?))).into_group_map();
    let list = |key| {
        let (of, colour, text): (Items, Option<Colour>, &str) = key;
        let colour = colour
            .map(|own| colour_name(own, by_kind[&of].iter().copied().take(64)))
            .unwrap_or_default();
        let parts = [
            colour.replace('-', "_"),
            word_for(text).unwrap_or("marked".into()),
            of.words().0.into(),
        ];
        let base = parts.iter().filter(|part| !part.is_empty()).join("_");
        let name = match names.contains(&base) {
            true => (2..)
                .map(|k| format!("{base}_{k}"))
                .find(|name| !names.contains(name))
                .unwrap_or_default(),
            false => base,
        };
        names.insert(name.clone());
        let items = by_key.remove(&key).into_iter().flatten().flatten().collect();
        List { of, text: text.to_owned(), name, colour, items }
    };
    keys.into_iter().map(list).collect()
}

/// `draw` with all that stands before its places.
fn draw(kind: &str, colour: &str, text: &str) -> String {
    let text = (!text.is_empty()).then(|| format!("\"{}\"", printable(text).replace('"', "'")));
    ["draw", kind, colour, &text.unwrap_or_default()]
        .iter()
        .filter(|word| !word.is_empty())
        .join(" ")
}

impl List {
    pub fn declaration(&self) -> String {
        let plain = |item: &Item| match item {
            Item::Cell(cell) => Some(cell.to_string()),
            Item::Cells(cells) => Some(list_cells(cells)),
            Item::Expression(_) => None,
        };
        // Without brackets, one item would not be a list of one.
        let items = match self.items.iter().map(plain).collect::<Option<Vec<_>>>().as_deref() {
            Some(all @ [_, _, ..]) => {
                all.join(if matches!(self.items[0], Item::Cell(_)) { " " } else { " / " })
            }
            _ => bracketed(self.items.iter().map(Item::text)),
        };
        format!("let {} = {items}", self.name)
    }

    pub fn drawing(&self) -> String {
        let (name, (_, mut kind, parts)) = (&self.name, self.of.words());
        // Text has a colour only if it stands in a dot.
        match (self.of, self.colour.is_empty()) {
            (Items::NumbersOnEdges | Items::NumbersOnCorners | Items::Quadruples, true) => {
                kind = "text"
            }
            (Items::TextsOnEdges | Items::TextsOnCorners, false) => kind = "dot",
            _ => {}
        }
        let text =
            if self.of == Items::OutsideTexts && self.text.is_empty() { " " } else { &self.text };
        let head = draw(kind, &self.colour, text);
        match parts {
            "" => format!("{head} {name}"),
            _ => format!("for {parts} in {name}: {head} {}", parts.replace(',', "")),
        }
    }
}

/// A `draw` for the marks that fit no list, with their places as they are.
pub(super) fn stray_drawings(marks: &[Mark]) -> Vec<String> {
    let line = |mark: &Mark| {
        let Form::Stray(Stray { kind, text, places, .. }) = &mark.form else { return None };
        let can_be_drawn = match kind {
            CosmeticKind::Background => text.starts_with("https://"),
            _ => places.len() > usize::from(*kind == CosmeticKind::Arrow),
        };
        let (kind, _) = CosmeticKind::NAMES.into_iter().find(|it| it.1 == *kind && can_be_drawn)?;
        let colour = mark.colour.map(Colour::name).unwrap_or_default();
        Some((draw(kind, colour, text), places.join(" ")))
    };
    let lines = marks.iter().filter_map(line).chunk_by(|(head, _)| head.clone());
    let whole =
        lines.into_iter().map(|(head, all)| format!("{head} {}", all.map(|it| it.1).join(" / ")));
    whole.map(|line| line.trim().to_owned()).collect()
}
