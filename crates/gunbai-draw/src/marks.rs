//! The signs for ways of moving, shared by cards, pieces and diagrams.

use gunbai_core::{Action, Path, Pattern};

use crate::svg::{Point, circle, filled, group, stroked};

/// A sign for what a piece may do on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Shoot,
    CaptureOnly,
    MoveOnly,
    Step,
    Leap,
    DoubleMove,
}

impl Mark {
    pub(crate) fn of(pattern: &Pattern) -> Mark {
        let leaps = stride(pattern) > 1 || pattern.path == Path::Leap && pattern.range > 1;
        match pattern.action {
            Action::Shoot => Mark::Shoot,
            Action::Capture => Mark::CaptureOnly,
            Action::Move => Mark::MoveOnly,
            Action::DoubleMove => Mark::DoubleMove,
            Action::MoveOrCapture if leaps => Mark::Leap,
            Action::MoveOrCapture => Mark::Step,
        }
    }

    pub(crate) fn colour(self) -> &'static str {
        match self {
            Mark::Shoot => "#e06c00",
            Mark::CaptureOnly => "#c62828",
            Mark::MoveOnly | Mark::Step => "#2e7d4f",
            Mark::Leap => "#1f66b8",
            Mark::DoubleMove => "#7b3fb0",
        }
    }

    /// The sign, about as large as a dot of `radius`.
    pub(crate) fn draw(self, (x, y): Point, radius: f32, colour: &str) -> String {
        let origin = (0.0, 0.0);
        let sign = match self {
            Mark::Shoot => stroked(&(circle(origin, 14.0) + "M-19 0h8M19 0h-8M0-19v8M0 19v-8"), colour, 3.2),
            Mark::CaptureOnly => stroked("M-8-8L8 8M8-8L-8 8", colour, 4.5),
            Mark::MoveOnly => stroked(&circle(origin, 7.0), colour, 3.4),
            Mark::Step => filled(&circle(origin, 10.0), colour),
            Mark::Leap => filled("M0-14L12 0L0 14L-12 0z", colour),
            Mark::DoubleMove => {
                stroked(&circle(origin, 13.0), colour, 3.0) + &filled(&circle(origin, 7.0), colour)
            }
        };
        group(&format!("translate({x:.1} {y:.1}) scale({:.2})", radius / 10.0), &sign)
    }
}

/// How many squares one step of `pattern` covers.
pub(crate) fn stride(pattern: &Pattern) -> u8 {
    pattern.right.unsigned_abs().max(pattern.forward.unsigned_abs())
}

/// The direction of `pattern` in degrees, clockwise from forward.
pub(crate) fn bearing(pattern: &Pattern) -> f32 {
    f32::from(pattern.right).atan2(f32::from(pattern.forward)).to_degrees().rem_euclid(360.0)
}

/// An arrowhead that points along `bearing`, about as large as a dot of `radius`.
pub(crate) fn arrowhead((x, y): Point, bearing: f32, radius: f32, colour: &str) -> String {
    let transform = format!("translate({x:.1} {y:.1}) rotate({bearing:.0}) scale({:.2})", radius / 10.0);
    group(&transform, &filled("M0-16L14 13L0 7L-14 13z", colour))
}
