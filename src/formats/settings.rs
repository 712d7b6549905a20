//! The `# sudoku-sat:` comment, which states what a puzzle's cells alone do not tell.

use super::error::quote;
use super::escape::ascii_json;
use super::field::Field;
use super::figure::Figure;
use super::options::ReadOptions;
use super::{fpuzzles, text};
use crate::puzzle::{NamedRule, Puzzle, Shape};

const START: &str = "# sudoku-sat:";

/// The line without its settings comment, and that comment.
pub(crate) fn split(line: Field<'_>) -> (Field<'_>, Option<Field<'_>>) {
    let is_unquoted =
        |&at: &usize| line.text[..at].replace("\\\"", "").matches('"').count().is_multiple_of(2);
    match line.text.find(START).filter(is_unquoted) {
        Some(at) => (line.part(0, at), Some(line.after(at))),
        None => (line, None),
    }
}

/// Applies settings such as `box=3x2 alphabet=0-9A-F`, where `options` leaves them open.
pub(crate) fn apply(comment: &str, options: &mut ReadOptions) -> Result<(), String> {
    let mut comment = comment.trim_start_matches(START);
    // The JSON may have spaces, so it comes last and takes the rest of the line.
    for key in ["definition=", "fpuzzles="] {
        let Some((before, json)) = comment.split_once(key) else { continue };
        let omitted = |_| "the puzzle's rules are missing here, or damaged".to_owned();
        let variant = match serde_json::from_str(json).map_err(omitted)? {
            serde_json::Value::String(definition) => text::definition(&definition)?,
            object => fpuzzles::puzzle(&object)?,
        };
        (comment, options.boxes, options.variant) = (before, Some(variant.shape()), Some(variant));
    }
    for setting in comment.split_whitespace() {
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
            _ => return Err(fault(&"expected box=, alphabet=, rule=, fpuzzles= or definition=")),
        }
    }
    Ok(())
}

/// The settings comment for a puzzle that needs one.
pub(crate) fn write(figure: Figure<'_>) -> Option<String> {
    let puzzle = figure.puzzle;
    if figure.solution.is_some() {
        return None;
    }
    let shape = puzzle.shape();
    let mut settings = Vec::new();
    // Stating the boxes also fixes the side, where a line could pass for a row of a larger grid.
    if shape.is_ordinary()
        && (!shape.is_usual() || figure.shows_candidates() && shape != Shape::CLASSIC)
    {
        settings.push(format!("box={shape}"));
    }
    if puzzle.alphabet().symbols().is_some() {
        settings.push(format!("alphabet={}", puzzle.alphabet().describe(shape.side())));
    }
    settings.extend((!puzzle.has_ordinary_rules()).then(|| rules(puzzle)));
    (!settings.is_empty()).then(|| format!("{START} {}", settings.join(" ")))
}

fn rules(puzzle: &Puzzle) -> String {
    match (puzzle.named_rules(), fpuzzles::write_rules(puzzle)) {
        (Some(named), _) => {
            named.iter().map(|rule| format!("rule={}", rule.name())).collect::<Vec<_>>().join(" ")
        }
        (None, Ok(object)) => format!("fpuzzles={}", ascii_json(&object)),
        (None, Err(_)) => {
            format!("definition={}", ascii_json(&text::write_definition(puzzle).into()))
        }
    }
}
