//! Lines that belong together, and what they come to: puzzles and errors, or trivia.

use std::fmt;
use std::ops::RangeInclusive;

use super::setup::{Setup, apply_options};
use crate::formats::error::{Place, quote};
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::rows::{self, Above, Line};
use crate::formats::grid::{cells, column};
use crate::formats::line::record::{Record, join_label};
use crate::formats::statement::Statement;
use crate::formats::{Entry, ReadError, ReadOptions, facts, opensudoku, svg};
use crate::puzzle::{Grid, Puzzle};

pub(super) type Results = Vec<Result<Entry, ReadError>>;

pub(super) enum Span {
    Puzzles(Puzzles),
    Trivia(Skipped),
}

/// Text that a [`Reader`](crate::Reader) passed over, as no part of any puzzle. It displays as
/// `LINE: what it is: its start`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub(super) lines: RangeInclusive<u64>,
    pub(super) kind: Trivia,
    pub(super) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trivia {
    Comment,
    Title,
    Text,
    Header,
    Drawing,
    Section,
}

impl Skipped {
    /// The lines that it stands on, from 1.
    pub fn lines(&self) -> RangeInclusive<u64> {
        self.lines.clone()
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            Trivia::Comment => "comment",
            Trivia::Title => "title",
            Trivia::Text => "text",
            Trivia::Header => "header",
            Trivia::Drawing => "border or mark",
            Trivia::Section => "section of a player's progress",
        };
        write!(f, "{}: {kind}: {}", self.lines.start(), quote(&self.text))
    }
}

/// One puzzle or several in one format, with what the lines around them say.
pub(super) struct Puzzles {
    pub lines: RangeInclusive<u64>,
    pub content: Content,
    pub title: Option<String>,
    /// The options with the input's own settings for the first puzzle, or why they are unusable.
    pub stated: Option<Box<Result<ReadOptions, ReadError>>>,
    pub rules: Vec<Statement>,
    /// The size of the puzzle on the line before, if each has one line.
    pub cells_before: Option<usize>,
}

pub(super) enum Content {
    /// Only a size. The note says why it may be meant for another grid.
    Empty(Option<&'static str>),
    Plain(Grid),
    Record(Record),
    /// A whole grid with its cells set apart, after `ids` fields that name it.
    Cells {
        line: OwnedField,
        ids: usize,
        remark: Option<String>,
    },
    Rows(Vec<Line>, Above),
    Column {
        lines: Vec<OwnedField>,
        empty_above: usize,
    },
    Facts(Vec<OwnedField>),
    Xml(OwnedField),
    /// Links, brackets and refusals, which only reading tells from prose.
    Read(Results),
}

impl Puzzles {
    pub fn parse(self, given: &ReadOptions, mut each: impl FnMut(Result<Entry, ReadError>)) {
        let Self { lines, mut content, mut title, stated, mut rules, cells_before } = self;
        let (stated, mut fault) = match stated.map(|stated| *stated) {
            Some(Ok(stated)) => (Some(stated), None),
            stated => (None, stated.and_then(Result::err)),
        };
        rules.sort_by_key(Statement::turn);
        let setup = match Setup::new(stated.as_ref().unwrap_or(given), rules.iter()) {
            Ok(setup) => setup,
            Err(error) => return each(Err(error.labelled(title))),
        };
        let mut columns =
            if let Content::Record(record) = &mut content { record.columns.take() } else { None };
        let results = content.parse(*lines.start(), cells_before, &setup);
        let shared: Option<Vec<_>> =
            (results.len() > 1).then(|| rules.iter().map(Statement::ownerless).collect());
        for (k, result) in results.into_iter().enumerate() {
            let title = title.take();
            let result = fault.take().map_or(result, Err).and_then(|mut entry| {
                let shape = entry.puzzle.shape();
                if cells_before > Some(shape.cell_count()) {
                    entry.notes.push(format!(
                        "read a {} after a larger puzzle; the line may have been cut short",
                        shape.size()
                    ));
                }
                setup.check(&mut entry)?;
                let entry = apply_options(if k == 0 { &setup.options } else { given }, entry)?;
                shared
                    .as_ref()
                    .unwrap_or(&rules)
                    .iter()
                    .try_fold(entry, |entry, rule| rule.apply(entry))
            });
            each(match result {
                Ok(entry) => {
                    Ok(Entry { label: entry.label.or(title), columns: columns.take(), ..entry })
                }
                Err(mut error) => {
                    error.columns = columns.take();
                    Err(if error.label().is_none() { error.labelled(title) } else { error })
                }
            });
        }
    }
}

impl Content {
    /// There is always a result.
    fn parse(self, line: u64, cells_before: Option<usize>, setup: &Setup<'_>) -> Results {
        let options = &setup.options;
        let mut results = match self {
            Self::Empty(note) => {
                let empty = |shape| {
                    let mut entry = Entry::new(Puzzle::new(Grid::empty(shape)), line);
                    entry.notes.extend(note.map(str::to_owned));
                    let alphabet = options.alphabet.clone().unwrap_or_default();
                    entry
                        .puzzle
                        .set_alphabet(alphabet)
                        .map(|()| entry)
                        .map_err(|error| Place::start_of(line).error(error))
                };
                setup.shape().map(empty).into_iter().collect()
            }
            // Lines after it have changed how it reads.
            Self::Plain(grid) if !options.allows_plain_9x9() => {
                let place = Place::start_of(line);
                let entry = cells::read_packed(Field { text: &grid.to_string(), place }, options);
                let lost = || {
                    place.error(
                        "the lines that say how to read this grid come too late; put them above it",
                    )
                };
                vec![entry.and_then(|entry| {
                    if entry.puzzle.shape().lowest() == 0 { Err(lost()) } else { Ok(entry) }
                })]
            }
            Self::Plain(grid) => vec![Ok(Entry::new(Puzzle::new(grid), line))],
            Self::Record(record) => record.read(cells_before, options),
            Self::Cells { line, ids, remark } => {
                let fields = cells::on_line(line.field(), options);
                let label =
                    join_label(fields[..ids].iter().map(|id| id.text).chain(remark.as_deref()));
                let entry = cells::read_flat(&fields[ids..], line.field(), options);
                let rule = remark
                    .as_deref()
                    .and_then(|text| Statement::in_label(Field { text, ..line.field() }));
                let entry = entry.map(|entry| Entry { label, ..entry });
                vec![
                    entry.and_then(|entry| {
                        rule.iter().try_fold(entry, |entry, rule| rule.apply(entry))
                    }),
                ]
            }
            Self::Rows(lines, above) => rows::read(&lines, above, options),
            Self::Column { lines, empty_above } => column::read(&lines, empty_above, options),
            Self::Facts(lines) => facts::read_lines(&lines, options),
            Self::Xml(xml) if xml.text.starts_with(svg::BOOKLET) => {
                svg::read_booklet(&xml.text, xml.place, options)
            }
            Self::Xml(xml) if xml.text.contains("<svg") => {
                vec![svg::read(&xml.text, xml.place, options)]
            }
            Self::Xml(xml) => opensudoku::read(xml.field(), options),
            Self::Read(results) => results,
        };
        if results.is_empty() {
            results.push(Err(Place::start_of(line).error("no puzzle found in what starts here")));
        }
        results
    }
}
