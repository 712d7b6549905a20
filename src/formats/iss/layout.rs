//! The items that make the grid and its houses: `Shape`, `Jigsaw`, `NoBoxes` and their like.

use std::collections::BTreeMap;

use super::arguments::{Read, number};
use super::items::Item;
use super::unknowns::statement;
use crate::formats::ReadError;
use crate::puzzle::{Cell, Grid, House, Puzzle, Rule, Shape, quote};

/// A cell's name has one character for its row.
const LARGEST_SIDE: usize = 16;

/// A rule, and the item that it comes from.
pub(super) type Stated<'a> = (&'a Item, Rule);

pub(super) fn is_part(item: &Item) -> bool {
    ["Shape", "NoBoxes", "RegionSize", "Jigsaw", "Windoku", "DisjointSets", "RegionSameValues"]
        .contains(&&*item.name)
        || ["Var", "ChaosConstruction", "Doppelganger"].contains(&&*item.name)
}

pub(super) struct Layout<'a> {
    /// It has no givens and no rules.
    pub puzzle: Puzzle,
    /// For the houses that the puzzle's regions cannot hold, and those that are missing or unknown.
    pub rules: Vec<Stated<'a>>,
    /// What cuts a region-sum line: the boxes, or else the jigsaw pieces, which may overlap.
    pub regions: Vec<Vec<Cell>>,
}

pub(super) fn read(items: &[Item]) -> Result<Layout<'_>, ReadError> {
    let last = |name: &str| items.iter().rfind(|item| item.name == name);
    let shape = last("Shape").map_or(Ok(Shape::CLASSIC), |item| {
        shape(&item.arguments).map_err(|cause| item.error(cause))
    })?;
    if let Some(other) =
        items.iter().find(|item| item.name == "Shape" && self::shape(&item.arguments) != Ok(shape))
    {
        return Err(other.error("a later one states another shape"));
    }
    let longer = shape.rows().max(shape.columns());
    let stated = last("RegionSize").map(|item| {
        let size = number(&item.arguments.concat()).map_err(|cause| item.error(cause))?;
        let misfit = || item.error(format!("expected {longer} to {} cells", shape.side()));
        (longer..=shape.side()).contains(&size).then_some(size).ok_or_else(misfit)
    });
    let stated = stated.transpose()?;
    let boxed = shape.with_boxes_of(stated.unwrap_or(longer));
    let raw = last("Shape").filter(|item| item.arguments.iter().any(|text| text == "Raw"));
    let has_boxes = boxed.has_boxes() && last("NoBoxes").is_none() && raw.is_none();
    let mut puzzle =
        Puzzle::new(Grid::empty(if has_boxes { boxed } else { shape.without_boxes() }));

    let (mut rules, mut all_pieces, mut regions) = (Vec::new(), Vec::new(), Vec::new());
    let extra = |item, areas: Vec<Vec<Cell>>| {
        areas.into_iter().map(move |cells| (item, Rule::ExtraRegion(cells)))
    };
    for item in items.iter().filter(|item| item.name == "Jigsaw") {
        let mut pieces = pieces(&item.arguments, shape).map_err(|cause| item.error(cause))?;
        pieces.retain(|piece| !all_pieces.contains(piece));
        all_pieces.extend_from_slice(&pieces);
        let taken: Vec<Cell> = regions.concat();
        if has_boxes || pieces.iter().flatten().any(|cell| taken.contains(cell)) {
            rules.extend(extra(item, pieces));
        } else if !pieces.is_empty() {
            regions.extend(pieces);
            puzzle.set_regions(regions.clone()).map_err(|error| item.error(error))?;
        }
    }
    if let Some(item) = last("Windoku") {
        rules.extend(extra(item, windows(shape.with_boxes_of(stated.unwrap_or(shape.side())))));
    }
    match last("DisjointSets") {
        Some(item) if has_boxes => rules.push((item, Rule::DisjointGroups)),
        // They follow the boxes even where those are no rule.
        Some(item) if boxed.has_boxes() => {
            let boxes: Vec<House> = House::boxes(boxed).collect();
            let place = |k: usize| boxes.iter().map(|house| house.cells[k]).collect();
            rules.extend(extra(item, (0..boxes[0].cells.len()).map(place).collect()));
        }
        _ => {}
    }
    if let Some(item) = last("RegionSameValues") {
        let mut houses: Vec<Vec<Cell>> =
            puzzle.houses().into_iter().map(|house| house.cells).collect();
        houses.extend(all_pieces.iter().filter(|&piece| !regions.contains(piece)).cloned());
        let largest = houses.iter().map(Vec::len).max().unwrap_or(0);
        houses.retain(|cells| cells.len() == largest);
        rules.extend(
            (largest < shape.side() && houses.len() > 1)
                .then_some((item, Rule::SameValues(houses))),
        );
    }
    let size = stated.unwrap_or(longer);
    let chaos = match size == shape.side() {
        true => "regions unknown".to_owned(),
        false => format!(
            "areas region of {size}..{size}\nfor a in grid: for b in region(a): require a is b or a != b"
        ),
    };
    let own = [
        (raw, "no-rows\nno-columns"),
        (last("ChaosConstruction"), &chaos),
        (last("Doppelganger"), "doppelganger"),
    ];
    for (item, text) in own.into_iter().filter_map(|(item, text)| Some((item?, text))) {
        for line in text.lines() {
            rules.push((item, statement(line).map_err(|cause| item.error(cause))?));
        }
    }
    // To ISS, unknown regions come on top of any others.
    if let Some(item) =
        last("ChaosConstruction").filter(|_| size == shape.side() && puzzle.has_regions())
    {
        rules.extend(extra(item, puzzle.regions()));
    }
    Ok(Layout { regions: if has_boxes { puzzle.regions() } else { all_pieces }, puzzle, rules })
}

/// `4x6`, perhaps with a count of digits or a range such as `0-8`.
fn shape(arguments: &[String]) -> Read<Shape> {
    let text = |k: usize| arguments.get(k).map(String::as_str).filter(|text| !text.is_empty());
    let size = text(0).unwrap_or("9x9");
    let (rows, columns) = size
        .split_once('x')
        .ok_or_else(|| format!("found {}: expected a size such as 9x9", quote(size)))?;
    let shape = Shape::rectangle(number(rows)?, number(columns)?)?;
    let (lowest, highest) = match text(1).map(|range| range.split_once('-').unwrap_or(("1", range)))
    {
        Some((lowest, highest)) => (number(lowest)?, number(highest)?),
        None => (1, shape.side()),
    };
    let shape = shape.with_digits(lowest..=highest)?;
    match text(2).filter(|&kind| kind != "Sudoku" && kind != "Raw") {
        Some(kind) => {
            Err(format!("{} is a kind of grid that this program does not know", quote(kind)).into())
        }
        None if shape.side() > LARGEST_SIDE => {
            Err(format!("ISS has at most {LARGEST_SIDE} digits").into())
        }
        None => Ok(shape),
    }
}

/// The pieces of a map with a character for each cell. One label may stand for no piece.
fn pieces(arguments: &[String], shape: Shape) -> Read<Vec<Vec<Cell>>> {
    let map = arguments.last().map_or("", String::as_str);
    if map.chars().count() != shape.cell_count() {
        return Err(format!(
            "its map has {} cells: expected {}",
            map.chars().count(),
            shape.cell_count()
        )
        .into());
    }
    let mut areas = BTreeMap::<char, Vec<Cell>>::new();
    map.chars()
        .zip(shape.cells())
        .for_each(|(label, cell)| areas.entry(label).or_default().push(cell));
    let sizes = shape.rows().max(shape.columns())..=shape.side();
    let (pieces, others): (Vec<_>, Vec<_>) =
        areas.into_values().partition(|cells| sizes.contains(&cells.len()));
    match &others[..] {
        [_, other, ..] => Err(format!(
            "the piece that holds {} has {} cells: expected {}",
            other[0],
            other.len(),
            sizes.start()
        )
        .into()),
        _ => Ok(pieces),
    }
}

/// Areas like the boxes, one cell apart and one cell in from the edge.
fn windows(shape: Shape) -> Vec<Vec<Cell>> {
    let (height, width) = (shape.box_height(), shape.box_width());
    let starts = |length: usize, size: usize| (1..length.saturating_sub(size)).step_by(size + 1);
    let firsts = starts(shape.rows(), height)
        .flat_map(|top| starts(shape.columns(), width).map(move |left| Cell::new(top, left)));
    firsts.map(|first| first.block(height, width).collect()).collect()
}
