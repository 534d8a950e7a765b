//! How a piece moves: the entries of `moves`.

use gunbai_core::{Action, Pattern};

use super::Node;
use crate::DefinitionError;

/// Squares to the right and forward, as the piece's owner sees them.
pub(crate) type Vector = (i8, i8);

/// Clockwise from straight ahead, so that neighbours are 45 degrees apart.
pub(crate) const COMPASS: [Vector; 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// Each name with its points of the [`COMPASS`], the first as the lowest bit.
const DIRECTIONS: [(&str, u8); 15] = [
    ("all", 0b1111_1111),
    ("orthogonal", 0b0101_0101),
    ("diagonal", 0b1010_1010),
    ("vertical", 0b0001_0001),
    ("sideways", 0b0100_0100),
    ("forward-diagonal", 0b1000_0010),
    ("back-diagonal", 0b0010_1000),
    ("forward", 1),
    ("forward-right", 1 << 1),
    ("right", 1 << 2),
    ("back-right", 1 << 3),
    ("back", 1 << 4),
    ("back-left", 1 << 5),
    ("left", 1 << 6),
    ("forward-left", 1 << 7),
];

const FORMS: [&str; 6] = ["step", "slide", "leap", "shoot", "double", "like"];
const OPTIONS: [&str; 7] = ["range", "toward", "only", "over_friends", "route", "from", "straight"];
const MOST_ENTRIES: usize = 16;
const MOST_LINES: usize = 128;

/// One line along which a piece acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ray {
    pub vector: Vector,
    pub range: u8,
    pub action: Action,
    /// How many of its own side's pieces it may pass.
    pub friends: u8,
    /// The number of single steps that a leap is made of, if it can be blocked.
    pub route: Option<u8>,
    /// Whether it needs to start on a light square, or on a dark one.
    pub from_light: Option<bool>,
}

/// All that a piece can do.
#[derive(Clone, Debug, Default)]
pub(crate) struct Movement {
    pub lines: Vec<Ray>,
    /// The first and second step of each double move.
    pub doubles: Vec<(Vector, Vector)>,
}

impl Ray {
    fn leap(vector: Vector) -> Ray {
        Ray { vector, range: 1, action: Action::MoveOrCapture, friends: 0, route: None, from_light: None }
    }

    /// The squares passed on each route: single steps with at most one bend, of 45 or 90 degrees.
    pub fn routes(&self) -> Vec<Vec<Vector>> {
        let steps = self.route.unwrap_or(0);
        let mut routes = Vec::new();
        for (first, bend) in (0..8).flat_map(|first| [0, 1, 2, 6, 7].map(|bend| (first, bend))) {
            for before in 1..steps {
                let mut at = (0, 0);
                let walk = (0..steps).map(|step| {
                    let (right, forward) = COMPASS[if step < before { first } else { (first + bend) % 8 }];
                    at = (at.0 + right, at.1 + forward);
                    at
                });
                let mut route: Vec<Vector> = walk.collect();
                if route.pop() == Some(self.vector) && !routes.contains(&route) {
                    routes.push(route);
                }
            }
        }
        routes
    }
}

impl Movement {
    /// Reads the `moves` of `piece`, an entry of `pieces`.
    pub fn read(piece: &Node, pieces: &Node) -> Result<Movement, DefinitionError> {
        let mut movement = Movement::default();
        movement.add_piece(piece, pieces, &mut Vec::new())?;
        Ok(movement)
    }

    fn add_piece<'a>(
        &mut self,
        piece: &'a Node,
        pieces: &'a Node,
        seen: &mut Vec<&'a str>,
    ) -> Result<(), DefinitionError> {
        seen.push(&piece.key);
        let moves = piece.require("moves")?;
        if moves.items().len() > MOST_ENTRIES {
            return Err(moves.error(format!("`moves` may have at most {MOST_ENTRIES} entries")));
        }
        for entry in moves.items() {
            if entry.entries().is_err() {
                return Err(entry.error("each of `moves` must be a table, such as { step = \"forward\" }"));
            }
            let form = form_of(entry)?;
            match form.key.as_str() {
                "like" => {
                    let letters = gunbai_core::excerpt(form.text()?);
                    let model = pieces
                        .active(&letters)
                        .ok_or_else(|| form.error(format!("there is no piece `{letters}`")))?;
                    if seen[0] == model.key {
                        return Err(form.error(format!("`{letters}` is defined by way of itself")));
                    }
                    if !seen.contains(&model.key.as_str()) {
                        self.add_piece(model, pieces, seen)?;
                    }
                }
                "double" => self.add_doubles(&directions(form)?, entry.flag("straight")?),
                _ => read_lines(entry, form)?.into_iter().for_each(|line| self.add(line)),
            }
            if self.lines.len() > MOST_LINES {
                return Err(entry.error(format!("a piece may move along at most {MOST_LINES} lines")));
            }
        }
        Ok(())
    }

    fn add(&mut self, line: Ray) {
        if !self.lines.contains(&line) {
            self.lines.push(line);
        }
    }

    /// A piece that may step twice may also stop after one step, or leap to where two would end.
    fn add_doubles(&mut self, directions: &[Vector], straight: bool) {
        for &first in directions {
            self.add(Ray::leap(first));
            let back = (-first.0, -first.1);
            let onward = if straight { &[first][..] } else { directions };
            for &second in onward.iter().chain([&back]) {
                if second != back {
                    self.add(Ray::leap((first.0 + second.0, first.1 + second.1)));
                }
                if !self.doubles.contains(&(first, second)) {
                    self.doubles.push((first, second));
                }
            }
        }
    }
}

/// The key of `entry` that says what sort of move it is.
fn form_of(entry: &Node) -> Result<&Node, DefinitionError> {
    entry.with_keys(&[&FORMS[..], &OPTIONS].concat())?;
    let forms: Vec<&Node> = FORMS.iter().filter_map(|form| entry.get(form)).collect();
    let [form] = forms[..] else {
        return Err(entry.error(format!("a move needs exactly one of {}", FORMS.join(", "))));
    };
    let options: &[&str] = match form.key.as_str() {
        "step" => &["only", "from"],
        "slide" => &["range", "only", "over_friends", "from"],
        "leap" => &["range", "toward", "only", "over_friends", "route", "from"],
        "shoot" => &["range", "over_friends", "from"],
        "double" => &["straight"],
        _ => &[],
    };
    match OPTIONS.iter().filter(|option| !options.contains(option)).find_map(|option| entry.get(option)) {
        Some(option) => Err(option.error(format!("`{}` does not go with `{}`", option.key, form.key))),
        None => Ok(form),
    }
}

fn directions(node: &Node) -> Result<Vec<Vector>, DefinitionError> {
    let mut points = 0;
    for item in node.items() {
        points |= item.choice(&DIRECTIONS)?;
    }
    Ok((0..8).filter(|point| points >> point & 1 == 1).map(|point| COMPASS[point]).collect())
}

fn leaps(form: &Node, toward: Option<&Node>) -> Result<Vec<Vector>, DefinitionError> {
    let [a, b] = form.items() else {
        return Err(form.error("`leap` must be two distances, such as [1, 2]"));
    };
    let (a, b): Vector = (a.number(0..=15)?, b.number(0..=15)?);
    let wanted = toward.map_or(Ok(COMPASS.to_vec()), directions)?;
    let mut vectors = vec![(a, b), (-a, b), (a, -b), (-a, -b), (b, a), (-b, a), (b, -a), (-b, -a)];
    // A leap heads the way of its longer leg.
    let heading = |along: i8, across: i8| if along.abs() >= across.abs() { along.signum() } else { 0 };
    vectors.retain(|&(right, forward)| wanted.contains(&(heading(right, forward), heading(forward, right))));
    if vectors.is_empty() { Err(form.error("this leap leads nowhere")) } else { Ok(vectors) }
}

fn read_lines(entry: &Node, form: &Node) -> Result<Vec<Ray>, DefinitionError> {
    let vectors = if form.key == "leap" { leaps(form, entry.get("toward"))? } else { directions(form)? };
    let usual_range = if matches!(form.key.as_str(), "slide" | "shoot") { Pattern::UNLIMITED } else { 1 };
    let range = entry.get("range").map_or(Ok(usual_range), |range| range.number(1..=Pattern::UNLIMITED))?;
    let action = match entry.get("only") {
        Some(only) => only.choice(&[("move", Action::Move), ("capture", Action::Capture)])?,
        None if form.key == "shoot" => Action::Shoot,
        None => Action::MoveOrCapture,
    };
    let friends = match entry.active("over_friends") {
        Some(node) if node.text().is_ok() => node.choice(&[("any", Pattern::UNLIMITED)])?,
        Some(node) => node.number(0..=Pattern::UNLIMITED)?,
        None => 0,
    };
    let route = entry.get("route").map(|steps| steps.number(2..=8)).transpose()?;
    let from_light =
        entry.get("from").map(|from| from.choice(&[("light", true), ("dark", false)])).transpose()?;
    let lines: Vec<Ray> =
        vectors.into_iter().map(|vector| Ray { vector, range, action, friends, route, from_light }).collect();
    match route {
        Some(_) if range > 1 => Err(entry.error("`route` does not go with `range`")),
        Some(steps) if lines.iter().any(|line| line.routes().is_empty()) => {
            Err(entry.error(format!("no route of {steps} steps with one bend makes this leap")))
        }
        _ => Ok(lines),
    }
}
