//! An engine that knows no game. Each argument is its answer to one `go` of a game, and the last
//! repeats: `hang`, `die`, `complain` and die, `chatter`, `wait` for `stop`, or else what follows `bestmove`,
//! with any score of mate after a `#`. Like GPS Shogi, it dies of `movetime`. In the XBoard protocol an
//! answer is whole lines, with `_` for a space and `;` between them, and it refuses every `usermove`.
//! It notes all that it hears in `heard.txt`.

use std::fs::File;
use std::io::{Write, stdin};

fn main() {
    let answers: Vec<String> = std::env::args().skip(1).collect();
    let mut heard = File::options().create(true).append(true).open("heard.txt").unwrap();
    let (mut moves, mut xboard) = (0, false);
    for line in stdin().lines().map(Result::unwrap) {
        heard.write_all(format!("{line}\n").as_bytes()).unwrap();
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match command {
            "usi" => println!(
                "id name Mock\r\noption name Mood type spin default 1 min 1 max 3\r\n\
                option name Book type string default book.db\n\
                option name EnteringKingRule type combo default CSARule27 var CSARule27 var CSARule27H\nusiok\r"
            ),
            "isready" => println!("readyok"),
            "protover" => {
                xboard = true;
                println!(
                    "feature myname=\"X Mock\" variants=\"normal,chu\" ping=1 setboard=1 usermove=1 done=1"
                );
            }
            "ping" => println!("pong {rest}"),
            "usermove" => println!("Illegal move: {rest}"),
            "gameover" | "result" => moves = 0,
            "go" => {
                assert!(!rest.contains("movetime"), "unknown option in go");
                answer(&answers[moves.min(answers.len() - 1)], xboard);
                moves += 1;
            }
            "stop" => println!("bestmove resign"),
            "quit" => return,
            _ => {}
        }
    }
}

fn answer(answer: &str, xboard: bool) {
    match answer {
        "hang" => loop {
            std::thread::park();
        },
        "chatter" => loop {
            println!("info string still thinking");
        },
        "wait" => {}
        "die" => {
            eprintln!("out of tea");
            std::process::exit(3)
        }
        "complain" => {
            println!("info string loading nn.bin\ninfo depth 1\nError! : no such file");
            std::process::exit(1)
        }
        lines if xboard => println!("{}", lines.replace('_', " ").replace(';', "\n")),
        text => match text.split_once('#') {
            Some((text, mate)) => println!("info depth 1 score mate {mate}\nbestmove {text}"),
            None => println!("info depth 1 score cp 5\nbestmove {text}"),
        },
    }
}
