//! Why a download ends without the map, in words for the player.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use redoubt_protocol::MAX_BUNDLE_BYTES;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    #[error("The host does not share it. Ask for its files, and put them in your maps folder.")]
    Withheld,
    #[error("It is over the limit of {} MiB for a download.", MAX_BUNDLE_BYTES >> 20)]
    TooLarge,
    #[error("The host's list of its files makes no sense.")]
    BadManifest,
    #[error("The host sent a damaged piece of it, and no other player could send that piece.")]
    BadPiece,
    #[error("The download stopped making headway. Join again to go on from where it got to.")]
    Stalled,
    #[error("What the host sent is not the map that it plays.")]
    WrongMap,
    #[error("What the host sent does not load: {0}.")]
    Unloadable(String),
    #[error(
        "The disk is full. The download needs {} MiB in {}. Make room, and join again to go on.",
        bytes.div_ceil(1 << 20),
        folder.display()
    )]
    DiskFull { folder: PathBuf, bytes: u64 },
    #[error("The download cannot be saved in {}: {cause}.", folder.display())]
    Disk { folder: PathBuf, cause: String },
}

impl Trouble {
    /// Of saving a download of that size.
    pub(crate) fn saving(folder: &Path, bytes: u64, cause: &io::Error) -> Trouble {
        let folder = folder.to_owned();
        match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                Trouble::DiskFull { folder, bytes }
            }
            _ => Trouble::Disk { folder, cause: cause.to_string() },
        }
    }
}
