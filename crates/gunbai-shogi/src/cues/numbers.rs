//! The first number of each group of cues. The next group's says how many it has.

use crate::piece::KINDS;

/// An attacked cell within two steps of the king: its offset, what stands on it, its attackers and defenders.
pub const SIEGE: u32 = 0;
/// The cells to which the king can flee.
pub const FLIGHTS: u32 = SIEGE + 25 * 3 * 2 * 3;
/// The cells next to the king that only it defends.
pub const WEAK_RING: u32 = FLIGHTS + 9;
/// The enemy has a safe check by dropping this kind,
pub const DROP_CHECK: u32 = WEAK_RING + 9;
/// or by moving it.
pub const MOVE_CHECK: u32 = DROP_CHECK + 7;
/// An attacked piece: its kind, the class of its cheapest attacker, and how well it is defended.
pub const THREAT: u32 = MOVE_CHECK + 7;
/// An undefended piece, from silver up, by kind.
pub const LOOSE: u32 = THREAT + KINDS as u32 * 4 * 3;
/// A piece that an enemy pawn can safely attack, by kind.
pub const HARASSED: u32 = LOOSE + KINDS as u32;
/// A bishop, rook, horse or dragon, and its safe moves.
pub const MOBILITY: u32 = HARASSED + KINDS as u32;
/// The undefended empty cells of the camp, and whether the enemy holds a bishop, a rook or both.
pub const HOLES: u32 = MOBILITY + 4 * 16;
/// The cells of the camp that the enemy attacks and nothing defends.
pub const BREACHES: u32 = HOLES + 3 * 8;
/// The cells attacked, in threes.
pub const SPACE: u32 = BREACHES + 8;
/// The files open to a pawn drop, and whether a pawn is in hand.
pub const PAWN_FILES: u32 = SPACE + 28;
/// How many cues a network of format version 2 knows.
pub const FORMER_COUNT: u32 = PAWN_FILES + 10 * 2;

/// A gold, silver, rook or bishop could be dropped with check beside the king: whether it is held, and the flights left.
pub const CONTACT_DROP: u32 = FORMER_COUNT;
/// The fewest flights that such a drop of a held piece leaves, and that a move leaves. None is a threat of mate.
pub const MATING_DROP: u32 = CONTACT_DROP + 4 * 2 * 3 * 2;
pub const MATING_MOVE: u32 = MATING_DROP + 4 * 2;
/// Which of the eight cells around the king are flights.
pub const FLIGHT_PATTERN: u32 = MATING_MOVE + 4 * 2;
/// The safe cells that the king reaches in two steps; and in three, with how far up the board they lie.
pub const ROOM: u32 = FLIGHT_PATTERN + 256;
pub const WIDE_ROOM: u32 = ROOM + 16;
/// The other king's flights and the pressure on it, with the strength of the hand that attacks it.
pub const ATTACK: u32 = WIDE_ROOM + 3 * 16;
/// The kinds of safe check on the other king, with that strength.
pub const ATTACK_CHECKS: u32 = ATTACK + 5 * 6 * 6;
/// A piece that alone shields the king from a slider: whose it is, how it moves, and whether the line is straight.
pub const SHIELD: u32 = ATTACK_CHECKS + 6 * 6;
/// An attacked piece again: how it moves, its cheapest attacker, the numbers on both sides, and its safe steps.
pub const EXCHANGE: u32 = SHIELD + 2 * 8 * 2;
/// The same piece by whether it is near the king or would be taken with check, and its defenders other than the king.
pub const CAPTURE: u32 = EXCHANGE + 8 * 8 * 6 * 3;
/// A piece in front of which a pawn can be dropped, safely or not: how it moves, whether it is near the king, and who bears on that cell.
pub const PAWN_STRIKE: u32 = CAPTURE + 8 * 3 * 3 * 2;
/// What an enemy knight can safely fork, and what it can attack.
pub const KNIGHT_FORK: u32 = PAWN_STRIKE + 8 * 2 * 3 * 2;
/// A fork by a silver, or by a bishop or rook from the hand, or a skewer by a lance; and whether a major or the king is in it.
pub const FORK: u32 = KNIGHT_FORK + 4 * 3;
/// The enemy can safely promote a pawn, another small piece, or a pawn that it first drops; and whether near the king.
pub const PROMOTING: u32 = FORK + 4 * 2;
/// A bishop, rook, horse or dragon: its unattacked moves, whether one enters the enemy's camp, and whether a stepper can safely attack it.
pub const MAJOR: u32 = PROMOTING + 3 * 2;
/// How many cues there are.
pub const COUNT: u32 = MAJOR + 4 * 4 * 2 * 2;
