//! Marking answers in bulk, finding duplicates, making puzzles to order, and booklets.

use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};

use crate::support::{INKALA, INKALA_SOLUTION, Run, SEVEN, packed, pipe, rows, run, text};

const SMALL: &str = ".1....2..3....4.";
const RIGHT: &str = "2134342143121243";
const WRONG: &str = "1234341221434321";

fn field(done: &Run, name: &str) -> Vec<Value> {
    done.records().iter().map(|record| record[name].clone()).collect()
}

fn mark(puzzles: usize, answers: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("{INKALA}\n").repeat(puzzles)).unwrap();
    pipe(&["verify", text(file.path()), "-", "-f", "json"], answers)
}

#[test]
fn an_answer_that_is_no_grid_costs_only_its_own_row() {
    let (right, wrong) = (INKALA_SOLUTION, &INKALA_SOLUTION.replacen('8', "1", 1));
    let [right_grid, wrong_grid] =
        [right, wrong].map(|cells| rows(cells, " ", String::from).join("\n"));
    for answers in [
        format!("{right}\nI could not solve it\n{wrong}\n"),
        format!("{right}\r\n\r\n{wrong}"),
        format!("id,answer\n1,{right}\n2,\n3,{wrong}\n\n"),
        format!("The answer is {right}.\nr1c1 is 8\n{INKALA},{wrong}\n"),
        format!("[\n\"{right}\",\nnull,\n\"{wrong}\"\n]\n"),
        format!("{right_grid}\n\nunsolvable\n\n{wrong_grid}\n"),
    ] {
        let done = mark(3, &answers).exits(2).says("1 correct, 1 unreadable, 1 wrong");
        assert_eq!(field(&done, "status"), ["correct", "invalid", "wrong"], "{answers}");
    }
}

#[test]
fn files_of_unequal_length_get_no_marks() {
    for answers in
        [format!("{INKALA_SOLUTION}\n\n"), format!("Sure!\n{INKALA_SOLUTION}\n{INKALA_SOLUTION}\n")]
    {
        assert_eq!(mark(2, &answers).exits(2).says("the number of puzzles is 2").out, "");
    }
}

#[test]
fn answers_in_a_data_set_are_marked_and_its_fields_come_back() {
    let table = format!(
        "id,puzzle,solution,model\n07,{SMALL},{RIGHT},r1c1 is 2\n8,{SMALL},{WRONG},{RIGHT}\n"
    );
    let lines = format!(
        "{}\n{}\n",
        json!({"id": "07", "puzzle": SMALL, "solution": RIGHT, "model": "r1c1 is 2"}),
        json!({"id": "8", "puzzle": SMALL, "solution": WRONG, "model": RIGHT})
    );
    for set in [table, lines] {
        let marked =
            pipe(&["verify", "-", "--solution-column", "model", "-f", "json"], &set).exits(2);
        assert_eq!(field(&marked, "status"), ["invalid", "correct"]);
        assert_eq!(field(&marked, "label"), ["07", "8"]);
        let set = set.replace("r1c1 is 2", "none");
        assert_eq!(
            field(&pipe(&["verify", "-", "-f", "json"], &set).exits(1), "status"),
            ["correct", "wrong"]
        );
        pipe(&["verify", "-", "--solution-column", "reply"], &set)
            .exits(2)
            .says("no column or key `reply`");
        let solved = pipe(&["solve", "-f", "json"], &set);
        assert_eq!(field(&solved, "stated_solution"), ["correct", "wrong"]);
        assert_eq!(
            field(&solved, "fields")[0],
            json!({"id": "07", "solution": RIGHT, "model": "none"})
        );
        let shown = pipe(&["show", "-f", "json"], &set);
        assert_eq!(pipe(&["show", "-f", "json"], &shown.out).out, shown.out);
    }
    let keys = r#""n":12345678901234567890123,"x":1.10,"tags":{"a":[true,null]}"#;
    assert!(
        pipe(&["solve", "-f", "json"], format!(r#"{{"puzzle":"{SMALL}",{keys}}}"#))
            .out
            .contains(&format!(r#""fields":{{{keys}}}"#))
    );
}

#[test]
fn the_first_of_each_class_is_kept_as_it_came() {
    let twin = run(&["shuffle", INKALA, "--seed", "1"]).out;
    let kept = format!("id,puzzle,note\n1,{INKALA},\"a, b\"\n3,{SEVEN},\n");
    let set = kept.replace("\n3,", &format!("\n2,{},twin\n3,", twin.trim()));
    for threads in ["1", "3"] {
        assert_eq!(
            pipe(&["canonicalize", "--dedupe", "-j", threads], &set)
                .exits(0)
                .says("duplicates dropped: 1")
                .out,
            kept
        );
    }
    let labelled = format!("{SMALL},{RIGHT} first\n");
    assert_eq!(
        pipe(&["canonicalize", "--dedupe"], format!("{labelled}.4....1..2....3. twin\n")).out,
        labelled
    );
    let variants = format!("{SMALL}\n{SMALL} diagonals\n");
    assert_eq!(
        pipe(&["canonicalize", "--dedupe"], variants).exits(2).says("kept unchecked").lines().len(),
        2
    );
}

#[test]
fn a_shuffle_carries_the_stated_solution() {
    for format in ["line", "json", "table"] {
        let twins =
            pipe(&["shuffle", "-n", "5", "-f", format], format!("{INKALA},{INKALA_SOLUTION}")).out;
        pipe(&["verify", "-"], twins).exits(0).prints(&["correct"; 5]);
    }
}

fn made(args: &[&str]) -> Vec<Value> {
    let done = run(&[&["generate", "--seed", "2", "-f", "json"], args].concat()).exits(0);
    let solved = pipe(&["solve", "-f", "json"], &done.out);
    assert!(
        solved
            .records()
            .iter()
            .all(|record| record["status"] == "unique" && record["stated_solution"] == "correct")
    );
    done.records()
}

#[test]
fn clues_pattern_rating_and_symmetry_go_together() {
    let places = |record: &Value| {
        packed(&record["givens"])
            .replace(['1', '2', '3', '4', '5', '6', '7', '8', '9'], "x")
            .replace('0', ".")
    };
    let first = &made(&["--clues", "23", "--symmetry", "rotate180", "--rating", "2.6..4.4"])[0];
    let pattern = places(first);
    assert!(
        pattern.matches('x').count() == 23
            && first["clues"] == 23
            && pattern.chars().rev().eq(pattern.chars())
    );
    assert_eq!(
        pipe(&["grade", "-f", "json"], first.to_string()).record()["rating"],
        first["rating"]
    );
    assert!((2.6..=4.4).contains(&first["rating"].as_f64().unwrap()));
    let second = &made(&["--pattern", &pattern, "--difficulty", "easy"])[0];
    assert_eq!((places(second), &second["level"]), (pattern, &json!("easy")));
}

#[test]
fn what_cannot_exist_is_refused_and_what_is_not_found_is_unknown() {
    let two_empty_rows = ".".repeat(18) + &"x".repeat(63);
    for (args, why) in [
        (&["--clues", "16"][..], "fewer than 17"),
        (&["--clues", "82"], "only 81"),
        (&["--clues", "22", "--symmetry", "rotate90"], "symmetry"),
        (&["--pattern", &two_empty_rows], "rows 1 and 2"),
        (&["--pattern", INKALA, "--symmetry", "mirror"], "symmetry"),
        (&["--pattern", INKALA, "--clues", "30"], "21 clues"),
        (&["--rating", "6..7", "--difficulty", "easy"], "no rating"),
    ] {
        assert_eq!(run(&[&["generate"], args].concat()).exits(2).says(why).out, "");
    }
    run(&["generate", "--clues", "80", "--rating", "8..9", "--timeout", "0.2"])
        .exits(3)
        .prints(&["unknown"]);
}

#[test]
fn no_puzzle_comes_twice_and_levels_share_no_grid() {
    let distinct = |records: Vec<Value>, name: &str| {
        records.iter().map(|record| record[name].to_string()).collect::<HashSet<_>>().len()
    };
    assert_eq!(distinct(made(&["--size", "4", "--clues", "16", "-n", "200"]), "givens"), 200);
    assert_eq!(
        distinct(
            ["easy", "medium", "hard"]
                .iter()
                .flat_map(|level| made(&["--difficulty", level, "-n", "6"]))
                .collect(),
            "solution"
        ),
        18
    );
}

#[test]
fn a_generated_killer_has_no_cage_of_one_cell() {
    let killers =
        run(&["generate", "--variant", "killer", "-n", "3", "--seed", "1", "-f", "text"]).out;
    let sizes: Vec<usize> = killers
        .lines()
        .filter(|line| line.starts_with("cage"))
        .map(|line| line.matches(" r").count())
        .collect();
    assert!(
        sizes.iter().sum::<usize>() == 3 * 81 && sizes.iter().all(|&size| size > 1),
        "{sizes:?}"
    );
}

#[test]
fn a_booklet_has_pages_and_a_heading_for_each_level() {
    let book = |puzzles: &[&str]| {
        run(&[
            &["show", "-f", "html", "--title", "A & B", "--per-page", "2", "--solutions"],
            puzzles,
        ]
        .concat())
        .exits(0)
        .out
    };
    let sorted = book(&[SMALL, SMALL, SMALL, INKALA]);
    assert!(
        [
            "<h1>A &amp; B</h1>",
            "<h2>Easy</h2>",
            "<h2>Diabolical</h2>",
            "<h2>Solutions</h2>",
            "<footer>4</footer>"
        ]
        .iter()
        .all(|part| sorted.matches(part).count() == 1)
    );
    assert!(!sorted.contains("<footer>5") && pipe(&["show"], &sorted).lines().len() == 4);
    assert_eq!(book(&[SMALL, INKALA, SMALL]).matches("<h2>").count(), 1);
    run(&["show", SMALL, "--title", "A"]).exits(2).says("--format html");
}

#[test]
fn a_puzzle_is_made_for_its_hardest_technique() {
    for (name, technique) in
        [("x-wings", "X-wing"), ("Y Wing", "XY-wing"), ("skyscraper", "skyscraper")]
    {
        let made = run(&["generate", "--technique", name, "--seed", "1", "-f", "json"]).exits(0);
        assert_eq!(made.record()["technique"], technique);
        assert_eq!(pipe(&["grade", "-f", "json"], made.out).record()["technique"], technique);
    }
    run(&["generate", "--technique", "z-wing"]).exits(2).says("XY-wing");
    run(&["generate", "--technique", "x-wing", "--difficulty", "easy"])
        .exits(2)
        .says("another rating");
}

#[test]
fn a_table_of_new_puzzles_has_no_empty_column() {
    for options in [&[][..], &["--fill", "50"], &["--difficulty", "easy"], &["--clues", "30"]] {
        let table = run(&[&["generate", "--seed", "1", "-f", "table"], options].concat()).exits(0);
        assert!(table.lines()[1].split(',').all(|cell| !cell.is_empty()), "{table:?}");
    }
}

#[test]
fn test_rows_with_a_twin_in_training_are_dropped() {
    let directory = tempfile::tempdir().unwrap();
    let train = directory.path().join("train.txt");
    let puzzles = run(&["generate", "--count", "3", "--seed", "1"]).out;
    let [a, b, c] = Vec::from_iter(puzzles.lines())[..] else { panic!("{puzzles}") };
    std::fs::write(&train, pipe(&["shuffle", "--seed", "1"], format!("{a}\n{c}\n")).out).unwrap();
    let args = ["canonicalize", "--dedupe", "--against", text(&train)];
    let test = format!("id,puzzle\n1,{a}\n2,{b}\n3,{c}\n4,{b}\n");
    pipe(&args, &test).exits(0).prints(&["id,puzzle", &format!("2,{b}")]).says("--against: 2");
    pipe(&[&args[..], &["-o", text(&train)]].concat(), &test).exits(2);
    std::fs::write(&train, format!("{a}\n{}\n", &c[1..])).unwrap();
    assert_eq!(pipe(&args, &test).exits(2).says("train.txt:2").out, "");
}
