//! One message of each kind. Each ranged float is an end or the middle, and so comes back exactly.

use redoubt_protocol::*;

const PLAYER: PlayerId = PlayerId(127);
const TICK: Tick = Tick(21_600);
const PLACE: Position = Position([WORLD_EDGE, 0.0, -WORLD_EDGE]);
const SPEED: Velocity = Velocity([0.0, -MAX_SPEED, 0.0]);
const AIM: Aim = Aim { yaw: std::f32::consts::PI, pitch: 0.0 };
const STEP: Step = Step(21_590);
const ROUND: RoundId = RoundId(3);
const UNIT: UnitId = UnitId { slot: 1023, life: Life(15) };
const OBJECT: ObjectId = ObjectId { slot: 4095, life: Life(0) };
const SEAT: Seat = Seat { vehicle: OBJECT, role: SeatRole::Gunner };
const TARGET: Target = Target::Unit { unit: UNIT, head: true };
const GRENADES: Grenades = Grenades { frag: Grenades::MOST, plasma: 0 };
const WEAPON: Weapon = Weapon { kind: WeaponKind(1), loaded: 32, spare: 224 };
const SHOCK: Cause = Cause::Missile(MissileKind(15), Effect::ShockWave);

fn profile() -> Profile {
    Profile { name: "é".repeat(MAX_NAME_BYTES / 2) + "!", skin: Skin(3) }
}

fn show() -> Show {
    let (span, text) = (Span { start: TICK, ticks: 90 }, "a".repeat(MAX_TEXT_BYTES));
    let view = Viewpoint { eye: PLACE, looks_at: PLACE };
    Show {
        cutscene: Some(Cutscene {
            id: CutsceneId(3),
            shot: Some(Shot { from: view, to: view, span }),
            active: Some(Region { centre: PLACE, metres: 40 }),
            skips: 1,
            skips_needed: 3,
        }),
        fade: Some(Fade { to_black: true, span }),
        objective: Some(Objective { text: text.clone(), goal: Some(Goal::Use(DeviceId(4))) }),
        caption: Some(Caption { speaker: Some(profile().name), text: text.clone(), span }),
        music: Some(Music::Battle),
        setback: Some(text),
        waiting_for_host: vec![PLAYER],
    }
}

fn voice_frame() -> VoiceFrame {
    VoiceFrame { number: u16::MAX, opus: vec![0xa5; MAX_VOICE_FRAME_BYTES] }
}

pub(crate) fn player() -> Player {
    let machine = Some(MachineId(2));
    Player { id: PLAYER, machine, profile: profile(), team: Some(Team::Blue), ready: true }
}

/// A unit that runs and turns, and has not changed otherwise.
pub(crate) fn running_unit() -> UnitState {
    UnitState {
        unit: UNIT,
        baseline_age: 8,
        place: Some(Place::Moved([170, 0, -170])),
        facing: Some(Facing::of(AIM)),
        flags: None,
        attacks: None,
        vitals: None,
        appearance: None,
    }
}

pub(crate) fn input_run() -> InputRun {
    let buttons = Buttons { fire: true, zoom: true, ..Buttons::default() };
    let input = Input { movement: [0.0, 1.0], aim: AIM, buttons };
    let command = Command { input, grants: GrantCount(15) };
    InputRun { player: PLAYER, newest: STEP, commands: vec![command; INPUT_REPEATS] }
}

fn request() -> PartRequest {
    PartRequest {
        arrived: 2,
        parts: vec![Part::Manifest, Part::Hashes(1), Part::Piece(PieceId(9))],
    }
}

pub(crate) fn to_peer() -> Vec<ToPeer> {
    vec![
        ToPeer::Hello(Token([9; 16])),
        ToPeer::Chosen,
        ToPeer::Have(vec![PieceId(0), PieceId(16_383)]),
        ToPeer::HaveAll,
        ToPeer::Request(request()),
        ToPeer::Parcel(Parcel::Piece(b"format = 2".to_vec())),
    ]
}

pub(crate) fn to_host() -> Vec<ToHost> {
    let hit = HitReport {
        shooter: PLAYER,
        step: STEP,
        flight: 0,
        seen: Moment { tick: TICK, fraction: 0.5 },
        cause: Cause::Shot(WeaponKind(4)),
        target: TARGET,
        eye: Cell([0, 200, -65_536]),
        centre: None,
        point: PLACE,
    };
    vec![
        ToHost::Join(JoinRequest {
            content: ContentHash([7; 32]),
            players: vec![profile()],
            shares: true,
        }),
        ToHost::WantMap { attempt: Attempt(2), map: ContentHash([1; 32]) },
        ToHost::HaveMap {
            attempt: Attempt(2),
            map: ContentHash([1; 32]),
            bundle: ContentHash([2; 32]),
        },
        ToHost::Request(request()),
        ToHost::Headway(Headway { parts: 300, peers: Some(3) }),
        ToHost::Shares(false),
        ToHost::Leave(Farewell::Quit),
        ToHost::Choose { player: PLAYER, team: Some(Team::Red), ready: true },
        ToHost::Loaded(ROUND),
        ToHost::Inputs(input_run()),
        ToHost::Acknowledge(Acknowledgement { newest: Sequence(9), earlier: 0b1011 }),
        ToHost::Hits(vec![hit, HitReport { cause: SHOCK, flight: 60, centre: Some(PLACE), ..hit }]),
        ToHost::Round(ROUND),
        ToHost::Pong(u16::MAX),
        ToHost::Identify(HardwareId([7; 16])),
        ToHost::CallVote { starter: PlayerId(0), target: PLAYER },
        ToHost::Vote { vote: VoteId(1), yes: true },
        ToHost::Listen(true),
        ToHost::Skip(CutsceneId(3)),
        ToHost::Watch(Some(PLAYER)),
        ToHost::Speak { key: VoiceKey(1), frame: voice_frame() },
    ]
}

fn snapshot() -> Snapshot {
    let whole = UnitState {
        baseline_age: 0,
        place: Some(Place::At(Cell::at(PLACE.0))),
        flags: Some(UnitFlags { alive: true, still: true, ..UnitFlags::default() }),
        attacks: Some(Attacks(7)),
        vitals: Some(Vitals { health: 50, shield: 100, overshield: 200 }),
        appearance: Some(Appearance {
            pose: Some(Pose::Salute),
            player: Some(PLAYER),
            team: Some(Team::Red),
            skin: Skin(31),
            weapon_in_hand: Some(WeaponKind(1)),
        }),
        ..running_unit()
    };
    let gunner = UnitState { place: Some(Place::Seated(SEAT)), ..whole };
    let vehicle = ObjectState {
        object: OBJECT,
        kind: ObjectKind::Vehicle(VehicleKind(2)),
        flags: ObjectFlags { light_on: true, ..ObjectFlags::default() },
        position: PLACE,
        rotation: Rotation::default(),
        movement: Some((SPEED, Spin::default())),
        health: Some(1.0),
    };
    let resting = |kind| ObjectState { kind, movement: None, health: None, ..vehicle };
    Snapshot {
        sequence: Sequence(9),
        tick: TICK,
        units: vec![running_unit(), whole, gunner],
        objects: vec![
            vehicle,
            resting(ObjectKind::Item(Item::Grenade(GrenadeKind::Plasma))),
            resting(ObjectKind::Body { skin: Skin(3), team: None }),
            resting(ObjectKind::Missile(MissileKind(1))),
        ],
        removed_units: vec![UNIT],
        removed_objects: vec![OBJECT],
    }
}

fn correction(state: Predicted) -> ToClient {
    ToClient::Correction(Correction { player: PLAYER, unit: UNIT, tick: TICK, step: STEP, state })
}

fn grant(grant: Grant) -> ToClient {
    ToClient::Grant { player: PLAYER, grant }
}

pub(crate) fn to_client() -> Vec<ToClient> {
    vec![
        ToClient::Welcome(Welcome {
            host_name: "Friday night".into(),
            machine: MachineId(2),
            players: vec![PLAYER],
        }),
        ToClient::JoinRefused(JoinRefusal::Full { free_places: 1 }),
        ToClient::Goodbye(Farewell::HostClosing),
        ToClient::Settings(GameSettings {
            map: MapRef { name: "cistern".into(), hash: ContentHash([1; 32]) },
            mode: GameMode::TeamDeathmatch,
            score_limit: 50,
            time_limit_seconds: Some(720),
            starting_grenades: GRENADES,
            vehicles: VehicleSet::Light,
            friendly_fire: true,
            difficulty: Difficulty::Merciless,
        }),
        ToClient::Players(vec![player()]),
        ToClient::PlayerLeft { player: PLAYER, reason: Farewell::TimedOut },
        ToClient::RoundStarted { round: ROUND, zone: ZoneId(2) },
        ToClient::RoundEnded(Outcome::Team(Team::Red)),
        ToClient::Scores {
            players: vec![Score { player: PLAYER, points: -1, kills: 0, deaths: 4, ping_ms: 48 }],
            teams: Some([50, -1]),
        },
        ToClient::Snapshot(snapshot()),
        correction(Predicted::OnFoot {
            position: [0.1, 2.3, -45.6],
            velocity: [7.0, 0.0, 0.01],
            grounded: true,
            crouched: false,
            pad_wait: 45,
            teleport_parity: true,
        }),
        correction(Predicted::Driving {
            position: [0.1, 2.3, -45.6],
            rotation: [0.0, 0.6, 0.0, 0.8],
            velocity: [17.0, 0.0, 0.01],
            spin: [0.0, 0.3, 0.0],
            calm: 12,
        }),
        correction(Predicted::Riding),
        ToClient::Effects {
            tick: TICK,
            damage: vec![Damage {
                target: TARGET,
                attacker: Some(PLAYER),
                cause: Cause::Melee,
                amount: 2.0,
                direction: Direction([0.0, 0.0, -1.0]),
                flags: DamageFlags { hit_shield: true, broke_shield: true, hit_health: false },
            }],
            explosions: vec![Explosion { missile: Some(MissileKind(0)), centre: PLACE }],
        },
        ToClient::Killed(KillingBlow {
            tick: TICK,
            victim: UNIT,
            victim_player: Some(PlayerId(0)),
            killer: Some(PLAYER),
            cause: SHOCK,
            headshot: false,
            push: SPEED,
            body: Some(OBJECT),
        }),
        ToClient::Broken(vec![BreakableId(0), BreakableId(1023)]),
        ToClient::Round(ROUND),
        grant(Grant::Spawn { position: [0.1, 2.3, -45.6], yaw: 1.1 }),
        grant(Grant::Inventory(Inventory {
            weapons: [None, Some(WEAPON)],
            in_hand: 1,
            grenades: GRENADES,
            next_grenade: GrenadeKind::Frag,
        })),
        grant(Grant::Weapon(WEAPON)),
        grant(Grant::Grenade(GrenadeKind::Plasma)),
        grant(Grant::Board { seat: SEAT, kind: VehicleKind(2) }),
        grant(Grant::Alight),
        ToClient::Entered { tick: TICK, broken: vec![BreakableId(5)] },
        ToClient::Lobby { starts_in_seconds: Some(5) },
        ToClient::MapWithheld(Attempt(2)),
        ToClient::Parcel {
            attempt: Attempt(2),
            parcel: Parcel::Hashes(vec![ContentHash([3; 32])]),
        },
        ToClient::Introduce {
            attempt: Attempt(2),
            introduction: Introduction {
                address: ([192, 0, 2, 1], 50_000).into(),
                show: Token([1; 16]),
                expect: Token([2; 16]),
            },
        },
        ToClient::Ping(u16::MAX),
        ToClient::Devices(vec![(
            DeviceId(255),
            DeviceState { open: true, from: 0.3, since: TICK, locked: false, hidden: true },
        )]),
        ToClient::Show(Box::new(show())),
        ToClient::Happened(Happening::Sound { sound: Sound::Alarm, at: Some(PLACE) }),
        ToClient::Tally(Tally {
            vote: VoteId(1),
            state: VoteState::Open { seconds_left: 30 },
            target: PLAYER,
            target_name: profile().name,
            starter_name: profile().name,
            yes: 2,
            no: 1,
            needed: 3,
            ballot: Ballot::Cast { yes: true },
        }),
        ToClient::VoteRefused(VoteRefusal::TooNew { seconds: 61 }),
        ToClient::Barred(Bar::VotedOut { seconds: 1800 }),
        ToClient::Expelled { player: PLAYER, bar: Bar::Banned },
        ToClient::VoiceTerms { key: VoiceKey(u64::MAX), settings: VoiceSettings::default() },
        ToClient::Voice(Voice { speaker: PLAYER, near: true, radio: false, frame: voice_frame() }),
    ]
}
