//! What a game shows its player and its designer. Its rules are tested by `tests/cases/game`.

use undercroft::analysis::why::{Subject, why};
use undercroft::base::{Id, Tile};
use undercroft::history::{History, Progress};
use undercroft::scenario::{self, Scenario};
use undercroft::world::{Command, Ending, World};

const CELLARS: &str = r#"(
    items: {"craft": (), "oil": ()},
    needs: {"hunger": (hours: [0], slows_after: 5, fatal_after: 400)},
    recipes: {
        "carve": (ticks: 20, outputs: {"craft": 1}),
        "press": (ticks: 5, outputs: {"oil": 1}),
        "burn": (ticks: 5, inputs: {"oil": 1}),
    },
    stations: {
        "bench": (recipes: ["carve", "press"], stand: (0, 1)),
        "lamp": (recipes: ["burn"], cost: {"craft": 9}),
    },
    room_kinds: {"cellar": ()},
    perks: {"oily": (about: "Slippery.", effects: [UnlockRecipe("press"), WalkSpeed("2/3")]), "keen": (effects: [WorkSpeed(3)])},
    game: (reveals: [Kind], perks: ["keen"]),
    map: Drawn(["....+..+.", "....#####", "....+...."]),
    rooms: [
        (at: (5, 0), kind: "cellar", locked: true, cost: {"craft": 2}, open_ticks: 90, crew: 2, perk: "oily"),
        (at: (5, 2), kind: "cellar", locked: true, perk: "oily", reveals: [Perk, Contents]),
        (at: (8, 0), kind: "cellar", locked: true),
    ],
    placed: [(kind: "bench", at: (0, 0), name: "Bench"), (kind: "lamp", at: (2, 0), name: "Lamp")],
    stock: [(item: "oil", count: 2, at: (6, 2))],
    colonists: [(at: (0, 1), count: 3)],
    goal: (
        win: "produced(craft) >= 4 and (unlocked + 1) * 2 > 3",
        lose: "colonists == 0",
        steps: [(text: "Carve one", when: "produced(craft) >= 1")],
    ),
)"#;

fn after(ticks: u64, mut scenario: Scenario) -> Scenario {
    (0..ticks).for_each(|_| scenario.world.step());
    scenario
}

fn cellars(ticks: u64) -> Scenario {
    after(ticks, scenario::from_text(CELLARS).unwrap())
}

fn unlock(x: u16, y: u16, crew: Option<u32>) -> Command {
    Command::Unlock { at: Tile::new(x, y), crew }
}

#[test]
fn a_goal_shows_both_sides_of_each_comparison() {
    let world = cellars(12).world;
    let gauges = world.defs().goal.win.as_ref().unwrap().gauges(&world);
    let shown: Vec<_> = gauges.iter().map(|gauge| (gauge.to_string(), gauge.share())).collect();
    let expected = [("produced(craft): 1 of 4", 0.25), ("(unlocked + 1) * 2: 2, needs > 3", 2.0 / 3.0)];
    assert_eq!(shown, expected.map(|(text, share)| (text.to_owned(), share)));
    assert_eq!((cellars(3).world.next_step().unwrap().title(), world.next_step()), ("Carve one", None));
}

#[test]
fn a_room_reveals_only_what_it_says_and_only_while_on_offer() {
    let world = cellars(0).world;
    let prospect = |x, y| world.prospect(world.nav().room_at(Tile::new(x, y)).unwrap());
    let (priced, stocked) = (prospect(5, 0).unwrap(), prospect(5, 2).unwrap());
    assert!(priced.kind.is_some() && priced.perk.is_none() && priced.contents.is_none());
    assert_eq!((priced.crew, world.ticks_of_work(priced.price, 2)), (Some(2), 15));
    assert!(stocked.kind.is_none() && stocked.perk.is_some() && stocked.crew.is_none());
    assert_eq!(stocked.contents.unwrap().items.into_values().sum::<u64>(), 2);
    assert_eq!([prospect(8, 0), prospect(0, 0)], [None, None]);
}

#[test]
fn chains_tell_of_perks_and_unmet_needs() {
    let world = cellars(20).world;
    let told = |world: &World, subject| {
        let links = why(world, subject).into_iter().flat_map(|chain| chain.links);
        links.map(|link| link.text(world)).collect::<Vec<_>>().join("\n")
    };
    let hunger = told(&world, Subject::Colonist(Id::from_index(0)));
    assert!(hunger.contains("has the need hunger (at half speed; fatal at tick 400)"), "{hunger}");

    let mut paying = world.clone();
    paying.apply(&unlock(5, 0, None)).unwrap();
    let bench = paying.influences_at(Id::from_index(0)).into_iter().map(|it| it.describe(&paying));
    assert_eq!(bench.take(1).collect::<Vec<_>>(), ["work at 3× from the perk keen"]);

    let dry =
        scenario::from_text(&CELLARS.replace(r#"(item: "oil", count: 2, at: (6, 2))"#, "")).unwrap().world;
    let oil = told(&dry, Subject::Station(Id::from_index(1)));
    assert!(oil.contains("(a way to make it comes with the perk oily)"), "{oil}");
}

#[test]
fn an_ending_is_undone_by_a_rewind_and_kept_by_a_save() {
    let mut history = History::new(cellars(0).world);
    history.apply(unlock(5, 2, None)).unwrap();
    (0..450).for_each(|_| history.step());
    let (ending, tick) = history.world().state().score.ending.unwrap();
    assert_eq!((ending, history.world().colonist_count()), (Ending::Won, 0));
    for (when, ending) in [(tick - 1, None), (tick, Some(Ending::Won))] {
        history.seek(when, &Progress::default()).unwrap();
        assert_eq!(history.world().ending(), ending);
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cellars.save");
    scenario::save(&cellars(399), &path).unwrap();
    let loaded = after(1, scenario::load(&scenario::Origin::File(path)).unwrap());
    assert_eq!(loaded.world.state().score.ending, Some((Ending::Lost, 400)));
}

#[test]
fn sites_openings_and_perks_are_exported() {
    let mut scenario = cellars(0);
    let site = undercroft::world::Placement::new(Id::from_index(1), Tile::new(3, 1));
    for command in [unlock(5, 0, Some(2)), Command::Place(site), unlock(5, 2, None)] {
        scenario.world.apply(&command).unwrap();
    }
    let (before, copy) =
        (&scenario.world, scenario::from_text(&scenario::to_text(&scenario).unwrap()).unwrap().world);
    let works = |world: &World| {
        let works = world.state().stations.values().filter_map(|it| it.works.as_ref());
        works.map(|it| (it.opens.is_some(), it.crew)).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!((works(&copy), &copy.state().perks), ([(false, 1), (true, 2)].into(), &before.state().perks));
    assert_eq!((copy.defs(), copy.colonist_count()), (before.defs(), 3));
}

#[test]
fn a_faulty_game_is_refused_with_its_line_and_cause() {
    for (good, bad, cause) in [
        ("produced(craft) >= 4", "produced(carft) >= 4", "unknown item `carft`"),
        ("produced(craft) >= 1", "open(Atic)", "unknown room `Atic`"),
        (r#"{"craft": 9}"#, r#"{"craft": 1.5}"#, "whole"),
        ("WorkSpeed(3)", "WorkSpeed(0)", "a factor must be from 0.01 to 100"),
        (r#"Recipe("press")"#, r#"Recipe("pres")"#, "unknown recipe `pres`"),
        (r#"["keen"]"#, r#"["kean"]"#, "unknown perk `kean`"),
        ("crew: 2", "crew: 0", "`crew` must be from 1"),
    ] {
        let line = CELLARS.lines().position(|it| it.contains(good)).unwrap() + 1;
        let error = scenario::from_text(&CELLARS.replace(good, bad)).err().expect(bad).to_string();
        assert!(error.contains(cause) && error.contains(&format!("scenario.ron:{line}:")), "{error}");
    }
}
