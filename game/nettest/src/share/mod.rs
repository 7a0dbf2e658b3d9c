//! Players join a match whose map they lack, all at once and on lines of one speed.

pub(crate) mod line;
mod outlet;
mod report;
mod yard;

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use redoubt_bots::{Bot, Skill};
use redoubt_netcode::{Arena, Host, HostOptions, RoundPlan, Sharing, TICK};
use redoubt_protocol::{MAX_PLAYERS, Profile, Skin};
use redoubt_share::{Keeper, Store};
use redoubt_world::Rules;
use tempfile::TempDir;

pub use self::outlet::Outlet;
pub use self::report::Report;
pub use self::yard::write_yard;
use crate::{Network, Pilot, Scenario, Session, Simulated, Sockets};

/// The machines that are in the round when the joiners come.
pub const RESIDENTS: usize = 8;
/// For the residents to enter, and then again for their clocks to settle and to be watched.
const WARMING: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub map_bytes: usize,
    /// Of every machine and the host, each way.
    pub line_kbit: u32,
    pub sharing: Sharing,
    pub residents_share: bool,
}

impl Default for Setup {
    /// The hard case: the host's limit is more than its line carries, and at first only the host
    /// has anything to give.
    fn default() -> Setup {
        Setup {
            map_bytes: 8 << 20,
            line_kbit: 5000,
            sharing: Sharing::default(),
            residents_share: false,
        }
    }
}

/// A host of a custom map, and a folder for the files of all its machines.
pub struct Trial {
    pub session: Session,
    pub folder: TempDir,
    setup: Setup,
}

/// `players` is the number of joiners, and `seconds` the most time that they get.
pub fn run(scenario: &Scenario, real: bool) -> Result<Report, String> {
    if scenario.map.is_some() {
        return Err("the share scenario makes its own map, and takes no --map".to_owned());
    } else if scenario.players + RESIDENTS > MAX_PLAYERS {
        let most = MAX_PLAYERS - RESIDENTS;
        return Err(format!(
            "{RESIDENTS} are playing already, so there is room for {most} joiners"
        ));
    }
    let network: Box<dyn Network> = match real {
        true => Box::new(Sockets::bind().map_err(|it| it.to_string())?),
        false => Box::new(Simulated::default()),
    };
    let mut trial = Trial::new(scenario, Setup::default(), network)?;
    Ok(trial.play(scenario.players, Duration::from_secs(scenario.seconds.into())))
}

impl Trial {
    /// The host waits in its lobby, with nobody there.
    pub fn new(
        scenario: &Scenario,
        setup: Setup,
        network: Box<dyn Network>,
    ) -> Result<Trial, String> {
        let no_room = |cause| format!("cannot write the map to a temporary folder: {cause}");
        let folder = TempDir::new().map_err(no_room)?;
        let path = write_yard(folder.path(), "yard", setup.map_bytes).map_err(no_room)?;
        let arena = Arena::read(&path).map_err(|it| it.to_string())?;
        arena.navigation();
        let rules = Rules { score_limit: 0, time_limit_seconds: None, ..Rules::default() };
        let options = HostOptions {
            lobby_wait: None,
            seed: scenario.seed,
            bandwidth: scenario.bandwidth,
            sharing: setup.sharing,
            ..HostOptions::default()
        };
        let host = Host::new(options, RoundPlan { arena, rules }, Vec::new(), Duration::ZERO);
        let mut session = Session::new(host, network, scenario.conditions);
        session.line_kbit = Some(setup.line_kbit);
        Ok(Trial { session, folder, setup })
    }

    /// Where a machine keeps its downloads.
    pub fn store_of(&self, machine: usize) -> PathBuf {
        self.folder.path().join(format!("downloads-{machine}"))
    }

    /// Adds a machine that a bot plays on, with sharing on, and returns its number.
    pub fn join(&mut self, has_map: bool) -> usize {
        let index = self.session.machines.len();
        let bot = Bot::new(
            Skill::Normal,
            self.session.host.options().seed.wrapping_shl(8) | index as u64,
        );
        let profile = Profile { name: redoubt_bots::name(index), skin: Skin(0) };
        self.session.join(vec![(profile, Pilot::Bot(Box::new(bot)))]);
        let own = has_map.then(|| self.folder.path().join("yard.toml"));
        let keeper = Keeper::new(Store::new(self.store_of(index)), move |_| own.clone());
        let outlet = &mut self.session.machines[index].outlet;
        (outlet.keeper, outlet.shares) = (Some(keeper), true);
        index
    }

    pub fn play(&mut self, joiners: usize, at_most: Duration) -> Report {
        let (residents, joiners) = (0..RESIDENTS, RESIDENTS..RESIDENTS + joiners);
        self.session.host.start();
        for _ in residents.clone() {
            let machine = self.join(true);
            self.session.machines[machine].outlet.shares = self.setup.residents_share;
            self.session.run(TICK / 7);
        }
        self.session.run(WARMING);
        let view_lag_before_ms = self.watch(WARMING, |_| false);
        self.session.machines.iter_mut().for_each(|it| it.outlet.longest_gap = Duration::ZERO);

        let began = self.session.now();
        joiners.clone().for_each(|_| _ = self.join(false));
        let is_over = |session: &Session| {
            let lost = session.machines[joiners.clone()].iter().filter(|it| it.disconnects > 0);
            playing(session, joiners.clone()) + lost.count() >= joiners.len()
        };
        let view_lag_ms = self.watch(at_most, is_over);

        let session = &self.session;
        let (common, outlets) = (session.report(), session.machines.iter().map(|it| &it.outlet));
        let gap = outlets.clone().take(residents.len()).map(|it| it.longest_gap).max();
        Report {
            map_bytes: session.arenas[0].bundle().map_or(0, |it| it.bytes()),
            joiners: joiners.len(),
            joiners_finished: playing(session, joiners),
            host_uploaded_bytes: outlets.clone().map(|it| it.bytes_from_host).sum(),
            peer_uploaded_bytes: outlets.map(|it| it.bytes_to_peers).sum(),
            seconds: (session.now() - began).as_millis() as f64 / 1000.0,
            longest_snapshot_gap_ms: gap.unwrap_or_default().as_millis() as u64,
            view_lag_before_ms,
            view_lag_ms,
            view_error_p95_m: common.view_error_p95_m,
            host_tick_p99_ms: common.host_tick_p99_ms,
            down_kbit_per_client: common.down_kbit_per_client,
            disconnects: common.disconnects,
        }
    }

    /// Runs on, and returns the most milliseconds that a resident's view was behind the host's world.
    fn watch(&mut self, at_most: Duration, is_over: impl Fn(&Session) -> bool) -> u64 {
        let mut worst: f64 = 0.0;
        self.session.run_until(at_most, |session| {
            let now = session.host.world().map_or(0.0, |it| it.tick().0.into());
            let shown =
                session.machines[..RESIDENTS].iter().filter_map(|it| it.client.as_ref()?.showing());
            worst = shown.map(|it| now - it.ticks()).fold(worst, f64::max);
            is_over(session)
        });
        TICK.mul_f64(worst).as_millis() as u64
    }
}

fn playing(session: &Session, machines: Range<usize>) -> usize {
    session.machines[machines].iter().filter_map(|it| it.client.as_ref()?.level()).count()
}
