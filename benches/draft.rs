//! What one edit of a large scenario costs. `docs/editor.md` has the figures.
//!
//! Only `edit` runs on the window's thread. Four times the recipes should cost four times as much.

use std::time::Instant;

use undercroft::scenario::{Draft, Section};

fn scenario(recipes: usize) -> String {
    let lines = |line: &dyn Fn(usize) -> String| (0..recipes).map(line).collect::<String>();
    let items = lines(&|n| format!("        \"item {n}\": (),\n"));
    let recipes = lines(&|n| {
        let (first, second) = (n / 2, n / 3);
        format!(
            "        \"make {n}\": (ticks: 9, inputs: {{\"item {first}\": 2}}, outputs: {{\"item {second}\": 1}}), // {n}\n"
        )
    });
    format!(
        "(\n    items: {{\n{items}    }},\n    recipes: {{\n{recipes}    }},\n    map: Open(80, 50),\n)\n"
    )
}

fn milliseconds<R>(work: impl FnOnce() -> R) -> f64 {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed().as_secs_f64() * 1000.0
}

fn main() {
    println!("recipes      edit      text     build    rename  (ms, the least of 5)");
    for recipes in [750, 3000, 12_000] {
        let mut draft = Draft::from_text(&scenario(recipes)).expect("it is well formed");
        let mut least = [f64::INFINITY; 4];
        for round in 0..5 {
            let (old, new) = (format!("item {round}"), format!("renamed {round}"));
            let times = [
                milliseconds(|| draft.edit("Time", |file| file.recipes[round].ticks = Some(3.into()))),
                milliseconds(|| draft.text().len()),
                milliseconds(|| draft.build().expect("it is sound")),
                milliseconds(|| {
                    draft.rename(Section::Items, &old, &new, &Default::default()).expect("it is free")
                }),
            ];
            least = std::array::from_fn(|column| least[column].min(times[column]));
        }
        println!("{recipes:>7}{}", least.map(|time| format!("{time:>10.1}")).concat());
    }
}
