//! Gives each span of puzzles what the lines around it say: a title, settings and rules, and the
//! pattern of the list that it stands in.

use std::mem::take;
use std::ops::RangeInclusive;

use crate::formats::error::{Place, quote};
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::rows::Above;
use crate::formats::line::record::{Record, is_cut_short, tidy_label};
use crate::formats::statement::Statement;
use crate::formats::text::Frame;
use crate::formats::{ReadError, ReadOptions, settings};
use crate::puzzle::{Grid, Shape};
use crate::read::markup;
use crate::read::setup::Setup;
use crate::read::span::{Content, Puzzles, Skipped, Span, Trivia};

type Lines = RangeInclusive<u64>;

/// The last puzzle that stood on one line.
#[derive(Clone, Copy, Default)]
struct Listed {
    line: u64,
    cells: Option<usize>,
    had_solution: bool,
}

#[derive(Default)]
pub(in crate::read) struct Surroundings {
    /// The spans that nothing can be added to any more.
    pub finished: Vec<Span>,
    given: ReadOptions,
    stated: Option<Box<Result<ReadOptions, ReadError>>>,
    settings_line: u64,
    /// The options under lines such as `size 4x6`, until their grid has come.
    framed: Option<ReadOptions>,
    /// The last line of prose or comment, which names the puzzle that follows it.
    title: Option<(OwnedField, Trivia)>,
    uses_titles: bool,
    /// A header says what each line holds, so the line before need not.
    has_header: bool,
    /// `None` once a grid of several lines has come since.
    listed: Option<Listed>,
    /// The last span, which rules may yet follow.
    held: Option<Puzzles>,
    /// It has rules only because it is the only span so far.
    holds_loose_rules: bool,
    count: u64,
    last_line: Option<u64>,
    /// The rules and the empty lines since that span.
    rules: Vec<Statement>,
    empty_lines: Vec<u64>,
    has_stated_rules: bool,
}

impl Surroundings {
    pub fn new(given: ReadOptions) -> Self {
        Self { given, ..Self::default() }
    }

    pub fn options(&self) -> &ReadOptions {
        self.framed.as_ref().unwrap_or(self.unframed())
    }

    fn unframed(&self) -> &ReadOptions {
        let stated =
            self.stated.as_deref().or(self.held_empty().and_then(|held| held.stated.as_deref()));
        stated.and_then(|stated| stated.as_ref().ok()).unwrap_or(&self.given)
    }

    /// The last span, if it has a size but no grid so far.
    fn held_empty(&self) -> Option<&Puzzles> {
        self.held.as_ref().filter(|held| matches!(held.content, Content::Empty(_)))
    }

    /// The rules of the puzzle that this line would be a part of.
    fn rules_at(&self, line: u64) -> impl Iterator<Item = &Statement> + Clone {
        let held = self
            .held
            .as_ref()
            .filter(|_| self.count == 1 || self.is_touched_by(line) || self.held_empty().is_some());
        held.into_iter().flat_map(|held| &held.rules).chain(&self.rules)
    }

    /// The shape of that puzzle, if something has stated it.
    pub fn shape_at(&self, line: u64) -> Option<Shape> {
        let frames = self.rules_at(line).filter(|rule| rule.frame().is_some());
        Setup::new(self.unframed(), frames).ok()?.shape()
    }

    pub fn above(&self) -> Above {
        Above { titled: self.title.is_some(), in_list: self.listed.is_some() }
    }

    pub fn is_at_start(&self) -> bool {
        self.count == 0
    }

    /// Whether a rule on this line would touch the last span.
    pub fn is_touched_by(&self, line: u64) -> bool {
        self.last_line.is_some_and(|last| self.touch(last, line))
    }

    fn touch(&self, above: u64, below: u64) -> bool {
        let next = self.empty_lines.partition_point(|&empty| empty < above);
        self.empty_lines.get(next).is_none_or(|&empty| empty > below)
    }

    pub fn empty_line(&mut self, line: u64) {
        self.empty_lines.push(line);
    }

    pub fn skip(&mut self, kind: Trivia, text: Field<'_>, last_line: u64) {
        if !text.is_empty() {
            let lines = text.place.line..=last_line;
            self.finished.push(Span::Trivia(Skipped { lines, kind, text: text.text.to_owned() }));
        }
    }

    pub fn state(&mut self, comment: Field<'_>) {
        let stated = self.stated.get_or_insert_with(|| Box::new(Ok(self.given.clone())));
        if let Ok(options) = &mut **stated
            && let Err(cause) = settings::apply(comment.text, options)
        {
            **stated = Err(comment.place.error(cause));
        }
        self.settings_line = comment.place.line;
        self.skip(Trivia::Comment, comment, comment.place.line);
    }

    pub fn rule(&mut self, rule: Statement) {
        self.has_stated_rules |= !rule.is_prose();
        let (lines, is_setup) = (rule.lines(), rule.frame().is_some() || rule.blank().is_some());
        if self.starts_puzzle(&rule) {
            self.push(Content::Empty(None), lines.clone(), None);
            self.held.iter_mut().for_each(|held| held.rules.push(rule.clone()));
        } else {
            self.rules.push(rule);
        }
        if is_setup && (self.held_empty().is_some() || !self.is_touched_by(*lines.start())) {
            let held = self.held_empty().into_iter().flat_map(|held| &held.rules);
            self.framed = Setup::new(self.unframed(), held.chain(&self.rules))
                .ok()
                .map(|setup| setup.options);
        }
    }

    /// Whether a line stands for an empty grid, and is not one more line about the last span.
    fn starts_puzzle(&self, rule: &Statement) -> bool {
        let line = *rule.lines().start();
        match rule.frame() {
            Some(frame) => {
                frame.is_grid()
                    && (!self.is_touched_by(line)
                        || self
                            .rules_at(line)
                            .filter_map(Statement::frame)
                            .any(|other| frame.repeats(other)))
            }
            None => {
                rule.blank().is_some()
                    && (self.count != 1
                        || self
                            .held
                            .as_ref()
                            .is_none_or(|held| matches!(held.content, Content::Read(_)))
                        || self.rules_at(line).any(|other| other.blank().is_some()))
            }
        }
    }

    /// Gives a grid to the size above it, unless rules and an empty line make that a puzzle by itself.
    fn fill(&mut self, next: Puzzles) -> Option<Puzzles> {
        const APART: &str = "took the size for an empty grid; if the grid below belongs to it, leave no empty line between";
        let is_touched = self.is_touched_by(*next.lines.start());
        let Some(held) =
            self.held.as_mut().filter(|held| matches!(held.content, Content::Empty(_)))
        else {
            return Some(next);
        };
        if matches!(next.content, Content::Empty(_))
            || matches!(next.content, Content::Read(_))
                && held.rules.iter().any(|rule| rule.blank().is_some())
        {
            return Some(next);
        } else if !is_touched && held.rules.iter().chain(&self.rules).any(Statement::is_typed_rule)
        {
            held.content = Content::Empty(Some(APART));
            return Some(next);
        }
        let rules = [take(&mut held.rules), take(&mut self.rules)].concat();
        *held = Puzzles {
            title: next.title.or(held.title.take()),
            stated: next.stated.or(held.stated.take()),
            rules,
            cells_before: None,
            ..next
        };
        None
    }

    pub fn set_title(&mut self, line: Field<'_>) {
        self.reject_stray_line(line.place.line);
        self.drop_title();
        self.title = Some((line.into(), Trivia::Text));
    }

    /// A comment names a grid right below it, if no prose does.
    pub fn set_comment(&mut self, comment: Field<'_>) {
        self.drop_comment();
        match self.title {
            None => self.title = Some((comment.into(), Trivia::Comment)),
            Some(_) => self.skip(Trivia::Comment, comment, comment.place.line),
        }
    }

    pub fn drop_comment(&mut self) {
        if matches!(self.title, Some((_, Trivia::Comment))) {
            self.drop_title();
        }
    }

    pub fn drop_title(&mut self) {
        if let Some((title, kind)) = self.title.take() {
            self.skip(kind, title.field(), title.place.line);
        }
    }

    /// Takes back a title that stands right above this line and passes the test.
    pub fn take_title_if(&mut self, line: u64, test: impl Fn(&str) -> bool) -> Option<OwnedField> {
        let is_it = |(title, kind): &mut (OwnedField, Trivia)| {
            *kind == Trivia::Text && title.place.line + 1 == line && test(&title.text)
        };
        self.title.take_if(is_it).map(|(title, _)| title)
    }

    pub fn header(&mut self, line: Field<'_>) {
        self.drop_title();
        self.has_header = true;
        self.skip(Trivia::Header, line, line.place.line);
    }

    pub fn refuse(&mut self, error: ReadError, lines: Lines) {
        self.push(Content::Read(vec![Err(error)]), lines, None);
    }

    pub fn push_grid(&mut self, content: Content, lines: Lines) {
        // One or two rows are more likely damaged puzzles of the list.
        if lines.end() - lines.start() > 1 {
            self.listed = None;
        }
        self.push(content, lines, None);
    }

    pub fn push_record(&mut self, record: Record, line: Field<'_>) {
        let had_solution = self.listed.is_some_and(|listed| listed.had_solution);
        let lacks_puzzle = had_solution
            && !self.has_header
            && record.is_solution_alone()
            && line.text.contains([',', ';', '\t']);
        let (cells, had_solution) =
            (record.cell_count(), record.solution.is_some() || lacks_puzzle);
        let cause = "this row has a solution but no puzzle: expected both, as in the row before";
        let content = if lacks_puzzle {
            Content::Read(vec![Err(line.place.error(cause))])
        } else {
            Content::Record(record)
        };
        self.push_line(content, line.place.line, cells);
        self.listed = self.listed.map(|listed| Listed { had_solution, ..listed });
    }

    /// The short way for a plain 9x9 right after another, where neither takes anything from around
    /// it: the new grid is held in the last one's place, and that is returned with its line.
    pub fn swap_plain(&mut self, grid: &mut Grid, line: u64) -> Option<u64> {
        let is_idle = self.title.is_none()
            && self.stated.is_none()
            && self.rules.is_empty()
            && self.given.rules.is_empty()
            && self.empty_lines.is_empty();
        let held = self.held.as_mut().filter(|held| {
            is_idle && held.title.is_none() && held.stated.is_none() && held.rules.is_empty()
        })?;
        let (Content::Plain(last), Some(listed)) = (&mut held.content, &mut self.listed) else {
            return None;
        };
        if held.cells_before > listed.cells {
            return None;
        }
        std::mem::swap(last, grid);
        (listed.line, self.last_line, self.count) = (line, Some(line), self.count + 1);
        Some(*std::mem::replace(&mut held.lines, line..=line).start())
    }

    /// Takes a puzzle that stands on one line, with its number of cells if that is clear.
    pub fn push_line(&mut self, content: Content, line: u64, cells: Option<usize>) {
        self.reject_stray_line(line);
        self.drop_comment();
        let before = self.listed.and_then(|listed| listed.cells);
        self.listed = Some(Listed { line, cells: cells.or(before), had_solution: false });
        self.push(content, line..=line, before.filter(|_| self.stated.is_none()));
    }

    /// In a list of one-line puzzles that has no titles, a line of prose is a puzzle gone wrong.
    fn reject_stray_line(&mut self, next_line: u64) {
        if let Some(listed) = self.listed.filter(|listed| listed.line + 2 == next_line)
            && !self.uses_titles
            && !self.has_header
            && let Some(OwnedField { text, place }) = self.take_title_if(next_line, |_| true)
        {
            let cause = format!(
                "{} is no puzzle: expected one on each line, or `#` before a comment",
                quote(&text)
            );
            self.listed = Some(Listed { line: place.line, ..listed });
            let stated = self.stated.take();
            self.refuse(place.error(cause), place.line..=place.line);
            self.stated = stated;
        }
    }

    pub fn push(&mut self, content: Content, lines: Lines, cells_before: Option<usize>) {
        let title = self.title.take().and_then(|(title, kind)| {
            let kind = if kind == Trivia::Text { Trivia::Title } else { kind };
            self.skip(kind, title.field(), title.place.line);
            let text = markup::comment(&title.text).filter(|_| kind == Trivia::Comment);
            let text = text.map_or_else(
                || tidy_label(&title.text.replace("\"\"", "")).to_owned(),
                str::to_owned,
            );
            text.contains(char::is_alphabetic).then_some(text)
        });
        self.uses_titles |= title.is_some();
        let (stated, last) = (self.stated.take(), *lines.end());
        let next = Puzzles { lines, content, title, stated, rules: Vec::new(), cells_before };
        self.fill(next).into_iter().for_each(|next| self.hold(next));
        (self.framed, self.last_line) = (None, Some(last));
        self.empty_lines.retain(|&empty| empty > last);
    }

    fn hold(&mut self, mut next: Puzzles) {
        if let Some(held) = self.held.as_mut().filter(|_| take(&mut self.holds_loose_rules)) {
            held.rules = held.rules.iter().map(Statement::ownerless).collect();
            next.rules.clone_from(&held.rules);
        }
        self.count += 1;
        self.release(Some(&mut next));
        self.held = Some(next);
    }

    /// Hands each rule to the span that it touches, or to the only one, and finishes the held span.
    pub fn release(&mut self, mut next: Option<&mut Puzzles>) {
        let mut orphans = Vec::new();
        let is_between_sizes =
            next.as_ref().is_some_and(|next| matches!(next.content, Content::Empty(_)))
                && self.held.iter().flat_map(|held| &held.rules).any(|rule| rule.frame().is_some());
        for rule in take(&mut self.rules) {
            let lines = rule.lines();
            let (first, last) = (*lines.start(), *lines.end());
            let is_before_next =
                next.as_ref().is_some_and(|next| self.touch(last, *next.lines.start()));
            // Rules stay with their size up to the next one, unless they touch only that.
            let follows_size = is_between_sizes && (self.is_touched_by(first) || !is_before_next);
            let touches_next = is_before_next && !follows_size;
            // Between two grids, a size heads the second.
            let heads_next = touches_next && rule.frame().is_some_and(Frame::is_grid);
            let touches_last = (follows_size || self.is_touched_by(first)) && !heads_next;
            let is_clear = touches_last != touches_next;
            let held = self.held.as_mut().filter(|_| touches_last || !is_clear);
            let next = next.as_deref_mut().filter(|_| touches_next || !is_clear);
            self.holds_loose_rules |= !is_clear && self.count == 1 && next.is_some();
            let owners: Vec<_> = held.into_iter().chain(next).collect();
            if owners.is_empty() {
                orphans.extend(rule.orphaned().map(|error| (error, lines)));
            }
            let rule = if is_clear || self.count == 1 { rule } else { rule.ownerless() };
            owners.into_iter().for_each(|owner| owner.rules.push(rule.clone()));
        }
        self.finished.extend(self.held.take().map(Span::Puzzles));
        for (error, lines) in orphans {
            let content = Content::Read(vec![Err(error)]);
            let span = Puzzles {
                lines,
                content,
                title: None,
                stated: None,
                rules: Vec::new(),
                cells_before: None,
            };
            self.finished.push(Span::Puzzles(span));
        }
    }

    /// The writer may be waiting for an answer. Only an input that states rules must go on first.
    pub fn pause(&mut self) {
        if !self.has_stated_rules && self.held.is_some() {
            self.release(None);
        }
    }

    pub fn finish(&mut self, last_line: u64) {
        let in_list = self.listed.is_some_and(|listed| listed.line + 1 == last_line);
        if let Some(OwnedField { text, place }) =
            self.take_title_if(last_line + 1, |text| is_cut_short(text, in_list))
        {
            let cause = format!("{} is no puzzle: the input may have been cut off", quote(&text));
            self.refuse(place.error(cause), last_line..=last_line);
        }
        // A map says how large its grid is.
        if let Some(map) = self
            .rules
            .iter()
            .find(|rule| self.count == 0 && rule.is_typed_rule() && rule.side().is_some())
        {
            self.push(Content::Empty(None), map.lines(), None);
        }
        self.drop_title();
        if let Some(held) = self
            .held
            .as_mut()
            .filter(|held| matches!(held.content, Content::Empty(_)) && held.stated.is_none())
        {
            held.stated = self.stated.take();
        }
        if self.stated.is_some() {
            let line = self.settings_line;
            let cause = "no puzzle follows these settings: expected them above their grid";
            self.refuse(Place::start_of(line).error(cause), line..=line);
        }
        self.release(None);
    }
}
