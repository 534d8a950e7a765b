//! The Elo scale of the levels, as `benchmarks/search/scale.py` measures it.

use gunbai_core::Spec;

use super::Grade;

const GAMES: [&str; 2] = ["shogi", "chess-battle"];

/// A grade, and its rating in each of [`GAMES`]. Between two rows the scale is straight.
const STEPS: &[(Grade, [u16; 2])] = &[
    (100, [400, 400]),
    (135, [550, 550]),
    (170, [700, 700]),
    (200, [900, 900]),
    (250, [1000, 1000]),
    (300, [1100, 1100]),
    (350, [1300, 1300]),
    (400, [1500, 1500]),
    (450, [1700, 1700]),
    (500, [1900, 1900]),
    (550, [2100, 2100]),
    (600, [2300, 2300]),
    (650, [2500, 2500]),
    (700, [2700, 2700]),
    (750, [2900, 2900]),
    (800, [3100, 3100]),
    (900, [3400, 3400]),
    (1000, [3700, 3700]),
];

pub fn column(spec: &Spec) -> Option<usize> {
    GAMES.iter().position(|&game| game == spec.name)
}

fn steps(spec: &Spec) -> impl Iterator<Item = (Grade, u16)> {
    let column = column(spec).unwrap_or(0);
    STEPS.iter().map(move |&(grade, ratings)| (grade, ratings[column]))
}

pub fn rating(spec: &Spec, grade: Grade) -> u16 {
    interpolate(steps(spec), grade)
}

pub fn grade(spec: &Spec, rating: u16) -> Grade {
    interpolate(steps(spec).map(|(grade, rating)| (rating, grade)), rating)
}

/// The height at `x` of the rising line through `points`, which is level beyond its ends.
fn interpolate(points: impl Iterator<Item = (u16, u16)>, x: u16) -> u16 {
    let mut before = None;
    for (x1, y1) in points {
        if x <= x1 {
            return before.map_or(y1, |(x0, y0): (u16, u16)| {
                y0 + (u32::from(y1 - y0) * u32::from(x - x0) / u32::from(x1 - x0)) as u16
            });
        }
        before = Some((x1, y1));
    }
    before.map_or(0, |(_, y)| y)
}

#[cfg(test)]
mod tests {
    use gunbai_games::Variant;

    use super::*;

    #[test]
    fn every_rating_has_a_grade_and_a_higher_one_is_never_weaker() {
        for spec in Variant::built_in().into_iter().map(Variant::spec) {
            let grades: Vec<Grade> = (0..=u16::MAX).step_by(5).map(|rating| grade(spec, rating)).collect();
            assert!(grades.is_sorted());
            assert_eq!((grades[0], grades[grades.len() - 1]), (100, 1_000));
            for level in (100..=1_000).step_by(100) {
                assert_eq!(grade(spec, rating(spec, level)), level);
            }
        }
    }
}
