//! The Elo scale of the levels, as `benchmarks/search/scale.py` measures it.

use gunbai_core::Spec;

use super::Grade;

const GAMES: [&str; 2] = ["shogi", "chess-battle"];

/// A grade, and its rating in each of [`GAMES`]. Between two rows the scale is straight.
const STEPS: &[(Grade, [u16; 2])] = &[
    (100, [100, 100]),
    (118, [310, 150]),
    (135, [500, 220]),
    (152, [720, 360]),
    (170, [920, 540]),
    (182, [1040, 730]),
    (192, [1200, 910]),
    (200, [1440, 1210]),
    (300, [1820, 1580]),
    (400, [2190, 1910]),
    (450, [2410, 2240]),
    (500, [2520, 2400]),
    (550, [2680, 2650]),
    (600, [2860, 2880]),
    (650, [3060, 3170]),
    (700, [3240, 3370]),
    (750, [3520, 3680]),
    (800, [3690, 3800]),
    (850, [3850, 3870]),
    (900, [3960, 4040]),
    (933, [4540, 4380]),
    (967, [4870, 4540]),
    (1000, [4970, 4700]),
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
