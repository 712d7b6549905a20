//! The `line` and `csv` formats, and the comments that let a puzzle read back as it was.

use clap::ValueEnum;

use super::{Figure, Format, Page, printable};
use crate::puzzle::{DigitSet, Shape, ascii_json};

/// Starts the comment that states what the cells alone do not tell. The reader knows it too.
const SETTINGS: &str = "# sudoku-sat:";

/// A comment starts with `#`, so a spreadsheet never takes a label for a formula.
pub(super) fn comment(page: &mut Page<'_>, text: &str) {
    let text = printable(text).replace(SETTINGS[2..].trim_end_matches(':'), "sudoku sat");
    if page.style.format == Format::Csv && text.contains([',', ';', '"']) {
        page.line(format_args!("\"# {}\"", text.replace('"', "\"\"")));
    } else {
        page.line(format_args!("# {text}"));
    }
}

/// The settings comment for a puzzle that needs one.
pub(super) fn settings(page: &Page<'_>, figure: Figure<'_>) -> Option<String> {
    if figure.solution.is_some() {
        return None;
    }
    let (puzzle, shape) = (figure.puzzle, figure.puzzle.shape());
    let mut settings = Vec::new();
    // Stating the boxes also fixes the side, where a line could pass for a row of a larger grid.
    if !shape.is_usual() || figure.shows_candidates() && shape != Shape::CLASSIC {
        settings.push(format!("box={shape}"));
    }
    if puzzle.alphabet().symbols().is_some() {
        settings.push(format!("alphabet={}", puzzle.alphabet().describe(shape.side())));
    }
    if !puzzle.has_ordinary_rules() {
        match puzzle.named_rules() {
            Some(named) => {
                settings.extend(named.iter().filter_map(|rule| {
                    Some(format!("rule={}", rule.to_possible_value()?.get_name()))
                }))
            }
            // A screenful of JSON helps nobody, but a copy of the screen must not pass for the puzzle.
            None if page.style.on_terminal && page.style.format == Format::Grid => {
                settings.push("fpuzzles=omitted".to_owned())
            }
            None => settings.push(format!("fpuzzles={}", ascii_json(&puzzle.rules_to_fpuzzles()))),
        }
    }
    (!settings.is_empty()).then(|| format!("{SETTINGS} {}", settings.join(" ")))
}

pub(super) fn line(page: &mut Page<'_>, figure: Figure<'_>) {
    let (puzzle, shape) = (figure.puzzle, figure.puzzle.shape());
    let is_decimal = shape.side() <= 9 && puzzle.alphabet().symbols().is_none();
    if is_decimal && !figure.shows_candidates() {
        let symbol = |&value: &u8| if value == 0 { b'.' } else { b'0' + value };
        page.out.extend(figure.grid().values().iter().map(symbol));
    } else if is_decimal && shape == Shape::CLASSIC {
        // A sukaku.
        for candidates in shape.cells().map(|cell| puzzle.candidates(cell)) {
            let symbol = |digit| {
                if candidates.contains(digit) {
                    b'0' + crate::puzzle::Digit::value(digit) as u8
                } else {
                    b'.'
                }
            };
            page.out.extend(DigitSet::up_to(9).into_iter().map(symbol));
        }
    } else {
        let is_packed = puzzle.alphabet().is_packed(shape.side()) && !figure.shows_candidates();
        let cells: Vec<String> = shape.cells().map(|cell| figure.spell(cell, ".")).collect();
        page.out.extend(cells.join(if is_packed { "" } else { " " }).bytes());
    }
    match settings(page, figure) {
        Some(settings) => page.line(format_args!(" {settings}")),
        None => page.out.push(b'\n'),
    }
}

pub(super) fn csv(page: &mut Page<'_>, figure: Figure<'_>) {
    settings(page, figure).into_iter().for_each(|settings| page.line(settings));
    let shape = figure.puzzle.shape();
    let blank = if figure.puzzle.alphabet().symbols().is_none() { "0" } else { "." };
    let cells: Vec<String> = shape.cells().map(|cell| figure.spell(cell, blank)).collect();
    cells.chunks(shape.side()).for_each(|row| page.line(row.join(",")));
}
