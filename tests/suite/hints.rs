//! Hints, grades, puzzles of a level, and booklets.

use serde_json::json;

use crate::support::{
    INKALA, INKALA_SOLUTION, SEVEN, TYPO, in_project, large_grid, pipe, rows, run, text,
};

const SMALL: &str = ".1....2..3....4.";

#[test]
fn a_hint_is_one_step_on_a_marked_grid() {
    let shown = run(&["hint", SMALL]).exits(0);
    assert!(shown.out.contains("[.]") && shown.out.matches(" So ").count() == 1, "{}", shown.out);
    let all = run(&["hint", SMALL, "--all", "--format", "json"]).record();
    assert_eq!(all["steps"].as_array().unwrap().len(), 12);
}

#[test]
fn wrong_entries_are_named_without_their_digits() {
    let entries = format!("821{}{}", &INKALA_SOLUTION[3..9], &INKALA[9..]);
    let found = run(&["hint", INKALA, "--entries", &entries, "--format", "json"]).exits(1).record();
    assert_eq!([&found["mistakes"], &found["steps"]], [&json!([[1, 2], [1, 3]]), &json!([])]);
    run(&["hint", INKALA, "--entries", INKALA_SOLUTION])
        .prints(&["The grid is finished, and right."]);
    run(&["hint", INKALA, "--entries", SMALL]).exits(2).says("but the puzzle is 9x9");
}

#[test]
fn a_killers_first_hint_names_a_cage() {
    let shown =
        run(&["hint", text(&in_project("puzzles/killer.txt")), "--format", "line"]).exits(0);
    assert!(shown.out.starts_with("One rule:") && shown.out.contains("cage"), "{}", shown.out);
}

#[test]
fn only_a_unique_puzzle_has_a_hint_or_a_grade() {
    for command in ["hint", "grade"] {
        run(&[command, SEVEN]).exits(1).says("several solutions");
        run(&[command, TYPO]).exits(1).says("no solution");
    }
}

#[test]
fn other_commands_point_to_hint() {
    for args in [&["verify", INKALA, INKALA][..], &["candidates", SMALL], &["explain", TYPO]] {
        run(args).says("sudoku-sat hint");
    }
}

#[test]
fn puzzles_of_a_level_have_it_and_repeat() {
    for level in ["easy", "medium", "hard", "diabolical"] {
        let make = |jobs| {
            run(&["generate", "--difficulty", level, "-n", "3", "--seed", "1", "-j", jobs])
                .exits(0)
                .out
        };
        let made = make("1");
        assert_eq!(made, make("2"));
        let grades = pipe(&["grade", "--format", "json"], made).records();
        assert_eq!(grades.iter().map(|grade| &grade["level"]).collect::<Vec<_>>(), [level; 3]);
    }
    run(&["generate", "--size", "4", "--difficulty", "diabolical"]).exits(3).says("none of");
    run(&["generate", "--variant", "killer", "--difficulty", "easy"]).exits(2).says("cages");
}

#[test]
fn a_booklet_has_its_solutions_last_and_reads_back() {
    let input = format!("{INKALA} <script>x</script>\n{SMALL}\n");
    let page = pipe(&["show", "--format", "html", "--solutions"], &input).exits(0).out;
    let (puzzles, solutions) = page.split_once("<h2>Solutions</h2>").unwrap();
    assert_eq!([puzzles, solutions].map(|part| part.matches("<svg").count()), [2, 2]);
    assert!(
        puzzles.contains("diabolical") && !page.contains("<script") && page.ends_with("</html>\n")
    );
    let as_json = |input: &str| pipe(&["show", "--format", "json"], input).exits(0).out;
    assert_eq!(as_json(&page), as_json(&input));
    run(&["show", "--solutions", SMALL]).exits(2).says("--format html");
}

#[test]
fn a_booklet_keeps_to_the_time_limit() {
    let half_filled = large_grid(7, 50);
    let show = |more: &[&str]| {
        pipe(&[&["show", "--format", "html", "--timeout", "0.001"], more].concat(), &half_filled)
    };
    assert_eq!(show(&[]).exits(0).says("no level").out.matches("<svg").count(), 1);
    show(&["--solutions"]).exits(3).says("gave up on its solution");
    let minimal = run(&["minimize", INKALA, "--format", "html", "--solutions"]).exits(0).out;
    assert!(minimal.contains("diabolical") && minimal.contains("<h2>Solutions</h2>"));
}

#[test]
fn making_nothing_leaves_an_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("booklet.html");
    std::fs::write(&path, "old").unwrap();
    run(&["generate", "--size", "4", "--difficulty", "hard", "-o", text(&path)]).exits(3);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
}

#[test]
fn a_single_names_the_variant_rule_that_it_needs() {
    let made = run(&["generate", "--rule", "anti-knight", "--difficulty", "easy", "--seed", "1"]);
    let steps = pipe(&["hint", "--all"], made.exits(0).out).exits(0).out;
    let with_rule = steps.matches(", given the anti-knight rule. So").count();
    assert!(0 < with_rule && with_rule < steps.lines().count(), "{steps}");
}

#[test]
fn pencil_marks_are_read_and_shown() {
    let entries = |first_row: &str| {
        let others = rows(INKALA, " ", String::from).split_off(1).join("\n");
        run(&["hint", INKALA, "--entries", &format!("{first_row}\n{others}\n")])
    };
    let shown = entries("8 12 . . . . . . .").exits(0).out;
    assert!(shown.contains(" 12 ") || shown.contains(" 12]"), "{shown}");
    assert!(shown.contains("24569"), "the marks of r1c3 are missing: {shown}");
    let wrong = entries("5 24 4 . . . . . .").exits(1);
    assert_eq!(
        wrong.lines()[13..],
        [
            "Your grid differs from the printed puzzle in r1c1.",
            "The right digit is missing from the pencil marks in r1c2.",
            "The entry in r1c3 is wrong."
        ]
    );
}

#[test]
fn results_in_words_survive_each_format_or_are_refused() {
    let table = run(&["grade", SMALL, "--format", "csv"]).exits(0);
    assert!(table.lines()[0].contains("rating,level,technique,estimate"), "{}", table.out);
    run(&["grade", SMALL, "--format", "link"]).exits(2);
    let page = run(&["explain", TYPO, "--format", "html"]).exits(1).out;
    assert!(page.contains("<p>No solution.</p>") && page.contains("r1c1: 1 → 8"), "{page}");
    let as_line = |input: &str| pipe(&["show"], input).exits(0).out;
    assert_eq!(as_line(&page), as_line(TYPO));
}
