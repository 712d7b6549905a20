//! Drawings and sentences that are made up here, on empty grids.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::meaning::Assertion;
use super::prose::Prose;
use super::{Colour, Drawing, Point, read};
use crate::formats::Entry;
use crate::puzzle::{Grid, Puzzle, Shape};

fn middle(name: &str) -> Point {
    let cell = Shape::CLASSIC.cell_named(name).unwrap();
    [cell.row() as f64 + 0.5, cell.column() as f64 + 0.5]
}

fn stroke(colour: &str, cells: &str, has_head: bool) -> Drawing {
    Drawing::Stroke {
        points: cells.split(' ').map(middle).collect(),
        colour: Colour::parse(colour).unwrap(),
        has_head,
    }
}

fn line(colour: &str, cells: &str) -> Drawing {
    stroke(colour, cells, false)
}

fn round(fill: &str, centre: Point, size: f64) -> Drawing {
    Drawing::shape(centre, [size; 2], true, 0.0, [Colour::parse(fill), Some(Colour::BLACK)])
        .unwrap()
}

fn circle(fill: &str, cell: &str) -> Drawing {
    round(fill, middle(cell), 0.8)
}

fn text(centre: Point, text: &str) -> Drawing {
    Drawing::text(centre, text).unwrap()
}

fn cage(label: &str) -> Drawing {
    let cells = ["r1c1", "r2c2"].map(|name| Shape::CLASSIC.cell_named(name).unwrap()).to_vec();
    Drawing::Cage { cells, label: Some(label.to_owned()), is_distinct: false }
}

fn thermometer() -> Vec<Drawing> {
    vec![line("#ccc", "r1c3 r1c1"), circle("#ccc", "r1c1")]
}

fn dots() -> Vec<Drawing> {
    vec![round("#fff", [0.5, 1.0], 0.3), round("#000", [1.0, 4.5], 0.3)]
}

fn entry(prose: &str, drawings: Vec<Drawing>) -> Entry {
    let mut entry = Entry::from(Puzzle::new(Grid::empty(Shape::CLASSIC)));
    read(&mut entry, Some(prose), drawings);
    entry
}

/// What is unread of some prose beside a puzzle in puzzle text.
fn unread_beside(typed: &str, prose: &str) -> Vec<String> {
    let mut entry = Entry::from(typed.parse::<Puzzle>().unwrap());
    read(&mut entry, Some(prose), Vec::new());
    entry.unread
}

/// `None` unless all of it is understood.
fn assertions(prose: &str) -> Option<Vec<Assertion>> {
    let Prose { sentences, .. } =
        Prose::read(prose, &Puzzle::new(Grid::empty(Shape::CLASSIC)), |_| false);
    let all: Option<Vec<_>> = sentences.into_iter().map(|sentence| sentence.assertions).collect();
    all.map(|all| all.concat())
}

#[test]
fn a_statement_that_meets_its_marks_is_a_rule() {
    let short_arrow = Drawing::Stroke {
        points: vec![[-0.27, 7.27], [-0.07, 7.07]],
        colour: Colour::BLACK,
        has_head: true,
    };
    let chevron = Drawing::Stroke {
        points: vec![[3.125, 0.36], [2.875, 0.5], [3.125, 0.64]],
        colour: Colour::BLACK,
        has_head: false,
    };
    let diagonal = Drawing::Stroke {
        points: vec![[9.0, 0.0], [0.0, 9.0]],
        colour: Colour::BLACK,
        has_head: false,
    };
    let pill =
        Drawing::shape([0.5, 1.0], [0.8, 1.8], true, 0.0, [None, Some(Colour::BLACK)]).unwrap();
    for (prose, drawings, rules) in [
        ("From its bulb, each thermometer's digits rise.", thermometer(), "thermo r1c1 r1c2 r1c3"),
        ("Digits never decrease along a thermo.", thermometer(), "slow-thermo r1c1 r1c2 r1c3"),
        (
            "Thermo digits increase.",
            vec![line("#ccc", "r2c2 r1c2"), line("#ccc", "r1c1 r1c3"), circle("#ccc", "r1c1")],
            "thermo r1c1 r1c2 r1c3; thermo r1c2 r2c2",
        ),
        (
            "Each cage has no repeats, and adds up to the number at its top left.",
            vec![cage("7")],
            "cage 7 r1c1 r2c2",
        ),
        (
            "Each cage adds up to its clue. Digits can repeat inside a cage.",
            vec![cage("8")],
            "sum 8 r1c1 r2c2",
        ),
        (
            "A circle is the total of its arrow.",
            vec![
                stroke("#aaa", "r1c1 r3c3", true),
                stroke("#aaa", "r2c2 r2c3", true),
                circle("#fff", "r1c1"),
            ],
            "arrow r1c1 r2c2 r3c3; arrow r1c1 r2c2 r2c3",
        ),
        (
            "An arrow adds up to its pill.",
            vec![pill, stroke("#aaa", "r1c2 r4c2", true)],
            "pill r1c1 r1c2 / r2c2 r3c2 r4c2",
        ),
        (
            "White dots join consecutive digits, and black dots show a ratio of 1:2.",
            dots(),
            "white r1c1 r1c2; black r1c5 r2c5",
        ),
        (
            "An X means a total of ten (not all Xs are drawn).",
            vec![text([0.5, 1.0], "X")],
            "x r1c1 r1c2",
        ),
        (
            "Xs join digits that add to 10. All Xs are shown.",
            vec![text([0.5, 1.0], "X")],
            "x r1c1 r1c2; no-unmarked-sum 10",
        ),
        ("An inequality points to the smaller digit.", vec![chevron], "greater r4c1 r3c1"),
        (
            "𝗪𝗵𝗶𝘀𝗽𝗲𝗿: neighbours on an orange line differ by four or more.\n\
             - Pink lines hold a consecutive run, in any order.",
            vec![
                line("#f067f0", "r5c1 r5c3"),
                line("#f067f0", "r5c2 r6c2"),
                line("#ffa600ff", "r1c1 r2c2"),
            ],
            "whisper 4 r1c1 r2c2; renban r5c1 r5c2 r5c3 r6c2",
        ),
        (
            "Box borders cut a blue line into parts. The parts have equal totals.",
            vec![line("#2ecbff", "r1c2 r1c3"), line("#2ecbff", "r1c4 r1c3")],
            "region-sum r1c2 r1c3 r1c4",
        ),
        (
            "A line's digits lie between its circles.",
            vec![line("#aaa", "r1c1 r1c3"), circle("#fff", "r1c1"), circle("#fff", "r1c3")],
            "between r1c1 r1c2 r1c3",
        ),
        (
            "A circle's digits are in the four cells around it.",
            vec![round("#fff", [1.0, 1.0], 0.6), text([0.88, 1.0], "1 2"), text([1.12, 1.0], "7")],
            "quadruple 1 2 7 r1c1 r1c2 r2c1 r2c2",
        ),
        (
            "Outside clues are diagonal sums.",
            vec![short_arrow, text([-0.5, 7.5], "9")],
            "little-killer 9 r1c7 r7c1",
        ),
        ("Usual sandwich rules apply.", vec![text([2.5, -0.5], "12")], "sandwich 12 r3c0"),
        ("The marked diagonal has no repeats.", vec![diagonal], "rising-diagonal"),
        (
            "Equal digits are never a knight's move apart. Some of the grid is covered by fog.",
            Vec::new(),
            "anti-knight",
        ),
    ] {
        let Entry { inferred, unread, .. } = entry(prose, drawings);
        let typed = |rules: &str| format!("size 9\n{rules}").parse::<Puzzle>().unwrap();
        assert!(
            typed(&inferred.join("\n")) == typed(&rules.replace("; ", "\n")) && unread.is_empty(),
            "{prose}: {inferred:?}, {unread:?}"
        );
    }
}

#[test]
fn a_sentence_that_denies_or_changes_a_rule_lends_nothing() {
    for (prose, drawings) in [
        ("Thermometer digits do not increase from the bulb.", thermometer()),
        ("Thermometer digits increase towards the bulb.", thermometer()),
        ("Thermometer digits increase from the tip to the bulb.", thermometer()),
        ("Thermometer digits increase by 2 from the bulb.", thermometer()),
        ("Thermometer digits increase from the bulb, except in box 1.", thermometer()),
        ("Thermometer digits increase from the bulb. One thermometer is lying.", thermometer()),
        ("Thermometers\nTheir digits are prime.", thermometer()),
        ("Each cage adds up to more than its clue.", vec![cage("7")]),
        ("Each cage adds up to its clue. A 5 counts as 0.", vec![cage("7")]),
        ("Each cage adds up to its clue.", vec![cage("7!")]),
        ("Black or white dots join consecutive digits.", dots()),
        ("All pairs that are consecutive are marked with a white dot.", dots()),
        ("Neighbours on a green line differ by almost 5.", vec![line("#0f0", "r1c1 r1c2")]),
        ("Neighbours on a green line differ by at least 5.", vec![line("#f00", "r1c1 r1c2")]),
        ("Digits a knight's move apart cannot be different.", Vec::new()),
        ("Diagonal", Vec::new()),
        ("Dots: if two neighbours are consecutive, a white dot joins them.", dots()),
        ("Each odd digit is in a grey circle.", vec![circle("#ccc", "r1c1")]),
        ("Thermometer digits increase, e.g. 1-2-3, and all bulbs are even.", thermometer()),
        ("For example, a 1 in the corner forces a 2 below it.", Vec::new()),
        ("All cages have the same sum.", vec![cage("7")]),
        ("Cage totals do not repeat.", vec![cage("7")]),
        (
            "Each purple line holds a different set of consecutive digits.",
            vec![line("purple", "r1c1 r1c2")],
        ),
        (
            "A purple line holds a set of consecutive digits, which may repeat.",
            vec![line("purple", "r1c1 r1c2")],
        ),
        ("Digits next to a green line differ by at least 5.", vec![line("#0f0", "r1c1 r1c2")]),
        (
            "The digits in circles sum to the digit on the arrow.",
            vec![stroke("#aaa", "r1c1 r3c3", true), circle("#fff", "r1c1")],
        ),
        ("Cells not a knight's move apart hold the same digit.", Vec::new()),
        ("Cells two knight's moves apart cannot hold the same digit.", Vec::new()),
        ("5 ≠ 6", Vec::new()),
        ("The total of a cage ≠ its clue.", vec![cage("7")]),
        ("Each cage adds up to its clue².", vec![cage("7")]),
        ("The digit 1 cannot repeat a knight's move apart.", Vec::new()),
        ("Green least 2 differ adjacent line.", vec![line("#0f0", "r1c1 r1c2")]),
        ("A purple line is made of consecutive cells.", vec![line("purple", "r1c1 r1c2")]),
        ("Renban: neighbours on a line differ by at least 5.", vec![line("#0f0", "r1c1 r1c2")]),
        ("Box 1: thermometer digits increase.", thermometer()),
        ("Liars: thermometer digits increase.", thermometer()),
        ("Thermometers: none", thermometer()),
        ("Some thermometers are long. On these thermometers, digits rise.", thermometer()),
        ("Cages display their totals, which do not repeat.", vec![cage("7")]),
        ("Cages display their totals, and they are all different.", vec![cage("7")]),
        ("Each cage adds up to the digit in its top left cell.", vec![cage("7")]),
        ("Digits cannot repeat in cages and thermometers.", thermometer()),
        ("Digits cannot repeat along any positive diagonal.", Vec::new()),
        ("Anti-knight?", Vec::new()),
        (&"Thermo digits increase.".repeat(1000), thermometer()),
    ] {
        let Entry { inferred, unread, .. } = entry(prose, drawings);
        assert!(
            inferred.is_empty() && unread.iter().any(|text| prose.contains(text)),
            "{prose}: {inferred:?}, {unread:?}"
        );
    }
}

#[test]
fn a_clause_may_refer_to_the_one_before() {
    for (short, long) in [
        (
            "Green lines: neighbours differ by 5 or more.",
            "On a green line, neighbours differ by 5 or more.",
        ),
        (
            "Pink lines are renbans. They hold a consecutive run.",
            "Pink lines are renbans. Pink lines hold a consecutive run.",
        ),
        (
            "An X joins digits that total 10, and all are shown.",
            "An X means a sum of 10. Every X is shown.",
        ),
        ("Each cage adds up to\nits clue.", "Each cage adds up to its clue."),
    ] {
        assert!(assertions(short).is_some() && assertions(short) == assertions(long), "{short}");
    }
    assert_eq!(assertions("Pink lines are renbans. Neighbours differ by 2 or more."), None);
}

#[test]
fn an_unknown_heading_or_example_is_unread_by_itself() {
    for (prose, left) in [
        ("Candles: thermo digits rise.", &["Candles:"][..]),
        ("Thermo digits rise (e.g. r1c1 is 4).", &["(e.g. r1c1 is 4)"]),
        (
            "Thermo digits rise. For example, every bulb is odd.",
            &["For example, every bulb is odd."],
        ),
        ("1. Thermometers: their digits rise (e.g. 2, 5, 6).", &[]),
    ] {
        let Entry { inferred, unread, .. } = entry(prose, thermometer());
        assert!(inferred == ["thermo r1c1 r1c2 r1c3"] && unread == left, "{prose}: {unread:?}");
    }
}

#[test]
fn the_ordinary_rules_are_harmless_if_they_fit_the_grid() {
    for (size, other_size, prose) in [
        (4, 9, "Fill each row, column and box with the digits 1-4."),
        (9, 4, "Each row, column, and 3x3 subgrid must contain the digits 1 to 9 exactly once"),
        (6, 9, "Fill in the grid so that no number repeats in any row, column or 2×3 block."),
        (16, 9, "Every row holds 1 through 16. Every column holds 1-16. Every box holds 1–16."),
        (4, 5, "No digit may occur twice in a row, a column or a box."),
        (5, 4, "Put the numbers from 1 to 5 once in each row and column."),
        (9, 6, "9x9"),
    ] {
        assert_eq!(unread_beside(&format!("size {size}"), prose), [""; 0], "{prose}");
        assert_ne!(unread_beside(&format!("size {other_size}"), prose), [""; 0], "{prose}");
    }
    for prose in ["classic", "Standard", "normal", "none", "vanilla", "The usual rules apply."] {
        assert_eq!(unread_beside("size 4", prose), [""; 0], "{prose}");
    }
    for prose in ["No sudoku rules apply.", "Each row and column holds 1-4.", "jigsaw", "159"] {
        assert_eq!(unread_beside("size 4", prose), [prose]);
    }
}

#[test]
fn beside_the_data_only_what_restates_it_is_harmless() {
    let typed = "size 4\ncage 5 r1c1 r1c2\ncage r3c3 r3c4\nwindoku\nwhisper 2 r4c1 r4c2";
    let puzzle = typed.parse::<Puzzle>().unwrap();
    let own = [puzzle.describe_rules(), puzzle.rules_in_words(crate::formats::fpuzzles::look)];
    let own = own.concat().join("\n");
    for prose in [&own, "killer", "Windoku", "German whispers", "No digit repeats in a cage."] {
        assert_eq!(unread_beside(typed, prose), [""; 0], "{prose}");
    }
    for prose in [
        "Each cage has a unique sum.",
        "Liar cages.",
        "All cages contain different digits.",
        "Digits may repeat in a cage.",
        "Thermo sudoku",
        "Kropki",
    ] {
        assert_eq!(unread_beside(typed, prose), [prose]);
    }
}

#[test]
fn a_second_rule_for_the_same_lines_is_not_lost() {
    let second = "A green line holds a consecutive run.";
    let prose = format!(
        "Neighbours on a green line differ by at least 5. {second} Pink lines are renbans."
    );
    let drawings = vec![line("#0f0", "r1c1 r1c2"), line("#f067f0", "r5c1 r5c2")];
    let inferred = entry(&prose, drawings).inferred;
    assert_eq!(inferred, ["whisper 5 r1c1 r1c2", "renban r1c1 r1c2", "renban r5c1 r5c2"]);
}

/// One or two for each family of rules.
const UNDERSTOOD: [&str; 21] = [
    "Every row , column and box holds the numbers from 1 to 9",
    "No digit may occur twice in a row , a column or a box",
    "Equal digits are never a knight's move apart",
    "Orthogonal neighbours are not consecutive",
    "The marked diagonal has no repeats",
    "Each cage adds up to the clue in its corner",
    "A circle is the total of its arrow",
    "Thermometer digits rise from the bulb",
    "Neighbours on an orange line differ by four or more",
    "Pink lines hold a consecutive run in any order",
    "Box borders cut a blue line into parts with equal totals",
    "Each grey line reads the same from either end",
    "Any three adjacent cells on a peach line hold a low , a middle and a high digit",
    "White dots join cells that differ by one",
    "A black dot shows that one number is twice the other",
    "An X means a total of ten",
    "All black dots are drawn",
    "Each grey circle holds an odd number",
    "A circle's digits are in the four cells around it",
    "An outside clue is the total of the digits between 1 and 9 in its row",
    "Fog hides most of the grid",
];

#[test]
fn every_token_counts_and_so_does_their_order() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for sentence in UNDERSTOOD {
        let (reading, words) = (assertions(sentence), Vec::from_iter(sentence.split(' ')));
        assert!(reading.is_some(), "{sentence}");
        let differs = |changed: &[&str]| {
            assert!(changed == words || assertions(&changed.join(" ")) != reading, "{changed:?}");
        };
        for _ in 0..100 {
            let mut shuffled = words.clone();
            shuffled.shuffle(&mut rng);
            differs(&shuffled);
        }
        for extra in ["not", "never", "7", "13", "≠", "<", "¬", "%", "²", "√", "?", "🙃"] {
            (0..=words.len())
                .for_each(|at| differs(&[&words[..at], &[extra], &words[at..]].concat()));
        }
    }
}

#[test]
fn what_is_left_over_is_named_with_its_cells() {
    let drawings = vec![
        line("#d23be7", "r1c1 r1c2 r2c3"),
        round("#ffd700", [0.5, 1.0], 0.3),
        text([0.5, 3.0], "V"),
        text([9.5, 0.5], "?"),
    ];
    let Entry { inferred, unread, .. } =
        entry("A V means a total of 5. Every V is given. Purple lines are lucky.", drawings);
    // The gold dot might lift the negative rule.
    assert_eq!(inferred, ["v r1c3 r1c4"]);
    let marks = [
        "purple line r1c1 r1c2 r2c3",
        "yellow dot r1c1 r1c2",
        "outside clue ?, pointing up from r9c1",
    ];
    assert_eq!(unread, [&marks[..], &["Every V is given.", "Purple lines are lucky."]].concat());
}

#[test]
fn an_angle_turns_signs_and_pills() {
    let sign = |centre, sign, angle| {
        let drawing = Drawing::turned_text(centre, sign, angle).unwrap();
        let Entry { inferred, unread, .. } =
            entry("An inequality points to the smaller digit.", vec![drawing]);
        [inferred, unread].concat().remove(0)
    };
    let (beside, below) = ([0.5, 1.0], [1.0, 0.5]);
    assert_eq!(sign(beside, ">", 360.0), "greater r1c1 r1c2");
    assert_eq!(sign(beside, ">", 180.0), "greater r1c2 r1c1");
    assert_eq!(sign(beside, "V", -90.0), "greater r1c1 r1c2");
    assert_eq!(sign(below, ">", 90.0), "greater r1c1 r2c1");
    assert_eq!(sign(below, ">", 270.0), "greater r2c1 r1c1");
    assert_eq!(sign(beside, ">", 90.0), "∨ between r1c1 r1c2");
    assert_eq!(sign(beside, "X", 45.0), "X turned 45° between r1c1 r1c2");
    assert_eq!(sign(beside, "6", 180.0), "6 turned 180° between r1c1 r1c2");

    let pill = |angle| {
        let shape = Drawing::shape(below, [0.8, 1.8], true, angle, [None, Some(Colour::BLACK)]);
        entry("", Vec::from_iter(shape)).unread
    };
    assert_eq!(pill(90.0), ["white pill r1c1 r2c1"]);
    assert_eq!(pill(45.0), ["white oval r1.5c0.5 r1.5c1.5"]);
}

#[test]
fn any_number_of_drawings_is_read() {
    let cell = |k: usize| [(k / 9 % 9) as f64 + 0.5, (k % 9) as f64 + 0.5];
    let arrow = |k: usize| Drawing::Stroke {
        points: vec![cell(0), cell(1 + k % 80), cell(1 + k / 80)],
        colour: Colour::BLACK,
        has_head: true,
    };
    let drawings = (0..6400).map(arrow).chain([circle("#fff", "r1c1")]).collect();
    let Entry { inferred, unread, .. } = entry("An arrow adds up to its circle.", drawings);
    assert!(inferred.len() > 5000 && unread.is_empty(), "{}, {unread:?}", inferred.len());
}

#[test]
fn only_a_drawing_that_cannot_be_seen_is_dropped() {
    assert_eq!(["", "none", "transparent", "#fff0"].map(Colour::parse), [None; 4]);
    assert_eq!(entry("", vec![line("var(--ink)", "r1c1 r1c2")]).unread, ["grey line r1c1 r1c2"]);
}
