//! Reads a rule: its name, any numbers, then its cells; or else a statement of the rule language.

use super::givens;
use crate::formats::ReadError;
use crate::formats::error::Place;
use crate::formats::field::Field;
use crate::puzzle::{
    BUILT_IN_RULES, Form, MOST_NESTED, Pattern, Puzzle, PuzzleError, Rule, RuleKind, Shape,
    Statement, SyntaxError, Word, code_of, is_built_in_name, is_keyword, parse_cell_name, quote,
};

pub(super) type Read<T> = Result<T, ReadError>;

/// A name has up to this many words, which may stand apart.
const MOST_WORDS: usize = 3;

/// The longest name that the text starts with, and what follows it.
pub(crate) fn split_name(text: Field<'_>) -> Option<(&'static RuleKind, Field<'_>)> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    let length = text.text.find(|c| !is_in_name(c) && c != ' ').unwrap_or(text.text.len());
    let ends =
        text.text[..length].match_indices(' ').map(|(at, _)| at).chain([length]).take(MOST_WORDS);
    let named = ends.filter_map(|end| Some((RuleKind::named(&text.text[..end])?, end)));
    let (kind, end) =
        named.last().filter(|_| text.text.starts_with(|c: char| c.is_ascii_alphabetic()))?;
    Some((kind, text.after(end + usize::from(text.text[end..].starts_with(':')))))
}

/// The words of a list. A comma parts them as a space does, and a stroke is a word by itself.
pub(super) fn words(text: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    let around_strokes = text.split(|c| c.is_whitespace() || c == ',').flat_map(|word| {
        let pieces = word.text.split_inclusive('/').flat_map(|piece| {
            let (before, stroke) = piece.split_at(piece.find('/').unwrap_or(piece.len()));
            [before, stroke]
        });
        pieces.scan(word.place, |place, text| {
            let own = *place;
            *place = Place { column: own.column + text.chars().count(), ..own };
            Some(Field { text, place: own })
        })
    });
    around_strokes.map(|word| word.trim_by(|c| c == ':')).filter(|word| !word.text.is_empty())
}

/// Why a text that starts with no rule's name is none, with the nearest name.
pub(crate) fn unknown(text: &str) -> String {
    let word = text
        .split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_'))
        .next()
        .unwrap_or_default();
    if word.is_empty() || parse_cell_name(word).is_some() || word.starts_with(char::is_numeric) {
        return format!(
            "{} does not start with a rule's name; a condition needs `require` before it",
            quote(text)
        );
    }
    let later = text.split(' ').skip(1).filter_map(RuleKind::named).find(|kind| !kind.is_everyday);
    match (later, RuleKind::nearest(word)) {
        (Some(kind), _) => format!(
            "{} stands before the rule's name: expected a line such as `{}`",
            quote(word),
            kind.example()
        ),
        (_, (edits, kind)) if 2 * edits <= word.len() || !text.contains(char::is_numeric) => {
            format!(
                "{} is no rule's name; the nearest is `{}`, as in `{}`",
                quote(word),
                kind.name,
                kind.example()
            )
        }
        _ => format!(
            "{} names a cell, but is no rule; if it is a comment, put `#` before it",
            quote(text)
        ),
    }
}

/// Adds what a line states, or several lines in braces. It may have comments.
pub(crate) fn apply(line: Field<'_>, puzzle: &mut Puzzle) -> Read<()> {
    let (first, mut kept) = (puzzle.rules().len(), line);
    if let Err(error) = add(line, puzzle) {
        // Where nothing has a name, words after `//` are a remark, and no division.
        let remark = [" //", " <-"].into_iter().filter_map(|start| line.text.find(start)).min();
        kept = line.part(0, remark.filter(|_| !puzzle.has_names()).ok_or_else(|| error.clone())?);
        let compares = kept.text.contains(['=', '<', '>', '≠', '≤', '≥', '}']);
        compares.then(|| add(kept, puzzle).ok()).flatten().ok_or(error)?;
    }
    let text = if first < puzzle.rules().len() {
        kept.text
    } else {
        &kept.text[code_of(kept.text).len()..]
    };
    if !text.is_empty() {
        puzzle.keep_text(first, text.trim());
    }
    Ok(())
}

fn add(line: Field<'_>, puzzle: &mut Puzzle) -> Read<()> {
    let code = line.part(0, code_of(line.text).trim_end().len());
    if let Some(givens) = givens::on_line(code.text) {
        return givens::add(&givens, code, puzzle);
    }
    let mut words = code.text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_'));
    let name = words.next().unwrap_or_default();
    let may_hide_rules = puzzle.defines(name) || name == "either" && puzzle.has_names();
    let named = split_name(code).filter(|_| !may_hide_rules && !line.text.contains('\n'));
    let statement = || line.text.parse::<Statement>();
    if let Some((kind, rest)) = named {
        let may_be_statement = puzzle.has_names()
            || code.text.contains(['(', '['])
            || words.any(|word| {
                is_built_in_name(word) || is_keyword(word) && word != "require" && word != name
            });
        match read(code, puzzle.shape(), 0) {
            Ok(rules) => return add_named(code, &kind.form, rules, rest, puzzle),
            Err(error)
                if !may_be_statement || statement().is_ok_and(|it| !it.has_expressions()) =>
            {
                return Err(error);
            }
            Err(_) => {}
        }
    } else if !puzzle.has_names()
        && !is_keyword(name)
        && !BUILT_IN_RULES.contains(&name)
        && !line.text.contains(['{', '\n'])
    {
        return Err(line.place.error(unknown(code.text)));
    }
    let statement = statement().map_err(|error| at_fault(line, &error))?;
    puzzle.add_rule(Rule::Statement(statement)).map_err(|error| misfit(code, line, &error))
}

fn at_fault(text: Field<'_>, error: &SyntaxError) -> ReadError {
    text.after_lines(error.offset()).place.error(error)
}

/// The error's offset, if it has one, is one into `text`.
fn misfit(line: Field<'_>, text: Field<'_>, error: &PuzzleError) -> ReadError {
    match error.offset().filter(|&at| text.text.is_char_boundary(at)) {
        Some(at) => text.after_lines(at).place.error(error),
        None => line.place.error(format!("{} does not fit: {error}", quote(line.text))),
    }
}

/// `rest` is what follows the name.
fn add_named(
    line: Field<'_>,
    form: &Form,
    rules: Vec<Rule>,
    rest: Field<'_>,
    puzzle: &mut Puzzle,
) -> Read<()> {
    let misfit = |error: PuzzleError| match form {
        Form::Either => line.place.error(format!("{} does not fit: {error}", quote(line.text))),
        _ => misfit(line, rest, &error),
    };
    if let &Form::Named(named) = form {
        return puzzle.add_named_rule(named).map_err(misfit);
    }
    for rule in rules {
        match (form, rule) {
            // Most formats have room for a given or for marks, so marks against a given stay a rule.
            (Form::Candidates, Rule::Among(cell, digits))
                if puzzle.givens().get(cell).is_none_or(|given| digits.contains(given)) =>
            {
                puzzle.restrict(cell, digits)
            }
            // An option or a settings comment may have said it too.
            (Form::Alone(_), rule) if puzzle.rules().contains(&rule) => {}
            (_, rule) => puzzle.add_rule(rule).map_err(misfit)?,
        }
    }
    Ok(())
}

pub(crate) fn read<'a>(line: Field<'a>, shape: Shape, depth: usize) -> Read<Vec<Rule>> {
    let (kind @ RuleKind { name, form, .. }, rest) =
        split_name(line).ok_or_else(|| line.place.error(unknown(line.text)))?;
    let (pattern, rest) = match form {
        Form::Require => {
            return Ok(vec![Rule::Require(
                rest.text.parse().map_err(|error| at_fault(rest, &error))?,
            )]);
        }
        Form::Either => return Ok(vec![Rule::Either(branches(kind, rest, shape, depth + 1)?)]),
        Form::Named(_) if depth > 0 => {
            return Err(line.place.error(format!(
                "`{name}` is for the whole grid, and cannot be one of several choices"
            )));
        }
        Form::Regex | Form::Automaton => {
            let (text, cells) = split_pattern(rest, matches!(form, Form::Regex));
            let pattern = if matches!(form, Form::Regex) {
                Pattern::regex(text.text)
            } else {
                Pattern::automaton(text.text)
            };
            (Some(pattern.map_err(|error| at_fault(text, &error))?), cells)
        }
        _ => (None, rest),
    };
    let word = |word: Field<'a>| Word {
        text: word.text.into(),
        at: rest.range_of(word.text).start,
        may_be_extra: false,
    };
    kind.read(pattern, words(rest).map(word), rest.text.trim_end().len(), shape)
        .map_err(|error| at_fault(rest, &error))
}

/// A regex is one word, which may be quoted. An automaton runs up to the first cell or break.
fn split_pattern(text: Field<'_>, is_regex: bool) -> (Field<'_>, Field<'_>) {
    let text = text.trim_by(char::is_whitespace);
    let end = if is_regex {
        text.text.find(char::is_whitespace)
    } else {
        let mut spaces = text.text.match_indices(' ').map(|(at, _)| at);
        spaces.find(|at| text.text[at + 1..].starts_with(['r', 'R', '/']))
    };
    let end = end.unwrap_or(text.text.len());
    (text.part(0, end).trim(), text.after(end))
}

/// `{ rule; rule } or { rule }`.
fn branches(kind: &RuleKind, text: Field<'_>, shape: Shape, depth: usize) -> Read<Vec<Vec<Rule>>> {
    let mut rest = text.trim_by(char::is_whitespace);
    if depth > MOST_NESTED {
        return Err(rest.place.error(format!("the nesting is past the limit of {MOST_NESTED}")));
    }
    let expected = |text: Field<'_>, what: &str| {
        text.place.error(format!("expected {what}, as in `{}`", kind.example()))
    };
    let mut branches = Vec::new();
    while !rest.text.is_empty() {
        if !branches.is_empty() {
            let is_joined = rest.text.get(..2).is_some_and(|word| word.eq_ignore_ascii_case("or"));
            rest = is_joined
                .then(|| rest.after(2).trim_by(char::is_whitespace))
                .ok_or_else(|| expected(rest, "`or`"))?;
        }
        let (lines, after) =
            braced(rest).ok_or_else(|| expected(rest, "rules between `{` and `}`"))?;
        let rules = lines
            .into_iter()
            .filter(|line| !line.is_empty())
            .map(|line| read(line.trim_by(char::is_whitespace), shape, depth));
        branches.push(rules.collect::<Read<Vec<_>>>()?.concat());
        rest = after.trim_by(char::is_whitespace);
    }
    Ok(branches)
}

/// The rules in the braces that the text starts with, and what follows those.
fn braced(text: Field<'_>) -> Option<(Vec<Field<'_>>, Field<'_>)> {
    let (mut lines, mut rest, mut start, mut depth) =
        (Vec::new(), text.text.starts_with('{').then(|| text.after(1))?, 1, 0usize);
    for (at, sign) in text.text.match_indices(['{', '}', ';']) {
        depth = depth + usize::from(sign == "{") - usize::from(sign == "}");
        if depth == 0 || depth == 1 && sign == ";" {
            lines.push(rest.part(0, at - start));
            (rest, start) = (rest.after(at + 1 - start), at + 1);
        }
        if depth == 0 {
            return Some((lines, rest));
        }
    }
    None
}
