//! The text of a puzzle with the statements that belong to it, and the entry that they come to.

use crate::formats::error::{Place, quote};
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::column;
use crate::formats::grid::flat::{self, Plain};
use crate::formats::grid::rows::Rows;
use crate::formats::line::record::Record;
use crate::formats::statement::{Item, Statement};
use crate::formats::text::Frame;
use crate::formats::{Entry, Override, ReadError, ReadOptions, facts};
use crate::puzzle::{Grid, Puzzle, Shape};

pub(super) type Results = Vec<Result<Entry, ReadError>>;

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
    Column {
        lines: Vec<OwnedField>,
        empty_above: usize,
    },
    Facts(Vec<OwnedField>),
    /// Links, brackets and documents, which state their own shape, and refusals.
    Read(Results),
}

/// What the statements say about how to read a grid, which must be known first.
pub(super) struct Setup<'a> {
    pub options: ReadOptions,
    /// The shape that lines such as `size 9` state, and the last of those lines.
    stated: Option<(Shape, &'a Statement)>,
    states_boxes: bool,
    has_map: bool,
}

impl<'a> Setup<'a> {
    pub fn new(
        given: &ReadOptions,
        statements: impl Iterator<Item = &'a Statement>,
    ) -> Result<Self, ReadError> {
        let (mut options, mut frame, mut last, mut side) =
            (given.clone(), Frame::default(), None, None);
        for statement in statements {
            match &statement.item {
                Item::Frame(part) => {
                    frame.add(part).map_err(|cause| statement.misfit(cause))?;
                    last = Some(statement);
                }
                Item::Settings(settings) => {
                    let settings = Result::as_ref(settings).map_err(ReadError::clone)?;
                    options.boxes = settings
                        .variant
                        .as_ref()
                        .map(Puzzle::shape)
                        .or(options.boxes)
                        .or(settings.boxes);
                    options.alphabet = options.alphabet.or(settings.alphabet.clone());
                }
                Item::Constraints(entry) => options.boxes = Some(entry.puzzle.shape()),
                Item::Map(map) => side = side.or(map.side()),
                _ => {}
            }
        }
        let mut stated = None;
        if let Some(last) = last {
            let shape;
            (options, shape) = frame.options(&options).map_err(|cause| last.misfit(cause))?;
            stated = shape.map(|shape| (shape, last));
        }
        // A map stands in for the boxes, which a prime side has none of.
        options.boxes = options.boxes.or(side.and_then(|side| Shape::with_side(side).ok()));
        Ok(Self { options, stated, states_boxes: frame.states_boxes(), has_map: side.is_some() })
    }

    /// The shape, as far as it is known without the grid.
    pub fn shape(&self) -> Option<Shape> {
        self.stated.map(|(shape, _)| shape).or(self.options.boxes)
    }

    /// Checks a puzzle whose form may have taken no notice of the options, and adds their rules.
    fn complete(&self, entry: &mut Entry) -> Result<(), ReadError> {
        let (found, place) = (entry.puzzle.shape(), Place::start_of(entry.line));
        let wanted = self.stated.map(|(shape, _)| shape).or(self.options.special_shape());
        let misfit = |cause| {
            self.stated.map_or_else(|| place.error(&cause), |(_, line)| line.misfit(&cause))
        };
        if let Some(shape) = wanted.filter(|shape| !found.is_like(*shape)) {
            return Err(misfit(format!(
                "the grid was read as {}, and not {}",
                found.size(),
                shape.size()
            )));
        } else if self.states_boxes
            && Some(found) != wanted
            && !entry.puzzle.has_irregular_regions()
        {
            return Err(misfit(format!("the grid was read with boxes of {found}")));
        } else if self.stated.is_some() && !self.states_boxes && !self.has_map && !found.has_boxes()
        {
            let note =
                format!("no boxes fit a {} grid, so it has only rows and columns", found.size());
            entry.assume(note, Override::Boxes);
        }
        Ok(())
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

    /// In a typed puzzle, only the first line may be prose. Any other may be a rule that was mistyped.
    fn refuse_prose(&mut self) {
        self.statements.retain(|it| !matches!(it.item, Item::Heading));
        let first = self.statements.iter().map(|it| it.place.line).fold(self.line, u64::min);
        for prose in self.statements.iter_mut().filter(|it| matches!(it.item, Item::Prose)) {
            let is_title = [first, self.line].contains(&prose.place.line);
            let cause = "is no rule and no row of the grid; if it is a comment, put `#` before it";
            let error = prose.place.error(format!("{} {cause}", quote(&prose.text)));
            prose.item = if is_title { Item::Comment } else { Item::Fault(error) };
        }
    }

    /// There is always a result.
    pub fn read(mut self, given: &ReadOptions) -> Results {
        if self.statements.iter().any(Statement::is_typed) {
            self.refuse_prose();
        }
        let Self { line, content, mut title, statements, .. } = self;
        let setup = match Setup::new(given, statements.iter()) {
            Ok(setup) => setup,
            Err(error) => return vec![Err(error.labelled(title))],
        };
        let mut results = content.read(line, &setup);
        if results.is_empty() {
            results.push(Err(Place::start_of(line).error("no puzzle found in what starts here")));
        }
        // The settings comment is for the first grid alone.
        let is_settings = |statement: &Statement| matches!(statement.item, Item::Settings(_));
        let share = |it: &Statement| if is_settings(it) { it.clone() } else { it.ambiguous() };
        let mut shared: Option<Vec<_>> =
            (results.len() > 1).then(|| statements.iter().map(share).collect());
        let finish = |result: Result<Entry, ReadError>| {
            let result = result.and_then(|mut entry| {
                setup.complete(&mut entry).map_err(|error| error.labelled(entry.label.clone()))?;
                Statement::apply_all(shared.as_ref().unwrap_or(&statements), entry)
            });
            shared.iter_mut().for_each(|shared| shared.retain(|it| !is_settings(it)));
            match (result, title.take()) {
                (Ok(entry), title) => Ok(Entry { label: entry.label.or(title), ..entry }),
                (Err(error), title) if error.label().is_none() => Err(error.labelled(title)),
                (error, _) => error,
            }
        };
        results.into_iter().map(finish).collect()
    }
}

impl Content {
    fn read(self, line: u64, setup: &Setup<'_>) -> Results {
        let (options, place) = (&setup.options, Place::start_of(line));
        match self {
            Self::Empty(note) => Vec::from_iter(setup.shape().map(|shape| {
                let mut entry = Entry::new(Puzzle::new(Grid::empty(shape)), line);
                entry.notes.extend(note.map(str::to_owned));
                let alphabet = options.alphabet.clone().unwrap_or_default();
                entry
                    .puzzle
                    .set_alphabet(alphabet)
                    .map(|()| entry)
                    .map_err(|error| place.error(error))
            })),
            Self::Plain(Plain(cells)) => vec![flat::read_packed(
                Field { text: &String::from_utf8_lossy(&cells), place },
                options,
            )],
            Self::Record(record) => record.read(options),
            Self::Cells(line) => vec![flat::read_line(line.field(), options)],
            Self::Rows(rows) => rows.read(options),
            Self::Column { lines, empty_above } => column::read(&lines, empty_above, options),
            Self::Facts(lines) => facts::read_lines(&lines, options),
            Self::Read(results) => results,
        }
    }
}
