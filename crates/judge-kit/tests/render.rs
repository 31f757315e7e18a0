//! The parts that explanations share.
#![cfg(feature = "cli")]

use judge_kit::{
    prelude::*,
    render::{Mark, Picture},
};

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

#[test]
fn a_control_character_leaves_a_picture_well_formed() {
    let sketch =
        Sketch::new("a\u{1}b", Size::square(2)).note("\u{1b}\u{ffff}").pin('\0', Point::new(0, 0));
    let svg = sketch.picture().to_string();
    assert!(roxmltree::Document::parse(&svg).is_ok() && svg.contains("a\u{fffd}b"), "{svg}");
}

fn sketch(size: Size) -> Sketch {
    let route = [(1, 0), (1, 1), (1, 2), (0, 2)].map(Point::from);
    Sketch::new("A title", size)
        .note("<a note>")
        .values("depth", |cell| Some(cell.column as f64 * 2.5))
        .regions("island", |cell| (cell.row == 2).then_some(cell.column / 2))
        .cells("rock", '#', Colour::INK, [Point::new(0, 0)])
        .route("walk", &route)
        .pin('B', route[3])
}

#[test]
fn a_sketch_gives_up_values_and_then_the_grid_as_the_terminal_narrows() {
    let sketch = sketch(Size::new(3, 4).unwrap());
    let text = [17, 16, 6, 5].map(|width| sketch.text(width)).join("\n~\n");
    insta::assert_snapshot!(anstream::adapter::strip_str(&text));
}

#[test]
fn a_sketch_writes_its_values_as_they_are() {
    let values = [123_456_789.0, 1_000_000.01, -0.001];
    let sketch = Sketch::new("", Size::of(1, 3)).values("cost", |cell| Some(values[cell.column]));
    let text = anstream::adapter::strip_str(&sketch.text(80)).to_string();
    let words: Vec<&str> = text.split_whitespace().collect();
    assert_eq!(words, ["123456789", "1000000.01", "0", "0", "to", "123456789", "cost"]);
}

#[test]
fn a_sketch_of_any_size_is_a_small_well_formed_picture() {
    let empty = Sketch::new("Nothing", Size::new(90, 0).unwrap());
    for sketch in [empty, sketch(Size::square(4)), sketch(Size::square(400))] {
        let svg = sketch.picture().to_string();
        assert!(roxmltree::Document::parse(&svg).is_ok() && svg.len() < 30_000, "{svg}");
    }
}

#[test]
fn an_infinite_value_takes_the_nearest_shade() {
    let fills = |values: [f64; 4]| {
        let sketch =
            Sketch::new("", Size::of(1, 4)).values("cost", |cell| Some(values[cell.column]));
        let svg = sketch.picture().to_string();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let squares = document.descendants().filter(|node| node.has_tag_name("rect"));
        Vec::from_iter(squares.filter_map(|node| node.attribute("fill").map(str::to_owned)))
    };
    assert_eq!(fills([f64::NEG_INFINITY, 1.0, 9.0, f64::INFINITY]), fills([1.0, 1.0, 9.0, 9.0]));
}
