//! From the arguments to the problems that they name.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use gunbai::{Game, Move, Reader, Record, Side, Solver};

use super::Args;
use crate::folders::{Contents, is_same, walk};
use crate::output::warn;

pub struct Problem {
    /// The position to solve, with no history.
    pub start: Game,
    /// The same, with the moves that the input gives from there.
    pub line: Game,
    pub headers: Vec<(String, String)>,
    /// How the position was chosen, if that needs saying.
    pub note: Option<String>,
}

/// A problem of the input, or why it cannot be read.
pub struct Entry {
    /// The file's path inside the folder.
    pub file: PathBuf,
    /// Which record it is, from 1, if the file holds several.
    pub number: Option<usize>,
    pub problem: anyhow::Result<Problem>,
}

impl Entry {
    pub fn name(&self) -> String {
        self.file.display().to_string() + &self.number.map_or(String::new(), |number| format!("#{number}"))
    }
}

/// At least one entry.
pub fn read(args: &Args) -> anyhow::Result<Vec<Entry>> {
    let Some(input) = args.file.as_deref() else {
        let game = args.position.open()?;
        let problem = Problem::new(&game, if args.check { 0 } else { game.moves().len() }, args);
        return Ok(vec![Entry { file: "problem".into(), number: None, problem }]);
    };
    let reader = args.encoding.reader()?.variant(args.position.variant.variant()?);
    if !input.is_dir() {
        let name = input.file_name().filter(|&name| name != "-").unwrap_or("problem".as_ref());
        return read_file(&reader, input, name.as_ref(), args);
    }
    let mut entries = Vec::new();
    for path in files_in(input, args.output.as_deref())? {
        let file = path.strip_prefix(input).unwrap_or(&path);
        match read_file(&reader, &path, file, args) {
            Ok(read) => entries.extend(read),
            Err(error) => entries.push(Entry { file: file.to_owned(), number: None, problem: Err(error) }),
        }
    }
    ensure!(!entries.is_empty(), "{} holds no files", input.display());
    Ok(entries)
}

fn read_file(reader: &Reader, path: &Path, file: &Path, args: &Args) -> anyhow::Result<Vec<Entry>> {
    let records = reader.open(path)?;
    records.iter().flat_map(Record::warnings).for_each(warn);
    let (count, wanted) = (records.len(), args.number.map(|number| number as usize));
    if let Some(number) = wanted {
        ensure!(number <= count, "there is no record {number}: the file holds {count}");
    }
    let chosen = (1..).zip(&records).filter(|&(number, _)| wanted.is_none_or(|wanted| wanted == number));
    let entry = |(number, record)| Entry {
        file: file.to_owned(),
        number: (count > 1).then_some(number),
        problem: Problem::of_record(record, args),
    };
    Ok(chosen.map(entry).collect())
}

/// The files of `folder`, if all of it can be read and `output` is none of them.
fn files_in(folder: &Path, output: Option<&Path>) -> anyhow::Result<Vec<PathBuf>> {
    let Contents { files, failures } = walk(folder, output);
    if let Some(output) = output.filter(|output| files.iter().any(|file| is_same(file, output))) {
        bail!("{} is one of the inputs; name another output", output.display());
    }
    failures.into_iter().next().map_or(Ok(files), Err)
}

impl Problem {
    fn of_record(record: &Record, args: &Args) -> anyhow::Result<Problem> {
        let game = record.game();
        let last = game.moves().len();
        // A problem's moves are its solution, while a game's lead up to the position of interest.
        let ply = match args.ply {
            Some(ply) => ply,
            None if args.check || is_a_problem(&record.root().game(), args) => 0,
            None => last,
        };
        ensure!(ply <= last, "there is no move {ply}: the record has {last}");
        if let Some(foul) = record.foul().filter(|_| args.check) {
            anyhow::bail!("move {} of the line, {foul}, is illegal", last + 1);
        }
        let mut problem = Problem::new(&game, ply, args)?;
        problem.headers = record.headers().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        if ply > 0 && args.ply.is_none() {
            problem.note = Some(format!("solving the position after move {ply}; --ply chooses another"));
        }
        Ok(problem)
    }

    /// The position after `ply` moves of `game`.
    fn new(game: &Game, ply: usize, args: &Args) -> anyhow::Result<Problem> {
        let (moves, mut earlier): (Vec<Move>, _) = (game.moves().skip(ply).collect(), game.clone());
        moves.iter().for_each(|_| _ = earlier.undo());
        let start = Game::parse(game.variant(), &earlier.position())?;
        ensure!(
            !args.check || !moves.is_empty(),
            "there are no moves to check; --all looks for cooks of the solver's own line"
        );
        ensure!(
            !args.defender_first || start.is_check(),
            "--defender-first needs the side to move to be in check"
        );
        Ok(Problem { line: continued(&start, &moves, "")?, start, headers: Vec::new(), note: None })
    }
}

/// `start` with `moves`, and then those in the text `more`. No ending by the referee stops them.
pub fn continued(start: &Game, moves: &[Move], more: &str) -> gunbai::Result<Game> {
    let moves: Vec<String> = moves.iter().map(Move::to_string).collect();
    Game::parse(start.variant(), &format!("{} moves {} {more}", start.position(), moves.join(" ")))
}

fn is_a_problem(start: &Game, args: &Args) -> bool {
    let has_king = |side: Side| {
        let mut pieces = start.variant().squares().filter_map(|square| start.piece_at(&square));
        pieces.any(|piece| piece.side == side && piece.letters == "K")
    };
    if args.brinkmate {
        return can_check(start) || has_king(!start.turn()) && !has_king(start.turn());
    }
    can_check(start)
        || start.is_check() && (args.defender_first || Solver::new().attacker(start) != start.turn())
}

pub fn can_check(game: &Game) -> bool {
    game.legal_moves().into_iter().any(|mv| continued(game, &[mv], "").is_ok_and(|next| next.is_check()))
}
