//! A unit as it is sent, and the difference between two such pictures.

use redoubt_protocol::{
    Appearance, Attacks, Cell, Facing, Place, Seat, UnitFlags, UnitId, UnitState, Vitals,
};
use redoubt_world::UnitView;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    pub(crate) unit: UnitId,
    pub(crate) spot: Spot,
    pub(crate) facing: Facing,
    pub(crate) flags: UnitFlags,
    pub(crate) attacks: Attacks,
    pub(crate) vitals: Vitals,
    pub(crate) appearance: Appearance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    At(Cell),
    Seated(Seat),
}

/// A longer move takes more bits than a whole cell.
const LONGEST_MOVE: i32 = 1000;

#[netfmt::agreed]
impl Picture {
    pub(crate) fn of(view: &UnitView) -> Picture {
        Picture {
            unit: view.id,
            spot: view.seat.map_or_else(|| Spot::At(Cell::at(view.position.into())), Spot::Seated),
            facing: Facing::of(view.aim),
            flags: view.flags,
            attacks: view.attacks,
            vitals: view.vitals,
            appearance: view.appearance,
        }
    }

    /// `baseline` is an earlier picture of the unit, with its age in ticks.
    pub(crate) fn state(&self, baseline: Option<(&Picture, u8)>) -> UnitState {
        fn changed<T: PartialEq>(new: T, old: Option<T>) -> Option<T> {
            (old.as_ref() != Some(&new)).then_some(new)
        }
        let old = baseline.map(|it| it.0);
        let place = changed(self.spot, old.map(|it| it.spot)).map(|spot| match (spot, old) {
            (Spot::Seated(seat), _) => Place::Seated(seat),
            (Spot::At(to), Some(Picture { spot: Spot::At(from), .. })) => {
                let moved = [0, 1, 2].map(|axis| to.0[axis] - from.0[axis]);
                let is_short = moved.iter().all(|it| it.abs() <= LONGEST_MOVE);
                if is_short { Place::Moved(moved) } else { Place::At(to) }
            }
            (Spot::At(to), _) => Place::At(to),
        });
        UnitState {
            unit: self.unit,
            baseline_age: baseline.map_or(0, |it| it.1),
            place,
            facing: changed(self.facing, old.map(|it| it.facing)),
            flags: changed(self.flags, old.map(|it| it.flags)),
            attacks: changed(self.attacks, old.map(|it| it.attacks)),
            vitals: changed(self.vitals, old.map(|it| it.vitals)),
            appearance: changed(self.appearance, old.map(|it| it.appearance)),
        }
    }

    /// None if the state needs a part that the baseline does not give.
    pub(crate) fn read(state: &UnitState, baseline: Option<&Picture>) -> Option<Picture> {
        let spot = match (state.place, baseline.map(|it| it.spot)) {
            (Some(Place::At(cell)), _) => Spot::At(cell),
            (Some(Place::Seated(seat)), _) => Spot::Seated(seat),
            (Some(Place::Moved(moved)), Some(Spot::At(from))) => {
                Spot::At(Cell([0, 1, 2].map(|axis| from.0[axis].saturating_add(moved[axis]))))
            }
            (Some(Place::Moved(_)), _) => return None,
            (None, spot) => spot?,
        };
        Some(Picture {
            unit: state.unit,
            spot,
            facing: state.facing.or(baseline.map(|it| it.facing))?,
            flags: state.flags.or(baseline.map(|it| it.flags))?,
            attacks: state.attacks.or(baseline.map(|it| it.attacks))?,
            vitals: state.vitals.or(baseline.map(|it| it.vitals))?,
            appearance: state.appearance.or(baseline.map(|it| it.appearance))?,
        })
    }
}
