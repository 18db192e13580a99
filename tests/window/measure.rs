//! The pages Actual, Plots, Policies and Sweep.

use egui::{Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use undercroft::history::Progress;
use undercroft::history::sweep::{Plan, Results, Sweep};
use undercroft::scenario::{self, Origin};
use undercroft::world::Flow;

use crate::harness::{SHOP, Window};

fn page(name: &str, ticks: u64) -> Window {
    let mut window = Window::open(SHOP);
    window.step(ticks);
    window.press(Key::F3);
    window.click(name);
    window
}

impl Window {
    /// Returns what was written.
    fn export(&mut self, button: &str, name: &str) -> String {
        self.click(button);
        self.type_in("Path", &self.path(name).display().to_string());
        self.click("Export");
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The point that is so far across and down a drawing, from 0 to 1.
    fn point_in(&self, drawing: &str, x: f32, y: f32) -> Pos2 {
        self.harness.get_by_label_contains(drawing).rect().lerp_inside(vec2(x, y))
    }

    fn click_point(&mut self, pos: Pos2, button: PointerButton) {
        self.harness.hover_at(pos);
        self.harness.step();
        for pressed in [true, false] {
            self.harness.event(egui::Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.settle();
        self.settle();
    }

    fn run_sweep(&mut self) {
        self.click("Run sweep");
        while !self.says("Run sweep") {
            self.harness.step();
        }
        self.settle();
    }
}

#[test]
fn actual_measures_the_run_and_keeps_up_with_it() {
    let mut window = page("Actual", 0);
    window.assert_says("Let some time pass");
    window.step(600);
    window.assert_says("0 to 600");
    window.assert_says("Working 20%");
    let csv = window.export("Export CSV", "report.csv");
    assert!(csv.contains("items,axe,actual,2\n") && csv.contains("items,axe,capacity,10\n"), "{csv}");
    window.step(680);
    window.click("Last day");
    window.assert_says("680 to 1,280");
    window.assert_says("Idle 100%");
}

#[test]
fn a_plot_takes_a_span_by_dragging_and_goes_to_a_tick_on_a_click() {
    let mut window = page("Plots", 400);
    window.click("Stock");
    window.assert_says("Plot of stock: 3 lines");
    window.click("Iron");
    window.assert_says("Plot of stock: 2 lines");

    let [from, to] = [0.25, 0.75].map(|x| window.point_in("Plot of stock", x, 0.5));
    window.click_point(from, PointerButton::Primary);
    assert_eq!(window.world().now(), 100);
    window.harness.drag_at(from);
    window.harness.hover_at(to);
    window.harness.drop_at(to);
    window.settle();
    let csv = window.export("Export CSV", "plot.csv");
    assert!(
        csv.starts_with("tick,stock(iron),stock(wood),stock(axe)\n100,") && csv.ends_with("\n300,0,0,2\n"),
        "{csv}"
    );
}

#[test]
fn policies_are_compared_in_one_click_and_one_is_adopted() {
    let mut window = page("Policies", 0);
    window.click("Compare");
    window.assert_says("Made: axe");
    assert_eq!(window.world().now(), 0);
    window.click("Adopt Pull, Nearest");
    assert_eq!(window.world().state().policy.flow, Flow::Pull);
}

fn shop_sweep(window: &Window) -> Results {
    let axes =
        ["recipes.forge.ticks=30,60,90,120", "policy.reach=5,50"].map(|axis| axis.parse().unwrap()).into();
    let plan = Plan { axes, seeds: 5, warm_up: 600, ticks: 1800, measures: vec!["stock(axe)".into()] };
    let origin = Origin::File(window.path("world.ron"));
    Sweep::new(scenario::load(&origin).unwrap(), origin, plan).unwrap().run(&Progress::default()).unwrap()
}

#[test]
fn a_click_on_a_sweep_opens_that_very_run() {
    let mut window = page("Sweep", 0);
    window.click("Add a value to vary");
    window.type_in("Path 2", "rea pol");
    window.click("policy.reach");
    window.type_in("Values 2", "5, 50");
    window.type_in("Measure 1", "stock(axe)");
    window.run_sweep();
    let results = shop_sweep(&window);
    let is_open = |window: &Window, run: usize| {
        (window.world().now(), window.world().hash()) == (2400, results.readings[run].hash)
    };

    window.click_point(window.point_in("Heat map of", 0.6, 0.75), PointerButton::Primary);
    window.assert_says("Tool shop: recipes.forge.ticks=90, policy.reach=50, seed 1");
    assert!(is_open(&window, 5 * 5));
    window.click_point(window.point_in("Heat map of", 0.1, 0.25), PointerButton::Secondary);
    window.click("Open seed 4 (2)");
    window.settle();
    assert!(is_open(&window, 3));

    window.click("Table");
    window.click("Open recipes.forge.ticks=60, policy.reach=5");
    window.settle();
    assert!(is_open(&window, 2 * 5));
    window.click("Lines");
    window.click_point(window.point_in("Lines of", 0.95, 0.5), PointerButton::Primary);
    assert!(is_open(&window, 6 * 5));

    window.run_sweep();
    assert_eq!(window.export("Export JSON", "sweep.json"), format!("{}\n", results.json()));
    assert_eq!(window.export("Export CSV", "sweep.csv").lines().count(), 9);
    window.click("Back to the scenario");
    assert_eq!(window.world().hash(), scenario::from_text(SHOP).unwrap().world.hash());
    window.assert_says("Heat map of stock(axe)");
}

#[test]
fn a_sweep_reports_a_bad_value_and_can_be_cancelled() {
    let mut window = page("Sweep", 0);
    window.type_in("Values 1", "1,,2");
    window.assert_says("a value is missing");
    window.type_in("Values 1", "1, 0");
    window.run_sweep();
    window.assert_says("after setting `recipes.forge.ticks=0`");
    window.type_in("Values 1", "1..20000");
    window.click("Run sweep");
    window.click("Cancel");
    assert!(window.says("100,000 runs") && !window.says("Export CSV"));
}
