//! Players talk through the host, and an observer times each frame from mouth to ear.

use crate::{Report, Scenario};

pub fn run(_: &Scenario, _: bool) -> Result<Report, String> {
    Err("this build has no voice scenario".to_owned())
}
