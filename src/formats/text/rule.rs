//! Reads a rule: its name, any numbers, then its cells.

use super::operands::{Operands, Read};
use crate::formats::error::quote;
use crate::formats::field::Field;
use crate::puzzle::{
    Form, Line, MOST_NESTED, Pattern, Puzzle, Rule, RuleKind, Shape, SyntaxError, parse_cell_name,
};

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

/// Adds what a line states.
pub(crate) fn apply(line: Field<'_>, puzzle: &mut Puzzle) -> Read<()> {
    let rules = read(line, puzzle.shape(), 0)?;
    let misfit = |error| line.place.error(format!("{} does not fit: {error}", quote(line.text)));
    let form = split_name(line).map(|(kind, _)| &kind.form);
    if let Some(&Form::Named(named)) = form {
        return puzzle.add_named_rule(named).map_err(misfit);
    }
    for rule in rules {
        match (form, rule) {
            // Most formats have room for a given or for marks, so marks against a given stay a rule.
            (Some(Form::Candidates), Rule::Among(cell, digits))
                if puzzle.givens().get(cell).is_none_or(|given| digits.contains(given)) =>
            {
                puzzle.restrict(cell, digits)
            }
            // An option or a settings comment may have said it too.
            (Some(Form::Alone(_)), rule) if puzzle.rules().contains(&rule) => {}
            (_, rule) => puzzle.add_rule(rule).map_err(misfit)?,
        }
    }
    Ok(())
}

pub(crate) fn read(line: Field<'_>, shape: Shape, depth: usize) -> Read<Vec<Rule>> {
    let (kind @ RuleKind { name, form, .. }, rest) =
        split_name(line).ok_or_else(|| line.place.error(unknown(line.text)))?;
    let at_fault =
        |text: Field<'_>, error: SyntaxError| text.after(error.offset()).place.error(error);
    let (pattern, rest) = match form {
        Form::Require => {
            return Ok(vec![Rule::Require(
                rest.text.parse().map_err(|error| at_fault(rest, error))?,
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
            (Some(pattern.map_err(|error| at_fault(text, error))?), cells)
        }
        _ => (None, rest),
    };
    let mut operands = Operands::new(rest, shape, kind)?;
    let rules = match pattern {
        Some(pattern) => vec![Rule::Match(pattern, operands.loose_parts()?)],
        None => with_operands(form, &mut operands, shape)?,
    };
    operands.finish().map(|()| rules)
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

fn with_operands(form: &Form, operands: &mut Operands<'_>, shape: Shape) -> Read<Vec<Rule>> {
    Ok(vec![match form {
        Form::Named(_) | Form::Regex | Form::Automaton | Form::Require | Form::Either => {
            return Ok(Vec::new());
        }
        Form::Alone(rule) => rule.clone(),
        Form::Ban(relation, unless) => Rule::Ban(relation(operands.number()?), *unless),
        Form::EachCell(rule) => return Ok(operands.cells()?.into_iter().map(rule).collect()),
        Form::Among | Form::Candidates => {
            let digits = operands.digits()?.into_iter().collect();
            return Ok(operands
                .cells()?
                .into_iter()
                .map(|cell| Rule::Among(cell, digits))
                .collect());
        }
        Form::Cells(rule) => rule(operands.cells()?),
        Form::Line(line) => Rule::Line(*line, operands.cells()?),
        Form::NumberAndLine(line) => Rule::Line(line(operands.number()?), operands.cells()?),
        Form::NumberAndCells(rule) => rule(operands.number()?, operands.cells()?),
        Form::Dot(relation, usual) => {
            let number = operands
                .optional_number()
                .or(*usual)
                .ok_or_else(|| operands.expected("a number"))?;
            Rule::Dot([operands.cell()?, operands.cell()?], relation(number))
        }
        Form::Mark(relation) => Rule::Dot([operands.cell()?, operands.cell()?], *relation),
        &Form::Outside(clue) => {
            let (value, (first, direction)) = (operands.number()?, operands.ray()?);
            Rule::Outside { clue, first, direction, value }
        }
        Form::Parts(rule) => rule(operands.parts()?),
        Form::Table(rule) => rule(
            operands.while_at_number(|operands| Ok([operands.digit()?, operands.digit()?]))?,
            operands.cells()?,
        ),
        Form::Cage => Rule::Cage { total: operands.optional_number(), cells: operands.cells()? },
        Form::Whisper => Rule::Line(
            Line::Whisper(operands.optional_number().unwrap_or(Line::usual_whisper(shape))),
            operands.cells()?,
        ),
        Form::Lockout => Rule::Line(
            Line::Lockout(operands.optional_number().unwrap_or(Line::usual_lockout(shape))),
            operands.cells()?,
        ),
        Form::Arrow => Rule::Arrow { bulb: vec![operands.cell()?], shaft: operands.cells()? },
        Form::Pill => {
            let bulb = operands.cells()?;
            if !operands.take_stroke() {
                return Err(operands.expected("`/` and the shaft"));
            }
            Rule::Arrow { bulb, shaft: operands.cells()? }
        }
        Form::Clone if operands.finish().is_ok() => Rule::Clone(Vec::new()),
        Form::Clone => {
            let cells = operands.cells()?;
            if !operands.take_stroke() {
                let pair = cells.try_into().map_err(|_| operands.expected("`/` and the copies"))?;
                return Ok(vec![Rule::Clone(vec![pair])]);
            }
            Rule::Clone(
                cells.into_iter().map(|cell| Ok([cell, operands.cell()?])).collect::<Read<_>>()?,
            )
        }
        Form::Quadruple => Rule::Quadruple {
            digits: operands.digits()?,
            cells: [operands.cell()?, operands.cell()?, operands.cell()?, operands.cell()?],
        },
        Form::Contains => Rule::Contains(operands.digits()?, operands.cells()?),
        Form::LookAndSay => {
            operands.spell_out();
            Rule::LookAndSay(
                operands.while_at_number(|operands| Ok((operands.number()?, operands.digit()?)))?,
                operands.cells()?,
            )
        }
        Form::Sum => Rule::Sum { total: operands.number()?, terms: operands.terms()? },
        Form::Squares => Rule::Squares(operands.groups()?),
        Form::Cycle => Rule::Cycle(operands.groups()?, operands.cells()?),
    }])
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
