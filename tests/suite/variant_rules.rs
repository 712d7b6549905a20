//! Each variant rule alone: its clauses, its pruning and its direct check must all agree, and
//! agree with examples that were worked out from the rule's definition.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use sudoku_sat::{Engine, Grid, Puzzle, SolveOptions, count, verify};

use crate::exporting::every_option;
use crate::properties::alone;
use crate::support::{INKALA_SOLUTION, rng};

/// An f-puzzles object with these givens, which are packed digits and dots, and these keys.
pub fn fpuzzles(givens: &str, keys: &Value) -> Value {
    let cell = |c: char| {
        c.to_digit(36).map_or(json!({}), |value| json!({ "value": value, "given": true }))
    };
    let cells: Vec<Value> = givens.chars().map(cell).collect();
    let side = cells.len().isqrt();
    let mut json = json!({ "size": side, "grid": cells.chunks(side).collect::<Vec<_>>() });
    json.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    json
}

pub fn parse(json: &Value) -> Puzzle {
    json.to_string().parse().unwrap_or_else(|error| panic!("{error} in {json}"))
}

fn solutions(puzzle: &Puzzle, options: &SolveOptions) -> HashSet<Grid> {
    let mut all = HashSet::new();
    let counted = count(puzzle, options, None, |grid| _ = all.insert(grid.clone()));
    assert_eq!(
        counted.unwrap_or_else(|error| panic!("{error} in {puzzle:?}")).count as usize,
        all.len()
    );
    all
}

/// `R1C2` for 12.
pub fn cells(numbers: &[usize]) -> Vec<String> {
    numbers.iter().map(|number| format!("R{}C{}", number / 10, number % 10)).collect()
}

/// A walk of king's moves, which may cross itself if `loops`.
fn walk(side: usize, length: usize, loops: bool, rng: &mut ChaCha8Rng) -> Vec<String> {
    let mut path = vec![rng.random_range(1..=side) * 10 + rng.random_range(1..=side)];
    for _ in 0..50 {
        let next =
            (path[path.len() - 1] + *[0, 1, 2, 10, 12, 20, 21, 22].choose(rng).unwrap()) - 11;
        let is_inside = (1..=side).contains(&(next / 10)) && (1..=side).contains(&(next % 10));
        if path.len() < length && is_inside && (loops || !path.contains(&next)) {
            path.push(next);
        }
    }
    cells(&path)
}

pub const KEYS: [&str; 38] = [
    "diagonal+",
    "diagonal-",
    "antiknight",
    "antiking",
    "disjointgroups",
    "nonconsecutive",
    "negative",
    "killercage",
    "extraregion",
    "odd",
    "even",
    "maximum",
    "minimum",
    "clone",
    "quadruple",
    "arrow",
    "littlekillersum",
    "sandwichsum",
    "xsum",
    "skyscraper",
    "columnindexer",
    "rowindexer",
    "boxindexer",
    "difference",
    "ratio",
    "xv",
    "thermometer",
    "slowthermometer",
    "palindrome",
    "betweenline",
    "renban",
    "whispers",
    "regionsumline",
    "entropicline",
    "modularline",
    "zipperline",
    "doublearrow",
    "nabner",
];

/// A random value for a rule's key.
pub fn random_rule(key: &str, side: usize, rng: &mut ChaCha8Rng) -> Value {
    let length = rng.random_range(1..=5);
    let area = walk(side, length, false, rng);
    let (at, corner, line) = (
        rng.random_range(1..=side),
        rng.random_range(1..side) * 10 + rng.random_range(1..side),
        walk(side, length, true, rng),
    );
    let edge = cells(&[corner, corner + *[1, 10].choose(rng).unwrap()]);
    let rim =
        cells(&[*[at, at * 10, (side + 1) * 10 + at, at * 10 + side + 1].choose(rng).unwrap()])
            .remove(0);
    let entry = match key {
        "diagonal+" | "diagonal-" | "antiknight" | "antiking" | "disjointgroups"
        | "nonconsecutive" => return json!(true),
        "negative" => return json!([(["xv", "ratio"].choose(rng))]),
        "killercage" => {
            json!({ "cells": area, "value": rng.random_range(0..=length * side * 3 / 4).to_string() })
        }
        "extraregion" | "columnindexer" | "rowindexer" | "boxindexer" => json!({ "cells": area }),
        "odd" | "even" | "maximum" | "minimum" => {
            return area.iter().take(3).map(|cell| json!({ "cell": cell })).collect();
        }
        "clone" => json!({ "cells": edge, "cloneCells": walk(side, 2, false, rng) }),
        "quadruple" => {
            let values: Vec<usize> = (1..length).map(|_| rng.random_range(1..=side)).collect();
            json!({ "cells": cells(&[corner, corner + 1, corner + 10, corner + 11]), "values": values })
        }
        "arrow" => {
            let path = walk(side, 2 * length, false, rng);
            let bulb = if path.len() > 6 { 2 } else { 1 };
            json!({ "cells": path[..bulb], "lines": [path[bulb - 1..]] })
        }
        "littlekillersum" => {
            json!({ "cell": format!("R0C{}", at - 1), "direction": "DR", "value": rng.random_range(1..3 * side) })
        }
        "sandwichsum" | "xsum" => {
            json!({ "cell": rim, "value": rng.random_range(0..=2 * side + 2) })
        }
        "skyscraper" => json!({ "cell": rim, "value": rng.random_range(0..=side) }),
        "difference" | "ratio" => {
            json!({ "cells": edge, "value": ([None, Some(1), Some(3)].choose(rng)) })
        }
        "xv" => json!({ "cells": edge, "value": (["X", "v"].choose(rng)) }),
        "whispers" => json!({ "lines": [line], "value": ([None, Some(1), Some(3)].choose(rng)) }),
        "renban" | "nabner" => json!({ "lines": [area] }),
        _ => json!({ "lines": [line] }),
    };
    json!([entry])
}

#[test]
fn each_rule_s_models_are_the_grids_that_pass_its_check() {
    let (mut rng, mut encodings) = (rng(1), every_option().into_iter().cycle());
    // A few hundred grids each: every 4x4, and some of the 6x6 and 5x5.
    for givens in
        ["................", "1234564561232...........6.....5.....", "12345.3.................."]
    {
        let side = givens.len().isqrt();
        let grids = solutions(&parse(&fpuzzles(givens, &json!({}))), &alone(Engine::Backtrack));
        assert!((50..1000).contains(&grids.len()), "{}", grids.len());
        for key in KEYS {
            for _ in 0..if side == 4 { 12 } else { 4 } {
                let puzzle =
                    parse(&fpuzzles(givens, &json!({ key: random_rule(key, side, &mut rng) })));
                let expected: HashSet<Grid> =
                    grids.iter().filter(|grid| verify(&puzzle, grid).is_ok()).cloned().collect();
                let mut encoded = alone(Engine::Sat);
                encoded.encoding = encodings.next();
                for options in [alone(Engine::Sat), encoded, alone(Engine::Backtrack)] {
                    assert!(solutions(&puzzle, &options) == expected, "{options:?} {puzzle:?}");
                }
            }
        }
    }
}

#[test]
fn sums_implied_by_cages_lose_no_solution() {
    let mut rng = rng(2);
    let digit = |name: &String| {
        INKALA_SOLUTION.as_bytes()
            [usize::from(name.as_bytes()[1] - b'1') * 9 + usize::from(name.as_bytes()[3] - b'1')]
            - b'0'
    };
    for _ in 0..20 {
        let (mut taken, mut cages) = (HashSet::new(), Vec::new());
        for _ in 0..400 {
            let area = walk(9, rng.random_range(2..=4), false, &mut rng);
            if area.iter().map(digit).collect::<HashSet<_>>().len() == area.len()
                && !area.iter().any(|cell| taken.contains(cell))
            {
                cages.push(json!({ "cells": area, "value": area.iter().map(digit).sum::<u8>() }));
                taken.extend(area);
            }
        }
        cages.shuffle(&mut rng);
        let givens: String =
            INKALA_SOLUTION.chars().map(|c| if rng.random_bool(0.15) { c } else { '.' }).collect();
        let puzzle = parse(&fpuzzles(&givens, &json!({ "killercage": cages })));
        let by_sat = solutions(&puzzle, &alone(Engine::Sat));
        assert!(!by_sat.is_empty() && by_sat == solutions(&puzzle, &alone(Engine::Backtrack)));
    }
}

/// Whether a full grid keeps the rules, by the direct check and by both engines alike.
fn keeps(grid: &str, keys: &Value) -> bool {
    let puzzle = parse(&fpuzzles(grid, keys));
    let keeps = verify(&puzzle, puzzle.givens()).is_ok();
    for engine in [Engine::Sat, Engine::Backtrack] {
        assert_eq!(
            solutions(&puzzle, &alone(engine)).len(),
            usize::from(keeps),
            "{engine:?} {keys}"
        );
    }
    keeps
}

#[test]
fn worked_examples_pin_each_meaning() {
    // 8 1 2 | 7 5 3 | 6 4 9
    // 9 4 3 | 6 8 2 | 1 7 5
    // 6 7 5 | 4 9 1 | 2 8 3
    // 1 5 4 | 2 3 7 | 8 9 6
    let area = |numbers: &[usize], value: Value| json!({ "cells": cells(numbers), "value": value });
    let line = |numbers: &[usize]| json!({ "lines": [cells(numbers)] });
    let cell = |number: usize| json!({ "cell": cells(&[number])[0] });
    let at = |number: usize, value: i32| json!({ "cell": cells(&[number])[0], "value": value.to_string() });
    let arrow =
        |bulb: &[usize], shaft: &[usize]| json!({ "cells": cells(bulb), "lines": [cells(shaft)] });
    let quadruple = |values: &[u8]| json!({ "cells": cells(&[33, 34, 43, 44]), "values": values });
    let little = |number, direction, value: i32| json!({ "cell": cells(&[number])[0], "direction": direction, "value": value });
    let copy = |a: &[usize], b: &[usize]| json!({ "cells": cells(a), "cloneCells": cells(b) });
    let examples = [
        ("killercage", area(&[11, 12], json!("9")), area(&[11, 12], json!(10))),
        ("killercage", area(&[11, 12], json!("0")), area(&[11, 25], json!("16"))),
        ("extraregion", area(&[11, 24], Value::Null), area(&[11, 25], Value::Null)),
        ("odd", cell(12), cell(11)),
        ("even", cell(11), cell(12)),
        ("maximum", cell(21), cell(11)),
        ("minimum", cell(12), cell(13)),
        ("clone", copy(&[11, 12, 13], &[25, 27, 13]), copy(&[11, 12], &[27, 25])),
        ("quadruple", quadruple(&[4, 4, 2]), quadruple(&[5, 5])),
        ("arrow", arrow(&[23], &[23, 13, 12]), arrow(&[23], &[23, 13])),
        ("arrow", arrow(&[12, 13], &[13, 14, 15]), arrow(&[13, 12], &[13, 14, 15])),
        ("littlekillersum", little(4, "DL", 12), little(40, "UR", 11)),
        ("sandwichsum", at(10, 27), at(10, 37)),
        ("sandwichsum", at(30, 0), at(10, 0)),
        ("xsum", at(2, 1), at(3, 4)),
        ("xsum", at(3, 5), at(10, 45)),
        ("skyscraper", at(10, 2), at(20, 2)),
        ("columnindexer", area(&[15], Value::Null), area(&[11], Value::Null)),
        ("rowindexer", area(&[16], Value::Null), area(&[12, 21], Value::Null)),
        ("boxindexer", area(&[19, 16], Value::Null), area(&[11], Value::Null)),
        ("difference", area(&[12, 13], Value::Null), area(&[14, 15], Value::Null)),
        ("difference", area(&[14, 15], json!("2")), area(&[12, 13], json!("2"))),
        ("ratio", area(&[17, 16], Value::Null), area(&[14, 15], Value::Null)),
        ("xv", area(&[25, 26], json!("x")), area(&[25, 26], json!("V"))),
        ("thermometer", line(&[12, 13, 23, 22]), line(&[13, 23, 34, 43])),
        ("slowthermometer", line(&[13, 23, 34, 43]), line(&[13, 12])),
        ("palindrome", line(&[34, 33, 43]), line(&[34, 33, 42])),
        ("betweenline", line(&[11, 22, 23, 12]), line(&[22, 33, 34])),
        ("betweenline", line(&[34, 43]), line(&[12, 11, 22])),
        ("renban", line(&[12, 13, 23, 22, 12]), line(&[12, 22])),
        ("whispers", line(&[12, 11, 12]), line(&[11, 22])),
        (
            "whispers",
            json!({ "lines": [cells(&[11, 22])], "value": "4" }),
            json!({ "lines": [cells(&[12, 22])], "value": "4" }),
        ),
        ("regionsumline", line(&[14, 23, 22]), line(&[13, 24, 23, 12])),
        ("entropicline", line(&[11, 12, 22, 21]), line(&[12, 13])),
        ("modularline", line(&[12, 13, 23, 22]), line(&[11, 12, 13])),
        ("zipperline", line(&[12, 23, 13]), line(&[12, 13, 23])),
        ("zipperline", line(&[12, 13, 23, 22]), line(&[12, 13, 22, 23])),
        ("doublearrow", line(&[12, 23, 13]), line(&[12, 22, 13])),
        ("doublearrow", line(&[11, 12]), line(&[11, 12, 13])),
        ("nabner", line(&[12, 22, 11, 12]), line(&[12, 22, 13])),
    ];
    let wrong =
        examples.iter().flat_map(|(key, kept, broken)| [(key, kept, true), (key, broken, false)]);
    let wrong: Vec<_> = wrong
        .filter(|&(key, entry, expected)| {
            keeps(INKALA_SOLUTION, &json!({ *key: [entry] })) != expected
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    // Two maxima side by side are not compared.
    assert!(keeps(INKALA_SOLUTION, &json!({ "maximum": [cell(11), cell(21)] })));
    assert!(!keeps(INKALA_SOLUTION, &json!({ "maximum": [cell(11)], "minimum": [cell(21)] })));
}

fn count_4x4(keys: &Value) -> usize {
    solutions(&parse(&fpuzzles(&".".repeat(16), keys)), &SolveOptions::default()).len()
}

#[test]
fn whole_grid_rules_leave_the_known_counts() {
    assert_eq!(count_4x4(&json!({ "diagonal+": true, "diagonal-": true })), 48);
    assert_eq!(count_4x4(&json!({ "disjointgroups": true })), 168);
    assert_eq!(count_4x4(&json!({ "antiknight": true })), 24);
    assert_eq!(count_4x4(&json!({ "antiking": true })), 0);
    let rising = "1234341221434321";
    assert!(
        !keeps(rising, &json!({ "diagonal+": true }))
            && keeps("1234341243212143", &json!({ "diagonal-": true }))
    );
}

#[test]
fn dots_exempt_their_pairs_from_the_right_bans() {
    const GRID: &str = "1234341221434321";
    let digit =
        |number: usize| i32::from(GRID.as_bytes()[(number / 10 - 1) * 4 + number % 10 - 1] - b'0');
    let edges = || {
        (11..45)
            .filter(|n| (1..=4).contains(&(n % 10)))
            .flat_map(|a| [[a, a + 1], [a, a + 10]])
            .filter(|[_, b]| b % 10 <= 4 && *b < 45)
    };
    let dots = |keep: fn(i32, i32) -> bool, value: fn(i32, i32) -> Value| -> Value {
        let ordered = |[a, b]: [usize; 2]| (digit(a).min(digit(b)), digit(a).max(digit(b)));
        let marked =
            edges().map(|edge| (edge, ordered(edge))).filter(|&(_, (low, high))| keep(low, high));
        marked.map(|([a, b], (low, high))| json!({ "cells": cells(&[b, a]), "value": value(low, high) })).collect()
    };
    let white = |keep| dots(keep, |low, high| json!(high - low));
    let black = |keep| dots(keep, |low, high| json!(high / low));
    let fives = dots(|low, high| low + high == 5, |_, _| json!("V"));

    // A white dot, of any value, lifts the ratio ban; a black dot lifts the consecutive ban.
    assert!(!keeps(GRID, &json!({ "negative": ["ratio"] })));
    assert!(keeps(
        GRID,
        &json!({ "negative": ["ratio"], "difference": white(|low, high| high == 2 * low) })
    ));
    let above_one = white(|low, high| high == low + 1 && low > 1);
    assert!(!keeps(GRID, &json!({ "nonconsecutive": true, "difference": above_one })));
    assert!(keeps(
        GRID,
        &json!({ "nonconsecutive": true, "difference": above_one, "ratio": black(|_, high| high == 2) })
    ));
    // When every black dot says 3, a ratio of 2 is not banned.
    assert!(keeps(
        GRID,
        &json!({ "negative": ["ratio"], "ratio": black(|low, high| high == 3 * low) })
    ));
    // X and V lift only their own ban, and only with a value.
    assert!(keeps(GRID, &json!({ "negative": ["xv"], "xv": fives })));
    assert!(!keeps(
        GRID,
        &json!({ "negative": ["xv"], "difference": white(|low, high| low + high == 5) })
    ));
    assert!(!keeps(
        GRID,
        &json!({ "negative": ["xv"], "xv": dots(|low, high| low + high == 5, |_, _| Value::Null) })
    ));
    assert!(!keeps(
        GRID,
        &json!({ "nonconsecutive": true, "xv": fives, "difference": white(|low, high| high == low + 1 && low != 2) })
    ));
}

#[test]
fn an_absent_region_is_the_box_and_a_null_one_is_none() {
    let mut json = fpuzzles(&".".repeat(16), &json!({}));
    for (row, column) in (0..4).flat_map(|row| (0..4).map(move |column| (row, column))) {
        json["grid"][row][column]["region"] = if row < 2 { Value::Null } else { json!(-1) };
    }
    // The Latin squares of order 4.
    assert_eq!(solutions(&parse(&json), &SolveOptions::default()).len(), 576);
}

#[test]
fn pencil_marks_restrict_unless_a_given_overrides_them() {
    let mut json = fpuzzles("1...............", &json!({}));
    json["grid"][0][0]["givenPencilMarks"] = json!([2]);
    json["grid"][0][1] =
        json!({ "givenPencilMarks": [2, "3"], "centerPencilMarks": [4], "value": 4 });
    json["grid"][0][2]["givenPencilMarks"] = json!([]);
    assert_eq!(solutions(&parse(&json), &SolveOptions::default()).len(), 288 / 4 * 2 / 3);
}

#[test]
fn a_pill_joins_its_digits_as_text_on_large_grids() {
    let grid: String = (0..144)
        .map(|k| char::from_digit((4 * (k / 12 % 3) + k / 36 + k % 12) % 12 + 1, 36).unwrap())
        .collect();
    // r1c1 and r1c12 spell 112. Row 2 makes 78, and 9 + 10 + 11 + 4 in row 3 the rest.
    let shaft: Vec<String> = ["R1C12".to_owned()]
        .into_iter()
        .chain((1..=12).map(|c| format!("R2C{c}")))
        .chain(cells(&[31, 32, 33, 38]))
        .collect();
    assert!(keeps(&grid, &json!({ "arrow": [{ "cells": ["R1C1", "R1C12"], "lines": [shaft] }] })));
    assert!(!keeps(
        &grid,
        &json!({ "arrow": [{ "cells": ["R1C1", "R1C12"], "lines": [shaft[..16]] }] })
    ));
}
