//! Sources in, verdict out: the scanner and the comparison together.

mod attributes;
mod code;
mod fixture;
mod history;
mod macros;
mod names;
mod projects;
mod rules;
mod shapes;
