//! A line without what may stand around its content: quoting, Markdown, LaTeX and comments.

use std::borrow::Cow;
use std::sync::OnceLock;

use regex_lite::{Captures, Regex};

use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::row::{self, LONGEST_PACKED_ROW};
use crate::formats::look_alikes::normalize;
use crate::formats::{killer_line, settings};
use crate::puzzle::{Layout, Shape};

/// One line of the input, taken apart.
pub(super) struct Line<'a> {
    pub raw: Field<'a>,
    plain: Cow<'a, str>,
    /// Where a remark such as `# row 1` starts.
    remark_at: usize,
    pub settings: Option<Field<'a>>,
}

impl<'a> Line<'a> {
    pub fn new(raw: &'a OwnedField) -> Self {
        let (content, settings) = settings::split(raw.field());
        let plain = strip(normalize(content.text));
        // In a condition, `<-2` is "less than minus two".
        let arrow = Some(" <-").filter(|_| !plain.contains("require "));
        let starts = [" #", "\t#", " //"].into_iter().chain(arrow);
        let remark_at = starts.filter_map(|start| plain.find(start)).min().unwrap_or(plain.len());
        Self { raw: raw.field(), plain, remark_at, settings }
    }

    /// Without markup and settings.
    pub fn whole(&self) -> Field<'_> {
        Field { text: &self.plain, ..self.raw }
    }

    /// Without its remark, too.
    pub fn bare(&self) -> Field<'_> {
        self.whole().part(0, self.remark_at)
    }

    pub fn is_comment(&self) -> bool {
        self.settings.is_none() && comment(self.whole()).is_some()
    }

    /// The remark, with the sign that starts it.
    pub fn remark(&self) -> Field<'_> {
        self.whole().after(self.remark_at).trim_by(char::is_whitespace)
    }
}

/// The text of a line that is all comment.
pub(super) fn comment(line: Field<'_>) -> Option<Field<'_>> {
    const SPREADSHEET_ERRORS: [&str; 6] =
        ["#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!"];
    let line = line.trim_by(|c| c.is_whitespace() || c == '"');
    let start = ["#", "//", "%", "$ ", "<-"].into_iter().find(|start| line.text.starts_with(start));
    let start = start.or((line.text == "$").then_some("$"))?;
    let is_error = SPREADSHEET_ERRORS.iter().any(|error| line.text.starts_with(error));
    (!is_error).then(|| line.after(start.len()).trim_by(char::is_whitespace))
}

/// Blanks out markup, so that what is left keeps its columns.
fn strip(mut line: Cow<'_, str>) -> Cow<'_, str> {
    const LATEX: &str = "\\";
    /// Each with some signs, of which it needs one. Only what its groups match is kept.
    #[rustfmt::skip]
    const MARKUP: [(&[&str], &str); 7] = [
        // The name before a long string is no part of its first line.
        (&["'''", "\"\"\""], r#"^.*= (?:'''|""")|^([^"]*)"""([^"]*)$|'''"#),
        (&["```", "code]", ">"], r"```|\[/?code\]|</?pre>|<br>|<b>(\w{1,2})</b>|^[> ]*>"),
        // Among packed cells, `*` is a blank.
        (&["**"], r"(^|[\s|,&])\*\*(\w{1,2})\*\*([\s|,&])|([\s|,&])\*\*(\w{1,2})\*\*$"),
        (&["**"], r"(^|\s)\*\*([^*\s]{36,})\*\*"),
        (&[LATEX], r"\\(?:boxed|(?:text)?color\{\w+\}|text|textbf|mathbf)\{([^{}]*)\}"),
        (&[LATEX, "$$"], r"\\(?:begin\{\w+\}(?:\{[^{}]*\})?|end\{\w+\}\}*|boxed\{|phantom\{\w\}|hline|[\\\[\] ,;])|\$\$"),
        // LaTeX's sudoku blocks end a row with `|.`.
        (&["|."], r"^(\s*\|.*\|)\.\s*$"),
    ];
    static PATTERNS: [OnceLock<Regex>; MARKUP.len()] = [const { OnceLock::new() }; MARKUP.len()];
    if line.starts_with("{\"") || line.starts_with("[{") || killer_line::is_pointed(line.trim()) {
        return line;
    } else if line.trim() == "\\hline" {
        return "+---+".into();
    }
    let blank = |found: &Captures<'_>| {
        let start = found.get(0).map_or(0, |all| all.start());
        let is_kept =
            |at| found.iter().skip(1).flatten().any(|it| it.range().contains(&(start + at)));
        found[0].char_indices().map(|(at, c)| if is_kept(at) { c } else { ' ' }).collect::<String>()
    };
    let may_be_latex = line.contains(" & ")
        || line.contains('&') && line.contains("\\\\")
        || line.trim_start().starts_with(['\\', '$']);
    // Markup may be nested, or share a space with the next.
    for ((signs, pattern), compiled) in MARKUP.iter().zip(&PATTERNS).flat_map(|it| [it; 2]) {
        if signs.iter().any(|&sign| line.contains(sign) && (sign != LATEX || may_be_latex)) {
            let pattern =
                compiled.get_or_init(|| Regex::new(pattern).expect("the pattern is valid"));
            line = pattern.replace_all(&line, blank).into_owned().into();
        }
    }
    if is_row_with_filler(&line) { line.replace('#', " ").into() } else { line }
}

/// Whether `#` fills the gaps between overlapping grids, and starts no comment.
fn is_row_with_filler(line: &str) -> bool {
    let symbols = || line.chars().filter(|&c| !row::is_bar(c) && !" ,\t".contains(c));
    ["# #", "###", "#,#"].iter().any(|filler| line.contains(filler))
        && symbols().all(|c| c.is_ascii_digit() || "#.".contains(c))
        && symbols().filter(|&c| c != '#').count() >= Shape::CLASSIC.side()
        && Layout::ALL.iter().any(|layout| layout.shape().columns() == symbols().count())
}

/// The cells on a line of code or output that holds one row: `[5, 3, 0, 0]`, `row0 = (5, 3, 0, 0)`
/// or `"53.." +`.
pub(super) fn row_in_code(line: Field<'_>) -> Option<Field<'_>> {
    let (openers, closers, text) = (['[', '(', '{'], [']', ')', '}'], line.text);
    let (start, end) = match text.rfind(openers) {
        Some(open) => (open + 1, open + text[open..].find(closers)?),
        None if text.contains(['=', '+']) && text.matches('"').count() == 2 => {
            (text.find('"')? + 1, text.rfind('"')?)
        }
        None => return None,
    };
    let (before, inside, after) = (&text[..start - 1], line.part(start, end), &text[end + 1..]);
    let (fields, is_alone) = (row::fields(inside), before.trim().is_empty());
    let is_wrapped = text.matches(openers).count() == text.matches(closers).count()
        && !before.contains([',', '"'])
        && after.chars().all(|c| closers.contains(&c) || " \t,;+".contains(c))
        && (is_alone
            || fields.len() <= LONGEST_PACKED_ROW && !before.contains('.')
            || before.ends_with('('));
    // In prose, `(2026)` is a year.
    let is_list = fields.len() >= Shape::MIN_SIDE || is_alone || !text.contains(openers);
    let is_short =
        |field: &Field<'_>| field.width() < Shape::MIN_SIDE.pow(2) || field.text.contains("e+");
    let is_row =
        !inside.text.contains(':') && !inside.text.contains("...,") && row::is_row(inside, None);
    (is_wrapped && is_list && fields.iter().all(is_short) && is_row).then_some(inside)
}

/// Splits a row from the text on its line: a legend beside a drawn grid, or the command whose
/// quoted argument the row starts or ends.
pub(super) fn split_aside(line: Field<'_>) -> Option<(Field<'_>, Field<'_>)> {
    let is_word = |text: &&str| {
        let word = Field { text: text.trim_matches(|c: char| c.is_ascii_punctuation()), ..line };
        word.text.chars().all(char::is_alphabetic)
            && word.text.contains(|c: char| c.is_lowercase() && c != 'x')
            && !word.is_cell()
    };
    let first_word = |text: Field<'_>| {
        text.text.split_whitespace().find(is_word).map(|word| line.range_of(word).start)
    };
    // A row or a border beyond doubt, and no year or underlining.
    let is_grid = |row: Field<'_>| match row::border(row.text) {
        Some(_) => row.text.trim().contains(|c| !row.text.trim().starts_with(c)),
        None => {
            row::is_row(row, None)
                && (row.text.contains([' ', ',', '|']) || row.width() >= Shape::CLASSIC.side())
        }
    };
    let quoted = || {
        let [(at, _)] = line.text.match_indices(['"', '\'']).collect::<Vec<_>>()[..] else {
            return None;
        };
        let (before, after) = (line.part(0, at), line.after(at + 1));
        [(after, before), (before, after)].into_iter().find(|&(row, text)| {
            first_word(row).is_none() && first_word(text).is_some() && is_grid(row)
        })
    };
    // Beyond a whole frame, even a number is no cell.
    let beyond_frame = || {
        let (frame, beyond) = line.text.trim_end().rsplit_once("   ")?;
        let is_frame = frame.trim().starts_with(row::is_bar) && frame.trim().ends_with(row::is_bar);
        (is_frame
            && frame.matches(row::is_bar).count() >= Shape::MIN_SIDE
            && !beyond.contains(|c| row::is_bar(c) || c == ' '))
        .then_some(frame.len())
    };
    quoted().or_else(|| {
        let gap = beyond_frame().or_else(|| line.text[..first_word(line)?].rfind("  "))?;
        let row = line.part(0, line.text[..gap].trim_end().len());
        is_grid(row).then(|| (row, line.after(gap).trim()))
    })
}
