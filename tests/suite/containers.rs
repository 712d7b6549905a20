//! In a data set, JSON Lines, a JSON array or XML, one record gives one result.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use sudoku_sat::Entry;

use crate::support::{INKALA, INKALA_SOLUTION, SEVEN, TYPO, blank_as, pipe, read, rng, rows};

const SMALL: &str = ".1....2..3....4.";
const RIGHT: &str = "2134342143121243";
const WRONG: &str = "2134342143121234";

/// What stands before the records, between them and after them, and how each is written.
type Container = ([&'static str; 3], fn(usize, &str) -> String);

fn nested(puzzle: &str) -> String {
    format!("[[{}]]", rows(puzzle, ",", blank_as("0")).join("],["))
}

fn object(id: usize, puzzle: &str) -> Value {
    json!({ "id": id, "puzzle": puzzle, "solution": INKALA_SOLUTION, "note": "a \"b\",\n[c" })
}

const CONTAINERS: [Container; 11] = [
    (["", "\n", "\n"], |id, puzzle| object(id, puzzle).to_string()),
    (["", "\n", "\n"], |_, puzzle| format!("{{\"grid\": {}}}", nested(puzzle))),
    (["[", ", ", "]"], |id, puzzle| object(id, puzzle).to_string()),
    (["[\n", ",\n", "\n]\n"], |id, puzzle| format!("{:#}", object(id, puzzle))),
    (["{\"puzzles\": [", ",", "]}"], |id, puzzle| object(id, puzzle).to_string()),
    (["[", ",", "]"], |_, puzzle| nested(puzzle)),
    (["[\n", ",\n", "\n]"], |_, puzzle| format!("\"{puzzle}\"")),
    (["id,puzzle,note\n", "\n", "\n"], |id, puzzle| format!("{id},{puzzle},\"a, \"\"b\"\"\"")),
    (["A title\n\nquiz\tsolution\n", "\r\n", ""], |_, puzzle| {
        format!("{puzzle}\t{INKALA_SOLUTION}")
    }),
    (["<opensudoku>\n", "\n", "\n</opensudoku>"], |_, puzzle| format!("<game data=\"{puzzle}\"/>")),
    (["id,puzzle,prompt\n", "\n", "\n"], |id, puzzle| {
        format!("{id},{puzzle},\"Solve:\n{puzzle}\nNow.\"")
    }),
];

/// Changes the inside of a record, but not its first signs or the last, by which it is found.
fn damage(record: &str, puzzle: &str, rng: &mut impl RngExt) -> String {
    let first_line = record.find("\nNow").map_or(record.len(), |_| record.find('"').unwrap());
    let at = rng.random_range(10..first_line - 1);
    let sign = *["", "\"", "x", "#", ",", ":", "{", "[", "\\", "é"].choose(rng).unwrap();
    match rng.random_range(0..5) {
        0 => record.replace(puzzle, ["", "thermo", "12", "r1c1 r1c2"].choose(rng).unwrap()),
        1 => record.replace("puzzle", "other").replace("grid", "other"),
        2 => record[..at].to_owned(),
        _ if first_line < record.len() => record[..record.len() - 1].to_owned(),
        _ => format!("{}{sign}{}", &record[..at], &record[at + 1..]),
    }
}

#[test]
fn damage_to_one_record_changes_only_its_own_result() {
    let (puzzles, mut rng) = ([INKALA, SEVEN, TYPO, SEVEN, INKALA], rng(29));
    let outcomes = |text: &str| {
        let show = |entry: Entry| format!("{} {:?} {:?}", entry.puzzle, entry.label, entry.unread);
        Vec::from_iter(read(text).into_iter().map(|result| result.map(show).ok()))
    };
    for ([before, between, after], write) in CONTAINERS {
        let records = Vec::from_iter(puzzles.iter().enumerate().map(|(id, it)| write(id, it)));
        let whole = |records: &[String]| [before, &records.join(between), after].concat();
        let sound = outcomes(&whole(&records));
        assert_eq!(sound.iter().flatten().count(), puzzles.len(), "{}", whole(&records));
        for _ in 0..300 {
            let (k, mut records) = (rng.random_range(0..puzzles.len()), records.clone());
            records[k] = damage(&records[k], puzzles[k], &mut rng);
            let mut found = outcomes(&whole(&records));
            found.get_mut(k).into_iter().for_each(|own| own.clone_from(&sound[k]));
            assert_eq!(found, sound, "record {k} of\n{}", whole(&records));
        }
    }
}

#[track_caller]
fn assert_statuses(args: &[&str], input: impl ToString, expected: &str) {
    let done = pipe(&[args, &["-f", "json"]].concat(), input.to_string());
    let records = done.records();
    let statuses = Vec::from_iter(records.iter().map(|record| record["status"].as_str().unwrap()));
    assert_eq!(statuses.join(" "), expected, "{done:#?}");
}

#[test]
fn one_field_is_the_puzzle_and_an_answer_key_never_is() {
    let prompt = json!({ "prompt": format!("Finish {SMALL} please"), "ground_truth": RIGHT });
    pipe(&["solve"], prompt.to_string()).exits(2).says("--puzzle-column").says("`prompt`");
    assert_statuses(&["solve", "--puzzle-column", "prompt"], &prompt, "unique");
    assert_statuses(&["solve"], format!("prompt,answer\nFinish {SMALL},{RIGHT}"), "invalid");
    assert_statuses(&["solve"], json!({ "input": RIGHT }), "invalid");
    assert_statuses(&["solve"], json!({ "start_grid": SMALL, "final_grid": RIGHT }), "unique");
    pipe(&["solve"], format!("puzzle,grid\n{SMALL},{RIGHT}")).exits(2).says("`puzzle` and `grid`");
    assert_statuses(&["solve"], json!({ "puzzle": &SMALL[1..], "grid": RIGHT }), "invalid");
    assert_statuses(&["solve"], json!({ "puzzle": 17, "grid": SMALL }), "unique");
    pipe(&["solve", "--puzzle-column", "quiz"], format!("id,puzzle\n1,{SMALL}"))
        .says("no field `quiz`");
}

#[test]
fn a_path_leads_to_the_puzzle_or_the_answer() {
    let record = json!({
        "task": { "grids": [{ "value": SMALL, "anti-knight": true }, { "value": SMALL }] },
        "result": { "grid": WRONG },
    });
    assert_statuses(&["solve", "--puzzle-column", "task.grids.0.value"], &record, "unsolvable");
    let paths = ["--puzzle-column", "task.grids.1.value", "--solution-column", "result.grid"];
    assert_statuses(&[&["verify", "-"], &paths[..]].concat(), &record, "wrong");
}

#[test]
fn an_answer_key_is_never_marked_in_place_of_the_answer() {
    for name in ["answer", "reply", "model_output"] {
        let set = format!("puzzle,solution,{name}\n{SMALL},{RIGHT},{WRONG}");
        pipe(&["verify", "-"], &set).exits(2).says(name).says("--solution-column");
        assert_statuses(&["verify", "-", "--solution-column", name], &set, "wrong");
    }
    assert_statuses(&["verify", SMALL, "1122112233443344"], "", "wrong");
}

#[test]
fn a_long_array_on_one_line_is_read_in_pieces() {
    let record = json!({ "puzzle": INKALA, "note": "é".repeat(4000) }).to_string();
    let results = read(format!("[{}]", vec![record; 2200].join(",")));
    assert_eq!((results.len(), results.iter().flatten().count()), (2200, 2200));
}

#[test]
fn a_line_with_clashes_is_a_puzzle_and_so_is_a_damaged_one() {
    let list = [SMALL, "2043204100003004", &SMALL[1..], SMALL, "no idea", SMALL].join("\n");
    assert_statuses(&["solve"], list, "unique unsolvable invalid unique invalid unique");
}

#[test]
fn latex_and_bold_digits_are_read() {
    for text in [
        "$$\\begin{array}{cc|cc}\n & 1 & & \\\\\n & & \\textbf{2} & \\\\ \\hline\n & 3 & & \\\\\n & & 4 & \n\\end{array}$$",
        "\\[\n\\begin{tabular}{|c|c|c|c|}\n\\hline 0&1&0&0\\\\\n0&0&2&0\\\\\n0&3&0&0\\\\\n0&0&4&0\\\\\n\\end{tabular}\n\\]",
        ". **1** . .\n. . **2** .\n. **3** . .\n. . **4** .",
        "|.|**1**|.|.|\n|-|-|-|-|\n|.|.|**2**|.|\n|.|<b>3</b>|.|.|\n|.|.|**4**|.|",
    ] {
        pipe(&["show"], text).exits(0).prints(&[SMALL]);
    }
}

#[test]
fn text_that_is_not_utf8_is_named_with_its_line() {
    let set =
        [format!("title,puzzle\na,{SMALL}\nCaf").as_bytes(), b"\xe9,", SMALL.as_bytes()].concat();
    pipe(&["solve"], set).exits(0).says("<stdin>:3: line 3 is not UTF-8");
}

#[test]
fn a_line_break_in_a_text_starts_no_line_of_a_message() {
    let done = pipe(&["count"], "size 4\nunread \"odd\\nerror: fake\"").exits(2);
    assert_eq!(done.err.lines().count(), 1, "{done:?}");
}

#[test]
fn a_duplicate_with_unread_rules_is_kept() {
    let set = format!("puzzle,rules\n{SMALL},Corners are odd.\n{SMALL},Corners are even.\n");
    assert_eq!(pipe(&["canonicalize", "--dedupe"], &set).exits(2).says("kept unchecked").out, set);
}
