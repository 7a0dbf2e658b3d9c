//! Seeded packets of each kind that flows steadily, and of many others, with
//! the values of a twelve-minute round of sixteen players.

use std::f32::consts::PI;

use fastrand::Rng;

use crate::*;

/// Packets differ within a row, so that no codec's size or speed rests on one lucky value.
pub const PACKETS_PER_ROW: usize = 32;

const PLAYERS: u8 = 16;
const ROUND_TICKS: u32 = 12 * 60 * TICKS_PER_SECOND;
const NAMES: [&str; 8] =
    ["Marta", "quietfox", "Sgt. Pepper", "Jörð", "k9", "longshot_lou", "Anselm", "NoScope2000"];

/// A name, and packets of one kind.
pub type Row<T> = (&'static str, Vec<T>);

fn row<T>(name: &'static str, make: impl Fn(&mut Round) -> T) -> Row<T> {
    let mut round = Round(Rng::with_seed(1));
    (name, (0..PACKETS_PER_ROW).map(|_| make(&mut round)).collect())
}

pub fn to_host() -> Vec<Row<ToHost>> {
    vec![
        row("Inputs", |r| {
            let commands = r.several(INPUT_REPEATS, Round::command);
            ToHost::Inputs(InputRun { player: r.player(), newest: r.step(), commands })
        }),
        row("Acknowledge", |r| {
            let earlier = (0..32).map(|bit| u32::from(r.chance(0.98)) << bit).sum();
            ToHost::Acknowledge(Acknowledgement { newest: r.sequence(), earlier })
        }),
        row("Hits, 1", |r| ToHost::Hits(r.several(1, Round::hit))),
        row("Join", |r| {
            ToHost::Join(JoinRequest {
                content: r.hash(),
                players: r.several(1, Round::profile),
                shares: true,
            })
        }),
        row("Choose", |r| ToHost::Choose {
            player: r.player(),
            team: Some(r.team()),
            ready: r.chance(0.5),
        }),
        row("Loaded", |r| ToHost::Loaded(r.id())),
        row("Round, to the host", |r| ToHost::Round(r.id())),
        row("Pong", |r| ToHost::Pong(r.ping())),
        row("Leave", |_| ToHost::Leave(Farewell::Quit)),
        row("Speak", |r| ToHost::Speak { key: VoiceKey(r.0.u64(..)), frame: r.voice_frame() }),
        row("Request, 8 pieces", |r| {
            let parts = r.several(8, |r| Part::Piece(PieceId(r.0.u16(..1024))));
            ToHost::Request(PartRequest { arrived: r.0.u8(..), parts })
        }),
    ]
}

pub fn to_client() -> Vec<Row<ToClient>> {
    vec![
        row("Snapshot, 2 units", |r| r.snapshot(2, 0)),
        row("Snapshot, 16 units, 6 objects", |r| r.snapshot(16, 6)),
        row("Snapshot, 36 units, 12 objects", |r| r.snapshot(36, 12)),
        row("Correction", |r| ToClient::Correction(r.correction())),
        row("Effects, 2 hits", |r| ToClient::Effects {
            tick: r.tick(),
            damage: r.several(2, Round::damage),
            explosions: r.maybe(0.2, Round::explosion).into_iter().collect(),
        }),
        row("Killed", |r| ToClient::Killed(r.killing_blow())),
        row("Grant, inventory", |r| ToClient::Grant {
            player: r.player(),
            grant: Grant::Inventory(r.inventory()),
        }),
        row("Scores, 16", |r| ToClient::Scores {
            players: r.several(PLAYERS.into(), Round::score),
            teams: Some([r.0.i32(0..50), r.0.i32(0..50)]),
        }),
        row("Players, 16", |r| ToClient::Players(r.several(PLAYERS.into(), Round::roster_line))),
        row("Broken, 3", |r| ToClient::Broken(r.several(3, Round::breakable))),
        row("Entered, 10 broken", |r| ToClient::Entered {
            tick: r.tick(),
            broken: r.several(10, Round::breakable),
        }),
        row("Settings", |r| ToClient::Settings(r.settings())),
        row("Welcome", |r| {
            let (machine, players) = (r.machine(), r.several(1, Round::player));
            ToClient::Welcome(Welcome { host_name: r.name(), machine, players })
        }),
        row("RoundStarted", |r| ToClient::RoundStarted { round: r.id(), zone: ZoneId(0) }),
        row("Round, to a client", |r| ToClient::Round(r.id())),
        row("Ping", |r| ToClient::Ping(r.ping())),
        row("Lobby", |r| ToClient::Lobby { starts_in_seconds: r.maybe(0.8, |r| r.0.u8(1..=10)) }),
        row("RoundEnded", |r| ToClient::RoundEnded(Outcome::Team(r.team()))),
        row("PlayerLeft", |r| ToClient::PlayerLeft { player: r.player(), reason: Farewell::Quit }),
        row("JoinRefused", |_| ToClient::JoinRefused(JoinRefusal::Full { free_places: 0 })),
        row("Goodbye", |_| ToClient::Goodbye(Farewell::HostClosing)),
        row("Voice", |r| {
            let (near, frame) = (r.chance(0.5), r.voice_frame());
            ToClient::Voice(Voice { speaker: r.player(), near, radio: !near, frame })
        }),
        row("Parcel, a map's piece", |r| ToClient::Parcel {
            attempt: Attempt(r.0.u16(..20)),
            parcel: Parcel::Piece(r.noise(PIECE_BYTES)),
        }),
        row("Tally", |r| ToClient::Tally(r.tally())),
        row("Devices, 2", |r| ToClient::Devices(r.several(2, Round::device))),
        row("Show, an objective", |r| ToClient::Show(Box::new(r.show()))),
    ]
}

/// A source of likely values.
struct Round(Rng);

impl Round {
    fn chance(&mut self, share: f32) -> bool {
        self.0.f32() < share
    }

    fn maybe<T>(&mut self, share: f32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(share).then(|| make(self))
    }

    fn several<T>(&mut self, count: usize, make: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..count).map(|_| make(self)).collect()
    }

    fn within<const N: usize>(&mut self, limits: [f32; N]) -> [f32; N] {
        limits.map(|limit| (self.0.f32() * 2.0 - 1.0) * limit)
    }

    fn unit_vector<const N: usize>(&mut self) -> [f32; N] {
        let parts = self.within([1.0; N]);
        let length = parts.iter().map(|part| part * part).sum::<f32>().sqrt();
        parts.map(|part| part / length)
    }

    fn tick(&mut self) -> Tick {
        Tick(self.0.u32(..ROUND_TICKS))
    }

    fn id(&mut self) -> RoundId {
        RoundId(self.0.u8(1..20))
    }

    fn step(&mut self) -> Step {
        Step(self.tick().0)
    }

    /// One goes each second.
    fn ping(&mut self) -> u16 {
        (self.tick().0 / TICKS_PER_SECOND) as u16
    }

    fn sequence(&mut self) -> Sequence {
        Sequence(self.tick().0 as u16)
    }

    fn player(&mut self) -> PlayerId {
        PlayerId(self.0.u8(..PLAYERS))
    }

    fn machine(&mut self) -> MachineId {
        MachineId(self.0.u8(..PLAYERS))
    }

    fn unit(&mut self) -> UnitId {
        UnitId { slot: self.0.u16(..64), life: self.life() }
    }

    fn object(&mut self) -> ObjectId {
        ObjectId { slot: self.0.u16(..256), life: self.life() }
    }

    fn breakable(&mut self) -> BreakableId {
        BreakableId(self.0.u16(..300))
    }

    fn missile(&mut self) -> MissileKind {
        MissileKind(self.0.u8(..4))
    }

    fn life(&mut self) -> Life {
        Life(self.0.u8(..16))
    }

    fn weapon(&mut self) -> WeaponKind {
        WeaponKind(self.0.u8(..8))
    }

    fn team(&mut self) -> Team {
        if self.chance(0.5) { Team::Red } else { Team::Blue }
    }

    fn name(&mut self) -> String {
        NAMES[self.0.usize(..NAMES.len())].into()
    }

    fn hash(&mut self) -> ContentHash {
        ContentHash(std::array::from_fn(|_| self.0.u8(..)))
    }

    fn position(&mut self) -> Position {
        Position(self.within([120.0, 15.0, 120.0]))
    }

    fn velocity(&mut self) -> Velocity {
        let rise = if self.chance(0.2) { 6.0 } else { 0.0 };
        Velocity(self.within([7.0, rise, 7.0]))
    }

    fn aim(&mut self) -> Aim {
        let [yaw, pitch] = self.within([PI, 0.5]);
        Aim { yaw, pitch }
    }

    fn profile(&mut self) -> Profile {
        Profile { name: self.name(), skin: Skin(self.0.u8(..12)) }
    }

    fn command(&mut self) -> Command {
        let (fire, jump) = (self.chance(0.3), self.chance(0.05));
        let input = Input {
            movement: [(); 2].map(|()| self.0.i8(-1..=1).into()),
            aim: self.aim(),
            buttons: Buttons { fire, jump, ..Buttons::default() },
        };
        Command { input, grants: GrantCount(self.0.u8(..16)) }
    }

    fn cause(&mut self) -> Cause {
        if self.chance(0.8) {
            return Cause::Shot(self.weapon());
        }
        Cause::Missile(self.missile(), Effect::Blast)
    }

    fn target(&mut self) -> Target {
        Target::Unit { unit: self.unit(), head: self.chance(0.2) }
    }

    fn hit(&mut self) -> HitReport {
        let cause = self.cause();
        HitReport {
            shooter: self.player(),
            step: self.step(),
            flight: if matches!(cause, Cause::Missile(..)) { self.0.u16(10..75) } else { 0 },
            seen: Moment { tick: self.tick(), fraction: self.0.f32() },
            cause,
            target: self.target(),
            eye: Cell::at(self.position().0),
            centre: matches!(cause, Cause::Missile(..)).then(|| self.position()),
            point: self.position(),
        }
    }

    fn damage(&mut self) -> Damage {
        let hit_shield = self.chance(0.6);
        Damage {
            target: self.target(),
            attacker: Some(self.player()),
            cause: self.cause(),
            amount: self.0.f32(),
            direction: Direction(self.unit_vector()),
            flags: DamageFlags { hit_shield, broke_shield: false, hit_health: !hit_shield },
        }
    }

    fn explosion(&mut self) -> Explosion {
        Explosion { missile: Some(self.missile()), centre: self.position() }
    }

    fn killing_blow(&mut self) -> KillingBlow {
        KillingBlow {
            tick: self.tick(),
            victim: self.unit(),
            victim_player: Some(self.player()),
            killer: Some(self.player()),
            cause: self.cause(),
            headshot: self.chance(0.2),
            push: self.velocity(),
            body: Some(self.object()),
        }
    }

    fn snapshot(&mut self, units: usize, objects: usize) -> ToClient {
        let removed = usize::from(self.chance(0.2));
        ToClient::Snapshot(Snapshot {
            sequence: self.sequence(),
            tick: self.tick(),
            units: self.several(units, Self::unit_state),
            objects: self.several(objects, Self::object_state),
            removed_units: Vec::new(),
            removed_objects: self.several(removed, Self::object),
        })
    }

    /// A run over the few ticks since a baseline, in cells.
    fn moved(&mut self) -> Place {
        let rise = if self.chance(0.2) { 0.4 } else { 0.0 };
        let ([x, z], [y]) = (self.unit_vector(), self.within([rise]));
        let cells = self.0.u8(30..=250);
        Place::Moved([x, y, z].map(|part| (part * f32::from(cells)) as i32))
    }

    fn unit_state(&mut self) -> UnitState {
        UnitState {
            unit: self.unit(),
            baseline_age: self.0.u8(3..=8),
            place: self.maybe(0.9, Self::moved),
            facing: self.maybe(0.9, |r| Facing::of(r.aim())),
            flags: self.maybe(0.2, |r| UnitFlags {
                alive: true,
                airborne: r.chance(0.5),
                ..UnitFlags::default()
            }),
            attacks: self.maybe(0.3, |r| Attacks(r.0.u8(..8))),
            vitals: self.maybe(0.25, |r| Vitals {
                health: 100,
                shield: r.0.u8(..=100),
                overshield: 0,
            }),
            appearance: self.maybe(0.05, |r| Appearance {
                player: Some(r.player()),
                team: Some(r.team()),
                skin: r.profile().skin,
                weapon_in_hand: Some(r.weapon()),
                pose: None,
            }),
        }
    }

    fn object_state(&mut self) -> ObjectState {
        let kind = match self.0.u8(..4) {
            0 => ObjectKind::Item(Item::Weapon(self.weapon())),
            1 => ObjectKind::Body { skin: self.profile().skin, team: Some(self.team()) },
            2 => ObjectKind::Vehicle(VehicleKind(self.0.u8(..3))),
            _ => ObjectKind::Missile(self.missile()),
        };
        ObjectState {
            object: self.object(),
            kind,
            flags: ObjectFlags::default(),
            position: self.position(),
            rotation: Rotation(self.unit_vector()),
            movement: self.maybe(0.8, |r| (r.velocity(), Spin(r.within([5.0; 3])))),
            health: matches!(kind, ObjectKind::Vehicle(_)).then(|| self.0.f32()),
        }
    }

    fn correction(&mut self) -> Correction {
        let state = Predicted::OnFoot {
            position: self.position().0,
            velocity: self.velocity().0,
            grounded: self.chance(0.8),
            crouched: self.chance(0.1),
            pad_wait: 0,
            teleport_parity: self.chance(0.5),
        };
        Correction {
            player: self.player(),
            unit: self.unit(),
            tick: self.tick(),
            step: self.step(),
            state,
        }
    }

    fn inventory(&mut self) -> Inventory {
        let weapon = |r: &mut Self| Weapon {
            kind: r.weapon(),
            loaded: r.0.u16(..=32),
            spare: r.0.u16(..240),
        };
        Inventory {
            weapons: [Some(weapon(self)), self.maybe(0.7, weapon)],
            in_hand: 0,
            grenades: Grenades { frag: self.0.u8(..=4), plasma: self.0.u8(..=4) },
            next_grenade: GrenadeKind::Frag,
        }
    }

    fn score(&mut self) -> Score {
        let kills = self.0.u16(..15);
        Score {
            player: self.player(),
            points: i32::from(kills) - i32::from(self.chance(0.2)),
            kills,
            deaths: self.0.u16(..15),
            ping_ms: self.0.u16(15..150),
        }
    }

    fn roster_line(&mut self) -> Player {
        Player {
            id: self.player(),
            machine: Some(self.machine()),
            profile: self.profile(),
            team: Some(self.team()),
            ready: self.chance(0.5),
        }
    }

    /// As good as compressed sound or a compressed map.
    fn noise(&mut self, bytes: usize) -> Vec<u8> {
        self.several(bytes, |r| r.0.u8(..))
    }

    fn voice_frame(&mut self) -> VoiceFrame {
        let opus = self.noise(VoiceSettings::default().frame_bytes());
        VoiceFrame { number: self.0.u16(..), opus }
    }

    fn tally(&mut self) -> Tally {
        Tally {
            vote: VoteId(self.0.u8(..8)),
            state: VoteState::Open { seconds_left: self.0.u8(1..=30) },
            target: self.player(),
            target_name: self.name(),
            starter_name: self.name(),
            yes: self.0.u8(1..8),
            no: self.0.u8(..8),
            needed: 9,
            ballot: Ballot::Awaited,
        }
    }

    fn device(&mut self) -> (DeviceId, DeviceState) {
        let open = self.chance(0.5);
        let from = if open { 0.0 } else { 1.0 };
        let state = DeviceState { open, from, since: self.tick(), ..DeviceState::default() };
        (DeviceId(self.0.u8(..40)), state)
    }

    fn show(&mut self) -> Show {
        let text = "Reach the pump house".into();
        Show {
            objective: Some(Objective { text, goal: Some(Goal::Reach(self.position())) }),
            music: Some(Music::Tension),
            ..Show::default()
        }
    }

    fn settings(&mut self) -> GameSettings {
        GameSettings {
            map: MapRef { name: "cistern".into(), hash: self.hash() },
            mode: GameMode::TeamDeathmatch,
            score_limit: 50,
            time_limit_seconds: Some(720),
            starting_grenades: Grenades { frag: 2, plasma: 0 },
            vehicles: VehicleSet::Light,
            friendly_fire: false,
            difficulty: Difficulty::Normal,
        }
    }
}
