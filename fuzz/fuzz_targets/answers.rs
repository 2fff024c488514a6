#![no_main]

use namesakes_input::Scored;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (_folder, path) = namesakes_fuzz::file_of(bytes, "key.xml");
    drop(Scored::read(&path, &path, &[]));
});
