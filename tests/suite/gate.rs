//! No verdict on a puzzle that was only partly read.

use serde_json::json;
use sudoku_sat::Puzzle;

use crate::support::{INKALA, INKALA_SOLUTION, SEVEN, packed, pipe, read, rows, run, text};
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
fn only_the_stored_solution_confirms_what_is_unread() {
    let solve = |puzzle, keys| pipe(&["solve", "-f", "json"], fpuzzles(puzzle, &keys).to_string());
    let line = json!([{ "lines": [cells(&[11, 12])] }]);
    let other = INKALA_SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    for keys in [json!({ "line": line }), json!({ "ruleset": PROSE })] {
        let with = |solution: &str| {
            let mut keys = keys.clone();
            keys["solution"] = solution.into();
            solve(INKALA, keys)
        };
        assert_eq!(with(INKALA_SOLUTION).exits(0).record()["status"], "unique");
        for refused in [with(&other), solve(INKALA, keys.clone())] {
            let record = refused.exits(2).record();
            assert_eq!(
                (&record["status"], &record["solution"]),
                (&json!("incomplete"), &json!(null))
            );
            assert_eq!(packed(&record["solution_as_read"]), INKALA_SOLUTION);
        }
        assert_eq!(solve(SEVEN, keys).exits(2).record().get("solution_as_read"), None);
    }
    let text = format!("Rules: {PROSE}\n{INKALA}");
    pipe(&["solve"], &text).exits(2).prints(&["incomplete"]).says(INKALA_SOLUTION);
    assert!(pipe(&["solve", "-f", "grid"], &text).exits(2).out.contains("[8] 1  2"));
}

#[test]
fn what_depends_on_every_rule_needs_every_rule() {
    let keys = json!({ "ruleset": PROSE, "solution": INKALA_SOLUTION });
    let confirmed = fpuzzles(INKALA, &keys).to_string();
    for command in [&["solve"][..], &["count"], &["candidates"], &["hint"], &["verify", "-"]] {
        pipe(command, &confirmed).exits(0);
    }
    for command in ["grade", "explain", "minimize", "encode", "shuffle", "canonicalize"] {
        pipe(&[command], &confirmed).exits(2).says("depends on every rule");
        pipe(&[command], format!("Thermo 3\n{INKALA}")).exits(0);
    }
    assert!(confirmed.parse::<Puzzle>().is_err());
}

#[test]
fn what_show_writes_passes_the_gate_as_what_it_read() {
    let knights = "Rules: Cells a knight's move apart cannot contain the same digit.";
    let stored = json!({ "ruleset": PROSE, "solution": "2134342143121243" });
    for (input, status) in [
        (format!("{knights}\n{EMPTY}"), "incomplete"),
        (format!("{knights}\n1234............"), "unique"),
        (format!("Thermo 3\n{EMPTY}"), "incomplete"),
        ("Thermo 3\n.1....2..3....4.".to_owned(), "unique"),
        (format!("title,puzzle\nThermo 3,{EMPTY}"), "multiple"),
        (fpuzzles(".1....2..3....4.", &stored).to_string(), "unique"),
        (format!("Rules: {PROSE}\n.1....2..3....4."), "incomplete"),
    ] {
        let solved = |input: &str| pipe(&["solve", "-f", "json"], input).record()["status"].clone();
        let formats = ["text", "json", "line", "grid", "csv", "table", "svg", "html", "link"];
        assert_eq!(solved(&input), status, "{input}");
        for shown in formats.map(|format| pipe(&["show", "-f", format], &input).out) {
            assert_eq!(solved(&shown), status, "{shown}");
        }
    }
}

#[test]
fn where_rules_stand_they_are_understood_or_unread() {
    let grid = rows(SEVEN, "", String::from).join("\n");
    for input in [
        format!("Rules: {PROSE}\n{grid}"),
        format!("{grid}\n\n**Rules:**\n\n{PROSE}"),
        format!("Rules: Normal sudoku rules apply.\n{PROSE}\n{grid}"),
        format!("puzzle,variant\n{SEVEN},wheel"),
        format!("puzzle,instructions\n{SEVEN},{PROSE}"),
        format!("puzzle,killer\n{SEVEN},true"),
        format!("{{\"puzzle\": \"{SEVEN}\", \"meta\": {{\"rules\": \"Grey cells are prime.\"}}}}"),
        format!("{{\"puzzle\": \"{SEVEN}\", \"rules\": {{\"snake\": true}}}}"),
        format!("{{\"initial_board\": \"{SEVEN}\", \"visual_elements\": \"[{{}}]\"}}"),
    ] {
        assert!(matches!(&unread(&input)[..], [only] if only.len() == 1), "{input}");
    }
}

#[test]
fn a_title_that_names_a_variant_holds_for_the_bare_grids_below_it() {
    let grid = rows(SEVEN, "", String::from).join("\n");
    let heeded = |input: &str| {
        Vec::from_iter(read(input).into_iter().map(|entry| entry.unwrap().unread_title.is_some()))
    };
    for input in [
        format!("Anti-knight sudoku\nby me\n{grid}"),
        format!("{SEVEN} windoku-17"),
        format!("killer = [{}]", rows(SEVEN, ",", |c| c.to_string().replace('.', "0")).join(",")),
        format!("{grid}\n(1,1) (1,2)"),
        format!("puzzle,type\n{SEVEN},Killer"),
    ] {
        assert_eq!(heeded(&input), [true], "{input}");
    }
    for heading in ["Anti-king puzzles\n", "Anti-king puzzles\n\n"] {
        assert_eq!(heeded(&format!("{heading}{SEVEN}\n{SEVEN}\n{SEVEN}\n")), [true; 3]);
    }
    assert_eq!(heeded(&format!("Thermo\n{grid}\n\nPlain\n{grid}")), [true, false]);
    assert_eq!(unread(&format!("anti-king\n{SEVEN}\n{SEVEN}\n")), [&[][..], &["anti-king"]]);
}

#[test]
fn a_typed_puzzle_has_no_prose_but_its_title() {
    pipe(&["count"], "Thermo draft\n\n# why\nsize 4\n# arrow r1c1 r1c2\n").prints(&["288"]);
    for (text, line) in [
        ("size 4\nthermo r1c1 r1c2\nCorners are prime\n", 3),
        ("size 4\n\nCorners are prime\n", 3),
        ("A title\nCorners are prime\nsize 4\n", 2),
        ("Corners are prime\n", 0),
        ("................\nCorners are prime\nodd r1c1\n", 2),
        ("size 4\nCorners are prime\n....\n....\n....\n....\n", 2),
        ("size 4\nCorners are prime\n\nsize 4\n", 2),
    ] {
        assert_eq!(read(text)[0].as_ref().unwrap_err().line().unwrap_or(0), line, "{text}");
    }
    let two = read("One\nsize 4\nodd r1c1\nTwo\nsize 4\n");
    assert_eq!(
        Vec::from_iter(two.into_iter().flat_map(|entry| entry.unwrap().label)),
        ["One", "Two"]
    );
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
        format!("# Sudoku X\nSudoku by S. King\n{SEVEN} # thermo r1c1 r1c2"),
        format!("{SEVEN}\n\nHarder than the killer yesterday"),
        format!("puzzle,num_cages,student,notes\n{SEVEN},12,A. Knight,r1c1 r1c2 are a thermo"),
        format!("{{\"puzzle\": \"{SEVEN}\", \"mask\": {:?}}}", [1; 81]),
        format!("{SEVEN} ED=11.9/1.2/1.2 naked pairs, x-wing"),
        format!("{SEVEN}\n$ {INKALA_SOLUTION}"),
        format!("{{\"puzzle\": \"{SEVEN}\", \"published\": true, \"visual_elements\": \"[]\"}}"),
    ] {
        pipe(&["count"], &input).exits(0).prints(&["7"]);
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
