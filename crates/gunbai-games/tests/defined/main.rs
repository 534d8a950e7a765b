//! Defined games: their rules, their files, and their agreement with the tuned code.

mod agreement;
mod consistency;
mod files;
mod reference;
mod rules;

use gunbai_core::{Move, Position};
use gunbai_games::{AnyPosition, Variant};

/// The game `name` played by its definition, even if it has tuned code.
fn defined(name: &str) -> Variant {
    Variant::from_definition(&format!("extends = '{name}'")).unwrap()
}

fn move_texts(position: &AnyPosition) -> Vec<String> {
    let mut texts: Vec<String> =
        position.legal_moves().into_iter().map(|mv| position.spec().move_text(mv)).collect();
    texts.sort_unstable();
    texts
}

/// A random legal move that is a capture half of the time, if there is one, so that games reach their endings.
fn random_move(position: &AnyPosition, random: &mut fastrand::Rng) -> Option<Move> {
    let moves = position.legal_moves();
    let takes = |mv: &&Move| position.piece_at(mv.to()).is_some_and(|piece| piece.side != position.turn());
    let captures: Vec<&Move> = moves.iter().filter(takes).collect();
    random.choice(captures).filter(|_| random.bool()).or_else(|| random.choice(&moves)).copied()
}

/// A valid position with the game's pieces strewn about, which is dense in pins, shots and checks.
fn scattered(variant: Variant, random: &mut fastrand::Rng) -> AnyPosition {
    let spec = variant.spec();
    let start = variant.start().setup();
    loop {
        let mut setup = gunbai_core::Setup::empty(spec);
        let mut squares: Vec<_> = spec.squares().collect();
        random.shuffle(&mut squares);
        let kept = random.f32();
        for ((_, mut piece), square) in start.pieces().zip(squares) {
            let face = spec.piece(piece.kind);
            if face.royal || random.f32() < kept {
                piece.kind = face.promotes_to.filter(|_| random.u8(..3) == 0).unwrap_or(piece.kind);
                setup.board[square.index()] = Some(piece);
            } else if spec.hand_order.contains(&piece.kind) {
                setup.hands[random.usize(..2)][piece.kind.index()] += 1;
            }
        }
        setup.ply = random.u32(..2);
        setup.turn = gunbai_core::Side::BOTH[setup.ply as usize];
        if let Ok(position) = variant.position(&setup) {
            return position;
        }
    }
}
