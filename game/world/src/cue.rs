//! One-off happenings for a window to show and sound. What lasts is in the [`crate::Scene`].

use glam::Vec3;
use redoubt_protocol::{BreakableId, Damage, Explosion, Item, KillingBlow, PlayerId, Sound};

use crate::{Attack, UnitView};

/// Steps, jumps, landings, reloads and engines have no cue: they follow from each unit's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// A shot by anyone, or a blow or throw by one of the machine's own players. Those of others show
    /// in their flags.
    Attack(Attack),
    Damage(Damage),
    Explosion(Explosion),
    /// With no blow, the unit just vanishes: no fall, no push, no kill message.
    Died {
        unit: UnitView,
        blow: Option<KillingBlow>,
    },
    Broke(BreakableId),
    /// Of a script. With no place, it is heard alike everywhere.
    Sound {
        sound: Sound,
        at: Option<Vec3>,
    },
    /// Both places are of the feet.
    Teleported {
        player: Option<PlayerId>,
        from: Vec3,
        to: Vec3,
    },
    /// By one of the machine's own players.
    PickedUp {
        player: PlayerId,
        item: Item,
    },
}
