use crate::base::{ColonistId, Terrain, Tile, ZoneId};
use crate::world::{BeltError, Obstruction};

/// Why a command can't be carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{0} {1}")]
    Obstructed(Tile, Obstruction),
    #[error("part of it would be off the map")]
    OverTheEdge,
    #[error("{0} is in a locked room")]
    Locked(Tile),
    #[error("opening {0} would break into a locked room")]
    BreaksIn(Tile),
    #[error("{0} is in another room than the station's body")]
    SpansRooms(Tile),
    #[error("`{station}` may be built only in a room of kind {kinds}")]
    WrongRoom { station: String, kinds: String },
    #[error("`{0}` lists no `rooms` to be built in; leave the field out to allow any")]
    NoRooms(String),
    #[error("{colonist} is standing on {0}", colonist = .1)]
    Occupied(Tile, ColonistId),
    #[error("only a wall can be dug, and {0} is {terrain}", terrain = .1.name())]
    NotAWall(Tile, Terrain),
    #[error("there is nothing to remove at {0}")]
    NothingToRemove(Tile),
    #[error("the room at {0} is already open")]
    AlreadyOpen(Tile),
    #[error("the room at {0} is not on offer")]
    NotOnOffer(Tile),
    #[error("the room at {0} is already being opened")]
    BeingOpened(Tile),
    #[error("every door of the room at {0} is in use for opening another")]
    DoorInUse(Tile),
    #[error("a crew must be at least 1")]
    NoCrew,
    #[error("this room takes a crew of at most {0}")]
    CrewTooLarge(u32),
    #[error("`{name}` comes with the perk `{perk}`")]
    NeedsPerk { name: String, perk: String },
    #[error("an opening is begun by `Unlock`, and not placed")]
    NotBuilt,
    #[error("it costs {costs} `{item}`, and there are {free} to spare")]
    TooDear { item: String, costs: u64, free: u64 },
    #[error("the room at {0} is listed twice")]
    RoomListedTwice(Tile),
    #[error("another station is hidden at {0}")]
    HiddenThere(Tile),
    #[error("{0} is already in {1}")]
    InAZone(Tile, ZoneId),
    #[error(transparent)]
    Belt(#[from] BeltError),
    #[error("the zone has no floor to store anything on")]
    NoFloor,
    #[error("a zone's `stack` must be at least 1")]
    EmptyStack,
    #[error("a route needs two different rooms")]
    RouteToItself,
    #[error("there is no {what} named `{name}`")]
    Unknown { what: &'static str, name: String },
    #[error("there is already a {what} named `{name}`")]
    NameTaken { what: &'static str, name: String },
    #[error("`{station}` has no recipe `{recipe}`")]
    NotItsRecipe { station: String, recipe: String },
    #[error("`{station}` takes in no `{item}`")]
    NotAnInput { station: String, item: String },
    #[error("`{station}` has room for {room} more `{item}`, not {count}; raise its `input_cap`")]
    NoRoomInBuffer { station: String, item: String, room: u32, count: u32 },
    #[error("the store of `{item}` has room for {room} more, not {count}; raise its `cap`")]
    NoRoomInStore { item: String, room: u64, count: u64 },
    #[error("`{0}` is not pooled, so it must be given `at` a tile or `into` a station")]
    NotPooled(String),
    #[error("`{0}` is switched off, and takes in nothing")]
    SwitchedOff(String),
    #[error("the limit is 200,000 colonists")]
    TooManyColonists,
    #[error("the limit is 5,000,000 items in `stock`")]
    TooManyItems,
    #[error("it names a kind that this world doesn't define")]
    Undefined,
}

impl Refusal {
    /// The tile at fault, if one is.
    pub fn tile(&self) -> Option<Tile> {
        match *self {
            Self::Obstructed(tile, _)
            | Self::Locked(tile)
            | Self::BreaksIn(tile)
            | Self::SpansRooms(tile)
            | Self::Occupied(tile, _)
            | Self::NotAWall(tile, _)
            | Self::NothingToRemove(tile)
            | Self::AlreadyOpen(tile)
            | Self::NotOnOffer(tile)
            | Self::BeingOpened(tile)
            | Self::DoorInUse(tile)
            | Self::RoomListedTwice(tile)
            | Self::InAZone(tile, _) => Some(tile),
            Self::Belt(error) => error.tile(),
            _ => None,
        }
    }

    pub(super) fn unknown(what: &'static str, name: &str) -> Self {
        Self::Unknown { what, name: name.into() }
    }
}
