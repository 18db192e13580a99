//! What the colours of each overlay mean.

use egui::Color32;

use super::{HEAT, ORANGE, Overlay, WHITE, priority_color};
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{ALLOWED, INK, REFUSED};
use crate::gui::widgets::counted;

pub struct Legend {
    pub note: String,
    pub entries: Vec<(Color32, String)>,
}

impl Overlay {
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
                &[(Color32::TRANSPARENT, "1 tick: bare floor"), (ORANGE, "4 ticks: station, belt or item")],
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
                    &format!("For {title}, the map is {islands}."),
                    &[(ALLOWED, "Can walk there"), (INK, "Cut off"), (REFUSED, "Shut to them")],
                )
            }
        }
    }
}
