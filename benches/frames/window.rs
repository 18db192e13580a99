//! The whole app with its real threads, driven without a display, and the cost of each of its frames.

use std::path::Path;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use eframe::App as _;
use egui::accesskit::{Role, TreeUpdate};
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use undercroft::gui::App;
use undercroft::scenario::{self, Origin};

const SCREEN: Rect = Rect { min: Pos2::ZERO, max: pos2(1920.0, 1080.0) };
/// On the map in each workspace that has a large one.
const ON_THE_MAP: Pos2 = pos2(800.0, 450.0);
/// Over nothing that answers to the pointer.
const ASIDE: Pos2 = pos2(700.0, 2.0);
const FRAME: Duration = Duration::from_micros(16_667);
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone, Copy)]
pub struct Cost {
    pub cpu: Duration,
    /// Spent asleep, which is to say waiting for another thread.
    pub waited: Duration,
    /// Whether it is of the view that the scene is about, and not of the way there.
    pub is_typical: bool,
}

pub struct Window {
    pub app: App,
    /// Of every frame since this was last emptied.
    pub costs: Vec<Cost>,
    ctx: Context,
    opened: Instant,
}

impl Window {
    pub fn open(file: &Path, autosaves: &Path) -> Result<Self, scenario::Error> {
        let (ctx, origin) = (Context::default(), Origin::File(file.into()));
        let setup = eframe::CreationContext::_new_kittest(ctx.clone());
        let app = App::new(&setup, scenario::open(&origin)?, origin, autosaves.into());
        Ok(Self { app, costs: Vec::new(), ctx, opened: Instant::now() })
    }

    /// Builds and tessellates a frame, and sleeps until the next is due.
    pub fn draw(&mut self, events: Vec<Event>) -> Option<TreeUpdate> {
        let time = Some(self.opened.elapsed().as_secs_f64());
        let input = RawInput { screen_rect: Some(SCREEN), time, events, ..RawInput::default() };
        let (began, queued, cpu) = (Instant::now(), time_in_run_queue(), ThreadTime::now());
        let mut output = self.ctx.run_ui(input, |ui| {
            let frame = &mut eframe::Frame::_new_kittest();
            self.app.logic(ui.ctx(), frame);
            self.app.ui(ui, frame);
        });
        drop(self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0));
        let tree = output.platform_output.accesskit_update.take();
        output.drop_without_applying_deltas();
        let (cpu, elapsed) = (cpu.elapsed(), began.elapsed());
        if tree.is_none() {
            let waited = elapsed.saturating_sub(cpu + time_in_run_queue() - queued);
            self.costs.push(Cost { cpu, waited, is_typical: false });
        }
        std::thread::sleep(FRAME.saturating_sub(elapsed));
        tree
    }

    pub fn watch(&mut self, frames: u16) {
        (0..frames).for_each(|_| self.draw_typical(Vec::new()));
    }

    fn draw_typical(&mut self, events: Vec<Event>) {
        self.draw(events);
        self.costs.last_mut().expect("it was just drawn").is_typical = true;
    }

    /// Draws frames until this holds, and returns how long that took.
    pub fn watch_until(&mut self, holds: impl Fn(&App) -> bool) -> Duration {
        let began = Instant::now();
        while !holds(&self.app) {
            assert!(began.elapsed() < PATIENCE, "what was awaited never came");
            self.draw(Vec::new());
        }
        began.elapsed()
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.draw(vec![event(true), event(false)]);
    }

    /// Replaces the text of the field that has the keys.
    pub fn retype(&mut self, text: &str) {
        self.press_with(Modifiers::COMMAND, Key::A);
        self.press(Key::Backspace);
        self.draw(vec![Event::Text(text.into())]);
    }

    /// Clicks the control with this name. Of several, it takes the one farthest right, which is in a menu.
    pub fn click(&mut self, wanted: &str) {
        let is_wanted = |(name, role, _): &(String, Role, Pos2)| name == wanted && *role != Role::Label;
        let control = self.names().into_iter().filter(is_wanted).max_by_key(|(.., pos)| pos.x as u32);
        let (.., pos) = control.unwrap_or_else(|| panic!("there is no `{wanted}` to click"));
        self.draw(vec![Event::PointerMoved(pos), button(pos, true), button(pos, false)]);
        self.draw(vec![Event::PointerMoved(ASIDE)]);
    }

    /// To so many points a tile.
    pub fn zoom(&mut self, scale: f32) {
        self.draw(vec![Event::PointerMoved(ON_THE_MAP)]);
        let [a, b] =
            [(0, 0), (1000, 0)].map(|tile| self.app.map().point_of(tile.into()).expect("it is drawn"));
        self.draw(vec![Event::Zoom(scale * 1000.0 / a.distance(b))]);
    }

    /// Drags the map away and back.
    pub fn pan(&mut self, frames: u16) {
        self.draw(vec![Event::PointerMoved(ON_THE_MAP), button(ON_THE_MAP, true)]);
        for frame in 1..=frames {
            let away = vec2(30.0, 15.0) * f32::from(frame.min(frames - frame));
            self.draw_typical(vec![Event::PointerMoved(ON_THE_MAP + away)]);
        }
        self.draw(vec![button(ON_THE_MAP, false), Event::PointerMoved(ASIDE)]);
    }

    /// What a screen reader finds. The frame that it takes to ask is not counted.
    fn names(&mut self) -> Vec<(String, Role, Pos2)> {
        self.ctx.enable_accesskit();
        let nodes = self.draw(Vec::new()).expect("it was asked for").nodes;
        self.ctx.disable_accesskit();
        let named = nodes.iter().filter_map(|(_, node)| {
            let (name, bounds) = (node.label().or(node.value())?, node.bounds()?);
            let middle = pos2((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0);
            Some((name.to_owned(), node.role(), middle))
        });
        named.collect()
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

/// How long this thread has been ready with no core to run on. Where the system doesn't say, that counts as waiting.
fn time_in_run_queue() -> Duration {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    Duration::from_nanos(figures.split(' ').nth(1).and_then(|it| it.parse().ok()).unwrap_or(0))
}
