//! Forms in free text whose own syntax says where they end: brackets and XML.

use super::{Scanner, read_text};
use crate::formats::brackets::{Node, Tokens, find_start, nesting};
use crate::formats::look_alikes::normalize;
use crate::formats::statement::{Key, Statement};
use crate::formats::{Field, OwnedField, ReadError, editors, opensudoku, prose, svg};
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
    let before = text.split([']', '[']).next().unwrap_or_default();
    text.matches(']').count() > text.matches('[').count()
        && !before.contains(char::is_alphabetic)
        && text.contains(char::is_numeric)
}

/// Whether a line starts the next of some puzzles in a log, which shows that the open one was cut off.
fn starts_anew(line: &str, open: &str) -> bool {
    if open.starts_with('{') {
        let awaits_object = ["[", ":", "},"].iter().any(|end| open.trim_end().ends_with(end));
        return line.starts_with("{\"") && !awaits_object;
    }
    let after_name = line.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let value = after_name.trim_start().strip_prefix('=').filter(|_| after_name.len() < line.len());
    value.is_some_and(|value| value.trim_start().starts_with('['))
}

impl Scanner<'_> {
    /// Takes lines until the bracket at the start of this text is closed. Returns all of their text,
    /// and where in it that bracket ends.
    fn up_to_closer(&mut self, first: Field<'_>) -> Result<(String, usize), ReadError> {
        let (mut text, mut seen, mut depth, mut count) = (first.text.to_owned(), 0, 0, 0);
        let mut is_in_comment = false;
        let limit = 'lines: loop {
            let mut tokens = Tokens(Field::alone(&text[seen..]));
            while !is_in_comment && let Some(token) = tokens.next() {
                (depth, count) = (depth + nesting(token), count + 1);
                if count > MOST_TOKENS {
                    break;
                } else if depth == 0 {
                    let end = Field::alone(&text).range_of(token.text).end;
                    return Ok((text, end));
                } else if depth > DEEPEST as isize {
                    break 'lines format!("brackets are nested deeper than the limit of {DEEPEST}");
                }
            }
            if count > MOST_TOKENS || text.len() > LONGEST_DOCUMENT {
                break "these brackets hold more than the limit of 4 million values or 64 MiB; save the puzzles as JSON Lines".into();
            }
            seen = text.len() - tokens.0.text.len();
            let unclosed = "this bracket is never closed: expected the rest of the grid";
            let line = self.lines.next_if(|line| !starts_anew(&line.text, &text));
            let line = line.ok_or_else(|| first.place.error(unclosed))?;
            // A comment that is still open is scanned again only once it can have ended.
            is_in_comment = seen < text.len() && !line.text.contains("*/");
            text.extend(["\n", &normalize(&line.text)]);
        };
        self.lines.give_up();
        Err(first.place.error(limit))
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
        let next = find_start(rest).filter(|_| !has_stray_bracket(rest.text));
        self.lines.give_back(next.map(|at| rest.after(at).into()));
        let rest = rest.part(0, next.unwrap_or(rest.text.len()));
        let (name, items) = (before.trim_by(|c| " \t,;:=".contains(c)), node.items());
        let results = Records::new(self.out.options(), read_text).all_in(&node);
        let is_object = nested::is_object(&node, &items);
        if !results.iter().any(Result::is_ok) {
            let key = Key::new(name.text);
            let has_cells = nested::hold_cells([&node]) || editors::is_editors(&items);
            let stated = match is_object && !key.is_about_rules() {
                true => nested::statements(&items),
                false => key.statements(node.source),
            };
            let has_rules = !stated.iter().all(Statement::is_shareable);
            if has_rules && (key.is_about_rules() || !has_cells) || key.holds_rules() {
                return self.out.state(stated);
            } else if prose::holds_cells(rest.text) || has_stray_bracket(rest.text) {
                // A bracket in the wrong place has broken a grid up into lists that are too small to tell.
                return self.refuse_text(node.source);
            } else if results.is_empty() || is_object && start.place.column > 1 && !has_cells {
                self.out.state(stated);
                self.out.skip(SkippedKind::Text, node.source);
                let has_words = |it: &Field<'_>| it.text.contains(char::is_alphanumeric);
                return [name, rest].into_iter().filter(has_words).for_each(|it| self.prose(it));
            }
        }
        // Before a grid, the end of a sentence or a column is its title, and code is not.
        let is_title = !before.text.contains(['=', '('])
            && before.text.ends_with([' ', '\t'])
            && name.text.contains(char::is_alphabetic);
        let mut draft =
            Draft::new(Content::Read(results), line.place.line).with(Statement::in_label(name));
        draft.title = is_title.then(|| name.text.to_owned());
        self.rest_of_line(&mut draft, rest);
        let is_line = is_object && start.place.column == 1 && !text.contains('\n');
        if is_line {
            self.out.push_line(draft)
        } else {
            self.out.push(draft)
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
        let foreign = "this SVG holds no puzzle: only a picture of a puzzle that this program drew can be read";
        let mut read = |json: Option<&str>| {
            records.element(&Node::new(Field {
                text: json.ok_or_else(|| place.error(foreign))?,
                place,
            }))
        };
        let results = match Vec::from_iter(svg::records(&text)) {
            _ if !is_booklet && !text.contains("<svg") => {
                opensudoku::read(Field { text: &text, place }, self.out.options())
            }
            all if all.is_empty() => vec![read(None)],
            all => all.iter().map(|json| read(json.as_deref())).collect(),
        };
        self.out.push(Draft::new(Content::Read(results), place.line));
    }
}
