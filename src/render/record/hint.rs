//! Hints and grades, in words and in JSON.

use serde::Serialize;

use super::{View, pairs, triples};
use crate::formats::{Figure, grid};
use crate::logic::{ChainFact, Grade, Hint, Level, Step, capitalized};
use crate::puzzle::{Cell, Puzzle, name_cells};
use crate::render::Format;
use crate::render::page::Page;

/// With more digits, a grid of pencil marks is wider than any screen.
const LARGEST_WITH_MARKS: usize = 9;

/// What [`hint`](crate::hint()) found.
#[derive(Debug, Serialize)]
pub struct HintRecord<'a> {
    #[serde(skip)]
    puzzle: &'a Puzzle,
    #[serde(skip)]
    hint: &'a Hint,
    steps: Vec<StepRecord<'a>>,
    mistakes: Vec<[usize; 2]>,
    complete: bool,
}

#[derive(Debug, Serialize)]
struct StepRecord<'a> {
    technique: &'static str,
    rating: f64,
    because: &'a str,
    cells: Vec<[usize; 2]>,
    place: Vec<[usize; 3]>,
    remove: Vec<[usize; 3]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chain: Vec<FactRecord<'a>>,
}

#[derive(Debug, Serialize)]
struct FactRecord<'a> {
    fact: [usize; 3],
    holds: bool,
    from: &'a [usize],
    because: &'a str,
}

impl<'a> HintRecord<'a> {
    /// For the puzzle as it was printed.
    pub fn new(puzzle: &'a Puzzle, hint: &'a Hint) -> Self {
        let fact = |fact: &'a ChainFact| FactRecord {
            fact: triples(&[fact.candidate])[0],
            holds: fact.holds,
            from: &fact.from,
            because: &fact.because,
        };
        let step = |step: &'a Step| StepRecord {
            technique: step.technique,
            rating: step.rating.number(),
            because: &step.because,
            cells: pairs(&step.cells),
            place: triples(step.place.as_slice()),
            remove: triples(&step.remove),
            chain: step.chain.iter().map(fact).collect(),
        };
        let steps = hint.steps.iter().map(step).collect();
        Self {
            puzzle,
            hint,
            steps,
            mistakes: pairs(&hint.mistakes),
            complete: hint.gave_up.is_none(),
        }
    }
}

fn sentence(step: &Step) -> String {
    format!("{}: {}", capitalized(step.technique), step.because)
}

/// A sentence for each kind of mistake.
fn mistakes(puzzle: &Puzzle, hint: &Hint) -> Vec<String> {
    let (givens, others): (Vec<Cell>, Vec<Cell>) =
        hint.mistakes.iter().partition(|&&cell| puzzle.givens().get(cell).is_some());
    let (entries, marks): (Vec<Cell>, Vec<Cell>) =
        others.iter().partition(|&&cell| hint.grid.get(cell).is_some());
    let kinds = [
        (givens, "Your grid differs from the printed puzzle in", ""),
        (marks, "The right digit is missing from the pencil marks in", ""),
        match entries.len() {
            1 => (entries, "The entry in", " is wrong"),
            _ => (entries, "The entries in", " are wrong"),
        },
    ];
    let made = kinds.into_iter().filter(|(cells, ..)| !cells.is_empty());
    made.map(|(cells, before, after)| format!("{before} {}{after}.", name_cells(&cells))).collect()
}

impl View for HintRecord<'_> {
    const COLUMNS: &'static [&'static str] = &["steps", "mistakes", "complete"];

    fn write_text(&self, page: &mut Page<'_>) {
        let Self { puzzle, hint, .. } = *self;
        let (marked, lines): (&[Cell], _) = match (&hint.mistakes[..], &hint.steps[..]) {
            ([], []) if hint.grid.is_full() => {
                (&[], vec!["The grid is finished, and right.".to_owned()])
            }
            ([], []) => {
                (&[], vec!["Nothing follows yet: each candidate is in some solution.".to_owned()])
            }
            ([], [step]) => (&step.cells, vec![sentence(step)]),
            ([], steps) => (
                &[],
                steps.iter().zip(1..).map(|(step, k)| format!("{k}. {}", sentence(step))).collect(),
            ),
            (wrong, _) => (wrong, mistakes(puzzle, hint)),
        };
        if !matches!(page.format, Format::Grid | Format::Text) {
            return page.line(
                lines
                    .iter()
                    .flat_map(|text| text.lines())
                    .map(str::trim)
                    .collect::<Vec<_>>()
                    .join(" "),
            );
        }
        if !marked.is_empty() {
            let bare = puzzle.with_cells(hint.grid.clone(), |_| puzzle.all_digits());
            let needs_marks = hint
                .steps
                .iter()
                .any(|step| step.rating.level() >= Level::Hard || step.place.is_none())
                && puzzle.shape().side() <= LARGEST_WITH_MARKS;
            let so_far = hint.with_marks.as_ref().filter(|_| needs_marks).unwrap_or(&bare);
            let figure = Figure { marked, ..Figure::puzzle(so_far) };
            page.lines(grid::write::drawn(figure, page.color));
        }
        page.lines(lines);
    }
}

/// What [`grade`](crate::grade()) found.
#[derive(Debug, Serialize)]
pub struct GradeRecord {
    #[serde(skip)]
    grade: Grade,
    rating: f64,
    level: &'static str,
    technique: &'static str,
    estimate: bool,
}

impl From<Grade> for GradeRecord {
    fn from(grade: Grade) -> Self {
        let Grade { rating, technique, is_estimate } = grade;
        Self {
            grade,
            rating: rating.number(),
            level: rating.level().name(),
            technique,
            estimate: is_estimate,
        }
    }
}

impl View for GradeRecord {
    const COLUMNS: &'static [&'static str] = &["rating", "level", "technique", "estimate"];

    fn write_text(&self, page: &mut Page<'_>) {
        page.status(&format!("{} {}: {}", self.grade.rating, self.grade.remark(), self.technique));
    }
}
