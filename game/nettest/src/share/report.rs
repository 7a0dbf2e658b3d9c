//! The figures of a run. The names of the fields are the JSON keys.

use std::fmt;

use serde::Serialize;

use crate::report::write_costs;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// With its pack.
    pub map_bytes: u64,
    pub joiners: usize,
    /// Those that have entered the round on the map that they downloaded.
    pub joiners_finished: usize,
    /// Of manifests, hashes and pieces, as encoded.
    pub host_uploaded_bytes: u64,
    pub peer_uploaded_bytes: u64,
    /// From dialling until the last joiner has entered.
    pub seconds: f64,
    /// The next three are the worst that any machine which was already playing saw. The lag is how
    /// far its view was behind the host's world, before the joiners came and while they downloaded.
    pub longest_snapshot_gap_ms: u64,
    pub view_lag_before_ms: u64,
    pub view_lag_ms: u64,
    pub view_error_p95_m: f64,
    pub host_tick_p99_ms: f64,
    /// The mean of the client that downloads most from the host, the map included.
    pub down_kbit_per_client: f64,
    pub disconnects: u64,
}

impl Report {
    /// Of all the bytes that were uploaded.
    pub fn host_percent(&self) -> f64 {
        let all = self.host_uploaded_bytes + self.peer_uploaded_bytes;
        100.0 * self.host_uploaded_bytes as f64 / all.max(1) as f64
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Report { joiners, joiners_finished, seconds, view_lag_ms, view_lag_before_ms, .. } =
            self;
        let [map, host, peers] =
            [self.map_bytes, self.host_uploaded_bytes, self.peer_uploaded_bytes]
                .map(|it| it as f64 / f64::from(1 << 20));
        writeln!(f, "map             {map:.1} MiB")?;
        writeln!(f, "joiners         {joiners_finished} of {joiners} entered in {seconds:.1} s")?;
        let percent = self.host_percent();
        writeln!(
            f,
            "uploaded        {host:.1} MiB by the host ({percent:.1}%), {peers:.1} by players"
        )?;
        writeln!(f, "snapshots       at most {} ms apart", self.longest_snapshot_gap_ms)?;
        writeln!(
            f,
            "view lag        at most {view_lag_ms} ms; {view_lag_before_ms} before the joiners came"
        )?;
        writeln!(f, "view error      {:.3} m at p95", self.view_error_p95_m)?;
        write_costs(f, self.down_kbit_per_client, self.host_tick_p99_ms, self.disconnects)
    }
}
