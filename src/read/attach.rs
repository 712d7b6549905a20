//! Gives each grid the title and the statements that belong to it: those that touch it, with no
//! empty line between, or all of them if it is the only grid.

use std::collections::VecDeque;
use std::mem::take;

use super::draft::{Content, Draft, Setup};
use super::markup;
use super::skipped::{Skipped, SkippedKind};
use crate::formats::error::quote;
use crate::formats::field::{Field, OwnedField};
use crate::formats::line::record::{is_separator, tidy_label};
use crate::formats::statement::{Item, Statement};
use crate::formats::{Entry, ReadError, ReadOptions, Unread, prose};
use crate::puzzle::{Grid, Puzzle, Shape};

#[derive(Default)]
pub(super) struct Attacher {
    pub results: VecDeque<Result<Entry, ReadError>>,
    pub skipped: Vec<Skipped>,
    given: ReadOptions,
    /// The options under lines such as `size 4x6`, until their grid has come.
    stated: Option<ReadOptions>,
    /// The last grid, which statements may yet follow, and how many there have been.
    held: Option<Draft>,
    pub count: u64,
    /// The statements since that grid.
    pending: Vec<Statement>,
    /// How many of them stand before the first empty line, and how many before the last.
    gaps: Option<(usize, usize)>,
    /// How many empty lines there have been since the last title.
    pub empty_lines: usize,
    /// The last line of prose or comment, which names the puzzle that follows it.
    title: Option<(OwnedField, SkippedKind)>,
    /// The statements at the top of the input that touch no grid.
    heading: Vec<Statement>,
    /// What stands above a run of grids with nothing between. It may be meant for them all.
    above_run: Vec<Statement>,
    is_in_run: bool,
    /// The line of the last puzzle and its number of cells, while each has one line.
    pub listed: Option<(u64, Option<usize>)>,
    /// Titles or a header have shown that a line of words is no puzzle gone wrong.
    pub expects_words: bool,
    has_seen_rules: bool,
}

/// The error for a line that has no place in a list of puzzles.
pub(super) fn no_puzzle(line: Field<'_>) -> ReadError {
    line.place.error(format!(
        "{} is no puzzle: expected one on each line, or `#` before a comment",
        quote(line.text)
    ))
}

impl Attacher {
    pub fn new(given: ReadOptions) -> Self {
        Self { given, ..Self::default() }
    }

    pub fn options(&self) -> &ReadOptions {
        self.stated.as_ref().unwrap_or(&self.given)
    }

    pub fn has_title(&self) -> bool {
        self.title.is_some()
    }

    pub fn touches_grid(&self) -> bool {
        self.held.is_some() && self.gaps.is_none()
    }

    pub fn pending_count(&self) -> usize {
        self.pending.len()
    }

    /// The statements of the puzzle that the next one would be about.
    fn in_force(&self) -> impl Iterator<Item = &Statement> {
        let held = self
            .held
            .iter()
            .filter(|held| held.is_empty_grid() || self.gaps.is_none() || self.count == 1);
        held.flat_map(|held| &held.statements).chain(&self.heading).chain(&self.pending)
    }

    /// The shape of that puzzle, if a line has stated it.
    pub fn stated_shape(&self) -> Option<Shape> {
        let stating =
            self.in_force().filter(|it| matches!(it.item, Item::Frame(_) | Item::Settings(_)));
        Setup::new(&self.given, stating).ok()?.shape()
    }

    pub fn skip(&mut self, kind: SkippedKind, text: Field<'_>, last_line: u64) {
        if !text.is_empty() {
            self.skipped.push(Skipped {
                lines: text.place.line..=last_line,
                kind,
                text: text.text.to_owned(),
            });
        }
    }

    pub fn empty_line(&mut self) {
        let before = self.pending.len();
        self.empty_lines += 1;
        self.gaps = Some((self.gaps.map_or(before, |(first, _)| first), before));
        self.drop_title_if(|kind| kind == SkippedKind::Comment);
    }

    /// A comment names the grid right below it only if no prose does.
    pub fn title(&mut self, line: Field<'_>, kind: SkippedKind) {
        self.refuse_stray_line(line.place.line);
        self.empty_lines = 0;
        self.drop_title_if(|old| old == SkippedKind::Comment || kind == SkippedKind::Text);
        match self.title {
            None => self.title = Some((line.into(), kind)),
            Some(_) => self.skip(kind, line, line.place.line),
        }
    }

    pub fn drop_title_if(&mut self, test: impl Fn(SkippedKind) -> bool) {
        if let Some((title, kind)) = self.title.take_if(|(_, kind)| test(*kind)) {
            self.skip(kind, title.field(), title.place.line);
        }
    }

    /// Takes back a line of prose that stands right above this one and passes the test.
    pub fn take_title_if(&mut self, line: u64, test: impl Fn(&str) -> bool) -> Option<OwnedField> {
        let is_it = |(title, kind): &mut (OwnedField, _)| {
            *kind == SkippedKind::Text && title.place.line + 1 == line && test(&title.text)
        };
        self.title.take_if(is_it).map(|(title, _)| title)
    }

    pub fn state(&mut self, statements: impl IntoIterator<Item = Statement>) {
        for statement in statements {
            self.has_seen_rules |=
                !statement.is_unread() && !matches!(statement.item, Item::Settings(_));
            // A line such as `size 9` stands for an empty grid, unless it is about the last one.
            let is_new_grid = match &statement.item {
                Item::Frame(frame) if frame.is_grid() => !self.touches_grid()
                    || self.in_force().any(
                        |other| matches!(&other.item, Item::Frame(other) if frame.repeats(other)),
                    ),
                Item::Constraints(_) => {
                    self.count != 1
                        || self
                            .held
                            .as_ref()
                            .is_none_or(|held| matches!(held.content, Content::Read(_)))
                        || self.in_force().any(|other| matches!(other.item, Item::Constraints(_)))
                }
                _ => false,
            };
            let is_for_next = match statement.item {
                Item::Frame(_) | Item::Constraints(_) => {
                    is_new_grid
                        || !self.touches_grid()
                        || self.held.as_ref().is_some_and(Draft::is_empty_grid)
                }
                Item::Settings(_) => true,
                _ => false,
            };
            if is_new_grid {
                let line = statement.place.line;
                self.push(Draft {
                    statements: vec![statement],
                    ..Draft::new(Content::Empty(None), line)
                });
            } else {
                self.pending.push(statement);
            }
            if is_for_next {
                let empty = self
                    .held
                    .iter()
                    .filter(|held| held.is_empty_grid())
                    .flat_map(|held| &held.statements);
                let above = self.heading.iter().filter(|_| self.count == 1);
                self.stated = Setup::new(&self.given, empty.chain(above).chain(&self.pending))
                    .ok()
                    .map(|setup| setup.options);
            }
        }
    }

    pub fn refuse(&mut self, error: ReadError) {
        let line = error.line().unwrap_or_default();
        self.push(Draft::new(Content::Read(vec![Err(error)]), line));
    }

    /// Takes a puzzle that stands on one line, with its number of cells if that is clear.
    pub fn push_line(&mut self, mut draft: Draft, cells: Option<usize>) {
        self.refuse_stray_line(draft.line);
        self.drop_title_if(|kind| kind == SkippedKind::Comment);
        let before = self.listed.and_then(|(_, cells)| cells);
        self.listed = Some((draft.line, cells.or(before)));
        draft.cells_before = before.filter(|_| self.stated.is_none());
        self.push(draft);
    }

    /// The short way for a plain 9x9 right after another, where nothing stands around either.
    pub fn push_plain(&mut self, grid: Grid, line: u64) {
        let cells = Some(Shape::CLASSIC.cell_count());
        let is_idle = self.is_in_run
            && self.gaps.is_none()
            && self.title.is_none()
            && self.pending.is_empty()
            && self.heading.is_empty()
            && self.given.rules.is_empty()
            && self.given.typed_rules.is_empty();
        match &mut self.held {
            Some(Draft {
                content: Content::Plain(last),
                line: last_line,
                statements,
                cells_before,
                ..
            }) if is_idle && statements.is_empty() && *cells_before <= cells => {
                let puzzle = Puzzle::new(std::mem::replace(last, grid));
                self.results.push_back(Ok(Entry::new(puzzle, std::mem::replace(last_line, line))));
                (self.listed, self.count) = (Some((line, cells)), self.count + 1);
            }
            _ => self.push_line(Draft::new(Content::Plain(grid), line), cells),
        }
    }

    /// In a list of one-line puzzles that has no titles, a line of prose is a puzzle gone wrong.
    fn refuse_stray_line(&mut self, next_line: u64) {
        if let Some((_, cells)) =
            self.listed.filter(|&(line, _)| line + 2 == next_line && !self.expects_words)
            && let Some(stray) = self.take_title_if(next_line, |_| true)
        {
            self.listed = Some((stray.place.line, cells));
            let (pending, stated) = (take(&mut self.pending), self.stated.take());
            self.refuse(no_puzzle(stray.field()));
            (self.pending, self.stated) = (pending, stated);
        }
    }

    pub fn push(&mut self, mut next: Draft) {
        if let Some((title, kind)) = self.title.take() {
            let is_comment = kind == SkippedKind::Comment;
            self.skip(
                if is_comment { kind } else { SkippedKind::Title },
                title.field(),
                title.place.line,
            );
            let text = markup::comment(title.field()).filter(|_| is_comment).map_or_else(
                || tidy_label(&title.text.replace("\"\"", "")).to_owned(),
                |it| it.text.to_owned(),
            );
            next.title =
                next.title.or(Some(text).filter(|text| text.contains(char::is_alphabetic)));
            self.expects_words |= next.title.is_some();
        }
        self.stated = None;
        let Some(mut next) = self.fill_empty_grid(next) else { return };
        self.count += 1;
        let is_in_run = self.count > 1
            && self.gaps.is_none()
            && self.pending.is_empty()
            && next.title.is_none()
            && !next.is_empty_grid();
        if is_in_run {
            next.statements.extend_from_slice(&self.above_run);
        } else {
            self.above_run.clear();
        }
        self.release(Some(&mut next));
        (self.held, self.is_in_run) = (Some(next), is_in_run);
    }

    /// Gives a grid to the size above it, unless rules and an empty line make that a puzzle by itself.
    fn fill_empty_grid(&mut self, next: Draft) -> Option<Draft> {
        const APART: &str = "took the size for an empty grid; if the grid below belongs to it, leave no empty line between";
        let Some(held) =
            self.held.as_mut().filter(|held| held.is_empty_grid() && !next.is_empty_grid())
        else {
            return Some(next);
        };
        if matches!(next.content, Content::Read(_))
            && held.statements.iter().any(|it| matches!(it.item, Item::Constraints(_)))
        {
            return Some(next);
        } else if self.gaps.is_some()
            && held.statements.iter().chain(&self.pending).any(Statement::is_typed_rule)
        {
            held.content = Content::Empty(Some(APART));
            return Some(next);
        }
        held.statements.extend(self.pending.drain(..).chain(next.statements));
        (held.line, held.content, held.title, self.gaps) =
            (next.line, next.content, next.title.or(held.title.take()), None);
        None
    }

    /// Shares the pending statements between the held grid and the next, and reads the held one.
    fn release(&mut self, mut next: Option<&mut Draft>) {
        let (gaps, mut orphans) = (self.gaps.take(), Vec::new());
        let has_size = |held: &Draft| {
            held.statements
                .iter()
                .any(|it| matches!(&it.item, Item::Frame(frame) if frame.is_grid()))
        };
        // Rules stay with their size up to the next size.
        let keeps_all = self.held.as_ref().is_some_and(has_size)
            && next.as_deref().is_none_or(Draft::is_empty_grid);
        for (k, statement) in self.pending.drain(..).enumerate() {
            let (mut above, mut below) =
                gaps.map_or((true, true), |(first, last)| (k < first, k >= last));
            (above, below) = (above && self.held.is_some(), below && next.is_some());
            match &statement.item {
                Item::Settings(_)
                    if next.is_some() || !self.held.as_ref().is_some_and(Draft::is_empty_grid) =>
                {
                    (above, below) = (false, true)
                }
                // Between two grids, a size heads the second, and so do words if the first has a title.
                Item::Frame(frame) if frame.is_grid() => above &= !below,
                Item::Words(_) if self.held.as_ref().is_some_and(|held| held.title.is_some()) => {
                    above &= !below
                }
                _ if keeps_all && (above || !below) || self.count == 1 && next.is_none() => {
                    (above, below) = (true, false)
                }
                _ => {}
            }
            match (
                self.held.as_mut().filter(|_| above || !below),
                next.as_deref_mut().filter(|_| below || !above),
            ) {
                (None, None) => orphans.extend(statement.orphaned()),
                (None, Some(_)) if !below && self.count == 1 => self.heading.push(statement),
                (None, Some(next)) if below => {
                    let is_own = matches!(
                        statement.item,
                        Item::Settings(_)
                            | Item::Frame(_)
                            | Item::Title
                            | Item::Author
                            | Item::Description
                    );
                    let as_words =
                        || Statement { item: Item::Unread(Unread::Words), ..statement.clone() };
                    self.above_run.extend((!is_own).then(|| {
                        if statement.is_unread() { statement.clone() } else { as_words() }
                    }));
                    next.statements.push(statement);
                }
                (Some(held), None) if above && !self.is_in_run => held.statements.push(statement),
                (held, next) => held
                    .into_iter()
                    .chain(next)
                    .for_each(|it| it.statements.push(statement.ambiguous())),
            }
        }
        if let Some(mut held) = self.held.take() {
            let is_only = self.count == 1;
            held.statements.splice(
                ..0,
                self.heading.iter().map(|it| if is_only { it.clone() } else { it.ambiguous() }),
            );
            held.read(&self.given, |result| self.results.push_back(result));
        }
        self.results.extend(orphans.into_iter().map(Err));
    }

    /// Someone is waiting for an answer. Only an input that states rules must go on first.
    pub fn pause(&mut self) {
        if !self.has_seen_rules
            && self.held.is_some()
            && self.pending.iter().all(Statement::is_unread)
        {
            self.release(None);
        }
    }

    /// Ends a line that must have its answer now. Comments stay for the line after.
    pub fn end_line(&mut self) {
        self.drop_title_if(|_| true);
        if self.held.is_some()
            || self
                .pending
                .iter()
                .any(|it| !it.is_unread() && !matches!(it.item, Item::Settings(_)))
        {
            self.release(None);
        }
    }

    pub fn finish(&mut self) {
        let after_list = self.listed.map_or(0, |(line, _)| line + 2);
        if let Some(last) = self.take_title_if(after_list, is_cut_short) {
            self.refuse(last.place.error(format!(
                "{} is no puzzle: the input may have been cut off",
                quote(&last.text)
            )));
        }
        // A map says how large its grid is.
        let is_map = |it: &&Statement| matches!(&it.item, Item::Map(map) if map.has_keyword() && map.side().is_some());
        if let Some(map) = self.pending.iter().find(is_map).filter(|_| self.count == 0) {
            self.push(Draft::new(Content::Empty(None), map.place.line));
        }
        self.drop_title_if(|_| true);
        self.release(None);
    }
}

/// Whether the last line of a list is the start of a puzzle, too short to pass for cells.
fn is_cut_short(text: &str) -> bool {
    /// More digits than a year or a count has.
    const LONG: usize = 5;
    let last = text.trim().rsplit(is_separator).next().unwrap_or_default();
    let is_cells = !last.is_empty() && last.bytes().all(|b| b.is_ascii_digit() || b == b'.');
    let is_no_number = last.parse::<f64>().is_err() || last.contains("00");
    is_cells
        && !prose::is_date(last)
        && (!text.contains(char::is_alphabetic) || last.len() >= LONG && is_no_number)
}
