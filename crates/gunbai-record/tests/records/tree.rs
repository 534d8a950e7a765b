//! The move tree itself.

use gunbai_core::{Outcome, Reason, Rule, Side};
use gunbai_games::Variant;
use gunbai_record::{Format, NodeId, Record, read, write};

use crate::common::{main_line, record};

#[test]
fn variations_are_promoted_and_removed() {
    let mut record = record("1. P-7f (1. P-2f P-8d) (1. P-5f) *");
    let children: Vec<_> = record.children(NodeId::ROOT).collect();
    record.promote(children[1]);
    assert_eq!(main_line(&record), "2g2f 8c8d");
    record.remove(children[0]);
    assert_eq!(record.children(NodeId::ROOT).collect::<Vec<_>>(), children[1..]);
    let again = Variant::SHOGI.spec().parse_move("5g5f").unwrap();
    assert_eq!(record.add_move(NodeId::ROOT, again), Ok(children[2]));
}

#[test]
fn a_foul_that_no_notation_can_name_becomes_a_comment() {
    let mut record = Record::new(Variant::SHOGI.start());
    let from_nowhere = Variant::SHOGI.spec().parse_move("5e5d").unwrap();
    let end = record.add_foul(NodeId::ROOT, from_nowhere);
    assert_eq!((record.foul(), record.notes(end).comment.as_str()), (None, "Illegal move: 5e5d"));
    assert_eq!(record.outcome(), Some(Outcome::win(Side::Second, Reason::IllegalMove)));
    assert_eq!(record.add_move(end, from_nowhere).unwrap_err().rule, Rule::GameOver);
}

#[test]
fn deep_variations_need_no_deep_stack() {
    const DEPTH: usize = 1500;
    const SMALL_STACK: usize = 192 << 10;
    // Each level's main move stops, and its variation shuffles the kings on.
    let levels = ["P-1f (K-5h", "P-1d (K-5b", "P-1f (K-5i", "P-1d (K-5a"];
    let text = format!("1. {} {} *", levels.repeat(DEPTH / 4).join(" "), ")".repeat(DEPTH));
    let round_trip = move || {
        let deep = record(&text);
        assert_eq!(deep.move_count(), 2 * DEPTH);
        for format in [Format::Kif, Format::Ki2, Format::Jkf, Format::Pgn] {
            let bytes = write(&deep, format).unwrap().bytes();
            assert!(
                bytes.len() < 300 * DEPTH && read(&bytes, &[]).unwrap().records[0] == deep.clone(),
                "{format}"
            );
        }
    };
    std::thread::Builder::new().stack_size(SMALL_STACK).spawn(round_trip).unwrap().join().unwrap();
}
