//! Keeps the easiest of the chains that are found.

use super::graph::{Fact, Graph};
use crate::logic::deduction::Deduction;
use crate::logic::rating::Rating;

/// The rating of a chain of this many facts, whose kind starts at `base` tenths.
pub(super) fn rating(base: usize, facts: usize) -> Rating {
    const LIMITS: [usize; 14] = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384];
    Rating(base + LIMITS.iter().take_while(|&&limit| facts > limit + 2).count())
}

/// The lower, the better: a rating, and what decides between chains of one rating.
pub(super) type Rank = (Rating, usize);

pub(super) struct Choice<T> {
    enough: Option<Rating>,
    /// What the chains that are easy enough show.
    shown: Vec<Fact>,
    easiest: Option<(Rank, T)>,
}

impl<T> Choice<T> {
    pub fn new(enough: Option<Rating>) -> Self {
        Self { enough, shown: Vec::new(), easiest: None }
    }

    fn is_easy_enough(&self, rating: Rating) -> bool {
        Some(rating) <= self.enough
    }

    pub fn wants(&self, rank: Rank) -> bool {
        self.is_easy_enough(rank.0)
            || self.shown.is_empty() && self.easiest.as_ref().is_none_or(|(best, _)| rank < *best)
    }

    pub fn offer(&mut self, rank: Rank, shows: &[Fact], chain: T) {
        if self.is_easy_enough(rank.0) {
            self.shown.extend(shows);
        } else if !shows.is_empty() && self.wants(rank) {
            self.easiest = Some((rank, chain));
        }
    }

    pub fn finish(
        self,
        graph: &Graph,
        explain: impl FnOnce(Rating, T) -> Deduction,
    ) -> Option<Deduction> {
        let mut remove = Vec::new();
        for fact in self.shown {
            match fact.holds() {
                true => {
                    remove.extend(graph.weak.of(fact.node()).iter().map(|&node| graph.marks[node]))
                }
                false => remove.push(graph.marks[fact.node()]),
            }
        }
        let all = self.enough.and_then(|enough| {
            Deduction::removing(("chains", enough.0), remove, &[], |_| String::new())
        });
        all.or_else(|| self.easiest.map(|((rating, _), chain)| explain(rating, chain)))
    }
}
