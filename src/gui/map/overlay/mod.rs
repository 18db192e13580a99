//! What the designer can lay over the map to see how navigation and the scheduler see it.

mod legend;
mod marks;

use egui::Color32;

pub use self::legend::Legend;
use super::scene::Scene;
use super::scenery::{ALLOWED, GOLD, INK, REFUSED};
use crate::base::{ColonistId, Id, Sector, Terrain, Tile};
use crate::defs::Priority;
use crate::gui::looks::color_of_number;
use crate::gui::theme::rgb;
use crate::nav::{Access, IslandId, Nav};
use crate::world::Station;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Regions,
    Rooms,
    Moves,
    Cost,
    Priorities,
    Traffic,
    Reach,
}

const BLUE: Color32 = rgb(0x4a8fe8);
const GREY: Color32 = rgb(0x9a9fa8);
const ORANGE: Color32 = rgb(0xf5842c);
const WHITE: Color32 = Color32::WHITE;
/// One for each power of ten, rising in lightness.
const HEAT: [Color32; 5] = [rgb(0x5b3fb5), rgb(0xb83c9b), rgb(0xee5f4f), rgb(0xfba82a), rgb(0xfbf37a)];

impl Overlay {
    pub const ALL: [Self; 7] =
        [Self::Regions, Self::Rooms, Self::Moves, Self::Cost, Self::Priorities, Self::Traffic, Self::Reach];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Regions => "Regions",
            Self::Rooms => "Rooms",
            Self::Moves => "Move masks",
            Self::Cost => "Walking cost",
            Self::Priorities => "Priorities",
            Self::Traffic => "Foot traffic",
            Self::Reach => "Reach",
        }
    }

    /// Whether its colours can change while the layout stays the same.
    pub const fn is_live(self) -> bool {
        !matches!(self, Self::Regions | Self::Rooms | Self::Moves)
    }

    /// Whether it colours stations and items, and so must lie over them.
    pub const fn is_about_things(self) -> bool {
        matches!(self, Self::Cost | Self::Priorities)
    }

    /// The colour of each tile.
    pub fn tint<'a>(self, scene: &'a Scene) -> impl Fn(Tile) -> Color32 + 'a {
        let (world, nav, walker) = (scene.world, scene.world.nav(), scene.colonist());
        let home = walker.map(|id| whereabouts(scene, id));
        let color = move |tile: Tile| {
            let is_door = world.terrain().at(tile) == Terrain::Door;
            Some(match self {
                Self::Regions | Self::Rooms if is_door => WHITE,
                Self::Regions => region_color(nav, tile)?,
                Self::Rooms => color_of_number(nav.room_at(tile)?.index()),
                Self::Moves if nav.moves(tile) == u8::MAX => return None,
                Self::Moves => ORANGE.gamma_multiply(0.5),
                Self::Cost => nav.is_cluttered(tile).then_some(ORANGE)?,
                Self::Priorities => {
                    let of_station =
                        world.station_at(tile).map(|id| priority(scene, walker, &world.state().stations[id]));
                    priority_color(
                        of_station.or_else(|| {
                            Some(Some(world.state().zones[world.zone_at(tile)?].storage.priority))
                        })?,
                    )
                }
                Self::Traffic => heat(world.journal().traffic()[tile])?,
                Self::Reach => match (nav.island_at(home?.0, tile), home?.1) {
                    (None, _) => REFUSED,
                    (island, home) if island == home => ALLOWED.gamma_multiply(0.7),
                    _ => INK,
                },
            })
        };
        move |tile| {
            let shows =
                scene.world.terrain().at(tile).is_passable() && (!scene.has_secrets || scene.view.sees(tile));
            shows
                .then(|| color(tile))
                .flatten()
                .map_or(Color32::TRANSPARENT, |color| color.gamma_multiply(0.68))
        }
    }
}

fn whereabouts(scene: &Scene, id: ColonistId) -> (Access, Option<IslandId>) {
    let access = scene.world.access_of(id);
    (access, scene.view.locate(id.into()).and_then(|tile| scene.world.nav().island_at(access, tile)))
}

/// `None` if the colonist never works there.
fn priority(scene: &Scene, colonist: Option<ColonistId>, station: &Station) -> Option<Priority> {
    let Some(preferences) = colonist.map(|id| &scene.world.state().colonists[id].preferences) else {
        return Some(station.priority);
    };
    let own = preferences.priorities.get(&station.kind).copied();
    (!preferences.never_works_at.contains(&station.kind)).then(|| own.unwrap_or(station.priority))
}

fn priority_color(priority: Option<Priority>) -> Color32 {
    match priority {
        None => INK,
        Some(..0) => BLUE,
        Some(0) => GREY,
        Some(high) => GOLD.lerp_to_gamma(REFUSED, 1.0 - 4.0 / (3.0 + high as f32)),
    }
}

/// Those of neighbouring sectors differ, and none depends on the region's number, which edits change.
fn region_color(nav: &Nav, tile: Tile) -> Option<Color32> {
    let sector = Sector::of(tile);
    let (_, tiles) = nav.regions_in(sector).find(|(_, tiles)| tiles.contains(tile))?;
    let first = tiles.tiles(sector).next()?;
    let place_in_sector = first.x % Sector::SIDE + first.y % Sector::SIDE * Sector::SIDE;
    Some(color_of_number((sector.column % 2 + sector.row % 2 * 2 + place_in_sector * 4).into()))
}

fn heat(steps: u32) -> Option<Color32> {
    let power = (steps.checked_ilog10()? as usize).min(HEAT.len() - 2);
    Some(HEAT[power].lerp_to_gamma(HEAT[power + 1], ((steps as f32).log10() - power as f32).min(1.0)))
}
