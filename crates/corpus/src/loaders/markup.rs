//! Finds elements in SGML, and in XML that is too faulty for a parser.

/// What stands inside each element named `tag`, markup included. Such elements must not nest.
pub fn elements<'a>(markup: &'a str, tag: &str) -> impl Iterator<Item = &'a str> {
    let (opening, closing) = (format!("<{tag}"), format!("</{tag}>"));
    let mut rest = markup;
    std::iter::from_fn(move || {
        loop {
            rest = rest.split_once(&opening)?.1;
            // Otherwise `tag` is only the start of a longer name.
            if rest.starts_with(['>', ' ']) {
                let (content, after) = rest.split_once('>')?.1.split_once(&closing)?;
                rest = after;
                return Some(content);
            }
        }
    })
}

/// The first of [`elements`], or nothing.
pub fn element<'a>(markup: &'a str, tag: &str) -> &'a str {
    elements(markup, tag).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_name_and_stray_marks_do_no_harm() {
        let markup = "<ab><a n=\"1\">R & D</a><a>x < y</a></ab><a>never closed";
        assert_eq!(elements(markup, "a").collect::<Vec<_>>(), ["R & D", "x < y"]);
        assert_eq!(element(markup, "b"), "");
    }
}
