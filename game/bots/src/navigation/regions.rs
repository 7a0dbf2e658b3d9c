//! Sorts areas into regions, in each of which every area leads to every other.
//!
//! This is Kosaraju's method, with a stack of its own: a large map is too deep for recursion.

use super::mesh::{Area, AreaId};

/// The region of each area, and the region with the most ground.
pub(super) fn find(areas: &[Area]) -> (Vec<usize>, usize) {
    let mut sources = vec![Vec::new(); areas.len()];
    for (id, area) in areas.iter().enumerate() {
        area.links.iter().for_each(|link| sources[link.to].push(id));
    }
    let mut regions = vec![None; areas.len()];
    let mut sizes = Vec::new();
    for root in finishing_order(areas).into_iter().rev() {
        let (mut work, mut size) = (vec![root], 0.0);
        while let Some(id) = work.pop() {
            if regions[id].is_none() {
                regions[id] = Some(sizes.len());
                size += areas[id].outline.size();
                work.extend(&sources[id]);
            }
        }
        sizes.push(size);
    }
    let mainland = (0..sizes.len()).max_by(|&a, &b| f32::total_cmp(&sizes[a], &sizes[b]));
    (regions.into_iter().flatten().collect(), mainland.unwrap_or(0))
}

fn finishing_order(areas: &[Area]) -> Vec<AreaId> {
    let (mut seen, mut order) = (vec![false; areas.len()], Vec::new());
    let mut stack = Vec::new();
    for root in 0..areas.len() {
        if !std::mem::replace(&mut seen[root], true) {
            stack.push((root, areas[root].links.iter()));
        }
        while let Some((id, links)) = stack.last_mut() {
            if let Some(link) = links.find(|it| !std::mem::replace(&mut seen[it.to], true)) {
                stack.push((link.to, areas[link.to].links.iter()));
            } else {
                order.push(*id);
                stack.pop();
            }
        }
    }
    order
}
