//! The `netfmt` program, run on projects in temporary folders.

mod audit;
mod bad_input;
mod branches;
mod conformance;
mod edits;
mod game;
mod init;
mod limits;
mod policy;
mod project;
mod readers;
mod readme;
mod released;
mod reports;
mod tools;
mod traits;
