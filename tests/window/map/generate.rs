//! The generator half of the Map workspace.

use egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use undercroft::mapgen::{Generator, Kind, Value};
use undercroft::scenario::{self, Origin};

use crate::harness::Window;

const CAMP: &str = r#"(
    // It fits any map.
    map: Generated(kind: "rooms", size: (41, 31)),
    colonists: [(room: "start")],
)
"#;

fn generating() -> Window {
    let mut window = Window::open(CAMP);
    window.press(Key::F4);
    window.settle();
    window.click("Generate");
    window.settle();
    window
}

#[test]
fn it_opens_on_the_scenarios_map_and_follows_every_control() {
    let mut window = generating();
    window.assert_says("41 × 31 tiles");
    window.click("ship");
    window.settle();
    window.assert_says("88 × 44 tiles");
    window.assert_says("Zones");
    window.click("wfc");
    window.settle();
    window.assert_says(" chunks");
    window.click("Width");
    window.harness.event(Event::Text("3".into()));
    window.press(Key::Enter);
    window.settle();
    window.assert_says("A map of 3 by 49 tiles is too small");
    window.click("rooms");
    window.settle();
    window.assert_says("41 × 31 tiles");
}

#[test]
fn the_making_of_a_map_can_be_stepped_through() {
    let mut window = generating();
    window.click("caves");
    window.click("Steps");
    window.settle();
    window.click("First step");
    window.assert_says("Scattering rock");
    window.click("Next step");
    window.assert_says("Applying the rule");
    window.assert_says("step 2 of");
}

#[test]
fn a_seed_from_the_sheet_is_taken_as_a_generator_and_then_as_rows() {
    let mut window = generating();
    window.click("voronoi");
    window.click("Borders");
    window.click("tunnels");
    window.click("Seeds");
    window.click("Later seeds");
    window.click("Seed 17");
    window.click("Take as a generator");
    window.settle();
    window.save_draft();
    let written = window.written("world.ron");
    for part in
        ["// It fits any map.", "seed: 17,", r#"map: Generated(kind: "voronoi", borders: "tunnels"),"#]
    {
        assert!(written.contains(part), "{written}");
    }

    window.click("Generate");
    window.click("Take as drawn rows");
    window.settle();
    window.save_draft();
    assert!(window.written("world.ron").contains("map: Drawn(["));
    let mut voronoi = Generator::new(Kind::named("voronoi").unwrap());
    voronoi.set(voronoi.kind().parameter("borders").unwrap(), Value::Word("tunnels".into())).unwrap();
    let world = scenario::load(&Origin::File(window.path("world.ron"))).unwrap().world;
    assert_eq!(*world.terrain(), voronoi.generate(17).unwrap().terrain);
}

#[test]
fn a_large_map_can_be_cancelled_and_newer_settings_are_heeded() {
    // Frames that don't wait for the other threads.
    let click = |window: &mut Window, name: &str| {
        window.harness.query_all_by_label(name).next_back().unwrap().click();
        window.harness.run_steps(3);
    };
    let mut window = generating();
    window.click("dla");
    for side in ["Width", "Height"] {
        click(&mut window, side);
        window.harness.event(Event::Text("4000".into()));
        window.harness.key_press(Key::Enter);
        window.harness.run_steps(8);
    }
    window.assert_says("Making the map…");
    click(&mut window, "Cancel");
    window.settle();
    assert!(window.says("Cancelled") && !window.says("4000 × 4000 tiles"));

    click(&mut window, "Make the map");
    window.assert_says("Making the map…");
    // Work that has only just begun is left to finish.
    std::thread::sleep(std::time::Duration::from_millis(200));
    click(&mut window, "rooms");
    window.settle();
    window.assert_says("41 × 31 tiles");
}
