//! A street of private rooms, in which every colonist is a crew of its own.

use undercroft::analysis::check::check;
use undercroft::analysis::why::{Subject, why};
use undercroft::base::Tile;
use undercroft::world::World;

use super::{after, world};

/// More than are ever listed one by one.
const HOUSES: usize = 20;

/// Each house is three tiles wide, and its door is for its owner alone. `placed` has the first ids, and then
/// each house has a station of the kind that `kind` gives it.
fn street(placed: &str, kind: impl Fn(usize) -> &'static str, more: &str) -> World {
    let each = |entry: &dyn Fn(usize) -> String| (0..HOUSES).map(entry).collect::<String>();
    let rows = ["...#", "...#", "#+##", "....", "....", "...."].map(|row| row.repeat(HOUSES));
    let stations = each(&|n| format!("(kind: {:?}, at: ({}, 0)),", kind(n), 4 * n));
    let doors = each(&|n| format!(r#"(at: ({}, 2), allow: ["owner {n}"]),"#, 4 * n + 1));
    let owners = each(&|n| format!(r#"(at: ({}, 1), name: "owner {n}"),"#, 4 * n + 2));
    world(&format!(
        "map: Drawn({rows:?}), placed: [{placed} {stations}], doors: [{doors}], colonists: [{owners}], {more}"
    ))
}

fn roots(world: &World, subject: impl Into<Subject>) -> Vec<String> {
    let chains = why(world, subject.into()).into_iter();
    chains.map(|chain| format!("{} {}", chain.root.reason.name(), chain.root.subject.name(world))).collect()
}

fn faults(world: &World) -> Vec<String> {
    check(world).0.into_iter().map(|fault| format!("{} {}", fault.code.name(), fault.subject)).collect()
}

#[test]
fn a_station_in_the_street_draws_on_every_house() {
    let street = street(r#"(kind: "pot", at: (0, 5)),"#, |_| "drill", "");
    let drills: Vec<_> = (2..=HOUSES + 1).map(|n| format!("too_slow S{n}")).collect();
    assert_eq!(roots(&street, street.station_named("S1").unwrap()), drills);
    assert_eq!(faults(&street), [""; 0]);
}

#[test]
fn a_station_in_a_house_draws_on_the_whole_street() {
    let drills: String = (0..HOUSES).map(|n| format!(r#"(kind: "drill", at: ({}, 5)),"#, 2 * n)).collect();
    let street = street(&drills, |n| if n == 0 { "drill" } else { "pot" }, "");
    let in_the_street: Vec<_> = (1..=HOUSES).map(|n| format!("too_slow S{n}")).collect();
    assert_eq!(roots(&street, street.station_named(&format!("S{}", 2 * HOUSES)).unwrap()), in_the_street);
    assert_eq!(faults(&street), [""; 0]);
}

#[test]
fn goods_pass_from_house_to_house_only_through_a_zone() {
    let kind = |n| if n == 7 { "pot" } else { "drill" };
    let apart = street("", kind, "");
    let pot = apart.station_named("S8").unwrap();
    assert_eq!(roots(&apart, pot)[0], "no_path S8");
    assert!(why(&apart, pot.into())[0].links.iter().any(|it| it.subject == Subject::Door(Tile::new(1, 2))));

    let sharing = street("", kind, "zones: [(from: (0, 5), to: (3, 5))]");
    assert_eq!(roots(&sharing, pot).len(), HOUSES - 1);
    assert!(!roots(&sharing, pot).iter().any(|root| root.starts_with("no_path")));
    assert_eq!((faults(&apart), faults(&sharing)), (vec!["no_path S8".to_owned()], Vec::new()));
}

#[test]
fn only_the_owner_of_an_empty_house_is_shut_out_of_a_need() {
    let needs = r#"needs: {"hunger": (hours: [1])}"#;
    assert_eq!(faults(&street("", |_| "throne", needs)), [""; 0]);
    let street = after(30, street("", |n| if n == 7 { "drill" } else { "throne" }, needs));
    assert_eq!(faults(&street), ["no_path S1"]);
    for (n, (id, _)) in street.state().colonists.iter().enumerate() {
        assert_eq!(roots(&street, id).contains(&"no_path S1".to_owned()), n == 7, "owner {n}");
    }
}
