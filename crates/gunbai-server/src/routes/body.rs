//! Request bodies, read within limits of size, memory and time.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use gunbai_app::{Code, Load, Result, Visitor};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout_at};

use crate::error::blocking;
use crate::limits::{self, SLOWEST_BODY, SLOWEST_REQUEST};
use crate::state::ServerState;

/// Reads the body, and then works on it in the place that its `load` needs. So an upload that stalls holds
/// nothing but the bytes that it has sent.
pub async fn work_on<T: Send + 'static>(
    state: &ServerState,
    (load, visitor): (Load, Visitor),
    request: Request,
    work: impl FnOnce(&[u8]) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (largest, memory) = (limits::largest_body(load, visitor), state.allowances.held_bytes(visitor));
    let (bytes, held) = read(request.into_body(), largest, memory, SLOWEST_REQUEST).await?;
    let place = state.allowances.place(load, visitor).await?;
    blocking(move || {
        let _until_done = (held, place);
        work(&bytes)
    })
    .await
}

/// The bytes, and their share of `memory`. A body that announces more than `largest` is refused unread.
async fn read(
    mut body: Body,
    largest: usize,
    memory: &Arc<Semaphore>,
    patience: Duration,
) -> Result<(Vec<u8>, OwnedSemaphorePermit)> {
    let share = |bytes: usize| {
        let share =
            u32::try_from(bytes).ok().and_then(|bytes| memory.clone().try_acquire_many_owned(bytes).ok());
        share.ok_or_else(|| Code::Busy.because("too much is being sent to the server at once"))
    };
    let (mut bytes, mut held, end) = (Vec::new(), share(0)?, Instant::now() + SLOWEST_BODY);
    while (bytes.len() as u64).saturating_add(body.size_hint().lower()) <= largest as u64 {
        let frame = poll_fn(|context| Pin::new(&mut body).poll_frame(context));
        let data = match timeout_at(end.min(Instant::now() + patience), frame).await {
            Ok(None) => return Ok((bytes, held)),
            Ok(Some(Ok(frame))) => frame.into_data().unwrap_or_default(),
            Ok(Some(Err(error))) => {
                return Err(Code::BadRequest.because(format_args!("the body broke off: {error}")));
            }
            Err(_) => return Err(Code::BadRequest.because("the body did not come in time")),
        };
        held.merge(share(data.len())?);
        bytes.extend_from_slice(&data);
    }
    Err(limits::too_large("body", largest))
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Poll};

    use axum::body::Bytes;
    use hyper::body::Frame;

    use super::*;

    /// Sends so many chunks of 100 bytes without announcing them, and then nothing.
    struct Stalling(usize);

    impl HttpBody for Stalling {
        type Data = Bytes;
        type Error = std::convert::Infallible;

        fn poll_frame(
            mut self: Pin<&mut Self>,
            _: &mut Context<'_>,
        ) -> Poll<Option<Result<Frame<Bytes>, Self::Error>>> {
            let Some(left) = self.0.checked_sub(1) else { return Poll::Pending };
            self.0 = left;
            Poll::Ready(Some(Ok(Frame::data(vec![0; 100].into()))))
        }
    }

    #[tokio::test]
    async fn a_body_that_stalls_or_overflows_is_refused_and_gives_its_memory_back() {
        let memory = Arc::new(Semaphore::new(1000));
        for (chunks, largest, code) in
            [(5, 500, Code::BadRequest), (6, 500, Code::TooLarge), (11, 5000, Code::Busy)]
        {
            let refused =
                read(Body::new(Stalling(chunks)), largest, &memory, Duration::from_millis(10)).await;
            assert_eq!((refused.unwrap_err().code, memory.available_permits()), (code, 1000));
        }
    }
}
