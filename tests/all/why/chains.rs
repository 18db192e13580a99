use std::collections::BTreeSet;

use undercroft::analysis::Expr;
use undercroft::analysis::why::{Fact, Inquiry, Subject, why};
use undercroft::world::{Blocker, Want, World};

use super::{after, bundled, world};

/// The root cause of each chain, as in `no_source ore`.
fn roots(world: &World, subject: Subject) -> Vec<String> {
    let chains = why(world, subject).into_iter();
    chains.map(|chain| format!("{} {}", chain.root.reason.name(), chain.root.subject.name(world))).collect()
}

fn station(id: &str) -> Subject {
    Subject::Station(id.parse().unwrap())
}

#[track_caller]
fn check(fields: &str, subject: Subject, expected: &[&str]) {
    assert_eq!(roots(&after(300, world(fields)), subject), expected);
}

#[test]
fn every_missing_input_is_followed_and_what_is_broken_leads() {
    let placed =
        r#"placed: [(kind: "furnace", at: (5, 1)), (kind: "drill", at: (0, 1))], colonists: [(at: (0, 0))]"#;
    assert_eq!(roots(&after(1, world(placed)), station("S1")), ["no_source coal", "too_slow S2"]);
}

#[test]
fn a_maker_with_time_to_spare_is_not_the_limit() {
    let mut line = after(
        300,
        world(
            r#"placed: [(kind: "kiln", at: (0, 1)), (kind: "furnace", at: (4, 1)), (kind: "drill", at: (4, 5))],
            belts: [(path: [(0, 1), (4, 1)]), (path: [(4, 5), (4, 1)])]"#,
        ),
    );
    let mut asked_while_at_work = 0;
    for _ in 0..80 {
        line.step();
        let leading = roots(&line, station("S3")).into_iter().next();
        if let Some(leading) = leading
            && line.state().stations["S2".parse().unwrap()].blocker.is_none()
        {
            asked_while_at_work += 1;
            assert_eq!(leading, "too_slow S1", "tick {}", line.now());
        }
    }
    assert!(asked_while_at_work > 0);
}

#[test]
fn a_full_floor_leads_to_what_lies_on_it() {
    let pit = r#"map: Open(3, 3), colonists: [(at: (0, 0))], placed: [(kind: "pit", at: (1, 0))"#;
    check(&format!("{pit}]"), station("S1"), &["no_room ore"]);
    check(&format!(r#"{pit}, (kind: "furnace", at: (2, 2))]"#), station("S1"), &["no_source coal"]);
    // The pot waits for the pit, but the pit doesn't wait for the pot.
    let slag = format!(r#"{pit}, (kind: "pot", at: (2, 2))], stock: [(item: "slag", count: 6, at: (0, 0))]"#);
    check(&slag, station("S2"), &["no_room slag"]);
}

#[test]
fn a_belt_leads_to_what_is_at_its_end() {
    let line = |end: &str, more: &str| {
        format!(r#"placed: [(kind: "drill", at: (0, 1)), {end}], belts: [(path: [(0, 1), (6, 1)])], {more}"#)
    };
    let pot = r#"(kind: "pot", at: (6, 1))"#;
    check(&line("", ""), station("S1"), &["no_room ore"]);
    check(
        &line(pot, r#"script: [(9, Switch(station: "S2", on: false))]"#),
        station("S1"),
        &["switched_off S2"],
    );
    check(
        &line(pot, r#"script: [(9, Switch(station: "S1", on: false))]"#),
        station("S2"),
        &["switched_off S1"],
    );
    let mut slow = after(300, world(&line(pot, "")));
    for _ in 0..20 {
        slow.step();
        let drill = roots(&slow, station("S1"));
        assert!(
            drill == ["too_slow S2"] || slow.state().stations.values().all(|it| it.blocker.is_none()),
            "{drill:?}"
        );
    }
    let quick = after(303, world(&line(r#"(kind: "chute", at: (6, 1))"#, "")));
    assert_eq!(roots(&quick, station("S2")), ["too_slow S1"]);
    check(&line(r#"(kind: "furnace", at: (6, 1))"#, ""), station("S1"), &["no_source coal"]);
    check(&line("", ""), Subject::Belt("B1".parse().unwrap()), &["no_room ore"]);
    check(&line("", ""), Subject::Item("I2".parse().unwrap()), &["no_room ore"]);
}

#[test]
fn a_surplus_that_blocks_a_shared_belt_is_the_wrong_item_and_no_deadlock() {
    let shared = r#"
        placed: [(kind: "drill", at: (0, 1)), (kind: "kiln", at: (3, 4)), (kind: "furnace", at: (8, 1))],
        belts: [(path: [(0, 1), (8, 1)]), (path: [(3, 4), (3, 1)])]"#;
    for id in ["S1", "S2", "S3"] {
        check(shared, station(id), &["wrong_item ore"]);
    }
}

#[test]
fn a_full_loop_of_belt_is_no_deadlock() {
    let ring = r#"placed: [(kind: "drill", at: (0, 1))],
        belts: [(path: [(0, 1), (2, 1)]), (path: [(2, 1), (4, 1), (4, 3), (2, 3), (2, 1)])]"#;
    check(ring, station("S1"), &["no_room ore"]);
}

#[test]
fn an_input_that_fills_the_whole_buffer_is_the_wrong_item() {
    let hopper = r#"placed: [(kind: "hopper", at: (0, 1))], stock: [(item: "ore", count: 2, into: "S1")]"#;
    check(hopper, station("S1"), &["wrong_item ore"]);
}

#[test]
fn a_lack_of_hands_is_told_from_a_lack_of_ways() {
    let pair = r#"placed: [(kind: "drill", at: (0, 0)), (kind: "pot", at: (4, 0))]"#;
    check(
        &format!(r#"{pair}, colonists: [(at: (1, 1), never: ["haul"])]"#),
        station("S2"),
        &["no_worker S2"],
    );
    check(pair, station("S1"), &["no_room ore"]);
    check(pair, station("S2"), &["no_path S2", "no_worker S2"]);
    check(r#"placed: [(kind: "pit", at: (0, 0))]"#, station("S1"), &["no_worker S1"]);
    let vault = r#"map: Drawn(["..#..", "..+.."]), rooms: [(at: (4, 0), locked: true)], colonists: [(at: (1, 1))],
        placed: [(kind: "pot", at: (0, 0))], stock: [(item: "ore", at: (4, 0))]"#;
    check(vault, station("S1"), &["no_path S1"]);
}

#[test]
fn goods_handed_on_through_a_zone_are_never_cut_off() {
    let mut relay = world(
        r#"map: Drawn(["..#...#..", "..+...+.."]), zones: [(from: (4, 0), to: (4, 0))],
        doors: [(at: (2, 1), allow: ["Ada"]), (at: (6, 1), allow: ["Bram"])],
        colonists: [(at: (3, 1), name: "Ada"), (at: (5, 1), name: "Bram")],
        placed: [(kind: "drill", at: (0, 0)), (kind: "chute", at: (8, 0))]"#,
    );
    for _ in 0..100 {
        relay.step();
        assert!(Inquiry::of_every_station(&relay).stalls().all(|it| it.passes()), "tick {}", relay.now());
    }
    assert!(relay.state().stations.values().all(|station| station.record.cycles > 2));
}

#[test]
fn a_loop_is_a_deadlock_only_with_nothing_in_it() {
    let pair =
        r#"placed: [(kind: "caster", at: (0, 0)), (kind: "grinder", at: (9, 0))], colonists: [(at: (1, 1))]"#;
    let stuck = world(pair);
    let [chain] = &why(&stuck, station("S2"))[..] else { panic!("one chain") };
    let told: Vec<_> = chain.links.iter().map(|link| link.subject.name(&stuck)).collect();
    assert_eq!((told.join(" "), chain.loops_to), ("S2 iron S1 ore".into(), Some(0)));

    let mut turning = world(&format!(
        r#"{pair}, stock: [(item: "ore", at: (5, 5))], zones: [(from: (5, 2), to: (5, 2), priority: 1)]"#
    ));
    let deadlock =
        Expr::parse("cause(caster, deadlock) or cause(grinder, deadlock, caster)", &turning).unwrap();
    assert!(deadlock.holds(&stuck));
    for _ in 0..200 {
        turning.step();
        assert!(!deadlock.holds(&turning), "tick {}", turning.now());
    }
}

#[test]
fn colonists_zones_and_waiting_work_have_chains() {
    let ada = Subject::Colonist("C1".parse().unwrap());
    let hungry = r#"needs: {"hunger": (hours: [1])}, colonists: [(at: (0, 0))]"#;
    check(hungry, ada, &["no_source hunger"]);
    check(&format!(r#"{hungry}, placed: [(kind: "table", at: (3, 3))]"#), ada, &["no_source ore"]);
    let idle = r#"colonists: [(at: (0, 0))], placed: [(kind: "pot", at: (3, 3))],
        zones: [(from: (5, 5), to: (6, 5), accepts: ["coal"])]"#;
    check(idle, ada, &["no_source ore"]);
    check(idle, Subject::Zone("Z1".parse().unwrap()), &["no_source coal"]);

    let idle = world(idle);
    let (pot, ore) = ("S1".parse().unwrap(), idle.defs().items.find("ore").unwrap());
    assert_eq!(roots(&idle, Subject::Work(pot, Want::Input(ore))), ["no_source ore"]);
    assert_eq!(idle.why_idle("C1".parse().unwrap()), [(pot, Want::Input(ore), Blocker::NoFreeItem(ore))]);
}

#[test]
fn a_hungry_colonist_is_led_to_the_door() {
    let bakery = after(1800, bundled("broken-bakery"));
    let chain = &why(&bakery, Subject::Colonist("C1".parse().unwrap()))[0];
    let told =
        chain.links.iter().map(|link| format!("{} {}", link.subject.title(&bakery), link.text(&bakery)));
    let expected = [
        "Ada has the need hunger",
        "Table needs 1 bread",
        "bread is in short supply: none is free",
        "Oven needs 1 flour",
        "flour is in short supply: none is free",
        "Mill needs 1 wheat",
        "door (8, 5) bars the way to Field",
    ];
    assert_eq!(told.collect::<Vec<_>>(), expected);
}

#[test]
fn a_loop_of_many_stations_is_one_deadlock_with_short_chains() {
    let kinds = ["caster", "grinder"];
    let placed: String =
        (0..2000).map(|n| format!(r#"(kind: "{}", at: ({}, {})),"#, kinds[n % 2], n % 50, n / 50)).collect();
    let town = world(&format!("map: Open(50, 41), colonists: [(at: (0, 40))], placed: [{placed}]"));
    let inquiry = Inquiry::of_every_station(&town);
    assert_eq!(inquiry.stalls().filter(|stall| stall.chain().links.len() <= 6).count(), 2000);
    assert_eq!(inquiry.stalls().map(|stall| stall.root()).collect::<BTreeSet<_>>().len(), 1);
}

#[test]
fn in_a_list_a_long_chain_stops_at_a_station_that_has_its_own() {
    let each = |entry: &dyn Fn(usize) -> String| (0..60).map(entry).collect::<String>();
    let text = format!(
        "(items: {{{} \"i60\": ()}}, recipes: {{{}}}, stations: {{{}}}, map: Open(60, 2), placed: [{}], \
         colonists: [(at: (0, 1))])",
        each(&|n| format!(r#""i{n}": (),"#)),
        each(&|n| format!(r#""r{n}": (ticks: 1, inputs: {{"i{n}": 1}}, outputs: {{"i{}": 1}}),"#, n + 1)),
        each(&|n| format!(r#""k{n}": (recipes: ["r{n}"]),"#)),
        each(&|n| format!(r#"(kind: "k{n}", at: ({n}, 0)),"#)),
    );
    let inquiry = Inquiry::of_every_station(&undercroft::scenario::from_text(&text).unwrap().world);
    let stalls: Vec<_> = inquiry.stalls().collect();
    assert_eq!(stalls[9].abridged(), stalls[9].chain());
    let (short, whole) = (stalls[59].abridged(), stalls[59].chain());
    assert_eq!((short.links.len(), whole.links.len(), short.root), (41, 120, whole.root));
    assert_eq!(short.links[..40], whole.links[..40]);
    assert_eq!((short.links[40].subject, short.links[40].fact), (station("S40"), Fact::HeldInTurn));
}

#[test]
fn room_under_one_name_and_goods_under_another_bring_nothing() {
    // The press has room for tin, of which none is free. Lead is, and it has all the metal that it takes.
    let text = r#"(
        items: {"tin": (tags: ["metal"]), "lead": (tags: ["metal"]), "dye": ()},
        recipes: {
            "dig": (ticks: 2, outputs: {"tin": 1}),
            "tint": (ticks: 2, inputs: {"tin": 1}, outputs: {"dye": 1}),
            "press": (ticks: 2, inputs: {"metal": 1, "dye": 1}),
        },
        stations: {"mine": (recipes: ["dig"]), "press": (recipes: ["tint", "press"])},
        map: Open(9, 3),
        placed: [(kind: "mine", at: (0, 0)), (kind: "press", at: (8, 0))],
        stock: [(item: "lead", count: 3, at: (4, 1))],
        colonists: [(at: (4, 2))],
        policy: (flow: Pull, targets: {"dye": 0}),
    )"#;
    let world = after(200, undercroft::scenario::from_text(text).unwrap().world);
    assert_eq!(after(500, world.clone()).state().counters.cycles, world.state().counters.cycles);
    for subject in ["S1", "S2"].map(station) {
        assert!(!why(&world, subject)[0].passes, "{:?}", why(&world, subject));
    }
}

#[test]
fn every_kind_on_a_full_floor_is_followed() {
    let each = |entry: &dyn Fn(usize) -> String| (0..12).map(entry).collect::<String>();
    let text = format!(
        r#"(items: {{{}}}, recipes: {{"make": (ticks: 1, outputs: {{"i0": 1}})}},
        stations: {{"bench": (recipes: ["make"], stand: (0, 0))}}, map: Open(13, 1),
        placed: [(kind: "bench", at: (0, 0))], stock: [{}], colonists: [(at: (0, 0))])"#,
        each(&|n| format!(r#""i{n}": (),"#)),
        each(&|n| format!(r#"(item: "i{n}", at: (1, 0)),"#)),
    );
    let found = roots(&undercroft::scenario::from_text(&text).unwrap().world, station("S1"));
    assert_eq!(found, Vec::from_iter((0..12).map(|n| format!("no_room i{n}"))));
}
