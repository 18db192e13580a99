//! Makes one floor out of many.

use petgraph::unionfind::UnionFind;

use super::areas::Areas;
use super::canvas::Canvas;
use super::flood::Flood;

/// A pocket of fewer tiles is not worth a tunnel.
pub const POCKET: usize = 9;

/// Fills pockets, and digs the shortest tunnels that join what is left. A map of solid rock gets one cave.
pub fn join(canvas: &mut Canvas, width: u16) {
    canvas.stage("Filling pockets");
    let (mut islands, inside) = (Areas::islands(canvas), canvas.inside());
    islands.fill_smaller_than(POCKET, canvas);
    canvas.stage("Digging tunnels");
    match islands.sizes.len() {
        0 => drop(canvas.dig(inside.middle(), 5)),
        1 => {}
        count => {
            let (flood, mut joined) =
                (Flood::new(islands.of, |tile| inside.contains(tile)), UnionFind::new(count));
            for &meeting in flood.meetings.iter().filter(|it| joined.union(it.areas.0, it.areas.1)) {
                for tile in flood.way(meeting) {
                    canvas.dig(tile, width);
                }
                canvas.step();
            }
        }
    }
}
