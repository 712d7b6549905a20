//! The verdict on someone else's formula.

use serde::Serialize;
use serde_json::{Map, Value};

use super::View;
use crate::check_cnf::{CnfReport, CnfStatus, sentence};
use crate::formats::Unconfirmed;
use crate::formats::escape::printable;
use crate::formats::{Figure, grid};
use crate::puzzle::{Digit, Grid, Puzzle};
use crate::render::Format;
use crate::render::page::Page;
use crate::render::table::fields_of;

/// What [`check_cnf`](crate::check_cnf()) found.
#[derive(Debug, Serialize)]
pub struct CnfRecord<'a> {
    #[serde(skip)]
    puzzle: &'a Puzzle,
    #[serde(skip)]
    report: &'a CnfReport,
    status: CnfStatus,
    complete: bool,
    reason: String,
    line: Option<u64>,
    allows: Option<Vec<Vec<Vec<usize>>>>,
    forbids: Option<&'a Grid>,
    numbering: Option<String>,
}

impl<'a> CnfRecord<'a> {
    /// `puzzle` is the one that the formula was judged against, unless the report has its own.
    pub fn new(puzzle: &'a Puzzle, report: &'a CnfReport) -> Self {
        let CnfReport { status, complete, line, .. } = *report;
        let puzzle = report.puzzle.as_ref().unwrap_or(puzzle);
        let shape = puzzle.shape();
        let listed = report.puzzle.as_ref().map(|_| "listed".to_owned());
        let allows = report.allows.as_ref().map(|digits| {
            let of_cell = |cell| digits[shape.index(cell)].into_iter().map(Digit::value).collect();
            shape
                .places()
                .map(|row| row.map(|place| place.map(of_cell).unwrap_or_default()).collect())
                .collect()
        });
        Self {
            puzzle,
            report,
            status,
            complete,
            reason: report.reason(),
            line,
            allows,
            forbids: report.forbids.as_ref(),
            numbering: report.numbering.map(|it| it.to_string()).or(listed),
        }
    }
}

impl View for CnfRecord<'_> {
    const COLUMNS: &'static [&'static str] =
        &["status", "complete", "reason", "line", "allows", "forbids", "numbering"];

    fn cells(&self, _: Unconfirmed<'_>) -> Map<String, Value> {
        let mut cells = fields_of(self);
        cells.insert("forbids".to_owned(), self.forbids.map(|grid| self.puzzle.spell(grid)).into());
        cells
    }

    fn write_text(&self, page: &mut Page<'_>) {
        let (puzzle, report, shape) = (self.puzzle, self.report, self.puzzle.shape());
        let name = page.info.label.map(|name| printable(name) + ": ").unwrap_or_default();
        let status = format!(
            "{name}{}{}",
            <&str>::from(self.status),
            if self.complete || self.status != CnfStatus::Correct { "" } else { " (sampled)" }
        );
        if page.format == Format::Line {
            return page.line(status);
        }
        page.lines((page.index > 1).then(String::new).into_iter().chain([status]));
        page.lines(report.slips.iter().map(|slip| sentence(slip)));
        let has_several = report.allows.iter().flatten().any(|digits| digits.len() > 1);
        let allowed = report.allows.as_ref().map(|digits| {
            let grid = Grid::from_digits(shape, digits.iter().map(|digits| digits.single()));

            puzzle.with_cells(grid, |cell| {
                if has_several { digits[shape.index(cell)] } else { puzzle.all_digits() }
            })
        });
        let forbidden =
            self.forbids.map(|grid| puzzle.with_cells(grid.clone(), |_| puzzle.all_digits()));
        for ((words, marked), shown) in
            [report.weakness.as_ref().zip(allowed), report.strength.as_ref().zip(forbidden)]
                .into_iter()
                .flatten()
        {
            page.line(printable(&sentence(words)));
            page.lines(grid::write::drawn(
                Figure { marked, every_candidate: has_several, ..Figure::puzzle(&shown) },
                page.color,
            ));
        }
        let remarks = report.remarks.iter().chain(&report.assumed);
        page.lines(remarks.map(|remark| printable(&sentence(remark))));
    }
}
