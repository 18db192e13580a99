//! The Play workspace, as a player would use it.

use std::rc::Rc;

use egui::Key;
use egui_kittest::kittest::Queryable;
use undercroft::gui::selection::Thing;
use undercroft::scenario::{self, Origin, Overrides};
use undercroft::world::Ending;

use crate::harness::{Window, thing};

/// A yard with two rooms on offer, and a vault behind the first. A day lasts a minute.
const CAMP: &str = r#"(
    name: "Camp",
    items: {"log": (), "gem": (), "nail": ()},
    needs: {"hunger": (hours: [6], slows_after: 100, fatal_after: 400)},
    recipes: {"eat": (ticks: 5, satisfies: "hunger"), "cut": (ticks: 5, inputs: {"gem": 1}, outputs: {"nail": 1})},
    room_kinds: {"cellar": (), "crypt": (), "vault": ()},
    stations: {
        "table": (recipes: ["eat"], stand: (0, 1), cost: {"log": 2}, build_ticks: 10),
        "shelf": (cost: {"nail": 1}),
        "cutter": (recipes: ["cut"], cost: {"log": 1}),
        "vat": (cost: {"log": 1}, rooms: ["cellar"]),
        "drill": (cost: {"log": 1}),
        "boulder": (),
    },
    perks: {"zeal": (label: "Zeal", effects: [UnlockStation("drill"), WalkSpeed(0.5)])},
    game: (belt_cost: {"log": 1}),
    map: Drawn([
        "........#...#...",
        "........+...+...",
        "........#...#...",
        "........########",
        "........+.......",
        "........#.......",
    ]),
    rooms: [
        (at: (9, 0), kind: "cellar", locked: true, cost: {"log": 2}, open_ticks: 100, crew: 2, perk: "zeal", reveals: [Kind, Perk]),
        (at: (9, 4), kind: "crypt", name: "Tomb", locked: true, cost: {"log": 99}),
        (at: (13, 0), kind: "vault", name: "Hoard", locked: true),
    ],
    placed: [(kind: "cutter", at: (14, 5), name: "Relic", hidden: true)],
    stock: [(item: "log", count: 6, at: (0, 0)), (item: "gem", count: 3, at: (11, 5))],
    colonists: [(at: (2, 2), name: "Ada"), (at: (2, 3), name: "Bo")],
    goal: (
        win: "open(Hoard)", win_text: "Find the treasure",
        lose: "day >= 3 or colonists == 0", lose_text: "The camp is empty",
        steps: [(text: "Build a table", when: "stations(table) >= 1"), (text: "Open a room", when: "unlocked >= 1")],
    ),
)"#;

fn camp() -> Window {
    let mut window = Window::open(CAMP);
    window.press(Key::F1);
    window
}

impl Window {
    fn build(&mut self, label: &str, at: (u16, u16)) {
        self.click(&format!("Build {label}"));
        self.click_tile(at);
        self.press(Key::Escape);
    }

    fn numeral_at(&self, tile: (u16, u16)) -> &'static str {
        let room = self.world().nav().room_at(tile.into());
        let mut offers = self.world().rooms_on_offer().iter().zip(["I", "II", "III"]);
        offers.find(|&(&offer, _)| Some(offer) == room).expect("it is on offer").1
    }

    /// Quits, and starts again as the program does when it is given no file.
    fn restarted(mut self) -> Self {
        self.press_with(egui::Modifiers::COMMAND, Key::Q);
        assert!(!self.says("Save before"));
        let folder = Rc::clone(&self.folder);
        drop(self);
        let mut window = Self::start(Origin::Bundled("minimal"), folder);
        window.app().offer_to_continue();
        window.settle();
        window
    }

    #[track_caller]
    fn assert_plain(&self) {
        for text in self.texts() {
            let mut words = text.split(|letter: char| !letter.is_alphanumeric());
            assert!(
                !words.any(|it| it.parse::<Thing>().is_ok() || it.to_lowercase().starts_with("tick")),
                "{text}"
            );
        }
    }
}

#[test]
fn a_site_from_the_palette_is_built_and_the_next_step_follows() {
    let mut window = camp();
    for text in
        ["STEP 1 OF 2", "Table built", "0 of 1", "Find the treasure", "3 days left", "Log: 6", "2 colonists"]
    {
        window.assert_says(text);
    }
    window.click("Build Table");
    window.point_at((8, 2));
    window.assert_says("That spot is a wall");
    window.point_at((4, 2));
    window.assert_says("Place Table for 2 log");
    window.click_tile((4, 2));
    window.press(Key::Escape);
    window.step(80);
    ["STEP 2 OF 2", "Open a room", "Log: 4"].into_iter().for_each(|text| window.assert_says(text));
    window.assert_plain();
}

#[test]
fn the_palette_says_what_is_locked_or_short_and_leaves_out_the_land() {
    let mut window = camp();
    window.assert_says("Build Vat. Open a room for it first: Cellar.");
    window.assert_says("Build Drill. Comes with the perk Zeal.");
    assert!(!window.says("Boulder"));
    window.click("Build Shelf");
    window.assert_says("0 of 1 Nail");
    window.assert_says("Its site will wait");
}

#[test]
fn belts_and_storage_are_dragged_out_but_walls_are_not_dug() {
    let mut window = camp();
    window.click("Build Belt");
    window.drag((3, 5), (5, 5));
    window.assert_says("Log: 3");
    window.click("Build Storage");
    window.drag((5, 0), (6, 1));
    assert_eq!(window.world().state().zones.iter().count(), 1);
    window.press(Key::Escape);
    let before = window.world().terrain().to_rows();
    window.harness.key_down(Key::O);
    window.click_tile((4, 3));
    assert_eq!(window.world().terrain().to_rows(), before);
}

#[test]
fn a_card_lights_its_room_takes_a_crew_and_can_call_it_off() {
    let mut window = camp();
    let (cellar, numeral) = (window.world().nav().room_at((9, 0).into()).unwrap(), window.numeral_at((9, 0)));
    for text in ["Cellar", "Zeal", "Colonists walk at 0.5× speed", "2 Log", "4 hours", "6 of 99 Log"] {
        window.assert_says(text);
    }
    window.harness.get_by_label("Zeal").hover();
    window.settle();
    assert_eq!(window.app().hovered(), Some(cellar.into()));
    window.click("Send more");
    window.assert_says("2 hours");
    window.click(&format!("Open room {numeral}"));
    window.assert_says("Bringing the price");
    window.click("Call off");
    assert_eq!(window.world().opening_of(cellar), None);

    window.click(&format!("Open room {numeral}"));
    window.step(40);
    window.assert_says("2 of 2 at work");
    window.step(50);
    window.assert_says("Alert: Cellar is open");
    window.assert_says("Alert: New perk: Zeal");
    assert!(!window.says("Comes with the perk"));
    window.assert_plain();
}

#[test]
fn an_alert_says_why_and_leads_to_the_site_which_can_be_cancelled() {
    let mut window = camp();
    window.build("Shelf", (4, 2));
    window.assert_says("It holds up the Shelf site.");
    let alert = window.texts().into_iter().find(|text| text.starts_with("Alert:")).unwrap();
    window.click(&alert);
    assert_eq!(window.selected(), Some(thing("S1")));
    window.assert_says("Why? Nothing makes");
    window.assert_plain();
    window.click("Cancel the site");
    assert!(!window.says("Alert:"));
}

#[test]
fn the_starving_are_warned_of_with_what_would_feed_them() {
    let mut window = camp();
    window.step(160);
    window.assert_says("Alert: Hunger: Ada and 1 more will die in 39 s");
    window.assert_says("Nothing satisfies hunger. Build: Table.");
    window.click("Dismiss the alert");
    assert!(!window.says("Alert:"));
}

#[test]
fn hidden_rooms_stay_hidden_even_with_reveal_all() {
    let mut window = Window::open(CAMP);
    window.click("View");
    window.click("Reveal all");
    window.press(Key::Escape);
    window.press(Key::F1);
    window.build("Cutter", (4, 2));
    window.step(40);
    window.assert_says("Alert: Nothing makes gem");
    window.assert_says("Unknown room");
    window.point_at((14, 5));
    for secret in ["Crypt", "Tomb", "Vault", "Hoard", "Relic", "Gem: "] {
        assert!(!window.says(secret), "{secret} among {:#?}", window.texts());
    }
}

#[test]
fn a_lost_game_is_rewound_without_the_moves_that_lost_it() {
    let mut window = camp();
    window.step(10);
    window.build("Shelf", (4, 2));
    window.step(600);
    for text in ["You lost", "The camp is empty", "Hunger: 2 dead"] {
        window.assert_says(text);
    }
    window.assert_plain();
    window.click("Play on");
    window.assert_says("GOAL MISSED");
    window.click("See the ending");
    window.click("Rewind and try again");
    assert_eq!((window.world().now(), window.world().ending()), (0, None));
    window.step(20);
    assert_eq!(window.world().station_at((4, 2).into()), None);
}

#[test]
fn a_won_game_shows_its_plots_and_is_not_offered_again() {
    let mut window = camp();
    window.click(&format!("Open room {}", window.numeral_at((9, 0))));
    window.step(150);
    window.click(&format!("Open room {}", window.numeral_at((13, 0))));
    assert_eq!(window.world().ending(), Some(Ending::Won));
    window.assert_says("You won");
    window.click("Stock");
    window.assert_says("Plot of stock");
    window.click("New game");
    window.assert_says("Back to the game");
    window.press(Key::Escape);
    window.assert_says("You won");
    assert!(!window.restarted().says("Continue"));
}

#[test]
fn a_game_is_continued_exactly_where_it_was_left() {
    let mut window = camp();
    window.build("Table", (4, 2));
    window.step(75);
    let hash = window.world().hash();
    let mut window = window.restarted();
    window.click("Continue");
    assert_eq!(window.world().hash(), hash);
    window.step(25);
    window.click("Rewind");
    window.assert_says("It goes back no further than Day 0, 03:00");
    window.click("Rewind and try again");
    assert_eq!(window.world().hash(), hash);

    let mut window = window.restarted();
    assert_eq!(window.harness.query_all_by_label("Continue").count(), 1);
    window.click("Give up");
    window.click("Delete it for good");
    assert!(!window.restarted().says("Continue"));
}

#[test]
fn a_new_game_has_the_chosen_difficulty_and_seed_and_other_scenarios_leave_play() {
    let mut window = Window::open(crate::harness::SHOP);
    window.press(Key::F1);
    window.type_in("Seed", "north");
    window.assert_says("A seed is a whole number");
    window.type_in("Seed", "41");
    window.click("Hard");
    window.click("Play Undercroft");
    let seeded = Overrides { seed: Some(41), ..Overrides::default() };
    let hard = scenario::load_with(&Origin::Bundled("undercroft-hard"), &seeded).unwrap();
    assert_eq!(window.world().hash(), hard.world.hash());
    window.assert_says("Paused. Press Space to play");
    window.assert_plain();

    window.click("Scenarios");
    window.click(&scenario::bundled()[0].title);
    window.assert_says("Furniture tool");
}

#[test]
fn a_game_that_cannot_be_autosaved_says_so_and_asks_before_quitting() {
    let mut window = camp();
    std::fs::create_dir_all(window.path("autosaves")).unwrap();
    std::fs::write(window.path("autosaves/games"), "in the way").unwrap();
    window.build("Table", (4, 2));
    window.assert_says("The game could not be autosaved");
    window.press_with(egui::Modifiers::COMMAND, Key::Q);
    window.assert_says("Save before quitting?");
}

#[test]
fn a_last_autosave_that_fails_stops_the_leaving() {
    let mut window = camp();
    window.build("Table", (4, 2));
    std::fs::remove_dir_all(window.path("autosaves/games")).unwrap();
    std::fs::write(window.path("autosaves/games"), "in the way").unwrap();
    assert!(!window.says("could not be autosaved"));
    window.press_with(egui::Modifiers::COMMAND, Key::Q);
    window.assert_says("The game could not be autosaved");
    window.assert_says("Save before quitting?");
}

#[test]
fn the_help_lists_a_players_keys() {
    let mut window = camp();
    window.press(Key::Questionmark);
    window.assert_says("Turn a building");
    assert!(!window.says("Ruler"));
    window.assert_plain();
}

#[test]
fn no_alert_runs_ahead_of_the_step_that_will_mend_it() {
    let mut window = Window::start(Origin::Bundled("asteroid"), tempfile::tempdir().unwrap().into());
    window.step(20);
    window.assert_says("STEP 1 OF");
    assert!(!window.says("Alert:"), "{:#?}", window.texts());
}

#[test]
fn three_cards_with_perks_fit_above_the_palette() {
    const CELLARS: &str = r#"(
        items: {"log": (), "gem": ()},
        needs: {"sleep": (hours: [22])},
        room_kinds: {"cellar": ()},
        stations: {"vat": (cost: {"log": 1}, rooms: ["cellar"]), "drill": (cost: {"log": 1})},
        perks: {"zeal": (effects: [UnlockStation("drill"), WalkSpeed(0.5), WalkSpeed(3)])},
        game: (reveals: [Kind, Contents, Perk], tires: "sleep"),
        map: Drawn(["..+..", "..###", "..+..", "..###", "..+.."]),
        rooms: [
            (at: (3, 0), kind: "cellar", locked: true, cost: {"log": 2}, open_ticks: 100, crew: 2, perk: "zeal"),
            (at: (3, 2), kind: "cellar", locked: true, cost: {"log": 2}, open_ticks: 100, crew: 2, perk: "zeal"),
            (at: (3, 4), kind: "cellar", locked: true, cost: {"log": 2}, open_ticks: 100, crew: 2, perk: "zeal"),
        ],
        stock: [(item: "gem", at: (4, 0)), (item: "gem", at: (4, 2)), (item: "gem", at: (4, 4))],
        colonists: [(at: (0, 0)), (at: (0, 1))],
        goal: (win: "unlocked >= 3"),
    )"#;
    let mut window = Window::open(CELLARS);
    window.press(Key::F1);
    let rect = |name| window.harness.get_by_label(name).rect();
    assert!(rect("Room III").bottom() <= rect("Map canvas").bottom() - 8.0, "{:?}", rect("Room III"));
}
