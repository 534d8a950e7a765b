//! Positions, the editor and pictures.

use std::collections::BTreeMap;

use gunbai_core::{Kind, Piece, Setup, Side, Spec, excerpt};
use gunbai_draw::{Diagram, PieceSet, card_svg, dark_card_svg, piece_svg};
use gunbai_games::AnyGame;
use gunbai_record::give_the_rest;
use serde::{Deserialize, Serialize};

use super::{Context, Played};
use crate::error::{Code, Error, Result, faults};
use crate::shapes::{Placement, SideName, View};

fn unknown(what: &str, name: &str) -> Error {
    Code::BadRequest.because(format_args!("there is no {what} `{}`", excerpt(name)))
}

fn kind(spec: &Spec, letters: &str) -> Result<Kind> {
    spec.kind_of(letters).ok_or_else(|| unknown("piece", letters))
}

fn piece(spec: &Spec, letters: &str) -> Result<Piece> {
    let side = if letters.contains(char::is_lowercase) { Side::Second } else { Side::First };
    Ok(Piece { side, kind: kind(spec, letters)? })
}

fn piece_set(name: &str) -> Result<PieceSet> {
    PieceSet::from_name(name).ok_or_else(|| unknown("piece set", name))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ViewQuery {
    #[serde(flatten)]
    played: Played,
    /// One more move, which a rule may refuse with `illegal-move`.
    #[serde(rename = "move")]
    text: Option<String>,
}

pub fn view(context: &Context<'_>, query: ViewQuery) -> Result<View> {
    let mut game = query.played.game(context.app)?;
    let spec = game.spec();
    if let Some(text) = query.text {
        game.replay(spec.parse_move(&text)?).map_err(|refusal| Error::refused(spec, refusal))?;
    }
    Ok(View::of(&game))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Arrangement {
    variant: String,
    #[serde(flatten)]
    placement: Placement,
    turn: SideName,
    /// How many plies came before.
    ply: Option<u32>,
    /// Whether the side that waits holds every piece that is not used elsewhere, as a problem's defender does.
    rest: Option<bool>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Arranged {
    position: String,
    /// None means that play can start.
    faults: Vec<String>,
    hands: [BTreeMap<String, u8>; 2],
    /// Whether it looks like a mate problem, whose defender should hold more.
    lacks_rest: bool,
}

pub fn setup(context: &Context<'_>, sent: Arrangement) -> Result<Arranged> {
    let variant = context.app.catalogue.find(&sent.variant)?;
    let spec = variant.spec();
    let ply = sent.ply.unwrap_or(0).min(u32::MAX - 1);
    let mut setup = Setup { turn: sent.turn.into(), ply, ..Setup::empty(spec) };
    for (name, letters) in &sent.placement.board {
        let square = spec.parse_square(name).filter(|&square| spec.contains(square));
        setup.board[square.ok_or_else(|| unknown("square", name))?.index()] = Some(piece(spec, letters)?);
    }
    for (hand, counts) in setup.hands.iter_mut().zip(&sent.placement.hands) {
        for (letters, &count) in counts {
            hand[kind(spec, letters)?.index()] = count;
        }
    }
    let (defender, mut complete) = (!setup.turn, setup.clone());
    complete.hands[defender.index()].fill(0);
    give_the_rest(variant, &mut complete, defender);
    if sent.rest == Some(true) {
        setup.hands.clone_from(&complete.hands);
    }
    let has_king = |side| setup.pieces().any(|(_, piece)| piece.side == side && spec.piece(piece.kind).royal);
    Ok(Arranged {
        position: spec.setup_text(&setup),
        faults: variant.position(&setup).err().map(faults).unwrap_or_default(),
        hands: setup.hands.each_ref().map(|hand| Placement::hand(spec, |kind| hand[kind.index()])),
        lacks_rest: has_king(defender) && !has_king(setup.turn) && setup.hands != complete.hands,
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ArtQuery {
    variant: String,
    /// `kanji` or `shapes`.
    set: String,
}

/// All the pictures of a game's pieces, as SVG.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Art {
    /// Each piece as the first player sees it, and as the second does.
    pieces: BTreeMap<String, [String; 2]>,
    /// How each kind moves.
    cards: BTreeMap<&'static str, String>,
    /// The same for those that move otherwise from a dark square.
    dark_cards: BTreeMap<&'static str, String>,
}

pub fn art(context: &Context<'_>, query: ArtQuery) -> Result<Art> {
    let (spec, set) = (context.app.catalogue.find(&query.variant)?.spec(), piece_set(&query.set)?);
    let pieces = spec.kinds().flat_map(|kind| Side::BOTH.map(|side| Piece { side, kind }));
    let both_ways = |piece| [false, true].map(|flipped| piece_svg(spec, piece, set, flipped));
    Ok(Art {
        pieces: pieces.map(|piece| (spec.letters(piece), both_ways(piece))).collect(),
        cards: spec
            .kinds()
            .map(|kind| (spec.piece(kind).letters.as_str(), card_svg(spec, kind, set)))
            .collect(),
        dark_cards: spec
            .kinds()
            .filter_map(|kind| Some((spec.piece(kind).letters.as_str(), dark_card_svg(spec, kind, set)?)))
            .collect(),
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct DiagramQuery {
    #[serde(flatten)]
    played: Played,
    set: Option<String>,
    /// As the second player sees it.
    flipped: Option<bool>,
    /// In black and white, as a problem book draws it.
    book: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picture {
    svg: String,
}

/// The present position of `game` with its last move.
pub fn draw(game: &AnyGame, set: Option<PieceSet>, flipped: bool) -> Diagram {
    let mut diagram = Diagram::new(game.position()).flipped(flipped);
    if let ([.., before, _], [.., last]) = (game.positions(), game.moves()) {
        diagram = diagram.after(before, *last);
    }
    if let Some(set) = set {
        diagram = diagram.set(set);
    }
    diagram
}

pub fn diagram(context: &Context<'_>, query: DiagramQuery) -> Result<Picture> {
    let set = query.set.as_deref().map(piece_set).transpose()?;
    let diagram = draw(&query.played.game(context.app)?, set, query.flipped == Some(true));
    Ok(Picture { svg: diagram.book(query.book == Some(true)).svg() })
}
