/// A URL without the parts that two links to one page differ in.
pub struct Address(String);

impl Address {
    /// Reads any text, with or without a scheme.
    pub fn new(url: &str) -> Self {
        let mut url = url.to_ascii_lowercase();
        // A search for a string, as in `trim_end_matches`, takes longer to set up than to run here.
        let separator = url.as_bytes().array_windows().position(|bytes| bytes == b"://");
        let start = separator.map_or(0, |index| index + "://".len());
        url.truncate(url[start..].find('#').map_or(url.len(), |index| start + index));
        let mut rest = &url[start..];
        while let Some(shorter) = rest.strip_prefix("www.") {
            rest = shorter;
        }
        let start = url.len() - rest.len();
        for suffix in ["index.html", "index.htm", "/"] {
            while let Some(shorter) = rest.strip_suffix(suffix) {
                rest = shorter;
            }
        }
        url.truncate(start + rest.len());
        url.drain(..start);
        Self(url)
    }

    /// The host and the path.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The host, without `www.`.
    pub fn host(&self) -> &str {
        &self.0[..self.0.bytes().position(|byte| b"/?".contains(&byte)).unwrap_or(self.0.len())]
    }

    /// All that follows the host.
    pub fn path(&self) -> &str {
        &self.0[self.host().len()..]
    }
}
