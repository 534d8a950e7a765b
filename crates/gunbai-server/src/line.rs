//! A WebSocket with the limits that every one of ours has.

use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::time::{timeout, timeout_at};

use crate::error::{Code, Error, Result};
use crate::limits::{self, Pace};

/// How long a line may be silent before it is pinged, and again before it counts as dropped.
const SILENCE: Duration = Duration::from_secs(20);
/// Tells the page not to connect again.
const FINAL: u16 = 4000;
const TRY_AGAIN: u16 = 1013;

pub struct Line {
    socket: WebSocket,
    largest: usize,
    pace: Pace,
    heard: Instant,
    pinged: bool,
}

/// Why a line is at its end: the refusal to send last, unless the other side has gone.
pub struct Ended(pub Option<Error>);

pub fn error_message(error: &Error) -> String {
    json!({ "type": "error", "error": error }).to_string()
}

/// Accepts a line for messages of up to `largest` bytes, and hands it to `serve`.
pub fn accept<F>(
    upgrade: WebSocketUpgrade,
    largest: usize,
    serve: impl FnOnce(Line) -> F + Send + 'static,
) -> Response
where
    F: Future<Output = ()> + Send + 'static,
{
    let upgrade = upgrade.read_buffer_size(4096).max_message_size(largest).max_frame_size(largest);
    upgrade.on_upgrade(move |socket| {
        let now = Instant::now();
        serve(Line { socket, largest, pace: Pace::new(now), heard: now, pinged: false })
    })
}

impl Line {
    /// The next request, or why it is none. Nothing is lost if the wait is cancelled.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<Result<T>, Ended> {
        loop {
            let patience = if self.pinged { SILENCE * 2 } else { SILENCE };
            let message = match timeout_at((self.heard + patience).into(), self.socket.recv()).await {
                Ok(Some(Ok(message))) => message,
                Ok(Some(Err(error))) => return Err(Ended(self.refusal(error))),
                Err(_) if !self.pinged => {
                    self.pinged = true;
                    self.transmit(Message::Ping(Default::default())).await?;
                    continue;
                }
                Ok(None) | Err(_) => return Err(Ended(None)),
            };
            (self.heard, self.pinged) = (Instant::now(), false);
            self.pace.admit(self.heard).map_err(|error| Ended(Some(error)))?;
            if let Message::Text(_) | Message::Binary(_) = message {
                let request = serde_json::from_slice(&message.into_data());
                return Ok(request.map_err(|error| Code::BadRequest.because(error)));
            }
        }
    }

    fn refusal(&self, error: axum::Error) -> Option<Error> {
        let cause = error.into_inner().downcast::<tungstenite::Error>().ok()?;
        matches!(*cause, tungstenite::Error::Capacity(_)).then(|| limits::too_large("message", self.largest))
    }

    pub async fn send(&mut self, text: String) -> Result<(), Ended> {
        self.transmit(Message::text(text)).await
    }

    async fn transmit(&mut self, message: Message) -> Result<(), Ended> {
        match timeout(SILENCE, self.socket.send(message)).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(Ended(None)),
        }
    }

    pub async fn close(mut self, Ended(refusal): Ended) {
        let Some(error) = refusal else { return };
        let passing = matches!(error.code, Code::Storage | Code::TooFast | Code::TooLarge);
        let frame = CloseFrame { code: if passing { TRY_AGAIN } else { FINAL }, reason: Default::default() };
        if self.send(error_message(&error)).await.is_ok()
            && self.transmit(Message::Close(Some(frame))).await.is_ok()
        {
            // A socket closed with unread input is reset, which can cost the other side our last words.
            let drain = async { while let Some(Ok(_)) = self.socket.recv().await {} };
            let _ = timeout(Duration::from_secs(1), drain).await;
        }
    }
}
