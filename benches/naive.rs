//! Prints the milliseconds that the naive scorer takes for one whole tree. `benches/solver.js` runs it.

use std::{hint::black_box, time::Instant};

use guess_four::{lab::Settings, link::Link, solver::naive};

fn main() {
    let link = Link::parse(&std::env::args().find(|argument| argument.starts_with('#')).unwrap_or_default());
    let (Settings { rules, strategies, .. }, started) = (Settings::read(&mut link.reader()), Instant::now());
    black_box(naive::total(rules, strategies[0], &rules.codes()));
    println!("{}", started.elapsed().as_millis());
}
