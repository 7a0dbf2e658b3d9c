//! What a script waits for and what it asks for, with names looked up and numbers checked.

use glam::Vec3;
use redoubt_protocol::{
    BreakableId, Caption, DeviceId, Item, Music, Pose, Region, Sound, VehicleKind, Viewpoint,
};

/// What sets a handler off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    Start(String),
    Enter(String),
    /// Each of the squads is down to this percentage.
    Thinned(Vec<String>, u8),
    Arrive {
        squad: String,
        mark: String,
    },
    Use(String),
    Broken(String),
    Taken(String),
    Destroyed(String),
    Timer(String),
    CutsceneEnd(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// Of the map's file.
    pub(crate) line: usize,
    pub(crate) action: Action,
}

/// Times are in ticks.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    Wait(u16),
    Timer(String, u16),
    Cancel(String),
    Rearm(String),
    Checkpoint,
    Fail(String),
    Finish,
    Objective(String, Target),
    ObjectiveDone,
    /// Its span has yet to be given a start.
    Say(Caption),
    Music(Option<Music>),
    Sound(Sound, Option<Vec3>),
    Fade {
        to_black: bool,
        ticks: u16,
    },
    /// An index into the zone's squads.
    Bring(usize),
    Tell(Vec<String>, Directive),
    Work(Vec<DeviceId>, Working),
    Smash(Vec<BreakableId>),
    Explode(Vec3),
    Place(String, Thing, Place),
    Remove(String),
    BeginCutscene,
    EndCutscene(String),
    Camera(Viewpoint, u16),
    Active(Region),
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) position: Vec3,
    /// The name and yaw of the mark, if it is one.
    pub(crate) mark: Option<(String, f32)>,
}

impl Place {
    pub(crate) fn yaw(&self) -> Option<f32> {
        self.mark.as_ref().map(|it| it.1)
    }
}

/// What an objective's marker keeps to.
#[derive(Clone, Debug, Default)]
pub(crate) enum Target {
    #[default]
    Nothing,
    Point(Vec3),
    /// The floor in the middle of a box.
    Area(Vec3, Vec3),
    Object(String),
    Switches(Vec<DeviceId>),
    Breakables(Vec<BreakableId>),
    Squads(Vec<String>),
}

#[derive(Clone, Debug)]
pub(crate) enum Directive {
    Order(Order),
    Put(Place),
    Pose(Option<Pose>),
    Unload,
    Kill,
    Dismiss,
}

/// What a squad keeps doing.
#[derive(Clone, Debug)]
pub(crate) enum Order {
    Idle,
    /// Each guards where it first stood.
    Hold,
    Guard {
        at: Vec3,
        radius: f32,
    },
    Hunt,
    Follow,
    /// The route is never empty.
    Travel {
        route: Vec<Place>,
        fights: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Working {
    Open(bool),
    Lock(bool),
    Hide(bool),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Thing {
    Item(Item),
    Vehicle(VehicleKind),
}
