//! One message of each kind. Each ranged float is an end or the middle, and so comes back exactly.

use redoubt_protocol::*;

const PLAYER: PlayerId = PlayerId(127);
const TICK: Tick = Tick(21_600);
const PLACE: Position = Position([WORLD_EDGE, 0.0, -WORLD_EDGE]);
const SPEED: Velocity = Velocity([0.0, -MAX_SPEED, 0.0]);
const AIM: Aim = Aim { yaw: std::f32::consts::PI, pitch: 0.0 };
const TARGET: Target = Target::Unit { unit: UnitId(1023), life: Life(15), head: true };
const GRENADES: Grenades = Grenades { frag: 2, plasma: 0 };
const SHOCK: Cause =
    Cause::Grenade { kind: GrenadeKind::Plasma, throw: ThrowId(9), effect: Effect::ShockWave };

fn profile() -> Profile {
    Profile { name: "é".repeat(MAX_NAME_BYTES / 2) + "!", skin: Skin(3) }
}

pub(crate) fn player() -> Player {
    let machine = Some(MachineId(2));
    Player { id: PLAYER, machine, profile: profile(), team: Some(Team::Blue), ready: true }
}

/// A unit that runs and turns, and has not changed otherwise.
pub(crate) fn running_unit() -> UnitState {
    UnitState {
        unit: UnitId(7),
        life: Life(1),
        flags: UnitFlags { alive: true, light_on: true, ..UnitFlags::default() },
        motion: Some(Motion::OnFoot { position: PLACE, velocity: SPEED }),
        aim: Some(AIM),
        vitals: None,
        appearance: None,
    }
}

pub(crate) fn input_run() -> InputRun {
    let buttons = Buttons { fire: true, zoom: true, ..Buttons::default() };
    let input = Input { movement: [0.0, 1.0], aim: AIM, buttons };
    InputRun { player: PLAYER, newest: TICK, inputs: vec![input; INPUT_REPEATS] }
}

pub(crate) fn to_host() -> Vec<ToHost> {
    let hit = HitReport {
        shooter: PLAYER,
        tick: TICK,
        view_delay: 16.0,
        cause: Cause::Shot(WeaponKind(4)),
        target: TARGET,
        origin: Position::default(),
        point: PLACE,
    };
    vec![
        ToHost::Join(JoinRequest { content: ContentHash([7; 32]), players: vec![profile()] }),
        ToHost::Leave(Farewell::Quit),
        ToHost::Choose { player: PLAYER, team: Some(Team::Red), ready: true },
        ToHost::Loaded { round: 3 },
        ToHost::Inputs(input_run()),
        ToHost::Acknowledge(Acknowledgement { newest: Sequence(9), earlier: 0b1011 }),
        ToHost::Hits(vec![hit, HitReport { cause: SHOCK, ..hit }]),
    ]
}

fn snapshot() -> Snapshot {
    let gunner = UnitState {
        motion: Some(Motion::Seated(Seat { vehicle: ObjectId(4095), role: SeatRole::Gunner })),
        vitals: Some(Vitals { health: 0.5, shield: 1.0, overshield: Some(2.0) }),
        appearance: Some(Appearance {
            player: Some(PLAYER),
            skin: Skin(31),
            weapon_in_hand: Some(WeaponKind(1)),
        }),
        ..running_unit()
    };
    let vehicle = ObjectState {
        object: ObjectId(4095),
        life: Life(0),
        kind: ObjectKind(12),
        flags: ObjectFlags { light_on: true, ..ObjectFlags::default() },
        position: PLACE,
        rotation: Rotation::default(),
        movement: Some((SPEED, Spin::default())),
        health: Some(1.0),
    };
    Snapshot {
        sequence: Sequence(9),
        tick: TICK,
        units: vec![running_unit(), gunner],
        objects: vec![vehicle, ObjectState { movement: None, health: None, ..vehicle }],
        removed_units: vec![(UnitId(3), Life(2))],
        removed_objects: vec![(ObjectId(5), Life(8))],
    }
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
        }),
        ToClient::Players(vec![player()]),
        ToClient::PlayerLeft { player: PLAYER, reason: Farewell::TimedOut },
        ToClient::RoundStarted { round: 3, tick: TICK },
        ToClient::RoundEnded(Outcome::Team(Team::Red)),
        ToClient::Scores {
            players: vec![Score { player: PLAYER, points: -1, kills: 0, deaths: 4, ping_ms: 48 }],
            teams: Some([50, -1]),
        },
        ToClient::Snapshot(snapshot()),
        ToClient::Correction(Correction {
            player: PLAYER,
            life: Life(1),
            tick: TICK,
            state: Predicted::OnFoot {
                position: [0.1, 2.3, -45.6],
                velocity: [7.0, 0.0, 0.01],
                grounded: true,
                crouched: false,
                on_far_pad: true,
            },
        }),
        ToClient::Inventory(Inventory {
            unit: UnitId(7),
            life: Life(1),
            tick: TICK,
            weapons: [None, Some(Weapon { kind: WeaponKind(1), loaded: 32, spare: 224 })],
            in_hand: 1,
            grenades: GRENADES,
            next_grenade: GrenadeKind::Frag,
        }),
        ToClient::Damage {
            tick: TICK,
            dealt: vec![Damage {
                target: TARGET,
                attacker: Some(PLAYER),
                cause: Cause::Melee,
                amount: 2.0,
                direction: Direction([0.0, 0.0, -1.0]),
                flags: DamageFlags { hit_shield: true, broke_shield: true, hit_health: false },
            }],
        },
        ToClient::Killed(KillingBlow {
            tick: TICK,
            victim: UnitId(7),
            life: Life(1),
            victim_player: Some(PlayerId(0)),
            killer: Some(PLAYER),
            cause: SHOCK,
            push: SPEED,
            body: Some(ObjectId(60)),
        }),
        ToClient::Broken(vec![BreakableId(0), BreakableId(1023)]),
    ]
}
