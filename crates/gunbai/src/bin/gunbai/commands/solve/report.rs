//! An answer in lines for scripts, and in words.

use gunbai::{BrinkmateSolution, Game, Mate, Move, Piece, Remark, Solution, Solver, Soundness};

use super::problem::{can_check, continued};
use super::{Answer, Args, Notation, Solved};

pub fn lines(solved: &Solved, args: &Args) -> anyhow::Result<Vec<String>> {
    let writer = Writer { start: &solved.problem.start, notation: args.notation };
    Ok(match &solved.answer {
        Answer::Mate(Solution::Mate(mate)) => writer.mate(mate)?,
        Answer::Mate(Solution::NoMate) => vec!["nomate".to_owned()],
        Answer::Brinkmate(BrinkmateSolution::Brinkmate(found)) => {
            let mut lines = vec![writer.counted("brinkmate", &found.moves)?];
            if found.is_mate {
                lines.push(writer.counted("mate", &found.moves)?);
            } else if !found.threat.is_empty() {
                let passed = continued(writer.start, &found.moves, "pass")?;
                let passed = Game::parse(passed.variant(), &passed.position())?;
                lines.push(Writer { start: &passed, ..writer }.counted("threat", &found.threat)?);
            }
            lines.push(shortest(found.shortest));
            lines
        }
        Answer::Brinkmate(BrinkmateSolution::None) => vec!["none".to_owned()],
        Answer::Check(check) => {
            let line: Vec<Move> = solved.problem.line.moves().collect();
            let findings = check.findings.iter().map(|finding| writer.finding(&line, finding));
            [Ok(check.soundness.to_string())].into_iter().chain(findings).collect::<Result<_, _>>()?
        }
        _ => vec!["unknown".to_owned()],
    })
}

fn shortest(is_proven: bool) -> String {
    format!("shortest {}", if is_proven { "yes" } else { "unknown" })
}

/// The pieces as a position's text writes a hand.
pub fn hand(pieces: &[(Piece, usize)]) -> String {
    let text = |&(piece, count): &(Piece, usize)| match count {
        1 => piece.letters.to_owned(),
        _ => format!("{count}{}", piece.letters),
    };
    pieces.iter().map(text).collect()
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    start: &'a Game,
    notation: Notation,
}

impl Writer<'_> {
    /// `head`, and then the text of `moves`, which are played after `before`.
    fn line(&self, head: String, before: &[Move], moves: &[Move]) -> gunbai::Result<String> {
        let notation = match self.notation {
            Notation::Usi => return Ok(moves.iter().fold(head, |line, mv| line + " " + &mv.to_string())),
            Notation::Japanese => gunbai::Notation::Japanese,
            Notation::Western => gunbai::Notation::Western,
        };
        let text = self.start.write_line(&[before, moves].concat(), notation)?;
        let is_noise = |letter: char| letter.is_whitespace() || "▲△☗☖".contains(letter);
        let words = text.split(' ').skip(before.len()).take(moves.len());
        Ok(words.fold(head, |line, word| line + " " + &word.replace(is_noise, "")))
    }

    fn counted(&self, name: &str, moves: &[Move]) -> gunbai::Result<String> {
        self.line(format!("{name} {}", moves.len()), &[], moves)
    }

    fn mate(&self, mate: &Mate) -> gunbai::Result<Vec<String>> {
        let mut lines = vec![self.counted("mate", &mate.moves)?];
        let Some(book) = &mate.book else { return Ok(lines) };
        lines.extend([self.counted("book", book)?, shortest(mate.shortest)]);
        if !mate.left_over.is_empty() {
            lines.push(format!("left-over {}", hand(&mate.left_over)));
        }
        let (cooks, rest): (Vec<_>, Vec<_>) = mate.alternatives.iter().partition(|other| other.is_fault);
        for other in cooks.into_iter().chain(rest) {
            lines.push(self.finding(book, other)?);
        }
        Ok(lines)
    }

    fn finding(&self, line: &[Move], finding: &Remark) -> gunbai::Result<String> {
        let (kind, number) = (finding.kind, finding.ply + 1);
        let head = match &finding.square {
            Some(square) if kind == "undecided" => return Ok(format!("undecided-piece {square}")),
            Some(square) => return Ok(format!("{kind} {square}")),
            None if !finding.pieces.is_empty() => return Ok(format!("{kind} {}", hand(&finding.pieces))),
            None if finding.is_dual => format!("dual {number} {kind}"),
            None => format!("{kind} {number}"),
        };
        self.line(head, &line[..finding.ply], &finding.moves)
    }
}

/// The answer in words.
pub fn remark(solved: &Solved, args: &Args, solver: &Solver) -> String {
    const MORE: &str = "more --time or --memory may find one";
    let start = &solved.problem.start;
    let [mover, attacker] =
        [start.turn(), solver.attacker(start)].map(|side| start.variant().side_name(side));
    match &solved.answer {
        Answer::Mate(Solution::Mate(mate)) => mate_remark(start, attacker, mate, args),
        Answer::Mate(Solution::NoMate) if mover != attacker => {
            format!("{mover} has a defence that is not mated")
        }
        Answer::Mate(Solution::NoMate) if start.is_check() => {
            format!(
                "{mover} is in check and cannot mate by checks; to ask whether {mover} is mated, add --defender-first"
            )
        }
        Answer::Mate(Solution::NoMate) if !can_check(start) => {
            format!("{mover} is to move and cannot give check")
        }
        Answer::Mate(Solution::NoMate) => format!("{mover} cannot mate by checks alone"),
        Answer::Brinkmate(BrinkmateSolution::Brinkmate(found)) if found.is_mate => {
            format!("{mover} needs no brinkmate, but mates by checks in {}", found.moves.len())
        }
        Answer::Brinkmate(BrinkmateSolution::Brinkmate(found)) => {
            format!("{mover} has a brinkmate in {}, {}", found.moves.len(), proven(found.shortest))
        }
        Answer::Brinkmate(BrinkmateSolution::None) => {
            format!("{mover} has no brinkmate within {} plies; --plies allows more", args.plies)
        }
        Answer::Brinkmate(BrinkmateSolution::Unknown { none_within: plies @ 1.., .. }) => {
            format!("{mover} has no brinkmate in {plies}, and longer ones are undecided; {MORE}")
        }
        Answer::Check(check) => {
            let count =
                |wanted: fn(&Remark) -> bool| check.findings.iter().filter(|finding| wanted(finding)).count();
            match (check.soundness, check.findings.first()) {
                (Soundness::Unsound, Some(first)) if first.kind == "left-over" => {
                    "pieces are left over".to_owned()
                }
                (Soundness::Unsound, Some(first)) => {
                    format!(
                        "move {}: {}; faults in all: {}",
                        first.ply + 1,
                        first.text.trim_end_matches('.').to_lowercase(),
                        count(|finding| finding.is_fault)
                    )
                }
                (Soundness::Sound, None) => "the line is the one solution, without a blemish".to_owned(),
                (Soundness::Sound, _) => {
                    "the line has no fault; composers tolerate what is listed".to_owned()
                }
                _ => format!(
                    "no fault found, but undecided questions remain: {}; {MORE}",
                    count(|finding| finding.kind == "undecided")
                ),
            }
        }
        _ => format!("no answer within the limits; {MORE}"),
    }
}

fn proven(shortest: bool) -> &'static str {
    if shortest { "proven shortest" } else { "not proven shortest" }
}

fn mate_remark(start: &Game, attacker: &str, mate: &Mate, args: &Args) -> String {
    let outcome = continued(start, &mate.moves, "").ok().and_then(|end| end.outcome());
    if outcome.is_some_and(|outcome| outcome.reason == "king-captured") {
        return format!("{attacker} can take the king at once");
    }
    let mut remark = format!("{attacker} mates in {}, {}", mate.moves.len(), proven(mate.shortest));
    if mate.book.is_some() && !mate.book_shortest {
        remark += "; a shorter book line may exist";
    }
    if args.all {
        remark += if mate.alternatives.iter().any(|other| other.is_fault) {
            "; the book line is cooked"
        } else if mate.alternatives.iter().any(|other| other.kind == "undecided") {
            "; no cook found, but some checks are undecided"
        } else {
            "; the book line has no cook"
        };
    }
    if args.output.is_some() && mate.book.is_some() && !mate.complete {
        remark += "; some variations are left out for want of --max-moves or time";
    }
    remark
}
