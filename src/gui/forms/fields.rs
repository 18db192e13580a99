//! The fields of each part of a file, in the order that its form shows them.

use super::Field;
use super::Kind::{self, *};
use super::Source::{self, *};
use crate::scenario::Section;

const ITEMS: Source = Defined(Section::Items);
const RECIPES: Source = Defined(Section::Recipes);
const STATIONS: Source = Defined(Section::Stations);
const NEEDS: Source = Defined(Section::Needs);
const PERKS: Source = Defined(Section::Perks);
const REVEALS: Source = Fixed(&["Kind", "Contents", "Perk"]);
const PICKS: Source = Fixed(&["Start", "FarthestEast", "Largest", "Nearest"]);
const ROOM_KINDS: Source = Defined(Section::RoomKinds);

const fn field(key: &'static str, kind: Kind, hint: &'static str, tip: &'static str) -> Field {
    Field { key, kind, hint, tip }
}

const fn hidden(key: &'static str) -> Field {
    field(key, Hidden, "", "")
}

const LABEL: Field = field("label", Text, "From its name", "What the window calls it");
const ICON: Field = field("icon", One(Icons), "From its name", "Its picture on the map and in lists");
const COLOR: Field = field("color", Color, "From its name", "As #rrggbb");
const NAME: Field = field("name", Text, "None", "What expressions and commands call it");
const PINNED: Field = field("recipe", One(RECIPES), "Each in turn", "Pins it to one of its recipes");
const CYCLES: Field = field("cycles", Number, "No limit", "A deposit: it stands by for good after so many");
const ROOM: Field = field("room", One(Rooms), "On its tile", "Finds it a place in a room, instead of a tile");

#[rustfmt::skip]
pub const ITEM: &[Field] = &[
    LABEL, ICON, COLOR,
    field("tags", Words, "e.g. fuel, food", "A tag may stand wherever an item is asked for"),
    field("pooled", Flag(false), "Held in one store", "Like power or money, it is never carried"),
    field("cap", Number, "No limit", "The most that its pool holds"),
];

#[rustfmt::skip]
pub const NEED: &[Field] = &[
    field("hours", Numbers, "e.g. 6, 18", "The hours of each day at which it arises"),
    field("slows_after", Number, "Never", "Ticks unmet, after which a colonist goes at half speed"),
    field("fatal_after", Number, "Never", "Ticks unmet, after which a colonist dies"),
    LABEL, ICON, COLOR,
];

#[rustfmt::skip]
pub const RECIPE: &[Field] = &[
    field("ticks", Number, "", "How long a cycle takes"),
    field("seconds", Number, "", "The same in seconds: one takes the place of the other"),
    field("inputs", Amounts(Goods), "", "What a cycle takes, as 2, 0.75 or 1/3"),
    field("outputs", Amounts(ITEMS), "", "What a cycle yields"),
    field("chances", Amounts(ITEMS), "", "The per cent chance of one more"),
    field("satisfies", One(NEEDS), "No need", "It is only for a colonist who has this need, and ends it"),
    field("jitter", Number, "0", "A cycle may be so many ticks shorter or longer"),
    LABEL, ICON, COLOR,
];

#[rustfmt::skip]
pub const STATION: &[Field] = &[
    field("recipes", Many(RECIPES), "", "It takes them in turn"),
    field("speed", Number, "1", "Multiplies the pace of its work"),
    field("priority", Number, "0", "Bigger goes first"),
    field("size", Pair(&[("Width", 1, "wide"), ("Height", 1, "high")]), "", "Its body, in tiles"),
    field("stand", Stand, "None: it runs alone", "Where its worker stands"),
    field("slots", Slots, "", "Where each input is delivered, if not to the body"),
    field("rooms", Many(ROOM_KINDS), "Any room", "The kinds of room that it may be built in"),
    field("upkeep", Amounts(Goods), "", "More inputs for every cycle of any recipe"),
    field("input_cap", Amounts(Goods), "", "The most of an input that it holds, if not one cycle's worth"),
    field("output_cap", Amounts(ITEMS), "", "The most of a product that it holds, if not one cycle's worth"),
    field("input_total", Number, "No limit", "The most of all inputs together"),
    field("output_total", Number, "No limit", "The most of all products together"),
    field("cost", Amounts(Goods), "", "What must be hauled to its site"),
    field("build_ticks", Number, "0", "How long its site is worked"),
    LABEL, ICON, COLOR,
];

pub const ROOM_KIND: &[Field] = &[LABEL, ICON, COLOR];

#[rustfmt::skip]
pub const PERK: &[Field] = &[
    field("about", Prose, "What it does", "What the player is told of it"),
    field("effects", Effects, "e.g. WalkSpeed(1.5), Carry(1)", "What it changes, with commas between"),
    LABEL, ICON, COLOR,
];

const ROOM_KIND_OF: Field =
    field("kind", One(ROOM_KINDS), "No kind", "Some stations may only be built in one kind");
const LOCKED: Field = field(
    "locked",
    Flag(false),
    "Nobody enters",
    "Locked rooms come on offer in the order that they were added, or on a generated map nearest first",
);
const ROOM_COST: Field = field("cost", Amounts(Goods), "", "What must be hauled to its door before it opens");
const OPEN_TICKS: Field = field("open_ticks", Number, "0", "How long its door is worked before it opens");
const CREW: Field = field("crew", Number, "Any", "The most that may be sent to open it");
const TIRES: Field = field("tires", One(NEEDS), "As the game says", "A need that the crew gets");
const ROOM_PERK: Field = field("perk", One(PERKS), "No perk", "What opening it grants");
const REVEALED: Field =
    field("reveals", Many(REVEALS), "As the game says", "What the player knows of it while it is on offer");
const EAST: Field = field(
    "east",
    Pair(&[("From", 0, "to"), ("To", 100, "%")]),
    "",
    "Only in this band of the map, from its west edge",
);

pub const ROOM_ENTRY: &[Field] =
    &[hidden("at"), NAME, ROOM_KIND_OF, LOCKED, ROOM_COST, OPEN_TICKS, CREW, TIRES, ROOM_PERK, REVEALED];

#[rustfmt::skip]
pub const SPAWN_ROOM: &[Field] = &[
    ROOM_KIND_OF, NAME,
    field("pick", One(PICKS), "By chance", "It takes the best rooms by this measure"),
    field("weight", Number, "1, or 0 if picked", "Its odds for each room that is left over"),
    field("least", Number, "0, or 1 if picked", "It must have this many rooms"),
    field("most", Number, "No limit", "It has no more than this many"),
    EAST,
    field("tiles", Number, "0", "Only rooms with at least this many"),
    LOCKED, ROOM_COST,
    field("rise", Amounts(Goods), "", "Added to the cost: none at the west edge, and all at the east"),
    OPEN_TICKS, CREW, TIRES, ROOM_PERK, REVEALED,
];

#[rustfmt::skip]
pub const SCATTER: &[Field] = &[
    field("room", One(Rooms), "Every room", "The rooms that it is rolled in"),
    field("rolls", Pair(&[("Fewest rolls", 1, "to"), ("Most rolls", 1, "times")]), "", "How often, in each room"),
    hidden("table"),
];

#[rustfmt::skip]
pub const FIND: &[Field] = &[
    field("station", One(STATIONS), "No station", "It is drawn only in the rooms that it may be built in"),
    PINNED, CYCLES,
    field("item", One(ITEMS), "No item", "With neither a station nor an item, it is the chance of nothing"),
    field("count", Number, "1", "How many items lie there"),
    field("weight", Number, "1", "Its odds in each roll"),
    field("most", Number, "No limit", "On the whole map"),
    EAST,
];

pub const DOOR: &[Field] = &[hidden("at"), field("allow", Many(Keyholders), "Everyone", "Who may pass")];

#[rustfmt::skip]
pub const PLACED: &[Field] = &[
    hidden("at"), hidden("turn"),
    field("kind", One(STATIONS), "", "Its definition"),
    NAME,
    PINNED,
    field("priority", Number, "Its kind's", "Bigger goes first"),
    field("on", Flag(true), "Switched on", "A station that is off takes nothing in"),
    CYCLES,
    field("site", Flag(false), "Yet to be built", "It starts as a site, if its kind has a price"),
    field("hidden", Flag(false), "Until its room opens", "For a station in a locked room"),
    ROOM,
    field("count", Number, "1", "How many are placed by room"),
];

#[rustfmt::skip]
pub const BELT: &[Field] = &[
    hidden("path"),
    hidden("unlinked"),
    field("ticks", Number, "1", "How long an item stays on each tile"),
    field("filter", Many(Goods), "Everything", "What it lets in"),
    field("under", Flag(false), "Crosses what lies between", "Only its two ends are belt tiles"),
];

#[rustfmt::skip]
pub const ZONE: &[Field] = &[
    hidden("from"), hidden("to"), hidden("size"), NAME,
    field("accepts", Many(Goods), "Everything", "What it stores"),
    field("stack", Number, "1", "Items on each tile"),
    field("priority", Number, "0", "It takes from zones of lower priority"),
    ROOM,
];

#[rustfmt::skip]
pub const STOCK: &[Field] = &[
    field("item", One(ITEMS), "", "What is there at the start"),
    field("count", Number, "1", "They are laid on the nearest free tiles"),
    hidden("at"), hidden("onto"),
    field("into", One(StationNames), "On the floor", "A named station whose input it starts in"),
    ROOM,
];

#[rustfmt::skip]
pub const COLONIST: &[Field] = &[
    hidden("at"), NAME,
    field("count", Number, "1", "How many of them there are"),
    field("groups", Words, "e.g. crew, guards", "A door may allow a group"),
    field("priorities", Amounts(STATIONS), "", "Their own priority for a kind of station"),
    field("never", Many(Work), "", "Work that they won't do"),
    field("speed", Number, "1", "Multiplies the pace of their work"),
    field("carry", Number, "1", "How many items a haul takes"),
    ROOM,
];

#[rustfmt::skip]
pub const ROUTE: &[Field] = &[
    field("from", One(RoomNames), "", "What is made in this room…"),
    field("to", One(RoomNames), "", "…is delivered to this one"),
    field("items", Many(Goods), "Everything", "What is sent"),
];

#[rustfmt::skip]
pub const HEADING: &[Field] = &[
    field("name", Text, "From its file", "What the window calls it"),
    field("about", Prose, "What it shows", "The inspector says this while nothing is selected"),
    field("seed", Number, "1", "The only source of chance"),
    field("include", Paths, "e.g. recipes.csv", "RON, CSV or JSON files whose definitions it uses, named from its own folder"),
];

#[rustfmt::skip]
pub const CLOCK: &[Field] = &[
    field("ticks_per_day", Number, "600", "The length of a day"),
    field("start_hour", Number, "0", "The hour of tick 0"),
    field("ticks_per_second", Number, "10", "The pace at 1×, and the unit of a recipe's seconds"),
];

#[rustfmt::skip]
pub const POLICY: &[Field] = &[
    field("flow", One(Fixed(&["Pull"])), "Push", "Under Pull, only what is wanted is made"),
    field("assign", One(Fixed(&["LeastWalk"])), "Nearest", "How colonists and work are paired"),
    field("reach", Number, "40", "Work beyond this walk waits for patience to run out"),
    field("patience", Number, "60", "Ticks after which far or neglected work is taken"),
    field("targets", Amounts(Goods), "", "Stations stand by once there is this much"),
];

#[rustfmt::skip]
pub const GAME: &[Field] = &[
    field("reveals", Many(REVEALS), "", "What the player knows of a room on offer, unless it says"),
    field("tires", One(NEEDS), "No need", "A need that the crew gets from opening a room"),
    field("belt_cost", Amounts(Goods), "", "What each tile of a new belt costs"),
    field("perks", Many(PERKS), "", "Those that are held from the start"),
];

#[rustfmt::skip]
pub const GOAL: &[Field] = &[
    field("win", Expression, "e.g. produced(axe) >= 10", "The game is won once this is true"),
    field("win_text", Prose, "In the player's words", "What the player is told to do"),
    field("lose", Expression, "e.g. colonists == 0", "The game is lost once this is true"),
    field("lose_text", Prose, "In the player's words", "What the player is told to avoid"),
    hidden("steps"),
];

#[rustfmt::skip]
pub const STEP: &[Field] = &[
    field("text", Prose, "In the player's words", "A step on the way to the goal"),
    field("when", Expression, "", "It is done once this is true"),
];
