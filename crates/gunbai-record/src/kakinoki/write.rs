//! Writing KIF, KI2 and BOD.

use gunbai_core::{Move, Position, Square};
use gunbai_games::AnyPosition;

use super::collapsed::{as_note, is_collapsed};
use super::diagram;
use super::endings::{EXACT_ENDING, WORDS, plain_summary_text, summary_text};
use super::line::is_safe_name;
use crate::dialect::Dialect;
use crate::ending::nearest_word;
use crate::notation::description::{moving_kind, turns_over};
use crate::notation::japanese::{PASS, coordinates, numeral, origin_text, square_text};
use crate::notation::names::Names;
use crate::notation::{Style, side_mark, write as notate};
use crate::output::{Output, Totals};
use crate::text::{clock_parts, one_line, put};
use crate::{Ending, Field, Format, NodeId, Record, Step, Visit, remarks, starts};

/// cshogi loses its place on a line with more, or whose first column is not the wider.
const MOVES_ON_A_KI2_LINE: usize = 2;
const KI2_COLUMN: usize = 14;

pub(crate) fn write(record: &Record, output: &mut Output) {
    let dialect = Dialect::of(record.variant()).unwrap_or(Dialect::Shogi);
    let handicap = starts::handicap_name(record.start()).filter(|_| dialect == Dialect::Shogi);
    let sides = if handicap.is_some() { ["下手", "上手"] } else { ["先手", "後手"] };
    let mut writer = Writer {
        record,
        output,
        dialect,
        sides,
        is_drawn: false,
        totals: Totals::default(),
        run: 0,
        padding: 0,
    };
    let encoding = if writer.output.format.is_shift_jis() { "Shift_JIS" } else { "UTF-8" };
    let numbered = !matches!(writer.output.format, Format::Ki2 | Format::Ki2u);
    // This line settles the format before any header can pass for a line of another. Kifu for JS
    // refuses it in KI2, where the start does the same if it comes first.
    if numbered {
        put!(writer.output.text, "#KIF version=2.0 encoding={encoding}\n");
    }
    if writer.output.format == Format::Bod {
        return writer.final_diagram();
    }
    let is_latin = |field: &Field| field.japanese(false).starts_with(|letter: char| letter.is_ascii());
    if !numbered && record.headers.iter().any(|(field, _)| is_latin(field)) {
        writer.start(handicap);
        writer.headers();
    } else {
        writer.headers();
        writer.start(handicap);
    }
    writer.output.text += if numbered { "手数----指手---------消費時間--\n" } else { "\n" };
    writer.notes(NodeId::ROOT);
    record.walk(|visit| {
        if visit.starts_variation {
            writer.end_run();
            put!(writer.output.text, "\n変化：{}手\n", visit.depth);
        }
        if numbered { writer.numbered(&visit) } else { writer.unnumbered(&visit) }
    });
    writer.end_run();
}

struct Writer<'a> {
    record: &'a Record,
    output: &'a mut Output,
    dialect: Dialect,
    sides: [&'static str; 2],
    /// Whether the start needed a diagram.
    is_drawn: bool,
    totals: Totals,
    /// How many moves the open line of a KI2 has, and the spaces that must come before another.
    run: usize,
    padding: usize,
}

impl Writer<'_> {
    fn headers(&mut self) {
        for (field, value) in self.record.headers.iter() {
            let (field, value) = self.output.line_header(field, value, is_safe_name);
            let line = format!("{}：{value}", field.japanese(self.sides[0] == "下手"));
            if is_collapsed(&line) {
                self.output.lose("a header that reads as a game; it became a note");
                put!(self.output.text, "{}\n", as_note(&line));
            } else {
                put!(self.output.text, "{line}\n");
            }
        }
    }

    fn start(&mut self, handicap: Option<&str>) {
        let start = self.record.start();
        let is_usual = starts::is_usual(start);
        let name = match self.dialect {
            Dialect::Shogi => handicap.or(is_usual.then_some("平手")),
            Dialect::Mini | Dialect::Kyoto | Dialect::Dobutsu => Some(self.dialect.start_names()[0]),
            // Its moves tell the game, as in lishogi's files.
            Dialect::Chu => (is_usual && self.record.main_moves().next().is_none_or(|mv| mv == Move::Pass))
                .then_some(self.dialect.start_names()[0]),
        };
        if let Some(name) = name {
            put!(self.output.text, "手合割：{name}\n");
        }
        if !is_usual && !starts::COMMON_HANDICAPS.iter().any(|&(common, _)| Some(common) == handicap) {
            self.is_drawn = true;
            self.diagram(start, "");
        }
    }

    fn diagram(&mut self, position: &AnyPosition, last_move: &str) {
        diagram::write(position, self.dialect, self.sides, &mut self.output.text);
        if position.ply() > 0 {
            // Kifu for JS refuses this line of BOD's in a game.
            self.output.text += if self.output.format == Format::Bod { "" } else { "#" };
            put!(self.output.text, "手数＝{}{last_move}\n", position.ply());
        }
        // Stated even for sente, or a first move out of turn would seem to be in turn.
        put!(self.output.text, "{}番\n", self.sides[position.turn().index()]);
        if position.marked().is_some() {
            self.output.lose("the ban on a counter-strike in a diagram");
        }
    }

    fn final_diagram(&mut self) {
        let record = self.record;
        self.output.check_bare_line(record, true);
        let last = record.main_line().take_while(|&node| record.step(node).legal_move().is_some()).last();
        let last_move = last.and_then(|node| {
            let before = record.position_at(record.parent(node)?);
            let text = notate(&before, record.step(node).legal_move()?, None, Style::Japanese);
            Some(format!("  {}{text}  まで", side_mark(before.turn())))
        });
        if last.is_some() {
            self.output.lose("moves; it shows the final position");
        }
        self.headers();
        // Its board alone would be taken for minishogi's.
        if self.dialect == Dialect::Kyoto {
            put!(self.output.text, "手合割：{}\n", self.dialect.start_names()[0]);
        }
        self.diagram(&record.position_at(last.unwrap_or(NodeId::ROOT)), &last_move.unwrap_or_default());
    }

    fn notes(&mut self, node: NodeId) {
        let notes = self.record.notes(node);
        if notes.is_empty() {
            return;
        }
        self.end_run();
        self.output.check_lines(notes);
        for line in remarks::lines(notes, self.output.format) {
            put!(self.output.text, "*{line}\n");
        }
        if !notes.bookmark.is_empty() {
            put!(self.output.text, "&{}\n", one_line(&notes.bookmark));
        }
    }

    /// The ending's notes and its summary. Nothing may follow the summary, so an ending that no word
    /// has told yet is told by a line of our own, for its notes to belong to.
    fn summary(&mut self, visit: &Visit<'_>, ending: Ending, is_told: bool) {
        let exact = summary_text(ending, visit.side, self.sides);
        let plain = match self.dialect {
            Dialect::Shogi => plain_summary_text(ending, visit.side, self.sides, self.is_drawn),
            _ => exact.clone(),
        };
        if !is_told && (plain != exact || !self.record.notes(visit.node).is_empty()) {
            put!(self.output.text, "{EXACT_ENDING}{exact}\n");
        }
        self.notes(visit.node);
        put!(self.output.text, "まで{}手で{plain}\n", visit.depth - 1);
    }

    fn numbered(&mut self, visit: &Visit<'_>) {
        let number = format!("{:4}{}", visit.depth, if self.dialect == Dialect::Chu { "手目" } else { "" });
        let gap = if self.dialect == Dialect::Chu { "   " } else { " " };
        let (gap, text) = match visit.step {
            Step::Move(mv) | Step::Foul(mv) => match self.move_texts(visit, mv) {
                (Some(first), second) => {
                    put!(self.output.text, "{number}一歩目 {first}\n");
                    ("二歩目 ", second)
                }
                (None, text) => (gap, text),
            },
            Step::End(ending) => (gap, nearest_word(&WORDS, ending, visit.side).0.to_owned()),
            Step::Start => return,
        };
        put!(self.output.text, "{number}{gap}{text}");
        let padding = " ".repeat(13usize.saturating_sub(columns(&text)).max(1));
        let has_variation = self.record.next_variation(visit.node).is_some();
        if let Some([seconds, total]) = self.totals.seconds(self.record, visit, self.output) {
            let [hours, minutes, rest] = clock_parts(total);
            put!(
                self.output.text,
                "{padding}({:2}:{:02}/{hours:02}:{minutes:02}:{rest:02})",
                seconds / 60,
                seconds % 60
            );
        } else if has_variation {
            self.output.text += &padding;
        }
        self.output.text += if has_variation { "+\n" } else { "\n" };
        match visit.step {
            Step::End(ending) => self.summary(visit, ending, nearest_word(&WORDS, ending, visit.side).1),
            _ => self.notes(visit.node),
        }
    }

    /// The text of a KIF move, after that of its first step if it is a double move.
    fn move_texts(&self, visit: &Visit<'_>, mv: Move) -> (Option<String>, String) {
        let spec = visit.before.spec();
        let kind = moving_kind(visit.before, mv);
        let piece = kind.map_or("", |kind| Names::of(spec).forms(kind).in_kif);
        let target = |square: Square| match (self.dialect, coordinates(spec, square)) {
            (Dialect::Chu, (file, rank)) => format!("{file}{}", numeral(rank)),
            _ => square_text(spec, square),
        };
        let same = if self.dialect == Dialect::Chu { "仝" } else { "同　" };
        let first_target = |square| {
            if visit.previous.and_then(Move::target) == Some(square) {
                same.to_owned()
            } else {
                target(square)
            }
        };
        let promotion = match kind {
            _ if mv.promotes() => "成",
            // Without a word the piece would be taken to turn over.
            Some(kind) if turns_over(spec, kind) => "不成",
            _ => "",
        };
        match mv {
            Move::Pass => (None, PASS.to_owned()),
            Move::Drop { to, .. } => (None, format!("{}{piece}打", target(to))),
            Move::Board { from, via: None, to, .. } => {
                (None, format!("{}{piece}{promotion}{}", first_target(to), origin_text(spec, from)))
            }
            Move::Board { from, via: Some(via), to, .. } => {
                let remark = match visit.before.piece_at(via) {
                    _ if to != from => "",
                    Some(_) => "（居食い）",
                    None => "(じっと)",
                };
                let first = format!("{}{piece}{}", first_target(via), origin_text(spec, from));
                (Some(first), format!("{}{piece}{promotion}{remark}{}", target(to), origin_text(spec, via)))
            }
        }
    }

    fn unnumbered(&mut self, visit: &Visit<'_>) {
        if self.record.time(visit.node).is_some() {
            self.output.lose("times");
        }
        match visit.step {
            Step::Move(mv) | Step::Foul(mv) => {
                if self.run == MOVES_ON_A_KI2_LINE {
                    self.end_run();
                }
                // Kifu for JS takes 同 at the start of a variation from the wrong line.
                let previous = visit.previous.filter(|_| !visit.starts_variation);
                let text = notate(visit.before, mv, previous, Style::Japanese);
                put!(self.output.text, "{}{}{text}", " ".repeat(self.padding), side_mark(visit.side));
                (self.run, self.padding) = (self.run + 1, KI2_COLUMN.saturating_sub(columns(&text)));
            }
            Step::End(ending) => {
                self.end_run();
                return self.summary(visit, ending, false);
            }
            Step::Start => {}
        }
        self.notes(visit.node);
    }

    fn end_run(&mut self) {
        if self.run > 0 {
            self.output.text.push('\n');
        }
        (self.run, self.padding) = (0, 0);
    }
}

/// The width of a move's text in a terminal.
fn columns(text: &str) -> usize {
    text.chars().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum()
}
