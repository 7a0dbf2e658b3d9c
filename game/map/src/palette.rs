//! Gives colours and materials their meaning, and makes the sky.

use glam::Vec3;
use redoubt_files::unknown;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use crate::error::{Fault, Path};
use crate::file::{self, OwnMaterial};
use crate::scope::Scope;
use crate::{Colour, Material, Sky};

/// The teams' colours, unless the map gives its own.
const TEAM_COLOURS: [(&str, &str); 2] = [("red", "#e0483c"), ("blue", "#3c82f0")];

const WHITE: &str = "#ffffff";

/// A clear afternoon.
const ZENITH: &str = "#4a7fc4";
const HORIZON: &str = "#c3d5e3";
const AMBIENT: &str = "#7d8799";
const SUNLIGHT: &str = "#fff1d6";
const SUN: Vec3 = Vec3::new(0.4, 0.8, 0.3);
const FOG_DISTANCE: f32 = 400.0;

/// For suggestions. A test keeps it the same as [`Material`].
const MATERIALS: [&str; 14] = [
    "concrete",
    "brick",
    "tile",
    "metal",
    "grating",
    "hazard",
    "wood",
    "rock",
    "sand",
    "grass",
    "snow",
    "glass",
    "glow",
    "invisible",
];

/// A colour, and what it becomes where the teams are swapped.
#[derive(Clone, Copy)]
pub(crate) struct Paint([Colour; 2]);

impl Paint {
    pub(crate) fn colour(self, swapped: bool) -> Colour {
        self.0[usize::from(swapped)]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Finish {
    pub material: Material,
    pub tint: Paint,
    pub decoration: bool,
}

pub(crate) struct Palette<'a> {
    colours: Scope<'a, String>,
    materials: Scope<'a, OwnMaterial>,
}

fn hex(text: &str) -> Option<Colour> {
    let digits = text.strip_prefix('#')?;
    if digits.len() != 6 || !digits.bytes().all(|it| it.is_ascii_hexdigit()) {
        return None;
    }
    let [_, channels @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Colour(channels.map(|it| f32::from(it) / 255.0)))
}

fn not_hex(text: &str) -> String {
    format!("`{text}` is not a colour; write six hex digits, as in \"#ffd9a0\"")
}

fn built_in(name: &str) -> Option<Material> {
    Material::deserialize(StrDeserializer::<Error>::new(name)).ok()
}

impl<'a> Palette<'a> {
    pub(crate) fn new(
        colours: Scope<'a, String>,
        materials: Scope<'a, OwnMaterial>,
    ) -> Result<Palette<'a>, Fault> {
        for (_, path, colour) in colours.all() {
            hex(colour).ok_or_else(|| path.fault(not_hex(colour)))?;
        }
        let palette = Palette { colours, materials };
        for (_, path, material) in palette.materials.all() {
            palette.paint(material.tint.as_deref(), &path.key("tint"))?;
        }
        Ok(palette)
    }

    fn colour(&self, name: &str, path: &Path) -> Result<Colour, Fault> {
        let team = TEAM_COLOURS.iter().find(|it| it.0 == name).map(|it| it.1);
        // A team is one colour throughout, so a pack takes it from the map.
        let user = if team.is_some() { &Path::default() } else { path };
        let own = self.colours.get(name, user).map(|it| it.1.as_str());
        hex(own.or(team).unwrap_or(name)).ok_or_else(|| {
            if name.starts_with('#') || name.bytes().all(|it| it.is_ascii_hexdigit()) {
                return path.fault(not_hex(name));
            }
            let own = self.colours.names(path);
            path.fault(unknown("colour", name, own.chain(["red", "blue", "#rrggbb"])))
        })
    }

    /// White, if there is no name.
    pub(crate) fn paint(&self, name: Option<&str>, path: &Path) -> Result<Paint, Fault> {
        let name = name.unwrap_or(WHITE);
        let swapped = match name {
            "red" => "blue",
            "blue" => "red",
            _ => name,
        };
        Ok(Paint([self.colour(name, path)?, self.colour(swapped, path)?]))
    }

    /// `path` is that of the solid.
    pub(crate) fn finish(
        &self,
        name: &str,
        tint: Option<&str>,
        path: &Path,
    ) -> Result<Finish, Fault> {
        // The map's own comes first, so that a new built-in material changes no map.
        let own = self.materials.get(name, path).map(|it| it.1);
        let material = own.map(|it| it.base).or_else(|| built_in(name)).ok_or_else(|| {
            let known = self.materials.names(path).chain(MATERIALS);
            path.key("material").fault(unknown("material", name, known))
        })?;
        let tint = self.paint(tint.or(own.and_then(|it| it.tint.as_deref())), &path.key("tint"))?;
        Ok(Finish { material, tint, decoration: own.is_some_and(|it| it.decoration) })
    }

    pub(crate) fn sky(&self, sky: &file::Sky) -> Result<Sky, Fault> {
        let path = Path::default().key("sky");
        let colour = |key, given: &Option<String>, default| {
            self.colour(given.as_deref().unwrap_or(default), &path.key(key))
        };
        let sun = sky.sun.map_or(SUN, |it| it.0).try_normalize();
        let fog_distance = sky.fog_distance.unwrap_or(FOG_DISTANCE);
        if fog_distance < 1.0 {
            return Err(path.key("fog_distance").fault("`fog_distance` must be 1 m or more"));
        }
        Ok(Sky {
            zenith: colour("zenith", &sky.zenith, ZENITH)?,
            horizon: colour("horizon", &sky.horizon, HORIZON)?,
            ambient: colour("ambient", &sky.ambient, AMBIENT)?,
            sunlight: colour("sunlight", &sky.sunlight, SUNLIGHT)?,
            sun: sun
                .ok_or_else(|| path.key("sun").fault("`sun` is a direction: it cannot be zero"))?,
            fog_distance,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_material_can_be_suggested() {
        let error = Material::deserialize(StrDeserializer::<Error>::new("")).unwrap_err();
        assert!(error.to_string().ends_with(&format!("one of `{}`", MATERIALS.join("`, `"))));
    }
}
