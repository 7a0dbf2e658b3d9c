use glam::Vec3;
use redoubt_protocol::{BreakableId, Item, ObjectKind};

use crate::yard::{SECOND, Yard};

const PANE: &str = "breakables = [{ from = [-3, 0, -3.1], to = [3, 3, -3], kind = 'glass' }]";
const CRATE: &str =
    "breakables = [{ from = [-1, 0, -14], to = [1, 2, -12], kind = 'scenery', health = 1.0 }]";
const FIRST: BreakableId = BreakableId(0);

#[test]
fn glass_stops_a_unit_until_a_shot_goes_through_and_breaks_it() {
    let mut yard = Yard::new("", PANE);
    let (shooter, _) = (yard.add([0.0; 3]), yard.add([0.0, 0.0, -20.0]));
    yard.walk(shooter, SECOND);
    assert!(yard.unit(shooter).position.z > -3.0);
    yard.arm(shooter, "longrifle");
    yard.press(shooter, 1, |it| &mut it.fire);
    assert!(yard.world.level().is_broken(FIRST) && yard.damage().len() == 1);
    yard.walk(shooter, SECOND);
    assert!(yard.unit(shooter).position.z < -6.0);
}

#[test]
fn a_blow_or_a_passing_grenade_breaks_glass() {
    for is_thrown in [false, true] {
        let mut yard = Yard::new("", PANE);
        let player = yard.add([0.0, 0.0, -2.0]);
        yard.press(
            player,
            5,
            if is_thrown { |it| &mut it.throw_grenade } else { |it| &mut it.melee },
        );
        assert!(yard.world.level().is_broken(FIRST));
    }
}

#[test]
fn scenery_is_cover_until_it_has_taken_its_health() {
    let mut yard = Yard::new("", CRATE);
    let (shooter, _) = (yard.add([0.0; 3]), yard.add([0.0, 0.0, -16.0]));
    yard.press(shooter, 8 * 3, |it| &mut it.fire);
    assert!(!yard.world.level().is_broken(FIRST) && yard.damage().is_empty());
    yard.press(shooter, 8 * 3, |it| &mut it.fire);
    assert!(yard.world.level().is_broken(FIRST) && !yard.damage().is_empty());
}

#[test]
fn an_explosion_breaks_scenery_and_what_lay_on_it_falls() {
    let mut yard = Yard::new("", CRATE);
    let shooter = yard.add([0.0; 3]);
    yard.world.drop_item(Item::Health, Vec3::new(0.0, 2.2, -13.0), Vec3::ZERO);
    yard.arm(shooter, "launcher");
    yard.run(SECOND);
    let item = |yard: &Yard| yard.objects(|it| matches!(it, ObjectKind::Item(_)))[0].body;
    assert!(item(&yard).is_at_rest() && item(&yard).position.y > 2.0);
    yard.press(shooter, 4 * SECOND, |it| &mut it.fire);
    assert!(yard.world.level().is_broken(FIRST));
    assert!(item(&yard).is_at_rest() && item(&yard).position.y < 0.3);
}

#[test]
fn a_multiplayer_map_with_zones_stays_on_its_first() {
    let zones = "
        [[zones]]
        name = 'outside'
        pickups = [{ at = [20, 0, 0], item = 'health' }]
        exits = [{ from = [-5, 0, -8], to = [5, 3, -3], zone = 'inside' }]
        [[zones]]
        name = 'inside'
        solids = [{ from = [-5, 0, -11], to = [5, 3, -10] }]
        pickups = [{ at = [20, 0, 9], item = 'overshield' }]";
    let mut yard = Yard::new("", zones);
    let player = yard.add([0.0; 3]);
    yard.walk(player, 3 * SECOND);
    assert_eq!(yard.world.level().zone().name, "outside");
    assert!(yard.unit(player).position.z < -15.0, "the other zone's wall is not there");
    let kinds: Vec<ObjectKind> = yard.world.scene().objects.iter().map(|it| it.kind).collect();
    assert_eq!(kinds, [ObjectKind::Item(Item::Health)]);
}
