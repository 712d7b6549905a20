//! Whether a puzzle has the rule that a statement is about.

use super::statement::Claim;
use crate::puzzle::{Area, Definitions, Indexer, Line, Puzzle, Relation, Rule, Unless};

/// The negative rule for marks of this kind.
pub(super) fn ban(relation: Relation) -> Rule {
    match relation {
        Relation::V => Rule::Ban(Relation::Sum(5), Unless::Marked),
        Relation::X => Rule::Ban(Relation::Sum(10), Unless::Marked),
        dot => Rule::Ban(dot, Unless::Dotted),
    }
}

pub(super) fn is_banned(puzzle: &Puzzle, relation: Relation) -> bool {
    let as_sum =
        |relation| if let Rule::Ban(relation, _) = ban(relation) { relation } else { relation };
    let definitions = Definitions::new(puzzle);
    puzzle
        .rules()
        .iter()
        .filter(|rule| rule.depends_on_others())
        .flat_map(|rule| definitions.banned_by(rule))
        .any(|banned| as_sum(banned) == as_sum(relation))
}

/// Whether the puzzle has what a statement says, from its marks or from the editor's data.
pub(super) fn has(puzzle: &Puzzle, claim: &Claim) -> bool {
    let any = |test: &dyn Fn(&Rule) -> bool| puzzle.rules().iter().any(test);
    match *claim {
        Claim::Remark => true,
        Claim::WholeGrid(Rule::Ban(relation, _)) => is_banned(puzzle, relation),
        Claim::WholeGrid(ref own) => any(&|rule| rule == own),
        Claim::Diagonals([]) => {
            any(&|rule| matches!(rule, Rule::RisingDiagonal | Rule::FallingDiagonal))
        }
        Claim::Diagonals(named) => named.iter().all(|rule| puzzle.rules().contains(rule)),
        Claim::Repeats => !any(&|rule| matches!(rule, Rule::Line(Line::Renban | Line::Nabner, _))),
        Claim::Squares(_) => any(&|rule| matches!(rule, Rule::Squares(_))),
        Claim::IndexColumns(_) => any(&|rule| matches!(rule, Rule::Indexer(Indexer::Column, _))),
        Claim::Cages { repeats: Some(true), .. } => any(&|rule| matches!(rule, Rule::Sum { .. })),
        Claim::Cages { repeats: Some(false), .. }
            if any(&|rule| matches!(rule, Rule::Sum { .. })) =>
        {
            false
        }
        Claim::Cages { have_totals, .. } => any(&|rule| {
            matches!(rule, Rule::Cage { total, .. } if total.is_some() || !have_totals)
                || matches!(rule, Rule::Sum { .. })
        }),
        Claim::Arrows => any(&|rule| matches!(rule, Rule::Arrow { .. })),
        Claim::Line(own) => any(&|rule| match *rule {
            Rule::Line(Line::SumLoop(total), _) => own == Line::Sum(total),
            Rule::Line(line, _) => line == own,
            Rule::EqualSums(_) => own == Line::RegionSum,
            _ => false,
        }),
        Claim::ParityLine => {
            any(&|rule| matches!(rule, Rule::Cycle(groups, _) if groups.len() == 2))
        }
        Claim::Edges(own) => {
            any(&|rule| matches!(*rule, Rule::Dot(_, relation) if relation == own))
                || is_banned(puzzle, own)
        }
        Claim::AllGiven(named) => named.is_some_and(|relation| is_banned(puzzle, relation)),
        Claim::Quadruples => any(&|rule| matches!(rule, Rule::Quadruple { .. })),
        Claim::Outside(own) => {
            any(&|rule| matches!(*rule, Rule::Outside { clue, .. } if clue == own))
        }
        Claim::OddCircles => any(&|rule| matches!(rule, Rule::Odd(_))),
        Claim::EvenSquares => any(&|rule| matches!(rule, Rule::Even(_))),
        Claim::CountingCircles => any(&|rule| matches!(rule, Rule::Area(Area::CountingCircles, _))),
    }
}
