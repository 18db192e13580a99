//! After any edits, `Nav` agrees with a flood fill, with Dijkstra, and with a `Nav` built from scratch.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::base::{Cost, Dir, Grid, Rect, Sector, Terrain, Tile};
use undercroft::nav::{Access, Area, Change, Nav};

use crate::nav_model::Model;

struct Trial {
    rng: Pcg32,
    model: Model,
    nav: Nav,
    /// Asked about again and again, so that what is cached for them has to survive the edits.
    landmarks: Vec<Tile>,
}

/// Rooms of this size, with so many doors and stray walls in a thousand.
pub fn draw(
    rng: &mut Pcg32,
    (width, height): (u16, u16),
    room: (u16, u16),
    doors: u32,
    stray: u32,
) -> Grid<Terrain> {
    let mut terrain = Grid::filled(width, height, Terrain::Floor);
    for tile in terrain.bounds().tiles() {
        let is_wall = (tile.x + 1) % room.0 == 0 || (tile.y + 1) % room.1 == 0;
        if is_wall || rng.random_ratio(stray, 1000) {
            terrain[tile] = if rng.random_ratio(doors, 1000) { Terrain::Door } else { Terrain::Wall };
        }
    }
    terrain
}

impl Trial {
    fn run(seeds: u64, size: (u16, u16), room: (u16, u16), doors: u32, stray: u32) {
        Self::run_with(Self::edit, seeds, |rng| draw(rng, size, room, doors, stray));
    }

    fn run_with(edit: fn(&mut Self), seeds: u64, map: impl Fn(&mut Pcg32) -> Grid<Terrain>) {
        for seed in 0..seeds {
            println!("seed {seed}");
            let mut rng = Pcg32::seed_from_u64(seed);
            let terrain = map(&mut rng);
            let mut trial =
                Self { rng, model: Model::new(terrain.clone()), nav: Nav::new(terrain), landmarks: vec![] };
            trial.landmarks = (0..12).map(|_| trial.any_tile()).collect();
            for _ in 0..12 {
                let fresh = trial.model.rebuild();
                trial.check_rooms();
                for access in trial.model.accesses() {
                    trial.check_islands(access);
                    trial.check_walks(access, &fresh);
                }
                for _ in 0..trial.rng.random_range(1..12) {
                    edit(&mut trial);
                }
            }
        }
    }

    fn any_tile(&mut self) -> Tile {
        let max = self.model.terrain.bounds().max;
        Tile::new(self.rng.random_range(0..=max.x), self.rng.random_range(0..=max.y))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.random_range(0..choices.len())]
    }

    fn edit(&mut self) {
        let tile = self.any_tile();
        let doors = self.model.terrain.iter().filter(|&(_, &terrain)| terrain == Terrain::Door);
        let doors: Vec<_> = doors.map(|(tile, _)| tile).chain([tile]).collect();
        let (door, terrain) = (self.pick(&doors), self.pick(&Terrain::ALL));
        match self.rng.random_range(0..10) {
            0..3 => self.set_terrain(tile, terrain),
            3 => self.set_terrain(door, terrain),
            4 => {
                let Some(room) = self.model.room_at[tile] else { return };
                let was_locked = self.model.locked.remove(&room);
                let locked = !was_locked && self.model.rooms[&room].len() < 200;
                self.model.locked.extend(locked.then_some(room));
                self.change(None, |nav| nav.set_locked(&[room], locked));
            }
            5..7 => {
                let (some, keys) = (
                    doors.into_iter().filter(|&it| self.model.terrain[it] == Terrain::Door),
                    &mut self.model.keys,
                );
                match self.rng.random_range(0..5) {
                    0 if !keys.rings.is_empty() => _ = keys.rings.remove(0),
                    1 | 2 if !keys.gates.is_empty() => {
                        let ring: BTreeSet<_> =
                            keys.gates.iter().copied().filter(|_| self.rng.random()).collect();
                        return assert_eq!(self.nav.add_ring(ring.clone()), keys.add_ring(ring));
                    }
                    _ => {
                        keys.gates = &keys.gates ^ &some.filter(|_| self.rng.random_ratio(1, 3)).collect();
                        keys.rings.iter_mut().for_each(|ring| ring.retain(|it| keys.gates.contains(it)));
                        keys.rings.truncate(2);
                        keys.add_ring(keys.gates.iter().copied().filter(|_| self.rng.random()).collect());
                    }
                }
                self.nav.set_keys(keys.clone());
            }
            _ => {
                let (radius, tenths) = (self.pick(&[0, 2, 8, 30]), self.pick(&[0, 1, 3, 3, 9]));
                for tile in
                    Rect::around(tile, radius).tiles().filter(|&tile| self.model.terrain.contains(tile))
                {
                    self.model.cluttered[tile] = self.rng.random_ratio(tenths, 10);
                    self.nav.set_cluttered(tile, self.model.cluttered[tile]);
                }
            }
        }
    }

    /// Makes gates of some doors or undoes that, or cuts a ring of a few keys.
    fn edit_gates(&mut self) {
        let doors = self.model.terrain.iter().filter(|&(_, &it)| it == Terrain::Door).map(|(tile, _)| tile);
        let doors: Vec<_> = doors.collect();
        let (door, keys) = (self.pick(&doors), &mut self.model.keys);
        if keys.gates.len() > 4 * (keys.rings.len() + 1) && keys.rings.len() < 3 {
            let ring: BTreeSet<_> = keys.gates.iter().copied().step_by(2).collect();
            assert_eq!(self.nav.add_ring(ring.clone()), keys.add_ring(ring));
        } else {
            let is_gate = !keys.gates.remove(&door) && keys.gates.insert(door);
            self.change(None, |nav| nav.set_gate(door, is_gate));
        }
    }

    fn set_terrain(&mut self, tile: Tile, terrain: Terrain) {
        let touching = self.model.rooms_touching(tile);
        if touching.len() > 1 && !touching.is_disjoint(&self.model.locked)
            || self.model.keys.gates.contains(&tile)
        {
            return;
        }
        let accesses: Vec<_> = self.model.accesses().collect();
        let other_islands = |nav: &Nav| -> Vec<_> {
            let others = nav.terrain().bounds().tiles().filter(|&other| other != tile);
            others
                .flat_map(|other| accesses.iter().map(move |&access| nav.island_at(access, other)))
                .collect()
        };
        let before = other_islands(&self.nav);
        let change = self.change(Some(tile), |nav| nav.set_terrain(tile, terrain));
        let has_changed = other_islands(&self.nav) != before;
        // Wards may split or merge with no island any different.
        assert!(
            change.islands == has_changed || change.islands && !self.model.keys.rings.is_empty(),
            "{terrain:?} at {tile}"
        );
        assert_eq!(change.rooms, self.model.set_terrain(tile, terrain), "{terrain:?} at {tile}");
    }

    /// Makes an edit, and checks that it reports every floor tile whose areas it changes, but for its own.
    fn change(&mut self, edited: Option<Tile>, edit: impl FnOnce(&mut Nav) -> Change) -> Change {
        let areas = |nav: &Nav| -> BTreeSet<(Tile, Area)> {
            let floor =
                nav.terrain().bounds().tiles().filter(|&it| Some(it) != edited && nav.room_at(it).is_some());
            let holders = |tile| nav.areas_holding(nav.region_at(tile).unwrap()).into_iter().flatten();
            floor.flat_map(|tile| holders(tile).map(move |area| (tile, area))).collect()
        };
        let mut expected = areas(&self.nav);
        let change = edit(&mut self.nav);
        for shift in change.shifts.iter().filter(|it| !it.is_door) {
            for tile in shift.tiles.tiles(shift.sector) {
                assert!(shift.from.is_none_or(|area| expected.remove(&(tile, area))), "{tile}");
                expected.extend(shift.to.map(|area| (tile, area)));
            }
        }
        assert!(expected == areas(&self.nav));
        change
    }

    fn check_rooms(&self) {
        let Self { model, nav, .. } = self;
        assert_eq!(nav.rooms(), Vec::from_iter(model.rooms.keys().copied()));
        for (&room, tiles) in &model.rooms {
            let found: BTreeSet<_> =
                nav.regions_of(room).flat_map(|(sector, mask)| mask.tiles(sector)).collect();
            assert!(found.iter().eq(tiles), "{room}");
            assert_eq!((nav.first_tile(room), nav.room_size(room)), (tiles[0], tiles.len() as u32));
            let beside = tiles.iter().flat_map(|tile| Dir::STRAIGHT.map(|dir| tile.step(dir)));
            let doors: BTreeSet<_> = beside.filter(|&tile| model.terrain.at(tile) == Terrain::Door).collect();
            assert_eq!(nav.doors_of(room), Vec::from_iter(doors));
            assert_eq!(nav.island_of_room(Access::ALL, room), nav.island_at(Access::ALL, tiles[0]));
        }
        for (tile, &room) in model.room_at.iter() {
            assert_eq!(nav.room_at(tile), room, "{tile}");
            let holders = nav.regions_in(Sector::of(tile)).filter(|(_, mask)| mask.contains(tile));
            assert!(holders.map(|(id, _)| id).eq(nav.region_at(tile)), "{tile}");
        }
    }

    fn check_islands(&self, access: Access) {
        let Self { model, nav, .. } = self;
        for tile in model.terrain.bounds().tiles() {
            assert_eq!(nav.is_passable(access, tile), model.is_passable(access, tile), "{tile}");
            for dir in Dir::ALL {
                assert_eq!(
                    nav.can_step(access, tile, dir),
                    model.can_step(access, tile, dir),
                    "{tile} {dir:?}"
                );
            }
        }
        let islands = model.components(|tile| model.is_passable(access, tile));
        let ids: BTreeSet<_> = islands.iter().map(|tiles| nav.island_at(access, tiles[0])).collect();
        assert_eq!(ids.len(), islands.len());
        for tiles in &islands {
            assert!(tiles.iter().all(|&tile| nav.connected(access, tiles[0], tile)));
            assert!(
                model
                    .accesses()
                    .all(|other| other == access || !ids.contains(&nav.island_at(other, tiles[0])))
            );
        }
        let with_floor =
            islands.iter().filter(|tiles| tiles.iter().any(|&tile| model.room_at[tile].is_some()));
        assert_eq!(nav.island_count(access), with_floor.count());
    }

    fn check_walks(&mut self, access: Access, fresh: &Nav) {
        let mut targets = self.landmarks.clone();
        let from = self.pick(&targets[..3]);
        let nearby: Vec<_> = Rect::around(from, 14).tiles().collect();
        targets.extend((0..20).map(|_| self.pick(&nearby)));
        for tile in self.model.terrain.bounds().tiles().filter(|tile| tile.y == from.y && tile.x % 5 == 0) {
            targets.push(tile);
        }

        let Self { model, nav, rng, .. } = self;
        let (distances, costs) = (model.costs(access, from, false), model.costs(access, from, true));
        for to in targets {
            let (distance, limit) = (distances.get(&to).copied(), Cost::tiles(rng.random_range(0..60)));
            let mut survey = nav.survey(access, from);
            assert_eq!(
                survey.distance(to, limit),
                distance.filter(|&found| found <= limit),
                "{from} to {to}"
            );
            assert_eq!(
                nav.survey(access, to).distance(from, distance.unwrap_or(limit)),
                distance,
                "{to} to {from}"
            );
            assert_eq!(survey.distance(to, Cost::MAX), distance, "{from} to {to}");

            let path = nav.path(access, from, to);
            assert_eq!(path, fresh.path(access, from, to), "{from} to {to}");
            assert_eq!(path.is_some(), distance.is_some(), "{from} to {to}");
            let Some(path) = path else { continue };
            let mut at = from;
            for &next in &path {
                assert!(model.can_step(access, at, at.dir_to(next).unwrap()), "{at} to {next}");
                at = next;
            }
            assert_eq!(at, to);
            let (cost, least) = (nav.path_cost(from, &path), costs[&to]);
            let slack = if distances[&to] <= Cost::tiles(24) { 0 } else { least.0 / 4 };
            assert!(
                (least.0..=least.0 + slack).contains(&cost.0),
                "{access:?}, {from} to {to}: {cost:?}, not {least:?}"
            );
        }

        // So many goals make the search behind a survey stop turning towards each.
        for to in model.terrain.bounds().tiles().step_by(7) {
            assert_eq!(
                nav.survey(access, from).distance(to, Cost::MAX),
                distances.get(&to).copied(),
                "{from} to {to}"
            );
        }
    }
}

#[test]
fn towns() {
    Trial::run(12, (70, 40), (12, 8), 110, 0);
}

#[test]
fn warrens_with_doors_side_by_side() {
    Trial::run(20, (30, 26), (4, 3), 300, 10);
}

#[test]
fn gates_come_and_go_one_at_a_time() {
    Trial::run_with(Trial::edit_gates, 2, |rng| draw(rng, (70, 40), (12, 8), 110, 0));
    Trial::run_with(Trial::edit_gates, 2, |rng| draw(rng, (30, 26), (4, 3), 300, 10));
}

#[test]
fn caves() {
    Trial::run(10, (85, 37), (500, 500), 50, 300);
}

#[test]
fn open_ground() {
    Trial::run(4, (109, 61), (60, 500), 50, 15);
}

#[test]
fn tiny_maps() {
    Trial::run(30, (1, 14), (9, 5), 500, 100);
    Trial::run(30, (13, 2), (3, 9), 500, 100);
}
