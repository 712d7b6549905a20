//! Finished puzzles, and what they take from the lines before them: a title, settings, and the
//! pattern of the list that they stand in.

use std::collections::VecDeque;

use crate::formats::error::{Place, quote};
use crate::formats::field::Field;
use crate::formats::line::record::tidy_label;
use crate::formats::{Entry, ReadError, ReadOptions, settings};

type Results = Vec<Result<Entry, ReadError>>;

/// The last line of prose, which names the puzzle that follows it.
struct Title {
    text: String,
    line: u64,
    is_comment: bool,
}

/// The last puzzle that stood on one line.
#[derive(Clone, Copy, Default)]
struct Listed {
    line: u64,
    cells: Option<usize>,
    had_solution: bool,
}

#[derive(Default)]
pub(super) struct Queue {
    pub results: VecDeque<Result<Entry, ReadError>>,
    given: ReadOptions,
    /// The given options, with the settings that the input states for its next puzzle.
    stated: Option<ReadOptions>,
    /// Why those settings cannot be followed. It takes that puzzle's place.
    fault: Option<ReadError>,
    title: Option<Title>,
    uses_titles: bool,
    /// A header says what each line holds, so the line before need not.
    has_header: bool,
    /// `None` once a grid of several lines has come since.
    listed: Option<Listed>,
}

impl Queue {
    pub fn new(given: ReadOptions) -> Self {
        Self { given, ..Self::default() }
    }

    pub fn options(&self) -> &ReadOptions {
        self.stated.as_ref().unwrap_or(&self.given)
    }

    pub fn state(&mut self, settings: &str, place: Place) {
        let options = self.stated.get_or_insert_with(|| self.given.clone());
        if let Err(cause) = settings::apply(settings, options) {
            self.fault = Some(place.error(cause));
        }
    }

    pub fn is_titled(&self) -> bool {
        self.title.is_some()
    }

    pub fn set_title(&mut self, line: Field<'_>) {
        self.reject_stray_line(line.place.line);
        let text = tidy_label(&line.text.replace("\"\"", "")).to_owned();
        self.title = Some(Title { text, line: line.place.line, is_comment: false });
    }

    /// A comment names a grid right below it, if no prose does.
    pub fn set_comment(&mut self, text: &str, line: u64) {
        if self.title.as_ref().is_none_or(|title| title.is_comment) {
            self.title = Some(Title { text: text.to_owned(), line, is_comment: true });
        }
    }

    pub fn forget_comment(&mut self) {
        self.title.take_if(|title| title.is_comment);
    }

    pub fn note_header(&mut self) {
        (self.title, self.has_header) = (None, true);
    }

    pub fn is_in_list(&self) -> bool {
        self.listed.is_some()
    }

    /// How many cells the puzzle on the line before had.
    pub fn cells_before(&self) -> Option<usize> {
        self.listed?.cells
    }

    /// Whether a plain 9x9 would take nothing from the lines before it.
    pub fn is_idle(&self) -> bool {
        self.title.is_none()
            && self.stated.is_none()
            && self.given.rules.is_empty()
            && self.given.allows_plain_9x9()
    }

    /// The short way for a plain 9x9 when idle.
    pub fn push_plain(&mut self, entry: Entry) {
        self.listed = Some(Listed { line: entry.line, cells: Some(81), had_solution: false });
        self.results.push_back(Ok(entry));
    }

    /// Takes the results of a block of rows.
    pub fn push_grids(&mut self, results: Results) {
        if results.iter().any(Result::is_ok) {
            self.listed = None;
        }
        self.push(results);
    }

    /// Takes the results of one line, and holds them against the line before.
    pub fn push_listed(&mut self, line: Field<'_>, mut results: Results) {
        self.reject_stray_line(line.place.line);
        self.forget_comment();
        let before = self.listed.unwrap_or_default();
        let mut listed = Listed { line: line.place.line, ..before };
        if let [Ok(entry)] = &mut results[..] {
            let side = entry.puzzle.shape().side();
            listed.cells = Some(side * side);
            if before.cells > listed.cells && self.stated.is_none() {
                entry.notes.push(format!(
                    "read a {side}x{side} after a larger puzzle; the line may have been cut short"
                ));
            }
            let is_lone_solution = entry.stated_solution.is_none()
                && entry.puzzle.givens().is_full()
                && line.text.contains([',', ';', '\t']);
            if is_lone_solution && before.had_solution && !self.has_header {
                let cause =
                    "this row has a solution but no puzzle: expected both, as in the row before";
                results = vec![Err(line.place.error(cause))];
            } else {
                listed.had_solution = entry.stated_solution.is_some();
            }
        }
        self.listed = Some(listed);
        self.push(results);
    }

    /// In a list of one-line puzzles that has no titles, a line of prose is a puzzle gone wrong.
    fn reject_stray_line(&mut self, next_line: u64) {
        let Some(listed) = self.listed.as_mut().filter(|_| !self.uses_titles && !self.has_header)
        else {
            return;
        };
        let is_stray = |title: &mut Title| {
            !title.is_comment && listed.line + 1 == title.line && title.line + 1 == next_line
        };
        if let Some(Title { text, line, .. }) = self.title.take_if(is_stray) {
            let cause = format!(
                "{} is no puzzle: expected one on each line, or `#` before a comment",
                quote(&text)
            );
            self.results.push_back(Err(Place::start_of(line).error(cause)));
            listed.line = line;
        }
    }

    /// The first result takes the title, and uses up the stated settings.
    pub fn push(&mut self, results: impl IntoIterator<Item = Result<Entry, ReadError>>) {
        for result in results {
            let title = self
                .title
                .take()
                .map(|title| title.text)
                .filter(|text| text.contains(char::is_alphabetic));
            self.uses_titles |= title.is_some();
            let result = self.fault.take().map_or(result, Err);
            let result = result.and_then(|entry| apply_rules(self.options(), entry));
            self.stated = None;
            self.results.push_back(match result {
                Ok(entry) => Ok(Entry { label: entry.label.or(title), ..entry }),
                Err(error) if error.label().is_none() => Err(error.labelled(title)),
                Err(error) => Err(error),
            });
        }
    }
}

/// Puts a puzzle under the rules that these options state.
fn apply_rules(options: &ReadOptions, mut entry: Entry) -> Result<Entry, ReadError> {
    let (place, label) = (Place::start_of(entry.line), entry.label.clone());
    let refuse = |cause: String| place.error(cause).labelled(label.clone());
    if let Some(variant) = &options.variant {
        if variant.shape().side() != entry.puzzle.shape().side() {
            return Err(refuse(
                "the rules in the settings are for a grid of another size".to_owned(),
            ));
        }
        entry.puzzle = entry.puzzle.under_rules_of(variant);
    }
    for &rule in &options.rules {
        entry.puzzle.add_named_rule(rule).map_err(|error| refuse(error.to_string()))?;
    }
    Ok(entry)
}
