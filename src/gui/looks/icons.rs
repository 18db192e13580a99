//! The icons that a scenario can name, and the words that suggest them.

use egui::Color32;
use egui_material_icons::{MaterialIcon, icons as symbol};

use super::drawings::Drawn;
use crate::gui::theme::rgb;

pub struct Icon {
    /// Its name, then other words that suggest it.
    words: &'static str,
    glyph: Glyph,
    /// `None` where the things that it stands for have no colour in common.
    pub color: Option<Color32>,
}

enum Glyph {
    Symbol(MaterialIcon),
    Drawn(Drawn),
}

impl Icon {
    pub fn words(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.words.split(' ')
    }

    pub fn character(&self) -> char {
        match self.glyph {
            Glyph::Symbol(icon) => icon.codepoint.chars().next().expect("a symbol is one character"),
            Glyph::Drawn(drawn) => drawn.character(),
        }
    }
}

const WOOD: Color32 = rgb(0xb98552);
const STONE: Color32 = rgb(0x9a9c9f);
const STEEL: Color32 = rgb(0x8ba3bb);
const LEAF: Color32 = rgb(0x5fae5b);
const STRAW: Color32 = rgb(0xdcb347);
const CRUST: Color32 = rgb(0xd99a55);
const FLAME: Color32 = rgb(0xe9793d);
const RED: Color32 = rgb(0xdc5a5a);
const WATER: Color32 = rgb(0x4da3e6);
const DUSK: Color32 = rgb(0x8b8be0);
const SOOT: Color32 = rgb(0x686b78);
const COPPER: Color32 = rgb(0xd9824e);

/// What a thing is made of gives it its colour, whatever its shape: `copper-plate`, `gold ore`.
pub const MATERIALS: &[(&str, Color32)] = &[
    ("iron", STEEL),
    ("steel", rgb(0x6f93c9)),
    ("copper", COPPER),
    ("bronze", rgb(0xc08a45)),
    ("gold", rgb(0xe6b832)),
    ("silver", rgb(0xaeb9c4)),
    ("tin", rgb(0x9db5b2)),
    ("coal", SOOT),
    ("uranium", rgb(0x7fcc48)),
    ("stone", STONE),
    ("wood", WOOD),
    ("wooden", WOOD),
    ("wheat", STRAW),
    ("water", WATER),
    ("berry", rgb(0xd1558f)),
    ("mushroom", rgb(0xc9786c)),
    ("red", RED),
    ("green", LEAF),
    ("blue", WATER),
    ("yellow", STRAW),
];

macro_rules! icons {
    (@glyph $symbol:ident) => { Glyph::Symbol(symbol::$symbol) };
    (@glyph ($drawn:ident)) => { Glyph::Drawn(Drawn::$drawn) };
    (@color _) => { None };
    (@color $hex:literal) => { Some(rgb($hex)) };
    (@color $color:ident) => { Some($color) };
    ($($glyph:tt $color:tt $words:literal)*) => {
        &[$(Icon { words: $words, glyph: icons!(@glyph $glyph), color: icons!(@color $color) }),*]
    };
}

/// A symbol, or one of our drawings in parentheses; its usual colour; its words.
pub const ICONS: &[Icon] = icons! {
    // Growing
    ICON_WHEAT STRAW "wheat grain barley corn rice crop harvest"
    (Field) 0x93b04a "field farm garden plot patch grow sprout seed"
    ICON_PARK LEAF "tree sapling orchard"
    ICON_FOREST LEAF "forest grove wilderness wild outside outdoors"
    ICON_GRASS LEAF "grass hay straw fibre fiber flax reed meadow"
    ICON_ECO LEAF "leaf herb tea vegetable cabbage"
    ICON_LOCAL_FLORIST 0xdd7fb4 "flower"
    (Berries) 0xd1558f "berry bush grape forage ripen"
    ICON_NUTRITION RED "fruit apple"
    (Mushroom) 0xc9786c "mushroom fungus"
    ICON_PETS CRUST "animal cow sheep pig pasture barn hide leather"
    // Eating and living
    (Fish) 0x5fb2c4 "fish fishery"
    ICON_KEBAB_DINING RED "meat"
    ICON_EGG 0xd9bd8c "egg"
    (Sack) 0xcdb78f "sack flour sugar bag"
    ICON_BAKERY_DINING CRUST "bread bake bakery dough"
    ICON_CAKE 0xdd7fb4 "cake pie"
    ICON_RAMEN_DINING 0xe89b3c "meal stew soup food ration"
    ICON_SKILLET FLAME "stove cook kitchen pot pan"
    ICON_OVEN_GEN FLAME "oven"
    ICON_RESTAURANT 0xe0a040 "cutlery eat hunger hungry dining canteen"
    (Table) WOOD "table desk"
    ICON_SPORTS_BAR STRAW "beer ale tavern brew drink"
    ICON_BED DUSK "bed bedroom bunk dormitory barracks"
    ICON_BEDTIME DUSK "moon sleep rest tired"
    ICON_CHAIR 0xc47f6a "chair furniture sofa lounge"
    ICON_SHOWER WATER "shower wash bath hygiene"
    ICON_MOOD STRAW "smile fun joy play recreation"
    ICON_MEDICAL_SERVICES RED "medicine heal hospital clinic"
    ICON_MENU_BOOK DUSK "book library paper ledger study research"
    ICON_APPAREL 0xb583d1 "cloth clothes shirt wool loom weave tailor"
    ICON_NOTIFICATIONS STRAW "bell"
    // Materials
    (Logs) WOOD "log wood timber lumber"
    (Planks) 0xcfa066 "plank board"
    (Rock) STONE "stone rock boulder granite marble"
    (Ore) 0xa58d7f "ore coal charcoal seam deposit vein"
    (Heap) 0xc2ab7c "sand dust powder gravel slag clay salt ash"
    (Bricks) 0xc46e55 "brick block concrete"
    (Ingot) STEEL "ingot bar iron steel copper gold silver bronze tin metal"
    (Plate) STEEL "plate sheet panel"
    ICON_DIAMOND 0x4cc3cf "gem diamond crystal jewel glass"
    ICON_WATER_DROP WATER "water thirst well liquid"
    ICON_OIL_BARREL SOOT "barrel oil crude fuel refinery vat"
    ICON_AIR 0x7fb8c9 "gas air steam oxygen"
    ICON_BOMB RED "bomb tnt dynamite explosive"
    ICON_PAID 0xe6b832 "coin money cash"
    // Tools and parts
    (Pickaxe) 0xb09170 "pickaxe pick mine miner mining dig quarry pit"
    (Axe) STEEL "axe hatchet chop fell hew woodcutter"
    ICON_HARDWARE STEEL "hammer"
    ICON_CARPENTER WOOD "saw sawmill carpenter cut carve"
    ICON_HANDYMAN 0x5aa9a0 "tool workshop bench workbench craft"
    (Anvil) STEEL "anvil forge smith smithy"
    ICON_SWORDS STEEL "sword weapon"
    ICON_SHIELD STEEL "shield armour armor"
    ICON_SETTINGS STEEL "gear cog wheel part engine motor"
    (Wire) COPPER "wire cable coil spring rope thread"
    ICON_MEMORY 0x4fb583 "circuit chip processor electronics"
    ICON_BATTERY_FULL LEAF "battery accumulator"
    // Machines and places
    ICON_LOCAL_FIRE_DEPARTMENT FLAME "fire furnace smelt melt kiln burn boiler heat"
    ICON_BOLT 0xe6b832 "bolt power energy generator electricity charge"
    ICON_LIGHTBULB 0xe6b832 "lamp light"
    ICON_MODE_FAN 0xcdb78f "mill windmill grind turbine fan"
    ICON_TOOLS_POWER_DRILL 0xd9a03f "drill bore"
    ICON_WATER_PUMP WATER "pump"
    ICON_COMPRESS _ "press stamp crusher"
    ICON_CYCLONE _ "mixer mix centrifuge spin"
    ICON_FILTER_ALT _ "sieve sift filter sorter"
    ICON_PRECISION_MANUFACTURING _ "assembler assembly machine robot"
    ICON_FACTORY _ "factory works"
    ICON_SCIENCE 0xb583d1 "flask science lab laboratory acid chemical potion"
    ICON_ROCKET_LAUNCH RED "rocket"
    ICON_PACKAGE_2 WOOD "box crate chest pack package"
    ICON_WAREHOUSE 0xa89a7c "warehouse store storage storeroom stockpile depot pantry"
    ICON_STOREFRONT _ "market shop stall"
    ICON_LOCAL_SHIPPING _ "truck cart dock ship export"
    ICON_DELETE STONE "bin dump waste trash sink"
    ICON_MEETING_ROOM _ "door hall airlock corridor"
};
