//! The part of a trial that its contradiction rests on, in words.

use itertools::Itertools;

use super::trial::{Cause, Change, Contradiction, Narrower, Refutation, Trials};
use crate::logic::board::{Board, Candidate, Left};
use crate::logic::scope_solver::Reason;
use crate::logic::words::{Words, capitalized};
use crate::model::{GroupIndex, Var};
use crate::puzzle::{Digit, DigitSet, join_words};
use crate::stop::GaveUp;

enum Line {
    /// The cells that it sees have taken its other candidates.
    LastCandidate(Left),
    OnlyPlace(GroupIndex, Left),
    /// With these candidates, it leaves those.
    Narrowed(Option<Reason>, Vec<Left>, Vec<Left>),
    NoDigit(Var),
    NoPlace(GroupIndex, Digit),
    Broken(Option<Reason>, Vec<Left>),
}

pub(in crate::logic) struct Proof(Vec<Line>);

/// Goes back through a trial's changes.
struct Retracer<'a, 'b> {
    trials: &'a mut Trials<'b>,
    start: &'a [DigitSet],
    changes: &'a [Change],
    /// For each change, those of its digits whose going matters.
    needed: Vec<DigitSet>,
    /// Before the change at hand.
    domains: Vec<DigitSet>,
}

impl Retracer<'_, '_> {
    /// Notes that these digits had to be gone from a cell before this change.
    fn need(&mut self, var: Var, digits: DigitSet, before: usize) {
        for (change, needed) in self.changes[..before].iter().zip(&mut self.needed) {
            if change.var == var {
                *needed |= change.gone & digits;
            }
        }
    }

    /// The cells whose changes it takes for a rule or a group to rule out these digits, or to break.
    fn need_for(&mut self, narrower: Narrower, wanted: Option<Left>, before: usize) -> Vec<Var> {
        let (mut domains, mut used) = (self.domains.clone(), Vec::new());
        for var in self.trials.vars(narrower).to_vec() {
            if domains[var] != self.start[var.index()] {
                domains[var] = self.start[var.index()];
                let is_ruled_out = |kept: &Vec<Left>| {
                    wanted.is_some_and(|(own, gone)| {
                        kept.iter().any(|it| it.0 == own && (it.1 & gone).is_empty())
                    })
                };
                if !Option::as_ref(&self.trials.kept(narrower, &mut domains))
                    .is_none_or(is_ruled_out)
                {
                    domains[var] = self.domains[var];
                    self.need(var, self.start[var.index()], before);
                    used.push(var);
                }
            }
        }
        used
    }

    fn need_places(&mut self, group: GroupIndex, digit: Digit, before: usize) {
        for var in self.trials.vars(Narrower::Group(group)).to_vec() {
            self.need(var, DigitSet::only(digit), before);
        }
    }
}

impl Trials<'_> {
    /// Why the mark is false, if following it shows that.
    pub fn refute(
        &mut self,
        board: &Board<'_>,
        mark: Candidate,
        scope: Option<&[Reason]>,
    ) -> Result<Option<Proof>, GaveUp> {
        Ok(self.suppose(board, &[mark], scope)?.map(|refutation| Proof::new(self, refutation)))
    }
}

impl Proof {
    pub(super) fn new(
        trials: &mut Trials<'_>,
        Refutation { start, changes, end }: Refutation,
    ) -> Self {
        let changes = &changes[..];
        let (mut domains, cells) = (start.clone(), trials.model.cells);
        changes.iter().for_each(|it| domains[it.var] = domains[it.var] - it.gone);
        let needed = vec![DigitSet::EMPTY; changes.len()];
        let mut retracer = Retracer { trials, start: &start, changes, needed, domains };
        let mut used = vec![Vec::new(); changes.len()];
        let mut last_used = Vec::new();
        match end {
            Contradiction::NoDigit(var) => retracer.need(var, start[var.index()], changes.len()),
            Contradiction::NoPlace(group, digit) => {
                retracer.need_places(group, digit, changes.len())
            }
            Contradiction::Broken(narrower) => {
                last_used = retracer.need_for(narrower, None, changes.len())
            }
        }
        for (k, &Change { var, gone, cause }) in changes.iter().enumerate().rev() {
            retracer.domains[var] |= gone;
            match cause {
                _ if retracer.needed[k].is_empty() => {}
                Cause::Supposed => {}
                Cause::Seen(other) => retracer.need(other, start[other], k),
                Cause::OnlyPlace(group, digit) => retracer.need_places(group, digit, k),
                Cause::By(narrower) => {
                    used[k] = retracer.need_for(narrower, Some((var, retracer.needed[k])), k)
                }
            }
        }

        // Only the changes that matter are made, so that each line shows what its reader knows by then.
        let (mut known, mut lines) = (start.clone(), Vec::new());
        let shown = |vars: &[Var], known: &[DigitSet]| {
            Vec::from_iter(
                vars.iter().filter(|var| var.index() < cells).map(|&var| (var, known[var.index()])),
            )
        };
        for (k, &Change { var, gone, cause }) in changes.iter().enumerate() {
            if retracer.needed[k].is_empty() && cause != Cause::Supposed {
                continue;
            }
            let given = shown(&used[k], &known);
            known[var] = match cause {
                Cause::OnlyPlace(_, digit) => known[var] & DigitSet::only(digit),
                Cause::Supposed => known[var] - gone,
                _ => known[var] - retracer.needed[k],
            };
            let left = (var, known[var]);
            match (cause, lines.last_mut()) {
                _ if var.index() >= cells => {}
                (Cause::Seen(_), _) => {
                    lines.extend((left.1.len() == 1).then_some(Line::LastCandidate(left)))
                }
                (Cause::OnlyPlace(group, _), _) => lines.push(Line::OnlyPlace(group, left)),
                (Cause::By(narrower), Some(Line::Narrowed(reason, before, after)))
                    if *reason == retracer.trials.reason(narrower) && *before == given =>
                {
                    after.push(left)
                }
                (Cause::By(narrower), _) => {
                    lines.push(Line::Narrowed(retracer.trials.reason(narrower), given, vec![left]))
                }
                (Cause::Supposed, _) => {}
            }
        }
        let is_said = |line: &Line| matches!(line, Line::Narrowed(_, _, after) if after.iter().any(|it| it.1.is_empty()));
        if lines.last().is_some_and(is_said) {
            return Self(lines);
        }
        lines.push(match (end, changes.last().map(|it| it.cause)) {
            (Contradiction::NoDigit(var), Some(Cause::By(narrower))) if var.index() >= cells => {
                Line::Broken(
                    retracer.trials.reason(narrower),
                    shown(retracer.trials.vars(narrower), &known),
                )
            }
            (Contradiction::NoDigit(var), _) => Line::NoDigit(var),
            (Contradiction::NoPlace(group, digit), _) => Line::NoPlace(group, digit),
            (Contradiction::Broken(narrower), _) => {
                Line::Broken(retracer.trials.reason(narrower), shown(&last_used, &known))
            }
        });
        Self(lines)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn cells(&self) -> Vec<Var> {
        let of = |line: &Line| match line {
            Line::LastCandidate(left) | Line::OnlyPlace(_, left) => vec![left.0],
            Line::Narrowed(_, before, after) => before.iter().chain(after).map(|it| it.0).collect(),
            Line::Broken(_, given) => given.iter().map(|it| it.0).collect(),
            Line::NoDigit(var) => vec![*var],
            Line::NoPlace(..) => Vec::new(),
        };
        self.0.iter().flat_map(of).unique().collect()
    }

    pub fn lines(&self, words: &Words<'_>) -> Vec<String> {
        let named =
            |reason: &Option<Reason>| reason.map_or("a rule".to_owned(), |it| it.name(words));
        let given = |cells: &[Left]| match cells {
            [] => String::new(),
            _ => format!("with {}, ", words.candidates(cells)),
        };
        let leaves = |&(var, digits): &Left| match digits.is_empty() {
            true => format!("nothing for {}", words.cell(var)),
            false => format!("{} for {}", words.any_digit(digits), words.cell(var)),
        };
        let line = |line: &Line| match line {
            &Line::LastCandidate((var, digit)) => {
                format!("Then {} can only be {}", words.cell(var), words.any_digit(digit))
            }
            Line::OnlyPlace(group, (var, digit)) => {
                format!(
                    "In {}, only {} can take the {}",
                    words.group(*group),
                    words.cell(*var),
                    words.any_digit(*digit)
                )
            }
            Line::Narrowed(reason, before, after) => {
                let after = join_words(after.iter().map(leaves).collect());
                capitalized(&format!("{}{} leaves {after}", given(before), named(reason)))
            }
            Line::NoDigit(var) => format!("No candidate is left for {}", words.cell(*var)),
            Line::NoPlace(group, digit) => {
                format!("No cell of {} can take the {}", words.group(*group), words.digit(*digit))
            }
            Line::Broken(reason, cells) => {
                capitalized(&format!("{}{} cannot be filled", given(cells), named(reason)))
            }
        };
        self.0.iter().map(line).collect()
    }
}
