//! A player's side of voice chat: Opus, the jitter buffer and mixing.
