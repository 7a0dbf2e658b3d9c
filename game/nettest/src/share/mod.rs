//! Players join a match whose map they lack.

use crate::{Report, Scenario};

pub fn run(_: &Scenario, _: bool) -> Result<Report, String> {
    Err("this build has no share scenario".to_owned())
}
