//! Everything that Redoubt sends over the network.
