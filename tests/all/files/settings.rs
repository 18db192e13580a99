//! `--set` and `--seed` give the world that editing the file would.

use undercroft::scenario::{self, Error, Origin, Overrides, Scenario};

use super::{Folder, SHOP, assert_says, load};

fn set(text: &str, settings: &[&str]) -> Result<Scenario, Error> {
    let folder = Folder::with(&[("shop.ron", SHOP), ("it.ron", text)]);
    let settings = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    scenario::load_with(&Origin::File(folder.path("it.ron")), &Overrides { seed: None, settings })
}

#[test]
fn a_setting_is_the_same_as_an_edit() {
    for (setting, before, after) in [
        ("recipes.forge.ticks=15", "ticks: 60", "ticks: 15"),
        ("recipes.forge.seconds = 1.5", "ticks: 60", "ticks: 15"),
        ("recipes.forge.inputs.iron=2", r#""iron": 1"#, r#""iron": 2"#),
        ("stations.bench.priority=-3", "stand:", "priority: -3, stand:"),
        ("stations.bench.input_cap.wood=1_000", "stand:", r#"input_cap: {"wood": 1000}, stand:"#),
        ("stations.bench.stand=(1, 0)", "stand: (0, 1)", "stand: (1, 0)"),
        ("stations.bench.stand=None", "stand: (0, 1), ", ""),
        ("stations.bench.slots={}", r#""iron": (-1, 0), "wood": (0, -1)"#, ""),
        ("policy.reach=3", "map:", "policy: (reach: 3), map:"),
        ("clock=(start_hour: 3)", "map:", "clock: (start_hour: 3), map:"),
        ("seed=18446744073709551615", "map:", "seed: 18446744073709551615, map:"),
        ("map=Open(12, 8)", "Open(9, 7)", "Open(12, 8)"),
        ("map.0=12", "Open(9, 7)", "Open(12, 7)"),
        ("stock.1.count=5", "count: 2, at: (8", "count: 5, at: (8"),
        ("colonists.Ada.count=3", r#""Ada")"#, r#""Ada", count: 3)"#),
        (r#"colonists.0.never=["haul"]"#, r#""Ada")"#, r#""Ada", never: ["haul"])"#),
        ("placed.0.name=top bench", "(4, 3)", r#"(4, 3), name: "top bench""#),
        ("placed.0.name=7", "(4, 3)", r#"(4, 3), name: "7""#),
        ("script=[(5, Wall(at: (7, 0)))]", "map:", "script: [(5, Wall(at: (7, 0)))], map:"),
    ] {
        assert!(SHOP.contains(before));
        let edited = load(&SHOP.replace(before, after));
        assert_eq!(set(SHOP, &[setting]).unwrap().world.snapshot(), edited.world.snapshot(), "{setting}");
    }
}

#[test]
fn a_setting_reaches_included_definitions_and_names_with_dots() {
    let text = r#"(include: ["shop.ron"], recipes: {"v1.2": (ticks: 1)}, map: Generated(kind: "offgrid"))"#;
    let world =
        set(text, &["recipes.forge.ticks=7", "recipes.v1.2.ticks=8", "map.size=(50, 30)"]).unwrap().world;
    assert!(world.defs().recipes.values().map(|recipe| recipe.ticks.floor()).eq([7, 8]));
    assert_eq!(world.terrain().width(), 50);
}

#[test]
fn a_wrong_setting_is_an_error_that_names_it() {
    for (setting, cause) in [
        ("recipes.froge.ticks=1", "did you mean `forge`?"),
        ("recipes.forge.tikcs=1", "did you mean `ticks`?"),
        ("recipes.forge.inputs.irno=1", "did you mean `iron`?"),
        ("recipes.forge.ticks=soon", "expected a number"),
        ("recipes.forge.ticks=0", "takes no time"),
        ("recipes.forge.jitter=999", "must be from 0 to"),
        ("policy.flow=Shove", "`Push` or `Pull`"),
        ("policy.reach=-1", "expected a whole number"),
        ("stock.2.count=1", "no entry 2 in a list of 2"),
        ("colonists.Aad.count=1", "did you mean `Ada`?"),
        ("seed.x=1", "there is no `x`"),
        ("include=[]", "before any value is set"),
    ] {
        let error = set(SHOP, &[setting]).err().expect(setting);
        assert_says(&error, cause);
        assert_says(&error, setting);
    }
}
