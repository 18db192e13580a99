//! The entries that stand somewhere on the map.

use crate::base::{Rect, Tile};
use crate::scenario::Fault;
use crate::scenario::format::{Colonist, File, Order, Placed, Stock, Zone};

/// From the bottom of the picture to its top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum List {
    Rooms,
    Doors,
    Zones,
    Belts,
    Placed,
    Stock,
    Colonists,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    pub list: List,
    pub index: usize,
}

/// Runs `$body` with `$entries` as the list's field of each of the files.
macro_rules! with_list {
    ($list:expr, |$($entries:ident = [$($file:tt)*]),*| $body:expr) => {
        match $list {
            List::Rooms => { $(let $entries = $($file)*.rooms;)* $body }
            List::Doors => { $(let $entries = $($file)*.doors;)* $body }
            List::Zones => { $(let $entries = $($file)*.zones;)* $body }
            List::Belts => { $(let $entries = $($file)*.belts;)* $body }
            List::Placed => { $(let $entries = $($file)*.placed;)* $body }
            List::Stock => { $(let $entries = $($file)*.stock;)* $body }
            List::Colonists => { $(let $entries = $($file)*.colonists;)* $body }
        }
    };
}

impl List {
    pub const ALL: [Self; 7] =
        [Self::Rooms, Self::Doors, Self::Zones, Self::Belts, Self::Placed, Self::Stock, Self::Colonists];

    pub const fn field(self) -> &'static str {
        ["rooms", "doors", "zones", "belts", "placed", "stock", "colonists"][self as usize]
    }

    pub const fn noun(self) -> &'static str {
        ["room", "door", "zone", "belt", "station", "stock", "colonist"][self as usize]
    }
}

impl Entry {
    pub fn all(file: &File) -> impl Iterator<Item = Self> {
        let of = |list| {
            (0..with_list!(list, |entries = [&file]| entries.len())).map(move |index| Self { list, index })
        };
        List::ALL.into_iter().flat_map(of)
    }

    pub fn at_fault(fault: &Fault) -> Option<Self> {
        let list =
            List::ALL.into_iter().find(|list| fault.path.first().is_some_and(|it| it == list.field()))?;
        Some(Self { list, index: fault.path.get(1)?.parse().ok()? })
    }

    /// The tiles that it covers: a station's body, each leg of a belt. None, if it is placed by room or by name.
    pub fn blocks(self, file: &File, inherited: &File) -> Vec<Rect> {
        let (index, one) = (self.index, |tile| Rect::around(tile, 0));
        let block = match self.list {
            List::Rooms => Some(one(file.rooms[index].at)),
            List::Doors => Some(one(file.doors[index].at)),
            List::Zones => {
                file.zones[index].from.zip(file.zones[index].to).map(|(a, b)| Rect::spanning(a, b))
            }
            List::Belts => {
                let path = &file.belts[index].path;
                return path
                    .iter()
                    .zip(path.iter().skip(1).chain(path.last()))
                    .map(|(&a, &b)| Rect::spanning(a, b))
                    .collect();
            }
            List::Placed => body(&file.placed[index], file, inherited),
            List::Stock => file.stock[index].at.or(file.stock[index].onto).map(one),
            List::Colonists => file.colonists[index].at.map(one),
        };
        block.into_iter().collect()
    }

    pub fn bounds(self, file: &File, inherited: &File) -> Option<Rect> {
        self.blocks(file, inherited).into_iter().reduce(Rect::union)
    }

    /// Its name, or else its kind.
    pub fn title(self, file: &File) -> &str {
        let name = match self.list {
            List::Rooms => file.rooms[self.index].name.as_ref(),
            List::Zones => file.zones[self.index].name.as_ref(),
            List::Placed => file.placed[self.index].name.as_ref().or(Some(&file.placed[self.index].kind)),
            List::Stock => Some(&file.stock[self.index].item),
            List::Colonists => file.colonists[self.index].name.as_ref(),
            List::Doors | List::Belts => None,
        };
        name.map_or(self.list.noun(), String::as_str)
    }

    /// The command that makes it. No command makes a room.
    pub fn order(self, file: &File) -> Option<Order> {
        Some(match self.list {
            List::Rooms => return None,
            List::Doors => Order::Door(file.doors[self.index].clone()),
            List::Zones => Order::Zone(file.zones[self.index].clone()),
            List::Belts => Order::Belt(file.belts[self.index].clone()),
            List::Placed => Order::Place(file.placed[self.index].clone()),
            List::Stock => Order::Give(file.stock[self.index].clone()),
            List::Colonists => Order::Spawn(file.colonists[self.index].clone()),
        })
    }

    /// An entry goes by its tiles, a room or a station, and by just one. `field` is the one that was last
    /// given or taken away, and an entry that is left with none is put on the `spare` tile.
    pub fn settle(self, file: &mut File, field: &str, spare: Tile) {
        let tile = |at: Option<Tile>, is_wanted: bool| is_wanted.then(|| at.unwrap_or(spare));
        match (self.list, field) {
            (List::Placed, "room") => {
                let Placed { at, room, .. } = &mut file.placed[self.index];
                *at = tile(*at, room.is_none());
            }
            (List::Colonists, "room") => {
                let Colonist { at, room, .. } = &mut file.colonists[self.index];
                *at = tile(*at, room.is_none());
            }
            (List::Zones, "room") => {
                let Zone { from, to, room, size, .. } = &mut file.zones[self.index];
                let drawn = from.zip(*to).map(|(a, b)| (a.x.abs_diff(b.x) + 1, a.y.abs_diff(b.y) + 1));
                *size = size.or(drawn).filter(|_| room.is_some());
                (*from, *to) = (tile(*from, room.is_none()), tile(*to, room.is_none()));
            }
            (List::Stock, "room" | "into") => {
                let Stock { at, onto, into, room, .. } = &mut file.stock[self.index];
                if into.is_some() && room.is_some() {
                    *(if field == "room" { &mut *into } else { &mut *room }) = None;
                }
                *at = tile(at.or(onto.take()), into.is_none() && room.is_none());
            }
            _ => {}
        }
    }

    pub(super) fn tiles(self, file: &mut File) -> Vec<&mut Tile> {
        let File { rooms, doors, zones, belts, placed, stock, colonists, .. } = file;
        match self.list {
            List::Rooms => vec![&mut rooms[self.index].at],
            List::Doors => vec![&mut doors[self.index].at],
            List::Zones => {
                let zone = &mut zones[self.index];
                zone.from.iter_mut().chain(&mut zone.to).collect()
            }
            List::Belts => belts[self.index].path.iter_mut().collect(),
            List::Placed => placed[self.index].at.iter_mut().collect(),
            List::Stock => {
                let stock = &mut stock[self.index];
                stock.at.iter_mut().chain(&mut stock.onto).collect()
            }
            List::Colonists => colonists[self.index].at.iter_mut().collect(),
        }
    }

    pub(super) fn name(self, file: &mut File) -> Option<&mut String> {
        match self.list {
            List::Rooms => file.rooms[self.index].name.as_mut(),
            List::Zones => file.zones[self.index].name.as_mut(),
            List::Placed => file.placed[self.index].name.as_mut(),
            List::Colonists => file.colonists[self.index].name.as_mut(),
            List::Doors | List::Belts | List::Stock => None,
        }
    }

    /// Returns the copy.
    pub(super) fn copy(self, from: &File, to: &mut File) -> Self {
        let index = with_list!(self.list, |from = [&from], to = [&mut to]| {
            to.push(from[self.index].clone());
            to.len() - 1
        });
        Self { index, ..self }
    }
}

fn body(placed: &Placed, file: &File, inherited: &File) -> Option<Rect> {
    let kind = file.stations.get(&placed.kind).or_else(|| inherited.stations.get(&placed.kind));
    let (width, height) = kind.and_then(|kind| kind.size).unwrap_or((1, 1));
    let (width, height) = if placed.turn.unwrap_or(0) % 2 == 0 { (width, height) } else { (height, width) };
    let far = |near: u16, side: u16| near.saturating_add(side.saturating_sub(1));
    placed.at.map(|min| Rect { min, max: Tile::new(far(min.x, width), far(min.y, height)) })
}

/// `gone` is in order.
pub(super) fn remove(file: &mut File, gone: &[Entry]) {
    for list in List::ALL {
        let mut places = (0..).map(|index| Entry { list, index });
        let mut stays = || places.next().is_some_and(|entry| gone.binary_search(&entry).is_err());
        with_list!(list, |entries = [&mut file]| entries.retain(|_| stays()));
    }
}
