//! The engine and the solver, for the workers that search.

use std::cell::RefCell;
use std::time::Duration;

use gunbai_app::{Control, EngineSlot, Job};
use gunbai_engine::{Limits, Network, Options, bench_games};
use gunbai_games::Variant;
use js_sys::Function;
use wasm_bindgen::prelude::*;

thread_local! {
    /// Says whether the search under way is to stop.
    static SHOULD_STOP: RefCell<Option<Function>> = const { RefCell::new(None) };
}

fn control(should_stop: Function) -> Control {
    SHOULD_STOP.set(Some(should_stop));
    Control::polling(|| {
        SHOULD_STOP.with_borrow(|ask| {
            ask.as_ref().is_some_and(|ask| ask.call0(&JsValue::NULL) != Ok(JsValue::FALSE))
        })
    })
}

/// The file of the network that the game called `variant` needs, unless it has none or it is installed.
#[wasm_bindgen(js_name = missingNetwork)]
pub fn missing_network(variant: &str) -> Option<String> {
    let installed = || Variant::named(variant).is_ok_and(|game| Network::built_in(game.spec()).is_some());
    (Network::BUILT_IN_GAMES.contains(&variant) && !installed()).then(|| format!("{variant}.nnue"))
}

/// Takes such a file.
#[wasm_bindgen(js_name = installNetwork)]
pub fn install_network(content: &[u8]) -> Result<(), JsError> {
    Ok(Network::install(content)?)
}

/// See [`EngineSlot`].
#[wasm_bindgen]
pub struct Engine(EngineSlot);

#[wasm_bindgen]
impl Engine {
    /// An engine that has searched nothing yet.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Engine {
        Engine(EngineSlot::new(1))
    }

    /// Does a job that has waited so many milliseconds, and gives `on_answer` each of its answers as JSON.
    pub fn run(
        &mut self,
        job: &str,
        waited: u32,
        should_stop: Function,
        on_answer: &Function,
    ) -> Result<(), JsError> {
        let mut job: Job = serde_json::from_str(job)?;
        job.charge(Duration::from_millis(waited.into()));
        self.0.run(&job, &control(should_stop), &mut |answer| {
            let _ = on_answer.call1(&JsValue::NULL, &answer.to_json().into());
        });
        Ok(())
    }
}

/// The searches of `gunbai bench`, with the cost of listening for a stop. Gives the nodes and the seconds.
#[wasm_bindgen]
pub fn bench(variant: &str, depth: u32, should_stop: Function) -> Result<Vec<f64>, JsError> {
    let (mut engine, control) = (gunbai_engine::Engine::new(Options::default()), control(should_stop));
    let (mut nodes, mut seconds) = (0, 0.0);
    engine.prepare();
    for game in bench_games(Variant::named(variant)?) {
        engine.new_game();
        let report = engine.search(&game, &Limits::depth(depth), &control, &mut |_| {}).report;
        nodes += report.nodes;
        seconds += report.time.as_secs_f64();
    }
    Ok(vec![nodes as f64, seconds])
}
