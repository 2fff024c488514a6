#![no_main]

// Chance would seldom spell a whole record, so the input is the block of one, and all that follows.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let length = bytes.iter().position(|&byte| byte == b'|').unwrap_or(bytes.len());
    let head = format!(
        "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.example/\r\nContent-Length: {length}\r\n\r\n"
    );
    let rest = bytes.get(length + 1..).unwrap_or_default();
    namesakes_fuzz::read_input(&[head.as_bytes(), &bytes[..length], rest].concat(), "a.warc");
    // The input is also a whole archive, which may be compressed.
    namesakes_fuzz::read_input(bytes, "a.warc");
});
