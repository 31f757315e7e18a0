//! What explanations share: one palette, the JSON line, and the frame of a picture.

mod ink;
mod json;
mod mark;
mod picture;

pub use ink::Ink;
pub use json::Json;
pub use mark::{Colour, Mark};
pub use picture::Picture;

pub use crate::wording::counted;
