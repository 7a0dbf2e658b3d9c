//! The figures of a run of co-op. The names of the fields are the JSON keys.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    pub levels_finished: u64,
    pub levels: Vec<Attempt>,
    pub zone_switches: u64,
    /// While a player of the host's lived, and stood in no exit.
    pub zone_switches_by_clients: u64,
    pub respawns: u64,
    pub unsafe_respawns: u64,
    pub enemies_placed: u64,
    pub enemies_left_out: u64,
    pub enemies_off_map: u64,
    /// Alive at one time.
    pub most_enemies: u64,
    pub objects_missing_on_clients: u64,
    pub script_errors: Vec<String>,
    pub hit_reports: u64,
    pub hit_reports_refused: u64,
    pub host_tick_p99_ms: f64,
    pub down_kbit_per_client: f64,
    pub disconnects: u64,
}

/// How one level went.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Attempt {
    pub name: String,
    pub seconds: u64,
    pub deaths: u64,
    /// Returns to a checkpoint.
    pub reverts: u64,
    /// Where things stood when the time was up. None if it was finished.
    pub stopped_at: Option<String>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "levels finished  {} of {}", self.levels_finished, self.levels.len())?;
        for Attempt { name, seconds, deaths, reverts, stopped_at } in &self.levels {
            let time = format!("{}:{:02}", seconds / 60, seconds % 60);
            writeln!(f, "  {name}: {time}, {deaths} deaths, {reverts} returns to a checkpoint")?;
            stopped_at.iter().try_for_each(|it| writeln!(f, "    stopped in {it}"))?;
        }
        self.script_errors.iter().try_for_each(|it| writeln!(f, "script error     {it}"))?;
        let Report { zone_switches, zone_switches_by_clients, respawns, unsafe_respawns, .. } =
            self;
        writeln!(f, "zone switches    {zone_switches}; {zone_switches_by_clients} by clients")?;
        writeln!(f, "spawns           {respawns}; {unsafe_respawns} unsafe")?;
        let Report { enemies_placed, enemies_left_out, enemies_off_map, most_enemies, .. } = self;
        write!(f, "enemies          {enemies_placed} placed, at most {most_enemies} at once; ")?;
        writeln!(f, "{enemies_left_out} left out, {enemies_off_map} off the map")?;
        writeln!(f, "missing objects  {}", self.objects_missing_on_clients)?;
        writeln!(f, "hit reports      {}; {} refused", self.hit_reports, self.hit_reports_refused)?;
        writeln!(
            f,
            "download         {:.1} kbit/s for the busiest client",
            self.down_kbit_per_client
        )?;
        writeln!(f, "host tick        {:.2} ms at p99", self.host_tick_p99_ms)?;
        write!(f, "disconnects      {}", self.disconnects)
    }
}
