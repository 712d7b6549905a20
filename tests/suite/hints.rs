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
fn a_variants_steps_are_in_its_solvers_terms() {
    for (rules, reason) in [
        ("cage 17 r1c1 r1c2", "17 in two cells is 8+9. So r1c1 and r1c2 can only be 8 or 9."),
        (
            "cage 10 r1c1-r1c4\ncage 30 r1c5-r1c8",
            "Row 1 adds up to 45. The cages at r1c1 and r1c5 make 10 + 30 = 40, leaving out r1c9.",
        ),
        (
            "thermo r1c1-r1c7",
            "the lowest candidates that do so are 1, 2, 3, 4, 5, 6, 7, and the highest are 3, 4, 5, 6, 7, 8, 9",
        ),
        ("arrow r1c1-r1c4", "only leave 6 to 9 in r1c1, 1 to 6 in r1c2"),
        ("whisper r1c1 r1c2", "No candidate of r1c1 (any) goes with 5 in r1c2"),
        ("black r1c1 r1c2", "{1,2}, {2,4}, {3,6} or {4,8}"),
        ("sandwich 35 r1c0", "seven cells (2+3+4+5+6+7+8) between r1c1 and r1c9"),
    ] {
        let shown =
            pipe(&["hint", "--draft", "-f", "json"], format!("size 9\n{rules}")).exits(0).record();
        assert!(
            shown["steps"][0]["because"].as_str().unwrap().contains(reason),
            "{}",
            shown["steps"][0]
        );
    }
}

#[test]
fn following_a_hint_always_moves_on() {
    let (mut args, mut seen) =
        (vec!["hint".to_owned(), INKALA.to_owned(), "--format=line".to_owned()], Vec::new());
    for _ in 0..3 {
        let shown =
            run(&args.iter().map(String::as_str).collect::<Vec<_>>()).exits(0).says("--entries '");
        assert!(!seen.contains(&shown.out) && shown.lines().len() == 1);
        args.push(format!("--entries={}", shown.err.split('\'').nth(1).unwrap()));
        seen.push(shown.out);
    }
    let steps =
        run(&["hint", INKALA, "--entries", "r1c2 = 1", "-f", "json"]).exits(0).record()["steps"]
            .take();
    let places: Vec<bool> =
        steps.as_array().unwrap().iter().map(|step| step["place"] != json!([])).collect();
    assert!(places.len() > 1 && places.iter().position(|&places| places) == Some(places.len() - 1));
    run(&["hint", INKALA, "--entries", "r1c2=2, r1c3!=2"]).exits(1);
    run(&["hint", INKALA, "--entries", "r1c2=1 r1c10=2"]).exits(2).says("`r1c10=2`");
}

#[test]
fn hints_come_in_batches_and_for_drafts() {
    let both = pipe(&["hint", "-f", "json"], format!("{SMALL} a\n{SEVEN} b\n")).exits(1).records();
    assert_eq!((&both[0]["label"], &both[1]["status"]), (&json!("a"), &json!("multiple")));
    assert!(run(&["hint", "--draft", SEVEN]).exits(0).out.contains("1. "));
    run(&["hint", "--draft", "size 4\n"])
        .exits(0)
        .prints(&["Nothing follows yet: each candidate is in some solution."]);
}

#[test]
fn minimizing_keeps_to_a_rating() {
    let rating =
        |puzzle: &str| pipe(&["grade", "-f", "json"], puzzle).record()["rating"].as_f64().unwrap();
    let fewer =
        run(&["minimize", "--max-rating", "1.2", "--seed", "1", INKALA_SOLUTION]).exits(0).out;
    assert!(rating(&fewer) <= 1.2 && fewer.matches('.').count() > 45, "{fewer}");
    let killer = in_project("puzzles/killer.txt");
    let fewer = run(&[
        "minimize",
        "--max-rating",
        "2.6",
        "--drop-rules",
        "--seed",
        "1",
        "-f",
        "text",
        text(&killer),
    ])
    .exits(0)
    .out;
    let all = run(&["show", "-f", "text", text(&killer)]).out;
    assert!(rating(&fewer) <= 2.6 && fewer.lines().count() < all.lines().count(), "{fewer}");
    run(&["minimize", "--max-rating", "5", INKALA]).exits(2).says("rated above 5.0 already");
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
