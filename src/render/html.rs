//! The `html` format: a booklet in one file, with no script and nothing to fetch.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::page::Page;
use super::svg;
use crate::formats::Figure;
use crate::formats::escape::printable;
use crate::formats::svg::BOOKLET;
use crate::logic::{Level, capitalized};

/// A page fits both A4 and Letter.
const STYLE: &str = "\
@page { margin: 12mm }
body { margin: 0; font: 11pt Helvetica, Arial, sans-serif }
.page { display: flex; flex-direction: column; width: 186mm; min-height: 250mm; margin: auto }
.page + .page { break-before: page }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 8mm; min-height: 12mm; margin: 0 3mm }
header > * { margin: 0; font-size: 1.4em; overflow-wrap: anywhere }
header p { font-size: 0.9em; color: #555 }
main { display: grid; flex: 1; grid-template-columns: repeat(var(--columns), minmax(0, 1fr)); gap: 3mm 4mm; align-content: start }
footer { text-align: center; font-size: 0.9em }
section { width: 100%; max-width: calc(var(--height) + 25mm); margin: 0 auto; text-align: center }
h3 { display: flex; justify-content: space-between; gap: 1em; max-width: var(--height); margin: 0 auto; padding: 0 2mm; box-sizing: border-box; font-size: 1em }
h3 span { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
h3 small { font-size: 1em; font-weight: normal; white-space: nowrap }
section p { margin: 1mm 3mm; text-align: left }
svg { display: block; width: 100%; height: auto; max-height: var(--height) }
.of-1 { --columns: 1; --height: 215mm }
.of-2 { --columns: 1; --height: 108mm }
.of-4 { --columns: 2; --height: 108mm }
.of-6 { --columns: 2; --height: 69mm }
.of-12 { --columns: 3; --height: 50mm; font-size: 9pt }
@media screen { .page { margin: 6mm auto; padding: 8mm; border: 1px solid #ccc } }
";

/// With more columns than this, a grid has a page to itself unless the booklet says otherwise.
const MOST_COLUMNS: usize = 12;

/// How many puzzles a page of a booklet has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum PerPage {
    /// The width of the page
    #[cfg_attr(feature = "cli", value(name = "1"))]
    One = 1,
    /// One above the other
    #[cfg_attr(feature = "cli", value(name = "2"))]
    Two = 2,
    /// Two rows of two
    #[cfg_attr(feature = "cli", value(name = "4"))]
    Four = 4,
    /// Three rows of two
    #[cfg_attr(feature = "cli", value(name = "6"))]
    Six = 6,
}

/// How HTML is laid out. [`Writer::booklet`](crate::Writer::booklet) takes it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Booklet {
    /// It stands on every page.
    pub title: Option<String>,
    /// The default is four, or one for a grid of more than 12 columns.
    pub per_page: Option<PerPage>,
}

/// One puzzle's part of a booklet, as HTML.
#[derive(Debug, Default)]
pub(crate) struct Section {
    pub puzzle: Vec<u8>,
    pub solution: Vec<u8>,
    pub level: Option<Level>,
}

const LARGE: &str = r#"<section class="large">"#;

impl Booklet {
    pub(crate) fn html(&self, sections: &[Section]) -> Vec<u8> {
        let mut html = Vec::new();
        self.write(sections, &mut html).expect("writing to memory cannot fail");
        html
    }

    /// If the puzzles come from easy to hard, each level gets a heading and starts a page.
    fn write(&self, sections: &[Section], out: &mut dyn Write) -> io::Result<()> {
        let title = escape(printable(self.title.as_deref().unwrap_or("Sudoku"))).into_owned();
        writeln!(
            out,
            "{BOOKLET}\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>"
        )?;
        let mut runs: Vec<_> =
            sections.chunk_by(|a, b| a.level == b.level).map(|run| (run[0].level, run)).collect();
        let is_mixed =
            (0..runs.len()).any(|k| runs[..k].iter().any(|earlier| earlier.0 >= runs[k].0));
        if is_mixed {
            runs = vec![(None, sections)];
        }
        let is_large = |html: &[u8]| html.starts_with(LARGE.as_bytes());
        let mut parts = Vec::new();
        for (level, run) in runs {
            let per_page = |html| {
                self.per_page.map_or(if is_large(html) { 1 } else { 4 }, |count| count as usize)
            };
            let grids: Vec<_> = run
                .iter()
                .map(|section| (&section.puzzle[..], per_page(&section.puzzle)))
                .collect();
            parts.push((level.map(|level| capitalized(level.name())), grids));
        }
        let solutions =
            sections.iter().map(|section| &section.solution[..]).filter(|html| !html.is_empty());
        parts.push((
            Some("Solutions".to_owned()),
            solutions.map(|html| (html, if is_large(html) { 4 } else { 12 })).collect(),
        ));

        let mut number = 0;
        for (mut heading, grids) in parts {
            for page in grids.chunk_by(|a, b| a.1 == b.1).flat_map(|alike| alike.chunks(alike[0].1))
            {
                number += 1;
                let title = if number == 1 {
                    format!("<h1>{title}</h1>")
                } else {
                    format!("<p>{title}</p>")
                };
                let heading =
                    heading.take().map(|heading| format!("<h2>{heading}</h2>")).unwrap_or_default();
                writeln!(
                    out,
                    "<div class=\"page\"><header>{title}{heading}</header>\n<main class=\"of-{}\">",
                    page[0].1
                )?;
                page.iter().try_for_each(|(html, _)| out.write_all(html))?;
                writeln!(out, "</main><footer>{number}</footer></div>")?;
            }
        }
        writeln!(out, "</body>\n</html>")
    }
}

impl Page<'_> {
    /// A numbered puzzle under its title and a remark, such as its level, and above its rules.
    pub(crate) fn printable(&mut self, figure: Figure<'_>, remark: &str) {
        self.printable_with(figure, remark, &[]);
    }

    /// The same, with paragraphs below it.
    pub(super) fn printable_with(&mut self, figure: Figure<'_>, remark: &str, text: &[String]) {
        let figure = Figure { unconfirmed: self.info.unconfirmed, ..figure };
        let is_large = figure.puzzle.shape().columns() > MOST_COLUMNS || !text.is_empty();
        let mut picture = match figure.solution {
            Some(_) => svg::bare(figure),
            None => svg::titled(None, self.info.label, self.info.credits, figure),
        };
        picture.extend(text.iter().map(|line| format!("<p>{}</p>", escape(printable(line)))));
        self.section(is_large, remark, picture);
    }

    pub(super) fn section(&mut self, is_large: bool, remark: &str, picture: Vec<String>) {
        let (start, index) = (if is_large { LARGE } else { "<section>" }, self.index);
        let title = escape(printable(self.info.label.unwrap_or_default())).into_owned();
        self.line(format_args!(
            "{start}<h3><span>{index}. {title}</span><small>{}</small></h3>",
            escape(remark)
        ));
        self.lines(picture);
        self.line("</section>");
    }
}
