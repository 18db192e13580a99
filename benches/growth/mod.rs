//! Times some work at one size and at ten times that, in milliseconds of CPU time.

use std::hint::black_box;

use cpu_time::ProcessTime;

/// The least of three tries, or of fewer once they have taken a second.
pub fn least<R>(mut work: impl FnMut() -> R) -> f64 {
    let (start, mut least) = (ProcessTime::now(), f64::MAX);
    for _ in (0..3).take_while(|_| start.elapsed().as_secs() == 0) {
        let began = ProcessTime::now();
        let made = black_box(work());
        least = least.min(began.elapsed().as_secs_f64() * 1000.0);
        drop(made);
    }
    least
}

/// Words on the command line choose the rows that have them in their names.
pub fn is_wanted(row: &str) -> bool {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    words.is_empty() || words.iter().any(|word| row.contains(word))
}

pub fn heading(columns: &[&str]) {
    println!("{:<20}{}", "ms", String::from_iter(columns.iter().map(|column| format!("{column:>10}"))));
}

/// Prints what `times` gives for `size` and for ten times that, and the ratios, which should be near 10.
pub fn compare<const N: usize>(name: &str, size: usize, times: impl Fn(usize) -> [f64; N]) {
    let row = |title: String, cells: [f64; N]| {
        println!("{title:<20}{}", cells.map(|cell| format!("{cell:>10.1}")).concat());
    };
    if is_wanted(name) {
        let [small, large] = [size, 10 * size].map(&times);
        row(format!("{name} {size}"), small);
        row(format!("{name} {}", 10 * size), large);
        row("  ratio".into(), std::array::from_fn(|column| large[column] / small[column]));
    }
}

pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + ",\n").collect()
}

/// A scenario with as many items as recipes, and a kind of station for every ten.
pub fn recipes(count: usize) -> String {
    let items = lines(count, |n| format!(r#""item {n}": ()"#));
    let recipes = lines(count, |n| {
        format!(r#""make {n}": (ticks: 9, inputs: {{"item {}": 2}}, outputs: {{"item {n}": 1}})"#, n / 2)
    });
    let stations = lines(count / 10, |n| {
        format!(r#""shop {n}": (recipes: [{}])"#, lines(10, |own| format!(r#""make {}""#, 10 * n + own)))
    });
    format!("(items: {{{items}}}, recipes: {{{recipes}}}, stations: {{{stations}}}, map: Open(80, 50))")
}
