use super::{Access, Nav};
use crate::base::{Cost, Tile};

impl Nav {
    /// The quickest way, with clutter: without `from`, and ending with `to`.
    pub fn path(&self, access: Access, from: Tile, to: Tile) -> Option<Vec<Tile>> {
        if !self.connected(access, from, to) {
            return None;
        }
        let frontier = &mut *self.frontier.borrow_mut();
        frontier.restart(&self.terrain);
        frontier.offer(from, Cost::ZERO, from, || Cost::ZERO);
        while let Some((tile, cost)) = frontier.settle(Cost::MAX).filter(|&(tile, _)| tile != to) {
            for dir in self.ground.moves(access, tile) {
                let next = tile.step(dir);
                frontier.offer(next, cost + self.ground.weigh(dir.cost(), next), tile, || next.octile(to));
            }
        }
        let mut steps: Vec<_> = frontier.trail(to).collect();
        steps.reverse();
        Some(steps)
    }

    /// The first door barred to `access` on the way that [`Access::ALL`] would take, or beside a diagonal step of it.
    pub fn barring_door(&self, access: Access, from: Tile, to: Tile) -> Option<Tile> {
        let mut last = from;
        let brushed = self.path(Access::ALL, from, to)?.into_iter().flat_map(|next| {
            let last = std::mem::replace(&mut last, next);
            [next, Tile::new(last.x, next.y), Tile::new(next.x, last.y)]
        });
        std::iter::once(from).chain(brushed).find(|&tile| !self.is_passable(access, tile))
    }
}
