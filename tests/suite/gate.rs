//! No verdict on a puzzle that was only partly read.

use serde_json::json;
use sudoku_sat::Puzzle;

use crate::support::{INKALA, INKALA_SOLUTION, SEVEN, pipe, read, rows, run, text};
use crate::variant_rules::{cells, fpuzzles};

const EMPTY: &str = "................";
const PROSE: &str = "The corners are all odd.";

fn draft() -> String {
    fpuzzles(EMPTY, &json!({ "ruleset": PROSE })).to_string()
}

/// What is unread of each puzzle.
fn unread(input: &str) -> Vec<Vec<String>> {
    read(input)
        .into_iter()
        .map(|entry| entry.unwrap_or_else(|error| panic!("{error} in {input}")).unread)
        .collect()
}

#[test]
fn the_gate_stands_before_every_command_but_show() {
    let directory = tempfile::tempdir().unwrap();
    for command in [
        &["solve"][..],
        &["solve", "--first"],
        &["count"],
        &["count", "--estimate"],
        &["candidates"],
        &["explain"],
        &["hint"],
        &["grade"],
        &["minimize"],
        &["encode", "--stats"],
        &["verify", "-", "1234341221434321"],
        &["prove", "-o", text(directory.path())],
    ] {
        let done = pipe(&[command, &["-f", "json"]].concat(), draft()).exits(2);
        let record = done.says("show -f text").says("--as-read").record();
        assert_eq!((&record["status"], &record["unread"]), (&json!("incomplete"), &json!([PROSE])));
    }
    pipe(&["encode"], draft()).exits(2).prints(&[]);
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
    let booklet = pipe(&["show", "-f", "html", "--solutions"], draft()).exits(2).out;
    assert!(booklet.contains(">incomplete<") && !booklet.contains("one of several"));
    assert!(draft().parse::<Puzzle>().unwrap_err().to_string().contains("only partly read"));
    pipe(&["show"], draft()).exits(0).says(PROSE);
}

#[test]
fn both_ways_on_work() {
    let record = pipe(&["count", "--as-read", "-f", "json"], draft()).exits(0).record();
    assert_eq!((&record["count"], &record["unread"]), (&json!(288), &json!([PROSE])));
    let shown = pipe(&["show", "-f", "text"], draft()).out;
    let settled: Vec<_> = shown.lines().filter(|line| !line.starts_with("unread ")).collect();
    let rule = "odd r1c1 r1c4 r4c1 r4c4";
    let typed = pipe(&["count"], format!("size 4\n{rule}")).out;
    assert_eq!(pipe(&["count"], format!("{}\n{rule}", settled.join("\n"))).exits(0).out, typed);
}

#[test]
fn every_format_keeps_what_is_unread_and_adds_nothing() {
    let whole = "size 4\ntitle \"Knights and arrows\"\ndescription \"A cage.\"\ncage 3 r1c1 r1c2\n";
    for format in ["text", "json", "line", "grid", "csv", "table", "svg", "html", "link"] {
        let back = |input: &str| unread(&pipe(&["show", "-f", format], input).exits(0).out);
        assert_eq!(
            (back(&draft()), back(whole)),
            (vec![vec![PROSE.to_owned()]], vec![vec![]]),
            "{format}"
        );
    }
}

#[test]
fn one_solution_confirms_words_but_drawings_need_the_stored_solution() {
    let status = |puzzle, keys| {
        pipe(&["solve", "-f", "json"], fpuzzles(puzzle, &keys).to_string()).record()["status"]
            .clone()
    };
    let line = json!([{ "lines": [cells(&[11, 12])] }]);
    let other = INKALA_SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    assert_eq!(status(INKALA, json!({ "ruleset": PROSE })), "unique");
    assert_eq!(status(INKALA, json!({ "line": line, "solution": INKALA_SOLUTION })), "unique");
    assert_eq!(status(SEVEN, json!({ "line": [{ "fromConstraint": "Renban" }] })), "multiple");
    for (puzzle, keys) in [
        (SEVEN, json!({ "ruleset": PROSE })),
        (INKALA, json!({ "ruleset": PROSE, "solution": other })),
        (INKALA, json!({ "line": line })),
    ] {
        assert_eq!(status(puzzle, keys), "incomplete");
    }
    let first = run(&["solve", "--first", "-f", "json", &format!("{INKALA} Thermo 3")]).record();
    assert_eq!((&first["status"], &first["unread"]), (&json!("solved"), &json!(["Thermo 3"])));
}

#[test]
fn words_that_name_a_rule_are_unread_wherever_they_stand() {
    let grid = rows(SEVEN, "", String::from).join("\n");
    for input in [
        format!("Anti-knight sudoku\n{grid}"),
        format!("# Sudoku X\n{grid}"),
        format!("{grid}\n\nKnights count double here."),
        format!("{grid} # the greater-than signs are left out"),
        format!("{SEVEN} windoku-17"),
        format!("killer = [{}]", rows(SEVEN, ",", |c| c.to_string().replace('.', "0")).join(",")),
        format!("puzzle,num_cages\n{SEVEN},12"),
        format!("puzzle,variant\n{SEVEN},wheel"),
        format!("{{\"puzzle\": \"{SEVEN}\", \"rules\": \"Grey cells are prime.\"}}"),
        format!("{{\"initial_board\": \"{SEVEN}\", \"visual_elements\": \"[{{}}]\"}}"),
        format!("{{\"puzzle\": \"{SEVEN}\", \"mask\": {:?}}}", [1; 81]),
        format!("{grid}\n(1,1) (1,2)"),
        format!("Cages show products.\n{grid}\ncage 8 r1c3 r2c3"),
    ] {
        assert!(matches!(&unread(&input)[..], [only] if only.len() == 1), "{input}");
    }
}

#[test]
fn words_above_a_list_hold_for_all_of_it() {
    for heading in ["# Anti-king puzzles\n", "Anti-king puzzles\n\n"] {
        assert_eq!(
            unread(&format!("{heading}{SEVEN}\n{SEVEN}\n{SEVEN}\n")),
            [["Anti-king puzzles"]; 3]
        );
    }
    assert_eq!(unread(&format!("anti-king\n{SEVEN}\n{SEVEN}\n")), [&[][..], &["anti-king"]]);
}

#[test]
fn other_words_are_harmless() {
    for input in [
        format!("Monday, 2026-03-12\n{SEVEN}"),
        format!("Normal sudoku rules apply.\n{SEVEN}"),
        format!("A 9x9 Sudoku\n{SEVEN} 9 X 9 sudoku"),
        format!("Monday killer\n{SEVEN}\n# cages\ncage 9 r1c3 r2c3 # the first cage"),
        format!(
            "id,puzzle,symmetry_type,region,steps,variant\n1,{SEVEN},diagonal,US-101,57,classic"
        ),
        format!("{SEVEN} ED=11.9/1.2/1.2 naked pairs, x-wing"),
        format!("{SEVEN}\n$ {INKALA_SOLUTION}"),
        format!("{{\"puzzle\": \"{SEVEN}\", \"published\": true, \"visual_elements\": \"[]\"}}"),
    ] {
        assert_eq!(unread(&input), [[""; 0]], "{input}");
    }
    run(&["count", "--rule", "anti-knight", &format!("{EMPTY} Anti-knight sudoku")])
        .prints(&["24"]);
}

#[test]
fn any_rule_for_the_whole_grid_is_an_option_a_switch_and_a_column() {
    for name in ["anti-taxicab", "dutch-flatmates", "rising-diagonal", "negative-xv"] {
        let typed = pipe(&["count"], format!("size 4\n{name}")).out;
        assert_eq!(run(&["count", EMPTY, "--rule", name]).out, typed);
        assert_eq!(pipe(&["count"], format!("puzzle,{name}\n{EMPTY},true")).out, typed);
        assert_eq!(pipe(&["count"], json!({ "puzzle": EMPTY, name: true }).to_string()).out, typed);
    }
    assert_eq!(
        run(&["count", EMPTY, "--rule", "no-sum 3"]).out,
        pipe(&["count"], "size 4\nno-sum 3").out
    );
    run(&["count", EMPTY, "--rule", "thermo"]).exits(2).says("needs cells");
    pipe(&["count"], format!("puzzle,anti-knight\n{EMPTY},maybe")).exits(2).says("true or false");
}

#[test]
fn constraints_in_another_notation_cost_the_grid_its_verdict() {
    let grid = "0;0;0;0\n".repeat(4);
    let drawn = ". < . . .\n. . . .\n. . > . .\n. . . .\n".to_owned();
    for text in [format!("{grid}A1;A2\nC3;D3\n"), format!("{grid}REL:\nA1;A2\n"), drawn] {
        assert!(read(&text).iter().all(Result::is_err), "{text}");
    }
}

#[test]
fn a_grid_in_a_dollar_comment_is_no_puzzle() {
    let text = "letting grid be [[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]\n\
                $ [[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]\n";
    pipe(&["count"], text).exits(0).prints(&["72"]);
}
