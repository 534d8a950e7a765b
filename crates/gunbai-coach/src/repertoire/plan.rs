//! The plans of one game, read from its knowledge file. docs/programmers/content.md explains the fields.

use gunbai_core::{Kind, Move, Position, Side, Square};
use gunbai_games::Variant;
use serde::Deserialize;

use crate::pattern::{Pattern, Viewpoint};
use crate::{Name, knowledge};

#[derive(Debug)]
pub(crate) struct Repertoire {
    pub viewpoints: [Viewpoint; 2],
    pub plans: Vec<Plan>,
    pub castles: Vec<CastlePlan>,
}

/// How to play one opening.
#[derive(Debug)]
pub(crate) struct Plan {
    pub opening: &'static Name,
    pub weight: u32,
    pub needs_partner: bool,
    pub moves: Vec<Waypoint>,
    pub replies: Vec<(Pattern, Move)>,
    /// Places in [`Repertoire::castles`].
    pub castles: Vec<usize>,
    pub then: Vec<Waypoint>,
}

/// How to build one castle.
#[derive(Debug)]
pub(crate) struct CastlePlan {
    pub castle: &'static Name,
    pub when: Option<Pattern>,
    pub moves: Vec<Waypoint>,
}

/// The piece that starts on `home` should go to `to`. Both are as the first player sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Waypoint {
    pub kind: Kind,
    pub home: Square,
    pub to: Square,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlansFile {
    plan: Vec<PlanEntry>,
    #[serde(default)]
    castle: Vec<CastleEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlanEntry {
    opening: String,
    weight: u32,
    #[serde(default)]
    needs_partner: bool,
    moves: String,
    #[serde(default)]
    replies: Vec<ReplyEntry>,
    #[serde(default)]
    castles: Vec<String>,
    #[serde(default)]
    then: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ReplyEntry {
    when: String,
    play: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CastleEntry {
    id: String,
    when: Option<String>,
    moves: String,
}

impl Repertoire {
    pub fn read(variant: Variant, text: &str) -> Result<Repertoire, String> {
        let file: PlansFile = knowledge::parse(text)?;
        let spec = variant.spec();
        let unknown = |id: &str| format!("`{id}` is not defined");
        let name = |id: &str| Name::all(variant).find(|name| name.id == id).ok_or_else(|| unknown(id));
        let castle = |entry: &CastleEntry| {
            Ok(CastlePlan {
                castle: name(&entry.id)?,
                when: entry.when.as_ref().map(|text| Pattern::parse(spec, text)).transpose()?,
                moves: waypoints(variant, &entry.moves)?,
            })
        };
        let reply = |entry: &ReplyEntry| {
            let mv = spec.parse_move(&entry.play).map_err(|error| error.to_string())?;
            Ok((Pattern::parse(spec, &entry.when)?, mv))
        };
        let place = |id: &String| file.castle.iter().position(|it| it.id == *id).ok_or_else(|| unknown(id));
        let plan = |entry: &PlanEntry| {
            Ok(Plan {
                opening: name(&entry.opening)?,
                weight: entry.weight,
                needs_partner: entry.needs_partner,
                moves: waypoints(variant, &entry.moves)?,
                replies: entry.replies.iter().map(reply).collect::<Result<_, String>>()?,
                castles: entry.castles.iter().map(place).collect::<Result<_, _>>()?,
                then: waypoints(variant, &entry.then)?,
            })
        };
        Ok(Repertoire {
            viewpoints: Viewpoint::both(variant),
            plans: file.plan.iter().map(plan).collect::<Result<_, String>>()?,
            castles: file.castle.iter().map(castle).collect::<Result<_, String>>()?,
        })
    }
}

/// Reads routes such as `5i-4h-3h 3i-3h 4i`. A square alone keeps its piece at home.
fn waypoints(variant: Variant, text: &str) -> Result<Vec<Waypoint>, String> {
    let start = variant.start();
    let route = |word: &str| {
        let squares: Vec<_> =
            word.split('-').map(|name| variant.spec().parse_square(name)).collect::<Option<_>>()?;
        let home = squares[0];
        let kind = start.piece_at(home).filter(|piece| piece.side == Side::First)?.kind;
        let skipped = usize::from(squares.len() > 1);
        Some(squares.into_iter().skip(skipped).map(move |to| Waypoint { kind, home, to }))
    };
    let mut all = Vec::new();
    for word in text.split_whitespace() {
        all.extend(
            route(word).ok_or_else(|| format!("`{word}` is not a route of the first player's piece"))?,
        );
    }
    Ok(all)
}
