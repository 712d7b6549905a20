//! The `# sudoku-sat:` comment, which states what a puzzle's cells alone do not tell.

use serde_json::Value;

use super::escape::{ascii_json, csv_safe_string};
use super::field::Field;
use super::figure::Figure;
use super::unconfirmed::GateField;
use super::{fpuzzles, text};
use crate::formats::FormatError;
use crate::puzzle::{Alphabet, Puzzle, RuleKind, Shape, quote};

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

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub boxes: Option<Shape>,
    pub alphabet: Option<Alphabet>,
    pub rules: Vec<&'static RuleKind>,
    /// An empty puzzle whose shape, regions and rules the grid takes.
    pub variant: Option<Puzzle>,
    pub unconfirmed: Vec<(GateField, String)>,
}

/// Reads a comment such as `# sudoku-sat: box=3x2 alphabet=0-9A-F`.
pub(crate) fn read(comment: &str) -> Result<Settings, FormatError> {
    let (mut settings, mut rest) = (Settings::default(), comment.trim_start_matches(START).trim());
    // A spreadsheet pads each line with separators.
    while !rest.trim_matches([',', ';', ' ', '\t']).is_empty() {
        let word = rest.split([' ', '\t', ',', ';']).next().unwrap_or_default();
        let fault = |error: &dyn std::fmt::Display| format!("{}: {error}", quote(word));
        let (key, value) = word.split_once('=').unwrap_or_default();
        let mut length = word.len();
        let mut json = || {
            let start = key.len() + 1;
            let mut values =
                serde_json::Deserializer::from_str(&rest[start..]).into_iter::<Value>();
            let value = values.next().and_then(Result::ok);
            length = start + values.byte_offset();
            value.ok_or("the puzzle's rules are missing here, or damaged")
        };
        match key {
            "box" => settings.boxes = Some(value.parse().map_err(|error| fault(&error))?),
            "alphabet" => settings.alphabet = Some(value.parse().map_err(|error| fault(&error))?),
            "rule" => {
                let kind = RuleKind::named(value).filter(|kind| kind.is_switch());
                settings.rules.push(kind.ok_or_else(|| fault(&"no such rule"))?);
            }
            "definition" | "fpuzzles" => {
                settings.variant = Some(match json()? {
                    Value::String(definition) => text::definition(&definition)?,
                    object => fpuzzles::puzzle(&object)?,
                })
            }
            _ => {
                let unknown = || fault(&"expected a setting such as box=, alphabet= or rule=");
                let field = GateField::named(key).ok_or_else(unknown)?;
                let text = json()?.as_str().ok_or_else(|| fault(&"expected a string"))?.to_owned();
                settings.unconfirmed.push((field, text));
            }
        }
        rest = rest[length..].trim_start();
    }
    Ok(settings)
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
    settings.extend(
        figure
            .unconfirmed
            .pieces()
            .map(|(name, text)| format!("{name}={}", csv_safe_string(&text))),
    );
    settings.extend((!puzzle.has_ordinary_rules()).then(|| rules(puzzle)));
    (!settings.is_empty()).then(|| format!("{START} {}", settings.join(" ")))
}

fn rules(puzzle: &Puzzle) -> String {
    match puzzle.named_rules() {
        Some(named) => {
            named.iter().map(|rule| format!("rule={}", rule.name())).collect::<Vec<_>>().join(" ")
        }
        None => format!("definition={}", ascii_json(&text::write_definition(puzzle).into())),
    }
}
