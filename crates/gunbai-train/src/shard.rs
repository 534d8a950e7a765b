//! Scored games, six bytes a position.
//!
//! Inside its [envelope](gunbai_engine::envelope), a shard holds the variant's name, the number of games
//! (u32) and the games. A game is the text of its start, the first player's half points (u8), the number
//! of plies (u32), and for each ply the move (four bytes) and the mover's score (i16).
//!
//! Moves are stored by their squares, not by their place in a move list, so that a shard outlives any
//! change to move generation or to the network's features.

use gunbai_core::{Kind, Move, Square};
use gunbai_engine::envelope::{Format, FormatError, Reader};

pub(crate) const FORMAT: Format = Format { noun: "shard", magic: b"GUNBAISH", version: 1 };

const DROP: u8 = 1;
const PROMOTES: u8 = 2;
const HAS_VIA: u8 = 4;
const HAS_VICTIM: u8 = 8;

/// Some games of one variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shard {
    /// The variant's name.
    pub variant: String,
    /// The games.
    pub games: Vec<ShardGame>,
}

/// One game of self-play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardGame {
    /// The text of the position after the random opening.
    pub start: String,
    /// 2 if the first player won, 1 for a draw, 0 for a loss.
    pub half_points: u8,
    /// Each move, with the score that the search gave it for the mover.
    pub plies: Vec<(Move, i16)>,
}

impl Shard {
    /// The number of scored positions.
    #[must_use]
    pub fn positions(&self) -> usize {
        self.games.iter().map(|game| game.plies.len()).sum()
    }

    /// The bytes of its file.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = FORMAT.writer();
        writer.text(&self.variant);
        writer.word(self.games.len() as u32);
        for game in &self.games {
            writer.text(&game.start);
            writer.bytes([game.half_points]);
            writer.word(game.plies.len() as u32);
            writer.bytes(
                game.plies
                    .iter()
                    .flat_map(|&(mv, score)| encode_move(mv).into_iter().chain(score.to_le_bytes())),
            );
        }
        writer.seal()
    }

    /// Reads the bytes of a shard's file.
    ///
    /// # Errors
    /// If they are damaged, or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Shard, FormatError> {
        let mut reader = FORMAT.reader(bytes)?;
        let variant = reader.text()?;
        let games = (0..reader.word()?).map(|_| read_game(&mut reader)).collect::<Result<_, _>>()?;
        Ok(Shard { variant, games })
    }
}

fn read_game(reader: &mut Reader) -> Result<ShardGame, FormatError> {
    let start = reader.text()?;
    let half_points = reader.chunks::<1>(1)?[0][0].min(2);
    let length = reader.word()? as usize;
    let ply =
        |&[a, b, c, d, low, high]: &[u8; 6]| (decode_move([a, b, c, d]), i16::from_le_bytes([low, high]));
    Ok(ShardGame { start, half_points, plies: reader.chunks(length)?.iter().map(ply).collect() })
}

/// Flags, origin or dropped kind, target, and the third square. No move has both kinds of third square.
fn encode_move(mv: Move) -> [u8; 4] {
    let byte = |square: Square| square.index() as u8;
    match mv {
        Move::Drop { kind, to } => [DROP, kind.0, byte(to), 0],
        Move::Pass => unreachable!("self-play makes only legal moves"),
        Move::Board { from, via, to, promotes, victim } => {
            let third =
                via.map(|via| (HAS_VIA, byte(via))).or(victim.map(|victim| (HAS_VICTIM, byte(victim))));
            let (flag, third) = third.unwrap_or_default();
            [flag | (u8::from(promotes) * PROMOTES), byte(from), byte(to), third]
        }
    }
}

fn decode_move([flags, from, to, third]: [u8; 4]) -> Move {
    let to = Square::from_index(to);
    if flags & DROP != 0 {
        return Move::Drop { kind: Kind(from), to };
    }
    let third = |flag: u8| (flags & flag != 0).then_some(Square::from_index(third));
    let from = Square::from_index(from);
    Move::Board { from, via: third(HAS_VIA), to, promotes: flags & PROMOTES != 0, victim: third(HAS_VICTIM) }
}
