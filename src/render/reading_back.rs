//! Any puzzle, in any output format, reads back equal.

use proptest::prelude::*;
use proptest::sample::select;

use super::{Format, Writer};
use crate::formats::sudokupad::Publication;
use crate::formats::{Entry, ReadOptions, link};
use crate::puzzle::{Alphabet, Layout, Puzzle, Shape};
use crate::read::Reader;
use crate::testing::strategies::{cases, shape, small_special_shape, variant};

fn written(puzzles: &[Puzzle], label: Option<&str>, unread: &[String], format: Format) -> String {
    let mut writer = Writer::new(Vec::new(), format);
    for puzzle in puzzles {
        let (label, unread) = (label.map(str::to_owned), unread.to_vec());
        writer.write_puzzle(&Entry { label, unread, ..puzzle.clone().into() }).unwrap();
    }
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn any_puzzle() -> impl Strategy<Value = Puzzle> {
    let shapes = shape(&["2x2", "1x5", "2x3", "3x2", "3x3", "3x3", "3x3", "2x5", "4x4"]);
    let wide = Shape::rectangle(4, 16).and_then(|shape| shape.with_digits(0..=16)).unwrap();
    let large = select(vec![
        Layout::Samurai.shape(),
        Layout::Butterfly.shape(),
        Shape::CLASSIC.with_digits(0..=8).unwrap(),
        wide,
    ]);
    let shapes = prop_oneof![6 => shapes, 3 => small_special_shape(), 1 => large];
    let parts = (shapes, select(&[0.0, 0.3, 1.0][..]), select(&[0, 6][..]));
    let puzzles = parts.prop_flat_map(|(shape, share, rules)| variant(shape, share, rules));
    (puzzles, select(&['1', '1', '0', 'A'][..])).prop_map(|(mut puzzle, first)| {
        if puzzle.shape().side() >= Shape::MIN_SIDE {
            puzzle
                .set_alphabet(Alphabet::run(first, puzzle.shape().side(), false).unwrap())
                .unwrap();
        }
        puzzle
    })
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn any_puzzle_in_any_format_reads_back_equal(
        puzzles in proptest::collection::vec(any_puzzle(), 1..3),
        label in select(&[None, Some("Grid 01"), Some("1,2,3,4"), Some("a <\"b\">; c"), Some("Anti-knight")][..]),
        unread in select(vec![vec![], vec!["Two\nlines, \"r1c1\"; # “x” = 1", "2 drawn lines"]]),
    ) {
        for format in [Format::Grid, Format::Line, Format::Csv, Format::Json, Format::Table, Format::Svg, Format::Text] {
            let puzzles = if format == Format::Svg { &puzzles[..1] } else { &puzzles };
            let unread: Vec<String> = unread.iter().map(|&text| text.to_owned()).collect();
            let text = written(puzzles, label, &unread, format);
            let reader = Reader::new(text.as_bytes(), &ReadOptions::default());
            let read: Result<Vec<_>, _> = reader.map(|entry| entry.map(|entry| (entry.puzzle, entry.unread))).collect();
            let expected = puzzles.iter().map(|puzzle| (puzzle.clone(), unread.clone())).collect();
            prop_assert_eq!(read, Ok(expected), "from\n{}", text);
        }
    }

    #[test]
    fn a_link_reads_back_equal(puzzle in any_puzzle()) {
        let (title, unconfirmed) = (Some("Thermo fun"), Default::default());
        let link = link::write(&Publication { puzzle: &puzzle, title, credits: None, unconfirmed, solution: None });
        let entry = Reader::new(link.as_bytes(), &ReadOptions::default()).only().unwrap();
        prop_assert_eq!(&entry.puzzle, &puzzle);
        prop_assert_eq!((entry.label.as_deref(), entry.unread), (title, vec![]));
    }
}
