//! The clauses that make vertices hang together.
//!
//! Each vertex but the root picks a neighbour as its parent, and no chain of parents may come back to its
//! start. That is said by vertex elimination, as in Rankooh and Rintanen, "Propositional Encodings of Acyclicity and
//! Reachability by Using Vertex Elimination".

use std::collections::BTreeMap;

use super::clauses::Clauses;
use super::meaning::Role;
use super::var_map::VarMap;
use crate::cnf::Lit;
use crate::model::Var;
use crate::puzzle::{Cell, Connected};

pub(super) struct Vertex {
    pub cell: Cell,
    pub is_present: Lit,
    /// That it is no root.
    pub needs_parent: Lit,
}

/// The root is a vertex that is known to be present, or else the first that is.
pub(super) fn write(out: &mut Clauses<'_>, map: &VarMap, graph: &Connected<Var>) {
    let vertex = |&(cell, flag): &(Cell, Var)| Vertex {
        cell,
        is_present: map.flag(flag),
        needs_parent: Lit::FALSE,
    };
    let mut vertices = Vec::from_iter(graph.vertices.iter().map(vertex));
    let (mut in_order, mut has_earlier) = (Vec::from_iter(&mut vertices), Lit::FALSE);
    in_order.sort_by_key(|vertex| vertex.is_present != Lit::TRUE);
    for vertex in in_order {
        vertex.needs_parent = has_earlier;
        has_earlier = out.any_of_open([has_earlier, vertex.is_present]);
    }
    out.add([has_earlier]);
    let edges = graph
        .edges
        .iter()
        .map(|&(ends, flag)| (ends, flag.map_or(Lit::TRUE, |flag| map.flag(flag))));
    forest(out, &vertices, edges);
}

/// Says that from each vertex that is present, some edges that are lead to a root.
pub(super) fn forest(
    out: &mut Clauses<'_>,
    vertices: &[Vertex],
    edges: impl Iterator<Item = ([usize; 2], Lit)>,
) {
    // For each vertex and each neighbour, a literal that is true if parents lead there, and whether it only says
    // that this is the parent.
    let mut leads = vec![BTreeMap::<usize, (Lit, bool)>::new(); vertices.len()];
    for ([a, b], is_there) in edges {
        let needs = [is_there, vertices[a].is_present, vertices[b].is_present];
        for (child, parent) in [(a, b), (b, a)].into_iter().filter(|_| !needs.contains(&Lit::FALSE))
        {
            let picks =
                out.auxiliary_for(|| Role::Parent(vertices[child].cell, vertices[parent].cell));
            needs
                .into_iter()
                .chain([vertices[child].needs_parent])
                .for_each(|need| out.add([!picks, need]));
            leads[child].insert(parent, (picks, true));
        }
    }
    for (vertex, parents) in vertices.iter().zip(&leads) {
        out.add(
            parents
                .values()
                .map(|&(picks, _)| picks)
                .chain([!vertex.is_present, !vertex.needs_parent]),
        );
    }
    while let Some(gone) =
        (0..leads.len()).filter(|&k| !leads[k].is_empty()).min_by_key(|&k| leads[k].len())
    {
        let onward = std::mem::take(&mut leads[gone]);
        for &from in onward.keys() {
            let (arrives, _) = leads[from].remove(&gone).expect("each edge goes both ways");
            for (&to, &(leaves, _)) in &onward {
                let through = match leads[from].get(&to).copied() {
                    _ if from == to => Lit::FALSE,
                    Some((known, false)) => known,
                    direct => {
                        let new = out.auxiliary_for(|| {
                            Role::Ancestor(vertices[from].cell, vertices[to].cell)
                        });
                        direct.inspect(|&(picks, _)| out.add([!picks, new]));
                        leads[from].insert(to, (new, false));
                        new
                    }
                };
                out.add([!arrives, !leaves, through]);
            }
        }
    }
}
