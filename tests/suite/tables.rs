//! Who decided, what it took, and all of it as a table.

use crate::support::{INKALA, INKALA_SOLUTION, SEVEN, TYPO, installed, pipe, run};

#[test]
fn each_result_says_who_decided() {
    let who = |args: &[&str]| {
        run(&[&["solve", "-f", "json"], args].concat()).record()["decided_by"].clone()
    };
    assert_eq!(who(&[INKALA_SOLUTION]), "presolve");
    assert_eq!(who(&[INKALA]), "varisat");
    assert_eq!(who(&[INKALA_SOLUTION, "--encoding", "extended"]), "varisat");
    assert_eq!(who(&[INKALA, "--engine", "backtrack"]), "backtracker");
    if installed("cadical") {
        assert_eq!(who(&[INKALA, "--solver", "cadical"]), "cadical");
        assert_eq!(who(&[INKALA_SOLUTION, "--solver", "cadical"]), "presolve");
    }
    run(&["solve", INKALA_SOLUTION, "--stats"]).says("no SAT solver").says("--simplify=units");
    assert!(
        !run(&["solve", INKALA, "--stats"])
            .says("backtracker's guesses")
            .err
            .contains("no SAT solver")
    );
}

#[test]
fn stats_go_into_each_record() {
    let stats = |args: &[&str]| {
        run(&[args, &[INKALA, "--stats", "-f", "json"]].concat()).record()["stats"].clone()
    };
    let own = stats(&["solve", "--encoding", "minimal"]);
    assert_eq!([&own["variables"], &own["clauses"], &own["solver_runs"]], [729, 8850, 2]);
    assert!(
        own["conflicts"].is_null()
            && own["seconds"].is_f64()
            && stats(&["explain"])["seconds"].is_f64()
    );
    for solver in ["cadical", "minisat", "picosat", "cryptominisat5", "z3"]
        .into_iter()
        .filter(|name| installed(name))
    {
        let theirs = stats(&["solve", "--solver", solver]);
        assert!(
            theirs["conflicts"].as_u64() > Some(0) && theirs["decisions"].as_u64() > Some(0),
            "{solver}: {theirs}"
        );
    }
}

#[test]
fn a_table_keeps_the_inputs_columns_as_text() {
    let input = format!(
        "id,setter,puzzle,solution\n-7,\"Last, First\",{INKALA},\n8,=1+1,{TYPO},\n9,@me,12,\n"
    );
    let done = pipe(&["solve", "-f", "table", "-j", "3"], input).exits(2);
    let lines = done.lines();
    assert_eq!(
        lines[0],
        "id,setter,puzzle,input_solution,status,solution,cross_check,decided_by,evidence,stated_solution,index,error"
    );
    assert_eq!(
        lines[1],
        format!(
            "-7,\"Last, First\",{INKALA},,unique,{INKALA_SOLUTION},agreed,varisat,cross-check,,1,"
        )
    );
    assert!(lines[2].starts_with(&format!("8,'=1+1,{TYPO},,unsolvable,,agreed,")));
    assert!(lines[3].starts_with("9,'@me,12,,invalid,,,,,,3,") && lines.len() == 4);
    pipe(&["show"], &done.out).prints(&[INKALA, TYPO, "invalid"]);
}

#[test]
fn every_command_makes_a_table_with_all_its_fields() {
    for args in [
        &["solve", SEVEN][..],
        &["count", SEVEN, "--list"],
        &["explain", TYPO],
        &["encode", SEVEN],
        &["verify", INKALA, SEVEN],
    ] {
        let with = |format| run(&[args, &["--stats", "-f", format]].concat());
        let (records, table) = (with("json").records(), with("table"));
        let header: Vec<&str> = table.lines()[0].split(',').collect();
        assert_eq!(table.lines().len(), 1 + records.len(), "{args:?}");
        let mut keys = records.iter().flat_map(|record| record.as_object().unwrap().keys());
        assert!(
            keys.all(|key| header.contains(&key.as_str()) || key == "stats" || key == "label"),
            "{args:?}: {header:?}"
        );
    }
    let mixed = format!("id,puzzle\n1,{INKALA}\nname,puzzle\nx,{SEVEN}\n");
    pipe(&["solve", "-f", "table"], mixed).says("no place for name");
}

#[test]
fn quiet_leaves_only_errors() {
    let done =
        pipe(&["solve", "--quiet"], format!("{SEVEN}\n{TYPO}\n{}\n", &INKALA[..80])).exits(2);
    assert!(
        matches!(done.err.lines().collect::<Vec<_>>()[..], [only] if only.starts_with("error: <stdin>:3")),
        "{done:?}"
    );
}

#[test]
fn a_table_of_puzzles_reads_back() {
    for args in [
        &["generate", "--seed", "1", "--box", "3x2", "--rule", "diagonals"][..],
        &["show", "puzzles/killer.json"],
    ] {
        let with = |format| run(&[args, &["-f", format]].concat()).exits(0).out;
        assert_eq!(pipe(&["show"], with("table")).exits(0).out, with("line"));
    }
    assert!(run(&["count", TYPO, "-f", "table"]).lines()[1].contains(",unsolvable,,0,true,"));
}

#[test]
fn a_table_has_a_column_for_each_field_of_the_json() {
    for args in [
        &["solve", INKALA][..],
        &["count", SEVEN],
        &["count", "--estimate", SEVEN],
        &["verify", INKALA, INKALA_SOLUTION],
        &["grade", INKALA],
        &["explain", TYPO],
        &["explain", SEVEN],
    ] {
        let table = run(&[args, &["-f", "table"]].concat()).out;
        let columns: Vec<&str> = table.lines().next().unwrap().split(',').collect();
        let record = run(&[args, &["-f", "json"]].concat()).record();
        for field in record.as_object().unwrap().keys() {
            assert!(columns.contains(&field.as_str()), "{args:?}: {field} is not in {columns:?}");
        }
    }
}
