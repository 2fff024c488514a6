#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| namesakes_fuzz::read_input(bytes, "a.json"));
