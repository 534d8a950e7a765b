//! What the readers' fuzz targets check: no panic, and what is read can be written and read again.

mod rules;

use gunbai_core::{Move, Position};
use gunbai_games::Variant;
use gunbai_record::{Format, read, write};

pub use rules::check_rules;

/// Reads `bytes` as the rest of a link, both as a position and as a record.
pub fn open_link(bytes: &[u8]) {
    let link = format!("https://{}", String::from_utf8_lossy(bytes));
    if let Ok(game) = Variant::SHOGI.parse_game(&link) {
        assert_eq!(Variant::SHOGI.parse_game(&game.text()).map(|again| again.text()), Ok(game.text()));
    }
    read_and_write(link.as_bytes());
}

/// Reads `bytes` after a `prefix` that leaves no doubt about the format.
pub fn read_after(prefix: &str, bytes: &[u8]) {
    read_and_write(&[prefix.as_bytes(), bytes].concat());
}

/// Reads `bytes`, and sends the last game through one format, which their length picks.
pub fn read_and_write(bytes: &[u8]) {
    let Some(record) = read(bytes, &[]).ok().and_then(|mut document| document.records.pop()) else { return };
    let format = Format::ALL[bytes.len() % Format::ALL.len()];
    let Ok(written) = write(&record, format) else { return };
    let back = read(&written.bytes(), &[record.variant()])
        .unwrap_or_else(|error| panic!("{error}\n{}", written.text));
    let [back] = &back.records[..] else { panic!("one game became several:\n{}", written.text) };
    match format {
        Format::Pgn => assert!(*back == record, "{}", written.text),
        Format::Bod | Format::Sfen => {
            assert_eq!(
                back.start().setup().board,
                record.game().position().setup().board,
                "{}",
                written.text
            );
        }
        Format::Csa | Format::Jkf => {
            let before_pass = record.main_moves().take_while(|&mv| mv != Move::Pass);
            assert!(back.main_moves().eq(before_pass), "{}", written.text);
        }
        _ => assert!(back.main_moves().eq(record.main_moves()), "{}", written.text),
    }
}
