//! The `# sudoku-sat:` comment, which states what a puzzle's cells alone do not tell.

use super::error::quote;
use super::escape::ascii_json;
use super::field::Field;
use super::figure::Figure;
use super::fpuzzles;
use super::options::ReadOptions;
use crate::puzzle::{NamedRule, Shape};

const START: &str = "# sudoku-sat:";

/// The line without its settings comment, and that comment.
pub(crate) fn split(line: Field<'_>) -> (Field<'_>, Option<Field<'_>>) {
    match line.text.find(START).filter(|&at| !line.text[..at].contains('"')) {
        Some(at) => (line.part(0, at), Some(line.after(at))),
        None => (line, None),
    }
}

/// Applies settings such as `box=3x2 alphabet=0-9A-F`, where `options` leaves them open.
pub(crate) fn apply(text: &str, options: &mut ReadOptions) -> Result<(), String> {
    let text = text.trim_start_matches(START);
    // The JSON may have spaces, so it comes last and takes the rest of the line.
    let (text, json) =
        text.split_once("fpuzzles=").map_or((text, None), |(text, json)| (text, Some(json)));
    if let Some(json) = json {
        let omitted = |_| {
            "the puzzle's rules are missing here; redirect the output to a file to have them"
                .to_owned()
        };
        let variant = fpuzzles::puzzle(&serde_json::from_str(json).map_err(omitted)?)?;
        (options.boxes, options.variant) = (Some(variant.shape()), Some(variant));
    }
    for setting in text.split_whitespace() {
        let fault = |error: &dyn std::fmt::Display| format!("{}: {error}", quote(setting));
        match setting.split_once('=') {
            Some(("box", shape)) => {
                _ = options.boxes.get_or_insert(shape.parse().map_err(|e| fault(&e))?)
            }
            Some(("alphabet", symbols)) => {
                _ = options.alphabet.get_or_insert(symbols.parse().map_err(|e| fault(&e))?)
            }
            Some(("rule", name)) => {
                let rule =
                    NamedRule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name));
                options.rules.push(rule.ok_or_else(|| fault(&"no such rule"))?);
            }
            _ => return Err(fault(&"expected box=, alphabet=, rule= or fpuzzles=")),
        }
    }
    Ok(())
}

/// The settings comment for a puzzle that needs one.
pub(crate) fn write(figure: Figure<'_>, on_screen: bool) -> Option<String> {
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
                settings.extend(named.iter().map(|rule| format!("rule={}", rule.name())))
            }
            // A screenful of JSON helps nobody, but a copy of the screen must not pass for the puzzle.
            None if on_screen => settings.push("fpuzzles=omitted".to_owned()),
            None => {
                settings.push(format!("fpuzzles={}", ascii_json(&fpuzzles::write_rules(puzzle))))
            }
        }
    }
    (!settings.is_empty()).then(|| format!("{START} {}", settings.join(" ")))
}
