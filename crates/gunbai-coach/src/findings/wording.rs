//! A finding in English.

use gunbai_core::{Kind, Move, Position, Spec};
use gunbai_games::{AnyGame, AnyPosition};
use gunbai_record::notation::{self, Style};

use super::{Finding, FindingKind, Trade};

/// A mate longer than this is shown only so far.
const SHOWN_PLIES: usize = 11;

impl Finding {
    /// A clause that has the move at `index` of `game` for its subject, such as `allows mate in 1: G*5b`.
    #[must_use]
    pub fn text(&self, game: &AnyGame, index: usize, style: Style) -> String {
        let previous = index.checked_sub(1).map(|index| game.moves()[index]);
        self.text_at(&game.positions()[index], previous, style)
    }

    /// The same for a move from `position`, to which `previous` led.
    #[must_use]
    pub fn text_at(&self, position: &AnyPosition, previous: Option<Move>, style: Style) -> String {
        let spec = position.spec();
        let texts = notation::marked_line(position, &self.moves, previous, style);
        let piece = |place: usize| {
            self.pieces.get(place).map_or_else(String::new, |&(square, kind)| {
                format!("the {} on {}", spec.piece(kind).name, spec.square_name(square))
            })
        };
        let (striker, first, second) = (piece(0), piece(1), piece(2));
        let (whole, reply) = (line(&texts), line(texts.get(1..).unwrap_or_default()));
        let one = counted(self.pieces.first().map_or("piece", |&(_, kind)| &spec.piece(kind).name), 1);
        let plies = self.moves.len();
        let trade = trade(spec, &self.trade);
        let loses = |what: String| format!("{what}: {reply} wins {trade}");
        let misses = |what: String| format!("misses {what}: {whole} wins {trade}");
        let pass = self.moves.iter().position(|&mv| mv == Move::Pass).unwrap_or(0);
        let threat = |from: usize| line(texts.get(from..pass).unwrap_or_default());
        let threatened = line(texts.get(pass + 1..).unwrap_or_default());
        match self.kind {
            FindingKind::MissedMate => format!("misses mate in {plies}: {whole}"),
            FindingKind::SlowerMate => format!("still mates, but there was mate in {plies}: {whole}"),
            FindingKind::AllowedMate => format!("allows mate in {}: {reply}", plies - 1),
            FindingKind::IgnoredThreat => {
                format!("does not meet {}'s threat of mate by {threatened}", spec.side_name(!position.turn()))
            }
            FindingKind::AllowedThreat => {
                format!("allows {}, which threatens mate by {threatened}", threat(1))
            }
            FindingKind::MissedThreat => {
                format!("misses {}, which threatens mate by {threatened}", threat(0))
            }
            FindingKind::HangingPiece => loses(format!("leaves {first} to be taken")),
            FindingKind::LosingExchange => loses("starts a losing exchange".to_owned()),
            FindingKind::Fork => loses(format!("allows a fork of {first} and {second}")),
            FindingKind::Pin => loses(format!("lets {first} be pinned to {second}")),
            FindingKind::Skewer => loses(format!("allows a skewer through {first} to {second}")),
            FindingKind::DiscoveredAttack => {
                loses(format!("allows a discovered attack by {striker} on {first}"))
            }
            FindingKind::TrappedPiece => loses(format!("lets {first} be trapped")),
            FindingKind::FieldOfFire => loses(format!("steps into the fire of {striker}")),
            FindingKind::StrikeOverFriend => {
                loses(format!("lets {striker} strike over its own piece at {first}"))
            }
            FindingKind::AllowedBreakthrough => loses(format!("lets {striker} break through")),
            FindingKind::MaterialLoss => loses("loses material".to_owned()),
            FindingKind::AllowedPromotion => format!("lets {one} promote: {reply}"),
            FindingKind::MissedPromotion => format!("misses the promotion of {one}: {whole}"),
            FindingKind::AllowedDrop => format!("lets {one} be dropped into the camp: {reply}"),
            FindingKind::MissedDrop => format!("misses the drop of {one} into the camp: {whole}"),
            FindingKind::AllowedAttack => format!("allows an attack on the king: {reply}"),
            FindingKind::MissedAttack => format!("misses an attack on the king: {whole}"),
            FindingKind::MissedCapture => misses(format!("the capture of {first}")),
            FindingKind::MissedFork => misses(format!("a fork of {first} and {second}")),
            FindingKind::MissedGain => misses("a gain of material".to_owned()),
            FindingKind::OnlyMove => format!(
                "is the only good move: even the next best, {}, is a blunder",
                line(&texts[..texts.len().min(1)])
            ),
            FindingKind::TurningPoint => {
                format!("is the turning point: {} is never level again", spec.side_name(position.turn()))
            }
        }
    }
}

fn line(texts: &[String]) -> String {
    if texts.len() > SHOWN_PLIES { texts[..SHOWN_PLIES].join(" ") + " ..." } else { texts.join(" ") }
}

/// `a rook for a silver and 2 pawns`.
fn trade(spec: &Spec, trade: &Trade) -> String {
    let list = |kinds: &[Kind]| {
        let mut items: Vec<String> =
            kinds.chunk_by(Kind::eq).map(|alike| counted(&spec.piece(alike[0]).name, alike.len())).collect();
        let last = items.pop().unwrap_or_default();
        if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
    };
    if trade.given.is_empty() {
        list(&trade.won)
    } else {
        format!("{} for {}", list(&trade.won), list(&trade.given))
    }
}

fn counted(name: &str, count: usize) -> String {
    match count {
        1 if name.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {name}"),
        1 => format!("a {name}"),
        _ if name.ends_with(['s', 'x', 'y']) => format!("{count} × {name}"),
        _ => format!("{count} {name}s"),
    }
}
