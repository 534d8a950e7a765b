//! The browser's clock, chance and console.

use std::time::Duration;

use gunbai_app::{Code, Host, Result};
use js_sys::Date;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues, catch)]
    fn fill_at_random(bytes: &mut [u8]) -> Result<(), JsValue>;

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    pub fn log_error(text: &str);
}

pub struct Browser;

impl Host for Browser {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }

    fn date(&self) -> String {
        let now = Date::new_0();
        let (year, month, day) = (now.get_full_year(), now.get_month() + 1, now.get_date());
        let (hours, minutes, seconds) = (now.get_hours(), now.get_minutes(), now.get_seconds());
        format!("{year}/{month:02}/{day:02} {hours:02}:{minutes:02}:{seconds:02}")
    }

    fn random(&self, bytes: &mut [u8]) -> Result<()> {
        fill_at_random(bytes).map_err(|_| Code::Engine.because("the browser gives no random numbers"))
    }
}
