//! Mate problems.

mod answers;
mod monitor;
mod records;

use std::time::Duration;

pub use answers::{Brinkmate, BrinkmateSolution, Check, Mate, Remark, Solution, Soundness, Variation};
use gunbai_core::Position;
use gunbai_games::AnyPosition;
use gunbai_solver::{Goal, Options, Progress, problem_attacker};
pub use monitor::Monitor;

use crate::{Game, Side, Stop};

/// Solves mate problems and brinkmates, and checks a composer's line.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    options: Options,
    defender_first: bool,
    stop: Stop,
    monitor: Option<Monitor>,
}

impl Solver {
    /// A solver that looks for the shortest mate and the book's line, within 60 seconds and 1,024 MB.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// The same solver with this much time; `None` for no limit.
    pub fn with_time(mut self, time: impl Into<Option<Duration>>) -> Solver {
        self.options.time = time.into();
        self
    }

    /// The same solver, expanding at most this many positions. Without a time and on one thread,
    /// every run gives the same answer.
    pub fn with_nodes(mut self, nodes: u64) -> Solver {
        self.options.nodes = Some(nodes);
        self
    }

    /// The same solver with a table that may grow to this size.
    pub fn with_memory_mb(mut self, megabytes: usize) -> Solver {
        self.options.memory_mb = megabytes;
        self
    }

    /// The same solver, content with the first mate that it proves.
    pub fn first_mate(mut self) -> Solver {
        self.options.goal = Goal::First;
        self
    }

    /// The same solver, ending when `stop` is raised.
    pub fn until(self, stop: &Stop) -> Solver {
        Solver { stop: stop.clone(), ..self }
    }

    /// The same solver with so many threads, which share the table.
    pub fn with_threads(mut self, threads: usize) -> Solver {
        self.options.threads = threads;
        self
    }

    /// The same solver, also trying every other check along the book line, for [`Mate::alternatives`].
    pub fn with_alternatives(mut self) -> Solver {
        self.options.goal = Goal::All;
        self
    }

    /// The same solver, also writing out [`Mate::variations`], with at most so many moves in all.
    ///
    /// ```
    /// use gunbai::{Game, Solution, Solver, Variant};
    ///
    /// let problem = Game::parse(Variant::SHOGI, "3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1")?;
    /// let Solution::Mate(mate) = Solver::new().with_variations(500).solve(&problem) else { panic!() };
    /// assert!(mate.variations.iter().any(|variation| variation.kind == "defence"));
    /// assert!(mate.record(&problem)?.root().children().count() > 1);
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    pub fn with_variations(mut self, most_moves: usize) -> Solver {
        self.options.tree_moves = most_moves;
        self
    }

    /// The same solver, for problems in which the side to move is in check and defends.
    pub fn defender_first(self) -> Solver {
        Solver { defender_first: true, ..self }
    }

    /// The same solver, telling `monitor` how far it has got.
    pub fn watched_by(self, monitor: &Monitor) -> Solver {
        Solver { monitor: Some(monitor.clone()), ..self }
    }

    /// Who is to mate in the present position of `game`: the side to move, unless a side without a king
    /// has it in check, or the [defender moves first](Solver::defender_first).
    #[must_use]
    pub fn attacker(&self, game: &Game) -> Side {
        Side::wrap(self.attacker_in(game.0.position()))
    }

    /// Finds out whether the [attacker](Solver::attacker) mates by checks alone from the present position of `game`.
    #[must_use]
    pub fn solve(&self, game: &Game) -> Solution {
        let position = game.0.position();
        let solution = self
            .run(position, |options, stop, progress| gunbai_solver::solve(position, options, stop, progress));
        Solution::wrap(game.variant(), self.attacker(game), solution)
    }

    /// Whether the last move of `game` threatens mate: the mate by checks that its player would have with
    /// another move. A check is no threat.
    ///
    /// ```
    /// use gunbai::{Game, Solution, Solver, Variant};
    ///
    /// let game = Game::parse(Variant::SHOGI, "4k4/9/9/4P4/9/9/9/9/9 b G 1 moves 5d5c")?;
    /// let Solution::Mate(threat) = Solver::new().threat(&game) else { panic!("it is a threat") };
    /// assert_eq!(threat.moves[0].to_string(), "G*5b");
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn threat(&self, game: &Game) -> Solution {
        let position = game.0.position();
        let solution = self.run(position, |options, stop, progress| {
            gunbai_solver::threat(position, options, stop, progress)
        });
        Solution::wrap(game.variant(), !game.turn(), solution)
    }

    /// Looks for a brinkmate (必至) within `most_plies`: the side to move checks or threatens mate at every
    /// move, and the last threat cannot be met.
    ///
    /// ```
    /// use gunbai::{BrinkmateSolution, Game, Solver, Variant};
    ///
    /// let problem = Game::parse(Variant::SHOGI, "8k/9/7P1/9/9/9/9/9/9 b GS 1")?;
    /// assert!(matches!(Solver::new().brinkmate(&problem, 3), BrinkmateSolution::Brinkmate(_)));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn brinkmate(&self, game: &Game, most_plies: usize) -> BrinkmateSolution {
        let position = game.0.position();
        let solution = self.run(position, |options, stop, progress| {
            gunbai_solver::brinkmate(position, most_plies, options, stop, progress)
        });
        BrinkmateSolution::wrap(game.variant(), solution)
    }

    /// Judges the moves of `game` as the solution of its start position, by the conventions of composers.
    ///
    /// ```
    /// use gunbai::{Game, Solver, Soundness, Variant};
    ///
    /// let line = Game::parse(Variant::SHOGI, "4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*4b")?;
    /// let check = Solver::new().check(&line);
    /// assert_eq!((check.soundness, check.findings[0].kind), (Soundness::Unsound, "no-mate"));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn check(&self, game: &Game) -> Check {
        let (start, moves) = (game.0.start(), game.0.moves());
        let solution = self.run(start, |options, stop, progress| {
            gunbai_solver::check(start, moves, options, stop, progress)
        });
        Check::wrap(game.variant(), Side::wrap(self.attacker_in(start)), solution)
    }

    fn attacker_in(&self, position: &AnyPosition) -> gunbai_core::Side {
        if self.defender_first { !position.turn() } else { problem_attacker(position) }
    }

    fn run<A>(
        &self,
        position: &AnyPosition,
        search: impl FnOnce(&Options, &dyn Fn() -> bool, &mut dyn FnMut(&Progress)) -> gunbai_solver::Solution<A>,
    ) -> gunbai_solver::Solution<A> {
        let options = Options { attacker: Some(self.attacker_in(position)), ..self.options.clone() };
        let mut tell = |progress: &Progress| self.monitor.iter().for_each(|monitor| monitor.tell(progress));
        let solution = search(&options, &|| self.stop.0.is_stopped(), &mut tell);
        self.monitor.iter().for_each(|monitor| monitor.finish(solution.nodes, solution.time));
        solution
    }
}
