//! The chart of messages by the minute.

use jiff::SignedDuration;

use super::plot::{Place, Plot, Shape};
use super::scale::{Counts, Times, round_time};
use crate::cli::review::case::Case;
use crate::cli::review::words::clock::length;
use crate::cli::review::words::facts;
use crate::cli::review::words::phrase::amount;

pub struct Chart {
    pub plot: Plot,
    pub caption: Vec<String>,
}

pub fn chart(case: &Case, times: &Times) -> Chart {
    let step = round_time(times.seconds(), 300).max(60);
    // The messages and the votes of each column.
    let mut columns = vec![(0, 0); usize::try_from((times.seconds() + step - 1) / step).unwrap_or(0)];
    let mut outside = 0;
    for minute in &case.review.facts.minutes {
        let column = usize::try_from((minute.start.as_second() - times.0.start).div_euclid(step));
        match column.ok().and_then(|column| columns.get_mut(column)) {
            Some(column) => *column = (column.0 + minute.messages, column.1 + minute.counted),
            None => outside += minute.messages,
        }
    }
    let counts = Counts::up_to(columns.iter().map(|column| column.0).max().unwrap_or(0), 4);
    let edge = |column: usize| Place((column as f64 * step as f64 / times.seconds() as f64).min(1.0));
    let area = |class, height: fn(&(u64, u64)) -> u64| {
        let tops = columns.iter().map(|column| counts.place(height(column))).enumerate();
        let outline = tops.flat_map(|(column, top)| [(edge(column), top), (edge(column + 1), top)]);
        Shape::line(class, [(Place(0.0), Place(1.0))].into_iter().chain(outline).chain([(Place(1.0), Place(1.0))]))
    };

    let plot = Plot {
        class: "low",
        description: "Column chart of the messages over time. Its main figures are in the caption.".into(),
        x: times.axis(&case.clock),
        y: counts.axis(format!("Messages every {}", length(SignedDuration::from_secs(step)).trim_start_matches("1 "))),
        moments: times.window(case),
        shapes: vec![area("area all", |column| column.0), area("area counted", |column| column.1)],
        ..Plot::default()
    };
    let caption = [
        columns.iter().any(|(all, counted)| all > counted).then(|| "Dark: counted. Light: not counted.".into()),
        facts::traffic(case),
        (outside > 0)
            .then(|| format!("The chart leaves out {} far from the others in time.", amount(outside, "message"))),
    ];
    Chart { plot, caption: caption.into_iter().flatten().collect() }
}
