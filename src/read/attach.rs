//! In free text, gives each grid the title and the statements that belong to it: those that touch
//! it, with no empty line between, or all of them if it is the only grid.

use std::collections::VecDeque;

use super::draft::{Content, Draft, Setup};
use super::skipped::{Skipped, SkippedKind};
use crate::formats::error::quote;
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::flat::Plain;
use crate::formats::line::record::{is_separator, tidy_label};
use crate::formats::statement::{Item, Statement};
use crate::formats::{Entry, ReadError, ReadOptions, prose};
use crate::puzzle::Shape;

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
    /// What has come since that grid, with its empty lines and prose.
    pub pending: Vec<Statement>,
    /// What may be meant for every grid: it is at the top of the input, and touches none.
    heading: Vec<Statement>,
    /// What stands above a run of grids with nothing between. It may be meant for them all.
    above_run: Vec<Statement>,
    /// The line of the last puzzle, while each has one line.
    pub listed: Option<u64>,
    /// How many cells the last puzzle of that list had.
    listed_cells: usize,
    /// Titles have shown that a line of words is no puzzle gone wrong.
    has_titles: bool,
}

fn is_gap(statement: &Statement) -> bool {
    matches!(statement.item, Item::EmptyLine)
}

fn is_prose(statement: &Statement) -> bool {
    matches!(statement.item, Item::Prose)
}

fn is_comment(statement: &Statement) -> bool {
    matches!(statement.item, Item::Comment)
}

impl Attacher {
    pub fn new(given: ReadOptions) -> Self {
        Self { given, ..Self::default() }
    }

    pub fn options(&self) -> &ReadOptions {
        self.stated.as_ref().unwrap_or(&self.given)
    }

    /// The last line of prose, or else a comment right above.
    pub fn title(&self) -> Option<&Statement> {
        let mut paragraph = self.pending.iter().rev().take_while(|it| !is_gap(it));
        self.pending.iter().rfind(|it| is_prose(it)).or_else(|| paragraph.find(|it| is_comment(it)))
    }

    pub fn touches_grid(&self) -> bool {
        self.held.is_some() && !self.pending.iter().any(is_gap)
    }

    /// The statements of the puzzle that the next one would be about.
    fn in_force(&self) -> impl Iterator<Item = &Statement> {
        let held = (self.held.iter())
            .filter(|held| held.is_empty_grid() || self.count == 1 || self.touches_grid());
        held.flat_map(|held| &held.statements).chain(&self.heading).chain(&self.pending)
    }

    /// The shape of that puzzle, if a line has stated it.
    pub fn stated_shape(&self) -> Option<Shape> {
        let stating =
            self.in_force().filter(|it| matches!(it.item, Item::Frame(_) | Item::Settings(_)));
        Setup::new(&self.given, stating).ok()?.shape()
    }

    pub fn skip(&mut self, kind: SkippedKind, text: Field<'_>) {
        self.skipped.extend(Skipped::new(kind, text));
    }

    /// Takes an empty line, a comment or prose. Of very many, only the last can matter.
    pub fn aside(&mut self, text: Field<'_>, item: Item) {
        const MOST: usize = 64;
        let is_aside = |it: &Statement| is_prose(it) || is_comment(it) || is_gap(it);
        if self.pending.len() > 2 * MOST && self.pending.iter().rev().take(2 * MOST).all(is_aside) {
            self.pending.drain(self.pending.len() - MOST..self.pending.len() - 2);
        }
        // Rules go on for as long as their paragraph.
        let mut above = self.pending.iter().rev().filter(|it| !is_comment(it));
        let goes_on = |it: &Statement| matches!(it.item, Item::Rules);
        let is_rules = matches!(item, Item::Prose)
            && (above.clone().next().is_some_and(goes_on)
                || above
                    .find(|it| !is_gap(it))
                    .is_some_and(|it| goes_on(it) && it.text.is_empty()));
        self.pending.push(Statement::new(text, if is_rules { Item::Rules } else { item }));
    }

    /// Takes back a line of prose that stands right above this one and passes the test.
    pub fn take_prose_if(&mut self, line: u64, test: impl Fn(&str) -> bool) -> Option<OwnedField> {
        let is_it =
            |it: &mut Statement| is_prose(it) && it.place.line + 1 == line && test(&it.text);
        let Statement { text, place, .. } = self.pending.pop_if(is_it)?;
        self.skipped.pop_if(|skipped| *skipped.lines.start() == place.line);
        Some(OwnedField { text, place })
    }

    pub fn state(&mut self, statements: impl IntoIterator<Item = Statement>) {
        for statement in statements {
            // A line such as `size 9` stands for an empty grid, unless it is about the last one.
            let is_new_grid = match &statement.item {
                Item::Frame(frame) if frame.is_grid() => {
                    !self.touches_grid()
                        || self
                            .in_force()
                            .any(|it| matches!(&it.item, Item::Frame(it) if frame.repeats(it)))
                }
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
            match is_new_grid {
                true => self
                    .push(Draft::new(Content::Empty(None), statement.place.line).with([statement])),
                false => self.pending.push(statement),
            }
            if is_for_next {
                let empty =
                    self.held.iter().filter(|it| it.is_empty_grid()).flat_map(|it| &it.statements);
                let above = self.heading.iter().filter(|_| self.count == 1);
                let setup = Setup::new(&self.given, empty.chain(above).chain(&self.pending));
                self.stated = setup.ok().map(|setup| setup.options);
            }
        }
    }

    pub fn refuse(&mut self, error: ReadError) {
        let line = error.line().unwrap_or_default();
        self.push(Draft::new(Content::Read(vec![Err(error)]), line));
    }

    /// Takes a puzzle that stands on one line. Prose between two such lines is a damaged one.
    pub fn push_line(&mut self, draft: Draft) {
        self.pending.retain(|it| !is_comment(it));
        if self.listed.is_some() && !self.has_titles && self.pending.iter().all(is_prose) {
            for stray in std::mem::take(&mut self.pending) {
                self.skipped.retain(|skipped| *skipped.lines.start() != stray.place.line);
                self.refuse(stray.place.error(format!(
                    "{} is no puzzle: expected one on each line, or `#` before a comment",
                    quote(&stray.text)
                )));
            }
        }
        self.listed = Some(draft.line);
        self.push(draft);
    }

    /// The short way for a plain 9x9 right after another, where nothing stands around either.
    pub fn push_plain(&mut self, grid: Plain, line: u64) {
        match &mut self.held {
            Some(Draft {
                content: Content::Plain(last),
                line: last_line,
                statements,
                is_in_run: true,
                ..
            }) if statements.is_empty() && self.pending.is_empty() && self.heading.is_empty() => {
                self.results.push_back(Ok(last.entry(*last_line)));
                (*last, *last_line) = (grid, line);
                (self.listed, self.count) = (Some(line), self.count + 1);
            }
            _ => self.push_line(Draft::new(Content::Plain(grid), line)),
        }
    }

    pub fn push(&mut self, mut next: Draft) {
        if let Some(title) =
            self.title().filter(|it| it.text.contains(char::is_alphabetic)).cloned()
        {
            let is_it = |it: &&mut Skipped| {
                *it.lines.start() == title.place.line && it.kind == SkippedKind::Text
            };
            self.skipped
                .iter_mut()
                .rev()
                .take(64)
                .filter(is_it)
                .for_each(|it| it.kind = SkippedKind::Title);
            self.has_titles = true;
            next.title.get_or_insert(tidy_label(&title.text.replace("\"\"", "")).to_owned());
        }
        self.pending.retain(|it| !is_comment(it));
        self.stated = None;
        let Some(mut next) = self.fill_empty_grid(next) else { return };
        self.count += 1;
        next.is_in_run = self.count > 1
            && self.pending.is_empty()
            && next.title.is_none()
            && !next.is_empty_grid();
        match next.is_in_run {
            true => next.statements.extend_from_slice(&self.above_run),
            false => self.above_run.clear(),
        }
        self.release(Some(&mut next));
        self.held = Some(next);
    }

    /// Gives a grid to the size above it, unless rules and an empty line make that a puzzle by itself.
    fn fill_empty_grid(&mut self, next: Draft) -> Option<Draft> {
        const APART: &str = "took the size for an empty grid; if the grid below belongs to it, leave no empty line between";
        let is_apart = !self.touches_grid();
        let Some(held) =
            self.held.as_mut().filter(|held| held.is_empty_grid() && !next.is_empty_grid())
        else {
            return Some(next);
        };
        if matches!(next.content, Content::Read(_))
            && held.statements.iter().any(|it| matches!(it.item, Item::Constraints(_)))
        {
            return Some(next);
        } else if is_apart
            && held.statements.iter().chain(&self.pending).any(Statement::is_typed_rule)
        {
            held.content = Content::Empty(Some(APART));
            return Some(next);
        }
        held.statements.extend(self.pending.drain(..).chain(next.statements));
        (held.line, held.content, held.title) =
            (next.line, next.content, held.title.take().or(next.title));
        None
    }

    /// For each pending statement, whether it is for the held grid and whether for the next. With
    /// neither or both, it is ambiguous.
    fn owners(&self, next: Option<&Draft>) -> Vec<[bool; 2]> {
        let (held, pending) = (self.held.as_ref(), &self.pending);
        let own = || held.iter().flat_map(|held| &held.statements);
        let first_gap = pending.iter().position(is_gap).unwrap_or(pending.len());
        let last_gap = pending.iter().rposition(is_gap);
        let is_only = self.count == 1 && next.is_none();
        let is_typed = own()
            .chain(&pending[..if is_only { pending.len() } else { first_gap }])
            .any(Statement::is_typed);
        // Rules stay with their size up to the next size.
        let keeps_all = own().any(Statement::is_size) && next.is_none_or(Draft::is_empty_grid);
        let owners = |(k, statement): (usize, &Statement)| {
            let (above, below) =
                (held.is_some() && k < first_gap, next.is_some() && Some(k) > last_gap);
            match statement.item {
                Item::Settings(_) if next.is_some() || !held.is_some_and(Draft::is_empty_grid) => {
                    [false, true]
                }
                // Between two grids, a size heads the second, and so does prose if the first has a title.
                Item::Frame(_) if statement.is_size() => [above && !below, below],
                Item::Prose if above && below => {
                    let stays = is_typed && held.is_some_and(|held| held.title.is_none());
                    [stays, !stays]
                }
                Item::Prose if !above && (!is_typed || next.is_some()) => [false, true],
                _ if is_only || (above || !below) && keeps_all => [true, false],
                _ => [above, below],
            }
        };
        pending.iter().enumerate().map(owners).collect()
    }

    /// Shares the pending statements between the held grid and the next, and reads the held one.
    fn release(&mut self, mut next: Option<&mut Draft>) {
        let (owners, mut orphans) = (self.owners(next.as_deref()), Vec::new());
        let last_gap = self.pending.iter().rposition(is_gap);
        for (k, (statement, owners)) in self.pending.drain(..).zip(owners).enumerate() {
            match (owners, self.held.as_mut(), next.as_deref_mut()) {
                _ if is_gap(&statement) => {}
                ([true, false], Some(held), _) if !held.is_in_run => {
                    held.statements.push(statement)
                }
                ([true, false], Some(held), _) => held.statements.push(statement.ambiguous()),
                ([false, true], _, Some(next)) => {
                    let is_heading = self.count == 1 && is_prose(&statement) && Some(k) < last_gap;
                    let later = if is_heading { &mut self.heading } else { &mut self.above_run };
                    later.extend(statement.for_later_grids());
                    next.statements.push(statement);
                }
                ([false, true], ..) | (_, None, None) => orphans.extend(statement.orphaned()),
                (_, None, Some(_)) if self.count == 1 => self.heading.push(statement),
                (_, held, next) => held
                    .into_iter()
                    .chain(next)
                    .for_each(|it| it.statements.push(statement.ambiguous())),
            }
        }
        if let Some(mut held) = self.held.take() {
            let heading = self
                .heading
                .iter()
                .map(|it| if self.count == 1 { it.clone() } else { it.ambiguous() });
            held.statements.splice(..0, heading);
            let is_line =
                matches!(held.content, Content::Record(_) | Content::Plain(_) | Content::Cells(_));
            let is_line = is_line
                && !held
                    .statements
                    .iter()
                    .any(|it| matches!(it.item, Item::Settings(_) | Item::Frame(_)));
            for mut result in held.read(&self.given) {
                let Ok(Entry { puzzle, notes, .. }) = &mut result else {
                    self.results.push_back(result);
                    continue;
                };
                let cells = if is_line { puzzle.shape().cell_count() } else { 0 };
                if (1..std::mem::replace(&mut self.listed_cells, cells)).contains(&cells) {
                    notes.push(format!(
                        "read a {} after a larger puzzle; the line may have been cut short",
                        puzzle.shape().size()
                    ));
                }
                self.results.push_back(result);
            }
        }
        self.results.extend(orphans.into_iter().map(Err));
    }

    /// Someone is waiting for an answer. Only a puzzle that states rules must go on first.
    pub fn pause(&mut self) {
        let is_bare = |it: &Statement| it.is_shareable() || matches!(it.item, Item::Settings(_));
        if self.held.is_some()
            && self.in_force().all(is_bare)
            && self.pending.iter().all(Statement::is_shareable)
        {
            self.release(None);
        }
    }

    pub fn finish(&mut self) {
        if let Some(last) = self.take_prose_if(self.listed.map_or(0, |line| line + 2), is_cut_short)
        {
            let cause =
                format!("{} is no puzzle: the input may have been cut off", quote(&last.text));
            self.refuse(last.place.error(cause));
        }
        // A map says how large its grid is.
        let is_map = |it: &&Statement| matches!(&it.item, Item::Map(map) if map.has_keyword() && map.side().is_some());
        if let Some(map) = self.pending.iter().find(is_map).filter(|_| self.count == 0) {
            self.push(Draft::new(Content::Empty(None), map.place.line));
        }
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
