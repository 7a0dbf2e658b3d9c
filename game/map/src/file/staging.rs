//! The keys of what a script names. They stand in the map or a zone, since a piece is copied.

use serde::Deserialize;

use super::{Placement, Point, Solid};

pub(crate) struct StagingLists<'a> {
    pub devices: &'a [Device],
    pub marks: &'a [Mark],
    pub triggers: &'a [Trigger],
    pub squads: &'a [Squad],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Device {
    pub name: String,
    pub title: Option<String>,
    pub kind: DeviceKind,
    #[serde(default)]
    pub solids: Vec<Solid>,
    #[serde(default)]
    pub place: Vec<Placement>,
    pub travel: Option<Point>,
    pub turn: Option<f32>,
    pub pivot: Option<Point>,
    pub seconds: Option<f32>,
    #[serde(default)]
    pub automatic: bool,
    #[serde(default)]
    pub repeats: bool,
    #[serde(default)]
    pub locked: bool,
    #[serde(default)]
    pub hidden: bool,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DeviceKind {
    Door,
    Lift,
    Switch,
    Prop,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Mark {
    pub name: String,
    pub at: Point,
    #[serde(default)]
    pub facing: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Trigger {
    pub name: String,
    pub from: Point,
    pub to: Point,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Squad {
    pub name: String,
    pub at: Point,
    #[serde(default)]
    pub facing: f32,
    pub members: Vec<String>,
    pub vehicle: Option<String>,
}
