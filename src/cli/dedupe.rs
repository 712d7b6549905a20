//! A source of puzzles without those that are equivalent to an earlier one.

use std::collections::VecDeque;
use std::thread;

use anyhow::{Result, bail, ensure};

use super::advice::locate;
use super::feed::{Item, Source};
use super::inputs::Inputs;
use super::report::say;
use crate::commands::{Options, canonicalize};
use crate::{Classes, Grid};

/// The forms of so many puzzles are found together, on all threads.
const MOST_AT_ONCE: usize = 4096;

pub(super) struct Deduped {
    inputs: Inputs,
    options: Options<'static>,
    threads: usize,
    seen: Classes,
    kept: VecDeque<Item>,
    pub dropped: u64,
    /// The forms of another set, and how many puzzles were dropped for having one of them.
    pub excluded: Classes,
    pub twins: u64,
    /// Some puzzle has no canonical form, or was only partly read. To leave it out would lose it, so it is kept.
    pub has_unchecked: bool,
}

impl Deduped {
    pub fn new(inputs: Inputs, options: Options<'static>, threads: usize) -> Self {
        Self {
            inputs,
            options,
            threads,
            seen: Classes::default(),
            kept: VecDeque::new(),
            dropped: 0,
            excluded: Classes::default(),
            twins: 0,
            has_unchecked: false,
        }
    }

    /// The forms of all its puzzles. One without a form could hide a twin, so it is an error.
    pub fn into_classes(mut self) -> Result<Classes> {
        for item in self.by_ref() {
            if let Item { origin: Some(origin), entry: Err(error), .. } = item {
                bail!("{}", locate(&origin, &error));
            }
        }
        ensure!(!self.has_unchecked, "some puzzles of --against cannot be compared");
        Ok(self.seen)
    }

    pub fn peek(&mut self) -> Option<&Item> {
        while self.kept.is_empty() {
            let mut items = vec![self.inputs.next()?];
            while items.len() < MOST_AT_ONCE && self.inputs.is_ready() {
                items.extend(self.inputs.next());
            }
            for (form, item) in self.forms(&items).into_iter().zip(items) {
                match (form, &item) {
                    (Some(Ok(form)), _) if self.excluded.contains(&form) => {
                        self.twins += 1;
                        continue;
                    }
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
        let options = &self.options;
        let form = move |item: &Item| {
            let report = canonicalize(item.entry.as_ref().ok()?, options);
            Some(report.map(|it| it.found.puzzle.into_givens()).map_err(|why| why.to_string()))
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
