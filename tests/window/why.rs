//! From a stall to its cause, back to when it began, and on to a fix.

use undercroft::base::Tile;
use undercroft::gui::selection::Thing;

use crate::harness::{Window, thing};

const BAKERY: &str = include_str!("../../scenarios/broken-bakery.ron");

fn bread(window: &Window) -> u64 {
    let world = window.world();
    world.state().counters.items[world.defs().items.find("bread").unwrap()].produced
}

#[test]
fn three_clicks_lead_from_a_hungry_colonist_to_bread() {
    let mut window = Window::open(BAKERY);
    window.step(1500);
    let baked = bread(&window);
    window.step(300);
    assert_eq!(bread(&window), baked);

    window.select(thing("C1"));
    window.assert_says("Why? No path for Mill");
    window.assert_says("Door (8, 5) bars the way to Field");

    window.click("Go to when it began");
    assert!((500..600).contains(&window.world().now()), "tick {}", window.world().now());
    assert_eq!(window.selected(), Some(thing("S2")));
    window.settle();
    window.assert_says("hunger ended");

    window.click("Apply: Open the door at (8, 5) to everyone");
    window.step(1800 - window.world().now());
    assert!(bread(&window) > baked + 5, "{} loaves against {baked}", bread(&window));
    assert!(!window.says("No path"));
}

#[test]
fn the_count_leads_to_the_problems_and_each_link_can_be_selected() {
    let mut window = Window::open(BAKERY);
    window.step(300);
    window.open_tab("Problems");
    window.assert_says("No problems");
    window.open_tab("Jobs");
    window.step(1500);
    window.click("1 problem");
    window.assert_says("3 colonists, 4 stations");
    window.click("Door (8, 5)");
    assert_eq!(window.selected(), Some(Thing::Door(Tile::new(8, 5))));
    window.click("Problem: No path for Mill");
    assert_eq!(window.selected(), Some(thing("C1")));
}

#[test]
fn a_trial_shows_which_fix_would_not_last() {
    let mut window = Window::open(include_str!("../../scenarios/broken-smelter.ron"));
    window.step(300);
    window.select(thing("S2"));
    window.settle();
    let texts = window.texts();
    let place =
        |text: &str| texts.iter().position(|it| it.contains(text)).unwrap_or_else(|| panic!("{texts:#?}"));
    assert!(place("new spoil heap") < place("Stuck again: Nothing takes gravel away"));
}

#[test]
fn a_job_says_why_it_went_to_its_colonist() {
    let mut window = Window::open(BAKERY);
    window.step(46);
    window.select(thing("J1"));
    window.assert_says("at tick 45");
    window.assert_says("Had farther to walk");
}

#[test]
fn a_chain_keeps_the_secrets_of_a_locked_room() {
    let mut window = Window::open(
        r#"(
        items: {"gold": ()},
        recipes: {"mint": (ticks: 5, inputs: {"gold": 1})},
        stations: {"press": (recipes: ["mint"])},
        map: Drawn(["...#...", "...+..."]),
        rooms: [(at: (4, 0), locked: true)],
        placed: [(kind: "press", at: (0, 0))],
        stock: [(item: "gold", at: (5, 1))],
        colonists: [(at: (1, 1))],
    )"#,
    );
    window.open_tab("Problems");
    window.select(thing("S1"));
    window.assert_says("finds none in the open rooms");
    assert!(!window.says("(5, 1)") && !window.says("Unlock R"), "{:#?}", window.texts());
}
