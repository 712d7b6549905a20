//! Every ordinary way of keeping a puzzle reads as that puzzle.

use std::io::Write;

use sudoku_sat::{Entry, InputFormat, Puzzle, ReadOptions, Reader};

use crate::support::{INKALA, INKALA_SOLUTION, SEVEN, blank_as, large_grid, pipe, read, rows};

/// Its first row, its last row and its last column are empty.
const HOLLOW: &str =
    "..............3.8...1.2.......5.7.....4...1...9.......5......7...2.1.............";

fn entries(input: impl AsRef<[u8]>) -> Vec<Entry> {
    let shown = String::from_utf8_lossy(input.as_ref()).into_owned();
    read(input)
        .into_iter()
        .map(|entry| entry.unwrap_or_else(|error| panic!("{error} in\n{shown}")))
        .collect()
}

#[track_caller]
fn assert_reads(input: impl AsRef<[u8]>, puzzles: &[&str]) {
    let found: Vec<String> =
        entries(&input).iter().map(|entry| entry.puzzle.givens().to_string()).collect();
    assert_eq!(found, puzzles, "in\n{}", String::from_utf8_lossy(input.as_ref()));
}

fn each_row(rows: &[String], change: impl Fn(usize, &str) -> String) -> String {
    rows.iter().enumerate().map(|(k, row)| change(k, row) + "\n").collect()
}

fn bordered(puzzle: &str, blank: &str, gap: &str, bar: &str, border: &str, framed: bool) -> String {
    let cells: Vec<String> = puzzle.chars().map(blank_as(blank)).collect();
    let row = |row: &[String]| {
        let inner = row
            .chunks(3)
            .map(|triad| triad.join(gap))
            .collect::<Vec<_>>()
            .join(&format!("{gap}{bar}{gap}"));
        if framed { format!("{bar}{gap}{inner}{gap}{bar}\n") } else { inner + "\n" }
    };
    let bands: Vec<String> =
        cells.chunks(27).map(|band| band.chunks(9).map(row).collect()).collect();
    let inner = bands.join(&format!("{border}\n"));
    if framed { format!("{border}\n{inner}{border}\n") } else { inner }
}

/// The puzzle as rows, in each style of table and drawing.
pub fn grids(puzzle: &str) -> Vec<String> {
    let table = |separator, blank| rows(puzzle, separator, blank_as(blank));
    let mut forms = Vec::new();
    for (separator, blanks) in [
        ("", &[".", "0", "-", "_", "*", "x", "·"][..]),
        (" ", &[".", "0", "-", "?", "-1"]),
        (",", &["0", "", " ", "+"]),
        (", ", &["0"]),
        (";", &["0", ""]),
        ("\t", &["0", ""]),
        ("|", &["0"]),
        (".", &["0"]),
    ] {
        forms.extend(blanks.iter().map(|blank| table(separator, blank).join("\n") + "\n"));
    }
    for (blank, gap, bar, border, framed) in [
        (".", " ", "|", "+-------+-------+-------+", true),
        (" ", " ", "|", "+-------+-------+-------+", true),
        ("-", " ", "|", "-------------------------", true),
        ("0", " ", "|", "------+-------+------", false),
        (".", "", "|", "*-----------*", true),
        (".", "", "!", "---!---!---", false),
        (".", "", " ", "", false),
        ("·", " ", "│", "├───────┼───────┼───────┤", true),
        (".", " ", "|", ":-------.-------.-------:", true),
    ] {
        forms.push(bordered(puzzle, blank, gap, bar, border, framed));
    }
    let (zeros, empties) = (table(",", "0"), table(",", ""));
    let floats =
        |point| rows(puzzle, ";", |c| format!("{}{point}0", blank_as("0")(c))).join("\n") + "\n";
    forms.extend([
        bordered(puzzle, " ", " ", "│", "├───────┼───────┼───────┤", true)
            .replacen("│\n", "│     Keys\n", 1)
            .replacen("┤\n", "┤     w - up\n", 2),
        each_row(&table("", "0"), |k, row| {
            format!("{row}{}", if k == 3 { "\n  ^   ^" } else { "" })
        }),
        format!("solver --grid \"{}\" --quiet\n", table("", "0").join("\n")),
        floats('.'),
        floats(','),
        rows(puzzle, ",", |c| format!("\"{}\"", blank_as("")(c))).join("\n") + "\n",
        each_row(&zeros, |_, row| format!("{row},")),
        each_row(&zeros, |_, row| format!("[{row}]")),
        each_row(&zeros, |k, row| format!("{row}{}", if k == 0 { "\n  " } else { "" })),
        rows(puzzle, ",", |c| format!("{}E+00", blank_as("0")(c))).join("\n") + "\n",
        each_row(&zeros, |k, row| format!("> {row}  # row {k}")),
        each_row(&table(" ", "."), |k, row| format!("Row {}: {row}", k + 1)),
        each_row(&table(" & ", ""), |_, row| format!("{row} \\\\ \\hline")),
        each_row(&table("|", " "), |_, row| format!("|{row}|.")),
        each_row(&table(" | ", " "), |k, row| {
            format!(
                "| {row} |{}",
                if k == 0 { "\n|---|---|---|---|---|---|---|---|---|" } else { "" }
            )
        }),
        "c1,c2,c3,c4,c5,c6,c7,c8,c9\n".to_owned() + &each_row(&empties, |_, row| row.into()),
        "1,2,3,4,5,6,7,8,9\n".to_owned() + &each_row(&zeros, |_, row| row.into()),
        ",0,1,2,3,4,5,6,7,8\n".to_owned() + &each_row(&zeros, |k, row| format!("{k},{row}")),
        ",A,B,C,D,E,F,G,H,I\n".to_owned()
            + &each_row(&empties, |k, row| format!("{},{row}", k + 1)),
        "  1 2 3 4 5 6 7 8 9\n".to_owned()
            + &each_row(&table(" ", "."), |k, row| format!("{} {row}", &"ABCDEFGHJ"[k..=k])),
        each_row(&zeros, |k, row| format!("{},{row}", k + 1)),
        ",,,,,,,,,\n".to_owned() + &each_row(&zeros, |_, row| format!(",{row}")),
    ]);
    forms
}

/// Each given, spelled from its row, its column and its digit.
fn facts(puzzle: &str, spell: impl Fn(usize, usize, char) -> String) -> String {
    let givens = puzzle.char_indices().filter(|&(_, digit)| digit != '.');
    givens.map(|(at, digit)| spell(at / 9 + 1, at % 9 + 1, digit)).collect()
}

/// The puzzle in the syntax of some program or language.
pub fn documents(puzzle: &str) -> Vec<String> {
    let nested = |open: &str, close: &str, cell: &dyn Fn(char) -> String| {
        format!(
            "{open}{open}{}{close}{close}",
            rows(puzzle, ", ", cell).join(&format!("{close},\n  {open}"))
        )
    };
    let (zeros, packed) = (blank_as("0"), rows(puzzle, "", String::from));
    vec![
        nested("[", "]", &blank_as("null")),
        nested("[", "]", &|c| format!("'{c}'")),
        format!("grid = {}  # solve me", nested("(", ")", &blank_as("None"))),
        format!("int grid[9][9] = {};", nested("{", "}", &blank_as("-1"))),
        format!(
            "int main() {{ // don't\n/* rows */ char g[9][9] = {};\nreturn 0; }}",
            nested("{", "}", &zeros)
        ),
        nested("vec![", "]", &zeros),
        format!("int[][] g = {};", nested("new int[] {", "}", &zeros)),
        each_row(&rows(puzzle, ", ", &zeros), |k, row| format!("grid[{k}] = [{row}]")),
        each_row(&rows(puzzle, ", ", &zeros), |_, row| format!("grid.append([{row}])")),
        "grid:\n".to_owned()
            + &each_row(&rows(puzzle, ", ", &zeros), |_, row| format!("  - [{row}]")),
        format!("p = \"\"\"{}\"\"\"", packed.join("\n")),
        format!("String s = \"{}\";", packed.join("\" +\n  \"")),
        format!("{{\"hints\": {:?}, \"puzzle\": \"{puzzle}\"}}", [1; 50]),
        format!("[{{\"full\": \"{INKALA_SOLUTION}\", \"masked\": \"{puzzle}\"}}]"),
        format!(
            "id,c{}\n7,{}",
            (0..81).map(|k| k.to_string()).collect::<Vec<_>>().join(",c"),
            rows(puzzle, ",", &zeros).join(",")
        ),
        format!("array({}, dtype=int8)", nested("[", "]", &zeros)),
        nested("[", "]", &|c| format!("{}.0e+00", zeros(c))).replace(',', ""),
        format!("{{\"id\": 7, \"board\": {}, \"size\": [9, 9]}}", nested("[", "]", &zeros)),
        format!("[{}]", rows(puzzle, ", ", &zeros).join(", ")),
        format!("name\t{}\t{INKALA_SOLUTION}", nested("[", "]", &zeros).replace('\n', "")),
        format!(
            "name\t{}\t{INKALA_SOLUTION}",
            crate::variant_rules::fpuzzles(puzzle, &serde_json::json!({}))
        ),
        format!(
            "% 9 x 9\nx = array2d(1..n, 1..n, [\n{}]);\nn = 9;",
            rows(puzzle, ", ", blank_as("_")).join(",\n")
        ),
        format!("[\n\"{}\"\n]", packed.join("\",\n\"")),
        format!("[\"{}\"]", packed.join("\", \"")),
        format!("{{\"name\": \"a [b]\", \"puzzle\": \"{puzzle}\"}}"),
        format!("{{\"puzzle\": \"{}\"}}", packed.join("\\n")),
        format!(
            "#A Someone\n#B 12-03-2026\n[Puzzle]\n{}\n[State]\n{}\n",
            packed.join("\n"),
            rows(INKALA_SOLUTION, "", String::from).join("\n")
        ),
        format!(
            "<?xml version=\"1.0\"?>\n<opensudoku><created>2026-03-12</created>\n<game data=\"{}\"/></opensudoku>",
            puzzle.replace('.', "0")
        ),
        format!(
            "3\n1\n{}",
            each_row(&rows(puzzle, "\t", blank_as("-1")), |_, row| format!("{row}\t"))
        ),
        rows(puzzle, "", blank_as(" ")).join("\n"),
        rows(puzzle, "\n", &zeros).join("\n"),
        rows(puzzle, "\n", blank_as(" ")).join("\n") + "\n",
        rows(puzzle, "\n", blank_as("")).join("\n") + "\n",
        format!("3 {}", rows(puzzle, " ", &zeros).join(" ")),
        format!("several-answers:\n{}", packed.join("\n")),
        facts(puzzle, |r, c, d| format!("{r}{c}{d} 0\n")),
        "c givens\np cnf 999 40\n".to_owned() + &facts(puzzle, |r, c, d| format!("{r}{c}{d} 0\n")),
        facts(puzzle, |r, c, d| format!("{r} {c} {d}\n{}", if c % 4 == 0 { "\n" } else { "" })),
        facts(puzzle, |r, c, d| format!("{},{},{d}\n", r - 1, c - 1)),
        "% givens\n".to_owned() + &facts(puzzle, |r, c, d| format!("initial({r},{c},{d}).\n")),
        facts(puzzle, |r, c, d| format!("r{r}c{c}={d} ")),
        format!("[{}]", facts(puzzle, |r, c, d| format!("[{r}, {c}, {d}],"))),
        format!(
            "<opensudoku version=\"2\">\n<game data=\"version: 2&#10;{}\"/>\n</opensudoku>",
            puzzle
                .chars()
                .map(|c| if c == '.' { "5|0|1|".into() } else { format!("{c}|0|0|") })
                .collect::<String>()
        ),
    ]
}

/// The puzzle on one line.
pub fn lines(puzzle: &str) -> Vec<String> {
    let zeros = puzzle.replace('.', "0");
    let mut forms = ["0", "-", "_", "*", "x", " "].map(|blank| puzzle.replace('.', blank)).to_vec();
    forms.extend([
        format!("{puzzle} ED=11.9/1.2/1.2 (hard) [1, 2, 3]"),
        format!("0123456789abcdef0123456789abcdef {zeros}  5.4"),
        format!("123e4567-e89b-12d3-a456-426614174000,\"{zeros}\",x"),
        format!("{puzzle}:1:{INKALA_SOLUTION}"),
        format!("{INKALA_SOLUTION};{zeros}"),
        format!("https://example.org/play/?bd={zeros}&level=3"),
        format!("Try this one: {zeros}."),
        format!("Solve **{puzzle}** today"),
        format!("Is it {puzzle}?"),
        format!("(1, 2, 3) {puzzle}"),
        format!("#12 {}", puzzle.replace("...", "…")),
        rows(puzzle, ",", blank_as("0")).join(" "),
        rows(puzzle, ",", blank_as("")).join(","),
        rows(puzzle, "", String::from).join(" "),
        rows(puzzle, "", String::from).join("/"),
        rows(puzzle, ".", blank_as("0")).join("."),
    ]);
    forms
}

#[test]
fn grids_read_alone_stacked_and_among_prose() {
    for puzzle in [INKALA, HOLLOW, INKALA_SOLUTION] {
        for (grid, other) in grids(puzzle).iter().zip(grids(SEVEN)) {
            assert_reads(grid, &[puzzle]);
            assert_reads(format!("{grid}\n{other}"), &[puzzle, SEVEN]);
            assert_reads(format!("Grid 01\n{grid}Grid 02\n{other}"), &[puzzle, SEVEN]);
            assert_reads(
                format!(
                    "Hi all, I am stuck (again) on no. 1234:\n2026-03-12\n\n{grid}\nAny ideas? Thanks, 2 days left!"
                ),
                &[puzzle],
            );
        }
    }
}

#[test]
fn plain_grids_need_nothing_between_them() {
    let [first, second] =
        [INKALA, SEVEN].map(|puzzle| rows(puzzle, ",", blank_as("")).join("\n") + "\n");
    assert_reads(format!("{first}{second}").repeat(150), &[INKALA, SEVEN].repeat(150));
    assert_reads(
        format!("{first},,,,,,,,\n{second},,,,,,,,\n").repeat(150),
        &[INKALA, SEVEN].repeat(150),
    );
}

#[test]
fn documents_read() {
    for puzzle in [INKALA, SEVEN] {
        documents(puzzle).iter().for_each(|document| assert_reads(document, &[puzzle]));
    }
}

#[test]
fn lines_read_alone_and_in_lists() {
    for (line, other) in lines(INKALA).iter().zip(lines(SEVEN)) {
        assert_reads(line, &[INKALA]);
        assert_reads(format!("2\n{line}\n# between\n\n{other}\n"), &[INKALA, SEVEN]);
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text =
        format!("Café №1;;;;;;;;\n{}\n\n{SEVEN}\n", rows(INKALA, ";", blank_as("")).join("\n"));
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    let full_width =
        |c: char| if c.is_ascii_graphic() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', "\u{a0}\n").into_bytes(),
        text.chars().map(full_width).collect::<String>().into_bytes(),
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        gzip.finish().unwrap(),
    ] {
        assert_reads(&bytes, &[INKALA, SEVEN]);
        assert!(entries(bytes)[0].label.as_ref().unwrap().starts_with("Café"));
    }
    let windows_1252: Vec<u8> = text.replace('№', "#").chars().map(|c| c as u8).collect();
    assert_reads(windows_1252, &[INKALA, SEVEN]);
}

#[test]
fn ids_names_and_ratings_become_the_label() {
    for (input, label) in [
        (format!("{INKALA}  ED=10.7/1.2 # Inkala"), "ED=10.7/1.2 # Inkala"),
        (format!("17 {INKALA} 5.4"), "17 5.4"),
        (
            format!("id,puzzle,solution,name\n7,{INKALA},{INKALA_SOLUTION},\"Inkala,\n\"\"A\"\"\""),
            "Inkala, \"A\"",
        ),
        (format!("Grid 01\n{}", rows(INKALA, "", String::from).join("\n")), "Grid 01"),
        (
            format!("{{\"id\": 7, \"quiz\": \"{INKALA}\", \"solution\": \"{INKALA_SOLUTION}\"}}"),
            "7",
        ),
    ] {
        let [entry] = entries(&input).try_into().unwrap();
        assert_eq!(entry.label.as_deref(), Some(label));
        assert_eq!(entry.stated_solution.is_some(), input.contains(INKALA_SOLUTION));
    }
}

#[test]
fn a_long_json_list_is_read_whole() {
    let objects = vec![format!("{{\"puzzle\": \"{INKALA}\"}}"); 1000].join(",\n");
    assert_reads(format!("{{\"puzzles\": [\n{objects}]}}"), &[INKALA; 1000]);
    assert_reads(format!("[{}]", vec![format!("\"{INKALA}\""); 1000].join(",")), &[INKALA; 1000]);
}

#[test]
fn every_alphabet_of_a_16x16_gives_the_same_digits() {
    let numbers = large_grid(4, 60);
    let expected: Puzzle = numbers.parse().unwrap();
    for symbols in
        [".0123456789ABCDEF", "0123456789ABCDEFG", "-123456789abcdefg", ".ABCDEFGHIJKLMNOP"]
    {
        let spell = |word: &str| &symbols[word.parse().unwrap()..][..1];
        for (gap, row_end) in [("", "\n"), (" ", "\n"), ("", "")] {
            let text: String = numbers
                .lines()
                .map(|row| row.split(' ').map(spell).collect::<Vec<_>>().join(gap) + row_end)
                .collect();
            assert_reads(text, &[&expected.givens().to_string()]);
        }
    }
}

#[test]
fn the_symbols_tell_a_list_of_small_grids_from_one_large_grid() {
    assert_reads(".1..1.2..3....4.\n".repeat(16), &[".1..1.2..3....4."; 16]);
    assert_eq!(entries(large_grid(9, 5))[0].puzzle.shape().side(), 81);
    let either = ".1....2..3....4.\n".repeat(16);
    let [entry] = entries(&either).try_into().unwrap();
    assert!(
        entry.puzzle.shape().side() == 16 && entry.notes.concat().contains("took 16 lines for one")
    );
    pipe(&["show"], &either).says("--input-format line");
    let mut options = ReadOptions::default();
    options.format = InputFormat::Line;
    assert_eq!(Reader::new(either.as_bytes(), &options).flatten().count(), 16);
}

#[test]
fn borders_give_the_box_shape() {
    for (grid, shape) in [
        ("12|..|..\n".repeat(6), "3x2"),
        ("12 .. ..\n".repeat(6), "3x2"),
        (("12....\n".repeat(3) + "------\n").repeat(2), "3x2"),
        ("12.|...\n".repeat(6), "2x3"),
    ] {
        let [entry] = entries(&grid).try_into().unwrap();
        assert_eq!((entry.puzzle.shape().to_string(), entry.notes), (shape.to_owned(), vec![]));
    }
    assert!(entries("12....\n".repeat(6))[0].notes[0].contains("assumed boxes of 2x3"));
}

#[test]
fn candidates_restrict_both_engines() {
    // Of the seven solutions, the two lists for r1c3 leave different numbers.
    let count = |list: &str, engine| {
        let grid = rows(&SEVEN.replacen('.', "?", 1), " ", blank_as("123456789"))
            .join("\n")
            .replace('?', list);
        let sukaku = pipe(&["show"], &grid).out;
        assert_eq!(sukaku.trim_end().len(), 729);
        let [a, b] = [grid, sukaku].map(|text| pipe(&["count", "--engine", engine], text).out);
        assert_eq!(a, b);
        a.trim().parse::<u32>().unwrap()
    };
    for engine in ["sat", "backtrack"] {
        let (some, others) = (count("1234", engine), count("56789", engine));
        assert!(some > 0 && others > 0 && some + others == 7, "{some} {others}");
    }
}
