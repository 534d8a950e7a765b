//! Positions and moves that are refused, and what they are told.

use gunbai_core::{Kind, Piece, Position, PositionError, Rule, Setup, Side, Square};
use gunbai_shogi::{KING, ShogiPosition, spec};

use crate::{parse, parse_move, position};

#[test]
fn composers_oddities_are_positions() {
    for sfen in
        ["9/9/9/9/9/9/9/9/9 b - 1", "PLN1k4/P8/P8/9/9/9/9/9/9 b 15P 1", "4k4/9/9/9/9/9/9/9/9 w 4R4b 1"]
    {
        assert_eq!(position(sfen).text(), sfen);
    }
}

#[test]
fn every_fault_of_a_position_is_listed() {
    assert_eq!(
        parse("4k4/9/9/9/4+R4/9/9/9/K7K b 4R255P 1").unwrap_err().to_string(),
        "impossible position: sente has 2 kings; there are 255 pawns, and shogi allows 18; there are 5 rooks, \
         and shogi allows 4; gote is in check from the dragon on 5e, but sente is to move"
    );
    assert!(parse("4k4/4K4/9/9/9/9/9/9/9 b - 1").is_err());
}

#[test]
fn a_setup_from_another_game_is_refused() {
    let mut setup = Setup::empty(spec());
    setup.board[Square::new(9, 0).index()] = Some(Piece { side: Side::First, kind: KING });
    setup.board[0] = Some(Piece { side: Side::First, kind: Kind(200) });
    setup.hands[0][KING.index()] = 1;
    setup.hands[1] = vec![0; 30];
    setup.hands[1][29] = 1;
    assert!(
        matches!(ShogiPosition::from_setup(&setup), Err(PositionError::Impossible(faults)) if faults.len() == 4)
    );
}

#[test]
fn a_refusal_names_its_rule_and_points_at_the_cause() {
    let start = spec().start.as_str();
    let open = "k8/2G2P2+P/1S7/4r4/9/9/4G4/9/4K4 b NP 1";
    let checked = "4r4/9/9/9/9/9/9/9/3GK4 b P 1";
    for (sfen, mv, rule, marks, message) in [
        (start, "5e5d", Rule::NoPiece, "5e", "there is no piece on 5e"),
        (start, "3c3d", Rule::WrongSide, "3c", "the pawn on 3c is gote's, and sente is to move"),
        (start, "7g7e", Rule::Unreachable, "", "a pawn cannot move from 7g to 7e"),
        (start, "7g7f7e", Rule::Unreachable, "", "no shogi piece moves twice in a turn"),
        (start, "7g7f:3c", Rule::BadVictim, "", "a shogi piece captures only where it lands"),
        (start, "8h2b+", Rule::Blocked, "7g", "the pawn on 7g is in the way"),
        (start, "2h2g", Rule::OwnPiece, "2g", "the pawn on 2g is sente's own"),
        (
            start,
            "7g7f+",
            Rule::CannotPromote,
            "",
            "only a move into, out of or within the far three ranks may promote",
        ),
        (start, "P*5e", Rule::NotInHand, "", "sente has no pawn in hand"),
        (start, "K*5e", Rule::NotInHand, "", "sente has no king in hand"),
        (open, "7b7a+", Rule::CannotPromote, "", "a gold never promotes"),
        (open, "1b1a+", Rule::CannotPromote, "", "the tokin on 1b has already promoted"),
        (open, "4b4a", Rule::MustPromote, "", "a pawn on 4a could never move, so it must promote"),
        (
            open,
            "N*5d",
            Rule::DropOccupied,
            "5d",
            "a drop needs an empty square, and the rook on 5d is in the way",
        ),
        (open, "N*5b", Rule::DeadDrop, "5b", "a knight on 5b could never move"),
        (open, "P*4e", Rule::DoubledPawn, "4b", "sente already has a pawn on file 4"),
        (open, "P*9b", Rule::PawnDropMate, "9a", "a dropped pawn may not give checkmate"),
        (open, "5g4g", Rule::LeavesCheck, "5d", "it would expose sente's king to the rook on 5d"),
        (
            checked,
            "P*1e",
            Rule::LeavesCheck,
            "5a",
            "sente's king would still be in check from the rook on 5a",
        ),
        (
            checked,
            "5i5h",
            Rule::LeavesCheck,
            "5a",
            "on 5h sente's king would be in check from the rook on 5a",
        ),
    ] {
        let refusal = position(sfen).play(parse_move(mv)).unwrap_err();
        let marked: Vec<String> = refusal.marks.iter().map(|&square| spec().square_name(square)).collect();
        assert_eq!(
            (refusal.rule, marked.join(" ").as_str(), refusal.message.as_str()),
            (rule, marks, message)
        );
    }
}
