//! A bit-packed wire codec whose format the netfmt checker reads from source.
