//! The text files that people edit: reading them as editors save them, replacing them in one step,
//! showing what they hold, and hinting at slips.

mod error;
mod hint;
mod reading;
mod replacing;
mod showing;

pub use error::{Blame, FileError, line_and_column};
pub use hint::{look_alike, unknown};
pub use reading::{plain_lines, read_text};
pub use replacing::replace_text;
pub use showing::printable;
