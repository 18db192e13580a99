//! The bundled games can be won, and are lost by doing nothing.

mod bot;

use std::collections::BTreeSet;

use rayon::prelude::*;
use undercroft::analysis::Expr;
use undercroft::defs::Looks;
use undercroft::scenario::{self, Origin, Overrides, Setting};
use undercroft::world::{Ending, World};

use self::bot::Ambition;

const DIFFICULTIES: [&str; 3] = ["undercroft-easy", "undercroft", "undercroft-hard"];
const SEEDS: u64 = 20;

fn start(name: &'static str, seed: u64, script: Option<&str>) -> World {
    let settings = script.map(|it| Setting { path: "script".into(), value: it.into() }).into_iter().collect();
    scenario::load_with(&Origin::Bundled(name), &Overrides { seed: Some(seed), settings }).unwrap().world
}

fn to_the_end(mut world: World) -> World {
    while world.ending().is_none() {
        world.step();
    }
    world
}

fn holds(world: &World, text: &str) -> bool {
    Expr::parse(text, world).unwrap().holds(world)
}

/// For each seed that the bot wins, the minutes that it takes at 1×.
fn wins(name: &'static str, ambition: Ambition) -> Vec<u64> {
    let win = |seed| {
        let world = bot::play(start(name, seed, None), ambition);
        world.check().unwrap();
        (world.ending() == Some(Ending::Won)).then_some(world.now() / 600)
    };
    (1..=SEEDS).into_par_iter().filter_map(win).collect()
}

#[test]
fn the_bot_wins_most_normal_games_in_twenty_to_forty_minutes() {
    let mut minutes = wins("undercroft", Ambition::Machines);
    minutes.sort_unstable();
    assert!(minutes.len() >= 14 && (20..40).contains(&minutes[2]), "{minutes:?}");
}

#[test]
fn the_bot_wins_few_hard_games() {
    let minutes = wins("undercroft-hard", Ambition::Machines);
    assert!((1..=7).contains(&minutes.len()), "{minutes:?}");
}

#[test]
fn furniture_alone_wins_most_easy_games_and_few_normal_ones() {
    let [easy, normal] = ["undercroft-easy", "undercroft"].map(|it| wins(it, Ambition::Furniture).len());
    assert!(easy > 10 && normal <= 7, "{easy} and {normal}");
}

#[test]
fn every_step_of_the_main_game_can_be_done() {
    let does_all =
        |seed| bot::play(start("undercroft", seed, None), Ambition::Machines).next_step().is_none();
    assert!((1..=3).any(does_all));
}

#[test]
fn doing_nothing_always_loses() {
    for name in DIFFICULTIES.into_iter().chain(["asteroid", "adrift"]) {
        for seed in 1..=SEEDS {
            assert_eq!(to_the_end(start(name, seed, None)).ending(), Some(Ending::Lost), "{name} {seed}");
        }
    }
}

#[test]
fn each_seed_has_a_map_of_its_own() {
    let walls = |seed| format!("{:?}", start("undercroft", seed, None).terrain());
    assert_eq!((1..=5).map(walls).collect::<BTreeSet<_>>().len(), 5);
}

/// Its script, without the lines that have any of these in them.
fn script(text: &str, left_out: &[&str]) -> String {
    let is_kept =
        |line: &&str| !line.trim().starts_with("//") && !left_out.iter().any(|it| line.contains(it));
    text.lines().filter(is_kept).collect()
}

#[test]
fn the_asteroid_is_beaten_with_belts_and_a_second_furnace() {
    let play = |left_out| {
        to_the_end(start("asteroid", 1, Some(&script(include_str!("asteroid-win.ron"), left_out))))
    };
    let world = play(&[]);
    assert!(holds(&world, "won and refused == 0") && world.next_step().is_none());
    assert!(holds(&play(&["Belt"]), "lost"));
    assert!(holds(&play(&["(12, 5)"]), "lost"));
}

#[test]
fn the_ship_is_saved_by_air_food_and_power_together() {
    for seed in 1..=5 {
        let play = |left_out| {
            to_the_end(start("adrift", seed, Some(&script(include_str!("adrift-win.ron"), left_out))))
        };
        let world = play(&[]);
        assert!(
            holds(&world, "won and colonists == 9 and refused == 0") && world.next_step().is_none(),
            "{seed}"
        );
        for left_out in [&["1800, Place"][..], &["vat"], &["panel", "crank"]] {
            assert!(holds(&play(left_out), "lost"), "{seed} without {left_out:?}");
        }
    }
}

#[test]
fn everything_has_a_label_an_icon_and_a_colour() {
    for name in ["undercroft", "asteroid", "adrift"] {
        let defs = start(name, 1, None).defs().clone();
        let looks: Vec<&Looks> = (defs.goods().map(|(_, it)| &it.looks))
            .chain(defs.needs.values().map(|it| &it.looks))
            .chain(defs.recipes.values().map(|it| &it.looks))
            .chain(defs.stations.values().map(|it| &it.looks))
            .chain(defs.room_kinds.values().map(|it| &it.looks))
            .chain(defs.perks.values().map(|it| &it.looks))
            .collect();
        for it in looks {
            assert!(it.label.is_some() && it.icon.is_some() && it.color.is_some(), "{name}: {it:?}");
        }
    }
}
