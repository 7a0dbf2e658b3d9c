//! Who sends which piece of a map to whom, and the download store.
