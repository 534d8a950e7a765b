//! Request bodies, read within a limit.

use axum::body::{Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use serde::de::DeserializeOwned;

use crate::error::{Code, Error, Result};
use crate::limits::{self, BODY_BYTES};

/// Reads the body. One that announces more than `limit` is refused unread.
pub async fn bytes(request: Request, limit: usize) -> Result<Bytes> {
    let body = request.into_body();
    if body.size_hint().lower() > limit as u64 {
        return Err(limits::too_large("body", limit));
    }
    // The only other failure is a dropped connection, where nobody hears the answer.
    axum::body::to_bytes(body, limit).await.map_err(|_| limits::too_large("body", limit))
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes).map_err(|error| Code::BadRequest.because(error))
}

/// An ordinary JSON body.
pub struct Sent<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Sent<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        parse(&bytes(request, BODY_BYTES).await?).map(Sent)
    }
}
