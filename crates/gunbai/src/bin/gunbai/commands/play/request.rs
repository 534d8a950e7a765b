//! What a typed line asks for.

pub const HELP: &str = "\
Type a move in any notation, or one of these:
  moves [SQUARE]  list the legal moves, or those of one piece
  hint            ask the engine what it would play
  undo            take back your last move
  board, flip     show the board again, or turn it round
  history         list the moves so far
  position        print the game as --position takes it
  save [FILE]     write the record, and keep it up to date; `save!` replaces a file
  resign          give up
  draw            agree to a draw with your friend, or to count the pieces in an impasse
  declare         declare an entering king (shogi)
  quit            leave";

#[derive(Clone, Copy)]
pub enum Request<'a> {
    /// Anything that is no command.
    Move(&'a str),
    Moves {
        square: &'a str,
    },
    Hint,
    Undo,
    Board,
    Flip,
    History,
    Position,
    Save {
        path: &'a str,
        replace: bool,
    },
    Resign,
    Draw,
    Declare,
    Help,
    Quit,
    Nothing,
}

impl Request<'_> {
    pub fn parse(line: &str) -> Request<'_> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("", _) => Request::Nothing,
            ("moves", square) => Request::Moves { square },
            ("save" | "save!", path) => Request::Save { path, replace: word.ends_with('!') },
            ("hint", "") => Request::Hint,
            ("undo" | "待った", "") => Request::Undo,
            ("board", "") => Request::Board,
            ("flip", "") => Request::Flip,
            ("history", "") => Request::History,
            ("position", "") => Request::Position,
            ("resign" | "投了", "") => Request::Resign,
            ("draw" | "impasse" | "持将棋", "") => Request::Draw,
            ("declare", "") => Request::Declare,
            ("help" | "?", _) => Request::Help,
            ("quit" | "exit", "") => Request::Quit,
            _ => Request::Move(line),
        }
    }
}
