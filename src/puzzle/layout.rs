//! The arrangements of overlapping 9x9 grids that have names.

use super::cell::Cell;
use super::shape::Shape;

/// A well-known arrangement of overlapping 9x9 grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Layout {
    /// Five grids in an X, 21x21
    Samurai,
    /// Four grids in a square, 12x12
    Butterfly,
    /// Four grids in a ring, 21x21
    Sohei,
    /// Five grids, the outer ones turned like sails, 21x21
    Windmill,
    /// Eight grids, 21x33
    #[cfg_attr(feature = "cli", value(name = "gattai-8"))]
    Gattai8,
    /// Thirteen grids, 33x33
    Sumo,
    /// Eleven grids, 21x45
    Shogun,
}

impl Layout {
    pub(crate) const ALL: [Self; 7] = [
        Self::Samurai,
        Self::Butterfly,
        Self::Sohei,
        Self::Windmill,
        Self::Gattai8,
        Self::Sumo,
        Self::Shogun,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Samurai => "samurai",
            Self::Butterfly => "butterfly",
            Self::Sohei => "sohei",
            Self::Windmill => "windmill",
            Self::Gattai8 => "gattai-8",
            Self::Sumo => "sumo",
            Self::Shogun => "shogun",
        }
    }

    /// Its cells, boxes and digits.
    pub fn shape(self) -> Shape {
        // Grids that share corner boxes start on the dark squares of a board, two boxes apart.
        let chequered = |down: usize, across: usize, first_is_dark: bool| -> Vec<_> {
            let squares = (0..down).flat_map(|row| (0..across).map(move |column| (row, column)));
            let dark =
                squares.filter(|(row, column)| (row + column).is_multiple_of(2) == first_is_dark);
            dark.map(|(row, column)| (2 * row, 2 * column)).collect()
        };
        let in_boxes = match self {
            Self::Samurai => chequered(3, 3, true),
            Self::Sohei => chequered(3, 3, false),
            Self::Gattai8 => chequered(3, 5, true),
            Self::Sumo => chequered(5, 5, true),
            Self::Shogun => chequered(3, 7, true),
            Self::Butterfly => vec![(0, 0), (0, 1), (1, 0), (1, 1)],
            Self::Windmill => vec![(0, 1), (1, 4), (2, 2), (3, 0), (4, 3)],
        };
        let corners: Vec<Cell> =
            in_boxes.into_iter().map(|(row, column)| Cell::new(3 * row, 3 * column)).collect();
        Shape::CLASSIC.overlapping(&corners).expect("each layout is within the limits")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layout_has_its_size_and_counts_its_cells_in_order() {
        let sizes = [
            (21, 21, 369),
            (12, 12, 144),
            (21, 21, 288),
            (21, 21, 333),
            (21, 33, 576),
            (33, 33, 909),
            (21, 45, 783),
        ];
        for (layout, size) in Layout::ALL.into_iter().zip(sizes) {
            let shape = layout.shape();
            assert_eq!((shape.rows(), shape.columns(), shape.cell_count()), size, "{layout:?}");
            assert_eq!(shape.cells().count(), shape.cell_count());
            for (index, cell) in shape.cells().enumerate() {
                assert_eq!((shape.index(cell), shape.cell_at(index)), (index, cell));
            }
        }
        assert_eq!(Layout::Samurai.shape().cell(0, 9), None);
    }
}
