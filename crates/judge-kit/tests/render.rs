//! The parts that explanations share.
#![cfg(feature = "cli")]

use judge_kit::render::{Colour, Mark, Picture};

#[test]
fn text_in_a_picture_stays_text() {
    let mut picture = Picture::new("<b> & co", "</svg>", (10.0, 10.0));
    picture.draw(Mark::text((0.0, 0.0), 9.0, "<i>").set("id", "\"><script>"));
    picture.key(Mark::circle((8.0, 8.0), 4.0).fill(Colour::BLUE), "a < b");
    let svg = picture.to_string();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<&str> = document
        .descendants()
        .filter(|node| node.is_text())
        .filter_map(|node| node.text())
        .map(str::trim)
        .filter(|text| !text.is_empty())
        .collect();
    assert_eq!(texts, ["<b> & co", "<b> & co", "</svg>", "<i>", "a < b"]);
    assert!(document.descendants().any(|node| node.attribute("id") == Some("\"><script>")));
}
