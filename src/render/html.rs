//! The `html` format: a booklet in one file, with no script and nothing to fetch.

use quick_xml::escape::escape;

use super::page::Page;
use super::svg;
use crate::formats::Figure;
use crate::formats::escape::printable;
use crate::formats::svg::BOOKLET;

const HEAD: &str = r#"
<html lang="en">
<head>
<meta charset="utf-8">
<title>Sudoku</title>
<style>
@page { margin: 12mm }
body { max-width: 186mm; margin: auto; font: 11pt Helvetica, Arial, sans-serif }
section { display: inline-block; box-sizing: border-box; width: 49%; padding: 0 2mm 5mm; vertical-align: top; break-inside: avoid }
section.large { width: 100% }
h2 { margin: 0 3mm; font-size: 1em; overflow-wrap: anywhere }
h2 small { float: right; margin-left: 1em; font-size: 1em; font-weight: normal }
p { margin: 1mm 3mm }
svg { width: 100%; height: auto; max-height: 225mm }
h1 { margin: 0 5mm 4mm; font-size: 1.4em; break-before: page }
h1 ~ section { width: 32% }
h1 ~ section.large { width: 49% }
</style>
</head>
<body>
"#;

/// What comes before the first puzzle.
pub(crate) fn start() -> String {
    [BOOKLET, HEAD].concat()
}

/// What follows the last puzzle.
pub(crate) fn end(solutions: &[u8]) -> Vec<u8> {
    let heading = if solutions.is_empty() { "" } else { "<h1>Solutions</h1>\n" };
    [heading.as_bytes(), solutions, b"</body>\n</html>\n"].concat()
}

/// With more columns than this, a grid takes the width of the page.
const MOST_COLUMNS: usize = 12;

impl Page<'_> {
    /// A numbered puzzle under its title and a remark, such as its level, and above its rules.
    pub(crate) fn printable(&mut self, figure: Figure<'_>, remark: &str) {
        self.printable_with(figure, remark, &[]);
    }

    /// The same, with paragraphs below it.
    pub(super) fn printable_with(&mut self, figure: Figure<'_>, remark: &str, text: &[String]) {
        let figure = Figure { unread: self.info.unread, ..figure };
        let is_large = figure.puzzle.shape().columns() > MOST_COLUMNS;
        let mut picture = match figure.solution {
            Some(_) => svg::bare(figure),
            None => svg::titled(None, self.info.label, self.info.credits, figure),
        };
        picture.extend(text.iter().map(|line| format!("<p>{}</p>", escape(printable(line)))));
        self.section(is_large, remark, picture);
    }

    pub(super) fn section(&mut self, is_large: bool, remark: &str, picture: Vec<String>) {
        let (class, index) = (if is_large { r#" class="large""# } else { "" }, self.index);
        let title = escape(printable(self.info.label.unwrap_or_default())).into_owned();
        self.line(format_args!(
            "<section{class}><h2><small>{}</small>{index}. {title}</h2>",
            escape(remark)
        ));
        self.lines(picture);
        self.line("</section>");
    }
}
