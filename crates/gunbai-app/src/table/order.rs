//! Setting up a new table.

use gunbai_coach::Style;
use gunbai_core::{Position, PositionError, excerpt};
use gunbai_engine::Level;
use gunbai_games::Variant;
use serde::Deserialize;

use super::sheet::{EnteringKing, Player, PlayerKind, Sheet, Terms, checked_name};
use crate::app::{Ability, App};
use crate::error::{Code, Result};
use crate::library::tables::{self, Tokens};
use crate::library::variants;
use crate::secrets;

/// The game that the page asks for.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Order {
    variant: String,
    /// Moves in it count as played.
    position: Option<String>,
    players: [Player; 2],
    random_sides: Option<bool>,
    clock: Option<Terms>,
    entering_king: Option<EnteringKing>,
    move_limit: Option<u32>,
    /// Gives the built-in engine the user's strength in place of its level.
    match_me: Option<bool>,
    /// Has a coach doubt the user's blunders, in a game against an engine.
    coach: Option<bool>,
}

fn checked_style(variant: Variant, text: String) -> Result<String> {
    let style = text.parse::<Style>().ok().filter(|style| style.suits(variant));
    let unknown =
        || Code::BadRequest.because(format_args!("{} has no style `{}`", variant.name(), excerpt(&text)));
    Ok(style.ok_or_else(unknown)?.id().to_owned())
}

fn checked_player(app: &App, variant: Variant, player: Player) -> Result<Player> {
    let Player { kind, name, level, engine, style, .. } = player;
    Ok(match (kind, engine, level.and_then(Level::new)) {
        (PlayerKind::Engine, Some(id), _) => {
            Player { engine: Some(id.clone()), ..Player::named(kind, Some(app.outside_engine(&id)?.name)) }
        }
        (PlayerKind::Engine, None, Some(level)) => Player {
            style: style.map(|text| checked_style(variant, text)).transpose()?,
            ..Player::built_in(level)
        },
        (PlayerKind::Friend, ..) if !app.can(Ability::Links) => {
            return Err(Code::BadRequest.because("a game by link needs the server, `gunbai serve`"));
        }
        (PlayerKind::Engine, None, None) => {
            return Err(Code::BadRequest.because("an engine's level is 1 to 10"));
        }
        _ => Player::named(kind, checked_name(&name.unwrap_or_default())?),
    })
}

impl Order {
    fn sheet(self, app: &App) -> Result<(Variant, Sheet)> {
        let game = app.catalogue.game(&self.variant, self.position.as_deref().unwrap_or("startpos"))?;
        let variant = Variant::of(game.start());
        let [first, second] = self.players;
        let mut players = [checked_player(app, variant, first)?, checked_player(app, variant, second)?];
        let seated = |kind| players.iter().any(|player| player.kind == kind);
        if seated(PlayerKind::Friend) && !seated(PlayerKind::Human) {
            return Err(Code::BadRequest.because("a friend by link plays against someone at this screen"));
        }
        let coached = self.coach == Some(true) && seated(PlayerKind::Human) && seated(PlayerKind::Engine);
        let begun = !seated(PlayerKind::Friend);
        if self.random_sides == Some(true) && secrets::seed(&*app.host)? % 2 == 1 {
            players.reverse();
        }
        let mut sheet = Sheet {
            variant: app.catalogue.learn(variant),
            start: game.start().text(),
            moves: game.moves().iter().map(|&mv| game.spec().move_text(mv)).collect(),
            times: Vec::new(),
            spent: 0,
            players,
            clock: self.clock.map(Terms::checked).transpose()?,
            entering_king: self.entering_king.unwrap_or_default(),
            move_limit: self.move_limit.filter(|&limit| limit > 0),
            begun,
            date: app.host.date(),
            result: None,
            unfiled: false,
            offer: None,
            paused: false,
            stake: None,
            coached,
            hold: None,
        };
        if let Some(outcome) = game.with_settings(sheet.entering_king.settings(sheet.move_limit)).outcome() {
            let message = format!("the game is already over: {}", outcome.describe(variant.spec()));
            return Err(PositionError::Impossible(vec![message]).into());
        }
        if self.match_me == Some(true) {
            sheet.match_engine(app, variant)?;
        }
        sheet.set_stake(app, variant)?;
        Ok((variant, sheet))
    }

    /// Stores the table and returns the owner's token.
    pub fn place(self, app: &App) -> Result<String> {
        let (variant, sheet) = self.sheet(app)?;
        let tokens = Tokens::new(&*app.host, &sheet)?;
        app.library.write(|connection| {
            variants::keep(connection, variant)?;
            tables::create(connection, &tokens, None, &sheet)
        })?;
        Ok(tokens.owner)
    }
}
