//! The text files that people edit: reading them as editors save them, replacing them in one step,
//! and showing what they hold.

mod error;
mod reading;
mod replacing;
mod showing;

pub use error::{Blame, FileError};
pub use reading::read_text;
pub use replacing::replace_text;
pub use showing::printable;
