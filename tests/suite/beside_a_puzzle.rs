//! What shares a line or a file with a puzzle is applied, refused or unread, and never lost.

use crate::support::{INKALA, pipe, rows};

const ONE_GIVEN: &str = "1...............";

#[track_caller]
fn count(input: &str) -> u64 {
    pipe(&["count", "--format", "json"], input).record()["count"].as_u64().unwrap()
}

/// The puzzle in a form with no rules of its own, as a link, and as a line of ISS text.
fn one_line_forms() -> [String; 3] {
    let link = pipe(&["show", "--format", "link"], ONE_GIVEN).exits(0).out;
    ["2x2:1o", link.trim(), "one\t.Shape~4x4.~R1C1_1"].map(str::to_owned)
}

#[test]
fn a_rule_after_a_link_or_an_id_is_applied() {
    let expected = count(&format!("{ONE_GIVEN}\nanti-knight\n"));
    assert!(expected < count(ONE_GIVEN));
    for form in one_line_forms() {
        assert_eq!(count(&format!("{form}\tanti-knight\n")), expected, "{form}");
    }
}

#[test]
fn a_second_puzzle_after_a_link_or_an_id_is_read() {
    for form in one_line_forms() {
        for other in ["2x2:a2n", ".2..............", ".Shape~4x4.~R1C2_2"] {
            pipe(&["show"], format!("{form}\t{other}\n")).prints(&[ONE_GIVEN, ".2.............."]);
        }
        assert_eq!(pipe(&["show"], format!("{form}\t1234341221434321\n")).exits(0).err, "");
    }
}

#[test]
fn a_rule_in_a_comment_is_never_applied_however_the_cells_are_written() {
    let spaced = rows(INKALA, ",", String::from).join(",");
    for (grid, rule) in
        [(&*spaced, "anti-knight"), (ONE_GIVEN, "anti-knight"), (ONE_GIVEN, "anti-taxicab")]
    {
        let on_own_line = count(&format!("{grid}\n{rule}\n"));
        assert!(on_own_line < count(grid));
        assert_eq!(count(&format!("{grid} # {rule}\n")), count(grid), "{grid} {rule}");
    }
}

#[test]
fn any_rule_with_its_cells_in_another_notation_is_refused() {
    for line in ["zipper a1 a2 a3", "odd (1,2) (1,3)", "thermo a1 a2 a3"] {
        pipe(&["solve"], format!("{line}\n{INKALA}\n")).exits(2).says("expected a cell, as in");
    }
}

#[test]
fn a_quoted_label_leaves_the_settings_in_force() {
    assert_eq!(count(&format!("\"a\",{INKALA} # sudoku-sat: rule=diagonals\n")), 0);
}

#[test]
fn a_rules_remark_is_listed_and_an_arrow_in_a_condition_is_none() {
    let with = |condition| count(&format!("size 4\nrequire r1c1 - r1c2 {condition}\n"));
    assert_eq!([with("<-2"), with("< -2")], [24; 2]);
    pipe(&["show", "--skipped"], "size 4\nodd r1c1 # why not\n").says("2: comment: `# why not`");
}

#[test]
fn rules_from_two_places_all_hold() {
    let both = count(&format!("{ONE_GIVEN}\nanti-knight\nthermo r1c3 r1c2\n"));
    assert_eq!(count(&format!(".Shape~4x4.Thermo~R1C3~R1C2\n{ONE_GIVEN} anti-knight\n")), both);
    let settings = r#"# sudoku-sat: definition="size 4\nodd r1c1""#;
    let shown = pipe(&["show", "--format", "text"], format!("{settings}\n2x2x:p\n")).exits(0).out;
    assert!(shown.contains("odd r1c1") && shown.contains("diagonal"), "{shown}");
}

#[test]
fn candidates_against_a_given_survive_every_format() {
    for format in ["json", "svg", "line", "csv", "grid", "text"] {
        let input = format!("{ONE_GIVEN}\ncandidates 2 3 r1c1\n");
        assert_eq!(count(&pipe(&["show", "--format", format], input).exits(0).out), 0, "{format}");
    }
}

#[test]
fn a_row_that_looks_like_a_clause_costs_only_its_puzzle() {
    let (sound, damaged) =
        ("1 0 0 0\n0 0 2 0\n0 3 0 0\n0 0 0 4\n", "1 2 0 0\n3 -4 2 0\n0 0 0 0\n0 0 0 0\n");
    let shown = pipe(&["show"], [sound, damaged, sound].join("\n")).exits(2);
    assert_eq!(shown.lines(), ["1.....2..3.....4", "invalid", "1.....2..3.....4"]);
}

#[test]
fn a_setting_that_does_not_read_is_named() {
    for (line, advice) in
        [("box 1 4", "box 2x3"), ("digits 0..3", "digits 0-8"), ("alphabet AABC", "")]
    {
        pipe(&["show"], format!("{line}\n{ONE_GIVEN}\n")).exits(2).says(advice);
    }
    let json = format!(r#"{{"puzzle": "{ONE_GIVEN}", "box": "banana"}}"#);
    pipe(&["show"], json).exits(0).says("not read: `box: banana`");
}

#[test]
fn switches_in_metadata_count() {
    let grid = serde_json::json!(vec![vec![serde_json::json!({}); 4]; 4]);
    let with =
        |metadata| count(&format!(r#"{{"size": 4, "grid": {grid}, "metadata": {{{metadata}}}}}"#));
    assert_eq!(with(r#""disjoint": true"#), count("size 4\ndisjoint-groups\n"));
    assert_eq!(with(r#""nonconsecutive": true"#), count("size 4\nnon-consecutive\n"));
}

#[test]
fn a_printed_rule_says_what_is_solved() {
    let picture = |rules| {
        let svg = pipe(&["show", "--format", "svg"], format!("size 4\n{rules}\n")).exits(0).out;
        let texts = svg.split('<').filter_map(|tag| tag.split_once('>'));
        texts.flat_map(|(_, text)| text.split_whitespace()).collect::<Vec<_>>().join(" ")
    };
    assert!(picture("non-consecutive\nv r1c1 r1c2").contains("side by side never"));
    assert!(picture("non-consecutive\nwhite r1c1 r1c2").contains("with no white dot"));
    assert!(picture("sum 5 r1c1 r1c1 r1c2").contains("r1c1 + r1c1 + r1c2 = 5"));
}

#[test]
fn a_constraint_that_asks_nothing_gets_a_note() {
    let apart = pipe(&["show"], ".Shape~4x4.WhiteDot~R1C1~R3C3").exits(0);
    apart.says("a `WhiteDot` asks nothing");
}

#[test]
fn a_name_and_a_solution_stay_with_their_game_id() {
    let row = "[New] five\t5j:b4a2_1_2k4_3_3a1b,c___c_cda_a___a___ac_\t5341212354452312154334125";
    let record = pipe(&["solve", "-f", "json"], row).exits(0).record();
    assert_eq!(record["label"], "[New] five");
    pipe(&["solve"], row.replace("53412", "35412")).says("solution");
}
