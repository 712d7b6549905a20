//! The rules in plain words, for someone who is about to solve the puzzle.

use super::Puzzle;
use super::cell::{join_words, list_cells, or_list};
use super::describe::{is_plain_sum, list_terms};
use super::digit::DigitSet;
use super::house::HouseKind;
use super::kinds::RuleKind;
use super::meaning::Definitions;
use super::rule::{Area, Relation, Rule};
use super::syntax::Statement;
use super::verify::shorten;

/// A rule that lists more than this is cut short.
const LONGEST: usize = 400;

impl Puzzle {
    /// A sentence for the houses, and one for each kind of rule. `look` says how a rule is drawn.
    pub(crate) fn rules_in_words(&self, look: impl Fn(&Rule) -> Option<String>) -> Vec<String> {
        let mut sentences = vec![self.houses_in_words()];
        let side = self.shape().side();
        sentences.extend(self.has_unknown_regions().then(|| {
            format!(
                "Chaos construction: divide the grid into regions of {side} cells that are connected by their sides, with no repeat in any region."
            )
        }));
        sentences.extend(self.built_in_sentences().map(str::to_owned));
        let is_formula = |rule: &&Rule| matches!(rule, Rule::Statement(_) | Rule::Require(_));
        for rule in self.marks().filter(|rule| !is_formula(rule)) {
            let look = look(rule).map(|look| format!(" ({look})")).unwrap_or_default();
            let (first, rest) = rule.kind().split_at(1);
            let sentence = format!(
                "{}{rest}{look}: {}.",
                first.to_uppercase(),
                shorten(self.meaning(rule), LONGEST)
            );
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
        let formula = |statement: &Statement| {
            let text = statement.brief();
            format!(
                "Rule: {}.",
                shorten(text.strip_prefix("require ").unwrap_or(&text).into(), LONGEST)
            )
        };
        sentences.extend(self.formulas().into_iter().map(formula));
        sentences
    }

    /// Whether its digits, rows, columns and boxes are those that "normal sudoku rules" stands for.
    pub(crate) fn has_normal_houses(&self) -> bool {
        self.shape().is_ordinary()
            && self.shape().has_boxes()
            && !self.has_irregular_regions()
            && self.missing_houses().is_empty()
            && self.alphabet().symbols().is_none()
    }

    fn houses_in_words(&self) -> String {
        let shape = self.shape();
        let regions = match (self.has_irregular_regions(), shape.has_boxes()) {
            (true, _) => (!self.regions().is_empty()).then_some("outlined region"),
            (false, has_boxes) => has_boxes.then_some("box"),
        };
        let all = [
            (HouseKind::Row, Some("row")),
            (HouseKind::Column, Some("column")),
            (HouseKind::Box, regions),
        ];
        let kept = all.into_iter().filter(|(kind, _)| !self.missing_houses().contains(kind));
        let (digits, houses) = (
            self.alphabet().describe(shape.side()),
            or_list(kept.filter_map(|(_, name)| name.map(str::to_owned)).collect()),
        );
        if houses.is_empty() {
            return format!("Put one of {digits} in each cell.");
        }
        let (height, width) = shape.grid_size();
        let grids = if shape.is_one_grid() {
            String::new()
        } else {
            format!(" of any of the {} overlapping {height}x{width} grids", shape.corners().len())
        };
        format!("Put one of {digits} in each cell, with no repeat in any {houses}{grids}.")
    }

    fn groups_in_words(&self, groups: &[DigitSet]) -> String {
        let group = |group: &DigitSet| {
            group
                .into_iter()
                .map(|digit| self.alphabet().spell(digit))
                .collect::<Vec<_>>()
                .join(" ")
        };
        join_words(groups.iter().map(|digits| format!("({})", group(digits))).collect())
    }

    /// What a rule asks, in words that all rules of its kind share where they can.
    pub(crate) fn meaning(&self, rule: &Rule) -> String {
        let (shape, cells) = (self.shape(), list_cells(&rule.cells()));
        match rule {
            Rule::NonConsecutive | Rule::NegativeRatio | Rule::NegativeXv | Rule::Ban(..) => {
                let definitions = Definitions::new(self);
                let marks = Vec::from_iter(definitions.marks_lifting(rule)).join(" or ");
                let unless =
                    if marks.is_empty() { marks } else { format!(" with no {marks} between them") };
                let banned: Vec<String> =
                    definitions.banned_by(rule).into_iter().map(relation).collect();
                format!("cells side by side{unless} never {}", banned.join(" or "))
            }
            Rule::DutchFlatmates => {
                let (low, high) = (shape.lowest(), shape.highest());
                format!(
                    "each {} has a {low} just above it or a {high} just below it",
                    (low + high) / 2
                )
            }
            Rule::Squares(groups) => format!(
                "every 2x2 square has a digit from each of {}",
                self.groups_in_words(groups)
            ),
            Rule::Dot(_, mark @ Relation::Difference(_)) => format!(
                "the digits at a white dot{} {}",
                if *mark == Relation::Difference(1) { "" } else { " with that number" },
                relation(*mark)
            ),
            Rule::Dot(_, mark @ Relation::Ratio(_)) => format!(
                "the digits at a black dot{} {}",
                if *mark == Relation::Ratio(2) { "" } else { " with that number" },
                relation(*mark)
            ),
            Rule::Cycle(groups, _) => format!(
                "any {} digits in a row are one each from {}",
                groups.len(),
                self.groups_in_words(groups)
            ),
            Rule::Area(Area::CountDistinct, own) => format!(
                "{} says how many different digits are in {}",
                own[0],
                list_cells(&own[1..])
            ),
            Rule::Among(cell, digits) => {
                format!("{cell} is one of {}", self.groups_in_words(&[*digits]))
            }
            Rule::Sum { terms, total } if !is_plain_sum(terms) => {
                format!("{} = {total}", list_terms(terms).replace(' ', " + "))
            }
            Rule::Steps(allowed, _) | Rule::Pairs(allowed, _) => {
                let pair = |pair: &[_; 2]| pair.map(|digit| self.alphabet().spell(digit)).join("-");
                let which =
                    if matches!(rule, Rule::Steps(..)) { "the next" } else { "each later one" };
                format!(
                    "each digit and {which} are one of {}",
                    allowed.iter().map(pair).collect::<Vec<_>>().join(", ")
                )
            }
            Rule::Match(pattern, _) if pattern.is_regex() => {
                format!("the digits in {cells} match the regular expression {pattern}")
            }
            Rule::Match(..) => {
                format!("the digits in {cells} are accepted by the setter's automaton")
            }
            Rule::Require(condition) => condition.to_string(),
            Rule::Statement(statement) => statement.brief(),
            Rule::Either(_) => format!(
                "at least one holds{}",
                &self.describe(rule).to_string()[rule.kind().len()..]
            ),
            _ => RuleKind::of(rule).sentence.replace("{}", &rule.number().unwrap_or(0).to_string()),
        }
    }
}

fn relation(relation: Relation) -> String {
    match relation {
        Relation::Difference(by) => format!("differ by {by}"),
        Relation::Ratio(times) => format!("have a ratio of 1 to {times}"),
        Relation::V => "add up to 5".into(),
        Relation::X => "add up to 10".into(),
        Relation::Sum(total) => format!("add up to {total}"),
        Relation::Greater => "fall".into(),
    }
}
