//! The text of a page: what a browser shows, less what is not content.

use namesakes_input::html::{parse, parse_about};

/// Long enough to count as an article.
fn article() -> String {
    "The lock keeper opened the upper gates at dawn, and the barges moved on towards the sea. "
        .repeat(8)
        .trim()
        .into()
}

#[test]
fn the_text_is_what_a_browser_shows() {
    for (html, text) in [
        ("<tr><td>left</td><td><b>R</b>ight &amp;\n  on</td></tr>", "left\nRight & on"),
        (
            "<span class=cap>A</span>nn <span>L</span><span>ee</span>'s <a href=x>bo</a>ok",
            "Ann Lee's book",
        ),
        ("<span>Ann</span><span>Lee</span><sup>1</sup>", "Ann Lee 1"),
        ("An&shy;na&nbsp; Lee<p>&nbsp;<p>end", "Anna Lee\nend"),
        ("<script>if (a<b) write('<p>no')</script><style>p{}</style><!-- no -->yes", "yes"),
        ("<template><p>no<template>no</template>no</template>yes", "yes"),
        ("a<textarea><script>no</textarea><p>b", "a\nb"),
        ("<select><option>no<option>no</select><button><span>no</span></button>yes", "yes"),
        (
            "a<span hidden>no<span>no</span>no</span>b<p style='color:red; DISPLAY: none'>no<p>c",
            "ab\nc",
        ),
        ("<noscript>no</noscript><iframe>no</iframe>yes", "yes"),
        ("<button>no<button>no</button><p>yes", "yes"),
        ("<select><option>no<input><p>yes", "yes"),
        ("<table><tr><td>a<button>no<td>b</table>", "a\nb"),
        ("<p><x-a>Ann</x-a> <x-b>Lee</x-b> flies<o:p></o:p>.", "Ann Lee flies."),
        ("a<x-box role=dialog>no</x-box>b", "a\nb"),
        ("a<x-card><template shadowrootmode=open>b</template></x-card>", "a\nb"),
        ("<ruby>山<rp>(<rt>やま<rp>)</ruby><ruby>田<rt>だ</rt></ruby>さん", "山田さん"),
        ("<!doctype html>a<b hidden>no</b><i style='display : none'>no</i>b", "ab"),
        ("<pre>a  b\nc</pre>d\ne", "a b\nc\nd e"),
    ] {
        assert_eq!(parse(html).text, text, "{html}");
    }
}

#[test]
fn the_title_is_the_page_s_own_and_cannot_swallow_it() {
    assert_eq!(parse("<TITLE>Home<body>Welcome").texts(), ["Home", "", "Welcome"]);
    assert_eq!(
        parse("<title>Ann <a@example.org> &amp; Bo</title>Hi").texts(),
        ["Ann <a@example.org> & Bo", "", "Hi"]
    );
    assert_eq!(parse("<svg><title>Icon</title></svg>Welcome").texts(), ["", "", "Welcome"]);
}

#[test]
fn address_description_and_links_are_kept() {
    let page = parse(
        "<!-- saved from url=(0019)http://example.org/ --><meta NAME=Description content='Hi'>\
         <a class=x href='http://example.com/?a&amp;b'>1</a><a href=/local>2</a>\
         <a href='javascript:x'>3</a><a HREF=mailto:a@example.org>4</a>",
    );
    assert_eq!((page.url.as_str(), page.snippet.as_str()), ("http://example.org/", "Hi"));
    assert_eq!(page.links, ["http://example.com/?a&b", "mailto:a@example.org"]);
}

#[test]
fn deep_nesting_is_read() {
    assert_eq!(parse(&("<div>".repeat(100_000) + "deep")).text, "deep");
}

#[test]
fn what_surrounds_an_article_is_left_out_with_its_links() {
    let link = "<li><a href=https://other.example/>Elsewhere</a>";
    let page = parse(&format!(
        "<!doctype html><nav>{link}</nav><div id=cookieNotice>We use cookies</div><ul>{link}{link}{link}</ul>\
         <div class='page has-sidebar'><h1>Locks</h1><p>{} <a href=https://source.example/>More</a>\
         <ul><li class=share-button>Share<li>Fact</ul></div><aside>Weather</aside>\
         <div role=dialog>Sign in</div><section class=comments>First!</section><footer>Terms</footer>",
        article()
    ));
    assert_eq!(page.text, format!("Locks\n{} More\nFact", article()));
    assert_eq!(page.links, ["https://source.example/"]);
}

#[test]
fn a_page_that_is_all_inside_furniture_is_kept() {
    for wrapper in ["<nav>", "<form>", "<div class=menu-open>", "<div hidden>"] {
        let html = format!("<!doctype html>Hello{wrapper}<p>{}<footer>Terms</footer>", article());
        assert_eq!(parse(&html).text, format!("Hello\n{}", article()), "{wrapper}");
    }
    assert_eq!(parse("<footer>Ann Lee</footer>").text, "Ann Lee");
    assert_eq!(parse("Hello<div class=cookies><main>Ann Lee</main></div>").text, "Hello\nAnn Lee");
}

#[test]
fn old_pages_and_pages_without_an_article_keep_their_lists_and_sidebars() {
    let staff = "<div class=sidebar>Staff</div><li><a href=a>Ann</a><li><a href=b>Bo</a><li><a href=c>Cy</a>";
    assert_eq!(parse(&format!("<!doctype html>{staff}")).text, "Staff\nAnn\nBo\nCy");
    assert!(parse(&format!("{staff}<p>{}", article())).text.starts_with("Staff\nAnn\nBo\nCy\n"));
}

#[test]
fn the_person_s_name_is_never_left_out() {
    let text = |around: &str| {
        let page = parse_about(&format!("<article>{}</article>{around}", article()), "Ann Lée");
        page.text[article().len()..].to_owned()
    };
    assert_eq!(text("<aside>ANN LEE<p>Pilot</aside><aside>Leeds</aside>"), "\nANN LEE\nPilot");
    assert_eq!(
        text("<li><a href=a>Bo</a><li><a href=b>A. Lée</a><li><a href=c>Cy</a>"),
        "\nBo\nA. Lée\nCy"
    );
    assert_eq!(text("<footer>Photo: Ann Lee</footer>"), "\nPhoto: Ann Lee");
    assert_eq!(text("By Ann Lee<footer>Photo: Ann Lee</footer>"), "\nBy Ann Lee");
}
