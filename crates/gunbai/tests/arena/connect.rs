use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use gunbai_core::{Outcome, Reason, Side};
use gunbai_record::{Ending, Record};
use tempfile::{TempDir, tempdir};

use crate::csa_server::{Guest, Offer, PASSWORD, Server};
use crate::support::{gunbai, saved_games, stderr};

const GOTE_IS_MATED: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*5b";

/// A `gunbai connect` process.
struct Client {
    process: Child,
    folder: TempDir,
}

impl Client {
    fn start(server: &Server, user: &str, more: &str) -> Client {
        let folder = tempdir().unwrap();
        let usual =
            format!("connect 127.0.0.1 --port {} --retry 10ms --verbose --option USI_Hash=1", server.port());
        let mut command = gunbai(folder.path(), &format!("{usual} --user {user} {more}"));
        let log = fs::File::create(folder.path().join("log")).unwrap();
        command.env("GUNBAI_CSA_PASSWORD", PASSWORD).stdout(log.try_clone().unwrap()).stderr(log);
        Client { process: command.spawn().unwrap(), folder }
    }

    /// Waits for it to end with `code`, and gives its games and all that it printed.
    fn finish(mut self, code: i32) -> (Vec<Record>, String) {
        let status = self.process.wait().unwrap();
        let log = fs::read_to_string(self.folder.path().join("log")).unwrap();
        assert!(status.code() == Some(code) && !log.contains(PASSWORD), "{log}");
        (saved_games(&self.folder.path().join("csa-games")), log)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn two_clients(server: &Server, more: [&str; 2]) -> [Client; 2] {
    [Client::start(server, "ann", more[0]), Client::start(server, "ben", more[1])]
}

#[test]
fn two_clients_finish_a_game_over_split_lines() {
    let server = Server::start();
    let clients = two_clients(&server, ["--ponder --send-scores", "--option Level=1"]);
    let mut guests = server.log_in_two();
    guests.iter_mut().for_each(|guest| guest.splits = true);
    let game = Offer::new("../first+game", "startpos moves 2g2f 3c3d", 40).play(&mut guests);
    assert!(guests[0].comments[0].starts_with("'* ") && guests[1].comments.is_empty());
    guests.into_iter().for_each(Guest::log_out);
    for client in clients {
        let (games, log) = client.finish(0);
        assert_eq!(games.len(), 1, "{log}");
        assert_eq!(games[0].game().moves(), game.moves());
        assert_eq!(games[0].outcome().unwrap().winner, game.outcome().and_then(|outcome| outcome.winner));
        assert_eq!(games[0].time(games[0].main_line().nth(2).unwrap()), Some(Duration::from_secs(1)));
    }
}

#[test]
fn rejected_games_are_followed_by_a_resignation_and_a_declaration() {
    let server = Server::start();
    let clients = two_clients(&server, ["--games 2"; 2]);
    let mut guests = server.log_in_two();

    let called_off = Offer::new("called-off", "startpos", 256);
    assert_eq!(called_off.propose(&mut guests), ["AGREE called-off"; 2]);
    called_off.reject(&mut guests);
    let unknown = Offer { format: "Xiangqi 1.0", ..Offer::new("unknown", "startpos", 256) };
    assert_eq!(unknown.propose(&mut guests), ["REJECT"; 2]);
    unknown.reject(&mut guests);

    Offer::new("1", GOTE_IS_MATED, 256).play(&mut guests);
    Offer::new("2", "4K4/9/9/9/9/9/3ssgggg/3k1bbrr/9 w 2p 1", 256).play(&mut guests);
    guests.into_iter().for_each(Guest::log_out);
    for client in clients {
        let (games, log) = client.finish(0);
        assert!(
            log.contains("rejected: called-off by ann") && log.contains("`Xiangqi 1.0`, not Shogi"),
            "{log}"
        );
        assert_eq!(games[0].outcome().unwrap().winner, Some(Side::First));
        assert_eq!(games[1].outcome(), Some(Outcome::win(Side::Second, Reason::Declaration)));
    }
}

#[test]
fn after_a_dropped_line_the_moves_are_saved_and_the_clients_log_in_again() {
    let server = Server::start();
    let clients = two_clients(&server, ["--ponder", ""]);
    let mut guests = server.log_in_two();
    let mut dropped = Offer::new("1", "startpos", 256);
    dropped.start(&mut guests);
    assert!((0..3).all(|_| dropped.take_turn(&mut guests)));
    // Read what is under way, as closing over unread data would discard our last lines too.
    let unconfirmed = guests[1].read();
    guests.iter_mut().for_each(|guest| guest.send(&unconfirmed));
    drop(guests);

    // The server has not noticed yet that one of them left.
    server.log_in(false);
    let mut guests = server.log_in_two();
    Offer::new("2", GOTE_IS_MATED, 256).play(&mut guests);
    guests.into_iter().for_each(Guest::log_out);
    for client in clients {
        let (games, log) = client.finish(0);
        assert!(log.contains("logging in again"), "{log}");
        assert_eq!(
            (games[0].game().moves(), games[0].ending()),
            (dropped.game.moves(), Some(Ending::Interrupted))
        );
        assert_eq!(games[1].outcome().unwrap().winner, Some(Side::First));
    }
}

#[test]
fn a_client_keeps_the_line_alive_and_hears_the_result_while_its_engine_thinks() {
    let server = Server::start();
    let clients = two_clients(&server, ["--keep-alive 20ms --engine MOCK arg=wait", "--keep-alive 20ms"]);
    let mut guests = server.log_in_two();
    assert_eq!(guests[0].read_any(), "");
    Offer::new("1", "startpos", 256).start(&mut guests);
    for (guest, result) in guests.iter_mut().zip(["\n#TIME_UP\n#LOSE\n", "#TIME_UP\r\n#WIN\r\n"]) {
        assert_eq!(guest.read_any(), "");
        guest.send(result);
    }
    guests.into_iter().for_each(Guest::log_out);
    for client in clients {
        assert_eq!(client.finish(0).0[0].outcome(), Some(Outcome::win(Side::Second, Reason::Timeout)));
    }
}

#[test]
fn a_client_whose_engine_dies_resigns_and_starts_it_again() {
    let server = Server::start();
    let clients = two_clients(&server, ["--games 2 --engine MOCK arg=7g7f arg=die", "--games 2"]);
    let mut guests = server.log_in_two();
    for id in ["1", "2"] {
        assert_eq!(Offer::new(id, "startpos", 256).play(&mut guests).moves().len(), 2);
    }
    guests.into_iter().for_each(Guest::log_out);
    let [(_, log), _] = clients.map(|client| client.finish(0));
    assert!(log.contains("resigning, because the engine ended"), "{log}");
}

#[test]
fn a_first_login_that_fails_is_an_error() {
    let server = Server::start();
    let client = Client::start(&server, "ann", "");
    let _guest = server.log_in(false);
    assert!(client.finish(1).1.contains("the server refused the name or the password"));

    let folder = tempdir().unwrap();
    let with_host = format!("connect 127.0.0.1 --port {} --user ann", server.port());
    for (arguments, code, cause) in
        [("connect --user ann", 2, "<HOST>"), (&with_host, 1, "set GUNBAI_CSA_PASSWORD")]
    {
        let output = gunbai(folder.path(), arguments).stdin(Stdio::null()).output().unwrap();
        assert!(output.status.code() == Some(code) && stderr(&output).contains(cause), "{}", stderr(&output));
    }
}
