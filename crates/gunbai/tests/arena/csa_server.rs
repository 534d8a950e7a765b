//! A loopback server for the CSA protocol 1.2.1. Each method is one exchange of the specification and
//! asserts that the clients keep to it; a test is a script of them.
//!
//! Where the specification is silent it does as shogi-server, which runs floodgate:
//! - a result or a rejection ends both logins, but the lines stay open;
//! - a name is refused while its game goes on, even if its line has dropped;
//! - a declaration gets no points for a handicap's removed pieces.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use gunbai_core::{EnteringKingRule, Position, Reason, Settings, Side};
use gunbai_games::{AnyGame, Variant};
use gunbai_record::csa;

use crate::support::PATIENCE;

pub const PASSWORD: &str = "open-sesame";

pub struct Server {
    listener: TcpListener,
    /// The names in the game under way.
    playing: Vec<String>,
    /// The lines of ended logins, on which nothing more is said.
    ended: Vec<Guest>,
}

/// The server's end of one client's line.
pub struct Guest {
    pub name: String,
    reader: BufReader<TcpStream>,
    /// Whether lines go out in pieces, as a network may deliver them.
    pub splits: bool,
    /// The moves that came with a comment.
    pub comments: Vec<String>,
}

/// A game on offer.
pub struct Offer {
    pub id: &'static str,
    pub format: &'static str,
    /// The position, with any moves already played.
    pub game: AnyGame,
}

impl Server {
    pub fn start() -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Server { listener, playing: Vec::new(), ended: Vec::new() }
    }

    pub fn port(&self) -> u16 {
        self.listener.local_addr().unwrap().port()
    }

    /// Takes a connection and its `LOGIN`, which succeeds if the password is right and the name is free.
    pub fn log_in(&self) -> Option<Guest> {
        let started = Instant::now();
        let stream = loop {
            match self.listener.accept() {
                Ok((stream, _)) => break stream,
                Err(error) => assert!(started.elapsed() < PATIENCE, "nobody came: {error}"),
            }
            thread::sleep(Duration::from_millis(2));
        };
        stream.set_nonblocking(false).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut guest = Guest {
            name: String::new(),
            reader: BufReader::new(stream),
            splits: false,
            comments: Vec::new(),
        };
        let line = guest.read();
        let ["LOGIN", name, password] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        guest.name = name.to_owned();
        let is_welcome = password == PASSWORD && !self.playing.contains(&guest.name);
        guest.send(&if is_welcome { format!("LOGIN:{name} OK\n") } else { "LOGIN:incorrect\n".into() });
        is_welcome.then_some(guest)
    }

    /// Two guests, in the order of their names.
    pub fn log_in_two(&self) -> [Guest; 2] {
        let mut guests = [self.log_in().unwrap(), self.log_in().unwrap()];
        guests.sort_by(|one, other| one.name.cmp(&other.name));
        guests
    }

    /// Starts a game, and holds the guests' names until [`Server::end_game`].
    pub fn start_game(&mut self, offer: &Offer, guests: &mut [Guest; 2]) {
        assert_eq!(offer.propose(guests), [format!("AGREE {}", offer.id), format!("AGREE {}", offer.id)]);
        tell(guests, &format!("START:{}\n", offer.id));
        self.playing = guests.iter().map(|guest| guest.name.clone()).collect();
    }

    /// Ends the logins of those `guests` whose lines are still there, and frees the names.
    pub fn end_game(&mut self, guests: impl IntoIterator<Item = Guest>) {
        self.playing.clear();
        self.ended.extend(guests);
    }

    /// Takes two logins, and has the offer between them rejected. Gives their answers.
    pub fn call_off(&mut self, offer: &Offer) -> [String; 2] {
        let mut guests = self.log_in_two();
        let answers = offer.propose(&mut guests);
        let rejection = format!("REJECT:{} by {}\n", offer.id, guests[0].name);
        tell(&mut guests, &rejection);
        self.end_game(guests);
        answers
    }

    /// Takes two logins, and referees their game to its end.
    pub fn play(&mut self, mut offer: Offer) -> AnyGame {
        let mut guests = self.log_in_two();
        self.start_game(&offer, &mut guests);
        while offer.take_turn(&mut guests) {}
        self.end_game(guests);
        offer.game
    }
}

impl Guest {
    pub fn send(&mut self, text: &str) {
        for piece in text.as_bytes().chunks(if self.splits { 7 } else { usize::MAX }) {
            self.reader.get_mut().write_all(piece).unwrap();
            thread::sleep(Duration::from_micros(if self.splits { 300 } else { 0 }));
        }
    }

    /// The next line, even an empty one.
    pub fn read_any(&mut self) -> String {
        let mut line = String::new();
        self.reader.read_line(&mut line).unwrap();
        line.strip_suffix('\n').expect("a whole line").to_owned()
    }

    /// The next line that does more than keep the connection alive.
    pub fn read(&mut self) -> String {
        std::iter::repeat_with(|| self.read_any()).find(|line| !line.is_empty()).unwrap()
    }

    /// The specification's end of a login.
    pub fn log_out(mut self) {
        assert_eq!(self.read(), "LOGOUT");
        // The client does not wait long for this.
        let _ = self.reader.get_mut().write_all(b"LOGOUT:completed\n");
    }
}

pub fn tell(guests: &mut [Guest; 2], text: &str) {
    guests.iter_mut().for_each(|guest| guest.send(text));
}

impl Offer {
    pub fn new(id: &'static str, position: &str, most_moves: u32) -> Offer {
        let settings =
            Settings { move_limit: Some(most_moves), entering_king: EnteringKingRule::Uncredited27 };
        Offer {
            id,
            format: "Shogi 1.0",
            game: Variant::SHOGI.parse_game(position).unwrap().with_settings(settings),
        }
    }

    /// Sends the `Game_Summary`, and gives the answers.
    pub fn propose(&self, guests: &mut [Guest; 2]) -> [String; 2] {
        self.propose_after(["", ""], guests)
    }

    /// [`Offer::propose`], in one packet with the lines that come `before` it for each guest.
    pub fn propose_after(&self, before: [&str; 2], guests: &mut [Guest; 2]) -> [String; 2] {
        let Offer { id, format, game } = self;
        let moves = game.positions().iter().zip(game.moves());
        let moves: String = moves.map(|(position, &mv)| csa::move_text(position, mv) + ",T0\n").collect();
        let position = csa::position_text(game.start()).trim_end().to_owned();
        let ([first, second], most) =
            (guests.each_ref().map(|guest| guest.name.clone()), game.settings().move_limit.unwrap());
        let to_move = ["+", "-"][game.position().turn().index()];
        for ((guest, sign), before) in guests.iter_mut().zip(["+", "-"]).zip(before) {
            guest.send(&format!(
                "{before}BEGIN Game_Summary\nProtocol_Version:1.2\nProtocol_Mode:Server\nFormat:{format}\n\
                Declaration:Jishogi 1.1\nGame_ID:{id}\nName+:{first}\nName-:{second}\nYour_Turn:{sign}\n\
                Rematch_On_Draw:NO\nTo_Move:{to_move}\nMax_Moves:{most}\n\
                BEGIN Time\nTime_Unit:10msec\nTotal_Time:0\nByoyomi:4\nLeast_Time_Per_Move:0\nEND Time\n\
                BEGIN Position\n{position}\n{moves}END Position\nEND Game_Summary\n"
            ));
        }
        guests.each_mut().map(Guest::read)
    }

    /// Referees one turn, and tells whether the game goes on. Each move is charged a second.
    pub fn take_turn(&mut self, guests: &mut [Guest; 2]) -> bool {
        let (side, game) = (self.game.position().turn(), &mut self.game);
        let line = guests[side.index()].read();
        let (text, comment) = line.split_once(',').unzip();
        guests[side.index()].comments.extend(comment.map(str::to_owned));
        let text = text.unwrap_or(&line);
        let (cause, winner) = match text {
            "%TORYO" => ("#RESIGN\n", Some(!side)),
            "%KACHI" if game.declaration().is_some() => ("#JISHOGI\n", Some(side)),
            "%KACHI" => ("#ILLEGAL_MOVE\n", Some(!side)),
            _ => {
                game.play(csa::parse_move(game.position(), text).unwrap()).unwrap();
                // A mated side still has to resign.
                match game.outcome().map(|outcome| (outcome.reason, outcome.winner)) {
                    Some((Reason::Repetition, winner)) => ("#SENNICHITE\n", winner),
                    Some((Reason::PerpetualCheck, winner)) => ("#OUTE_SENNICHITE\n", winner),
                    Some((Reason::MoveLimit, winner)) => ("#MAX_MOVES\n", winner),
                    _ => ("", None),
                }
            }
        };
        for (guest, side) in guests.iter_mut().zip(Side::BOTH) {
            let result = match (cause, winner) {
                ("", _) => "",
                ("#MAX_MOVES\n", _) => "#CENSORED\n",
                (_, None) => "#DRAW\n",
                (_, Some(winner)) => {
                    if winner == side {
                        "#WIN\n"
                    } else {
                        "#LOSE\n"
                    }
                }
            };
            guest.send(&format!("{text},T100\n{cause}{result}"));
        }
        cause.is_empty()
    }
}
