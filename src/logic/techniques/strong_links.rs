//! Two or three strong links of one digit, joined end to end: skyscrapers, kites and the like.
//!
//! In a strong link, a house has the digit at one end or the other. An end is a cell, or a *group*
//! of cells that also share another house.

use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, keep_easiest};
use crate::model::{GroupIndex, Var};
use crate::puzzle::Digit;

/// Some of a digit's places, by their positions among them all.
type Places = u128;

#[derive(Clone, Copy, PartialEq, Eq)]
struct End {
    places: Places,
    /// The places that see all of these.
    seen_by: Places,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Link {
    house: GroupIndex,
    from: End,
    to: End,
}

impl Link {
    fn places(self) -> Places {
        self.from.places | self.to.places
    }
}

fn positions(mut places: Places) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (places != 0).then(|| places.trailing_zeros() as usize);
        places &= places.wrapping_sub(1);
        first
    })
}

/// Each in both directions.
fn links(board: &Board<'_>, vars: &[Var]) -> Vec<Link> {
    let mut of_group: Vec<Places> = vec![0; board.groups.all().len()];
    for (k, &var) in vars.iter().enumerate() {
        board.groups.of(var).iter().for_each(|&group| of_group[group] |= 1 << k);
    }
    let peers =
        |k: usize| board.groups.of(vars[k]).iter().fold(0, |all, &group| all | of_group[group]);
    let end =
        |places| End { places, seen_by: positions(places).fold(!places, |all, k| all & peers(k)) };
    let mut links = Vec::new();
    for house in board.full_groups().filter(|&house| of_group[house].count_ones() > 1) {
        let (all, start) = (of_group[house], links.len());
        let shares = board.overlapping(house).iter().map(|&other| all & of_group[other]);
        let is_end = |places: Places| {
            places.is_power_of_two()
                || places != 0 && shares.clone().any(|share| places & !share == 0)
        };
        let first = (all.count_ones() == 2).then(|| 1 << all.trailing_zeros());
        for part in
            first.into_iter().chain(shares.clone()).filter(|&part| part != 0 && is_end(all & !part))
        {
            let (from, to) = (end(part), end(all & !part));
            if !links[start..].contains(&Link { house, from, to }) {
                links.extend([Link { house, from, to }, Link { house, from: to, to: from }]);
            }
        }
    }
    links
}

pub(in crate::logic) fn find(board: &Board<'_>, length: usize) -> Option<Deduction> {
    let mut best = None;
    for digit in board.all_digits() {
        let vars: Vec<Var> = board.open().filter(|&var| board.marks[var].contains(digit)).collect();
        if vars.len() > Places::BITS as usize {
            continue;
        }
        let links = links(board, &vars);
        let after = |last: Link, used: Places| {
            links.iter().copied().filter(move |next| {
                next.from.places & !last.to.seen_by == 0 && next.places() & used == 0
            })
        };
        let mut try_out = |chain: &[Link]| {
            let seen = chain[0].from.seen_by & chain[chain.len() - 1].to.seen_by;
            if seen != 0 {
                keep_easiest(&mut best, deduce(board, digit, &vars, chain, seen));
            }
        };
        for (a, b) in links.iter().flat_map(|&a| after(a, a.places()).map(move |b| (a, b))) {
            // A chain and its reverse are one, so only one direction of the middle link is tried.
            match length {
                2 => try_out(&[a, b]),
                _ if b.from.places > b.to.places => {}
                _ => after(b, a.places() | b.places()).for_each(|c| try_out(&[a, b, c])),
            }
        }
    }
    best
}

fn name(board: &Board<'_>, chain: &[Link]) -> (&'static str, usize) {
    let is_grouped = chain.iter().any(|link| link.places().count_ones() > 2);
    let mut kinds: Vec<_> =
        chain.iter().map(|link| board.kind(link.house).map(|kind| kind as usize)).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let has_box = chain.iter().any(|link| board.is_box(link.house));
    match (chain.len(), kinds.len(), has_box) {
        (2, ..) if is_grouped => ("two grouped strong links", 43),
        (2, 1, false) => ("skyscraper", 40),
        (2, _, false) => ("two-string kite", 41),
        (2, ..) => ("two strong links", 41),
        _ if is_grouped => ("three grouped strong links", 57),
        (_, 1, false) => ("three strong links", 54),
        (_, 3, _) => ("three strong links", 56),
        _ => ("three strong links", 55),
    }
}

fn deduce(
    board: &Board<'_>,
    digit: Digit,
    vars: &[Var],
    chain: &[Link],
    seen: Places,
) -> Option<Deduction> {
    let cells = |places| positions(places).map(|k| vars[k]).collect::<Vec<Var>>();
    let steps: Vec<_> = chain
        .iter()
        .map(|link| (cells(link.from.places), link.house, cells(link.to.places)))
        .collect();
    let ends = cells(chain[0].from.places | chain[chain.len() - 1].to.places);
    let all = cells(chain.iter().fold(0, |all, link| all | link.places()));
    Deduction::removing(
        name(board, chain),
        positions(seen).map(|k| (vars[k], digit)).collect(),
        &all,
        move |words| {
            let step = |(from, house, to): &(Vec<_>, _, Vec<_>)| {
                format!(
                    "not in {}, so in {} it is in {}",
                    words.one_of(from),
                    words.group(*house),
                    words.one_of(to)
                )
            };
            let steps: Vec<_> = steps.iter().map(step).collect();
            format!(
                "Suppose that the {} is {}. Whether that was right or not, there is one in {}",
                words.digit(digit),
                steps.join("; then it is "),
                words.one_of(&ends)
            )
        },
    )
}
