//! The tables that each add one rule to a game.

use gunbai_core::{Endings, Kind, Repetition, RepetitionResult};

use super::pieces::Roster;
use super::{Kinds, Node, PieceDefinition};
use crate::DefinitionError;

type Result<T> = std::result::Result<T, DefinitionError>;

/// The most kinds that a hand can hold.
pub(crate) const HAND_SLOTS: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PromotesWhen {
    #[default]
    Never,
    Touching,
    EnteringOrCapturing,
    EveryMove,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Forced {
    #[default]
    Never,
    WhenStuck,
    Always,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Promotion {
    pub ranks: u8,
    pub when: PromotesWhen,
    pub forced: Forced,
    pub last_rank: Kinds,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drops {
    pub hand: Vec<Kind>,
    pub either_face: bool,
    pub allow_stuck: bool,
    pub one_per_file: Kinds,
    pub no_mate: Kinds,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Breakthrough {
    pub pieces: Kinds,
    pub optional: bool,
    pub only_if_safe: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lions {
    pub pieces: Kinds,
    pub protection: bool,
    pub small_pieces: Kinds,
    pub counter_strike_ban: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Goal {
    pub pieces: Kinds,
    pub ranks: u8,
    pub only_if_safe: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct End {
    /// Whether royal pieces are captured, so that no move is refused for check.
    pub by_capture: bool,
    pub essential: Kinds,
    pub bare_king_loses: bool,
    pub bare_king_ignores: Kinds,
    pub bare_kings_draw: bool,
    /// The pieces that count five points for an entering king.
    pub five_points: Kinds,
    pub referee: Endings,
}

impl Promotion {
    pub(super) fn read(tree: &Node, roster: &Roster, height: u8) -> Result<Promotion> {
        let Some(table) = tree.section("promotion", &["ranks", "when", "forced", "last_rank"])? else {
            return Ok(Promotion::default());
        };
        let whens = [
            ("touching", PromotesWhen::Touching),
            ("entering-or-capturing", PromotesWhen::EnteringOrCapturing),
            ("every-move", PromotesWhen::EveryMove),
        ];
        let forcings =
            [("when-stuck", Forced::WhenStuck), ("never", Forced::Never), ("always", Forced::Always)];
        let (when, forced) = (table.choice_of("when", &whens)?, table.choice_of("forced", &forcings)?);
        let last_rank = roster.kinds(table, "last_rank")?;
        if when == PromotesWhen::EveryMove {
            table.get("ranks").map(|ranks| ranks.number(1..=16)).transpose()?;
            return Ok(Promotion { ranks: 0, when, forced: Forced::Always, last_rank });
        }
        Ok(Promotion { ranks: table.require("ranks")?.number(1..=height)?, when, forced, last_rank })
    }
}

impl Drops {
    pub(super) fn read(tree: &Node, roster: &Roster, pieces: &[PieceDefinition]) -> Result<Drops> {
        let keys = ["hand", "either_face", "allow_stuck", "one_per_file", "no_mate"];
        let Some(table) = tree.section("drops", &keys)? else { return Ok(Drops::default()) };
        let mut hand = Vec::new();
        if let Some(list) = table.active("hand") {
            for item in list.items() {
                let kind = roster.kind(item)?;
                if pieces[kind.index()].royal {
                    return Err(item.error("a hand cannot hold a royal piece"));
                }
                if hand.contains(&kind) {
                    return Err(item.error(format!("`hand` names `{}` twice", item.text()?)));
                }
                hand.push(kind);
            }
        } else {
            let plain =
                (0..).zip(pieces).filter(|(_, piece)| !piece.royal && !piece.letters.starts_with('+'));
            hand.extend(plain.map(|(index, _)| Kind(index)));
        }
        if hand.len() > HAND_SLOTS {
            return Err(table.error(format!("a hand may hold at most {HAND_SLOTS} kinds of piece")));
        }
        Ok(Drops {
            hand,
            either_face: table.flag("either_face")?,
            allow_stuck: table.flag("allow_stuck")?,
            one_per_file: roster.kinds(table, "one_per_file")?,
            no_mate: roster.kinds(table, "no_mate")?,
        })
    }
}

/// The `pieces` that a table is about, which it must name.
fn subjects(table: &Node, roster: &Roster) -> Result<Kinds> {
    table.require("pieces")?;
    roster.kinds(table, "pieces")
}

impl Breakthrough {
    pub(super) fn read(tree: &Node, roster: &Roster) -> Result<Breakthrough> {
        let Some(table) = tree.section("breakthrough", &["pieces", "optional", "only_if_safe"])? else {
            return Ok(Breakthrough::default());
        };
        let (optional, only_if_safe) = (table.flag("optional")?, table.flag("only_if_safe")?);
        Ok(Breakthrough { pieces: subjects(table, roster)?, optional, only_if_safe })
    }
}

impl Lions {
    pub(super) fn read(tree: &Node, roster: &Roster) -> Result<Lions> {
        let keys = ["pieces", "protection", "small_pieces", "counter_strike_ban"];
        let Some(table) = tree.section("lions", &keys)? else { return Ok(Lions::default()) };
        Ok(Lions {
            pieces: subjects(table, roster)?,
            protection: table.flag("protection")?,
            small_pieces: roster.kinds(table, "small_pieces")?,
            counter_strike_ban: table.flag("counter_strike_ban")?,
        })
    }
}

impl Goal {
    pub(super) fn read(tree: &Node, roster: &Roster, height: u8) -> Result<Goal> {
        let Some(table) = tree.section("goal", &["pieces", "ranks", "only_if_safe"])? else {
            return Ok(Goal::default());
        };
        let ranks = table.get("ranks").map_or(Ok(1), |ranks| ranks.number(1..=height))?;
        Ok(Goal { pieces: subjects(table, roster)?, ranks, only_if_safe: table.flag("only_if_safe")? })
    }
}

impl End {
    pub(super) fn read(tree: &Node, roster: &Roster) -> Result<End> {
        let mut end = End::default();
        end.referee.repetition = read_repetition(tree)?;
        if let Some(table) = tree.section("entering_king", &["five_points"])? {
            end.referee.entering_king = true;
            end.five_points = roster.kinds(table, "five_points")?;
        }
        let keys = [
            "by",
            "stalemate",
            "essential",
            "bare_king_loses",
            "bare_king_ignores",
            "bare_kings_draw",
            "quiet_plies",
        ];
        if let Some(table) = tree.section("end", &keys)? {
            end.by_capture = table.choice_of("by", &[("checkmate", false), ("capture", true)])?;
            end.essential = roster.kinds(table, "essential")?;
            end.bare_king_loses = table.flag("bare_king_loses")?;
            end.bare_king_ignores = roster.kinds(table, "bare_king_ignores")?;
            end.bare_kings_draw = table.flag("bare_kings_draw")?;
            end.referee.stalemate_draws =
                table.choice_of("stalemate", &[("loses", false), ("draws", true)])?;
            end.referee.no_progress_plies =
                table.active("quiet_plies").map(|plies| plies.number(1..=10_000)).transpose()?;
        }
        Ok(end)
    }
}

fn read_repetition(tree: &Node) -> Result<Option<Repetition>> {
    let Some(table) = tree.section("repetition", &["count", "result", "perpetual_check_loses"])? else {
        return Ok(None);
    };
    let results = [
        ("draw", RepetitionResult::Draw),
        ("first-loses", RepetitionResult::FirstLoses),
        ("repeater-loses", RepetitionResult::RepeaterLoses),
    ];
    Ok(Some(Repetition {
        count: table.require("count")?.number(2..=100)?,
        perpetual_check_loses: table.flag("perpetual_check_loses")?,
        result: table.choice_of("result", &results)?,
    }))
}
