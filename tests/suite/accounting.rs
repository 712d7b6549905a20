//! Nothing in an input is dropped, invented or ignored in silence.

use std::io::{BufRead, BufReader, Write};

use rand::RngExt;
use rand::seq::IndexedRandom;
use sudoku_sat::{Entry, Puzzle, ReadError, ReadOptions, Reader};

use crate::input_forms::{documents, grids, lines};
use crate::support::{
    INKALA, INKALA_SOLUTION, SEVEN, blank_as, pipe, read, rng, rows, run, sudoku_sat,
};

const JIGSAW: &str = "1...\n..2.\n....\n....\n";
const MAP: &str = "aaab\ncabb\nccdb\ncddd\n";

fn packed(puzzle: &str) -> String {
    rows(puzzle, "", String::from).join("\n") + "\n"
}

/// Each result as its rules beyond the ordinary ones, or its error.
fn rules(input: &str) -> Vec<String> {
    let describe = |Entry { puzzle, .. }| {
        let mut rules: Vec<_> =
            puzzle.rules().iter().map(|rule| format!("{rule:?}").to_lowercase()).collect();
        let is_jigsaw = puzzle.regions() != Puzzle::new(puzzle.givens().clone()).regions();
        rules.extend(is_jigsaw.then(|| "regions".to_owned()));
        rules.join(" ")
    };
    let outcome =
        |result: Result<_, ReadError>| result.map_or_else(|e| format!("error: {e}"), describe);
    read(input).into_iter().map(outcome).collect()
}

#[track_caller]
fn assert_outcomes(input: &str, expected: &[&str]) {
    let found = rules(input);
    let fits = |(found, expected): (&String, &&str)| {
        found.contains(expected) && found.is_empty() == expected.is_empty()
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(fits),
        "{found:#?} in\n{input}"
    );
}

#[test]
fn a_rule_goes_to_the_grid_that_it_touches_or_the_only_one() {
    let (grid, unclear) = (packed(INKALA), "more than one puzzle");
    assert_outcomes(&format!("{grid}anti-knight\n"), &["knight"]);
    assert_outcomes(&format!("antiknight: true\n\nA title\n{grid}"), &["knight"]);
    assert_outcomes(&format!("{grid}\n{{\"antiknight\": true}}"), &["knight"]);
    assert_outcomes(&format!("{INKALA} anti-knight\n{INKALA}"), &["knight", ""]);
    assert_outcomes(&format!("puzzle,anti_knight\n{INKALA},0\n{INKALA},1"), &["", "knight"]);
    assert_outcomes(&format!("{grid}anti-knight\n\n{grid}"), &["knight", ""]);
    assert_outcomes(&format!("{grid}\nanti-knight\n{grid}"), &["", "knight"]);
    assert_outcomes(&format!("{grid}anti-knight\n{grid}"), &[unclear, unclear]);
    assert_outcomes(&format!("anti-knight\n\n{grid}\n{grid}"), &[unclear, unclear]);
    assert_outcomes(&format!("{grid}{grid}anti-knight"), &[unclear, unclear]);
    assert_outcomes(&format!("{INKALA}\n{INKALA}\nanti-knight"), &["", unclear]);
    assert_outcomes("anti-knight", &["has no puzzle to go to"]);
    assert_outcomes(&format!("{grid}# sudoku-sat: rule=anti-knight"), &["", "no puzzle follows"]);
}

#[test]
fn a_rule_that_cannot_be_read_refuses_its_grid() {
    let grid = packed(INKALA);
    for rule in [
        "thermoo r1c1 r1c2",
        "r1c1=5",
        "r1c3 > r1c4",
        "17: r1c1 r1c2",
        "cage 17 (1,1) (1,2)",
        "cage 17: A1 A2",
        "cages = [(17, [(0,0),(0,1)])]",
        "sandwich row 1 = 10",
        "{\"evenCells\": [3]}",
        "cage(1,2,7)",
        "{\"cages\": [[1, 2]]}",
        "odd r1cl",
        "odd rlc1",
        "white r1c1r1c2",
        "x-sum 3 r1",
        "thermo 11 12",
        "red thermo r1c1 r1c2",
        "cage 9 r1c1-r2c2",
        "A1;A2",
        "1,1 < 1,2",
        "regions = [[0, 1, 2], [3, 4, 5]]",
    ] {
        assert_outcomes(&format!("{grid}{rule}\n"), &["error: 10:"]);
    }
    let many = vec![format!("\"{INKALA}\""); 300].join(",");
    let late = rules(&format!("{{\"puzzles\": [{many}], \"antiknight\": true}}"));
    assert_eq!(late, ["antiknight"; 300]);
    let too_many = vec![many; 50].join(",");
    let late = rules(&format!("{{\"puzzles\": [{too_many}], \"antiknight\": true}}"));
    assert!(late.last().unwrap().starts_with("error"));
}

#[test]
fn a_map_of_regions_is_never_taken_for_givens() {
    assert_outcomes(&format!("{JIGSAW}{MAP}"), &["regions"]);
    assert_outcomes(&format!("{JIGSAW}\n{MAP}"), &["regions"]);
    assert_outcomes(&format!("{JIGSAW}{}", MAP.replacen('b', "a", 1)), &["has 5 cells"]);
    assert_outcomes(MAP, &["map of regions"]);
    let [givens, numbers] = [JIGSAW, "1112\n3122\n3342\n3444\n"];
    let [line, map] = [givens, numbers].map(|rows| rows.replace('\n', ""));
    for input in [
        format!("{MAP}{givens}"),
        format!("{numbers}\n{givens}"),
        format!("{map}\n{line}"),
        format!("{line} {map}"),
        format!("puzzle,areas\n{line},{map}"),
        format!("{{\"puzzle\": \"{line}\", \"areas\": \"{map}\"}}"),
    ] {
        assert_outcomes(&input, &["regions"]);
    }
}

#[test]
fn other_kinds_of_file_are_named_in_one_message() {
    let export = run(&["encode", &".".repeat(81)]).out;
    let clauses: String = export
        .lines()
        .filter(|line| !line.starts_with(['c', 'p']))
        .map(|line| format!("{line}\n"))
        .collect();
    for (input, name) in [
        (export.as_str(), "sudoku-sat exported"),
        ("p cnf 999 2331\n111 112 0\n", "DIMACS"),
        ("111 112 113 114 115 116 117 118 119 0\n-111 -112 0\n", "DIMACS"),
        (&clauses, "DIMACS"),
        ("s SATISFIABLE\nv 1 -2 3 -4 0\n", "solver's answer"),
        ("version https://git-lfs.github.com/spec/v1\nsize 78311061\n", "Git LFS"),
        ("SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\n", "Solo"),
    ] {
        assert_outcomes(input, &[name]);
    }
}

#[test]
fn no_puzzle_falls_off_the_end() {
    assert_eq!(read(vec![INKALA; 2000].join(",")).len(), 2000);
    let xml = format!("<opensudoku><game data=\"{INKALA}\"/></opensudoku>");
    assert_outcomes(&format!("{xml}{xml}\n{SEVEN}"), &["", "", ""]);
    assert_outcomes(
        &format!("[[{}]] {SEVEN}", rows(INKALA, ",", blank_as("0")).join("],[")),
        &["", ""],
    );
    for length in 1..INKALA.len() {
        for line in [INKALA.to_owned(), SEVEN.replace('.', "0")] {
            let results = read(format!("{INKALA}\n{}", &line[..length]));
            let is_told = |result: &Result<Entry, _>| {
                result.as_ref().map_or(true, |entry| !entry.notes.is_empty())
            };
            assert!(matches!(&results[..], [Ok(_), last] if is_told(last)), "{}", &line[..length]);
        }
    }
}

#[test]
fn gzip_may_end_in_zeros() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    writeln!(packer, "{INKALA}").unwrap();
    let member = [packer.finish().unwrap(), vec![0; 512]].concat();
    assert!(matches!(&read(member.repeat(2))[..], [Ok(_), Ok(_)]));
}

#[test]
fn show_lists_what_it_skipped() {
    let input = format!("# from the paper\n\nHello\nMonday\n{}", packed(INKALA));
    let shown = pipe(&["show", "--skipped"], &input).exits(0);
    let expected = ["1: comment: `# from the paper`", "3: text: `Hello`", "4: title: `Monday`"];
    assert_eq!(
        shown.err.lines().collect::<Vec<_>>(),
        expected.map(|line| format!("skipped: <stdin>:{line}"))
    );
    assert_eq!(pipe(&["show"], &input).err, "");
}

#[test]
fn each_line_is_answered_at_once_when_lines_are_asked_for() {
    let mut child = sudoku_sat(&["solve", "--input-format", "line", "-f", "json"]).spawn().unwrap();
    let (mut ask, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let two = format!("{INKALA} {INKALA}");
    let junk = [
        "None",
        "3",
        "[[1, 2, 3,",
        "<?xml",
        "1 2 3",
        "anti-knight",
        "-----",
        "id,puzzle",
        "p cnf 999 999",
        &two,
    ];
    for (line, status) in junk.into_iter().flat_map(|line| [(line, "invalid"), (INKALA, "unique")])
    {
        writeln!(ask, "# no answer\n\n{line}").unwrap();
        let answer: serde_json::Value =
            serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["status"], status, "{line}");
    }
    drop(ask);
    assert!(answers.next().is_none());
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn damage_that_once_passed_is_refused() {
    let csv = rows(INKALA, ",", blank_as("0"));
    let header: String = (0..81).map(|k| format!(",c{k}")).collect();
    let triples = "[1,1,1],[1,2,2],[2,1,3],[2,2,4]";
    for input in [
        format!("id{header}\n7,{}", csv.join(",").replacen("0,0", "0", 1)),
        format!("{},\n", csv.join(",\n").replacen("0,0", "00", 1)),
        format!("3 {}", csv.join(",").replacen("0,0", "00", 1).replace(',', " ")),
        format!("[{triples}],[3,3,2]]"),
        format!("[{triples},]3,3,2]]"),
        format!("[{}]] {INKALA_SOLUTION}", csv.join("],[")),
        format!("[\"{}\"]", rows(INKALA, "", String::from).join("\", \""))
            .replacen(", \"", ", )", 1),
        "at(1,1,1].\nat(1,2,2).\nat(2,1,3).\nat(2,2,4).\nat(3,3,2).".to_owned(),
        "1 2\n1 2 2\n2 1 3\n2 2 4\n3 3 2".to_owned(),
    ] {
        let input = format!("{SEVEN}\n\n{input}");
        assert!(read(&input).iter().any(Result::is_err), "{input}");
    }
    let sections = format!("[Puzzle]\n{0}[State]\n{0}[Puzzle\n{0}", packed(INKALA));
    assert_eq!(read(sections).len(), 2);
    let rules = crate::variant_rules::fpuzzles(INKALA, &serde_json::json!({}))
        .to_string()
        .replacen("8,", "8:", 1);
    assert!(read(rules).iter().flatten().all(|entry| entry.puzzle.to_string() == INKALA));
}

/// Takes out, doubles or puts in one mark that gives a text its structure.
fn damage_structure(text: &str, rng: &mut impl RngExt) -> String {
    const MARKS: &str = "[]{}()<>\"':=,;|/\n\t ";
    let places: Vec<usize> = text.match_indices(|c| MARKS.contains(c)).map(|(at, _)| at).collect();
    let at = *places.choose(rng).unwrap();
    let other = rng.random_range(0..MARKS.len());
    let piece = match rng.random_range(0..4) {
        0 | 1 => String::new(),
        2 => text[at..=at].repeat(2),
        _ => MARKS[other..=other].to_owned(),
    };
    format!("{}{piece}{}", &text[..at], &text[at + 1..])
}

/// What damage may rightly turn cells into: a comment, a player's section or a lone number.
fn set_aside(text: &str) -> Vec<String> {
    let mut all = Vec::new();
    Reader::new(text.as_bytes(), &ReadOptions::default())
        .on_skip(|skipped| all.push(skipped.to_string()))
        .for_each(drop);
    let is_number = |text: &str| {
        text.split('`').nth(1).is_some_and(|quoted| quoted.trim().parse::<u16>().is_ok())
    };
    let excuses = |text: &String| {
        text.contains(": comment: ") || text.contains(": section ") || is_number(text)
    };
    all.into_iter()
        .filter(excuses)
        .filter_map(|text| Some(text.split_once(':')?.1.to_owned()))
        .collect()
}

/// `SUDOKU_SAT_FUZZ_ROUNDS` makes it run longer.
#[test]
fn damage_to_the_structure_never_loses_or_changes_a_puzzle_in_silence() {
    let rounds = std::env::var("SUDOKU_SAT_FUZZ_ROUNDS").map_or(10_000, |n| n.parse().unwrap());
    let forms = |puzzle| [grids(puzzle), documents(puzzle), lines(puzzle)].concat();
    let pairs = forms(INKALA).into_iter().zip(forms(SEVEN));
    let texts = pairs.flat_map(|(a, b)| {
        [(format!("{a}\n"), vec![INKALA]), (format!("{a}\n\n{b}\n"), vec![INKALA, SEVEN])]
    });
    let notes = |text: &str| {
        read(text).into_iter().flatten().flat_map(|entry| entry.notes).collect::<Vec<_>>()
    };
    let is_sound =
        |(text, _): &(String, _)| read(text).iter().all(Result::is_ok) && !text.contains("/*");
    let (texts, mut rng): (Vec<_>, _) = (texts.filter(is_sound).collect(), rng(6));
    let mut faults = Vec::new();
    for _ in 0..rounds {
        let (text, puzzles) = texts.choose(&mut rng).unwrap();
        let damaged = damage_structure(text, &mut rng);
        let results: Result<Vec<_>, _> =
            Reader::new(damaged.as_bytes(), &ReadOptions::default()).collect();
        let Ok(entries) = results else { continue };
        // A solution that is read as one more puzzle is in plain sight.
        let givens = entries.iter().map(|entry| entry.puzzle.givens().to_string());
        let found: Vec<_> = givens.filter(|givens| givens != INKALA_SOLUTION).collect();
        if found != *puzzles
            && notes(&damaged) == notes(text)
            && set_aside(&damaged) == set_aside(text)
        {
            faults.push(format!("{found:?} in\n{damaged}"));
        }
    }
    assert!(faults.is_empty(), "{} faults, such as {}", faults.len(), faults[0]);
}

#[test]
fn what_only_resembles_data_stays_harmless() {
    let (grid, list) =
        (packed(INKALA), format!("[[{}]]", rows(INKALA, ",", blank_as("0")).join("],[")));
    for input in [
        format!("hmmm\n{grid}"),
        format!("3 3 9\n{grid}\n12\n"),
        format!("# I tried r1c2=1 and r4c5 next.\n{grid}"),
        format!("grid = {list}\nfor i in range(0, 9, 3):\n    x = (1, 2, 3)\n"),
        format!("puzzle,rules_used\n{INKALA},naked single 12; x-wing 3\n"),
        format!("{INKALA}\nTotal: 1 puzzle, 0.00012 s\n"),
        rows(INKALA, "   \n", blank_as("0")).join("\n"),
    ] {
        assert_outcomes(&input, &[""]);
    }
    let titled: String = (0..12).map(|k| format!("set#{k}\t{list}\n")).collect();
    assert_outcomes(&titled, &[""; 12]);
}

#[test]
fn switches_are_applied_however_they_are_listed() {
    let grid = packed(INKALA);
    for rules in [
        "anti-king, anti-knight",
        "Rules: anti-knight",
        "variant: anti-knight + diagonal",
        "rules = [\"anti-knight\"]",
    ] {
        assert_outcomes(&format!("{rules}\n{grid}"), &["knight"]);
    }
    assert_outcomes(&format!("solve --rule anti-knight \"{grid}\""), &["knight"]);
    assert_outcomes(&format!("puzzle,antiknight\n{INKALA},Y\n{INKALA},N"), &["knight", ""]);
    assert_outcomes(&format!("[Puzzle]\n{grid}[Cages]\ncage 17 r1c2 r1c3"), &["cage"]);
}

#[test]
fn a_record_without_a_puzzle_keeps_its_place() {
    assert_outcomes("id,puzzle\n\"5\nmore\n\"", &["no puzzle found"]);
    assert_outcomes(&format!("id,puzzle\n1,{INKALA}\n2,\n3,{INKALA}"), &["", "error", ""]);
    assert_outcomes(&format!("puzzle,id\n{INKALA},1\n#N/A,2\n{INKALA},3"), &["", "error", ""]);
    let record = format!("{{\"puzzle\": \"{INKALA}\"}}");
    assert_outcomes(&format!("{record}\n{{\"id\": 2}}\n{record}"), &["", "error", ""]);
}

#[test]
fn facts_and_columns_make_exactly_their_puzzles() {
    let (facts, small) = ("1 1 1\n2 3 2\n3 2 3\n4 4 4\n", "1.....2..3.....4");
    let givens = |input: &str| -> Vec<String> {
        let spell = |result: Result<Entry, _>| {
            result.map_or("error".into(), |entry| entry.puzzle.givens().to_string())
        };
        read(input).into_iter().map(spell).collect()
    };
    for input in [
        "value,col,row\n1,1,1\n2,3,2\n3,2,3\n4,4,4",
        "r1c1 = 1\nr2c3 = 2\nr3c2 = 3\nr4c4 = 4",
        "g(1,1,1). % first\ng(2,3,2).\ng(3,2,3).\ng(4,4,4).",
        "Top-1465\n1...\n..2.\n.3..\n...4",
        "| 1 | . | . | . |   30\n| . | . | 2 | . |\n| . | 3 | . | . |\n| . | . | . | 4 |",
    ] {
        assert_eq!(givens(input), [small], "{input}");
    }
    assert_eq!(givens(&format!("9\n{facts}"))[0].len(), 81);
    assert_eq!(givens(&format!("{facts}# again\n{facts}")), [small; 2]);
    assert_eq!(givens(&format!("{facts}\nPuzzle 2\n1 2 2\n2 4 3\n3 1 4\n4 3 1")).len(), 2);
    for damaged in
        [facts.replace("3 2 3", "1 l 2\n3 2 3"), format!("{facts}1 2 z"), format!("{facts}r1c2")]
    {
        assert_eq!(givens(&damaged), ["error"], "{damaged}");
    }
    let column: String = small.chars().map(|c| format!("{c}\n")).collect();
    assert_eq!(givens(&format!("{column}\n").repeat(4)), [small; 4]);
}
