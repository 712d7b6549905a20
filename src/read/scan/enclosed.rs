//! Forms in free text whose own syntax says where they end: brackets and XML.

use super::{Scanner, read_text};
use crate::formats::brackets::Node;
use crate::formats::brackets::{Tokens, find_start, nesting};
use crate::formats::field::{Field, OwnedField};
use crate::formats::look_alikes::normalize;
use crate::formats::statement::{Key, Statement};
use crate::formats::{ReadError, editors, opensudoku, prose, svg};
use crate::read::draft::{Content, Draft};
use crate::read::lines::MAX_LINE;
use crate::read::nested::{self, DEEPEST};
use crate::read::record::Records;
use crate::read::skipped::SkippedKind;

const LONGEST_DOCUMENT: usize = 4 * MAX_LINE;
/// Room for 40,000 grids, in about 500 MB at worst.
const MOST_TOKENS: usize = 4_000_000;

/// Whether numbers are followed by a bracket that closes nothing, so that their list has lost its start.
pub(super) fn has_stray_bracket(text: &str) -> bool {
    let before =
        text.split_once(']').map_or("", |(before, _)| before.split('[').next().unwrap_or_default());
    text.matches(']').count() > text.matches('[').count()
        && !before.contains(char::is_alphabetic)
        && text.contains(char::is_numeric)
}

/// Whether a line starts the next of some puzzles in a log, which shows that the open one was cut off.
fn starts_anew(line: &str, open: &str) -> bool {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let assigns =
        |(name, rest): (&str, &str)| is_name(name.trim_end()) && rest.trim_start().starts_with('[');
    match open.starts_with('{') {
        true => {
            line.starts_with("{\"")
                && !open.trim_end().ends_with(['[', ':'])
                && !open.trim_end().ends_with("},")
        }
        false => line.split_once('=').is_some_and(assigns),
    }
}

impl Scanner<'_> {
    /// Takes lines until the bracket at the start of this text is closed. Returns all of their text,
    /// and where in it that bracket ends.
    fn up_to_closer(&mut self, first: Field<'_>) -> Result<(String, usize), ReadError> {
        let (mut text, mut seen, mut depth, mut count) = (first.text.to_owned(), 0, 0, 0);
        loop {
            let mut tokens = Tokens(Field::alone(&text[seen..]));
            for token in tokens.by_ref() {
                (depth, count) = (depth + nesting(token), count + 1);
                if depth == 0 {
                    let end = Field::alone(&text).range_of(token.text).end;
                    return Ok((text, end));
                } else if depth > DEEPEST as isize {
                    self.lines.give_up();
                    return Err(first
                        .place
                        .error(format!("brackets are nested deeper than the limit of {DEEPEST}")));
                } else if count > MOST_TOKENS || text.len() > LONGEST_DOCUMENT {
                    self.lines.give_up();
                    return Err(first.place.error("these brackets hold more than the limit of 4 million values or 64 MiB; save the puzzles as JSON Lines"));
                }
            }
            seen = text.len() - tokens.0.text.len();
            // A comment that is still open is scanned again only once it can have ended.
            loop {
                let unclosed = || {
                    first.place.error("this bracket is never closed: expected the rest of the grid")
                };
                let line = self
                    .lines
                    .next_if(|line| !starts_anew(&line.text, &text))
                    .ok_or_else(unclosed)?;
                let is_in_comment = seen < text.len()
                    && !line.text.contains("*/")
                    && text.len() <= LONGEST_DOCUMENT;
                text.extend(["\n", &normalize(&line.text)]);
                if !is_in_comment {
                    break;
                }
            }
        }
    }

    /// Takes the brackets that open at this byte of the line.
    pub(super) fn brackets(&mut self, line: Field<'_>, at: usize) {
        let (before, start) = (line.part(0, at), line.after(at));
        let (text, end) = match self.up_to_closer(start) {
            Ok(found) => found,
            Err(error) => return self.out.refuse(error),
        };
        let all = Field { text: &text, ..start };
        let (node, rest) = (Node::new(all.part(0, end)), all.after_lines(end));
        let next =
            find_start(rest).filter(|_| !has_stray_bracket(rest.text)).unwrap_or(rest.text.len());
        self.lines.give_back(
            Some(rest.after(next)).filter(|more| !more.is_empty()).map(OwnedField::from),
        );
        let (name, rest) = (before.trim_by(|c| " \t,;:=".contains(c)), rest.part(0, next));
        let (key, items) = (Key::new(name.text), node.items());
        let results = Records::new(self.out.options(), read_text).all_in(&node);
        let is_object = nested::is_object(&node, &items);
        if !results.iter().any(Result::is_ok) {
            let holds_cells =
                nested::hold_cells([&node].into_iter()) || editors::is_editors(&items);
            let stated = match is_object && !key.is_about_rules() {
                true => nested::statements(items.iter()),
                false => key.statements(node.source),
            };
            if stated.iter().any(|it| !it.is_shareable()) && (key.is_about_rules() || !holds_cells)
                || key.holds_rules()
            {
                return self.out.state(stated);
            } else if prose::holds_cells(rest.text) || has_stray_bracket(rest.text) {
                // A bracket in the wrong place has broken a grid up into lists that are too small to tell.
                return self.refuse_text(node.source);
            } else if results.is_empty() || is_object && start.place.column > 1 && !holds_cells {
                self.out.state(stated);
                self.out.skip(SkippedKind::Text, node.source);
                return [name, rest]
                    .into_iter()
                    .filter(|it| it.text.contains(char::is_alphanumeric))
                    .for_each(|it| self.prose(it));
            }
        }
        // Before a grid, the end of a sentence or a column is its title, and code is not.
        let is_title = !before.text.contains(['=', '('])
            && before.text.ends_with([' ', '\t'])
            && name.text.contains(char::is_alphabetic);
        let mut draft =
            Draft::new(Content::Read(results), start.place.line).with(Statement::in_label(name));
        draft.title = is_title.then(|| name.text.to_owned());
        self.rest_of_line(&mut draft, rest);
        match is_object && start.place.column == 1 && !text.contains('\n') {
            true => self.out.push_line(draft),
            false => self.out.push(draft),
        }
        if prose::holds_cells(name.text) {
            self.refuse_text(name);
        }
    }

    /// Takes an XML document or a booklet, up to its end.
    pub(super) fn document(&mut self, first: &OwnedField) {
        let is_booklet = first.text.starts_with(svg::BOOKLET);
        let ends: &[&str] = if is_booklet { &["</html>"] } else { &["</opensudoku>", "</svg>"] };
        let (mut text, mut next, place) = (String::new(), Some(first.clone()), first.place);
        while let Some(line) = next.take() {
            let end = ends.iter().filter_map(|tag| Some(line.text.find(tag)? + tag.len())).min();
            text.extend([&line.text[..end.unwrap_or(line.text.len())], "\n"]);
            match end.map(|end| line.field().after(end)) {
                _ if text.len() > LONGEST_DOCUMENT => {
                    return self.give_up(place.error("the XML is longer than the limit of 64 MiB"));
                }
                Some(rest) => self.lines.give_back((!rest.is_empty()).then(|| rest.into())),
                None => next = self.lines.next_if(|_| true),
            }
        }
        let mut records = Records::new(self.out.options(), read_text);
        let foreign = || {
            place.error("this SVG holds no puzzle: only a picture of a puzzle that this program drew can be read")
        };
        let mut read = |json: Option<&str>| {
            records.element(&Node::new(Field { text: json.ok_or_else(foreign)?, place }))
        };
        let results =
            match (is_booklet || text.contains("<svg"), Vec::from_iter(svg::records(&text))) {
                (false, _) => opensudoku::read(Field { text: &text, place }, self.out.options()),
                (true, all) if all.is_empty() => vec![read(None)],
                (true, all) => all.iter().map(|json| read(json.as_deref())).collect(),
            };
        self.out.push(Draft::new(Content::Read(results), place.line));
    }
}
