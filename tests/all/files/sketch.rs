//! Edits in terms of the map.

use undercroft::base::{Dir, Grid, Rect, Terrain, Tile};
use undercroft::scenario::sketch::{Piece, Selection, Sketch, Stroke};
use undercroft::scenario::{Draft, Origin};

const HUT: &str = r######"(
    items: {"ore": ()},
    stations: {"bench": (size: (2, 1), stand: (0, 1), slots: {"ore": (1, 1)}, recipes: ["use"])},
    recipes: {"use": (ticks: 5, inputs: {"ore": 1})},
    map: Drawn([
        "#####.......",
        "#...+.......", // the way in
        "#...#.......",
        "#...#.......",
        "#...#.......",
        "#####.......",
        "............",
    ]),
    rooms: [(at: (3, 1), name: "Hut")],
    doors: [(at: (4, 1), allow: ["Ada"])],
    placed: [(kind: "bench", at: (1, 1), name: "Bench")],
    belts: [(path: [(3, 2), (3, 4), (2, 4)])],
    zones: [(from: (1, 3), to: (1, 4))],
    colonists: [(at: (2, 3), name: "Ada")],
)"######;

fn sketched<R>(draft: &mut Draft, change: impl FnOnce(&mut Sketch) -> R) -> R {
    let (world, inherited) = (&draft.build().unwrap().world, &Default::default());
    draft.edit("Sketch", |file| change(&mut Sketch { file, inherited, world }))
}

fn hut(sketch: &Sketch) -> Selection {
    let block = Rect::spanning(Tile::new(0, 0), Tile::new(4, 5));
    Selection::within(block, sketch.file, sketch.inherited, sketch.world.terrain())
}

#[test]
fn a_furnished_room_is_sound_after_each_quarter_turn_and_as_it_was_after_four() {
    let mut draft = Draft::from_text(HUT).unwrap();
    let mut selection = sketched(&mut draft, |sketch| hut(sketch));
    assert_eq!(selection.entries.len(), 6);
    for at in [(5, 1), (99, 99), (2, 0), (0, 0)] {
        selection = sketched(&mut draft, |sketch| sketch.shift(&selection, at.into(), 1));
    }
    assert_eq!(draft.text(), HUT);
}

#[test]
fn a_piece_goes_through_the_clipboard_and_its_names_are_made_new() {
    let mut draft = Draft::from_text(HUT).unwrap();
    sketched(&mut draft, |sketch| {
        let text = Piece::copy(&hut(sketch), sketch.file, sketch.inherited, sketch.world.terrain()).text();
        sketch.paste(&Piece::from_text(&text).unwrap().turned(2), Tile::new(7, 0))
    });
    assert!(draft.text().contains(r##""#...#..+...#","##) && draft.text().contains("// the way in"));
    assert!(draft.text().contains(r#"(kind: "bench", at: (9, 4), name: "Bench 2", turn: 2)"#));
    assert_eq!(draft.build().unwrap().world.state().stations.iter().count(), 2);
    assert!(
        ["", "hello", "()", "(placed: [(kind: \"x\", at: (65535, 1))])"]
            .iter()
            .all(|it| Piece::from_text(it).is_none())
    );
}

#[test]
fn paint_takes_a_doors_entry_with_it_and_moves_a_rooms_aside() {
    let mut draft = Draft::from_text(HUT).unwrap();
    sketched(&mut draft, |sketch| {
        sketch.paint(&[Tile::new(3, 1), Tile::new(4, 1), Tile::new(40, 1)], Terrain::Wall)
    });
    assert!(draft.file().doors.is_empty() && draft.file().rooms[0].at == Tile::new(2, 1));
    draft.build().unwrap();
}

#[test]
fn cutting_a_side_off_takes_what_was_on_it_and_growing_it_again_moves_the_rest_back() {
    let mut draft = Draft::from_text(HUT).unwrap();
    sketched(&mut draft, |sketch| sketch.resize(Dir::West, -2));
    sketched(&mut draft, |sketch| sketch.resize(Dir::West, 2));
    let file = draft.file();
    assert!(file.placed.is_empty() && file.zones.is_empty() && file.colonists[0].at == Some(Tile::new(2, 3)));
}

#[test]
fn a_fill_takes_exactly_the_tiles_that_are_joined_to_its_own() {
    let rows = [".#...#.", ".#.#.#.", "...#.##", "##.#...", ".#.###."];
    let terrain = Grid::from_rows(&rows, Terrain::from_glyph).unwrap();
    for (start, &kind) in terrain.iter() {
        let beside = |tile: &Tile| {
            Dir::STRAIGHT.map(|dir| tile.step(dir)).into_iter().filter(|&it| terrain.get(it) == Some(&kind))
        };
        let mut joined: Vec<_> = pathfinding::prelude::bfs_reach(start, beside).collect();
        let mut filled: Vec<_> =
            Stroke::Fill.blocks(start, start, &terrain).into_iter().flat_map(Rect::tiles).collect();
        joined.sort();
        filled.sort();
        assert_eq!(filled, joined);
    }
}

#[test]
fn a_generated_map_is_the_same_world_once_it_is_drawn() {
    for bundled in undercroft::scenario::bundled() {
        let mut draft = Draft::open(&Origin::Bundled(bundled.name)).unwrap();
        if !undercroft::scenario::sketch::can_paint(draft.file()) {
            let summary = |draft: &Draft| {
                let world = draft.build().unwrap().world;
                let state = world.state();
                (
                    world.terrain().clone(),
                    [
                        state.stations.iter().count(),
                        state.colonists.iter().count(),
                        state.locked.len(),
                        world.items().count(),
                    ],
                )
            };
            let before = summary(&draft);
            draft.freeze_map().unwrap();
            assert!(
                summary(&draft) == before && undercroft::scenario::sketch::can_paint(draft.file()),
                "{}",
                bundled.name
            );
        }
    }
}

#[test]
fn a_line_goes_from_end_to_end_by_straight_steps() {
    let (terrain, from) = (Grid::filled(9, 9, Terrain::Wall), Tile::new(4, 3));
    for to in terrain.bounds().tiles() {
        let line: Vec<_> = Stroke::Line(0).blocks(from, to, &terrain).iter().map(|it| it.min).collect();
        assert_eq!((line[0], line[line.len() - 1]), (from, to));
        assert!(line.windows(2).all(|pair| pair[0].dir_to(pair[1]).is_some_and(|dir| !dir.is_diagonal())));
    }
}
