//! The facts of a chain, and their words: one branch at a time, and a line for each digit that it places.

use super::board::Candidate;
use super::words::{Words, capitalized};
use crate::model::GroupIndex;
use crate::puzzle::or_list;

/// Why a fact holds. A group of `None` is the mark's own cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Why {
    Supposed,
    /// Another mark of the group is true.
    Excluded(Option<GroupIndex>),
    /// All the other marks of the group are false.
    Last(Option<GroupIndex>),
    /// It follows from a supposition, and from a fact and its denial that this led to.
    Refuted,
}

#[derive(Clone)]
pub(super) struct Link {
    pub mark: Candidate,
    pub holds: bool,
    /// Positions in the chain.
    pub from: Vec<usize>,
    pub why: Why,
    /// How many suppositions its own stands within.
    pub nesting: usize,
}

impl Link {
    /// `r1c1 is not 5`.
    fn claim(&self, words: &Words<'_>) -> String {
        words.claim(self.mark, self.holds)
    }

    /// Its reason, given the facts that it follows from.
    pub fn because(&self, chain: &[Self], words: &Words<'_>) -> String {
        let (cell, digit) = (words.cell(self.mark.0), words.digit(self.mark.1));
        let cause = || chain[self.from[0]].claim(words);
        match self.why {
            Why::Supposed => "supposed".to_owned(),
            Why::Excluded(None) => cause(),
            Why::Excluded(Some(group)) => {
                format!("{}, and both are in {}", cause(), words.group(group))
            }
            Why::Last(None) => format!("it is the last candidate of {cell}"),
            Why::Last(Some(group)) => {
                format!("it is the last place for {digit} in {}", words.group(group))
            }
            Why::Refuted => format!("to suppose that {} leads to a contradiction", cause()),
        }
    }

    /// Why a false mark is false, in a few words.
    fn cause(&self, chain: &[Self], words: &Words<'_>) -> String {
        match self.why {
            Why::Supposed => "as supposed".to_owned(),
            Why::Refuted => "see above".to_owned(),
            _ => chain[self.from[0]].claim(words),
        }
    }

    fn sentence(&self, chain: &[Self], words: &Words<'_>) -> String {
        let (cell, digit) = (words.cell(self.mark.0), words.digit(self.mark.1));
        let others = |name: &dyn Fn(&Self) -> String| {
            let each = self
                .from
                .iter()
                .map(|&k| format!("{} ({})", name(&chain[k]), chain[k].cause(chain, words)));
            or_list(each.collect())
        };
        match self.why {
            Why::Supposed => format!("If {}:", self.claim(words)),
            Why::Excluded(_) => format!("{cell} cannot be {digit} ({}).", self.cause(chain, words)),
            Why::Refuted => format!("So {}.", self.claim(words)),
            Why::Last(None) => format!(
                "{cell} cannot be {}, so it is {digit}.",
                others(&|link| words.digit(link.mark.1))
            ),
            Why::Last(Some(group)) => capitalized(&format!(
                "in {}, the {digit} cannot be in {}, so {cell} is {digit}.",
                words.group(group),
                others(&|link| words.cell(link.mark.0).to_string())
            )),
        }
    }
}

pub(super) fn branches(chain: &[Link], words: &Words<'_>) -> String {
    // A mark that is only ruled out on the way is named in the line that uses it.
    let mut is_used = vec![false; chain.len()];
    let placing = chain.iter().filter(|link| matches!(link.why, Why::Last(_)));
    placing.flat_map(|link| &link.from).for_each(|&k| is_used[k] = true);
    let denials = denials(chain);
    denials.iter().flatten().for_each(|&k| is_used[k] = true);
    let mut lines = Vec::new();
    for (k, link) in chain.iter().enumerate() {
        let indent = "  ".repeat(link.nesting + 2 - usize::from(link.why == Why::Supposed));
        if denials[k].is_some() || !is_used[k] || !matches!(link.why, Why::Excluded(_)) {
            lines.push(format!("{indent}{}", link.sentence(chain, words)));
        }
        if let Some(denial) = denials[k].map(|k| &chain[k]) {
            let cause = if denial.holds {
                String::new()
            } else {
                format!(" ({})", denial.cause(chain, words))
            };
            lines.push(format!(
                "{indent}But {}{cause}, so that is a contradiction.",
                denial.claim(words)
            ));
        }
    }
    lines.join("\n")
}

/// For each fact, the earlier one of its branch that it contradicts.
fn denials(chain: &[Link]) -> Vec<Option<usize>> {
    let mut in_force = Vec::<usize>::new();
    let denial = |(k, link): (usize, &Link)| {
        in_force.retain(|&earlier| {
            chain[earlier].nesting + usize::from(link.why == Why::Supposed) <= link.nesting
        });
        let found = in_force.iter().copied().find(|&earlier| chain[earlier].mark == link.mark);
        in_force.push(k);
        found
    };
    chain.iter().enumerate().map(denial).collect()
}
