//! Tries every departure from a line.

use gunbai_core::Move;

use super::alternatives::Rival;
use super::defences::Resistance;
use crate::line::{Departure, Ply};
use crate::search::Search;
use crate::value::{Plies, Question};
use crate::watch::Halt;
use crate::{Doubt, Finding, Flaw};

/// What it may cost to learn whether a cook is shorter too, which changes no verdict.
const EFFORT_FOR_SHORTER_COOKS: u64 = 50_000;

struct Task {
    departure: Departure,
    /// Whether it is a check that is known to mate, so that only its length is open.
    mates: bool,
}

pub(super) struct Examination<'a> {
    line: &'a [Ply],
    /// Whether the line leaves pieces over.
    spare: bool,
    /// If only news matters, the findings that are none. The first other one ends the examination.
    known: Option<&'a [Finding]>,
    pub findings: Vec<Finding>,
    pub undecided: Vec<Doubt>,
}

impl<'a> Examination<'a> {
    pub fn new(line: &'a [Ply], spare: bool, known: Option<&'a [Finding]>) -> Examination<'a> {
        Examination { line, spare, known, findings: Vec::new(), undecided: Vec::new() }
    }

    /// The finding that shows that the line is no mate at all.
    pub fn breach(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.flaw <= Flaw::Unfinished)
    }

    pub fn has_news(&self) -> bool {
        let is_new = |known: &[Finding], finding: &Finding| {
            finding.flaw.is_fault() || !known.iter().any(|old| old.concerns(finding))
        };
        self.known.is_some_and(|known| self.findings.iter().any(|finding| is_new(known, finding)))
    }

    /// Gives each departure at most `most_effort` nodes at a time.
    pub fn run(&mut self, search: &mut Search, most_effort: u64) -> Result<(), Halt> {
        // From the end, since each later proof is a part of the earlier ones.
        let departures = search.departures(self.line).into_iter().rev();
        let mut tasks = departures.map(|departure| Task { departure, mates: false }).collect();
        let halt = search.in_turns(&mut tasks, most_effort, |search, task, effort| {
            if self.breach().is_some() || self.has_news() {
                Ok(true)
            } else if task.departure.attacking {
                self.try_check(search, task, effort)
            } else {
                self.try_defence(search, &task.departure, effort)
            }
        });
        self.undecided =
            tasks.iter().map(|task| Doubt::Move(task.departure.index, task.departure.ply.mv)).collect();
        halt
    }

    /// Adds `finding`, in place of what was said of its move before.
    fn note(&mut self, finding: Finding) {
        self.findings.retain(|old| !old.concerns(&finding));
        self.findings.push(finding);
    }

    fn try_check(&mut self, search: &mut Search, task: &mut Task, mut effort: u64) -> Result<bool, Halt> {
        let (check, length) = (&task.departure, self.line.len() - task.departure.index);
        let mut is_cook = false;
        if !task.mates {
            let mut finding = match search.try_rival(self.line, check, effort)? {
                Rival::Undecided => return Ok(false),
                Rival::Fails => return Ok(true),
                Rival::Mates(finding) => finding,
            };
            let is_shorter = finding.moves.len() < length;
            (task.mates, is_cook) = (true, finding.flaw == Flaw::Cook);
            if is_shorter {
                finding.flaw = Flaw::Shorter;
            }
            self.note(finding);
            if is_shorter || length < 3 || self.has_news() {
                return Ok(true);
            }
        }
        if is_cook {
            effort = EFFORT_FOR_SHORTER_COOKS;
        }
        let sooner = Question::book(length as Plies - 3);
        let Some(verdict) = search.departing(self.line, check, |search| search.ask(sooner, effort))? else {
            return Ok(is_cook);
        };
        if verdict.mate {
            let tail = search.departing(self.line, check, |search| search.side_line(verdict.plies))?;
            self.note(Finding::new(Flaw::Shorter, check.index, check.followed_by(&tail)));
        }
        Ok(true)
    }

    fn try_defence(&mut self, search: &mut Search, defence: &Departure, effort: u64) -> Result<bool, Halt> {
        let (line, index) = (self.line, defence.index);
        let finding =
            |flaw, tail: Vec<Move>| Finding::new(flaw, index, [vec![defence.ply.mv], tail].concat());
        match search.departing(line, defence, |search| search.weigh(line, self.spare, defence, effort))? {
            Resistance::Undecided => return Ok(false),
            Resistance::Weaker => {}
            Resistance::Equal(tail) => self.note(finding(Flaw::Equal, tail)),
            Resistance::Longer(tail) => {
                let (flaw, decided) =
                    (if index == line.len() { Flaw::Unfinished } else { Flaw::Longer }, tail.is_some());
                self.note(finding(flaw, tail.unwrap_or_default()));
                return Ok(decided);
            }
            Resistance::Escapes => {
                let before = index.saturating_sub(1);
                let moves = line[before..index].iter().chain([&defence.ply]).map(|ply| ply.mv).collect();
                self.note(Finding::new(Flaw::NoMate, before, moves));
            }
        }
        Ok(true)
    }
}
