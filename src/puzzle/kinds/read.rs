//! Makes rules of the words after a rule's name.

use super::operands::{Operands, Read, Word};
use super::{Form, RuleKind};
use crate::puzzle::pattern::Pattern;
use crate::puzzle::rule::{Line, Rule};
use crate::puzzle::shape::Shape;

impl RuleKind {
    /// A regex or an automaton is not among the words, which end at the offset `end`.
    pub fn read<'a>(
        &'static self,
        pattern: Option<Pattern>,
        words: impl Iterator<Item = Word<'a>>,
        end: usize,
        shape: Shape,
    ) -> Read<Vec<Rule>> {
        let mut operands = Operands::new(words, end, shape, self)?;
        let rules = match pattern {
            Some(pattern) => vec![Rule::Match(pattern, operands.loose_parts()?)],
            None => with_operands(&self.form, &mut operands, shape)?,
        };
        operands.finish().map(|()| rules)
    }
}

fn with_operands(form: &Form, operands: &mut Operands<'_>, shape: Shape) -> Read<Vec<Rule>> {
    Ok(vec![match form {
        Form::Named(_) => return Ok(Vec::new()),
        Form::Regex | Form::Automaton => return Err(operands.expected("a pattern")),
        Form::Require | Form::Either => return Err(operands.expected("the name in lower case")),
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
