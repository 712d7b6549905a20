//! Puzzle text: what each typed rule means, which grid it goes to, and what a slip is told.

use std::collections::HashSet;
use std::fs;

use sudoku_sat::{Engine, Grid, Puzzle, count, verify};

use crate::properties::alone;
use crate::support::{INKALA, in_project, pipe, read, run};

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn solutions(puzzle: &Puzzle, engine: Engine) -> HashSet<Grid> {
    let mut all = HashSet::new();
    count(puzzle, &alone(engine), None, |grid| _ = all.insert(grid.clone())).unwrap();
    all
}

#[track_caller]
pub fn assert_refused(text: &str, message: &str) {
    let errors: Vec<String> = read(text)
        .into_iter()
        .map(|result| result.map(|entry| entry.puzzle).expect_err(text).to_string())
        .collect();
    assert!(errors.iter().any(|error| error.contains(message)), "no {message:?} in {errors:#?}");
}

/// A solved 4x4, in which r2c3 is `g[1][2]`.
type Rows = [[i32; 4]; 4];

fn rows(grid: &Grid) -> Rows {
    let digits = grid.to_string().into_bytes();
    std::array::from_fn(|row| {
        std::array::from_fn(|column| i32::from(digits[4 * row + column] - b'0'))
    })
}

/// The cells r1c1, r2c3, r3c2 and r4c4, no two of which share a house.
const FOUR: &str = "r1c1 r2c3 r3c2 r4c4";

fn four(g: Rows) -> [i32; 4] {
    [g[0][0], g[1][2], g[2][1], g[3][3]]
}

fn times(digits: &[i32], digit: i32) -> i32 {
    digits.iter().filter(|&&other| other == digit).count() as i32
}

fn kinds(digits: &[i32]) -> usize {
    digits.iter().collect::<HashSet<_>>().len()
}

fn no_neighbours(g: Rows, test: fn(i32, i32) -> bool) -> bool {
    (0..4).all(|a| (0..3).all(|b| !test(g[a][b], g[a][b + 1]) && !test(g[b][a], g[b + 1][a])))
}

/// Every row and column, from both ends.
fn lines(g: Rows) -> Vec<[i32; 4]> {
    let forwards = (0..4).flat_map(|k| [g[k], g.map(|row| row[k])]);
    forwards.flat_map(|[a, b, c, d]| [[a, b, c, d], [d, c, b, a]]).collect()
}

fn smaller_lines(g: Rows) -> usize {
    lines(g).iter().filter(|&&line| line < g[0]).count()
}

#[test]
fn each_rule_keeps_the_grids_that_its_definition_keeps() {
    type Definition = fn(Rows) -> bool;
    let cases: &[(&str, Definition)] = &[
        ("no-sum 3", |g| no_neighbours(g, |a, b| a + b == 3)),
        ("no-difference 3", |g| no_neighbours(g, |a, b| (a - b).abs() == 3)),
        ("no-ratio 3", |g| no_neighbours(g, |a, b| a == 3 * b || b == 3 * a)),
        ("every-2x2 1 2 / 3", |g| {
            (0..9).all(|k| {
                let square = [0, 1, 2, 3].map(|j| g[k / 3 + j / 2][k % 3 + j % 2]);
                square.contains(&3) && square.iter().any(|&digit| digit < 3)
            })
        }),
        ("anti-taxicab", |g| {
            (0..256usize).all(|k| {
                let (a, b, c, d) = (k / 64, k / 16 % 4, k / 4 % 4, k % 4);
                g[a][b] != g[c][d] || (a.abs_diff(c) + b.abs_diff(d)) as i32 != g[a][b]
            })
        }),
        ("dutch-flatmates", |g| {
            (0..16).all(|k| {
                let (r, c) = (k / 4, k % 4);
                g[r][c] != 2 || r > 0 && g[r - 1][c] == 1 || r < 3 && g[r + 1][c] == 4
            })
        }),
        ("distinct-lines", |g| lines(g).iter().collect::<HashSet<_>>().len() == 16),
        ("among 1 4 r2c2", |g| g[1][1] % 3 == 1),
        ("pair-sum 6 r1c1 r1c2", |g| g[0][0] + g[0][1] == 6),
        ("greater r1c2 r1c1", |g| g[0][1] > g[0][0]),
        ("sum 5 2*r1c1 -r2c3 r3c2", |g| 2 * g[0][0] - g[1][2] + g[2][1] == 5),
        ("contains 2 2 @", |g| times(&four(g), 2) >= 2),
        ("look-and-say 2,3 0,1 @", |g| times(&four(g), 3) == 2 && times(&four(g), 1) == 0),
        ("rellik 4 r1c1 r2c3", |g| {
            g[0][0] != g[1][2] && ![g[0][0], g[1][2], g[0][0] + g[1][2]].contains(&4)
        }),
        ("equality r1c1 r2c3", |g| g[0][0] + g[1][2] == 5),
        ("counting-circles @", |g| four(g).iter().all(|&digit| times(&four(g), digit) == digit)),
        ("count-distinct @", |g| kinds(&four(g)[1..]) as i32 == g[0][0]),
        ("same-values r1c1 r1c2 / r3c3 r4c4", |g| {
            HashSet::from([g[0][0], g[0][1]]) == HashSet::from([g[2][2], g[3][3]])
        }),
        ("equal-sums r1c1 r2c3 / r3c2 / r4c4", |g| {
            g[0][0] + g[1][2] == g[2][1] && g[2][1] == g[3][3]
        }),
        ("lockout 1 r1c1 r2c3 r3c2", |g| {
            g[0][0] != g[2][1] && (g[1][2] - g[0][0]) * (g[1][2] - g[2][1]) > 0
        }),
        ("lunchbox 3 r1c1 r2c3 r3c2", |g| g[1][2] == 3 && (g[0][0] - 3) * (g[2][1] - 3) < 0),
        ("sum-line 5 @", |g| {
            let [a, b, c, d] = four(g);
            a + b == 5 && c + d == 5 || a + b + c + d == 5
        }),
        ("sum-loop 5 @", |g| {
            let [a, b, c, d] = four(g);
            a + b + c + d == 5 || a + b + c + d == 10 && (a + b == 5 || b + c == 5)
        }),
        ("modulo 2 @", |g| four(g).windows(2).all(|pair| (pair[0] + pair[1]) % 2 == 1)),
        ("cycle 1 / 2 3 @", |g| {
            four(g).windows(2).all(|pair| matches!(pair, [1, 2 | 3] | [2 | 3, 1]))
        }),
        ("sequence r1c1 r2c3 r3c2", |g| g[0][0] + g[2][1] == 2 * g[1][2]),
        ("value-index @", |g| four(g).get(g[1][2] as usize + 1) == Some(&g[0][0])),
        ("hidden-skyscraper 2 r1c0", |g| {
            (1..4).find(|&k| g[0][k] < g[0][k - 1]).is_some_and(|k| g[0][k] == 2)
        }),
        ("numbered-room 2 r1c0", |g| g[0][g[0][0] as usize - 1] == 2),
        ("full-rank 6 r1c0", |g| {
            smaller_lines(g) == 5 && lines(g).iter().filter(|&&line| line == g[0]).count() == 1
        }),
        ("tied-rank 5 r1c0", |g| smaller_lines(g) == 4),
        ("steps 1,2 2,2 2,4 r1c1 r2c3 r3c2", |g| g[0][0] <= 2 && g[1][2] == 2 && g[2][1] % 2 == 0),
        ("pairs 1,2 2,3 1,3 3,4 r1c1 r2c3 r3c2", |g| four(g)[..3] == [1, 2, 3]),
        ("regex [12]+.?4 @", |g| g[0][0] <= 2 && g[1][2] <= 2 && g[3][3] == 4),
        ("automaton start=0 accept=1 0:1-4>0 0:3>1 1:1,2>1 r1c1 r2c3", |g| {
            g[1][2] == 3 || g[0][0] == 3 && g[1][2] <= 2
        }),
        ("require r1c1 * r4c4 % 3 = 1 or not abs(r2c3 - r3c2) < 2", |g| {
            g[0][0] * g[3][3] % 3 == 1 || (g[1][2] - g[2][1]).abs() >= 2
        }),
        ("either { odd r1c1; odd r2c3 } or { cage 6 r3c2 r4c4 }", |g| {
            g[0][0] * g[1][2] % 2 == 1 || g[2][1] * g[3][3] == 8
        }),
    ];
    let all = solutions(&puzzle("size 4"), Engine::Backtrack);
    assert_eq!(all.len(), 288);
    for (text, keeps) in cases {
        let typed = puzzle(&format!("size 4\n{}", text.replace('@', FOUR)));
        let expected: HashSet<Grid> =
            all.iter().filter(|grid| keeps(rows(grid))).cloned().collect();
        let verified = all.iter().filter(|grid| verify(&typed, grid).is_ok()).cloned().collect();
        for found in
            [verified, solutions(&typed, Engine::Sat), solutions(&typed, Engine::Backtrack)]
        {
            assert!(found == expected, "{text}: {} grids, not {}", found.len(), expected.len());
        }
    }
}

#[test]
fn the_manual_s_examples_read_and_are_written_back() {
    let manual = fs::read_to_string(in_project("docs/variants.md")).unwrap();
    let tables =
        manual.split("## The rules").nth(1).and_then(|rest| rest.split("\n## ").next()).unwrap();
    let first_columns =
        tables.lines().filter_map(|row| row.strip_prefix("| ")?.split(" | ").next());
    let examples: Vec<&str> =
        first_columns.flat_map(|column| column.split('`').skip(1).step_by(2)).collect();
    assert!(examples.len() > 70);
    let texts: Vec<String> =
        examples.iter().map(|example| format!("size 9\n{example}\n")).collect();
    let written = read(pipe(&["show", "--format", "text"], texts.join("\n")).exits(0).out);
    assert_eq!(written.len(), texts.len());
    for (text, entry) in texts.iter().zip(written) {
        assert!(
            puzzle(text) != puzzle("size 9") && entry.unwrap().puzzle == puzzle(text),
            "{text}"
        );
    }
}

#[test]
fn rules_go_to_the_grid_that_they_touch() {
    let counts = |text: &str| {
        read(text).into_iter().map(|entry| entry.unwrap().puzzle.rules().len()).collect::<Vec<_>>()
    };
    let (grid, cage) = ("1...\n....\n....\n....\n", "cage 3 r1c1 r1c2\n");
    assert_eq!(counts(&format!("{cage}\n{grid}\n{cage}")), [2]);
    assert_eq!(counts(&format!("size 4\n{cage}{grid}{cage}\n{grid}\n{cage}{grid}")), [2, 0, 1]);
    assert_eq!(
        counts(&format!("size 4\n{cage}size 4\n\n{cage}\n{cage}\nsize 4\n\n{grid}")),
        [1, 2, 0]
    );
    assert_eq!(counts(&format!("{grid}size 4\n{cage}")), [1]);
    assert_eq!(
        read(format!("Thermo 3\n{grid}"))[0].as_ref().unwrap().label.as_deref(),
        Some("Thermo 3")
    );
    assert_refused(&format!("{grid}{cage}{grid}"), "more than one puzzle");
    assert_refused(cage, "no puzzle to go to");
    pipe(&["count"], format!("size 4\n{cage}\n{grid}"))
        .prints(&["48", "72"])
        .says("took the size for an empty grid");
}

#[test]
fn a_list_marker_a_run_of_cells_and_a_json_key_read_as_puzzle_text() {
    let empty = ".".repeat(16);
    for (text, plain) in [
        ("1. thermo r1c1 r1c2\n2) odd r3c3\n- anti-king", "thermo r1c1 r1c2\nodd r3c3\nanti-king"),
        ("thermo r1c1-r1c3-r2c3", "thermo r1c1 r1c2 r1c3 r2c3"),
        ("renban r3c3-r1c1", "renban r3c3 r2c2 r1c1"),
        ("cage 6 r2c1..r4c1", "cage 6 r2c1 r3c1 r4c1"),
        (r#"{"zipper": ["r1c1", "r1c2", "r1c3"]}"#, "zipper r1c1 r1c2 r1c3"),
        (
            r#"{"thermo": [["r1c1", "r1c2"], ["r2c1", "r2c2"]]}"#,
            "thermo r1c1 r1c2\nthermo r2c1 r2c2",
        ),
        (r#"{"rules": ["cage 3 r1c1 r1c2", "odd r4c4"]}"#, "cage 3 r1c1 r1c2\nodd r4c4"),
        (r#"{"dutch-flatmates": true, "isAntiKing": false}"#, "dutch-flatmates"),
    ] {
        assert_eq!(
            puzzle(&format!("{empty}\n{text}")),
            puzzle(&format!("size 4\n{plain}")),
            "{text}"
        );
    }
}

#[test]
fn show_warns_of_a_rule_that_is_surely_a_slip() {
    let shown = |rule| pipe(&["show", "--format", "text"], format!("size 9\n{rule}\n")).exits(0);
    shown("white r1c1 r1c3").says("its cells do not touch");
    shown("whisper r1c1 r1c2 r1c2 r1c3").says("it names r1c2 twice");
    assert_eq!(shown("whisper r1c1 r1c2 r2c2 r2c1 r1c1").err, "");
}

#[test]
fn a_slip_is_told_with_its_place() {
    for (line, message) in [
        ("thermp r1c1 r1c2", "2:1: `thermp` is no rule's name; the nearest is `thermo`"),
        ("anti-knigt", "the nearest is `anti-knight`"),
        ("cage 3 r1c1 r1c5", "2:13: r1c5 is outside the 4x4 grid"),
        ("cage 3 r1c1 and r1c2", "2:13: `and` is out of place"),
        ("cage 3 r1c1 r1c1", "it names r1c1 twice"),
        ("r1c1 < r1c2", "needs `require`"),
        ("odd r1cl", "2:5: `r1cl` is out of place"),
        ("x-sum 3 r1", "2:9: `r1` is out of place"),
        ("red thermo r1c1 r1c2", "`red` stands before the rule's name"),
        ("thermo r1c1-r2c4", "2:8: `r1c1-r2c4` does not run along"),
        ("require r1c1 + = 2", "2:16:"),
        (&format!("require {}r1c1{} = 1", "(".repeat(99), ")".repeat(99)), "limit of 48"),
        ("cages\na a b b\nc c d d\ne e f f\ng g h h\na=3 b=7", "4:1: the cage `c` has no total"),
        ("cages\na a b b\nc c d\ne e f f\ng g h h\na=3", "4:1: the row `c c d` has 3 cells"),
        ("regions\na a a b\na a b b\nc c d d\nc c d d", "has 5 cells: expected 4"),
        ("digits 1-3", "too few"),
        (INKALA, "does not fit"),
    ] {
        assert_refused(&format!("size 4\n{line}\n"), message);
    }
}

#[test]
fn a_killer_s_plain_slips_come_first() {
    let killer = fs::read_to_string(in_project("puzzles/killer.txt")).unwrap();
    let typed = pipe(&["show", "--format", "text"], &killer).out;
    pipe(&["solve"], killer.replace("a=", "a=1"))
        .exits(1)
        .says("but the digits of a full grid add up to 405");
    let doubled =
        pipe(&["explain", "--format", "json"], typed.replace("r1c1", "r9c8")).exits(1).record();
    assert_eq!(doubled["reasons"][0], "r9c8 is in more than one cage");
    assert_eq!(doubled["reasons"][1], "r1c1 is in no cage");
}

#[test]
fn needless_rules_are_named_and_dropped() {
    let draft = format!("{INKALA}\ncage 3 r1c2 r1c3\n");
    let record = pipe(&["explain", "--format", "json"], &draft).record();
    assert_eq!(record["redundant_rules"], serde_json::json!(["killer cage of 3 (r1c2 r1c3)"]));
    assert!(!run(&["explain", "puzzles/killer.txt"]).exits(0).out.contains("No given"));

    // Without its dot, this pair would break the negative rule.
    let dotted = "1234\n3412\n2143\n4321\nno-unmarked-sum 6\npair-sum 6 r1c2 r2c2\npair-sum 6 r1c4 r2c4\npair-sum 6 r3c1 r4c1\npair-sum 6 r3c3 r4c3";
    let record = pipe(&["explain", "--format", "json"], dotted).exits(0).record();
    assert_eq!(record["redundant_rules"].as_array().unwrap().len(), 1);

    let trimmed =
        run(&["minimize", "--drop-rules", "--seed", "1", "puzzles/killer.txt"]).exits(0).out;
    let record = pipe(&["explain", "--format", "json"], &trimmed).record();
    assert!(record["status"] == "unique" && record["redundant_rules"] == serde_json::json!([]));
}

#[test]
fn a_jigsaw_keeps_its_regions_from_solve_to_minimize() {
    let solved = run(&["solve", "--format", "text", "puzzles/jigsaw.txt"]).out;
    let minimal = pipe(&["minimize", "--seed", "1"], solved).exits(0).out;
    assert_eq!(
        pipe(&["solve", "--require-unique"], minimal).exits(0).out,
        run(&["solve", "puzzles/jigsaw.txt"]).out
    );
    pipe(&["minimize"], run(&["solve", "puzzles/jigsaw.txt"]).out)
        .exits(1)
        .says("solve --format text");
}

#[test]
fn new_killers_and_jigsaws_are_unique_and_repeatable() {
    for (variant, size, word) in [
        ("killer", "6", "cage "),
        ("killer", "9", "cage "),
        ("jigsaw", "4", "regions"),
        ("jigsaw", "7", "regions"),
    ] {
        let make = |jobs| {
            run(&[
                "generate",
                "--variant",
                variant,
                "--size",
                size,
                "-n",
                "2",
                "--seed",
                "5",
                "-f",
                "text",
                "-j",
                jobs,
            ])
            .exits(0)
            .out
        };
        let made = make("1");
        assert!(made.contains(word) && made == make("2"), "{made}");
        assert_eq!(pipe(&["solve", "--require-unique"], made).exits(0).lines().len(), 2);
    }
}

#[test]
fn the_terminal_grid_draws_regions_and_cages() {
    let text = "size 4\ncage 6 r1c1 r1c2 r1c3\n....\n.4..\n....\n....";
    pipe(&["show", "--format", "grid"], text).prints(&[
        "size 4",
        "┏6━━━━━┳━━━┯━━━┓",
        "┃ .  . ┇ . │ . ┃",
        "┠──────╂───┘   ┃",
        "┃ .  4 ┃ .   . ┃",
        "┣━━━━━━╋━━━━━━━┫",
        "┃ .  . ┃ .   . ┃",
        "┃ .  . ┃ .   . ┃",
        "┗━━━━━━┻━━━━━━━┛",
        "cage 6 r1c1 r1c2 r1c3",
    ]);
}
