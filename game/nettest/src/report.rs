//! The figures of a run. The names of the fields are the JSON keys.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// Deaths by another player's hand.
    pub kills: u64,
    pub hit_reports: u64,
    pub hit_reports_refused: u64,
    /// The same, by the check that failed.
    pub refusals: BTreeMap<String, u64>,
    pub throws_client: u64,
    pub throws_host: u64,
    pub teleports: u64,
    pub teleport_bounces: u64,
    /// On the host.
    pub deaths: u64,
    /// Over all clients.
    pub deaths_without_blow: u64,
    pub hanging_bodies: u64,
    pub view_error_p50_m: f64,
    pub view_error_p95_m: f64,
    pub host_tick_p99_ms: f64,
    /// The mean of the client that downloads most.
    pub down_kbit_per_client: f64,
    pub disconnects: u64,
}

impl Report {
    pub fn refused_percent(&self) -> f64 {
        100.0 * self.hit_reports_refused as f64 / self.hit_reports.max(1) as f64
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Report { kills, deaths, deaths_without_blow, hit_reports, hit_reports_refused, .. } =
            self;
        writeln!(f, "kills           {kills}")?;
        writeln!(f, "deaths          {deaths}; {deaths_without_blow} shown without their blow")?;
        write!(
            f,
            "hit reports     {hit_reports}; {hit_reports_refused} refused ({:.3}%)",
            self.refused_percent()
        )?;
        self.refusals.iter().try_for_each(|(check, count)| write!(f, ", {count} {check}"))?;
        writeln!(
            f,
            "\nthrows          {} on clients, {} on the host",
            self.throws_client, self.throws_host
        )?;
        writeln!(f, "teleports       {}; {} bounces", self.teleports, self.teleport_bounces)?;
        writeln!(f, "hanging bodies  {}", self.hanging_bodies)?;
        writeln!(
            f,
            "view error      {:.3} m at the median, {:.3} m at p95",
            self.view_error_p50_m, self.view_error_p95_m
        )?;
        write_costs(f, self.down_kbit_per_client, self.host_tick_p99_ms, self.disconnects)
    }
}

/// The lines that end every scenario's report.
pub(crate) fn write_costs(
    f: &mut fmt::Formatter,
    kbit: f64,
    tick_ms: f64,
    disconnects: u64,
) -> fmt::Result {
    writeln!(f, "download        {kbit:.1} kbit/s for the busiest client")?;
    writeln!(f, "host tick       {tick_ms:.2} ms at p99")?;
    write!(f, "disconnects     {disconnects}")
}
