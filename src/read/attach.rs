//! In free text, gives each grid the title and the statements that belong to it: those that touch
//! it, with no empty line between, or all of them if it is the only grid.

use std::collections::VecDeque;
use std::mem::{replace, take};

use super::draft::{Content, Draft, Setup};
use super::skipped::{Skipped, SkippedKind};
use crate::formats::grid::flat::Plain;
use crate::formats::line::record::{is_cut_short, tidy_label};
use crate::formats::statement::{Item, Statement};
use crate::formats::{Field, OwnedField, ReadError, ReadOptions, ReadResult};
use crate::puzzle::Shape;

/// Of very many empty lines, comments and lines of prose, only the last can matter.
const RECENT: usize = 64;

#[derive(Default)]
pub(super) struct Attacher {
    pub results: VecDeque<ReadResult>,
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

/// Which of the two grids around it a statement touches, or belongs to.
#[derive(Clone, Copy)]
enum Side {
    Above,
    Below,
    Both,
    Neither,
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
        let mut paragraph = self.pending.iter().rev().take_while(|it| !it.is_gap());
        self.pending
            .iter()
            .rfind(|it| it.is_prose())
            .or_else(|| paragraph.find(|it| it.is_comment()))
    }

    pub fn touches_grid(&self) -> bool {
        self.held.is_some() && !self.pending.iter().any(Statement::is_gap)
    }

    /// Whether the puzzle that the next line would be about is typed as puzzle text.
    pub fn is_typed(&self) -> bool {
        self.in_force().any(Statement::is_typed)
    }

    /// Whether `r1c2=7` on the next line would add to a puzzle, and not start one.
    pub fn takes_givens(&self) -> bool {
        let has_rules = self.in_force().any(Statement::is_typed_rule);
        let has_grid = self.held.as_ref().is_some_and(|held| !held.is_empty_grid());
        has_grid && (self.touches_grid() || has_rules) || self.held.is_some() && has_rules
    }

    /// Those above a typed rule stay, since a puzzle in the rule language keeps them.
    fn drop_comments(&mut self) {
        let last_rule =
            self.pending.iter().rfind(|it| matches!(it.item, Item::Rule)).map(|it| it.place.line);
        self.pending.retain(|it| !it.is_comment() || Some(it.place.line) < last_rule);
    }

    /// The held grid, if it is only a size.
    fn empty_grid(&self) -> Option<&Draft> {
        self.held.as_ref().filter(|held| held.is_empty_grid())
    }

    /// The statements of the puzzle that the next one would be about.
    fn in_force(&self) -> impl Iterator<Item = &Statement> {
        let is_open = self.empty_grid().is_some() || self.count == 1 || self.touches_grid();
        let own = self.held.iter().filter(move |_| is_open).flat_map(|held| &held.statements);
        own.chain(&self.heading).chain(&self.pending)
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

    /// What was skipped, but for the last lines if they can yet turn out to be a title.
    pub fn take_skipped(&mut self) -> impl Iterator<Item = Skipped> {
        let open = if self.pending.is_empty() { 0 } else { RECENT };
        self.skipped.drain(..self.skipped.len().saturating_sub(open))
    }

    /// Takes an empty line, a comment or prose.
    pub fn aside(&mut self, text: Field<'_>, item: Item) {
        let count = self.pending.len();
        let is_aside = |it: &Statement| it.is_prose() || it.is_comment() || it.is_gap();
        if count > 2 * RECENT && self.pending[count - 2 * RECENT..].iter().all(is_aside) {
            self.pending.drain(count - RECENT..count - 2);
        }
        // Rules go on for as long as their paragraph, which may start below a lone `Rules:`.
        let mut above = self.pending.iter().rev().filter(|it| !it.is_comment()).enumerate();
        let goes_on = |(gaps, it): (usize, &Statement)| {
            matches!(it.item, Item::Rules) && (gaps == 0 || it.text.is_empty())
        };
        let is_rules =
            matches!(item, Item::Prose) && above.find(|(_, it)| !it.is_gap()).is_some_and(goes_on);
        self.pending.push(Statement::new(text, if is_rules { Item::Rules } else { item }));
    }

    /// Takes back a line of prose that stands right above this one and passes the test.
    pub fn take_prose_if(&mut self, line: u64, test: impl Fn(&str) -> bool) -> Option<OwnedField> {
        let is_it =
            |it: &mut Statement| it.is_prose() && it.place.line + 1 == line && test(&it.text);
        let Statement { text, place, .. } = self.pending.pop_if(is_it)?;
        self.skipped.pop_if(|skipped| *skipped.lines.start() == place.line);
        Some(OwnedField { text, place })
    }

    pub fn state(&mut self, statements: impl IntoIterator<Item = Statement>) {
        for statement in statements {
            let is_settings = matches!(statement.item, Item::Settings(_));
            let is_shape = matches!(statement.item, Item::Frame(_) | Item::Constraints(_));
            if self.stands_for_grid(&statement) {
                self.push(Draft::new(Content::Empty(None), statement.place.line).with([statement]));
            } else {
                self.pending.push(statement);
            }
            if is_settings || is_shape && (self.empty_grid().is_some() || !self.touches_grid()) {
                let own = self.empty_grid().into_iter().flat_map(|empty| &empty.statements);
                let heading = self.heading.iter().filter(|_| self.count == 1);
                let setup = Setup::new(&self.given, own.chain(heading).chain(&self.pending));
                self.stated = setup.ok().map(|setup| setup.options);
            }
        }
    }

    /// A line such as `size 9` stands for an empty grid, unless it is about the last one.
    fn stands_for_grid(&self, statement: &Statement) -> bool {
        let is_about_last = match statement.item {
            Item::Frame(_) if statement.is_size() => self.touches_grid(),
            Item::Constraints(_) => {
                self.count == 1 && self.held.as_ref().is_some_and(|it| !it.is_read())
            }
            _ => return false,
        };
        !is_about_last || self.in_force().any(|other| statement.repeats(other))
    }

    pub fn refuse(&mut self, error: ReadError) {
        let line = error.line().unwrap_or_default();
        self.push(Draft::new(Content::Read(vec![Err(error)]), line));
    }

    /// Takes a puzzle that stands on one line. Prose between two such lines is a damaged one.
    pub fn push_line(&mut self, draft: Draft) {
        self.drop_comments();
        if self.listed.is_some() && !self.has_titles && self.pending.iter().all(Statement::is_prose)
        {
            for Statement { text, place, .. } in take(&mut self.pending) {
                self.skipped.retain(|skipped| *skipped.lines.start() != place.line);
                let cause = "is no puzzle: expected one on each line, or `#` before a comment";
                self.refuse(Field { text: &text, place }.error(cause));
            }
        }
        self.listed = Some(draft.line);
        self.push(draft);
    }

    /// The short way for a plain 9x9 right after another, where nothing stands around either.
    pub fn push_plain(&mut self, plain: Plain, line: u64) {
        if let Some(held) = &mut self.held
            && let Content::Plain(last) = &mut held.content
            && held.is_in_run
            && [&held.statements, &self.pending, &self.heading].iter().all(|it| it.is_empty())
        {
            self.results.push_back(Ok(last.entry(held.line)));
            (*last, held.line, self.listed, self.count) = (plain, line, Some(line), self.count + 1);
        } else {
            self.push_line(Draft::new(Content::Plain(plain), line));
        }
    }

    pub fn push(&mut self, mut next: Draft) {
        next.title = next.title.or(self.take_title());
        self.drop_comments();
        self.stated = None;
        if self.fills_empty_grid(&next)
            && let Some(held) = &mut self.held
        {
            held.statements.extend(self.pending.drain(..).chain(next.statements));
            (held.line, held.content) = (next.line, next.content);
            held.title = held.title.take().or(next.title);
            return;
        }
        self.count += 1;
        next.is_in_run = self.count > 1
            && self.pending.is_empty()
            && next.title.is_none()
            && !next.is_empty_grid();
        if next.is_in_run {
            next.statements.extend_from_slice(&self.above_run);
        } else {
            self.above_run.clear();
        }
        let own = self.release(Some(&next));
        next.statements.extend(own);
        self.held = Some(next);
    }

    fn take_title(&mut self) -> Option<String> {
        let title = self.title().filter(|it| it.text.contains(char::is_alphabetic))?.clone();
        let recent = self.skipped.iter_mut().rev().take(RECENT);
        let on_line = recent.filter(|it| *it.lines.start() == title.place.line);
        on_line
            .filter(|it| it.kind == SkippedKind::Text)
            .for_each(|it| it.kind = SkippedKind::Title);
        self.has_titles = true;
        Some(tidy_label(&title.text.replace("\"\"", "")).to_owned())
    }

    /// A grid goes to the size above it, unless rules and an empty line make that a puzzle by itself.
    fn fills_empty_grid(&mut self, next: &Draft) -> bool {
        const APART: &str = "took the size for an empty grid; if the grid below belongs to it, leave no empty line between";
        let is_apart = !self.touches_grid();
        let is_open = |held: &&mut Draft| held.is_empty_grid() && !next.is_empty_grid();
        let Some(held) = self.held.as_mut().filter(is_open) else { return false };
        if next.is_read()
            && held.statements.iter().any(|it| matches!(it.item, Item::Constraints(_)))
        {
            return false;
        }
        let mut all = held.statements.iter().chain(&self.pending);
        let is_apart = is_apart && all.any(Statement::is_typed_rule);
        held.content = Content::Empty(is_apart.then_some(APART));
        !is_apart
    }

    /// Which grid each pending statement belongs to. With both or neither, it is ambiguous.
    fn owners(&self, next: Option<&Draft>) -> Vec<Side> {
        let (held, pending) = (self.held.as_ref(), &self.pending);
        let own = held.map_or(&[][..], |held| &held.statements);
        let first_gap = pending.iter().position(Statement::is_gap).unwrap_or(pending.len());
        let last_gap = pending.iter().rposition(Statement::is_gap);
        let is_only = self.count == 1 && next.is_none();
        let near = if is_only { pending } else { &pending[..first_gap] };
        let is_typed = own.iter().chain(near).any(Statement::is_typed);
        // Rules stay with their size up to the next size.
        let keeps_all = own.iter().any(Statement::is_size) && next.is_none_or(Draft::is_empty_grid);
        let owner = |(k, statement): (usize, &Statement)| {
            let touches =
                match (held.is_some() && k < first_gap, next.is_some() && Some(k) > last_gap) {
                    (true, true) => Side::Both,
                    (true, false) => Side::Above,
                    (false, true) => Side::Below,
                    (false, false) => Side::Neither,
                };
            match (&statement.item, touches) {
                (Item::Settings(_), _) if next.is_some() || self.empty_grid().is_none() => {
                    Side::Below
                }
                // Between two grids, a size heads the second, and so does prose if the first has a title.
                (_, Side::Both) if statement.is_size() => Side::Below,
                (Item::Prose, Side::Both)
                    if is_typed && held.is_some_and(|it| it.title.is_none()) =>
                {
                    Side::Above
                }
                (Item::Prose, Side::Both | Side::Neither) if next.is_some() || !is_typed => {
                    Side::Below
                }
                (_, Side::Both | Side::Neither) if held.is_some() && (is_only || keeps_all) => {
                    Side::Above
                }
                (_, Side::Neither) if held.is_none() && next.is_none() => Side::Below,
                _ => touches,
            }
        };
        pending.iter().enumerate().map(owner).collect()
    }

    /// Reads the held grid with its share of the pending statements, and returns the next one's.
    fn release(&mut self, next: Option<&Draft>) -> Vec<Statement> {
        let (owners, mut above, mut below) = (self.owners(next), Vec::new(), Vec::new());
        let last_gap = self.pending.iter().rposition(Statement::is_gap);
        let is_in_run = self.held.as_ref().is_some_and(|held| held.is_in_run);
        for (k, (statement, owner)) in self.pending.drain(..).zip(owners).enumerate() {
            match owner {
                _ if statement.is_gap() => {}
                Side::Both | Side::Neither if statement.is_comment() => {}
                Side::Above => {
                    above.push(if is_in_run { statement.ambiguous() } else { statement })
                }
                Side::Below => {
                    let is_heading = self.count == 1 && statement.is_prose() && Some(k) < last_gap;
                    let later = if is_heading { &mut self.heading } else { &mut self.above_run };
                    later.extend(next.and(statement.for_later_grids()));
                    below.push(statement);
                }
                Side::Both | Side::Neither if self.count == 1 => self.heading.push(statement),
                Side::Both | Side::Neither => {
                    above.push(statement.ambiguous());
                    below.extend(next.map(|_| statement.ambiguous()));
                }
            }
        }
        if let Some(mut held) = self.held.take() {
            let share = if self.count == 1 { Statement::clone } else { Statement::ambiguous };
            held.statements =
                self.heading.iter().map(share).chain(held.statements).chain(above).collect();
            self.read(held);
        }
        below
    }

    fn read(&mut self, draft: Draft) {
        let is_line = draft.is_bare_line();
        for mut result in draft.read(&self.given) {
            if let Ok(entry) = &mut result {
                let shape = entry.puzzle.shape();
                let cells = if is_line { shape.cell_count() } else { 0 };
                let is_smaller = (1..replace(&mut self.listed_cells, cells)).contains(&cells);
                let doubt = "after a larger puzzle; the line may have been cut short";
                entry.notes.extend(is_smaller.then(|| format!("read a {} {doubt}", shape.size())));
            }
            self.results.push_back(result);
        }
    }

    /// Releases the held grid with no other to come.
    fn flush(&mut self) {
        let orphans = self.release(None);
        self.results.extend(orphans.iter().filter_map(Statement::orphaned).map(Err));
    }

    /// Someone is waiting for an answer. Only a puzzle that states rules must go on first.
    pub fn pause(&mut self) {
        let is_bare = |it: &Statement| it.is_shareable() || matches!(it.item, Item::Settings(_));
        let awaits_grid = !self.pending.iter().all(Statement::is_shareable);
        if self.held.is_some() && !awaits_grid && self.in_force().all(is_bare) {
            self.flush();
        }
    }

    pub fn finish(&mut self) {
        let end = self.listed.map_or(0, |line| line + 2);
        if let Some(last) = self.take_prose_if(end, is_cut_short) {
            self.refuse(last.field().error("is no puzzle: the input may have been cut off"));
        }
        // A map says how large its grid is.
        let is_map = |it: &&Statement| matches!(&it.item, Item::Map(map) if map.has_keyword() && map.side().is_some());
        if let Some(map) = self.pending.iter().find(is_map).filter(|_| self.count == 0) {
            self.push(Draft::new(Content::Empty(None), map.place.line));
        }
        self.flush();
    }
}
