//! The editor: the scenario at tick 0 on the map's own canvas, with tools that change its file.

mod compass;
mod marks;
mod pages;
mod pending;
mod placing;
mod script;
mod selecting;
mod side;
mod spawn;
mod tool;

use egui::{CentralPanel, Frame, Key, Panel, Rect, Ui};
use egui_material_icons::icons;

use self::pending::{Pending, Question};
use self::side::Page;
pub use self::tool::key_help;
use self::tool::{Kit, Tool};
use crate::base::Rect as Block;
use crate::gui::drafting::{Drafting, Verdict};
use crate::gui::forms::{Choices, Form};
use crate::gui::map::mode::pressed;
use crate::gui::map::pointer::Pointer;
use crate::gui::map::{MapView, chrome};
use crate::gui::theme::{Roominess, palette};
use crate::gui::view::View;
use crate::gui::{selection, widgets};
use crate::scenario::Draft;
use crate::scenario::format::{File, Map};
use crate::scenario::sketch::{Entry, Piece, Selection, Sketch};
use crate::world::World;

#[derive(Default)]
pub struct Editor {
    pub easel: MapView,
    bench: Bench,
    /// The size of the map that the easel has framed.
    framed: Option<Block>,
}

/// All but the canvas, which lends the pointer to it.
#[derive(Default)]
struct Bench {
    tool: Tool,
    kit: Kit,
    page: Page,
    spawn: spawn::SpawnPage,
    selection: Option<Selection>,
    pending: Option<Pending>,
    copied: Option<Piece>,
    /// Every block of every entry, bottom first.
    places: Vec<(Entry, Block)>,
    /// The versions of the draft and of its verdict that they were found in.
    surveyed: Option<(u64, u64)>,
    /// The entries that have no tiles.
    unplaced: Vec<Entry>,
    /// The version that the editor left. After any other change, entries may have other places in their lists.
    known: u64,
}

/// The draft as this frame began with it, and the way to change it.
struct Desk<'a> {
    drafting: &'a mut Drafting,
    file: &'a File,
    inherited: &'a File,
    verdict: &'a Verdict,
    world: &'a World,
}

impl<'a> Desk<'a> {
    fn choices(&self) -> Choices<'a> {
        Choices { file: self.file, inherited: self.inherited }
    }

    fn form(&self) -> Form<'a> {
        Form { choices: self.choices(), faults: &self.verdict.faults }
    }

    fn sketch<R>(&mut self, label: &str, change: impl FnOnce(&mut Sketch) -> R) -> Option<R> {
        let (inherited, world) = (self.inherited, self.world);
        self.drafting.edit(label, |file| change(&mut Sketch { file, inherited, world }))
    }

    fn copy(&self, selection: &Selection) -> Piece {
        Piece::copy(selection, self.file, self.inherited, self.world.terrain())
    }

    fn select(&self, entry: Entry) -> Selection {
        Selection::of(entry, self.file, self.inherited)
    }
}

impl Editor {
    /// Fills `ui`, and returns the space that the canvas has.
    pub fn show(&mut self, ui: &mut Ui, drafting: &mut Drafting) -> Rect {
        let Some(draft) = drafting.draft().cloned() else { return ui.max_rect() };
        let Some(frame) = drafting.frame.take_if(|_| draft.file().map.is_some()) else {
            return without_map(ui, &draft, drafting);
        };
        let (verdict, bench, map) =
            (drafting.verdict.clone(), &mut self.bench, frame.world.terrain().bounds());
        let desk = &mut Desk {
            drafting,
            file: draft.file(),
            inherited: &verdict.inherited.file,
            verdict: &verdict,
            world: &frame.world,
        };
        bench.catch_up(draft.version(), desk);
        if self.framed.replace(map) != Some(map) {
            self.easel.reset();
        }

        let plain = Frame::new().fill(palette(ui).panel);
        let strip = Panel::left("editor tools").resizable(false).exact_size(chrome::STRIP_WIDTH);
        strip.frame(plain.inner_margin(4)).show(ui, |ui| bench.strip(ui));
        let room = Roominess::of(ui);
        let side = Panel::right(("editor side", room)).frame(plain).default_size(room.between(320.0, 420.0));
        side.size_range(310.0..=560.0).show(ui, |ui| bench.side(ui, desk));

        let (mut nothing, mut commands) = (selection::Selection::default(), Vec::new());
        let view = &mut View::new(&frame, &mut nothing, &mut commands);
        view.reveal_all = true;
        let draws = bench.pending.is_none() && bench.tool.draws();
        let canvas = CentralPanel::no_frame().show(ui, |ui| {
            self.easel.show_easel(ui, view, draws, |ui, pointer| bench.act(ui, pointer, desk));
        });
        bench.known = drafting.draft().map_or(0, Draft::version);
        drafting.frame = Some(frame);
        canvas.response.rect
    }
}

impl Bench {
    fn catch_up(&mut self, version: u64, desk: &Desk) {
        if version != self.known {
            (self.selection, self.pending) = (None, None);
        }
        if self.surveyed.replace((version, desk.verdict.version)) == Some((version, desk.verdict.version)) {
            return;
        }
        let blocks = |entry: Entry| {
            entry.blocks(desk.file, desk.inherited).into_iter().map(move |block| (entry, block))
        };
        self.places = Entry::all(desk.file).flat_map(blocks).collect();
        self.unplaced =
            Entry::all(desk.file).filter(|it| it.bounds(desk.file, desk.inherited).is_none()).collect();
        if let Some(Selection { entries, has_ground: false, .. }) = &self.selection
            && let [only] = entries[..]
        {
            self.selection = Some(desk.select(only));
        }
        self.kit.keep_up(desk);
    }

    fn act(&mut self, ui: &Ui, pointer: &Pointer, desk: &mut Desk) {
        let scene = pointer.scene;
        self.mark(scene, desk);
        let is_escaped = pressed(ui, Key::Escape) && !ui.any_popup_open();
        match self.pending.take() {
            Some(_) if is_escaped => {}
            Some(pending) => self.pending = self.go_on_with(pending, ui, pointer, desk),
            None if is_escaped && self.tool == Tool::Select => self.selection = None,
            None if is_escaped => self.tool = Tool::Select,
            None => {
                let is_removing = self.card(ui, pointer, desk);
                match pointer.gesture(ui) {
                    Some(gesture) => self.use_tool(pointer, gesture, is_removing, desk),
                    None => self.kit.trail.clear(),
                }
                self.selection_keys(ui, desk);
            }
        }
    }
}

/// For a file of definitions alone, and one whose map or definitions are at fault from the start.
fn without_map(ui: &mut Ui, draft: &Draft, drafting: &mut Drafting) -> Rect {
    let has_map = draft.file().map.is_some();
    let why = match drafting.verdict.faults.first() {
        _ if !has_map => "This file holds only definitions.".into(),
        Some(fault) => fault.to_string(),
        None => "Building the map…".into(),
    };
    widgets::empty_state(ui, icons::ICON_MAP, &why);
    if !has_map && ui.vertical_centered(|ui| ui.button("Give it a map")).inner.clicked() {
        drafting.edit("Add a map", |file| file.map = Some(Map::Open(32, 20)));
    }
    ui.max_rect()
}
