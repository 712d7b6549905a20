//! The texts of a picture, by where they stand, so that a circle or an arrow can take its own.

use std::collections::{HashMap, HashSet, VecDeque};

use super::drawing::{Point, distance};

/// A row and a column, which may be outside the grid.
type Square = [i64; 2];

fn square(point: Point) -> Square {
    point.map(|value| value.floor() as i64)
}

#[derive(Default)]
pub(super) struct Texts {
    /// In the order of drawing. `None` once it is taken.
    all: Vec<Option<(Point, String)>>,
    by_square: HashMap<Square, VecDeque<usize>>,
    /// The edges and corners, in half cells, whose circle has taken its texts.
    searched: HashSet<Square>,
}

impl Texts {
    pub fn add(&mut self, centre: Point, text: String) {
        self.by_square.entry(square(centre)).or_default().push_back(self.all.len());
        self.all.push(Some((centre, text)));
    }

    /// The first text in the same square as the point.
    pub fn take_beside(&mut self, point: Point) -> Option<String> {
        let waiting = self.by_square.get_mut(&square(point))?;
        let mut indices = std::iter::from_fn(|| waiting.pop_front());
        indices.find_map(|index| self.all[index].take()).map(|(_, text)| text)
    }

    /// All that is written in a circle, at most two cells wide, on an edge or a corner. Only the
    /// first circle in a place looks, so that no text is looked at more than a few times.
    pub fn take_inside(&mut self, centre: Point, radius: f64) -> Option<String> {
        self.searched.insert(centre.map(|value| (2.0 * value).round() as i64)).then_some(())?;
        let [row, column] = square(centre);
        let near =
            (-1..=1).flat_map(|down| (-1..=1).map(move |right| [row + down, column + right]));
        let mut indices: Vec<usize> =
            near.filter_map(|square| self.by_square.get(&square)).flatten().copied().collect();
        indices.sort_unstable();
        let take = |index: usize| self.all[index].take_if(|(at, _)| distance(*at, centre) < radius);
        let inside: Vec<String> = indices.into_iter().filter_map(take).map(|own| own.1).collect();
        (!inside.is_empty()).then(|| inside.join(" "))
    }

    pub fn rest(self) -> impl Iterator<Item = (Point, String)> {
        self.all.into_iter().flatten()
    }
}
