//! Interactive Sudoku Solver, SudokuMaker and SudokuPad, each against the same puzzle as puzzle text.

use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use sudoku_sat::{Engine, Entry, Puzzle, count};

use crate::damaged_input::mutate;
use crate::properties::alone;
use crate::puzzle_text::assert_refused;
use crate::shapes::samurai;
use crate::support::{INKALA, pipe, read, rng};

pub fn entry(text: &str) -> Entry {
    let [entry] = read(text).try_into().unwrap();
    entry.unwrap_or_else(|error| panic!("{error} in {text}"))
}

#[track_caller]
fn assert_same(text: &str, typed: &str) {
    assert_eq!(entry(text).puzzle, typed.parse::<Puzzle>().unwrap(), "{text}");
}

/// On a 4x4.
const ISS: [(&str, &str); 39] = [
    ("\n.AntiKnight .AntiKing\t.Thermo ~R1C1~\nR1C2", "anti-knight\nanti-king\nthermo r1c1 r1c2"),
    (".Sandwich~0~R1.And.Sandwich~5~R1.End", "sandwich 0 r1c0\nsandwich 5 r1c0"),
    (".Or.And.XSum~R1~3~.XSum~R1~10~.End.End", "either { x-sum 10 r1c0 }"),
    (
        ".Quad~R1C2~1.Replicate~C.Quad~R1C1~2.End",
        "quadruple 1 r1c2 r1c3 r2c2 r2c3\nquadruple 2 r1c2 r1c3 r2c2 r2c3",
    ),
    (".FullRankTies~none.FullRankTies~any", ""),
    (".FullRankTies~any.FullRankTies~none", "distinct-lines"),
    (".Regex~MSs_Lio~R1C1~R1C2", "regex 1+{0,1}.* r1c1 r1c2"),
    (".Regex~MS4=~R1C1~R1C2", "regex 1. r1c1 r1c2"),
    (".~R1C1_2~r2c2_1_3.~R2C2_3_4", "2...\n.3..\n....\n...."),
    (".Cage~0~R1C1~R1C2.Cage~5~R2C1~R2C2", "cage r1c1 r1c2\ncage 5 r2c1 r2c2"),
    (".Cage~5~R1C1~R1C2~R1C1", "extra-region r1c1 r1c2\nsum 5 2*r1c1 r1c2"),
    (".Sum~1_=_2_-1~R1C1~R1C2", "sum 1 2*r1c1 -r1c2"),
    (".NoBoxes.Jigsaw~0001011122233332", "regions\na a a b\na b b b\nc c c d\nd d d c"),
    (".Jigsaw~0000111111111111", "extra-region r1c1 r1c2 r1c3 r1c4"),
    (".Diagonal~1.AntiKing.StrictXV", "rising-diagonal\nanti-king\nnegative-xv"),
    (".AntiConsecutive.WhiteDot~R1C1~R1C2", "no-difference 1\nwhite r1c1 r1c2"),
    (".GlobalMod.Windoku", "every-2x2 3 / 1 4 / 2\nextra-region r2c2 r2c3 r3c2 r3c3"),
    (".Whisper~R1C1~R1C2.Whisper~2~R2C1~R2C2", "whisper 5 r1c1 r1c2\nwhisper 2 r2c1 r2c2"),
    (".Modular~2~R1C1~R1C2.SumLine~5~R2C1~R2C2~LOOP", "modulo 2 r1c1 r1c2\nsum-loop 5 r2c1 r2c2"),
    (".PillArrow~2~R1C2~R1C1~R2C1~R3C1", "pill r1c1 r1c2 / r2c1 r3c1"),
    (".GreaterThan~R1C2~R1C1~R2C2", "greater r1c2 r1c1\ngreater r1c2 r2c2"),
    (".Quad~R1C1~1.Quad~R1C1~2~3", "quadruple 2 3 r1c1 r1c2 r2c1 r2c2"),
    (
        ".ContainExact~1_1~R1C1~R2C3.LookAndSay~0213~R4C4",
        "look-and-say 2,1 r1c1 r2c3\nlook-and-say 0,2 1,3 r4c4",
    ),
    (".SameValues~2~R1C1~R1C2~R3C3~R3C4", "same-values r1c1 r1c2 / r3c3 r3c4"),
    (".EqualSum~R1C1~R1C2~-~R3C3", "equal-sums r1c1 r1c2 / r3c3"),
    (".Indexing~C~R1C1~R2C1", "column-index r1c1 r2c1"),
    (
        ".LittleKiller~5~R3C1.LittleKiller~4~R3C4",
        "little-killer 5 r3c1 r4c2\nlittle-killer 4 r3c4 r1c2",
    ),
    (".Sandwich~2~C3.XSum~R2~~6", "sandwich 2 r0c3\nx-sum 6 r2c5"),
    (".FullRank~R1~3~.FullRankTies~any", "tied-rank 3 r1c0"),
    (".Pair~CB~_a~R1C1~R1C2~~R3C3~R3C4", "steps 1,2 2,3 r1c1 r1c2\nsteps 1,2 2,3 r3c3 r3c4"),
    (".BinaryX~-~_~R1C1~R1C2", "pairs 1,1 1,2 1,3 1,4 2,1 2,2 r1c1 r1c2"),
    (".Regex~MS4q~R1C1~R1C2", "regex 1.* r1c1 r1c2"),
    (
        ".Or.~R1C1_1.And.X~R1C1~R1C2.V~R2C1~R2C2.End.End",
        "either { among 1 r1c1 } or { x r1c1 r1c2; v r2c1 r2c2 }",
    ),
    (".Replicate~R~R2C1.Thermo~R2C1~R2C2.End", "thermo r2c1 r2c2\nthermo r3c1 r3c2"),
    // Packed: two states of one bit, two symbols, and moves on 1 from the first and on 2 from the second.
    (".NFA~QHOA~_~R1C1~R1C2", "automaton start=0 accept=1 0:1>1 1:2>0 r1c1 r1c2"),
    (".SearchPriority~9~R1C1.Lockout~2~R1C1~R1C2", "lockout 2 r1c1 r1c2"),
    (".RellikCage~3~R1C1.EqualityCage~R2C1~R2C2", "rellik 3 r1c1\nequality r2c1 r2c2"),
    (".NoBoxes.RegionSumLine~R1C1~R1C2", "box 1x4"),
    (
        "\n# a comment\n.Thermo~R1C1\n  ~R1C2\n\n1..2............",
        "1..2............\nthermo r1c1 r1c2",
    ),
];

#[test]
fn iss_text_and_links_read_as_their_rules() {
    for (text, typed) in ISS {
        assert_same(&format!(".Shape~4x4{text}"), &format!("size 4\n{typed}"));
    }
    let link = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape%7E2x3%7E0-4.%7ER1C1_0";
    assert_same(link, "size 2x3\ndigits 0-4\n0..\n...");
    assert_same(".Shape~16x16.~RaCg_2_12", "size 16\ncandidates 2 12 r10c16");
    assert_eq!(entry("Monday\t.AntiKnight.~R1C1_1\t7").label.as_deref(), Some("Monday"));
    for (text, message) in [
        (".~R1C1_1.Cage~3~R1C1~VA", "one that a `Var` declares"),
        (".Cage~3~R1C1~RaC1", "RaC1 is outside"),
        (".Or.~R1C1_1", "no `End`"),
        (".Thermos~R1C1", "`Thermos`"),
        (".AntiKing .AntiQueen", "`AntiQueen`"),
        (&format!("{}.~R1C1_1{}", ".Replicate~__________".repeat(4), ".End".repeat(4)), "`Given`"),
        ("https://sigh.github.io/Interactive-Sudoku-Solver/?code=abc", "never runs"),
    ] {
        assert_refused(text, message);
    }
}

/// Each engine finds so many solutions, and the puzzle reads back as it is written.
#[track_caller]
fn assert_count(text: &str, expected: u64) {
    let puzzle = entry(text).puzzle;
    for format in ["text", "json"] {
        let written = pipe(&["show", "--format", format], text).exits(0).out;
        assert_eq!(entry(&written).puzzle, puzzle, "{written}");
    }
    for engine in [Engine::Sat, Engine::Backtrack] {
        let found = count(&puzzle, &alone(engine), None, |_| ()).unwrap().count;
        assert_eq!(found, expected, "{engine:?} on {text}");
    }
}

#[test]
fn every_break_reaches_an_automaton() {
    // It needs exactly two breaks, and each digit is one more than the breaks before it:
    // `start=0 accept=1 0:1>0 0:/>2 2:2>2 2:/>1 1:3>1`.
    const COUNTER: &str = "RNUkjUg";
    for (cells, digits) in [
        ("-~-~R1C1", Some("3..")),
        ("-~R1C1~-", Some("2..")),
        ("R1C1~-~-", Some("1..")),
        ("R1C1~-~-~R1C2", Some("13.")),
        ("R1C1~-~R1C2~-~R1C3", Some("123")),
        ("R1C1~-~R1C2", None),
        ("-~R1C1~-~R1C2~-", None),
    ] {
        let text = format!(".Shape~1x3.NFA~{COUNTER}~_~{cells}");
        let blanks = digits.map(|digits| digits.matches('.').count() as u64);
        assert_count(&text, blanks.map_or(0, |blanks| blanks.max(1)));
        if let Some(digits) = digits {
            let solved = pipe(&["solve", "--first", "--format", "line"], &text).out;
            assert!(solved.starts_with(digits.trim_end_matches('.')), "{text}: {solved}");
        }
    }
    let typed = "size 4\nautomaton start=0 accept=1 0:/>0 0:1>1 1:/>1";
    assert_same(&format!("{typed} / /r1c1/"), &format!("{typed} / / r1c1 /"));
    assert_refused("size 4\neither { automaton start=0 / /; odd r1c1 }", "expected a cell");
    for (open, end) in [("", ""), (".Or", ".End")] {
        assert_refused(&format!(".Shape~1x3{open}.NFA~{COUNTER}~_~-~-{end}"), "it has no cells");
    }
    assert_refused(&format!("{typed} r1c1{}", " /".repeat(33)), "33 empty parts are too many");
}

#[test]
fn zeros_alone_make_no_sum_line() {
    for end in ["", "~LOOP"] {
        // Of the 12 Latin squares, a third have a 2 in the corner.
        assert_count(&format!(".Shape~3x3~0-2.SumLine~2~R1C1{end}"), 4);
        // 0 2 and 2 0 in one square each, and 1 1 and 2 2 in two each.
        assert_count(&format!(".Shape~3x3~0-2.SumLine~2~R1C1~R2C2{end}"), 6);
    }
}

/// There are 288 Sudokus of order 4, and 576 Latin squares.
#[test]
fn iss_corner_cases_count_as_they_do_there() {
    const ROWS: &str = ".NoBoxes.Jigsaw~0000111122223333";
    const BOXES: &str = ".Jigsaw~0011001122332233";
    for (text, solutions) in [
        // Pieces cut a region-sum line even if they are only the rows.
        (&*format!("{ROWS}.RegionSumLine~R1C1~R2C2"), 192),
        (".NoBoxes.RegionSumLine~R1C1~R2C2", 576),
        // Two maps both hold, and the later cuts the line.
        (&format!(".NoBoxes{BOXES}{BOXES}"), 288),
        (&format!("{ROWS}{BOXES}.RegionSumLine~R1C1~R2C2"), 288),
        (&format!("{BOXES}{ROWS}.RegionSumLine~R1C1~R2C2"), 0),
        (".AllDifferent~R1C1~R3C3~R1C1", 216),
        (".Cage~~R1C1~R3C3", 216),
        (".EqualSum~R1C1~R1C2~-.SameValues~1~R1C1~R1C2", 288),
        (".EqualSum~-~R1C1~-~-~R3C3", 72),
        (".DoubleArrow~R1C1~R3C3", 0),
        (".Lockout~1~R1C1", 0),
        (".Or.~R1C1_1.XSum~R1~~.Pair~CB~_.End", 72),
        (".Or.~R1C1_1.And.End.End", 288),
        // `1 .`
        (".Regex~MSAu~R1C1~R1C2", 72),
        // Plain, with one symbol, which takes no bits: `start=0 accept=1 0:1>1`.
        (".NFA~ADDg~_~R1C1", 72),
    ] {
        assert_count(&format!(".Shape~4x4{text}"), solutions);
    }
    assert_count(".Shape~4x4~0-3.DoubleArrow~R1C1~R3C3", 18);
    // With digits enough, a piece around the whole grid is a piece like any other.
    assert_count(".Shape~2x2~4.RegionSize~4.NoBoxes.Jigsaw~0000", 24);
    assert_refused(".Regex~MS4q~R1C1~-~R1C2", "found `-`: expected a cell");
}

#[test]
fn fpuzzles_has_two_keys_for_region_sums() {
    let with = |key: &str, entry: Value| {
        json!({"grid": vec![vec![json!({}); 4]; 4], key: [entry]}).to_string()
    };
    let lines = json!([["R1C1", "R1C2", "R1C3"]]);
    for key in ["regionsum", "regionsumline"] {
        assert_same(&with(key, json!({"lines": lines})), "size 4\nregion-sum r1c1 r1c2 r1c3");
        assert_refused(&with(key, json!({"lines": lines, "total": 3})), "unknown key `total`");
    }
}

fn sudokumaker(constraint: &Value) -> Value {
    let regions = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let mut cells = vec![json!({}); 16];
    cells[0] = json!({"given": true, "value": 1});
    json!({"formatVersion": "1.5.0", "puzzle": {"name": "Dawn", "size": 4, "cells": cells, "constraints": [{"type": 0}, regions, constraint]}})
}

fn sudokumaker_link(json: &Value) -> String {
    let packed = lz_str::compress_to_encoded_uri_component(&json.to_string());
    format!("https://sudokumaker.app/?puzzle={}", packed.replace('+', "%2B"))
}

fn sudokumaker_cases() -> Vec<(Value, &'static str)> {
    vec![
        (json!({"type": 10}), "falling-diagonal"),
        (json!({"type": 13, "disabled": true}), ""),
        (json!({"type": 16, "groups": [6, 24]}), "every-2x2 1 2 / 3 4"),
        (
            json!({"type": 200, "clues": [{"edge": 1, "value": 2}], "negative": [1]}),
            "white 2 r1c1 r1c2\nnon-consecutive",
        ),
        (
            json!({"type": 202, "clues": [{"edge": 5, "value": 7}], "negative": [5]}),
            "pair-sum 7 r1c2 r2c2\nno-unmarked-sum 5",
        ),
        (json!({"type": 300, "slow": true, "thermometers": [[5, 6]]}), "slow-thermo r2c2 r2c3"),
        (json!({"type": 301, "cages": [{"cells": [4, 8], "value": 0}]}), "cage r2c1 r3c1"),
        (json!({"type": 302, "groups": [[1, 14]]}), "clone r1c2 / r4c3"),
        (
            json!({"type": 303, "clues": [{"corner": 12, "digits": [4]}]}),
            "quadruple 4 r2c2 r2c3 r3c2 r3c3",
        ),
        (json!({"type": 400, "lines": [[4, 5], [5, 9]]}), "renban r2c1 r2c2 r3c2"),
        (json!({"type": 404, "lines": [[4, 5, 6], [5, 9]]}), "equal-sums r2c1 r2c2 / r2c3 / r3c2"),
        (json!({"type": 406, "lines": [[4, 5]], "groups": [10, 20]}), "cycle 1 3 / 2 4 r2c1 r2c2"),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [4], "arrows": [[4, 5, 6]]}]}),
            "arrow r2c1 r2c2 r2c3",
        ),
        (
            json!({"type": 500, "clues": [{"outerCell": 3, "diagonal": 1, "value": 5}]}),
            "little-killer 5 r1c2 r2c1",
        ),
        (
            json!({"type": 504, "clues": [{"outerCell": 17, "value": 2}, {"outerCell": 1}]}),
            "numbered-room 2 r2c5",
        ),
    ]
}

#[test]
fn sudokumaker_files_and_links_read_as_their_rules() {
    for (constraint, typed) in sudokumaker_cases() {
        let (json, typed) = (sudokumaker(&constraint), format!("1...............\n{typed}"));
        assert_same(&format!("{json:#}"), &typed);
        assert_same(&sudokumaker_link(&json), &typed);
    }
    let custom = sudokumaker(&json!({"type": 1000, "definition": {"name": "Snake"}}));
    assert_refused(&sudokumaker_link(&custom), "`Snake` is custom JavaScript");
    assert_refused(&sudokumaker(&json!({"type": 777})).to_string(), "of type 777");
    assert_refused(
        r#"{"formatVersion": "1.5.0", "puzzle": {"type": "custom"}}"#,
        "rows and columns",
    );
    assert!(entry(&sudokumaker(&json!({"type": 2000})).to_string()).ignored.drawings);
}

#[test]
fn sudokumaker_notes_entered_digits_only_where_there_are_some() {
    let with = |entered: &[u8]| {
        let mut json = sudokumaker(&json!({"type": 4000}));
        for (cell, digit) in (1..).zip(entered) {
            json["puzzle"]["cells"][cell] = json!({"value": digit});
        }
        let Entry { notes, stated_solution, .. } = entry(&json.to_string());
        (notes.iter().any(|note| note.contains("a player entered")), stated_solution.is_some())
    };
    assert_eq!(with(&[]), (false, false));
    assert_eq!(with(&[2]), (true, false));
    assert_eq!(with(&[2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]), (false, true));
}

const SCL: &str = "{id:'a',ce:[[,,,,],[,{v:1},,,],[,,,,],[,,,,],[,,,,]],\
    re:[[[1,1],[1,2],[2,1],[2,2]],[[1,3],[1,4],[2,3],[2,4]],[[3,1],[3,2],[4,1],[4,2]],[[3,3],[3,4],[4,3],[4,4]]],\
    ca:[{v:'title: Noon'},{ce:[[2,2],[2,3]],v:5,sum:5,unique:t}],metadata:{antiking:t},l:[{c:#0,wp:[[1.5,1.5],[2.5,2.5]]}]}";

#[test]
fn sudokupad_links_give_what_they_state_as_data() {
    let link =
        format!("https://sudokupad.app/scl{}?setting-nogrid=1", lz_str::compress_to_base64(SCL));
    assert_same(&link, "1...............\ncage 5 r2c2 r2c3\nanti-king");
    assert_eq!(
        pipe(&["show", "--format", "json"], &link)
            .says("not read: `black line r1c1 r2c2`")
            .record()["label"],
        "Noon"
    );
    assert_eq!(entry(SCL).puzzle, entry(&link).puzzle);
    assert_same("https://sudokupad.app/scfwe3u0RJWZvA45vVXf6S8ZLnO", INKALA);
    assert_same("https://example.org/?id=scfwe3u0RJWZvA45vVXf6S8ZLnO", INKALA);
    let flagged = entry("https://sudokupad.app/scfwe3u0R*xtTwo**stars*aAnon*");
    assert_eq!((flagged.puzzle.rules().len(), flagged.label.as_deref()), (2, Some("Two*stars")));
    assert_refused("https://sudokupad.app/scl4kq9z2m", "only names a puzzle");
}

#[test]
fn one_region_around_the_whole_grid_means_no_boxes() {
    let fpuzzles = json!({"grid": vec![vec![json!({"region": 0}); 4]; 4]});
    let mut made = sudokumaker(&json!({"type": 4000}));
    made["puzzle"]["cells"] = json!([]);
    made["puzzle"]["constraints"][1]["regions"] = vec![0; 16].into();
    let pad = |picture: usize, first: usize, side: usize| {
        let region: Vec<_> =
            (0..side * side).map(|k| [first + k / side, first + k % side]).collect();
        json!({"id": "a", "cells": vec![vec![json!({}); picture]; picture], "regions": [region]})
    };
    for json in [fpuzzles.clone(), made, pad(4, 0, 4), pad(6, 1, 4)] {
        let text = pipe(&["show", "--format", "text"], json.to_string()).exits(0).out;
        // The Latin squares of order 4.
        pipe(&["count"], text).exits(0).prints(&["576"]);
    }
    assert_same(&pad(4, 0, 2).to_string(), "regions\na a . .\na a . .\n. . . .\n. . . .");
    let mut holed = fpuzzles;
    holed["grid"][3][3]["region"] = Value::Null;
    assert_refused(&holed.to_string(), "has 15 cells");
}

#[test]
fn a_sudokupad_cage_says_only_what_it_states() {
    let with = |cage: &str, prose: &str| {
        let boxes = "[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]";
        let zipped = format!(
            "{{id:'a',ce:[[,,,],[,,,],[,,,],[,,,]],re:[{boxes},[]],ca:[{{ce:[[0,0],[2,2]],{cage}}}],metadata:{{rules:'{prose}'}}}}"
        );
        let Entry { puzzle, unread, inferred, .. } = entry(&zipped);
        (puzzle, unread, inferred)
    };
    let typed = |rule: &str| format!("size 4\n{rule}").parse::<Puzzle>().unwrap();
    let (cage, none) = ("cage 3 r1c1 r3c3", Vec::<String>::new);
    assert_eq!(with("unique:t,sum:3,v:3", ""), (typed(cage), none(), none()));
    assert_eq!(with("unique:t,v:3", ""), (typed(cage), none(), vec![cage.to_owned()]));
    assert_eq!(with("unique:t,sum:3,style:'extraregion'", "").0, typed("extra-region r1c1 r3c3"));
    assert_eq!(with("v:3", "Killer cages.").2, [cage]);
    let (puzzle, unread, _) = with("v:3", "Little killer clues.");
    assert_eq!((puzzle, &*unread[0]), (typed(""), "cage 3 r1c1 r3c3"));
}

#[test]
fn prose_and_drawings_serve_every_editor() {
    let prose = "Normal Sudoku rules apply. Neighbours on a green line differ by at least 2.";
    let grid = vec![vec![json!({}); 4]; 4];
    let drawn = json!({"grid": grid, "ruleset": prose, "line": [{"lines": [["R1C1", "R1C2"]], "outlineC": "#67F067"}]});
    let mut made = sudokumaker(
        &json!({"type": 2000, "lines": [[{"x": 0.5, "y": 0.5}, {"x": 1.5, "y": 0.5}]], "style": {"color": "#67f067ff"}}),
    );
    made["puzzle"]["comment"] = prose.into();
    for json in [drawn, made] {
        let Entry { inferred, unread, .. } = entry(&json.to_string());
        assert_eq!((inferred, unread), (vec!["whisper 2 r1c1 r1c2".to_owned()], Vec::new()));
        pipe(&["count"], json.to_string()).exits(2).says("only inferred");
    }
    // A sentence that only restates the data is harmless, unless it has another number.
    let stated = |gap: u32| {
        json!({"grid": grid, "ruleset": prose, "whispers": [{"lines": [["R1C1", "R1C2"]], "value": gap}]}).to_string()
    };
    pipe(&["count"], stated(2)).exits(0).prints(&["144"]);
    pipe(&["count"], stated(3)).exits(2).says("Neighbours on a green line");
    // Nor does prose turn on a switch that the data leaves off.
    let marked = json!({"grid": grid, "ruleset": "All Vs are given.", "xv": [{"cells": ["R1C1", "R1C2"], "value": "V"}]});
    let Entry { inferred, unread, .. } = entry(&marked.to_string());
    assert_eq!((inferred, unread), (Vec::new(), vec!["All Vs are given.".to_owned()]));
}

#[test]
fn a_sudokupad_drawing_that_cannot_be_seen_is_none() {
    let unread = |key: &str, keys: Value| {
        let mut drawing = json!({"wayPoints": [[0.5, 0.5], [0.5, 1.5]], "center": [0.5, 0.5], "width": 0.8, "height": 0.8});
        drawing.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        let picture = json!({"id": "a", "cells": vec![vec![json!({}); 4]; 4], key: [drawing]});
        entry(&format!(
            "https://sudokupad.app/scl{}",
            lz_str::compress_to_base64(&picture.to_string())
        ))
        .unread
    };
    assert_eq!(unread("lines", json!({"color": "red", "opacity": 0.8})), ["red line r1c1 r1c2"]);
    assert_eq!(unread("lines", json!({"fill": "red"})), ["red line r1c1 r1c2"]);
    assert_eq!(unread("overlays", json!({"backgroundColor": "red"})), ["red square r1c1"]);
    for (key, keys) in [
        ("lines", json!({})),
        ("lines", json!({"color": "red", "opacity": 0})),
        ("arrows", json!({"color": "red", "opacity": "0"})),
        ("overlays", json!({"backgroundColor": "red", "text": "7", "opacity": 0})),
        ("overlays", json!({"text": "7", "color": "#0000"})),
    ] {
        assert_eq!(unread(key, keys.clone()), [""; 0], "{keys}");
    }
}

#[test]
fn a_tagged_drawing_needs_its_rule_in_the_data() {
    let line = json!([["R1C1", "R1C2"]]);
    let is_read = |tag: &str, name: Value, key: &str, lines: &Value| {
        let grid = vec![vec![json!({}); 4]; 4];
        let json =
            json!({"grid": grid, "line": [{"lines": line, tag: name}], key: [{"lines": lines}]});
        entry(&json.to_string()).unread.is_empty()
    };
    let elsewhere = json!([["R1C1", "R2C1"]]);
    assert!(is_read("fromConstraint", json!("German Whispers"), "whispers", &line));
    assert!(is_read("isNewConstraint", json!(true), "renban", &line));
    assert!(!is_read("fromConstraint", json!("Renban"), "whispers", &line));
    assert!(!is_read("fromConstraint", json!("Renban"), "renban", &elsewhere));
    assert!(!is_read("isNewConstraint", json!(true), "renban", &elsewhere));
}

#[test]
fn killers_on_one_line_are_read() {
    let rows = |row: &dyn Fn(usize) -> String| (0..9).map(row).collect::<String>();
    let typed = rows(&|row| {
        format!(
            "cage 45 {}\n",
            (1..=9).map(|column| format!("r{}c{column} ", row + 1)).collect::<String>()
        )
    });
    assert_same(&rows(&|_| ">>j<<<<<<".to_owned()), &format!("size 9\n{typed}"));
    assert_same(
        &format!("3x3:d:k:{}", rows(&|row| format!("{}:", 45 * 256 + row).repeat(9))),
        &format!("size 9\ndiagonals\n{typed}"),
    );
    assert_refused(&rows(&|_| "><j<<<<<<".to_owned()), "lead to no cage's total");
}

/// Whatever reads after damage is a puzzle that can be written out, and on which the engines agree.
#[test]
fn no_damage_makes_these_readers_panic() {
    let mut forms: Vec<String> = ISS
        .iter()
        .flat_map(|(text, typed)| [format!(".Shape~4x4{text}"), format!("size 4\n{typed}")])
        .collect();
    forms.extend(
        sudokumaker_cases().iter().map(|(constraint, _)| sudokumaker(constraint).to_string()),
    );
    forms.extend([SCL, SCL, "https://sudokupad.app/scfwe3u0R*xtA*", "size 2x4\ndigits 0-3\n0...\n..1.\nrequire abs(r1c2 - 3) * 2 >= r2c1 or not r2c2 % 2 = 1"].map(str::to_owned));
    forms.extend([
        "size 4\ngrids r1c1 r3c3\ncages\naabb\nccdd\neeffgg\nhhiijj\n  kkll\n  ..mm\na=3 b=7"
            .to_owned(),
        samurai(),
    ]);
    let mut rng = rng(6);
    for _ in 0..6000 {
        let form = forms.choose(&mut rng).unwrap();
        let mut damaged = mutate(form, &mut rng);
        if form == SCL {
            damaged = format!(
                "https://sudokupad.app/scl{}",
                lz_str::compress_to_base64(&*String::from_utf8_lossy(&damaged))
            )
            .into();
        }
        for puzzle in read(&damaged)
            .into_iter()
            .flatten()
            .map(|entry| entry.puzzle)
            .filter(|puzzle| puzzle.shape().cells().count() <= 30)
        {
            let shown = String::from_utf8_lossy(&damaged);
            assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle), "{shown}");
            let [a, b] = [Engine::Sat, Engine::Backtrack]
                .map(|engine| count(&puzzle, &alone(engine), Some(3), |_| ()).unwrap().count);
            assert_eq!(a, b, "{shown}");
        }
    }
}
