use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use gunbai_core::{Outcome, Reason, Side};
use gunbai_record::{Ending, Field, Record};
use tempfile::{TempDir, tempdir};

use crate::csa_server::{Guest, Offer, PASSWORD, Server, tell};
use crate::support::{await_heard, entered_with_a_handicap, gunbai, saved_games, stderr};

const GOTE_IS_MATED: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*5b";

/// A `gunbai connect` process.
struct Client {
    process: Child,
    folder: TempDir,
}

impl Client {
    fn start(server: &Server, user: &str, more: &str) -> Client {
        let folder = tempdir().unwrap();
        let usual = format!("connect 127.0.0.1 --port {} --verbose --option USI_Hash=1", server.port());
        let mut command = gunbai(folder.path(), &format!("{usual} --user {user} {more}"));
        let log = fs::File::create(folder.path().join("log")).unwrap();
        command.env("GUNBAI_CSA_PASSWORD", PASSWORD).stdout(log.try_clone().unwrap()).stderr(log);
        #[cfg(unix)]
        crate::support::as_a_job(&mut command);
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
    let mut server = Server::start();
    let clients = two_clients(&server, ["--ponder --send-scores", "--option Level=1"]);
    let mut guests = server.log_in_two();
    guests.iter_mut().for_each(|guest| guest.splits = true);
    let mut offer = Offer::new("../first+game", "startpos moves 2g2f 3c3d", 40);
    server.start_game(&offer, &mut guests);
    while offer.take_turn(&mut guests) {}
    assert!(guests[0].comments[0].starts_with("'* ") && guests[1].comments.is_empty());
    guests.into_iter().for_each(Guest::log_out);
    for client in clients {
        let (games, log) = client.finish(0);
        let [game] = &games[..] else { panic!("{log}") };
        assert_eq!(game.game().moves(), offer.game.moves());
        assert_eq!(game.outcome().unwrap().winner, offer.game.outcome().and_then(|outcome| outcome.winner));
        assert_eq!(game.time(game.main_line().nth(2).unwrap()), Some(Duration::from_secs(1)));
        assert!(game.headers.get(&Field::TimeControl).is_some() && game.headers.get(&Field::Start).is_some());
    }
}

#[test]
fn after_a_rejection_or_a_result_the_clients_log_in_again_at_once() {
    let mut server = Server::start();
    // Neither a retry nor a keep-alive comes in time to help.
    let clients = two_clients(&server, ["--games 2 --retry 99m --keep-alive 99m"; 2]);
    assert_eq!(server.call_off(&Offer::new("called-off", "startpos", 256)), ["AGREE called-off"; 2]);
    let unknown = Offer { format: "Xiangqi 1.0", ..Offer::new("unknown", "startpos", 256) };
    assert_eq!(server.call_off(&unknown), ["REJECT"; 2]);
    server.play(Offer::new("1", GOTE_IS_MATED, 256));
    server.play(Offer::new("2", "4K4/9/9/9/9/9/3ssgggg/3k1bbrr/9 w 2p 1", 256));
    for client in clients {
        let (games, log) = client.finish(0);
        assert!(
            log.contains("rejected: called-off by ann") && log.contains("`Xiangqi 1.0`, not Shogi"),
            "{log}"
        );
        assert!(log.contains("sente wins (resignation)"), "{log}");
        assert_eq!(games[0].outcome().unwrap().winner, Some(Side::First));
        assert_eq!(games[1].outcome(), Some(Outcome::win(Side::Second, Reason::Declaration)));
    }
}

#[test]
fn a_mated_game_is_saved_with_the_servers_ending() {
    let mut server = Server::start();
    let mut clients = two_clients(&server, ["", "--format kifu"]);
    server.play(Offer::new("1", GOTE_IS_MATED, 256));
    for (client, (file, ending)) in clients.iter_mut().zip([("1.csa", "%TORYO"), ("1.kifu", "投了")]) {
        assert!(client.process.wait().unwrap().success());
        let text = fs::read_to_string(client.folder.path().join("csa-games").join(file)).unwrap();
        assert!(text.contains(ending), "{text}");
    }
}

#[test]
fn a_server_that_keeps_the_login_may_offer_the_next_game_on_the_same_line() {
    let mut server = Server::start();
    let clients = two_clients(&server, ["--games 2 --engine MOCK arg=wait", "--games 2"]);
    let mut guests = server.log_in_two();
    server.start_game(&Offer::new("1", "startpos", 256), &mut guests);
    let mut next = Offer::new("2", GOTE_IS_MATED, 256);
    assert_eq!(next.propose_after(["#TIME_UP\n#LOSE\n", "#TIME_UP\n#WIN\n"], &mut guests), ["AGREE 2"; 2]);
    tell(&mut guests, "START:2\n");
    assert!(!next.take_turn(&mut guests));
    guests.into_iter().for_each(Guest::log_out);
    assert_eq!(clients.map(|client| client.finish(0).0.len()), [2, 2]);
}

#[test]
fn after_a_dropped_line_the_moves_are_saved_and_the_clients_try_until_their_names_are_free() {
    let mut server = Server::start();
    // With so short a first wait, ten refusals each take two seconds.
    let clients = two_clients(&server, ["--retry 1ms --ponder", "--retry 1ms"]);
    let mut guests = server.log_in_two();
    let mut dropped = Offer::new("1", "startpos", 256);
    server.start_game(&dropped, &mut guests);
    assert!((0..3).all(|_| dropped.take_turn(&mut guests)));
    // Read what is under way, as closing over unread data would discard our last lines too.
    let unconfirmed = guests[1].read();
    tell(&mut guests, &unconfirmed);
    drop(guests);

    assert!((0..20).all(|_| server.log_in().is_none()));
    server.end_game([]);
    server.play(Offer::new("2", GOTE_IS_MATED, 256));
    let logs = clients.map(|client| {
        let (games, log) = client.finish(0);
        assert!(log.contains("logging in again") && !log.contains("password"), "{log}");
        assert_eq!(
            (games[0].game().moves(), games[0].ending()),
            (dropped.game.moves(), Some(Ending::Interrupted))
        );
        assert_eq!(games[1].outcome().unwrap().winner, Some(Side::First));
        log
    });
    assert_eq!(logs.concat().matches("the server refuses the name").count(), 20);
}

#[test]
fn no_declaration_counts_on_a_handicap() {
    let mut server = Server::start();
    let clients = two_clients(&server, ["--ponder --engine MOCK arg=resign", ""]);
    let game = server.play(Offer::new("1", &entered_with_a_handicap(), 256));
    await_heard(clients[0].folder.path(), "USI_Ponder value true\n", 1);
    await_heard(clients[0].folder.path(), "EnteringKingRule value CSARule27\n", 1);
    for client in clients {
        let games = client.finish(0).0;
        assert_eq!(games[0].outcome(), Some(Outcome::win(Side::Second, Reason::Resignation)));
        assert_eq!(games[0].game().moves(), game.moves());
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_game_under_way() {
    saves_the_game_under_way("INT", 130);
}

#[cfg(unix)]
#[test]
fn sigterm_saves_the_game_under_way() {
    saves_the_game_under_way("TERM", 143);
}

#[cfg(unix)]
fn saves_the_game_under_way(signal: &str, exit_code: i32) {
    let mut server = Server::start();
    let clients = two_clients(&server, ["--engine MOCK arg=7g7f arg=wait", "--engine MOCK arg=3c3d"]);
    let mut guests = server.log_in_two();
    let mut offer = Offer::new("1", "startpos", 256);
    server.start_game(&offer, &mut guests);
    assert!((0..2).all(|_| offer.take_turn(&mut guests)));
    let [client, _other] = clients;
    await_heard(client.folder.path(), "\ngo ", 2);
    crate::support::signal(&client.process, signal);
    let (games, log) = client.finish(exit_code);
    assert_eq!((games[0].game().moves(), games[0].ending()), (offer.game.moves(), Some(Ending::Interrupted)));
    assert!(!log.contains("resigning"), "{log}");
}

#[test]
fn a_client_keeps_the_line_alive_and_hears_the_result_while_its_engine_thinks() {
    let mut server = Server::start();
    let clients = two_clients(&server, ["--keep-alive 20ms --engine MOCK arg=wait", "--keep-alive 20ms"]);
    let mut guests = server.log_in_two();
    assert_eq!(guests[0].read_any(), "");
    server.start_game(&Offer::new("1", "startpos", 256), &mut guests);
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
    let mut server = Server::start();
    let clients = two_clients(&server, ["--games 2 --engine MOCK arg=7g7f arg=die", "--games 2"]);
    for id in ["1", "2"] {
        assert_eq!(server.play(Offer::new(id, "startpos", 256)).moves().len(), 2);
    }
    let [(_, log), _] = clients.map(|client| client.finish(0));
    assert!(log.contains("resigning, because the engine ended"), "{log}");
}

#[test]
fn a_first_login_that_fails_is_an_error() {
    let server = Server::start();
    let folder = tempdir().unwrap();
    let with_host = format!("connect 127.0.0.1 --port {} --user ann", server.port());
    let mut wrong = gunbai(folder.path(), &format!("{with_host} --option USI_Hash=1"));
    let client = wrong.env("GUNBAI_CSA_PASSWORD", "wrong").stderr(Stdio::piped()).spawn().unwrap();
    assert!(server.log_in().is_none());
    let output = client.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains("the server refused the name or the password"));

    for (arguments, code, cause) in
        [("connect --user ann", 2, "<HOST>"), (&with_host, 1, "set GUNBAI_CSA_PASSWORD")]
    {
        let output = gunbai(folder.path(), arguments).stdin(Stdio::null()).output().unwrap();
        assert!(output.status.code() == Some(code) && stderr(&output).contains(cause), "{}", stderr(&output));
    }
}
