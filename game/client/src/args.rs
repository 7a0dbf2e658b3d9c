//! The command line.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::Parser;
use redoubt_netcode::is_good_name;
use redoubt_protocol::{MAX_NAME_BYTES, NETWORK_VERSION};

const WIDTHS: RangeInclusive<u32> = 640..=8192;
const HEIGHTS: RangeInclusive<u32> = 360..=8192;

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} (network version {NETWORK_VERSION})", env!("CARGO_PKG_VERSION")));

/// Redoubt, an arena shooter for up to 128 players.
#[derive(Debug, Parser)]
#[command(name = "redoubt", version = VERSION.as_str())]
#[command(after_help = "The log goes to standard error. RUST_LOG=redoubt=info shows more of it.")]
pub(crate) struct Args {
    /// Join this host at once, such as 192.168.1.20 or example.org:27450
    #[arg(long, value_name = "ADDRESS")]
    pub(crate) join: Option<String>,
    /// Play under this name, without saving it
    #[arg(long, value_parser = name)]
    pub(crate) name: Option<String>,
    /// Open a window of this many pixels, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub(crate) size: Option<[u32; 2]>,
    /// Keep the settings and the maps folder here
    #[arg(long, value_name = "FOLDER")]
    config_dir: Option<PathBuf>,
    /// Look for games, and host them, on this computer only
    #[arg(long)]
    pub(crate) loopback: bool,
    /// Print the settings, or what is wrong with their file, and exit
    #[arg(long)]
    pub(crate) print_settings: bool,
}

impl Args {
    /// Those for the settings and for data.
    pub(crate) fn folders(&self) -> Result<(PathBuf, PathBuf), String> {
        let choose = |usual: Option<PathBuf>| {
            let folder = self.config_dir.clone().or(usual.map(|it| it.join("redoubt")));
            folder.ok_or("You have no home folder to keep settings in. Name one with --config-dir.")
        };
        Ok((choose(dirs::config_dir())?, choose(dirs::data_dir())?))
    }
}

fn name(text: &str) -> Result<String, String> {
    let rule = || format!("a name has 1 to {MAX_NAME_BYTES} bytes, and no control characters");
    is_good_name(text.trim()).then(|| text.trim().to_owned()).ok_or_else(rule)
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
        Some([width.trim().parse().ok()?, height.trim().parse().ok()?])
    });
    sides.filter(|[width, height]| WIDTHS.contains(width) && HEIGHTS.contains(height)).ok_or_else(
        || {
            let (least, most) = ((WIDTHS.start(), HEIGHTS.start()), (WIDTHS.end(), HEIGHTS.end()));
            format!("a size is from {}x{} to {}x{}", least.0, least.1, most.0, most.1)
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_two_numbers_that_the_menus_fit_in() {
        assert_eq!(size("1280 X 720"), Ok([1280, 720]));
        for text in ["", "1280", "0x0", "639x360", "9000x720", "-1x-1", "1280x720x2"] {
            assert_eq!(size(text).unwrap_err(), "a size is from 640x360 to 8192x8192");
        }
    }
}
