//! Plays a replay, which must run or be refused by name.
#![no_main]

use shortfuse::prelude::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = std::env::temp_dir().join(format!("fuzz-{}.replay", std::process::id()));
    std::fs::write(&file, bytes).unwrap();
    let app = App::new("Fuzz").args([
        "--ticks".as_ref(),
        "40".as_ref(),
        "--replay".as_ref(),
        file.as_os_str(),
    ]);
    match Harness::new(app, |_| Ok(())) {
        Ok(mut harness) => harness.run_to_end().unwrap(),
        Err(error) => assert!(error.to_string().contains(".replay")),
    }
});
