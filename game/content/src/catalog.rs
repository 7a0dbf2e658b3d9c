//! Looks definitions up by number and by name.

use std::sync::LazyLock;

use redoubt_protocol::{
    ContentHash, GrenadeKind, Item, MissileKind, Skin, VehicleKind, Weapon, WeaponKind,
};

use crate::definitions::{
    ActorDef, Figure, File, Fires, Harm, MissileDef, SkinDef, VehicleDef, WeaponDef,
};

const DEFINITIONS: &str = include_str!("../definitions.toml");

/// The definitions of this build.
///
/// A number past the end of its list, which only a faulty peer sends, stands for the first entry.
pub fn catalog() -> &'static Catalog {
    static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::read(DEFINITIONS));
    &CATALOG
}

#[derive(Debug)]
pub struct Catalog {
    file: File,
    hash: ContentHash,
}

fn entry<T>(list: &[T], index: u8) -> &T {
    list.get(usize::from(index)).unwrap_or(&list[0])
}

impl Catalog {
    fn read(text: &str) -> Catalog {
        let file: File = toml::from_str(text).expect("a test reads the built-in definitions");
        // Written out again, so that comments and line endings do not count.
        let plain = toml::to_string(&file).expect("it was just read from TOML");
        Catalog { hash: ContentHash(blake3::hash(plain.as_bytes()).into()), file }
    }

    /// Machines compare this at joining, since prediction depends on the definitions.
    pub fn hash(&self) -> ContentHash {
        self.hash
    }

    pub fn weapon(&self, kind: WeaponKind) -> &WeaponDef {
        entry(&self.file.weapon, kind.0)
    }

    pub fn missile(&self, kind: MissileKind) -> &MissileDef {
        entry(&self.file.missile, kind.0)
    }

    pub fn vehicle(&self, kind: VehicleKind) -> &VehicleDef {
        entry(&self.file.vehicle, kind.0)
    }

    pub fn skin(&self, skin: Skin) -> &SkinDef {
        entry(&self.file.skin, skin.0)
    }

    pub fn weapons(&self) -> impl Iterator<Item = (WeaponKind, &WeaponDef)> {
        (0..).map(WeaponKind).zip(&self.file.weapon)
    }

    pub fn missiles(&self) -> impl Iterator<Item = (MissileKind, &MissileDef)> {
        (0..).map(MissileKind).zip(&self.file.missile)
    }

    pub fn vehicles(&self) -> impl Iterator<Item = (VehicleKind, &VehicleDef)> {
        (0..).map(VehicleKind).zip(&self.file.vehicle)
    }

    /// Those that players can choose. They come first, so they are numbered from zero with no gap.
    pub fn skins(&self) -> impl Iterator<Item = (Skin, &SkinDef)> {
        (0..).map(Skin).zip(&self.file.skin).take_while(|it| it.1.actor.is_none())
    }

    pub fn actors(&self) -> impl Iterator<Item = (Skin, &SkinDef, &ActorDef)> {
        let all = (0..).map(Skin).zip(&self.file.skin);
        all.filter_map(|(skin, it)| Some((skin, it, it.actor.as_ref()?)))
    }

    pub fn actor_named(&self, name: &str) -> Option<Skin> {
        self.actors().find(|it| it.1.name == name).map(|it| it.0)
    }

    pub fn figure(&self, skin: Skin) -> Figure {
        self.skin(skin).actor.as_ref().map_or(Figure::Soldier, |it| it.figure)
    }

    pub fn weapon_named(&self, name: &str) -> Option<WeaponKind> {
        self.weapons().find(|(_, it)| it.name == name).map(|(kind, _)| kind)
    }

    pub fn missile_named(&self, name: &str) -> Option<MissileKind> {
        self.missiles().find(|(_, it)| it.name == name).map(|(kind, _)| kind)
    }

    pub fn vehicle_named(&self, name: &str) -> Option<VehicleKind> {
        self.vehicles().find(|(_, it)| it.name == name).map(|(kind, _)| kind)
    }

    /// Everything that a map can put down, by the name that it uses.
    pub fn items(&self) -> impl Iterator<Item = (&str, Item)> {
        let carried = self.weapons().filter(|(_, it)| !it.is_mounted());
        carried.map(|(kind, it)| (it.name.as_str(), Item::Weapon(kind))).chain([
            ("frag", Item::Grenade(GrenadeKind::Frag)),
            ("plasma", Item::Grenade(GrenadeKind::Plasma)),
            ("health", Item::Health),
            ("overshield", Item::Overshield),
        ])
    }

    /// A weapon as it is found, with all its rounds.
    pub fn new_weapon(&self, kind: WeaponKind) -> Weapon {
        let weapon = self.weapon(kind);
        Weapon { kind, loaded: weapon.magazine, spare: weapon.spare }
    }

    /// What every player spawns with.
    pub fn first_weapon(&self) -> WeaponKind {
        self.weapon_named(&self.file.first_weapon).expect(NAMES_ARE_TESTED)
    }

    pub fn grenade(&self, kind: GrenadeKind) -> MissileKind {
        let name = match kind {
            GrenadeKind::Frag => &self.file.frag,
            GrenadeKind::Plasma => &self.file.plasma,
        };
        self.missile_named(name).expect(NAMES_ARE_TESTED)
    }

    pub fn missile_of(&self, weapon: WeaponKind) -> Option<MissileKind> {
        match &self.weapon(weapon).fires {
            Fires::Bullets(_) => None,
            Fires::Missile(name) => Some(self.missile_named(name).expect(NAMES_ARE_TESTED)),
        }
    }

    pub fn gun_of(&self, vehicle: VehicleKind) -> WeaponKind {
        self.weapon_named(&self.vehicle(vehicle).gun).expect(NAMES_ARE_TESTED)
    }

    pub fn melee(&self) -> Harm {
        self.file.melee
    }
}

const NAMES_ARE_TESTED: &str = "a test follows every name in the built-in definitions";

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = include_str!("../definitions.toml");

    #[test]
    fn every_name_leads_to_a_definition_of_the_right_sort() {
        let catalog = catalog();
        assert!(!catalog.weapon(catalog.first_weapon()).is_mounted());
        assert_ne!(catalog.grenade(GrenadeKind::Frag), catalog.grenade(GrenadeKind::Plasma));
        for (kind, weapon) in catalog.weapons() {
            assert_ne!(catalog.missile_of(kind).is_some(), weapon.bullets().is_some());
        }
        for (_, skin, actor) in catalog.actors() {
            assert!(
                !catalog.weapon(catalog.weapon_named(&actor.weapon).unwrap()).is_mounted(),
                "{}",
                skin.name
            );
            let next =
                actor.promotion.as_ref().map(|it| catalog.skin(catalog.actor_named(it).unwrap()));
            assert!(
                next.is_none_or(|it| it.actor.as_ref().unwrap().rank == actor.rank + 1),
                "{}",
                skin.name
            );
        }
        assert_eq!(catalog.skins().count() + catalog.actors().count(), catalog.file.skin.len());
        for (kind, _) in catalog.vehicles() {
            assert!(catalog.weapon(catalog.gun_of(kind)).is_mounted());
        }
    }

    #[test]
    fn the_hash_follows_the_numbers_and_not_the_layout() {
        let saved_on_windows = TEXT.replace("\r\n", "\n").replace('\n', "\r\n") + "# A remark.";
        assert_eq!(Catalog::read(&saved_on_windows).hash(), catalog().hash());
        let faster = TEXT.replacen("interval = 3", "interval = 2", 1);
        assert_ne!(Catalog::read(&faster).hash(), catalog().hash());
    }

    #[test]
    fn a_number_past_the_end_stands_for_the_first_entry() {
        assert_eq!(catalog().weapon(WeaponKind(31)).name, catalog().weapon(WeaponKind(0)).name);
    }
}
