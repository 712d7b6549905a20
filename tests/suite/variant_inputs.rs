//! Variants as f-puzzles JSON, links and Solo IDs, and through every command.

use std::fs;

use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use sudoku_sat::{Puzzle, SolveOptions};

use crate::damaged_input::mutate;
use crate::exporting::answer;
use crate::properties::assert_reads_back;
use crate::support::{INKALA, in_project, pipe, read, rng, run, text};
use crate::variant_rules::{KEYS, cells, fpuzzles, parse, random_rule};

fn sample(name: &str) -> String {
    fs::read_to_string(in_project(&format!("puzzles/{name}"))).unwrap()
}

fn every_rule(seed: u64) -> Value {
    let mut rng = rng(seed);
    fpuzzles(
        &".".repeat(36),
        &KEYS.iter().map(|&key| (key, random_rule(key, 6, &mut rng))).collect(),
    )
}

#[track_caller]
fn assert_refused(input: impl ToString, cause: &str) {
    let error = input.to_string().parse::<Puzzle>().unwrap_err().to_string();
    assert!(error.contains(cause), "no {cause:?} in {error:?}");
}

#[test]
fn every_form_of_link_holds_the_same_puzzle() {
    let mut json = every_rule(1);
    json["title"] = json!("Ünï 🧩");
    let packed = lz_str::compress_to_base64(&json.to_string());
    assert!(packed.contains('+') && packed.contains('/'));
    let escaped = packed.replace('+', "%2B").replace('/', "%2f").replace('=', "%3D");
    for link in [
        packed.clone(),
        packed.trim_end_matches('=').replace('+', " "),
        format!("https://www.f-puzzles.com/?load={packed}"),
        format!("https://f-puzzles.com/?load={escaped}&x=1"),
        format!("Try it: <https://sudokupad.app/fpuzzles{packed}?setting-nogrid=1> today"),
        format!("https://sudokupad.app/sudoku/fpuz{packed}#top"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{escaped}"),
        format!("https://example.org/play/?id=fpuz{escaped}"),
        serde_json::to_string_pretty(&json).unwrap(),
    ] {
        let [Ok(entry)] = &read(&link)[..] else { panic!("{:?} in {link}", read(&link)) };
        assert!(entry.puzzle == parse(&json) && entry.label.as_deref() == Some("Ünï 🧩"), "{link}");
    }
}

#[test]
fn links_that_hold_no_puzzle_say_why() {
    let packed = lz_str::compress_to_base64(&every_rule(1).to_string());
    assert_refused(format!("https://f-puzzles.com/?load={}", &packed[..200]), "cut short");
    assert_refused(format!("{}*{}", &packed[..50], &packed[51..]), "character 51");
    assert_refused("https://f-puzzles.com/?id=y2kfbp3x", "on a server");
    assert_refused(
        "https://sudokupad.app/abc123?setting-nogrid=1",
        "sudokupad.app/api/puzzle/abc123",
    );
    assert_refused("https://example.org/penpa-edit/#m=solve&p=tVRNb5tAEL3", "Penpa+");
    assert_refused("https://puzz.link/p?sudoku/9/9/g1h2zzzq", "puzz.link");
    assert_refused(format!("https://sudokupad.app/scl{}", &packed[..200]), "cut short");
}

#[test]
fn unknown_and_malformed_rules_are_refused_by_name() {
    let cage =
        |cells: Value, value: &str| json!({ "killercage": [{ "cells": cells, "value": value }] });
    for (keys, cause) in [
        (json!({ "snake": [{}] }), "`snake` is a rule that this program does not know"),
        (json!({ "negative": ["difference"] }), "difference"),
        (json!({ "cage": [{ "cells": ["R1C1"], "value": "DR3" }] }), "digital-root"),
        (json!({ "antiknight": "yes" }), "expected true or false"),
        (json!({ "killercage": [{ "cells": ["R1C1"], "sum": 3 }] }), "unknown key `sum`"),
        (json!({ "renban": [{ "lines": [["R1C1"]], "value": 3 }] }), "unknown key `value`"),
        (json!({ "metadata": { "norowcol": true } }), "`norowcol`"),
        (json!({ "size": 6 }), "`grid` has 4 rows"),
        (
            cage(json!(["R1C1", "R5C1"]), "3"),
            "`killercage` entry 1: `cells`: `R5C1` is outside the 4x4 grid",
        ),
        (cage(json!(["R1C1", "R1C1"]), "3"), "names r1c1 twice"),
        (cage(json!([]), "3"), "no cells"),
        (cage(json!(["R1C1"]), "<10"), "`<10`: expected a whole number"),
        (json!({ "xv": [{ "cells": cells(&[11, 12]), "value": "W" }] }), "expected X or V"),
        (json!({ "xsum": [{ "cell": "R2C2", "value": 3 }] }), "from just outside"),
        (json!({ "thermometer": [{ "cells": cells(&[11, 12]) }] }), "`lines` is missing"),
    ] {
        assert_refused(fpuzzles(&".".repeat(16), &keys), cause);
    }
    let mut lopsided = fpuzzles(&".".repeat(16), &json!({ "lockout": [] }));
    lopsided["grid"][0][0]["region"] = json!(1);
    assert_refused(lopsided, "has 3 cells: expected 4");
    assert_refused(json!({ "puzzle": INKALA, "cages": [[0, 1]] }), "`cages` states rules");
}

#[test]
fn metadata_gives_its_rules_and_its_solution() {
    let entry = |keys: Value| read(fpuzzles(&".".repeat(16), &keys).to_string()).remove(0).unwrap();
    let harmless = json!({
        "successMessage": "Well done", "triggereffect": [{}], "negative": ["foglight"],
        "metadata": { "title": "Orbit" }, "killercage": [{ "cells": ["R1C1"], "outlineC": "#000" }],
    });
    assert_eq!(
        (entry(harmless.clone()).label.unwrap(), entry(harmless).puzzle.rules().len()),
        ("Orbit".to_owned(), 1)
    );
    let caged = |text: &str| json!({ "cage": [{ "cells": [], "value": text }] });
    for keys in [json!({ "metadata": { "antiknight": true } }), caged("antiknight: true")] {
        assert_eq!(entry(keys).puzzle.rules(), [sudoku_sat::Rule::AntiKnight]);
    }
    for keys in [
        json!({ "solution": "2,1,3,4,3,4,2,1,4,3,1,2,1,2,4,3" }),
        caged("solution: 2134342143121243"),
    ] {
        let entry = entry(keys);
        assert_eq!(entry.stated_solution.unwrap().to_string(), "2134342143121243");
        assert!(!entry.ignored.drawings);
    }
    assert!(entry(json!({ "solution": "21" })).notes[0].contains("unreadable"));
}

#[test]
fn a_long_list_of_rules_is_kept_whole() {
    let mut odd = vec![json!({ "cell": "R1C1" }); 1000];
    odd.insert(0, json!({ "cell": "R1C2" }));
    pipe(&["count"], fpuzzles(&".".repeat(16), &json!({ "odd": odd })).to_string()).prints(&["48"]);
}

#[test]
fn solo_ids_give_their_shapes_regions_and_cages() {
    let shown = |id: &str| run(&["show", id, "-f", "json"]).exits(0).record();
    assert_eq!(shown("3x2:1zi")["box"], "3x2");
    assert_eq!(
        shown("3x4du:12_1zzzzzl")["givens"][0],
        json!([12, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
    );
    assert_eq!(
        shown("2x2x:1o")["rules"],
        json!(["diagonal from the bottom left", "diagonal from the top left"])
    );
    // Each row is a cage: twelve open edges, twelve walls, and the closing one.
    assert_eq!(
        shown("2x2k:p,l____________,10c10c10c10c")["rules"][3],
        "killer cage of 10 (r4c1 r4c2 r4c3 r4c4)"
    );
    // Each row is a region. `z` is 26 open edges as Solo reads it, and 25 as Solo writes it.
    for walls in ["zd", "ze"] {
        assert_eq!(shown(&format!("6j:zj,{walls}{}", "_".repeat(30)))["box"], "1x6");
    }
    assert_refused("3x3:a3d1_9a8_9b3", "has 14 cells: expected 81");
    assert_refused("2x2k:p,l____,10c10c10c10c", "walls");
    assert_refused("3x3db#1234567890123", "random seed");
}

#[test]
fn named_rules_apply_to_plain_grids() {
    let count = |rules| run(&["count", "................", "--rule", rules]);
    count("diagonals").prints(&["48"]);
    count("anti-knight").prints(&["24"]);
    count("disjoint-groups").prints(&["168"]);
    count("anti-king,non-consecutive").prints(&["0"]);
    let windows = &run(&["show", INKALA, "--rule", "windoku", "-f", "json"]).record()["rules"];
    assert_eq!(windows[3], "extra region (r6c6 r6c7 r6c8 r7c6 r7c7 r7c8 r8c6 r8c7 r8c8)");
    run(&["solve", &".".repeat(36), "--rule", "windoku"]).exits(2).says("square boxes");
}

#[test]
fn variants_read_back_from_every_text_format() {
    let named = run(&["show", INKALA, "--rule", "windoku,anti-king"]).out;
    assert!(named.ends_with("rule=anti-king rule=windoku\n"));
    assert_reads_back(&format!("{}\n{named}{}\n{INKALA}\n", every_rule(2), sample("jigsaw.txt")));
    assert_refused(format!("# sudoku-sat: fpuzzles=omitted\n{INKALA}"), "rules are missing");
}

#[test]
fn every_command_takes_a_variant() {
    let directory = tempfile::tempdir().unwrap();
    let cnf = directory.path().join("variant.cnf");
    for path in ["puzzles/killer.json", "puzzles/jigsaw.txt", "puzzles/thermo-link.txt"] {
        let solution = run(&["solve", path, "--require-unique"]).exits(0).out;
        run(&["verify", path, solution.trim()]).exits(0);
        run(&["encode", path, "-o", text(&cnf)]).exits(0);
        assert_eq!(
            pipe(&["decode", text(&cnf)], answer(&fs::read_to_string(&cnf).unwrap())).out,
            solution
        );
        run(&["prove", path, "-o", text(directory.path())]).exits(0);
        assert!(run(&["explain", path]).exits(0).out.starts_with(['#', 'E']));
        for command in ["candidates", "minimize"] {
            assert_eq!(
                pipe(&["solve", "--require-unique"], run(&[command, path]).exits(0).out)
                    .exits(0)
                    .out,
                solution
            );
        }
    }
    let made = run(&["generate", "--size", "6", "--rule", "diagonals", "--seed", "1"]).exits(0).out;
    pipe(&["count"], &made).prints(&["1"]);
    assert_ne!(run(&["count", &made[..36]]).lines(), ["1"]);
    run(&["generate", "--size", "4", "--rule", "anti-king"]).exits(1).says("no grid of this size");
}

#[test]
fn explain_and_verify_name_the_cage_at_fault() {
    let mut json: Value = serde_json::from_str(&sample("killer.json")).unwrap();
    let solution = pipe(&["solve"], json.to_string()).out;
    let total = json["killercage"][4]["value"].as_str().unwrap().parse::<u32>().unwrap() + 1;
    json["killercage"][4]["value"] = json!(total);
    let name = pipe(&["show", "-f", "json"], json.to_string()).record()["rules"][4].clone();
    let record = pipe(&["explain", "-f", "json"], json.to_string()).exits(1).record();
    for field in ["conflict_rules", "culprits"] {
        assert!(record[field].as_array().unwrap().contains(&name), "{record}");
    }
    assert!(
        pipe(&["verify", "-", solution.trim()], json.to_string())
            .exits(1)
            .out
            .contains(name.as_str().unwrap())
    );
}

#[test]
fn the_svg_of_every_rule_is_well_formed() {
    let svg = pipe(&["show", "-f", "svg"], every_rule(3).to_string()).exits(0).out;
    let mut reader = quick_xml::Reader::from_str(&svg);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    assert!(
        ["stroke-dasharray", "<path", " rx=", "anti-knight"].iter().all(|part| svg.contains(part))
            && !svg.contains("NaN")
    );
}

#[test]
fn no_damage_to_a_variant_makes_reading_or_solving_panic() {
    let mut rng = rng(6);
    let forms = [
        every_rule(4).to_string(),
        sample("jigsaw.txt"),
        sample("thermo-link.txt"),
        "2x2k:p,l____________,10c10c10c10c".to_owned(),
    ];
    let mut options = SolveOptions::default();
    options.first = true;
    for _ in 0..2000 {
        for entry in read(mutate(forms.choose(&mut rng).unwrap(), &mut rng)).into_iter().flatten() {
            sudoku_sat::solve(&entry.puzzle, &options).unwrap();
        }
    }
}

#[test]
fn only_the_fields_of_one_puzzle_are_joined() {
    let empty = "................";
    let count = |input: Value| pipe(&["count"], input.to_string()).exits(0).out;
    let diagonal = fpuzzles(empty, &json!({"diagonal+": true}));
    assert_eq!(count(json!({"fpuzzles": diagonal, "expected": "1243431234212134"})), "48\n");
    assert_eq!(count(json!({"fpuzzles": [diagonal, fpuzzles(empty, &json!({}))]})), "48\n288\n");
    assert_eq!(count(json!({"candidates": [".1....2..3....4.", empty]})), "1\n288\n");
}
