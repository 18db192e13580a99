//! The way and the time between two tiles, or the door that prevents it.

use egui::vec2;

use super::kept::Kept;
use super::{Gesture, Proposal, mark};
use crate::base::{Rect as Block, Tile};
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{GOLD, INK, REFUSED};
use crate::gui::widgets::counted;
use crate::nav::Access;

#[derive(Default)]
pub struct Ruler {
    /// The last drag, which stays on the map for as long as the tool is in hand.
    pub laid: Option<(Tile, Tile)>,
    /// Asked of who walks from where to where.
    way: Kept<(Access, Tile, Tile), Way>,
}

#[derive(Clone)]
enum Way {
    Open(Vec<Tile>),
    /// The way that someone with every key would take.
    Barred {
        steps: Vec<Tile>,
        door: Tile,
    },
    None,
}

impl Ruler {
    /// Before any drag, it measures from the selected colonist.
    pub fn propose(&self, scene: &Scene, gesture: Gesture) -> Option<Proposal> {
        let from = if gesture.from != gesture.to {
            gesture.from
        } else if self.laid.is_some() {
            return None;
        } else if let Some(tile) = scene.colonist().and_then(|id| scene.view.locate(id.into())) {
            tile
        } else {
            mark(scene, gesture.block(), GOLD);
            return Some(Proposal::inform("Drag from one tile to another"));
        };
        Some(self.measure(scene, from, gesture.to))
    }

    pub fn paint_laid(&self, scene: &Scene) {
        if let Some((from, to)) = self.laid.filter(|&(from, to)| scene.view.sees(from) && scene.view.sees(to))
        {
            let caption = self.measure(scene, from, to).caption;
            scene.pen.tag(caption, scene.pen.square(to).center_top() - vec2(0.0, 12.0), 12.0);
        }
    }

    fn measure(&self, scene: &Scene, from: Tile, to: Tile) -> Proposal {
        let Scene { pen, world, view, .. } = scene;
        let walker = scene.colonist();
        let who = walker.map_or("anyone with every key".into(), |id| view.title(id.into()));
        let trail = |steps: &[Tile], color| {
            pen.trail(std::iter::once(&from).chain(steps).map(|&tile| pen.centre(tile)).collect(), color);
            for end in [from, to] {
                pen.painter.circle(pen.centre(end), (0.16 * pen.scale).max(3.0), color, (1.0, INK));
            }
        };
        match self.find(scene, walker.map_or(Access::ALL, |id| world.access_of(id)), from, to) {
            Way::Open(steps) => {
                trail(&steps, GOLD);
                let ticks = counted(world.nav().path_cost(from, &steps).ticks(), "tick");
                Proposal::inform(format!("{ticks}, {}, for {who}", counted(steps.len() as u64, "step")))
            }
            Way::Barred { steps, door } => {
                trail(&steps, REFUSED);
                mark(scene, Block::around(door, 0), REFUSED);
                Proposal::refuse(format!("The door at {door} is shut to {who}"))
            }
            Way::None => {
                trail(&[], REFUSED);
                Proposal::refuse(
                    match [from, to].into_iter().find(|&end| !world.terrain().at(end).is_passable()) {
                        Some(end) => {
                            format!("Nobody can stand on the {} at {end}", world.terrain().at(end).name())
                        }
                        None => "There is no way between them".into(),
                    },
                )
            }
        }
    }

    fn find(&self, scene: &Scene, access: Access, from: Tile, to: Tile) -> Way {
        let nav = scene.world.nav();
        let barred = || {
            Some(Way::Barred {
                door: nav.barring_door(access, from, to)?,
                steps: nav.path(Access::ALL, from, to)?,
            })
        };
        let search = || nav.path(access, from, to).map(Way::Open).or_else(barred).unwrap_or(Way::None);
        self.way.get(scene.view, (access, from, to), search)
    }
}
