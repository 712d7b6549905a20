//! A source of puzzles without those that are equivalent to an earlier one.

use std::collections::VecDeque;
use std::thread;

use super::args::Gate;
use super::feed::{Item, Source};
use super::inputs::Inputs;
use super::report::say;
use crate::{Classes, Grid, canonicalize};

/// The forms of so many puzzles are found together, on all threads.
const MOST_AT_ONCE: usize = 4096;

pub(super) struct Deduped {
    inputs: Inputs,
    gate: Gate,
    threads: usize,
    seen: Classes,
    kept: VecDeque<Item>,
    pub dropped: u64,
    /// Some puzzle has no canonical form, or was only partly read. To leave it out would lose it, so it is kept.
    pub has_unchecked: bool,
}

impl Deduped {
    pub fn new(inputs: Inputs, gate: Gate, threads: usize) -> Self {
        Self {
            inputs,
            gate,
            threads,
            seen: Classes::default(),
            kept: VecDeque::new(),
            dropped: 0,
            has_unchecked: false,
        }
    }

    pub fn peek(&mut self) -> Option<&Item> {
        while self.kept.is_empty() {
            let mut items = vec![self.inputs.next()?];
            while items.len() < MOST_AT_ONCE && self.inputs.is_ready() {
                items.extend(self.inputs.next());
            }
            for (form, item) in self.forms(&items).into_iter().zip(items) {
                match (form, &item) {
                    (Some(Ok(form)), _) if !self.seen.insert(&form) => {
                        self.dropped += 1;
                        continue;
                    }
                    (Some(Err(why)), Item { origin: Some(origin), entry: Ok(entry), .. }) => {
                        say(&format!(
                            "error: {origin}:{}: it is kept unchecked: {why}",
                            entry.line
                        ));
                        self.has_unchecked = true;
                    }
                    _ => {}
                }
                self.kept.push_back(item);
            }
        }
        self.kept.front()
    }

    /// `None` for what cannot be read, which its job will report.
    fn forms(&self, items: &[Item]) -> Vec<Option<Result<Grid, String>>> {
        let gate = &self.gate;
        let form = move |item: &Item| {
            let entry = item.entry.as_ref().ok()?;
            let change = gate
                .check(entry)
                .map_err(|why| why.to_string())
                .and_then(|_| canonicalize(&entry.puzzle).map_err(|why| why.to_string()));
            Some(change.map(|change| change.apply(&entry.puzzle).into_givens()))
        };
        let all_of = move |share: &[Item]| share.iter().map(form).collect::<Vec<_>>();
        thread::scope(|scope| {
            let mut shares = items.chunks(items.len().div_ceil(self.threads));
            let own = shares.next().unwrap_or_default();
            let others: Vec<_> = shares
                .map(|share| {
                    (share, thread::Builder::new().spawn_scoped(scope, move || all_of(share)))
                })
                .collect();
            let mut forms = all_of(own);
            // Where the system allows no more threads, this one does their share.
            others.into_iter().for_each(|(share, other)| {
                forms.extend(
                    other.ok().and_then(|other| other.join().ok()).unwrap_or_else(|| all_of(share)),
                )
            });
            forms
        })
    }
}

impl Iterator for Deduped {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.peek()?;
        self.kept.pop_front()
    }
}

impl Source for Deduped {
    fn is_ready(&self) -> bool {
        !self.kept.is_empty()
    }
}
