//! The one selection that every panel shares, and the way back through earlier ones.

use std::fmt;

use crate::base::{BeltId, ColonistId, ItemId, JobId, RoomId, RouteId, StationId, Tile, ZoneId};
use crate::world::Subject;

/// Anything that can be selected, hovered or linked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thing {
    Colonist(ColonistId),
    Station(StationId),
    Job(JobId),
    Item(ItemId),
    Room(RoomId),
    Zone(ZoneId),
    Route(RouteId),
    Belt(BeltId),
    Door(Tile),
}

macro_rules! things_with_ids {
    ($($variant:ident($id:ty)),*) => {
        $(impl From<$id> for Thing {
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        })*

        impl From<Subject> for Thing {
            fn from(subject: Subject) -> Self {
                match subject {
                    $(Subject::$variant(id) => Self::$variant(id),)*
                }
            }
        }

        impl Thing {
            /// What the chronicle knows it as. A door has no id, and so no story.
            pub fn subject(self) -> Option<Subject> {
                match self {
                    $(Self::$variant(id) => Some(Subject::$variant(id)),)*
                    Self::Door(_) => None,
                }
            }
        }

        /// Its id, as people see it everywhere.
        impl fmt::Display for Thing {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant(id) => id.fmt(f),)*
                    Self::Door(tile) => tile.fmt(f),
                }
            }
        }

        impl std::str::FromStr for Thing {
            type Err = ();

            fn from_str(text: &str) -> Result<Self, ()> {
                Err(())$(.or_else(|()| text.parse().map(Self::$variant)))*
            }
        }
    };
}
things_with_ids!(
    Colonist(ColonistId),
    Station(StationId),
    Job(JobId),
    Item(ItemId),
    Room(RoomId),
    Zone(ZoneId),
    Route(RouteId),
    Belt(BeltId)
);

impl Thing {
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Colonist(_) => "Colonist",
            Self::Station(_) => "Station",
            Self::Job(_) => "Job",
            Self::Item(_) => "Item",
            Self::Room(_) => "Room",
            Self::Zone(_) => "Zone",
            Self::Route(_) => "Route",
            Self::Belt(_) => "Belt",
            Self::Door(_) => "Door",
        }
    }
}

#[derive(Debug, Default)]
pub struct Selection {
    current: Option<Thing>,
    earlier: Vec<Thing>,
    later: Vec<Thing>,
    /// Panels are drawn one after another, so all of them show what was hovered in the frame before.
    hovered: Option<Thing>,
    hovering: Option<Thing>,
    pub(super) focus: Option<Thing>,
}

impl Selection {
    pub fn current(&self) -> Option<Thing> {
        self.current
    }

    pub fn hovered(&self) -> Option<Thing> {
        self.hovered
    }

    pub fn select(&mut self, thing: Option<Thing>) {
        if thing != self.current {
            self.earlier.extend(std::mem::replace(&mut self.current, thing));
            self.later.clear();
        }
    }

    pub fn hover(&mut self, thing: Thing) {
        self.hovering = Some(thing);
    }

    /// For a row, which gives way to any link inside it.
    pub fn hover_unless_taken(&mut self, thing: Thing) {
        self.hovering.get_or_insert(thing);
    }

    /// Puts a successor in the place of a selection that is gone, leaving no trace in the history.
    pub fn repair(&mut self, successor: Thing) {
        self.current = Some(successor);
    }

    pub fn can_go_back(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_go_forward(&self) -> bool {
        !self.later.is_empty()
    }

    pub fn go_back(&mut self) {
        if let Some(thing) = self.earlier.pop() {
            self.later.extend(self.current.replace(thing));
        }
    }

    pub fn go_forward(&mut self) {
        if let Some(thing) = self.later.pop() {
            self.earlier.extend(self.current.replace(thing));
        }
    }

    /// Returns whether the hovered thing changed, and so needs another frame to show.
    pub fn end_frame(&mut self) -> bool {
        let hovering = self.hovering.take();
        std::mem::replace(&mut self.hovered, hovering) != hovering
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn back_and_forward_retrace_until_a_new_choice_is_made() {
        let [a, b, c] = ["C1", "J20", "S3"].map(|id| id.parse::<Thing>().ok());
        let mut selection = Selection::default();
        for thing in [a, a, b, None] {
            selection.select(thing);
        }
        selection.go_back();
        assert_eq!(selection.current(), b);
        selection.go_back();
        assert_eq!((selection.current(), selection.can_go_back()), (a, false));
        selection.go_forward();
        assert_eq!(selection.current(), b);
        selection.go_back();
        selection.select(c);
        assert!(!selection.can_go_forward());
    }
}
