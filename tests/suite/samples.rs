//! Every file in `puzzles/` has the verdict that the index there gives it.

use std::fs;

use crate::support::{in_project, run};

#[test]
fn the_index_is_true_and_complete() {
    let index = fs::read_to_string(in_project("puzzles/README.md")).unwrap();
    let mut listed = vec!["README.md".to_owned()];
    for row in index.lines().filter(|line| line.starts_with("| `")) {
        let columns: Vec<&str> =
            row.split('|').map(|column| column.trim_matches([' ', '`'])).collect();
        let (path, solutions) = (format!("puzzles/{}", columns[1]), columns[2]);
        for engine in ["sat", "backtrack"] {
            let options = ["--engine", engine, "--cross-check", "always", "--format", "json"];
            let record = run(&[&["count", &path], &options[..]].concat()).record();
            assert_eq!(record["count"].to_string(), solutions, "{path}");
            assert_eq!(record["cross_check"], "agreed", "{path}");
        }
        listed.push(columns[1].to_owned());
    }
    let files = fs::read_dir(in_project("puzzles")).unwrap();
    let mut files: Vec<String> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    files.sort();
    listed.sort();
    assert_eq!(listed, files);
}
