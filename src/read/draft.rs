//! The text of a puzzle with the statements that belong to it, and the entry that they come to.

use crate::formats::grid::column;
use crate::formats::grid::flat::{self, Plain};
use crate::formats::grid::rows::Rows;
use crate::formats::line::record::Record;
use crate::formats::statement::{Item, Statement};
use crate::formats::text::Frame;
use crate::formats::{Entry, Field, OwnedField, Place, ReadError, ReadOptions, ReadResult};
use crate::formats::{Override, facts};
use crate::puzzle::{Grid, Puzzle, Shape};

/// One puzzle, or several in one block. Its cells wait, since a later line may say how to read them.
pub(super) struct Draft {
    pub line: u64,
    pub content: Content,
    pub title: Option<String>,
    pub statements: Vec<Statement>,
    /// It follows another grid with nothing between.
    pub is_in_run: bool,
}

pub(super) enum Content {
    /// Only a size. The note says why it may be meant for another grid.
    Empty(Option<&'static str>),
    Plain(Plain),
    Record(Record),
    /// A whole grid with its cells set apart.
    Cells(OwnedField),
    Rows(Rows),
    /// A cell on each line, below this many empty lines.
    Column(Vec<OwnedField>, usize),
    Facts(Vec<OwnedField>),
    /// Links, brackets and documents, which state their own shape, and refusals.
    Read(Vec<ReadResult>),
}

/// What the statements say about how to read a grid, which must be known first.
#[derive(Default)]
pub(super) struct Setup<'a> {
    pub options: ReadOptions,
    /// What lines such as `size 9` say together, and the last of them.
    frame: Frame,
    last: Option<&'a Statement>,
    /// The shape that they state.
    stated: Option<Shape>,
    side_of_map: Option<usize>,
}

impl<'a> Setup<'a> {
    pub fn new(
        given: &ReadOptions,
        statements: impl Iterator<Item = &'a Statement>,
    ) -> Result<Self, ReadError> {
        let mut own = Self { options: given.clone(), ..Self::default() };
        for statement in statements {
            let ReadOptions { boxes, alphabet, .. } = &mut own.options;
            match &statement.item {
                Item::Frame(part) => {
                    own.frame.add(part).map_err(|cause| statement.misfit(cause))?;
                    own.last = Some(statement);
                }
                Item::Settings(settings) => {
                    let settings = Result::as_ref(settings).map_err(ReadError::clone)?;
                    *boxes =
                        settings.variant.as_ref().map(Puzzle::shape).or(*boxes).or(settings.boxes);
                    *alphabet = alphabet.take().or(settings.alphabet.clone());
                }
                Item::Constraints(entry) => *boxes = Some(entry.puzzle.shape()),
                Item::Map(map) => own.side_of_map = own.side_of_map.or(map.side()),
                _ => {}
            }
        }
        if let Some(last) = own.last {
            (own.options, own.stated) =
                own.frame.options(&own.options).map_err(|it| last.misfit(it))?;
        }
        // A map stands in for the boxes, which a prime side has none of.
        let of_map = own.side_of_map.and_then(|side| Shape::with_side(side).ok());
        own.options.boxes = own.options.boxes.or(of_map);
        Ok(own)
    }

    /// The shape, as far as it is known without the grid.
    pub fn shape(&self) -> Option<Shape> {
        self.stated.or(self.options.boxes)
    }

    /// Checks a puzzle whose form may have taken no notice of the options.
    fn check(&self, mut entry: Entry) -> ReadResult {
        let Some(wanted) = self.stated.or(self.options.special_shape()) else { return Ok(entry) };
        let (found, has_boxes) = (entry.puzzle.shape(), self.frame.states_boxes());
        let cause = if !found.is_like(wanted) {
            format!("the grid was read as {}, and not {}", found.size(), wanted.size())
        } else if has_boxes && found != wanted && !entry.puzzle.has_irregular_regions() {
            format!("the grid was read with boxes of {found}")
        } else {
            if self.stated.is_some()
                && !has_boxes
                && self.side_of_map.is_none()
                && !found.has_boxes()
            {
                let note = format!(
                    "no boxes fit a {} grid, so it has only rows and columns",
                    found.size()
                );
                entry.assume(note, Override::Boxes);
            }
            return Ok(entry);
        };
        let on_its_line = self.stated.and(self.last).map(|line| line.misfit(&cause));
        Err(on_its_line.unwrap_or(Place::start_of(entry.line).error(cause)).labelled(entry.label))
    }
}

impl Draft {
    pub fn new(content: Content, line: u64) -> Self {
        Self { line, content, title: None, statements: Vec::new(), is_in_run: false }
    }

    pub fn with(self, statements: impl IntoIterator<Item = Statement>) -> Self {
        Self { statements: statements.into_iter().collect(), ..self }
    }

    pub fn is_empty_grid(&self) -> bool {
        matches!(self.content, Content::Empty(_))
    }

    pub fn is_read(&self) -> bool {
        matches!(self.content, Content::Read(_))
    }

    /// Whether it is one line, whose length alone tells its size.
    pub fn is_bare_line(&self) -> bool {
        matches!(self.content, Content::Record(_) | Content::Plain(_) | Content::Cells(_))
            && !self
                .statements
                .iter()
                .any(|it| matches!(it.item, Item::Settings(_) | Item::Frame(_)))
    }

    /// In a typed puzzle, only the first line may be prose. Any other may be a rule that was mistyped.
    fn refuse_prose(&mut self) {
        self.statements.retain(|it| !matches!(it.item, Item::Heading));
        let first = self
            .statements
            .iter()
            .filter(|it| !it.is_comment())
            .map(|it| it.place.line)
            .fold(self.line, u64::min);
        for prose in self.statements.iter_mut().filter(|it| it.is_prose()) {
            let is_title = [first, self.line].contains(&prose.place.line);
            let cause = "is no rule and no row of the grid; if it is a comment, put `#` before it";
            prose.item = if is_title { Item::EmptyLine } else { Item::Fault(prose.error(cause)) };
        }
    }

    /// There is always a result. The title and the settings comment are for the first alone.
    pub fn read(mut self, given: &ReadOptions) -> Vec<ReadResult> {
        if self.statements.iter().any(Statement::is_typed) {
            self.refuse_prose();
        }
        let Self { line, content, mut title, statements, .. } = self;
        let setup = match Setup::new(given, statements.iter()) {
            Ok(setup) => setup,
            Err(error) => return vec![Err(error.labelled(title))],
        };
        let mut results = content.read(Place::start_of(line), &setup);
        if results.is_empty() {
            results.push(Err(Place::start_of(line).error("no puzzle found in what starts here")));
        }
        let is_one = results.len() == 1;
        let share = |k: usize, it: &Statement| match it.item {
            Item::Settings(_) => (k == 0).then(|| it.clone()),
            _ => Some(it.ambiguous()),
        };
        let finish = |(k, result): (usize, ReadResult)| {
            let shared =
                Vec::from_iter(statements.iter().filter(|_| !is_one).filter_map(|it| share(k, it)));
            let apply =
                |entry| Statement::apply_all(if is_one { &statements } else { &shared }, entry);
            match (result.and_then(|entry| setup.check(entry)).and_then(apply), title.take()) {
                (Ok(entry), title) => {
                    Ok(Entry { label: entry.label.or(title), ..entry }.without_idle_notes())
                }
                (Err(error), title) if error.label().is_none() => Err(error.labelled(title)),
                (error, _) => error,
            }
        };
        results.into_iter().enumerate().map(finish).collect()
    }
}

impl Content {
    fn read(self, place: Place, setup: &Setup<'_>) -> Vec<ReadResult> {
        let options = &setup.options;
        match self {
            Self::Empty(note) => Vec::from_iter(setup.shape().map(|shape| {
                let mut puzzle = Puzzle::new(Grid::empty(shape));
                let alphabet = options.alphabet.clone().unwrap_or_default();
                puzzle.set_alphabet(alphabet).map_err(|error| place.error(error))?;
                Ok(Entry {
                    notes: Vec::from_iter(note.map(str::to_owned)),
                    ..Entry::new(puzzle, place.line)
                })
            })),
            Self::Plain(Plain(cells)) => vec![flat::read_packed(
                Field { text: &String::from_utf8_lossy(&cells), place },
                options,
            )],
            Self::Record(record) => record.read(options),
            Self::Cells(line) => vec![flat::read_line(line.field(), options)],
            Self::Rows(rows) => rows.read(options),
            Self::Column(lines, empty_above) => column::read(&lines, empty_above, options),
            Self::Facts(lines) => facts::read_lines(&lines, options),
            Self::Read(results) => results,
        }
    }
}
