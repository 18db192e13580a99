use std::collections::BTreeSet;

use undercroft::base::{Cost, Grid, Id, Rect, RoomId, Terrain, Tile};
use undercroft::nav::{Access, Nav};

fn map(rows: &[&str]) -> Grid<Terrain> {
    Grid::from_rows(rows, Terrain::from_glyph).unwrap()
}

#[test]
fn a_save_needs_one_anchor_with_an_id_of_its_own_in_each_room() {
    let room = RoomId::from_index;
    let restore = |anchors: &[(usize, u16)]| {
        let anchors: Vec<_> = anchors.iter().map(|&(id, x)| (room(id), Tile::new(x, 0))).collect();
        Nav::restore(map(&["..+."]), &anchors, room(7))
    };
    assert_eq!(restore(&[(6, 1), (2, 3)]).unwrap().room_at(Tile::new(0, 0)), Some(room(6)));
    assert!(restore(&[(0, 0)]).is_none(), "a room without an anchor");
    assert!(restore(&[(0, 0), (1, 1), (2, 3)]).is_none(), "two in one room");
    assert!(restore(&[(0, 0), (1, 3), (2, 2)]).is_none(), "one on a door");
    assert!(restore(&[(0, 0), (1, 3), (2, 9)]).is_none(), "one off the map");
    assert!(restore(&[(0, 0), (0, 3)]).is_none(), "one id twice");
    assert!(restore(&[(0, 0), (7, 3)]).is_none(), "an id not yet given out");
}

#[test]
fn the_ruler_names_the_first_barred_door() {
    let mut nav = Nav::new(map(&[".+.+.+."]));
    nav.set_barred(&[BTreeSet::new(), BTreeSet::from([Tile::new(3, 0), Tile::new(5, 0)])]);
    let door =
        |from, to| nav.barring_door(Access(1), Tile::new(from, 0), Tile::new(to, 0)).map(|door| door.x);
    assert_eq!([door(0, 6), door(6, 0), door(0, 2)], [Some(3), Some(5), None]);
}

#[test]
fn a_long_walk_goes_round_clutter_for_as_long_as_it_is_there() {
    let mut nav = Nav::new(Grid::filled(300, 100, Terrain::Floor));
    let (from, to) = (Tile::new(0, 50), Tile::new(299, 50));
    let patch = Rect::around(Tile::new(150, 50), 20);
    for cluttered in [false, true, false] {
        patch.tiles().for_each(|tile| nav.set_cluttered(tile, cluttered));
        let path = nav.path(Access::ALL, from, to).unwrap();
        assert_eq!(path.iter().any(|&tile| patch.contains(tile)), !cluttered);
        let least = Cost::octile(299, if cluttered { 42 } else { 0 });
        assert!(nav.path_cost(from, &path).0 <= least.0 * 102 / 100);
    }
}
