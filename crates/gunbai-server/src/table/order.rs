//! Setting up a new table.

use std::time::Duration;

use gunbai_core::{Position, PositionError};
use gunbai_engine::Level;
use gunbai_games::Variant;
use serde::Deserialize;

use super::sheet::{EnteringKing, Player, PlayerKind, Sheet, Terms, checked_name};
use crate::app::App;
use crate::error::{Code, Result, blocking};
use crate::library::games::keep_variant;
use crate::library::tables::{self, Tokens};
use crate::limits::LONGEST_CLOCK;
use crate::secrets;

/// The game that the page asks for.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Order {
    variant: String,
    position: Option<String>,
    players: [Player; 2],
    #[serde(default)]
    random_sides: bool,
    clock: Option<Terms>,
    entering_king: Option<EnteringKing>,
    move_limit: Option<u32>,
}

fn checked_player(app: &App, player: Player) -> Result<Player> {
    let Player { kind, name, level, engine } = player;
    Ok(match (kind, engine, level.and_then(Level::new)) {
        (PlayerKind::Engine, Some(id), _) => {
            Player { kind, name: Some(app.engines.find(&id)?.name.clone()), level: None, engine: Some(id) }
        }
        (PlayerKind::Engine, None, Some(chosen)) => {
            Player { kind, name: Some(format!("Gunbai level {}", chosen.number())), level, engine: None }
        }
        (PlayerKind::Engine, None, None) => {
            return Err(Code::BadRequest.because("an engine's level is 1 to 10"));
        }
        _ => Player { kind, name: checked_name(&name.unwrap_or_default())?, level: None, engine: None },
    })
}

fn checked_terms(terms: Terms) -> Result<Terms> {
    let Terms { main, byoyomi, increment } = terms;
    if Duration::from_millis(main.max(byoyomi).max(increment)) > LONGEST_CLOCK {
        let hours = LONGEST_CLOCK.as_secs() / 3600;
        return Err(Code::BadRequest.because(format_args!("a clock's times are at most {hours} hours")));
    }
    match (main, byoyomi, increment) {
        (0, 0, 0) => Err(Code::BadRequest.because("the clock gives no time at all")),
        // The increment comes after a move, so the first move needs one in advance.
        (0, 0, _) => Ok(Terms { main: increment, ..terms }),
        _ => Ok(terms),
    }
}

impl Order {
    /// The game's sheet but for its date.
    fn sheet(self, app: &App) -> Result<(Variant, Sheet)> {
        let game = app.catalogue.game(&self.variant, self.position.as_deref().unwrap_or("startpos"))?;
        let variant = Variant::of(game.start());
        let [first, second] = self.players;
        let mut players = [checked_player(app, first)?, checked_player(app, second)?];
        let seated = |kind| players.iter().any(|player| player.kind == kind);
        if seated(PlayerKind::Friend) && !seated(PlayerKind::Human) {
            return Err(Code::BadRequest.because("a friend by link plays against someone at this screen"));
        }
        let begun = !seated(PlayerKind::Friend);
        if self.random_sides && secrets::seed()? % 2 == 1 {
            players.reverse();
        }
        let sheet = Sheet {
            variant: app.catalogue.learn(variant),
            start: game.start().text(),
            moves: game.moves().iter().map(|&mv| game.spec().move_text(mv)).collect(),
            times: Vec::new(),
            spent: 0,
            players,
            clock: self.clock.map(checked_terms).transpose()?,
            entering_king: self.entering_king.unwrap_or_default(),
            move_limit: self.move_limit.filter(|&limit| limit > 0),
            begun,
            date: String::new(),
            result: None,
            unfiled: false,
        };
        if let Some(outcome) = game.with_settings(sheet.settings()).outcome() {
            let message = format!("the game is already over: {}", outcome.describe(variant.spec()));
            return Err(PositionError::Impossible(vec![message]).into());
        }
        Ok((variant, sheet))
    }

    /// Stores the table and returns the owner's token.
    pub async fn place(self, app: App) -> Result<String> {
        app.hall.require_room()?;
        let shared = app.clone();
        let (variant, sheet) = blocking(move || self.sheet(&shared)).await?;
        let friend = sheet.is_by_link().then(secrets::token).transpose()?;
        let tokens = Tokens { owner: secrets::token()?, friend, spectator: secrets::token()? };
        let stored = app.library.write(move |connection| {
            keep_variant(connection, variant)?;
            tables::create(connection, &tokens, &Sheet { date: tables::now(connection)?, ..sheet })?;
            Ok(tokens.owner)
        });
        stored.await
    }
}
