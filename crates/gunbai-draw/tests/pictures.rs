//! Pieces, cards and diagrams of every built-in game.

use std::collections::HashSet;

use gunbai_core::{Piece, Position, Side};
use gunbai_draw::{Diagram, PieceSet, card_svg, dark_card_svg, piece_svg, svg_to_png};
use gunbai_games::Variant;
use resvg::usvg::roxmltree::Document;

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let nodes = document.descendants().filter(|node| node.has_tag_name("text"));
    nodes.map(|node| node.text().unwrap().to_owned()).collect()
}

fn after(variant: Variant, line: &str) -> Diagram {
    let game = variant.parse_game(line).unwrap();
    let before = &game.positions()[game.moves().len() - 1];
    Diagram::new(game.position()).after(before, *game.moves().last().unwrap())
}

#[test]
fn shapes_need_no_font_and_tell_every_piece_apart() {
    for variant in Variant::built_in() {
        let spec = variant.spec();
        let mut seen = HashSet::new();
        for piece in spec.kinds().flat_map(|kind| Side::BOTH.map(|side| Piece { side, kind })) {
            let svg = piece_svg(spec, piece, PieceSet::Shapes, false);
            assert!(texts(&svg).is_empty());
            assert!(seen.insert(svg), "{} in {}", spec.letters(piece), spec.name);
        }
        assert!(texts(&Diagram::new(&variant.start()).set(PieceSet::Shapes).svg()).is_empty());
    }
}

#[test]
fn the_kings_differ_and_promoted_faces_are_red() {
    let spec = Variant::SHOGI.spec();
    let draw = |letters, side| {
        piece_svg(spec, Piece { side, kind: spec.kind_of(letters).unwrap() }, PieceSet::Kanji, false)
    };
    assert_eq!(texts(&draw("K", Side::First))[0], "玉");
    assert_eq!(texts(&draw("K", Side::Second))[0], "王");
    assert!(draw("+R", Side::First).contains("#c0151b") && !draw("R", Side::First).contains("#c0151b"));
}

#[test]
fn a_house_rule_piece_gets_a_token_of_its_own() {
    let mut spec = Variant::CHESS_BATTLE.spec().clone();
    let piece = Piece { side: Side::First, kind: spec.kind_of("T").unwrap() };
    let tank = piece_svg(&spec, piece, PieceSet::Kanji, false);
    spec.pieces[piece.kind.index()].name = "armoured car".to_owned();
    let token = piece_svg(&spec, piece, PieceSet::Kanji, false);
    assert!(token != tank && svg_to_png(&token).is_ok());
}

#[test]
fn the_soldiers_double_step_is_only_on_its_card_for_light_squares() {
    let spec = Variant::CHESS_BATTLE.spec();
    let (soldier, steps) = (spec.kind_of("S").unwrap(), |card: String| card.matches("#2e7d4f").count());
    assert_eq!(steps(card_svg(spec, soldier, PieceSet::Shapes)), 16);
    assert_eq!(dark_card_svg(spec, soldier, PieceSet::Shapes).map(steps), Some(8));
    assert_eq!(spec.kinds().filter_map(|kind| dark_card_svg(spec, kind, PieceSet::Shapes)).count(), 1);
}

#[test]
fn of_the_shapes_the_first_players_are_the_darker() {
    let spec = Variant::SHOGI.spec();
    let brightness = |side| {
        let svg = piece_svg(spec, Piece { side, kind: spec.kind_of("P").unwrap() }, PieceSet::Shapes, false);
        let document = Document::parse(&svg).unwrap();
        let fills = document.descendants().filter_map(|node| node.attribute("fill")?.strip_prefix('#'));
        fills.flat_map(|hex| u32::from_str_radix(hex, 16).unwrap().to_be_bytes()).map(u32::from).sum::<u32>()
    };
    assert!(brightness(Side::First) < brightness(Side::Second));
}

#[test]
fn a_card_marks_each_square_that_the_piece_bears_on() {
    let count = |variant: Variant, letters, colour| {
        card_svg(variant.spec(), variant.spec().kind_of(letters).unwrap(), PieceSet::Shapes)
            .matches(colour)
            .count()
    };
    assert_eq!(count(Variant::SHOGI, "G", "#2e7d4f"), 6);
    assert_eq!(count(Variant::SHOGI, "N", "#1f66b8"), 2);
    assert_eq!(count(Variant::CHESS_BATTLE, "C", "#1f66b8"), 24);
    assert_eq!(count(Variant::CHESS_BATTLE, "G", "#e06c00"), 25);
    for variant in Variant::built_in() {
        assert!(
            variant.spec().kinds().all(|kind| Document::parse(&card_svg(
                variant.spec(),
                kind,
                PieceSet::Kanji
            ))
            .is_ok())
        );
    }
}

#[test]
fn names_and_captions_stay_text() {
    let markup = "</text><a>&\"";
    let diagram = Diagram::new(&Variant::SHOGI.start()).set(PieceSet::Shapes);
    assert_eq!(
        texts(&diagram.clone().players([markup, ""]).caption("a\0b\u{ffff}c").svg()),
        [markup, "a b c"]
    );
    assert!(texts(&diagram.caption(&"long ".repeat(1000)).svg())[0].ends_with('…'));
}

#[test]
fn shots_and_checks_are_marked() {
    let shot =
        after(Variant::CHESS_BATTLE, "**4h3**/**8**/12/2s9/12/12/12/12/2G9/12/**8**/**4H3** r moves c4c9")
            .svg();
    assert!(shot.contains("stroke-dasharray") && !shot.contains("#ff3b30"));
    let check = after(Variant::SHOGI, "4k4/9/9/9/9/9/9/9/4K4 b R 1 moves R*5e").svg();
    assert!(check.contains("#ff3b30") && !check.contains("stroke-dasharray"));
}

#[test]
fn a_diagram_becomes_a_png() {
    let position = Variant::SHOGI.parse_position("4k4/9/9/9/9/9/9/9/4K4 b R18Pb 1").unwrap();
    let diagram = Diagram::new(&position).flipped(true);
    assert!(diagram.svg().contains(&position.text()));
    assert!(diagram.png().unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_book_diagram_is_black_and_white_in_every_game() {
    for variant in Variant::built_in() {
        for set in PieceSet::ALL {
            let svg =
                Diagram::new(&variant.start()).book(true).set(set).caption("1").players(["A", "B"]).svg();
            let document = Document::parse(&svg).unwrap();
            let paints =
                document.descendants().flat_map(|node| [node.attribute("fill"), node.attribute("stroke")]);
            let colours: HashSet<_> = paints.flatten().collect();
            assert!(colours.is_subset(&["#000", "#fff", "#d6d6d6", "none"].into()), "{colours:?}");
        }
    }
}

#[test]
fn a_book_spells_the_hands_but_for_a_defender_who_holds_the_rest() {
    let spelled = |problem| {
        let position = Variant::SHOGI.parse_position(problem).unwrap();
        let all = texts(&Diagram::new(&position).book(true).set(PieceSet::Kanji).svg()).concat();
        all.replace("一二三四五六七八九", "/")
    };
    assert_eq!(spelled("4k4/9/4+S4/9/9/9/9/9/9 b 2G12P2r2b2g3s4n4l6p 1"), "玉全/持駒金二歩十二");
    assert_eq!(spelled("4k4/9/4+S4/9/9/9/9/9/9 b g 1"), "玉全/持駒なし持駒金");
}
