//! Sorts pages that are in memory: `cargo run -p namesakes-algorithm --example jim_clark`.

use namesakes_algorithm::{Collection, Method, Page};

fn main() -> namesakes_algorithm::Result<()> {
    let pages = vec![
        Page::new("monza", "Jim Clark won the Formula One championship for Lotus at Monza."),
        Page::new("netscape", "Jim Clark founded Netscape with Marc Andreessen."),
        Page::new("lotus", "The Lotus of Jim Clark led the Formula One race at Spa."),
        Page::new("sgi", "Before Netscape and Marc Andreessen, Jim Clark ran Silicon Graphics."),
    ];
    let collection = Collection::new("Jim Clark", pages);
    for person in Method::default().cluster(&collection)? {
        let ids: Vec<_> = person.pages().map(|page| &collection.pages[page].id).collect();
        println!("{ids:?}: {}", person.keywords.join(", "));
    }
    Ok(())
}
