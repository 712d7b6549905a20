//! A setter's way: from a draft to a link, and from a link back to its rules.

use std::fs;

use serde_json::{Value, json};

use crate::other_editors::entry;
use crate::support::{INKALA, INKALA_SOLUTION, in_project, pipe, run};

const SCL: &str = "https://sudokupad.app/scl";

fn link(puzzle: &str) -> String {
    pipe(&["show", "-f", "link"], puzzle).exits(0).out
}

fn unpacked(link: &str) -> Value {
    let packed = link.trim().strip_prefix(SCL).unwrap().replace("%2B", "+").replace("%2F", "/");
    let units = lz_str::decompress_from_base64(&packed).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

fn packed(picture: &Value) -> String {
    format!("{SCL}{}", lz_str::compress_to_base64(&picture.to_string()))
}

fn as_text(puzzle: &str) -> String {
    pipe(&["show", "-f", "text"], puzzle).exits(0).out
}

#[test]
fn any_puzzle_reads_back_whole_from_its_link() {
    let samples = ["chaos.txt", "loop.txt", "samurai.txt", "killer.txt"]
        .map(|name| fs::read_to_string(in_project("puzzles").join(name)).unwrap());
    let typed =
        "size 4\ntitle \"Dusk\"\nauthor \"A & B\"\nsequence r1c1 r1c2 r1c3\ncandidates 1 3 r4c4";
    for puzzle in samples.iter().map(String::as_str).chain([typed]) {
        let link = link(puzzle);
        assert!(entry(&link).unread.is_empty() && entry(&link).inferred.is_empty());
        assert_eq!(as_text(&link), as_text(puzzle));
    }
}

#[test]
fn a_link_has_its_rules_in_words_and_only_a_unique_solution() {
    assert_eq!(unpacked(&link(INKALA))["metadata"]["solution"], INKALA_SOLUTION);
    let done = pipe(&["show", "-f", "link"], "size 4\nrenban r1c1 r1c2").says("more than one");
    let metadata = &unpacked(&done.out)["metadata"];
    let rules = metadata["rules"].as_str().unwrap();
    assert!(rules.starts_with("Normal sudoku rules apply.") && rules.contains("consecutive"));
    assert!(metadata["solution"].is_null());
}

#[test]
fn the_text_in_an_edited_link_is_not_trusted() {
    let own = unpacked(&link("size 4\nrequire r1c1 = 2 * r4c4\ndraw line purple r1c1 r2c2"));
    assert_eq!(entry(&packed(&own)).puzzle.rules().len(), 2);
    for (place, new) in [("/metadata/rules", json!("Corners lie.")), ("/lines", json!([]))] {
        let mut edited = own.clone();
        *edited.pointer_mut(place).unwrap() = new;
        let read = entry(&packed(&edited));
        assert!(read.puzzle.rules().is_empty() && !read.unread.is_empty(), "{place}");
    }
}

#[test]
fn each_drawing_is_in_the_picture_and_changes_no_solution() {
    let plain = pipe(&["show", "-f", "svg"], "size 4").out.lines().count();
    let page = fs::read_to_string(in_project("docs/language.md")).unwrap();
    let table = page.split("### Drawings").nth(1).unwrap().split("###").next().unwrap();
    let examples = table.split('`').filter(|it| it.starts_with("draw ") && !it.contains("https"));
    let examples = Vec::from_iter(examples);
    assert!(examples.len() >= 10);
    for example in examples {
        let svg = pipe(&["show", "-f", "svg"], format!("size 9\n{example}")).exits(0).out;
        assert!(svg.lines().count() > plain, "{example}");
        run(&["solve", &format!("{INKALA}\n{example}")]).prints(&[INKALA_SOLUTION]);
    }
    pipe(&["show"], "size 4\ndraw wall r1c1 r3c3").exits(2).says("side by side");
}

#[test]
fn one_line_turns_leftover_marks_into_a_rule() {
    let line = |from: [f64; 2], to: [f64; 2]| json!({"color": "purple", "wayPoints": [from, to]});
    let picture = json!({
        "cells": vec![vec![json!({}); 4]; 4],
        "regions": [[[0, 0], [0, 1], [1, 0], [1, 1]], [[0, 2], [0, 3], [1, 2], [1, 3]],
                    [[2, 0], [2, 1], [3, 0], [3, 1]], [[2, 2], [2, 3], [3, 2], [3, 3]]],
        "lines": [line([0.5, 0.5], [0.5, 1.5]), line([2.5, 2.5], [3.5, 2.5])],
        "metadata": {"rules": "Purple is the colour of friendship."},
    });
    let text = as_text(&packed(&picture));
    assert!(text.contains("draw line purple purple_lines"), "{text}");
    let kept = text.lines().filter(|line| !line.starts_with("unread"));
    let finished = Vec::from_iter(kept.chain(["for l in purple_lines: renban l"])).join("\n");
    let count = |puzzle: &str| pipe(&["count"], puzzle).exits(0).out;
    assert_eq!(count(&finished), count("size 4\nrenban r1c1 r1c2\nrenban r3c3 r4c3"));
}

#[test]
fn the_givens_that_explain_advises_can_be_pasted() {
    let draft = "size 6\nthermo r1c1 r1c2 r1c3\n";
    let said = pipe(&["explain"], draft).exits(0).out;
    assert!(said.contains("of the 36 cells are not fixed"), "{said}");
    let givens = said.rsplit_once("exactly one solution: ").unwrap().1;
    assert_eq!(
        pipe(&["solve", "-f", "json"], format!("{draft}{givens}")).record()["status"],
        "unique"
    );
}

#[test]
fn explain_tries_moving_a_given() {
    // The 7 of r4c6 has slipped to the right.
    let slipped = format!("{}.7{}", &INKALA[..32], &INKALA[34..]);
    let record = run(&["explain", &slipped, "-f", "json"]).record();
    assert!(record["moves"].as_array().unwrap().contains(&json!([[4, 7], [4, 6]])), "{record}");
}

#[test]
fn the_middle_of_a_short_whisper_is_a_beginners_step() {
    let record =
        pipe(&["hint", "--draft", "-f", "json"], "size 9\nwhisper r1c1 r1c2 r1c3").record();
    let steps = record["steps"].as_array().unwrap();
    let removes_4 = |step: &&Value| step["remove"].as_array().unwrap().contains(&json!([1, 2, 4]));
    assert_eq!(steps.iter().find(removes_4).unwrap()["rating"], 2.4);
}
