//! The socket on which the page analyses, solves and reviews.

use std::convert::Infallible;
use std::time::Duration;

use gunbai_app::{EngineRequest, JobAnswer};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::engines::JobRunner;
use crate::error::blocking;
use crate::socket::{Ended, Socket};
use crate::state::ServerState;

const REPORT_GAP: Duration = Duration::from_millis(100);

pub async fn serve(state: ServerState, mut socket: Socket) {
    let ended = match state.allowances.analysis_sockets.take() {
        Ok(_place) => {
            let Err(ended) = converse(&state, &mut socket).await;
            ended
        }
        Err(error) => Ended::Refused(error),
    };
    socket.close(ended).await;
}

async fn converse(state: &ServerState, socket: &mut Socket) -> Result<Infallible, Ended> {
    let (mut runner, (answers, mut answered)) =
        (JobRunner::new(state.clone()), mpsc::channel::<JobAnswer>(64));
    // The newest lines wait here until they are due, so that the page is never flooded nor left with stale ones.
    let (mut held, mut due) = (None::<JobAnswer>, Instant::now());
    loop {
        tokio::select! {
            text = socket.receive() => match EngineRequest::parse(&text?) {
                Ok(EngineRequest::Stop) => runner.stop(),
                Ok(request) => {
                    runner.stop();
                    let (id, app, answers) = (request.id(), state.app.clone(), answers.clone());
                    match blocking(move || app.job(request)).await {
                        // If the page has gone, the runner has stopped the job already.
                        Ok(job) => runner.start(job, move |answer| _ = answers.blocking_send(answer)),
                        Err(error) => socket.send(JobAnswer::last(id, Err(error)).to_json()).await?,
                    }
                }
                Err(error) => socket.send(error.to_message()).await?,
            },
            Some(answer) = answered.recv() => {
                if answer.is_progress() {
                    held = Some(answer);
                    continue;
                }
                for answer in held.take().into_iter().chain([answer]) {
                    socket.send(answer.to_json()).await?;
                }
            }
            () = sleep_until(due), if held.is_some() => {
                due = Instant::now() + REPORT_GAP;
                if let Some(answer) = held.take() {
                    socket.send(answer.to_json()).await?;
                }
            }
        }
    }
}
