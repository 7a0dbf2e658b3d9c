//! netfmt on copies of the game's protocol.

mod breaking;
mod harmless;
mod sources;
mod workflow;

use crate::project::{Project, repository};

const SOURCES: &str = "game/protocol/src";

/// The whole game, with its own config and records.
fn game() -> Project {
    let project = Project::empty();
    for path in ["Cargo.toml", "Cargo.lock", "netfmt.toml", "format", "game"] {
        project.copy(&repository().join(path), path);
    }
    project
}
