//! A chart, before it is set as SVG. Places are fractions of its frame, so that it fits any width while its letters
//! keep their size.

use std::fmt::{self, Write};

/// A fraction of the frame: from its left edge, or from its top. It prints as a percentage.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Place(pub f64);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}%", 100.0 * self.0)
    }
}

#[derive(Default)]
pub struct Plot {
    /// Its classes in the style sheet.
    pub class: &'static str,
    /// What a screen reader says in its place.
    pub description: String,
    pub x: Axis,
    pub y: Axis,
    /// From where to where the frame is grey.
    pub shades: Vec<(Place, Place)>,
    /// Upright lines, each with what happened then.
    pub moments: Vec<Label>,
    /// The first is drawn first, and so lies below the others.
    pub shapes: Vec<Shape>,
    /// Names at the right edge, each beside what it names.
    pub labels: Vec<Label>,
    /// How many letters of those there is room for.
    pub margin: usize,
}

#[derive(Default)]
pub struct Axis {
    pub title: String,
    pub ticks: Vec<Label>,
}

pub struct Label {
    pub at: Place,
    /// Where the thing is that it names, if it had to make way for another label.
    pub target: Place,
    pub text: String,
    /// A second line.
    pub detail: String,
    pub class: String,
}

impl Label {
    pub fn new(at: Place, text: String, class: impl Into<String>) -> Self {
        Self { at, target: at, text, detail: String::new(), class: class.into() }
    }
}

/// A path in a square of 1,000, which is stretched over the frame.
pub struct Shape {
    pub class: String,
    pub path: String,
}

impl Shape {
    pub fn line(class: impl Into<String>, points: impl IntoIterator<Item = (Place, Place)>) -> Self {
        Self::new(class.into(), points, |first| if first { "M" } else { " " }, "")
    }

    pub fn dots(class: impl Into<String>, points: impl IntoIterator<Item = (Place, Place)>) -> Self {
        // A line of next to no length, with round ends, stays round however the square is stretched.
        Self::new(class.into(), points, |_| "M", "h.1")
    }

    fn new(
        class: String,
        points: impl IntoIterator<Item = (Place, Place)>,
        before: fn(bool) -> &'static str,
        after: &str,
    ) -> Self {
        let mut path = String::new();
        for (Place(x), Place(y)) in points {
            // Writing to a string cannot fail.
            let _ = write!(path, "{}{:.0} {:.0}{after}", before(path.is_empty()), 1000.0 * x, 1000.0 * y);
        }
        Self { class, path }
    }
}

/// Moves `labels`, which are in order from the top, until they are `gap` apart and all in the frame.
pub fn spread(labels: &mut [Label], gap: f64) {
    // With its own room taken out of each place, the labels need only be in order. The mean of the highest place
    // above and the lowest below is, and shares a move between those who make way for each other.
    let room = |count: usize| gap * count as f64;
    let wanted: Vec<_> = labels.iter().enumerate().map(|(above, label)| label.target.0 - room(above)).collect();
    let last = (1.0 - gap / 3.0 - room(labels.len().saturating_sub(1))).max(0.0);
    for (above, label) in labels.iter_mut().enumerate() {
        let down = wanted[..=above].iter().copied().fold(f64::MIN, f64::max);
        let up = wanted[above..].iter().copied().fold(f64::MAX, f64::min);
        label.at = Place(down.midpoint(up).clamp(0.0, last) + room(above));
    }
}
