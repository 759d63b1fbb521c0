//! Text on its way to people, and from them.

mod checksum;
mod english;
mod links;
mod markup;
pub mod spreadsheet;
mod typed;

pub use checksum::checksum;
pub use english::{capitalised, counted, grouped, listed, shortened};
pub use links::{Piece, with_links};
pub use markup::escaped;
pub use typed::{folded, narrowed};
