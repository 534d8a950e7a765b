//! A WebSocket with the limits that every one of ours has.

use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use gunbai_app::Error;
use tokio::time::{timeout, timeout_at};

use crate::limits::{self, Pace};

/// How long a socket may be silent before it is pinged, and again before it counts as dropped.
const SILENCE: Duration = Duration::from_secs(20);
/// A page cannot see the protocol's pings, so it asks with the first of these whether the line is alive.
const HEARTBEAT: [&str; 2] = ["ping", "pong"];
/// Tells the page not to connect again.
const FINAL: u16 = 4000;
const TRY_AGAIN: u16 = 1013;

pub struct Socket {
    socket: WebSocket,
    largest: usize,
    pace: Pace,
    heard: Instant,
    pinged: bool,
}

/// Why a socket is at its end.
pub enum Ended {
    /// The other side has gone.
    Gone,
    /// It is to be told this last.
    Refused(Error),
    /// It has been told why.
    Dismissed { for_good: bool },
}

/// Accepts a socket for messages of up to `largest` bytes, and hands it to `serve`.
pub fn accept<F>(
    upgrade: WebSocketUpgrade,
    largest: usize,
    serve: impl FnOnce(Socket) -> F + Send + 'static,
) -> Response
where
    F: Future<Output = ()> + Send + 'static,
{
    let upgrade = upgrade.read_buffer_size(4096).max_message_size(largest).max_frame_size(largest);
    upgrade.on_upgrade(move |socket| {
        let now = Instant::now();
        serve(Socket { socket, largest, pace: Pace::new(now), heard: now, pinged: false })
    })
}

impl Socket {
    /// The next message. Nothing is lost if the wait is cancelled.
    pub async fn receive(&mut self) -> Result<Bytes, Ended> {
        loop {
            let patience = if self.pinged { SILENCE * 2 } else { SILENCE };
            let message = match timeout_at((self.heard + patience).into(), self.socket.recv()).await {
                Ok(Some(Ok(message))) => message,
                Ok(Some(Err(error))) => return Err(self.refusal(error).map_or(Ended::Gone, Ended::Refused)),
                Err(_) if !self.pinged => {
                    self.pinged = true;
                    self.transmit(Message::Ping(Default::default())).await?;
                    continue;
                }
                Ok(None) | Err(_) => return Err(Ended::Gone),
            };
            (self.heard, self.pinged) = (Instant::now(), false);
            self.pace.admit(self.heard).map_err(Ended::Refused)?;
            match message {
                Message::Text(text) if text == HEARTBEAT[0] => {
                    self.transmit(Message::text(HEARTBEAT[1])).await?
                }
                Message::Text(_) | Message::Binary(_) => return Ok(message.into_data()),
                _ => {}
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
            _ => Err(Ended::Gone),
        }
    }

    pub async fn close(mut self, ended: Ended) {
        let for_good = match ended {
            Ended::Refused(error) if self.send(error.to_message()).await.is_ok() => !error.is_passing(),
            Ended::Dismissed { for_good } => for_good,
            _ => return,
        };
        let frame = CloseFrame { code: if for_good { FINAL } else { TRY_AGAIN }, reason: Default::default() };
        if self.transmit(Message::Close(Some(frame))).await.is_ok() {
            // A socket closed with unread input is reset, which can cost the other side our last words.
            let drain = async { while let Some(Ok(_)) = self.socket.recv().await {} };
            let _ = timeout(Duration::from_secs(1), drain).await;
        }
    }
}
