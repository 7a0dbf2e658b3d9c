//! One module for each command. Each `run` says whether all is well.

pub(crate) mod audit;
pub(crate) mod check;
pub(crate) mod decode;
pub(crate) mod diff;
pub(crate) mod docs;
pub(crate) mod explain;
pub(crate) mod init;
pub(crate) mod record;
