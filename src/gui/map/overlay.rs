//! What the designer can lay over the map to see how navigation and the scheduler see it.

use std::hash::BuildHasher;

use egui::{Color32, Shape};
use egui_material_icons::icons;
use rustc_hash::FxBuildHasher;

use super::pen::{Detail, heading};
use super::scene::Scene;
use super::scenery::{ALLOWED, GOLD, INK, REFUSED};
use super::{camera, draw};
use crate::base::{ColonistId, Cost, Dir, Id, Terrain, Tile};
use crate::defs::Priority;
use crate::gui::looks::color_of_number;
use crate::gui::widgets::counted;
use crate::nav::{Access, IslandId};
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

pub struct Legend {
    pub note: String,
    pub entries: Vec<(Color32, String)>,
}

const BLUE: Color32 = Color32::from_rgb(0x4a, 0x8f, 0xe8);
const GREY: Color32 = Color32::from_rgb(0x9a, 0x9f, 0xa8);
const ORANGE: Color32 = Color32::from_rgb(0xf5, 0x84, 0x2c);
const WHITE: Color32 = Color32::WHITE;
/// One for each power of ten, rising in lightness.
const HEAT: [Color32; 5] = [
    Color32::from_rgb(0x5b, 0x3f, 0xb5),
    Color32::from_rgb(0xb8, 0x3c, 0x9b),
    Color32::from_rgb(0xee, 0x5f, 0x4f),
    Color32::from_rgb(0xfb, 0xa8, 0x2a),
    Color32::from_rgb(0xfb, 0xf3, 0x7a),
];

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

    /// The colour of each tile.
    pub fn tint<'a>(self, scene: &'a Scene) -> impl Fn(Tile) -> Color32 + 'a {
        let (world, nav, walker) = (scene.world, scene.world.nav(), scene.colonist());
        let home = walker.map(|id| whereabouts(scene, id));
        let color = move |tile: Tile| {
            let is_door = world.terrain().at(tile) == Terrain::Door;
            Some(match self {
                Self::Regions | Self::Rooms if is_door => WHITE,
                Self::Regions => color_of_number(FxBuildHasher.hash_one(nav.region_at(tile)?) as usize % 997),
                Self::Rooms => color_of_number(nav.room_at(tile)?.index()),
                Self::Moves if nav.moves(tile) == u8::MAX => return None,
                Self::Moves => ORANGE.gamma_multiply(0.5),
                Self::Cost if nav.is_cluttered(tile) => ORANGE,
                Self::Cost => BLUE.gamma_multiply(0.5),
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
            let shows = scene.world.terrain().at(tile).is_passable() && scene.view.sees(tile);
            shows
                .then(|| color(tile))
                .flatten()
                .map_or(Color32::TRANSPARENT, |color| color.gamma_multiply(0.68))
        }
    }

    /// Says in marks and numbers what the tint says in colour.
    pub fn annotate(self, scene: &Scene) {
        let Scene { pen, world, view, .. } = scene;
        let (nav, walker) = (world.nav(), scene.colonist());
        if pen.detail == Detail::Far {
            return;
        }
        let tiles =
            pen.visible.tiles().filter(|&tile| world.terrain().at(tile).is_passable() && view.sees(tile));
        let number = |text: String, tile| pen.tag(text, pen.centre(tile), 0.3 * pen.scale);
        match self {
            Self::Regions | Self::Rooms => {
                let part = |tile| (nav.room_at(tile), nav.region_at(tile).filter(|_| self == Self::Regions));
                for tile in tiles {
                    let borders = Dir::STRAIGHT.into_iter().filter(|&dir| part(tile.step(dir)) != part(tile));
                    let edges = borders.map(|side| super::pen::edge(pen.square(tile), side, 1.0));
                    pen.painter.extend(edges.map(|edge| Shape::rect_filled(edge, 0.0, INK)));
                }
            }
            Self::Moves if pen.detail == Detail::Near => {
                for tile in tiles {
                    let (centre, moves) = (pen.centre(tile), nav.moves(tile));
                    let ink = scene.scenery.label.gamma_multiply(if moves == u8::MAX { 0.3 } else { 1.0 });
                    let legal = Dir::ALL
                        .into_iter()
                        .filter(|&dir| moves >> dir as u8 & 1 == 1)
                        .map(|dir| heading(dir).normalized() * pen.scale);
                    pen.painter.extend(legal.map(|way| {
                        Shape::line_segment([centre + 0.1 * way, centre + 0.38 * way], pen.stroke(0.04, ink))
                    }));
                }
            }
            Self::Cost if pen.detail == Detail::Near => {
                tiles
                    .filter(|&tile| nav.is_cluttered(tile))
                    .for_each(|tile| number(format!("×{}", Cost::CLUTTER_FACTOR), tile));
            }
            Self::Traffic if pen.scale >= 36.0 => {
                let trodden =
                    tiles.map(|tile| (tile, world.journal().traffic()[tile])).filter(|&(_, steps)| steps > 0);
                trodden.for_each(|(tile, steps)| number(draw::stores::brief(steps), tile));
            }
            Self::Priorities => {
                let stations = draw::stations::in_view(scene)
                    .map(|(_, station)| (station.footprint.body, priority(scene, walker, station)));
                let zones = world.state().zones.iter().filter(|&(id, zone)| {
                    camera::overlap(zone.area, pen.visible).is_some() && view.shows(id.into())
                });
                for (block, priority) in
                    stations.chain(zones.map(|(_, zone)| (zone.area, Some(zone.storage.priority))))
                {
                    let text = priority.map_or("never".into(), |priority| priority.to_string());
                    pen.colored_tag(
                        text,
                        pen.block(block).center(),
                        0.45 * pen.scale,
                        priority_color(priority),
                    );
                }
            }
            Self::Reach => {
                let Some((access, home)) = walker.map(|id| whereabouts(scene, id)) else { return };
                for tile in tiles.filter(|&tile| nav.island_at(access, tile) != home) {
                    if world.terrain().at(tile) == Terrain::Door && !nav.is_passable(access, tile) {
                        pen.painter.circle(pen.centre(tile), 0.42 * pen.scale, REFUSED, (1.0, INK));
                        pen.symbol(icons::ICON_BLOCK, pen.centre(tile), 0.66 * pen.scale, WHITE);
                    } else {
                        let square = pen.square(tile);
                        pen.painter.line_segment(
                            [square.left_bottom(), square.right_top()],
                            (1.0, WHITE.gamma_multiply(0.22)),
                        );
                    }
                }
            }
            Self::Moves | Self::Cost | Self::Traffic => {}
        }
    }

    pub fn legend(self, scene: &Scene) -> Legend {
        let walker = scene.colonist().map(|id| (id, scene.view.title(id.into())));
        let legend = |note: &str, entries: &[(Color32, &str)]| Legend {
            note: note.into(),
            entries: entries.iter().map(|&(color, text)| (color, text.into())).collect(),
        };
        match (self, walker) {
            (Self::Regions, _) => legend(
                "A colour for each connected part of a 12 by 12 sector.",
                &[(WHITE, "A door: a region of its own")],
            ),
            (Self::Rooms, _) => {
                legend("A colour for each stretch of connected floor.", &[(WHITE, "A door: in no room")])
            }
            (Self::Moves, _) => {
                legend("Zoomed in, each legal step is a spoke.", &[(ORANGE, "Fewer than eight steps")])
            }
            (Self::Cost, _) => legend(
                "The time of a straight step onto a tile.",
                &[(BLUE, "1 tick: bare floor"), (ORANGE, "4 ticks: station, belt or item")],
            ),
            (Self::Priorities, walker) => {
                let entries = [
                    (Some(1), "Above 0: goes first"),
                    (Some(0), "0"),
                    (Some(-1), "Below 0"),
                    (None, "Never works here"),
                ];
                let entries = entries.map(|(priority, text)| (priority_color(priority), text));
                match walker {
                    Some((_, title)) => legend(&format!("As {title} ranks the work."), &entries),
                    None => legend("Select a colonist to see theirs.", &entries[..3]),
                }
            }
            (Self::Traffic, _) => {
                let entries: Vec<_> =
                    HEAT.into_iter().zip(["1", "10", "100", "1,000", "10,000 or more"]).rev().collect();
                legend("Steps onto each tile since the world was loaded.", &entries)
            }
            (Self::Reach, None) => legend("Select a colonist to see where they can go.", &[]),
            (Self::Reach, Some((id, title))) => {
                let islands =
                    counted(scene.world.nav().island_count(scene.world.access_of(id)) as u64, "island");
                legend(
                    &format!("For {title}, the open rooms are {islands}."),
                    &[(ALLOWED, "Can walk there"), (INK, "Cut off"), (REFUSED, "Shut to them")],
                )
            }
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

fn heat(steps: u32) -> Option<Color32> {
    let power = (steps.checked_ilog10()? as usize).min(HEAT.len() - 2);
    Some(HEAT[power].lerp_to_gamma(HEAT[power + 1], ((steps as f32).log10() - power as f32).min(1.0)))
}
