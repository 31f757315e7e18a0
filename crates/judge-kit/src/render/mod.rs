//! What explanations share: one palette, the JSON line, and the frame of a picture.

mod ink;
mod json;
mod mark;
mod picture;

pub use ink::Ink;
pub use json::Json;
pub use mark::{Colour, Mark};
pub use picture::Picture;

/// `count` and a `noun` that takes an s, as in "1 move" or "7 moves".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
