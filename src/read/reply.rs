//! Finds the grids in a reply, whatever reasoning, tags, Markdown, LaTeX or JSON stands around them.
//!
//! The puzzle's shape and alphabet are known, so nothing has to be guessed. A reply is cut into words and
//! cells. A grid is all its cells with no word among them, or a row on each line, or rows with their numbers.

use std::mem::take;

use crate::formats::look_alikes::normalize;
use crate::puzzle::{Digit, Grid, Puzzle};

/// After one of these, digits are a check of the answer and no row of it.
const OTHER_HOUSES: [&str; 7] = ["col", "column", "box", "boxe", "block", "subgrid", "region"];
const OWN_WORDS: [&str; 5] = ["row", "grid", "solution", "answer", "final"];
/// A longer line is no heading.
const LONGEST_HEADING: usize = 8;
/// The argument of these LaTeX commands is not shown.
const WITH_SETTING: [&str; 8] =
    ["begin", "end", "color", "textcolor", "cellcolor", "cline", "hspace", "phantom"];
/// These HTML tags may stand within a grid. Any other is a word.
const INLINE_TAGS: [&str; 9] = ["td", "th", "b", "i", "u", "em", "strong", "span", "font"];
const LINE_TAGS: [&str; 5] = ["tr", "br", "p", "li", "div"];

#[derive(Debug, PartialEq)]
enum Token<'a> {
    /// One or more, as bytes of a [`Grid`].
    Cells(Vec<u8>),
    /// Also a colon, which ends a label.
    Word(&'a str),
    LineBreak,
}

/// Every whole grid of the puzzle's shape, in order. It may have blanks.
pub(super) fn grids(reply: &str, puzzle: &Puzzle) -> Vec<Grid> {
    let shape = puzzle.shape();
    // A data set has millions of answers that are nothing but their digits.
    let is_digit = |byte: u8| (1..=shape.side()).contains(&usize::from(byte.wrapping_sub(b'0')));
    let is_plain =
        shape.lowest() == 1 && shape.side() <= 9 && puzzle.alphabet().symbols().is_none();
    if is_plain && reply.len() == shape.cell_count() && reply.bytes().all(is_digit) {
        return vec![Grid::from_values(shape, reply.bytes().map(|byte| byte - b'0').collect())];
    }
    let text = normalize(reply);
    let tokens = tokens(&text, puzzle);
    let mut found = unbroken(&tokens, shape.cell_count());
    if shape.is_one_grid() {
        found.extend(by_labels(&tokens, shape.rows(), shape.columns()));
        found.extend(by_rows(&tokens, shape.rows(), shape.columns()));
    }
    found.sort_by_key(|(end, _)| *end);
    found.dedup_by(|a, b| a.1 == b.1);
    found.into_iter().map(|(_, cells)| Grid::from_values(shape, cells)).collect()
}

fn tokens<'a>(text: &'a str, puzzle: &Puzzle) -> Vec<Token<'a>> {
    let is_symbol = |c: char| puzzle.alphabet().digit(c).is_some();
    let is_in_token = |c: char| c.is_ascii_alphanumeric() || c == '.' || c == '_' || is_symbol(c);
    let (mut rest, mut tokens) = (text, Vec::new());
    while let Some(first) = rest.chars().next() {
        let (token, length) = match first {
            _ if is_in_token(first) => {
                let text = rest.split(|c| !is_in_token(c)).next().unwrap_or(rest);
                (Some(cells(text, puzzle).map_or(Token::Word(text), Token::Cells)), text.len())
            }
            '\n' => (Some(Token::LineBreak), 1),
            '\\' => command(rest),
            '<' => tag(rest),
            _ if first.is_alphabetic() || ":=→>".contains(first) && !is_quoting(&tokens) => {
                (Some(Token::Word("")), first.len_utf8())
            }
            _ => (None, first.len_utf8()),
        };
        tokens.extend(token);
        rest = &rest[length..];
    }
    tokens
}

/// Whether a sign would start its line, as Markdown's quotes and borders do.
fn is_quoting(before: &[Token<'_>]) -> bool {
    before.last().is_none_or(|token| *token == Token::LineBreak)
}

fn cells(text: &str, puzzle: &Puzzle) -> Option<Vec<u8>> {
    let (alphabet, side) = (puzzle.alphabet(), puzzle.shape().side());
    let value = |digit: Option<Digit>, is_blank: bool| match digit {
        Some(digit) => (digit.value() <= side).then(|| digit.value() as u8),
        None => is_blank.then_some(0),
    };
    // A full stop ends a sentence or a list marker, and underscores emphasize, unless they are blanks among cells.
    let is_whole = [side, puzzle.shape().cell_count()].contains(&text.len());
    let bare = text.trim_end_matches('.').trim_matches('_');
    let text = if is_whole || bare.is_empty() || bare.contains(['.', '_']) { text } else { bare };
    if alphabet.is_packed(side) {
        return text.chars().map(|c| value(alphabet.digit(c), "._0".contains(c))).collect();
    }
    let digit = text.parse().ok().and_then(|number| alphabet.numbered(number));
    Some(vec![value(digit, text.chars().all(|c| "._0".contains(c)))?])
}

/// What starts with a backslash in LaTeX or a JSON string, and its length.
fn command(text: &str) -> (Option<Token<'_>>, usize) {
    let after = text.trim_start_matches('\\');
    let mut rest = after.trim_start_matches(|c: char| c.is_ascii_lowercase());
    let name = &after[..after.len() - rest.len()];
    let ends_line = name == "n" || name.is_empty() && text.len() - after.len() > 1;
    let settings = usize::from(WITH_SETTING.contains(&name));
    let has_columns =
        name == "begin" && ["{array}", "{tabular}"].iter().any(|it| rest.starts_with(it));
    for _ in 0..settings + usize::from(has_columns) {
        rest = after_braces(rest).unwrap_or(rest);
    }
    // LaTeX may follow a line break with a gap, as in `\\[4pt]`.
    let gap = rest
        .strip_prefix('[')
        .map(|it| it.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'));
    let after_gap = gap
        .and_then(|it| ["pt]", "ex]", "em]", "mm]"].iter().find_map(|unit| it.strip_prefix(unit)));
    (ends_line.then_some(Token::LineBreak), text.len() - after_gap.unwrap_or(rest).len())
}

/// How many bytes are searched for a closing brace or the end of a tag.
const LONGEST_MARKUP: usize = 300;

fn after_braces(text: &str) -> Option<&str> {
    let (inside, mut depth) = (text.strip_prefix('{')?, 1);
    let end = inside.bytes().take(LONGEST_MARKUP).position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })?;
    Some(&inside[end + 1..])
}

fn tag(text: &str) -> (Option<Token<'_>>, usize) {
    let inside = text[1..].trim_start_matches('/');
    let name = inside.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let end = text.bytes().take(LONGEST_MARKUP).skip(1).position(|byte| b"<>\n".contains(&byte));
    match end.filter(|&end| !name.is_empty() && text.as_bytes()[end + 1] == b'>') {
        None => (None, 1),
        Some(end) if INLINE_TAGS.contains(&name) => (None, end + 2),
        Some(end) if LINE_TAGS.contains(&name) => (Some(Token::LineBreak), end + 2),
        Some(end) => (Some(Token::Word(name)), end + 2),
    }
}

/// Each stretch between two words, with the place of its end.
fn stretches<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = (usize, &'a [Token<'a>])> {
    let mut end = 0;
    tokens.split(|token| matches!(token, Token::Word(_))).map(move |stretch| {
        end += stretch.len() + 1;
        (end - 1, stretch)
    })
}

fn parts<'a>(stretch: &'a [Token<'_>]) -> impl Iterator<Item = &'a [u8]> {
    stretch
        .iter()
        .filter_map(|token| if let Token::Cells(it) = token { Some(&it[..]) } else { None })
}

/// The grids whose cells follow each other: in one token, on one line, or over the lines of a paragraph.
fn unbroken(tokens: &[Token<'_>], count: usize) -> Vec<(usize, Vec<u8>)> {
    let lines = Vec::from_iter(tokens.split_inclusive(|token| *token == Token::LineBreak));
    let paragraphs = lines.split_inclusive(|line| line.len() == 1);
    let lengths: [Vec<usize>; 3] = [
        vec![1; tokens.len()],
        lines.iter().map(|line| line.len()).collect(),
        paragraphs.map(|lines| lines.iter().map(|line| line.len()).sum()).collect(),
    ];
    let mut found = Vec::new();
    for lengths in lengths {
        let mut start = 0;
        for length in lengths {
            for (end, stretch) in stretches(&tokens[start..start + length]) {
                let lines = stretch.split(|token| *token == Token::LineBreak);
                let lines = lines.filter(|line| !line.is_empty()).count();
                // A row on each line is left to `by_rows`, which skips lists of columns and boxes.
                if parts(stretch).map(<[u8]>::len).sum::<usize>() == count && lines * lines != count
                {
                    found.push((start + end, parts(stretch).flatten().copied().collect()));
                }
            }
            start += length;
        }
    }
    found
}

/// The grids whose rows come in order after labels such as `Row 1:` or `"row_1":`, however the lines are broken.
fn by_labels(tokens: &[Token<'_>], height: usize, width: usize) -> Vec<(usize, Vec<u8>)> {
    let (mut found, mut rows, mut label) = (Vec::new(), Vec::new(), None);
    for (end, stretch) in stretches(tokens) {
        let mut cells = Vec::<u8>::new();
        for line in stretch.split(|token| *token == Token::LineBreak) {
            if cells.len() < width {
                cells.extend(parts(line).flatten());
            }
        }
        if let Some(number) = label.take_if(|_| cells.len() == width) {
            rows.truncate(if number == rows.len() + 1 { number } else { 0 });
            rows.extend((number == rows.len() + 1).then_some(cells));
            if rows.len() == height && rows.iter().any(|row| *row != rows[0]) {
                found.push((end - stretch.len(), rows.concat()));
            }
        }
        label = match &tokens[end..] {
            [Token::Word(""), ..] => label,
            [Token::Word(word), Token::Cells(number), ..] if word.eq_ignore_ascii_case("row") => {
                number.first().map(|&number| number.into())
            }
            [Token::Word(word), ..] => word
                .to_lowercase()
                .strip_prefix("row")
                .and_then(|rest| rest.trim_start_matches('_').parse().ok()),
            _ => None,
        };
    }
    found
}

/// The grids that have a row on each line, with the place of their last token.
fn by_rows(tokens: &[Token<'_>], height: usize, width: usize) -> Vec<(usize, Vec<u8>)> {
    let (mut found, mut end) = (Vec::new(), 0);
    // An empty line or a border parts two blocks, which may be bands of one grid.
    let (mut blocks, mut block, mut is_check) = (Vec::<Vec<Vec<u8>>>::new(), Vec::new(), false);
    let mut last_row = 0;
    for line in tokens.split(|token| *token == Token::LineBreak).chain([&[][..]]) {
        let words = Vec::from_iter(line.iter().filter_map(|token| match token {
            Token::Word(word) if !word.is_empty() => Some(*word),
            _ => None,
        }));
        let row = row(line, width, blocks.iter().map(Vec::len).sum::<usize>() + block.len());
        end += line.len() + 1;
        is_check &= !has_any(&words, &OWN_WORDS);
        if let Some(row) = row.filter(|_| !is_check && !is_about_other_houses(&words)) {
            block.push(row);
            last_row = end - 1;
            continue;
        }
        blocks.extend((!block.is_empty()).then(|| take(&mut block)));
        while blocks.len() > 1 && blocks.iter().map(Vec::len).sum::<usize>() > height {
            blocks.remove(0);
        }
        let rows = blocks.concat();
        // One more row is the columns' numbers.
        if rows.len() >= height && rows.len() % height <= 1 {
            let grids = rows[rows.len() % height..].chunks(height);
            let differ = |rows: &&[Vec<u8>]| rows.iter().any(|row| *row != rows[0]);
            found.extend(grids.filter(differ).map(|rows| (last_row, rows.concat())));
        }
        if rows.len() >= height || !words.is_empty() {
            blocks.clear();
        }
        if !words.is_empty() && line.len() < width + LONGEST_HEADING {
            is_check = words.len() <= LONGEST_HEADING && is_about_other_houses(&words);
        }
    }
    found
}

fn has_any(words: &[&str], names: &[&str]) -> bool {
    let stem =
        |word: &str| word.trim_end_matches(|c: char| !c.is_alphabetic() || c == 's').to_lowercase();
    words.iter().any(|word| names.contains(&&*stem(word)))
}

fn is_about_other_houses(words: &[&str]) -> bool {
    let first = &words[..words.len().min(1)];
    has_any(first, &["c"]) && words.len() == 1
        || has_any(first, &OTHER_HOUSES)
        || has_any(words, &OTHER_HOUSES) && !has_any(words, &OWN_WORDS)
}

/// The row on a line, if it has one. So many rows stand `above` it.
fn row(line: &[Token<'_>], width: usize, above: usize) -> Option<Vec<u8>> {
    let row = |(_, stretch): (_, &[Token<'_>])| {
        let is_label = |first: &[u8]| matches!(first, [k] if usize::from(*k).abs_diff(above) <= 1);
        let cells = Vec::from_iter(parts(stretch).flatten().copied());
        match cells.len().checked_sub(width)? {
            0 => Some(cells),
            1 if parts(stretch).next().is_some_and(is_label) => Some(cells[1..].to_vec()),
            _ => None,
        }
    };
    // In `8 . . → 8 1 2, which has 1 2 8`, the row is the last list that is not sorted.
    let rows = Vec::from_iter(stretches(line).filter_map(row));
    rows.iter().rfind(|row| !row.is_sorted()).or(rows.first()).cloned()
}
