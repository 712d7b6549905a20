//! Prunes for cells that must hang together, and for a grid that is cut into areas.

use super::pruner::Pruner;
use crate::backtrack::board::{Board, CellIndex, DeadEnd, Pruned};
use crate::backtrack::mask::Mask;
use crate::puzzle::{Areas, Connected};

/// `None` while it is open.
fn state<const W: usize>(board: &Board<W>, flag: CellIndex) -> Option<bool> {
    let digits = board.get(flag);
    digits.is_single().then(|| digits.first() == 1)
}

fn set<const W: usize>(board: &mut Board<W>, flag: CellIndex, is_true: bool) -> Pruned {
    board.keep(flag, Mask::only(is_true.into()))
}

/// What cannot be reached from a vertex that is present is absent, and the only way to one is present.
pub(super) struct Reach {
    flags: Vec<CellIndex>,
    /// For each vertex, its neighbours, each with the flag of the edge if it has one.
    next: Vec<Vec<(usize, Option<CellIndex>)>>,
    /// As of this run, when each vertex was reached, from 1.
    order: Vec<usize>,
    reached: usize,
}

impl Reach {
    pub fn new(graph: &Connected<CellIndex>) -> Self {
        let mut next = vec![Vec::new(); graph.vertices.len()];
        for &([a, b], flag) in &graph.edges {
            next[a].push((b, flag));
            next[b].push((a, flag));
        }
        Self {
            flags: graph.vertices.iter().map(|&(_, flag)| flag).collect(),
            order: vec![0; next.len()],
            next,
            reached: 0,
        }
    }

    /// Tarjan's search for cut vertices and bridges. Returns the earliest vertex that this one and those
    /// after it have an edge to, and whether any of them is present.
    fn visit<const W: usize>(
        &mut self,
        vertex: usize,
        from: usize,
        board: &mut Board<W>,
    ) -> Result<(usize, bool), DeadEnd> {
        self.reached += 1;
        self.order[vertex] = self.reached;
        let (mut earliest, mut is_needed) =
            (self.reached, state(board, self.flags[vertex]) == Some(true));
        for k in 0..self.next[vertex].len() {
            let (other, edge) = self.next[vertex][k];
            if other == from
                || edge
                    .into_iter()
                    .chain([self.flags[other]])
                    .any(|it| state(board, it) == Some(false))
            {
                continue;
            } else if self.order[other] > 0 {
                earliest = earliest.min(self.order[other]);
                continue;
            }
            let (theirs, are_needed) = self.visit(other, vertex, board)?;
            if are_needed && theirs >= self.order[vertex] {
                set(board, self.flags[vertex], true)?;
                edge.filter(|_| theirs > self.order[vertex])
                    .map_or(Ok(()), |edge| set(board, edge, true))?;
            }
            (earliest, is_needed) = (earliest.min(theirs), is_needed || are_needed);
        }
        Ok((earliest, is_needed))
    }
}

impl<const W: usize> Pruner<W> for Reach {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let Some(root) = self.flags.iter().position(|&flag| state(board, flag) == Some(true))
        else {
            return self
                .flags
                .iter()
                .any(|&flag| state(board, flag).is_none())
                .then_some(())
                .ok_or(DeadEnd);
        };
        self.order.fill(0);
        self.reached = 0;
        self.visit(root, root, board)?;
        let mut unreached = self.flags.iter().zip(&self.order).filter(|&(_, &order)| order == 0);
        unreached.try_for_each(|(&flag, _)| set(board, flag, false))
    }
}

/// Grows areas from the pieces that are known to be in one.
pub(super) struct Growth {
    areas: Areas<CellIndex>,
    next: Vec<Vec<(usize, CellIndex)>>,
}

/// Cells that share an area. Sets of cells go by their positions.
#[derive(Clone, Copy)]
struct Piece<const W: usize> {
    cells: Mask<4>,
    /// Those that are known to be in other areas.
    apart: Mask<4>,
    /// The digits that are placed in it, if none may repeat.
    digits: Mask<W>,
}

/// For each cell, the lowest one that some of these links join it to.
fn leaders(count: usize, links: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut leaders = Vec::from_iter(0..count);
    for ends in links {
        let [a, b] = ends.map(|mut cell| {
            while leaders[cell] != cell {
                cell = leaders[cell];
            }
            cell
        });
        leaders[a.max(b)] = a.min(b);
    }
    (0..count).for_each(|cell| leaders[cell] = leaders[leaders[cell]]);
    leaders
}

impl Growth {
    pub fn new(areas: Areas<CellIndex>) -> Self {
        let mut next = vec![Vec::new(); areas.cells.len()];
        for &([a, b], flag) in &areas.edges {
            next[a].push((b, flag));
            next[b].push((a, flag));
        }
        Self { areas, next }
    }

    fn links(&self) -> impl Iterator<Item = ([usize; 2], CellIndex)> + '_ {
        self.areas.edges.iter().chain(&self.areas.pairs).copied()
    }

    /// Each stands at its leader.
    fn pieces<const W: usize>(
        &self,
        leaders: &[usize],
        board: &mut Board<W>,
    ) -> Result<Vec<Piece<W>>, DeadEnd> {
        let mut pieces = vec![
            Piece { cells: Mask::EMPTY, apart: Mask::EMPTY, digits: Mask::EMPTY };
            leaders.len()
        ];
        for (position, &(_, cell)) in self.areas.cells.iter().enumerate() {
            let piece = &mut pieces[leaders[position]];
            piece.cells |= Mask::only(position);
            if self.areas.has_no_repeats && board.get(cell).is_single() {
                board.remove(cell, piece.digits)?;
                piece.digits |= board.get(cell);
            }
        }
        for (&(_, cell), &leader) in self.areas.cells.iter().zip(leaders) {
            if !board.get(cell).is_single() {
                board.remove(cell, pieces[leader].digits)?;
            }
        }
        for ([a, b], _) in self.links().filter(|&(_, flag)| state(board, flag) == Some(false)) {
            pieces[leaders[a]].apart |= Mask::only(b);
            pieces[leaders[b]].apart |= Mask::only(a);
        }
        let is_sound = |piece: &Piece<W>| {
            !piece.cells.meets(piece.apart) && piece.cells.len() <= self.areas.sizes.1
        };
        if pieces.iter().all(is_sound) { Ok(pieces) } else { Err(DeadEnd) }
    }

    fn may_join<const W: usize>(&self, a: &Piece<W>, b: &Piece<W>) -> bool {
        !a.apart.meets(b.cells)
            && !a.digits.meets(b.digits)
            && a.cells.len() + b.cells.len() <= self.areas.sizes.1
    }

    /// The cells that the piece's area may come to have. If it must grow and has one way to, it takes that.
    fn grow<const W: usize>(
        &self,
        own: &Piece<W>,
        may_take: impl Fn(usize) -> bool,
        board: &mut Board<W>,
    ) -> Result<Mask<4>, DeadEnd> {
        let (size, (least, most)) = (own.cells.len(), self.areas.sizes);
        let (mut reach, mut ring) = (own.cells, own.cells);
        for step in 0..most - size {
            let (mut exit, from) = (None, std::mem::replace(&mut ring, Mask::EMPTY));
            for &(cell, flag) in from.iter().flat_map(|cell| &self.next[cell]) {
                if !reach.contains(cell) && state(board, flag) != Some(false) && may_take(cell) {
                    (ring, exit) = (ring | Mask::only(cell), Some(flag));
                }
            }
            match exit {
                None => break,
                Some(flag) if step == 0 && size < least && ring.is_single() => {
                    set(board, flag, true)?
                }
                Some(_) => {}
            }
            reach |= ring;
        }
        let digits =
            reach.iter().fold(Mask::EMPTY, |all, cell| all | board.get(self.areas.cells[cell].1));
        let room =
            if self.areas.has_no_repeats { digits.len().min(reach.len()) } else { reach.len() };
        if room >= least { Ok(reach) } else { Err(DeadEnd) }
    }
}

impl<const W: usize> Pruner<W> for Growth {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let count = self.next.len();
        let joined = self.links().filter(|&(_, flag)| state(board, flag) == Some(true));
        let unparted =
            self.areas.edges.iter().filter(|&&(_, flag)| state(board, flag) != Some(false));
        let (leader, widest) = (
            leaders(count, joined.map(|link| link.0)),
            leaders(count, unparted.map(|link| link.0)),
        );
        if (0..count).any(|cell| widest[cell] != widest[leader[cell]]) {
            return Err(DeadEnd);
        }
        let (pieces, mut reaches) = (self.pieces(&leader, board)?, vec![Mask::EMPTY; count]);
        for (own, reach) in pieces.iter().zip(&mut reaches).filter(|(own, _)| !own.cells.is_empty())
        {
            *reach = self.grow(own, |cell| self.may_join(own, &pieces[leader[cell]]), board)?;
        }
        self.links().try_for_each(|([a, b], flag)| match leader[a] == leader[b] {
            false if reaches[leader[a]].contains(b) && reaches[leader[b]].contains(a) => Ok(()),
            is_joined => set(board, flag, is_joined),
        })
    }
}
