//! Whether a puzzle has the rule that an assertion is about.

use super::meaning::{HouseKinds, Meaning};
use crate::puzzle::{
    Area, Definitions, Form, Indexer, Line, Outside, Puzzle, Relation, Rule, RuleKind, Unless,
};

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

pub(super) fn has_regions(puzzle: &Puzzle) -> bool {
    match puzzle.has_irregular_regions() {
        true => !puzzle.regions().is_empty(),
        false => puzzle.shape().has_boxes(),
    }
}

fn has_named(puzzle: &Puzzle, name: &str) -> bool {
    RuleKind::named(name).is_some_and(|kind| match &kind.form {
        Form::Named(named) => named
            .rules(puzzle.shape())
            .is_ok_and(|rules| rules.iter().all(|rule| puzzle.rules().contains(rule))),
        form => puzzle.rules().iter().any(|rule| form.makes(rule)),
    })
}

/// Whether the prose names every kind of house that the puzzle has. If it speaks of rows and
/// columns alone, the boxes that were assumed may be wrong.
pub(super) fn names_all_houses<'a>(
    puzzle: &Puzzle,
    meanings: impl Iterator<Item = &'a Meaning> + Clone,
) -> bool {
    let names = |kind: fn(HouseKinds) -> bool| {
        meanings.clone().any(|meaning| match *meaning {
            Meaning::Houses(named) => kind(named),
            _ => *meaning == Meaning::Sudoku,
        })
    };
    names(|it| it.rows)
        && names(|it| it.columns)
        && match has_regions(puzzle) || puzzle.has_unknown_regions() {
            true => names(|it| it.regions) || puzzle.has_unknown_regions(),
            false => {
                !meanings.clone().any(|it| matches!(it, Meaning::Houses(named) if named.regions))
            }
        }
}

/// Whether the puzzle has what an assertion says, from its marks or from the editor's data.
pub(super) fn has(puzzle: &Puzzle, meaning: &Meaning) -> bool {
    let any = |test: &dyn Fn(&Rule) -> bool| puzzle.rules().iter().any(test);
    match *meaning {
        Meaning::Remark | Meaning::Sudoku | Meaning::Houses(_) => true,
        Meaning::Has(ref names) => names.iter().any(|name| has_named(puzzle, name)),
        Meaning::RepeatsOnDiagonals => {
            !has(puzzle, &Meaning::Diagonals(&[]))
                || has(puzzle, &Meaning::Outside(Outside::LittleKiller))
        }
        Meaning::WholeGrid(Rule::Ban(relation, _)) => is_banned(puzzle, relation),
        Meaning::WholeGrid(ref own) => any(&|rule| rule == own),
        Meaning::Diagonals([]) => {
            any(&|rule| matches!(rule, Rule::RisingDiagonal | Rule::FallingDiagonal))
        }
        Meaning::Diagonals(named) => named.iter().all(|rule| puzzle.rules().contains(rule)),
        Meaning::RepeatsOnLines => {
            !any(&|rule| matches!(rule, Rule::Line(Line::Renban | Line::Nabner, _)))
        }
        Meaning::Squares(_) => any(&|rule| matches!(rule, Rule::Squares(_))),
        Meaning::IndexColumns(_) => any(&|rule| matches!(rule, Rule::Indexer(Indexer::Column, _))),
        Meaning::Cages { repeats: Some(true), .. } => any(&|rule| matches!(rule, Rule::Sum { .. })),
        Meaning::Cages { repeats: Some(false), .. }
            if any(&|rule| matches!(rule, Rule::Sum { .. })) =>
        {
            false
        }
        Meaning::Cages { have_totals, .. } => any(&|rule| {
            matches!(rule, Rule::Cage { total, .. } if total.is_some() || !have_totals)
                || matches!(rule, Rule::Sum { .. })
        }),
        Meaning::Arrows => any(&|rule| matches!(rule, Rule::Arrow { .. })),
        Meaning::Line(own) => any(&|rule| match *rule {
            Rule::Line(Line::SumLoop(total), _) => own == Line::Sum(total),
            Rule::Line(line, _) => line == own,
            Rule::EqualSums(_) => own == Line::RegionSum,
            _ => false,
        }),
        Meaning::ParityLine => {
            any(&|rule| matches!(rule, Rule::Cycle(groups, _) if groups.len() == 2))
        }
        Meaning::Edges(own) => {
            any(&|rule| matches!(*rule, Rule::Dot(_, relation) if relation == own))
                || is_banned(puzzle, own)
        }
        Meaning::AllGiven(named) => named.is_some_and(|relation| is_banned(puzzle, relation)),
        Meaning::Quadruples => any(&|rule| matches!(rule, Rule::Quadruple { .. })),
        Meaning::Outside(own) => {
            any(&|rule| matches!(*rule, Rule::Outside { clue, .. } if clue == own))
        }
        Meaning::OddCircles => any(&|rule| matches!(rule, Rule::Odd(_))),
        Meaning::EvenSquares => any(&|rule| matches!(rule, Rule::Even(_))),
        Meaning::Extremes { are_maxima: true } => any(&|rule| matches!(rule, Rule::Maximum(_))),
        Meaning::Extremes { are_maxima: false } => any(&|rule| matches!(rule, Rule::Minimum(_))),
        Meaning::ExtraRegions => any(&|rule| matches!(rule, Rule::ExtraRegion(_))),
        Meaning::Clones => any(&|rule| matches!(rule, Rule::Clone(_))),
        Meaning::Indexers(own) => any(&|rule| matches!(*rule, Rule::Indexer(it, _) if it == own)),
        Meaning::Formula(_)
        | Meaning::Statement(_)
        | Meaning::CageSigns
        | Meaning::IndexLines
        | Meaning::Part { .. } => false,
        Meaning::CountingCircles => {
            any(&|rule| matches!(rule, Rule::Area(Area::CountingCircles, _)))
        }
    }
}
