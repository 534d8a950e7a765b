//! The app's refusals as HTTP has them.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use gunbai_app::{Code, Error};
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Refusal>;

pub struct Refusal(pub Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal(error)
    }
}

fn status(code: Code) -> StatusCode {
    match code {
        Code::BadRequest => StatusCode::BAD_REQUEST,
        Code::IllegalMove | Code::BadPosition | Code::BadRecord => StatusCode::UNPROCESSABLE_ENTITY,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::TooFast => StatusCode::TOO_MANY_REQUESTS,
        Code::TooManyGames | Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
        Code::NotNow => StatusCode::CONFLICT,
        Code::Engine | Code::Storage => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        #[derive(Serialize)]
        struct Body {
            error: Error,
        }
        (status(self.0.code), Json(Body { error: self.0 })).into_response()
    }
}

/// Runs work that computes or waits for the disk on a thread where it holds up no other request.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> gunbai_app::Result<T> + Send + 'static,
) -> gunbai_app::Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Code::Engine.because(error))?
}
