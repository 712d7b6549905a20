//! Hard variants that nothing was tuned on: random rules that hold in a random grid, thinned until
//! the puzzle is only just unique. They are written for Interactive Sudoku Solver, so that it can
//! be the peer.

use std::time::Duration;

use anyhow::{Context, Result};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_sat::{
    AnalysisOptions, CrossCheck, Engine, Grid, Puzzle, Seed, SolveOptions, Verdict, partly_filled,
    solve, verify,
};

/// Each is a constraint with `#` for a number and a word for its cells, and how many those are.
const KINDS: [(&str, usize, usize); 24] = [
    (".Cage~#~AREA", 2, 5),
    (".RellikCage~#~AREA", 3, 5),
    (".EqualityCage~AREA", 4, 4),
    (".Lunchbox~#~AREA", 4, 5),
    (".WhiteDot~AREA", 2, 2),
    (".BlackDot~AREA", 2, 2),
    (".X~AREA", 2, 2),
    (".Thermo~LINE", 3, 5),
    (".Arrow~LINE", 3, 4),
    (".Renban~LINE", 3, 5),
    (".Whisper~5~LINE", 3, 5),
    (".RegionSumLine~LINE", 4, 6),
    (".Between~LINE", 4, 5),
    (".Lockout~4~LINE", 4, 5),
    (".Zipper~LINE", 3, 5),
    (".DoubleArrow~LINE", 4, 5),
    (".Entropic~LINE", 4, 6),
    (".Modular~3~LINE", 4, 6),
    (".SumLine~10~LINE", 3, 6),
    (".LittleKiller~#~EDGE", 0, 0),
    (".Sandwich~#~HOUSE", 0, 0),
    (".XSum~HOUSE~#~", 0, 0),
    (".Skyscraper~HOUSE~#~", 0, 0),
    (".NumberedRoom~HOUSE~#~", 0, 0),
];

/// A puzzle that takes longer than this to decide keeps the rule that was to go.
const TIME_LIMIT: Duration = Duration::from_secs(1);

/// A name, a tab and the puzzle.
pub fn make(seed: u64) -> Result<String> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let full =
        partly_filled(&"size 9".parse()?, 100.0, Seed::new(seed), &AnalysisOptions::default())?;
    let count = rng.random_range(1..=3);
    let kinds: Vec<_> = KINDS.sample(&mut rng, count).copied().collect();
    let mut rules: Vec<String> = (0..40)
        .filter_map(|k| {
            (0..2000).find_map(|_| true_rule(kinds[k % count], full.givens(), &mut rng))
        })
        .collect();
    rules.sort();
    rules.dedup();
    rules.shuffle(&mut rng);
    let mut givens: Vec<String> = full
        .givens()
        .filled()
        .map(|(cell, digit)| format!(".~{cell}_{digit}").to_uppercase())
        .collect();
    givens.shuffle(&mut rng);

    // The givens go first, so that the rules do the work.
    let mut items = [rules, givens].concat();
    for k in (0..items.len()).rev() {
        let item = items.remove(k);
        if !is_unique(&items.concat())? {
            items.insert(k, item);
        }
    }
    let names =
        kinds.iter().map(|(kind, ..)| kind[1..].split('~').next().context("a kind has a name"));
    Ok(format!("{seed} {}\t{}", names.collect::<Result<Vec<_>>>()?.join("+"), items.concat()))
}

fn is_unique(text: &str) -> Result<bool> {
    let mut options = SolveOptions::within(Some(TIME_LIMIT));
    (options.engine, options.cross_check) = (Engine::Backtrack, CrossCheck::Never);
    Ok(matches!(solve(&text.parse()?, &options)?.verdict, Verdict::Unique(_)))
}

/// A rule of this kind in a random place, if it holds there with some number.
fn true_rule(
    (kind, fewest, most): (&str, usize, usize),
    solution: &Grid,
    rng: &mut ChaCha8Rng,
) -> Option<String> {
    let (length, k) = (rng.random_range(fewest..=most), rng.random_range(2..=8));
    let edge = [format!("R1C{k}"), format!("R9C{k}"), format!("R{k}C1"), format!("R{k}C9")];
    let house = format!("{}{}", ["R", "C"].choose(rng)?, rng.random_range(1..=9));
    let placed = kind
        .replace("LINE", &walk(length, 2, rng)?)
        .replace("AREA", &walk(length, 1, rng)?)
        .replace("EDGE", edge.choose(rng)?)
        .replace("HOUSE", &house);
    // A high number would ban nothing in a rellik cage.
    let highest = if kind.contains("Rellik") {
        12
    } else if kind.contains('#') {
        60
    } else {
        0
    };
    let mut numbers: Vec<u32> = (0..=highest).collect();
    numbers.shuffle(rng);
    let holds = |rule: &String| {
        rule.parse::<Puzzle>().is_ok_and(|puzzle| verify(&puzzle, solution).is_ok())
    };
    numbers.iter().map(|number| placed.replace('#', &number.to_string())).find(holds)
}

/// Different cells in a row, each at most `reach` rows and columns together from the one before.
fn walk(length: usize, reach: i32, rng: &mut ChaCha8Rng) -> Option<String> {
    let mut cells = vec![(rng.random_range(1..=9), rng.random_range(1..=9))];
    while cells.len() < length {
        let (row, column): (i32, i32) = *cells.last()?;
        let around =
            (row - 1..=row + 1).flat_map(|r| (column - 1..=column + 1).map(move |c| (r, c)));
        let is_free = |&(r, c): &(i32, i32)| {
            (1..=9).contains(&r)
                && (1..=9).contains(&c)
                && (r - row).abs() + (c - column).abs() <= reach
                && !cells.contains(&(r, c))
        };
        cells.push(*around.filter(is_free).collect::<Vec<_>>().choose(rng)?);
    }
    Some(cells.iter().map(|(row, column)| format!("R{row}C{column}")).collect::<Vec<_>>().join("~"))
}
