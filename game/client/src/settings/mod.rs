//! All that the game remembers between runs.

mod hosting;
mod store;
#[cfg(test)]
mod tests;

use redoubt_content::catalog;
use redoubt_netcode::tidy_name;
use redoubt_protocol::Profile;
use redoubt_sound::Talk;
use serde::{Deserialize, Deserializer, Serialize, de};

pub(crate) use self::hosting::{
    Campaign, Hosting, Mode, Reach, Relay, Skill, Uploads, Vehicles, Votes,
};
pub(crate) use self::store::Store;
use crate::controls::Bindings;

/// Raise it with any new key or value, so that an older build leaves the file alone.
const FORMAT: i64 = 1;

const USUAL_NAME: &str = "Recruit";

/// A whole number with limits, which the file and the menus both keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "i64")]
pub(crate) struct Within<const LEAST: u16, const MOST: u16>(u16);

impl<const LEAST: u16, const MOST: u16> Within<LEAST, MOST> {
    pub(crate) fn nearest(number: i64) -> Self {
        Within(number.clamp(LEAST.into(), MOST.into()) as u16)
    }

    pub(crate) fn get(self) -> u16 {
        self.0
    }

    /// Taking it as a percentage.
    pub(crate) fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl<const LEAST: u16, const MOST: u16> TryFrom<i64> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let fitting = Some(Self::nearest(number)).filter(|it| i64::from(it.0) == number);
        fitting.ok_or_else(|| format!("{number} is not from {LEAST} to {MOST}"))
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    format: i64,
    pub(crate) name: String,
    /// By name, since the numbers may change.
    #[serde(deserialize_with = "known_skin")]
    pub(crate) skin: String,
    /// The controls hint is shown until the player has had it once.
    pub(crate) show_hint: bool,
    pub(crate) last_address: String,
    /// Whether pieces of a map also come from, and go to, other players.
    pub(crate) share_maps: bool,
    pub(crate) aiming: Aiming,
    pub(crate) video: Video,
    pub(crate) sound: Audio,
    pub(crate) voice: Speech,
    pub(crate) hosting: Hosting,
    pub(crate) keys: Bindings,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Aiming {
    pub(crate) mouse_speed: Within<5, 400>,
    pub(crate) invert_mouse: bool,
    pub(crate) gamepad: bool,
    pub(crate) stick_speed: Within<25, 300>,
    pub(crate) invert_stick: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Video {
    /// In degrees, across a screen of 16 by 9. A wider one shows more.
    pub(crate) field_of_view: Within<70, 120>,
    pub(crate) quality: Detail,
    pub(crate) render_scale: Within<25, 100>,
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    pub(crate) ui_scale: Within<70, 160>,
    pub(crate) show_fps: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Audio {
    pub(crate) master: Within<0, 100>,
    pub(crate) effects: Within<0, 100>,
    pub(crate) music: Within<0, 100>,
    pub(crate) interface: Within<0, 100>,
    /// None is the system's own choice.
    pub(crate) output: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Speech {
    #[serde(with = "TalkName")]
    pub(crate) talk: Talk,
    /// Of the others.
    pub(crate) volume: Within<0, 100>,
    /// None is the system's own choice.
    pub(crate) microphone: Option<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Talk", rename_all = "kebab-case")]
enum TalkName {
    PushToTalk,
    OpenMicrophone,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Detail {
    /// By the kind of adapter.
    Auto,
    Low,
    Medium,
    High,
}

fn known_skin<'de, D: Deserializer<'de>>(file: D) -> Result<String, D::Error> {
    let name = String::deserialize(file)?;
    let mut skins = catalog().skins().map(|it| &it.1.name);
    let found = skins.find(|it| it.eq_ignore_ascii_case(name.trim())).cloned();
    found.ok_or_else(|| de::Error::custom(format!("no skin is called {name:?}")))
}

impl Settings {
    pub(crate) fn profile(&self) -> Profile {
        let name = Some(tidy_name(&self.name)).filter(|it| !it.is_empty());
        let skin = catalog().skins().find(|it| it.1.name == self.skin);
        Profile {
            name: name.unwrap_or(USUAL_NAME.to_owned()),
            skin: skin.map(|it| it.0).unwrap_or_default(),
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            format: FORMAT,
            name: USUAL_NAME.to_owned(),
            skin: catalog().skin(Default::default()).name.clone(),
            show_hint: true,
            last_address: String::new(),
            share_maps: true,
            aiming: Aiming::default(),
            video: Video::default(),
            sound: Audio::default(),
            voice: Speech::default(),
            hosting: Hosting::default(),
            keys: Bindings::default(),
        }
    }
}

impl Default for Aiming {
    fn default() -> Aiming {
        Aiming {
            mouse_speed: Within(100),
            invert_mouse: false,
            gamepad: true,
            stick_speed: Within(100),
            invert_stick: false,
        }
    }
}

impl Default for Video {
    fn default() -> Video {
        Video {
            field_of_view: Within(95),
            quality: Detail::Auto,
            render_scale: Within(100),
            fullscreen: false,
            vsync: true,
            ui_scale: Within(100),
            show_fps: false,
        }
    }
}

impl Default for Audio {
    fn default() -> Audio {
        Audio {
            master: Within(80),
            effects: Within(100),
            music: Within(70),
            interface: Within(100),
            output: None,
        }
    }
}

impl Default for Speech {
    fn default() -> Speech {
        Speech { talk: Talk::default(), volume: Within(100), microphone: None }
    }
}
