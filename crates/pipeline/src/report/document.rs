//! Assembles the files of `web/` into one HTML document.

use namesakes_input::REPORT_MARK;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Map, Value, json};

use crate::output::records::HEADER;

macro_rules! include_modules {
    ($($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../web/", $name, ".js")))),+]
    };
}

/// Each module's name and source. Modules import it as `#name`.
type Modules = &'static [(&'static str, &'static str)];

const REPORT_MODULES: Modules = include_modules!(
    "cards", "data", "dom", "download", "filter", "hooks", "location", "overview", "page",
    "report", "view"
);
const REVIEW_MODULES: Modules =
    include_modules!("client", "dialogs", "edits", "message", "panels", "request", "review");
const LINK_MODULES: Modules = include_modules!("dom", "links");
const QUEUE_MODULES: Modules = include_modules!("message", "queue", "request");

/// Renders the report of these rendered blocks.
pub fn render_report(blocks: &[String]) -> String {
    let body = format!(include_str!("../../web/clusters.html"), review = "");
    render_document(&body, &join_data(blocks, &Value::Null), REPORT_MODULES, "report", false)
}

/// Renders the review app, in the state `session`.
pub fn render_app(blocks: &[String], session: &Value) -> String {
    let body = format!(
        include_str!("../../web/clusters.html"),
        review = include_str!("../../web/review.html")
    );
    let modules = [REPORT_MODULES, REVIEW_MODULES].concat();
    render_document(&body, &join_data(blocks, session), &modules, "review", true)
}

/// Renders the report of `command`, which is `link` or `authors`, or with `is_app` its review
/// queue. `people` is JSON.
pub fn render_links(command: &str, people: &str, is_app: bool) -> String {
    let (review, modules, entry) = match is_app {
        true => (include_str!("../../web/queue.html"), QUEUE_MODULES, "queue"),
        false => ("", &[][..], "links"),
    };
    let body = format!(include_str!("../../web/links.html"), review = review);
    let data = format!(r#"{{"command": "{command}", "people": {people}}}"#);
    render_document(&body, &data, &[LINK_MODULES, modules].concat(), entry, is_app)
}

/// `data` is JSON, and `entry` is the module to run. Only an app may make requests.
fn render_document(
    body: &str,
    data: &str,
    modules: &[(&str, &str)],
    entry: &str,
    is_app: bool,
) -> String {
    let app_style = if is_app { include_str!("../../web/review.css") } else { "" };
    format!(
        include_str!("../../web/index.html"),
        marker = REPORT_MARK,
        connect_source = if is_app { "'self'" } else { "'none'" },
        style = [include_str!("../../web/style.css"), app_style].concat(),
        body = body,
        // JSON has `<` only inside strings, and without it no text can end the script element.
        data = data.replace('<', "\\u003c"),
        import_map = build_import_map(modules),
        entry = entry,
    )
}

/// Maps each module to a data URL, so that one file holds them all without a bundler.
fn build_import_map(modules: &[(&str, &str)]) -> Value {
    const ENCODED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?').add(b'<');
    let imports = modules.iter().map(|(name, source)| {
        let source = utf8_percent_encode(source, ENCODED);
        (format!("#{name}"), format!("data:text/javascript;charset=utf-8,{source}").into())
    });
    json!({ "imports": Map::from_iter(imports) })
}

fn join_data(blocks: &[String], session: &Value) -> String {
    let (header, blocks) = (json!(HEADER), blocks.join(",\n"));
    format!(r#"{{"header": {header}, "session": {session}, "blocks": [{blocks}]}}"#)
}
