//! The time that the map takes to lay out and tessellate a frame, from the whole world to a close view.
//!
//! `cargo bench --bench map -- FILE…`; with no files it takes a small world and three large ones.

#[path = "ticks/worlds.rs"]
mod worlds;

use std::time::{Duration, Instant};

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use undercroft::gui::frame::Frame;
use undercroft::gui::map::MapView;
use undercroft::gui::selection::Selection;
use undercroft::gui::view::View;
use undercroft::gui::{looks, theme};
use undercroft::scenario::{self, Origin, Scenario};

const SCREEN: Rect = Rect { min: Pos2::ZERO, max: pos2(1500.0, 850.0) };
/// Enough for colonists to be on their way and belts to be loaded.
const WARM_UP_TICKS: u32 = 100;
const FRAMES: u16 = 21;

struct Screen {
    ctx: Context,
    map: MapView,
    frame: Frame,
}

impl Screen {
    /// The time taken, and the triangles made.
    fn draw(&mut self, events: Vec<Event>) -> (Duration, usize) {
        let start = Instant::now();
        let input = RawInput { screen_rect: Some(SCREEN), events, ..RawInput::default() };
        let mut output = self.ctx.run_ui(input, |ui| {
            self.map.show(ui, &mut View::new(&self.frame, &mut Selection::default(), &mut Vec::new()));
        });
        let meshes = self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0);
        let elapsed = start.elapsed();
        output.drop_without_applying_deltas();
        let triangles = meshes.iter().map(|mesh| match &mesh.primitive {
            egui::epaint::Primitive::Mesh(mesh) => mesh.indices.len() / 3,
            egui::epaint::Primitive::Callback(_) => 0,
        });
        (elapsed, triangles.sum())
    }

    fn scale(&self) -> f32 {
        let [a, b] =
            [(0, 0), (1000, 0)].map(|tile| self.map.point_of(tile.into()).expect("it has been drawn"));
        a.distance(b) / 1000.0
    }

    /// Draws a pan there and back, and returns its frames from the quickest to the slowest.
    fn pan(&mut self) -> Vec<(Duration, usize)> {
        let pos = SCREEN.center();
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.draw(vec![button(true)]);
        let moved =
            |frame: u16| Event::PointerMoved(pos + vec2(20.0, 10.0) * f32::from(frame.min(FRAMES - frame)));
        let mut frames: Vec<_> = (1..=FRAMES).map(|frame| self.draw(vec![moved(frame)])).collect();
        self.draw(vec![button(false)]);
        frames.sort();
        frames
    }
}

fn main() -> Result<(), scenario::Error> {
    let files = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let mut scenarios =
        files.map(|file| scenario::load(&Origin::File(file.into()))).collect::<Result<Vec<_>, _>>()?;
    if scenarios.is_empty() {
        scenarios.push(scenario::load(&Origin::Bundled("colony"))?);
        for (name, text) in [
            ("Town of 10,000", worlds::town(worlds::Town::Plain, 10_000)),
            ("Factory of 1,000 cells", worlds::factory(1000, true)),
            ("Offgrid of 4,096", r#"(map: Generated(kind: "offgrid", size: (4096, 4096)))"#.into()),
        ] {
            scenarios.push(Scenario { name: name.into(), ..scenario::from_text(&text)? });
        }
    }
    println!("{:<24} {:>12} {:>10} {:>10} {:>10}", "world", "points/tile", "median", "slowest", "triangles");
    for mut scenario in scenarios {
        (0..WARM_UP_TICKS).for_each(|_| scenario.world.step());
        let mut screen =
            Screen { ctx: Context::default(), map: MapView::default(), frame: Frame::new(scenario.world) };
        theme::install(&screen.ctx);
        looks::install(&screen.ctx);
        screen.draw(vec![Event::PointerMoved(SCREEN.center())]);
        let fitted = screen.scale();
        for scale in
            [fitted].into_iter().chain([4.5, 9.5, 18.0, 40.0].into_iter().filter(|&scale| scale > fitted))
        {
            screen.draw(vec![Event::Zoom(scale / screen.scale())]);
            let frames = screen.pan();
            let ((median, triangles), (slowest, _)) = (frames[frames.len() / 2], frames[frames.len() - 1]);
            println!(
                "{:<24} {:>12.1} {median:>10.1?} {slowest:>10.1?} {triangles:>10}",
                scenario.name,
                screen.scale()
            );
        }
    }
    Ok(())
}
