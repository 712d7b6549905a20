//! The rule of 45: whole houses have a known total. Take away the cages, and what is left is the
//! cells that they leave out (the innies), less those where they stick out (the outies).

use std::cell::OnceCell;

use super::cage::held_digits;
use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::words::{Words, capitalized};
use crate::model::{Equation, GroupIndex, Var};
use crate::puzzle::{House, HouseKind, Puzzle, Rule, RuleIndex, Shape, join_words};

/// Past this side the blocks are too many and too large.
const LARGEST_SIDE: usize = 16;
/// The most open cells in an equation, and the most boxes in a block.
const MOST_CELLS: usize = 5;
const MOST_BOXES: usize = 4;

/// Houses that lie side by side.
struct Block {
    houses: Vec<GroupIndex>,
    vars: Vec<Var>,
    /// For each cell.
    has: Vec<bool>,
}

pub(in crate::logic) struct Blocks {
    /// No two overlap.
    cages: Vec<Equation>,
    houses: Vec<House>,
    /// The smallest first. Most hints need none.
    blocks: OnceCell<Vec<Block>>,
}

impl Blocks {
    pub fn new(puzzle: &Puzzle, totals: &[(RuleIndex, Equation)]) -> Self {
        let mut cages = Vec::<Equation>::new();
        for (_, sum) in
            totals.iter().filter(|(_, sum)| sum.is_plain() && puzzle.shape().side() <= LARGEST_SIDE)
        {
            if cages.iter().all(|cage| cage.terms.iter().all(|term| !sum.terms.contains(term))) {
                cages.push(sum.clone());
            }
        }
        Self {
            houses: if cages.is_empty() { Vec::new() } else { puzzle.houses() },
            cages,
            blocks: OnceCell::new(),
        }
    }

    fn all(&self, shape: Shape) -> &[Block] {
        self.blocks.get_or_init(|| {
            let full: Vec<GroupIndex> = (0..self.houses.len())
                .filter(|&k| self.houses[k].cells.len() == shape.side())
                .collect();
            let touch = |a: &House, b: &House| {
                a.cells.iter().any(|&a| b.cells.iter().any(|&b| a.distance(b) == 1))
            };
            let joins =
                |(a, b): (&House, &House)| (a.kind, a.grid) == (b.kind, b.grid) && touch(a, b);
            let mut all: Vec<Vec<GroupIndex>> = full.iter().map(|&house| vec![house]).collect();
            let mut next = 0;
            while let Some(block) = all.get(next).cloned() {
                next += 1;
                let is_line =
                    matches!(self.houses[block[0]].kind, HouseKind::Row | HouseKind::Column);
                for &house in full
                    .iter()
                    .filter(|house| !block.contains(house) && (is_line || block.len() < MOST_BOXES))
                {
                    let mut larger = [&block[..], &[house]].concat();
                    larger.sort_unstable();
                    if block.iter().any(|&own| joins((&self.houses[own], &self.houses[house])))
                        && !all.contains(&larger)
                    {
                        all.push(larger);
                    }
                }
            }
            let block = |houses: Vec<GroupIndex>| {
                let vars: Vec<Var> = houses
                    .iter()
                    .flat_map(|&house| &self.houses[house].cells)
                    .map(|&cell| Var::of(shape, cell))
                    .collect();
                let mut has = vec![false; shape.cell_count()];
                vars.iter().for_each(|&var| has[var] = true);
                Block { houses, vars, has }
            };
            all.into_iter().map(block).collect()
        })
    }
}

/// A block's total, less some cages.
#[derive(Clone)]
struct Leftover {
    houses: Vec<GroupIndex>,
    cages: Vec<Equation>,
    innies: Vec<Var>,
    outies: Vec<Var>,
    /// What the innies and outies make, and what the open ones do.
    whole: Equation,
    rest: Equation,
}

impl Leftover {
    /// Takes away each cage for which `takes` says so, given how many open cells it has inside and outside.
    fn new(
        block: &Block,
        takes: fn(usize, usize) -> bool,
        most: usize,
        board: &Board<'_>,
        blocks: &Blocks,
    ) -> Option<Self> {
        let (mut cages, mut open) = (Vec::new(), board.open_among(&block.vars).count());
        for cage in &blocks.cages {
            let count = |inside| {
                cage.terms
                    .iter()
                    .filter(|term| block.has[term.1] == inside && board.digit(term.1).is_none())
                    .count()
            };
            let (inside, outside) = (count(true), count(false));
            // A cage that is finished is quicker to add as one number than digit by digit.
            if inside > 0 && takes(inside, outside)
                || cage.terms.iter().all(|term| block.has[term.1])
            {
                open = open + outside - inside;
                cages.push(cage);
            }
        }
        if cages.is_empty() || !(1..=most).contains(&open) {
            return None;
        }
        let caged: Vec<Var> = cages.iter().flat_map(|cage| cage.vars()).collect();
        let innies: Vec<Var> =
            block.vars.iter().copied().filter(|var| !caged.contains(var)).collect();
        let outies: Vec<Var> = caged.into_iter().filter(|&var| !block.has[var]).collect();
        let whole = Equation::of_houses(&block.vars, board.shape.lowest(), board.shape.highest())
            .plus(-1, cages.iter().copied());
        let (houses, cages) = (block.houses.clone(), cages.into_iter().cloned().collect());
        Some(Self { houses, cages, innies, outies, rest: whole.rest(board), whole })
    }

    /// Its rating rises with its houses, with its open cells, and if those stand on both sides.
    fn tenths(&self) -> usize {
        let houses = self.houses.len().min(4);
        match self.rest.terms.len() {
            1 => 15 + houses,
            open => 25 + 2 * open + houses + if self.rest.is_plain() { 0 } else { 4 },
        }
    }

    fn technique(&self) -> &'static str {
        match (self.innies.is_empty(), self.outies.is_empty()) {
            (_, true) => "rule of 45, innies",
            (true, _) => "rule of 45, outies",
            _ => "rule of 45, innies and outies",
        }
    }

    fn describe(&self, words: &Words<'_>) -> String {
        let (each, count) = (house_total(words.puzzle.shape()), self.houses.len() as i64);
        let block = if count == 1 {
            format!("adds up to {each}")
        } else {
            format!("add up to {count} × {each} = {}", count * each)
        };
        let (totals, made): (Vec<_>, i64) = (
            self.cages.iter().map(|cage| cage.total.to_string()).collect(),
            self.cages.iter().map(|cage| cage.total).sum(),
        );
        let corners =
            words.cells(&self.cages.iter().map(|cage| cage.terms[0].1).collect::<Vec<_>>());
        let is_cage = |sum: &Equation| {
            words.puzzle.rules().iter().any(|rule| matches!(rule, Rule::Cage { cells, .. } if cells.contains(&words.cell(sum.terms[0].1)) && cells.len() == sum.terms.len()))
        };
        let noun = if self.cages.iter().all(is_cage) { "cage" } else { "sum" };
        let cages = match totals.len() {
            1 => format!("The {noun} at {corners} makes {made}"),
            _ => format!("The {noun}s at {corners} make {} = {made}", totals.join(" + ")),
        };
        let edges = [("leaving out", &self.innies), ("sticking out at", &self.outies)]
            .into_iter()
            .filter(|(_, vars)| !vars.is_empty());
        let edges =
            join_words(edges.map(|(verb, vars)| format!("{verb} {}", words.cells(vars))).collect());
        let (more, less) = (made.max(count * each), made.min(count * each));
        let rest = match self.rest.terms.len() < self.whole.terms.len() {
            true => format!(", and with the digits that are placed, {}", self.rest.in_words(words)),
            false => String::new(),
        };
        capitalized(&format!(
            "{} {block}. {cages}, {edges}. As {more} − {less} = {}, {}{rest}",
            words.block(&self.houses),
            more - less,
            self.whole.in_words(words)
        ))
    }

    /// What its bounds show, or else the ways to make it, or else the digits that it must hold.
    fn deduce(&self, board: &Board<'_>) -> Option<Deduction> {
        let (cells, open) = (self.whole.vars(), self.rest.terms.len());
        let name = (self.technique(), self.tenths());
        let narrow = |(left, reason): super::total::Finding| {
            let own = self.clone();
            Deduction::narrowing(name, board, &left, &cells, move |words| {
                format!("{}{}", own.describe(words), reason(words))
            })
        };
        let by_ways = || self.rest.ways(board).filter(|_| open > 1).and_then(narrow);
        let by_digits = || {
            let own = self.clone();
            held_digits(
                name,
                board,
                self.rest.combinations(board)?.fitting(board),
                move |open, words| {
                    format!(
                        "{}. These cells all differ, and {} can only be {}",
                        own.describe(words),
                        open.subject(words),
                        open.list(words)
                    )
                },
            )
        };
        by_ways().or_else(|| narrow(self.rest.bounds(board))).or_else(by_digits)
    }
}

fn house_total(shape: Shape) -> i64 {
    (shape.lowest()..=shape.highest()).sum()
}

/// With `one_cell`, only the equations that leave one open cell.
pub(in crate::logic) fn find(
    board: &Board<'_>,
    blocks: &Blocks,
    one_cell: bool,
) -> Option<Deduction> {
    const TAKES: [fn(usize, usize) -> bool; 3] =
        [|_, outside| outside == 0, |_, _| true, |inside, outside| inside > outside];
    let most = if one_cell { 1 } else { MOST_CELLS };
    let leftovers = blocks.all(board.shape).iter().flat_map(|block| {
        TAKES.iter().filter_map(move |&takes| Leftover::new(block, takes, most, board, blocks))
    });
    let mut leftovers: Vec<Leftover> = leftovers.collect();
    leftovers.sort_by_key(|leftover| (leftover.tenths(), leftover.whole.terms.len()));
    leftovers.iter().find_map(|leftover| leftover.deduce(board))
}
