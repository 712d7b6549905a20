//! The marks that each stand for a rule by themselves.

use super::Joiner;
use crate::formats::infer::colour_filter::ColourFilter;
use crate::formats::infer::mark::{Form, Mark};
use crate::formats::infer::meaning::{Assertion, Meaning};
use crate::puzzle::{Cell, Direction, Outside, Relation, Rule};

impl Joiner<'_> {
    /// The rule of a mark that stands for one by itself.
    pub(super) fn rule_of(
        &self,
        mark: &Mark,
        meaning: &Meaning,
        colours: &ColourFilter,
    ) -> Option<Rule> {
        let shape = self.puzzle.shape();
        match (meaning, &mark.form) {
            (Meaning::Diagonals(named), &Form::Diagonal { is_rising }) => {
                Some(if is_rising { Rule::RisingDiagonal } else { Rule::FallingDiagonal })
                    .filter(|rule| named.is_empty() || named.contains(rule))
            }
            (Meaning::Edges(Relation::Greater), &Form::EdgePointer(cells)) => {
                Some(Rule::Dot(cells, Relation::Greater))
            }
            (&Meaning::Edges(relation), Form::EdgeText(cells, text))
                if mark.colour.is_none() || text.parse::<u32>().is_err() =>
            {
                self.sign(relation, *cells, text)
            }
            (&Meaning::Outside(clue), Form::Outside(first, direction, text)) => {
                let (first, direction, value) = (*first, *direction, text.parse().ok()?);
                self.is_only_clue(clue, direction).then_some(Rule::Outside {
                    clue,
                    first,
                    direction,
                    value,
                })
            }
            _ if !colours.accepts(mark) => None,
            (&Meaning::Edges(relation), Form::Dot(cells)) => {
                matches!(relation, Relation::Difference(_) | Relation::Ratio(_))
                    .then_some(Rule::Dot(*cells, relation))
            }
            // A dot may repeat its number.
            (
                &Meaning::Edges(relation @ (Relation::Difference(own) | Relation::Ratio(own))),
                Form::EdgeText(cells, text),
            ) if text.parse() == Ok(own) => Some(Rule::Dot(*cells, relation)),
            (Meaning::Extremes { are_maxima: true }, &Form::Shade(cell)) => {
                Some(Rule::Maximum(cell))
            }
            (Meaning::Extremes { are_maxima: false }, &Form::Shade(cell)) => {
                Some(Rule::Minimum(cell))
            }
            (&Meaning::Indexers(indexer), &Form::Shade(cell)) => Some(Rule::Indexer(indexer, cell)),
            (Meaning::Quadruples, Form::CornerText(cells, text))
                if shape.highest() < 10 && mark.colour.is_some() =>
            {
                let symbols = text.chars().filter(|c| !c.is_whitespace() && *c != ',');
                let digits = symbols.map(|c| shape.digit(c.to_digit(10)?.into()));
                Some(Rule::Quadruple { cells: *cells, digits: digits.collect::<Option<_>>()? })
            }
            (Meaning::OddCircles, &Form::Circle(cell)) => Some(Rule::Odd(cell)),
            (Meaning::EvenSquares, &Form::Square(cell)) => Some(Rule::Even(cell)),
            _ => None,
        }
    }

    /// A small v is a V, unless it can be an inequality. That must point to one of its cells.
    fn sign(&self, relation: Relation, [a, b]: [Cell; 2], text: &str) -> Option<Rule> {
        let is_side_by_side = a.row() == b.row();
        let cells = match (relation, text) {
            (Relation::X, "X" | "x") | (Relation::V, "V") => [a, b],
            (Relation::Greater, ">") if is_side_by_side => [a, b],
            (Relation::Greater, "<") if is_side_by_side => [b, a],
            (Relation::Greater, "v" | "∨") if !is_side_by_side => [a, b],
            (Relation::Greater, "^" | "∧") if !is_side_by_side => [b, a],
            (Relation::V, "v") if !self.states(&Meaning::Edges(Relation::Greater)) => [a, b],
            _ => return None,
        };
        Some(Rule::Dot(cells, relation))
    }

    /// Whether no other kind of clue that is stated points this way.
    fn is_only_clue(&self, clue: Outside, direction: Direction) -> bool {
        let is_diagonal = direction.step().0 * direction.step().1 != 0;
        let fits = |clue| is_diagonal == (clue == Outside::LittleKiller);
        let competes = |other: &&Assertion| match other.meaning {
            Meaning::Outside(other) => other != clue && fits(other),
            _ => false,
        };
        fits(clue) && !self.trusted.iter().any(competes)
    }
}
