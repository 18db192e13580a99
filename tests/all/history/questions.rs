use undercroft::analysis::Expr;
use undercroft::history::{Actor, Breakpoint, History, Progress, Tripwires, compare, try_out};

use super::{mine, place, run, seek, switch_off};

#[test]
fn two_branches_part_at_the_first_command_that_changes_anything() {
    let mut history = mine();
    run(&mut history, 200);
    seek(&mut history, 20);
    history.apply(undercroft::world::Command::Switch { station: "S1".into(), on: true }).unwrap();
    run(&mut history, 10);
    history.apply(place(history.world(), "furnace", 6, 6)).unwrap();
    run(&mut history, 270);

    let [main, branch] = history.branches() else { panic!("there are two") };
    let comparison = compare([main, branch], 300, &Progress::default()).unwrap();
    let first = comparison.first.unwrap();
    assert_eq!((first.tick, &*first.differences[0]), (30, "S2 furnace at (6, 6) is only in Branch 1"));
    let bars = comparison.measures.iter().find(|pair| pair.measure == "produced(bar)").unwrap();
    let made = Expr::parse("produced(bar)", history.world()).unwrap().value(history.world());
    assert!(made > 0.0 && bars.values == [0.0, made]);
    assert!(comparison.differences.contains(&format!("Stock of bar: 0 in Main, {made} in Branch 1")));

    let early = compare([main, branch], 29, &Progress::default()).unwrap();
    assert_eq!((early.first, early.differences), (None, vec![]));
}

#[test]
fn a_trial_tells_what_commands_would_do_to_output() {
    let mut history = mine();
    run(&mut history, 50);
    let attempt = |command| try_out(history.world(), &[command], 100, &Progress::default()).unwrap();
    let outcome = attempt(place(history.world(), "furnace", 6, 6));
    assert!(outcome.gain() > 0.0 && outcome.refusals.is_empty());
    assert!(outcome.output.iter().all(|pair| pair.values[0] == 0.0), "only the trial's own output counts");
    let outcome = attempt(switch_off("S7"));
    assert_eq!((outcome.refusals.len(), &*outcome.to_string()), (1, "no change in output"));
}

fn hits(breakpoint: impl Fn(&History) -> Breakpoint) -> Vec<(u64, String)> {
    let mut history = mine();
    history.apply(place(history.world(), "furnace", 4, 3)).unwrap();
    let mut tripwires = Tripwires::new(vec![breakpoint(&history)], history.world());
    let step = |_| {
        history.step();
        tripwires.check(history.world()).map(|hit| (history.now(), hit))
    };
    (0..40).filter_map(step).collect()
}

#[test]
fn a_breakpoint_fires_on_the_change_and_not_while_it_lasts() {
    let when = |history: &History| Breakpoint::When(Expr::parse("tick >= 7", history.world()).unwrap());
    assert_eq!(hits(when), [(7, "tick >= 7 became true".into())]);
    assert_eq!(hits(|_| Breakpoint::Fault), []);
    let texts = |actor| hits(|_| Breakpoint::Change(actor)).into_iter().map(|hit| hit.1).collect::<Vec<_>>();
    assert!(
        texts(Actor::Station("S2".parse().unwrap())).contains(&"S2 went from unstaffed to working".into())
    );
    assert!(texts(Actor::Colonist("C1".parse().unwrap())).contains(&"J2 went from move to work".into()));
    assert_eq!(texts(Actor::Job("J1".parse().unwrap())), ["J1 ended"]);
}

#[test]
fn a_watch_added_late_gets_the_past_that_it_would_have_had() {
    let (mut early, mut late) = (mine(), mine());
    let bars = Expr::parse("produced(bar) + tick", early.world()).unwrap();
    for (history, wait) in [(&mut early, 0), (&mut late, 1500)] {
        history.apply(place(history.world(), "furnace", 6, 6)).unwrap();
        run(history, wait);
        history.watch(std::slice::from_ref(&bars));
        let past = history.branch().sample(&bars, &Progress::default()).unwrap();
        run(history, 700);
        assert!(!history.branch().series[0].has_past());
        history.fill(history.branch().id, &past);
        run(history, 1500 - wait);
    }
    let series = &late.branch().series[0];
    assert!(series.has_past() && (512..=1024).contains(&series.samples().len()));
    assert_eq!(series, &early.branch().series[0]);
}
