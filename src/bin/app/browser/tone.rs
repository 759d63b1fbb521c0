use wasm_bindgen::JsValue;
use web_sys::AudioContext;

thread_local!(static AUDIO: Option<AudioContext> = AudioContext::new().ok());

/// A short note that fades out. Where there is no audio, there is silence.
pub fn play(hertz: f32, seconds: f64) {
    let sound = |audio: &AudioContext| {
        _ = audio.resume()?;
        let (oscillator, volume, end) =
            (audio.create_oscillator()?, audio.create_gain()?, audio.current_time() + seconds);
        oscillator.frequency().set_value(hertz);
        volume
            .gain()
            .set_value_at_time(0.2, audio.current_time())?
            .exponential_ramp_to_value_at_time(0.002, end)?;
        oscillator.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
        oscillator.start()?;
        oscillator.stop_with_when(end)
    };
    let _: Option<Result<(), JsValue>> = AUDIO.with(|audio| audio.as_ref().map(sound));
}
