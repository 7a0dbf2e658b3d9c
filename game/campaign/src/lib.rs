//! Co-op's rules: scripts, zones, respawning and extra enemies.
