//! A record as a flat list of nodes, so that no depth of variations overflows a stack on either side.

use std::collections::HashMap;
use std::time::Duration;

use gunbai_core::{Position, Side, Spec};
use gunbai_record::notation::{self, Style};
use gunbai_record::{Ending, Eval, Field, Mark, NodeId, Notes, Record, Step};
use serde::{Deserialize, Serialize};

use super::{GameResult, MoveShape, SideName, milliseconds};
use crate::catalogue::{Catalogue, id_of};
use crate::error::{Code, Error, Result};
use crate::jobs::Reviewed;
use crate::limits::{self, TREE_NODES};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tree {
    variant: String,
    /// The bare text of a position.
    start: String,
    /// How many plies came before it.
    ply: u32,
    headers: Vec<(String, String)>,
    players: [String; 2],
    result: Option<GameResult>,
    /// The root comes first and a parent before its children, of which the first is the main line.
    pub nodes: Vec<Node>,
    /// The library's game that is the same as this.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub kept: Option<Kept>,
}

/// A game of the library as it was at one time.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Kept {
    pub id: i64,
    /// It changes whenever the game does.
    pub revision: String,
}

/// A tree that comes back from the page.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct SentTree {
    variant: String,
    start: String,
    headers: Option<Vec<(String, String)>>,
    players: Option<[Option<String>; 2]>,
    /// It ends the main line, unless an `extra` has an ending.
    result: Option<GameResult>,
    nodes: Vec<SentNode>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TreeNode"))]
pub struct Node {
    parent: Option<usize>,
    #[serde(rename = "move")]
    mv: Option<MoveShape>,
    comment: String,
    extra: Extra,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    review: Option<Reviewed>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct SentNode {
    parent: Option<usize>,
    #[serde(rename = "move")]
    mv: Option<SentMove>,
    comment: Option<String>,
    extra: Option<Extra>,
    review: Option<SentReview>,
}

/// A review, or just its `kept`.
#[derive(Deserialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
enum SentReview {
    Line(String),
    Shape { kept: Option<String> },
}

#[derive(Deserialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
enum SentMove {
    Text(String),
    Shape {
        #[serde(rename = "move")]
        text: String,
    },
}

/// What a record says at a node besides its comment.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Extra {
    time: Option<u64>,
    bookmark: String,
    centipawns: Option<i32>,
    mate: Option<i32>,
    mark: Option<String>,
    /// The fouls and endings that follow. The page's tree holds legal moves only.
    closings: Vec<Closing>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Closing {
    /// The move of a foul, or the name of an ending.
    text: String,
    foul: bool,
    /// A foul in Western and in Japanese notation.
    labels: Option<[String; 2]>,
    winner: Option<SideName>,
    /// Whether it is the main line although a variation plays on.
    main: bool,
    comment: String,
    extra: Extra,
}

fn foul_labels(record: &Record, parent: NodeId, node: NodeId) -> Option<[String; 2]> {
    let Step::Foul(mv) = record.step(node) else { return None };
    let (position, previous) = (record.position_at(parent), record.step(parent).legal_move());
    Some([Style::Western, Style::Japanese].map(|style| notation::write(&position, mv, previous, style)))
}

impl Extra {
    fn of(record: &Record, node: NodeId) -> Extra {
        let notes = record.notes(node);
        let children = Vec::from_iter(record.children(node));
        let closing = |&child: &NodeId| {
            let (text, foul, winner) = match record.step(child) {
                Step::Foul(mv) => (record.start().spec().move_text(mv), true, None),
                Step::End(ending) => {
                    (ending.as_str().to_owned(), false, ending.outcome().and_then(|end| end.winner))
                }
                _ => return None,
            };
            let (main, comment) =
                (children.len() > 1 && children[0] == child, record.notes(child).comment.clone());
            Some(Closing {
                text,
                foul,
                labels: foul_labels(record, node, child),
                winner: winner.map(SideName::from),
                main,
                comment,
                extra: Extra::of(record, child),
            })
        };
        let (centipawns, mate) = match notes.evaluation {
            Some(Eval::Centipawns(centipawns)) => (Some(centipawns), None),
            Some(Eval::Mate(plies)) => (None, Some(plies)),
            None => (None, None),
        };
        Extra {
            time: record.time(node).map(milliseconds),
            bookmark: notes.bookmark.clone(),
            centipawns,
            mate,
            mark: notes.mark.map(|mark| mark.as_str().to_owned()),
            closings: children.iter().filter_map(closing).collect(),
        }
    }

    /// Writes this and `comment` at `node`, whose moves have been added.
    fn restore(self, comment: String, record: &mut Record, node: NodeId) -> Result<()> {
        let evaluation = self.mate.map(Eval::Mate).or(self.centipawns.map(Eval::Centipawns));
        let mark = Mark::ALL.into_iter().find(|mark| Some(mark.as_str()) == self.mark.as_deref());
        let notes = Notes { comment, bookmark: self.bookmark, evaluation, mark, ..Notes::default() };
        if !notes.is_empty() {
            *record.notes_mut(node) = notes;
        }
        record.set_time(node, self.time.map(Duration::from_millis));
        for closing in self.closings {
            let child = if closing.foul {
                let ending = record.add_foul(node, record.start().spec().parse_move(&closing.text)?);
                record.parent(ending).filter(|&foul| foul != node).unwrap_or(ending)
            } else {
                let ending = Ending::from_name(&closing.text, closing.winner.map(Side::from));
                record.add_ending(node, ending.ok_or_else(|| malformed("an ending is unknown"))?)
            };
            if closing.main {
                record.promote(child);
            }
            closing.extra.restore(closing.comment, record, child)?;
        }
        Ok(())
    }
}

fn malformed(why: &str) -> Error {
    Code::BadRequest.because(format_args!("the tree is malformed: {why}"))
}

impl Tree {
    pub fn of(record: &Record) -> Result<Tree> {
        let mut reviews = Reviewed::all_in(record);
        let mut node = |id, parent, mv| Node {
            parent,
            mv,
            comment: record.notes(id).comment.clone(),
            extra: Extra::of(record, id),
            review: reviews.remove(&id),
        };
        let mut nodes = vec![node(NodeId::ROOT, None, None)];
        let mut places = HashMap::from([(NodeId::ROOT, 0)]);
        record.walk(|visit| {
            let parent = record.parent(visit.node).and_then(|parent| places.get(&parent)).copied();
            if let (Step::Move(mv), Some(_), ..=TREE_NODES) = (record.step(visit.node), parent, nodes.len()) {
                places.insert(visit.node, nodes.len());
                nodes.push(node(visit.node, parent, MoveShape::new(visit.before, mv, visit.previous)));
            }
        });
        limits::check_nodes(nodes.len())?;
        Ok(Tree {
            variant: id_of(record.variant()),
            start: record.start().text(),
            ply: record.start().ply(),
            headers: record
                .headers
                .iter()
                .map(|(field, value)| (field.name().to_owned(), value.to_owned()))
                .collect(),
            players: record.headers.player_names(),
            result: record.outcome().map(GameResult::from),
            nodes,
            kept: None,
        })
    }
}

impl SentNode {
    fn add(&self, spec: &Spec, record: &mut Record, earlier: &[NodeId]) -> Result<NodeId> {
        let parent = self.parent.and_then(|parent| earlier.get(parent));
        let (Some(&parent), Some(SentMove::Text(text) | SentMove::Shape { text })) = (parent, &self.mv)
        else {
            return Err(malformed("a node lacks its move, or comes before its parent"));
        };
        record.add_move(parent, spec.parse_move(text)?).map_err(|refusal| Error::refused(spec, refusal))
    }
}

impl SentTree {
    pub fn record(self, catalogue: &Catalogue) -> Result<Record> {
        limits::check_nodes(self.nodes.len())?;
        let start = catalogue.game(&self.variant, &self.start)?.position().clone();
        let (spec, mut record) = (start.spec(), Record::new(start));
        for (name, value) in self.headers.unwrap_or_default() {
            record.headers.push(Field::named(&name), value);
        }
        for (side, name) in Side::BOTH.into_iter().zip(self.players.unwrap_or_default()) {
            if let Some(name) = name.filter(|name| !name.is_empty()) {
                record.headers.set(Field::player(side), name);
            }
        }
        let mut ids = vec![NodeId::ROOT];
        for node in self.nodes.iter().skip(1) {
            ids.push(node.add(spec, &mut record, &ids)?);
        }
        let mut closed = false;
        for (node, id) in self.nodes.into_iter().zip(ids) {
            let extra = node.extra.unwrap_or_default();
            closed |= !extra.closings.is_empty();
            extra.restore(node.comment.unwrap_or_default(), &mut record, id)?;
            if let Some(SentReview::Line(line) | SentReview::Shape { kept: Some(line) }) = node.review {
                record.notes_mut(id).review = line;
            }
        }
        if let Some(outcome) = self.result.as_ref().and_then(GameResult::outcome).filter(|_| !closed) {
            let end = record.main_line().last().unwrap_or(NodeId::ROOT);
            record.add_ending(end, Ending::Over(outcome));
        }
        Ok(record)
    }
}
