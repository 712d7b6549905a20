//! The summaries of a comparison, as a table or a plot.

use std::io::{self, Write};

use super::format::Format;
use super::svg::cactus_plot;
use super::table::{cell, fields_of, write_cells};
use crate::compare::Summary;
use crate::formats::escape::{printable, write_json};

/// Writes a line for each summary: as JSON, as CSV for [`Format::Table`] and [`Format::Csv`], or else in aligned
/// columns. [`Format::Svg`] draws a cactus plot.
///
/// # Errors
/// If writing fails.
pub fn write_comparison(
    summaries: &[Summary],
    format: Format,
    mut out: impl Write,
) -> io::Result<()> {
    let mut text = Vec::new();
    match format {
        Format::Svg => text.extend(cactus_plot(summaries).bytes()),
        Format::Json => summaries.iter().for_each(|summary| {
            write_json(&mut text, summary);
            text.push(b'\n');
        }),
        Format::Table | Format::Csv => {
            summaries.iter().take(1).for_each(|first| {
                write_cells(&mut text, fields_of(first).into_iter().map(|(name, _)| name))
            });
            summaries
                .iter()
                .for_each(|summary| write_cells(&mut text, fields_of(summary).values().map(cell)));
        }
        _ => text.extend(aligned(summaries).bytes()),
    }
    out.write_all(&text)
}

fn aligned(summaries: &[Summary]) -> String {
    const HEADINGS: [&str; 10] = [
        "solver",
        "encoding",
        "amo",
        "simplify",
        "solved",
        "unknown",
        "PAR-2 s",
        "median s",
        "variables",
        "clauses",
    ];
    let row = |summary: &Summary| {
        let Summary { solved, unknown, par2, median_seconds, variables, clauses, .. } = summary;
        let numbers = [
            solved.to_string(),
            unknown.to_string(),
            format!("{par2:.4}"),
            format!("{median_seconds:.4}"),
            variables.to_string(),
            clauses.to_string(),
        ];
        summary.combination.names().map(printable).into_iter().chain(numbers).collect()
    };
    let rows: Vec<Vec<String>> = [HEADINGS.map(str::to_owned).to_vec()]
        .into_iter()
        .chain(summaries.iter().map(row))
        .collect();
    let pad = |(column, text): (usize, &String)| {
        let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        if column < 4 { format!("{text:width$}") } else { format!("{text:>width$}") }
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ") + "\n")
        .collect()
}
