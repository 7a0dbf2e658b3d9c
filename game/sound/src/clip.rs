//! The list of all sounds, and the balance between them.

use crate::recipes::{arms, blasts, body, ground, machines, music, signals, steady, story};
use crate::synth::Recipe;

pub(crate) struct ClipDef {
    /// It may draw on chance, so that takes differ.
    pub(crate) recipe: fn(&mut fastrand::Rng) -> Recipe,
    /// From close by, in dB of full scale, over its loudest tenth of a second.
    pub(crate) level: f32,
    /// The metres over which it falls to half.
    pub(crate) reach: f32,
    /// How many versions there are to choose from.
    pub(crate) takes: u8,
}

macro_rules! clips {
    ($($name:ident: $recipe:path, $level:literal dB, $reach:literal m, $takes:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Clip {
            $($name,)*
        }

        impl Clip {
            pub(crate) const ALL: &[Clip] = &[$(Clip::$name,)*];

            pub(crate) fn def(self) -> ClipDef {
                match self {
                    $(Clip::$name => ClipDef {
                        recipe: $recipe,
                        level: $level as f32,
                        reach: $reach as f32,
                        takes: $takes,
                    },)*
                }
            }
        }
    };
}

clips! {
    Carbine: arms::carbine, -18 dB, 9 m, 4;
    Pistol: arms::pistol, -16 dB, 9 m, 3;
    Scattergun: arms::scattergun, -12 dB, 9 m, 2;
    LongRifle: arms::long_rifle, -11 dB, 16 m, 2;
    Arc: arms::arc, -21 dB, 6 m, 4;
    Launcher: arms::launcher, -13 dB, 10 m, 2;
    ChainGun: arms::chain_gun, -15 dB, 12 m, 4;
    Cannon: arms::cannon, -10 dB, 18 m, 2;
    NearMiss: arms::near_miss, -22 dB, 3 m, 4;
    MagazineOut: arms::magazine_out, -29 dB, 3 m, 2;
    MagazineIn: arms::magazine_in, -26 dB, 3 m, 2;
    Bolt: arms::bolt, -26 dB, 3 m, 2;
    Cartridge: arms::cartridge, -29 dB, 3 m, 3;
    Charge: arms::charge, -28 dB, 3 m, 1;
    Draw: arms::draw, -29 dB, 2 m, 2;
    Swing: arms::swing, -25 dB, 3 m, 2;
    Punch: arms::punch, -16 dB, 4 m, 2;
    Throw: arms::throw, -27 dB, 3 m, 2;
    Bounce: arms::bounce, -22 dB, 4 m, 3;
    Stick: arms::stick, -21 dB, 4 m, 1;

    FragBlast: blasts::frag, -9 dB, 16 m, 2;
    PlasmaBlast: blasts::plasma, -10 dB, 14 m, 2;
    RocketBlast: blasts::rocket, -9 dB, 18 m, 2;
    VehicleBlast: blasts::vehicle, -10 dB, 20 m, 1;
    GlassBreak: blasts::glass, -17 dB, 8 m, 3;
    SceneryBreak: blasts::scenery, -17 dB, 7 m, 2;
    Crash: blasts::crash, -16 dB, 7 m, 2;

    ShotStone: ground::shot_stone, -26 dB, 4 m, 4;
    ShotMetal: ground::shot_metal, -25 dB, 4 m, 4;
    ShotWood: ground::shot_wood, -26 dB, 4 m, 3;
    ShotSoil: ground::shot_soil, -28 dB, 4 m, 3;
    ShotGlass: ground::shot_glass, -26 dB, 4 m, 3;
    StepStone: ground::step_stone, -29 dB, 3 m, 4;
    StepTile: ground::step_tile, -29 dB, 3 m, 4;
    StepMetal: ground::step_metal, -28 dB, 3 m, 4;
    StepGrating: ground::step_grating, -28 dB, 3 m, 4;
    StepWood: ground::step_wood, -28 dB, 3 m, 4;
    StepSand: ground::step_sand, -31 dB, 3 m, 4;
    StepGrass: ground::step_grass, -32 dB, 3 m, 4;
    StepSnow: ground::step_snow, -30 dB, 3 m, 4;

    Jump: body::jump, -31 dB, 3 m, 2;
    Land: body::land, -24 dB, 3 m, 2;
    ShieldHit: body::shield_hit, -20 dB, 3 m, 3;
    ShieldBreak: body::shield_break, -16 dB, 5 m, 1;
    Wound: body::wound, -19 dB, 3 m, 3;
    Death: body::death, -19 dB, 5 m, 2;
    HitMarker: body::hit_marker, -22 dB, 1 m, 1;
    HeadMarker: body::head_marker, -20 dB, 1 m, 1;
    TakeWeapon: body::take_weapon, -24 dB, 2 m, 1;
    TakeGrenade: body::take_grenade, -26 dB, 2 m, 1;
    TakeHealth: body::take_health, -23 dB, 2 m, 1;
    TakeOvershield: body::take_overshield, -20 dB, 2 m, 1;
    Flashlight: body::flashlight, -34 dB, 2 m, 1;
    Teleport: body::teleport, -19 dB, 5 m, 1;

    Fizz: steady::fizz, -24 dB, 4 m, 1;
    RocketFlight: steady::rocket, -19 dB, 6 m, 1;
    LightEngine: steady::light_engine, -22 dB, 8 m, 1;
    HeavyEngine: steady::heavy_engine, -21 dB, 9 m, 1;
    Alarm: steady::alarm, -27 dB, 1 m, 1;
    Recharge: steady::recharge, -26 dB, 1 m, 1;
    Wind: steady::wind, -46 dB, 1 m, 1;
    Hum: steady::hum, -45 dB, 1 m, 1;

    Click: signals::click, -29 dB, 1 m, 1;
    Countdown: signals::countdown, -21 dB, 1 m, 1;
    RoundStart: signals::round_start, -17 dB, 1 m, 1;
    Victory: signals::victory, -17 dB, 1 m, 1;
    Defeat: signals::defeat, -18 dB, 1 m, 1;
    Kill: signals::kill, -18 dB, 1 m, 1;
    Notice: signals::notice, -24 dB, 1 m, 1;

    SentryStep: machines::sentry_step, -26 dB, 4 m, 3;
    StalkerStep: machines::stalker_step, -28 dB, 4 m, 3;
    WardenStep: machines::warden_step, -21 dB, 6 m, 3;
    MarksmanStep: machines::marksman_step, -31 dB, 3 m, 3;
    SentryDeath: machines::sentry_death, -19 dB, 6 m, 2;
    StalkerDeath: machines::stalker_death, -20 dB, 6 m, 2;
    WardenDeath: machines::warden_death, -15 dB, 9 m, 1;
    MarksmanDeath: machines::marksman_death, -20 dB, 9 m, 2;
    Dent: machines::dent, -20 dB, 3 m, 3;
    DoorStart: machines::door_start, -23 dB, 4 m, 1;
    DoorSlide: machines::door_slide, -27 dB, 4 m, 1;
    DoorStop: machines::door_stop, -22 dB, 4 m, 1;
    LiftStart: machines::lift_start, -22 dB, 5 m, 1;
    LiftMotor: machines::lift_motor, -27 dB, 5 m, 1;
    LiftStop: machines::lift_stop, -22 dB, 5 m, 1;
    Switch: machines::switch, -23 dB, 3 m, 1;

    Klaxon: story::klaxon, -20 dB, 25 m, 1;
    Radio: story::radio, -26 dB, 4 m, 1;
    Objective: story::objective, -21 dB, 8 m, 1;
    Tremor: story::tremor, -16 dB, 40 m, 1;
    Flyover: story::flyover, -16 dB, 60 m, 1;
    PowerUp: story::power_up, -19 dB, 15 m, 1;
    PowerDown: story::power_down, -19 dB, 15 m, 1;
    MissionWon: story::mission_won, -17 dB, 8 m, 1;
    MissionFailed: story::mission_failed, -18 dB, 8 m, 1;

    CalmMusic: music::calm, -29 dB, 1 m, 1;
    TenseMusic: music::tension, -27 dB, 1 m, 1;
    BattleMusic: music::battle, -24 dB, 1 m, 1;
}

impl Clip {
    /// Its level, as a share of full scale.
    pub(crate) fn loudness(self) -> f32 {
        10f32.powf(self.def().level / 20.0)
    }
}
