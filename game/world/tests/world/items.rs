use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec3;
use redoubt_protocol::{Grenades, Item, MAX_OBJECTS, ObjectKind};

use crate::yard::{SECOND, Yard, weapon};

fn is_item(kind: ObjectKind) -> bool {
    matches!(kind, ObjectKind::Item(_))
}

#[test]
fn a_third_weapon_is_taken_only_on_request_and_the_one_in_hand_is_dropped() {
    let mut yard = Yard::new("", "pickups = [{ at = [0, 0, 0], item = 'scattergun' }]");
    let player = yard.add([30.0, 0.0, 0.0]);
    yard.arm(player, "pistol");
    yard.world.place(player, Vec3::ZERO);
    yard.run(SECOND);
    assert_eq!(yard.pawn(player).arms.weapon(), Some(weapon("pistol")));
    yard.press(player, 2 * SECOND, |it| &mut it.interact);
    let carried = yard.pawn(player).arms.inventory.weapons.map(|it| it.unwrap().kind);
    assert_eq!(carried, [weapon("carbine"), weapon("scattergun")]);
    assert!(
        matches!(yard.objects(is_item)[..], [it] if it.kind == ObjectKind::Item(Item::Weapon(weapon("pistol"))))
    );
}

#[test]
fn rounds_and_grenades_are_taken_up_to_a_limit_and_come_back_after_their_time() {
    let pickups = "pickups = [{ at = [0, 0, 0], item = 'carbine', respawn = 2 }, { at = [0.5, 0, 0], item = 'plasma', respawn = 2 }]";
    let mut yard = Yard::new("", pickups);
    let player = yard.add([0.0; 3]);
    yard.run(SECOND);
    assert_eq!(
        (yard.objects(is_item).len(), yard.pawn(player).arms.inventory.grenades.plasma),
        (0, 1)
    );
    yard.run(20 * SECOND);
    let arms = yard.pawn(player).arms;
    assert_eq!((arms.held().unwrap().spare, arms.inventory.grenades.plasma), (192, Grenades::MOST));
    assert_eq!(yard.objects(is_item).len(), 2);
}

#[test]
fn health_is_left_for_the_wounded_and_an_overshield_is_taken_at_once() {
    let mut yard = Yard::new(
        "",
        "pickups = [{ at = [0, 0, 0], item = 'health' }, { at = [9, 0, 0], item = 'overshield' }]",
    );
    let player = yard.add([0.0; 3]);
    assert_eq!(yard.objects(is_item).len(), 2);
    yard.world.place(player, Vec3::new(30.0, 16.0, 0.0));
    yard.run(2 * SECOND);
    assert!(yard.unit(player).vitals.health < 100);
    for place in [Vec3::ZERO, Vec3::X * 9.0] {
        yard.world.place(player, place);
        yard.run(2);
    }
    assert_eq!((yard.unit(player).vitals.health, yard.unit(player).vitals.overshield), (100, 200));
}

#[test]
fn the_dead_leave_a_body_that_falls_the_way_it_was_pushed_and_their_arms() {
    let mut yard = Yard::new("", "");
    let (killer, victim) = (yard.add([0.0; 3]), yard.add([0.0, 0.0, -9.0]));
    yard.kill(killer, victim);
    yard.run(3 * SECOND);
    let body = yard.world.scene().object(yard.blows()[0].body.unwrap()).unwrap().body;
    assert!(body.is_at_rest() && body.position.z < -9.3 && body.position.y < 0.25, "{body:?}");
    assert!((body.rotation * Vec3::Y).y.abs() < 0.2, "it lies flat");
    assert_eq!(yard.objects(is_item).iter().filter(|it| it.body.is_at_rest()).count(), 2);
    yard.run(30 * SECOND);
    assert_eq!(yard.world.scene().objects, []);
}

#[test]
fn thrown_items_come_to_rest_on_floors_ramps_and_thin_shelves() {
    let solids = "{ from = [-20, 0, -20], to = [0, 12, 20], shape = 'ramp', rises = 'west' }, { from = [20, 3, -40], to = [90, 3.05, 40] }";
    let (mut yard, mut rng) = (Yard::new(solids, ""), fastrand::Rng::with_seed(2));
    for x in [-8.0, 55.0].repeat(100) {
        let mut within = |reach: f32| (rng.f32() * 2.0 - 1.0) * reach;
        let place = Vec3::new(x + within(12.0), 25.0, within(10.0));
        yard.world.drop_item(
            Item::Health,
            place,
            Vec3::new(within(3.0), within(20.0).min(0.0), within(3.0)),
        );
    }
    yard.run(10 * SECOND);
    let items = yard.objects(is_item);
    assert_eq!(items.len(), 200);
    for body in items.iter().map(|it| it.body) {
        assert!(body.is_at_rest() && yard.world.level().has_room(body.position, 0.01), "{body:?}");
        assert!(
            body.position.x < 30.0 || body.position.y > 3.0,
            "it went through the shelf: {body:?}"
        );
    }
}

#[test]
fn a_pool_that_runs_out_is_logged_once_and_the_game_goes_on() {
    struct Counter(AtomicUsize);
    impl log::Log for Counter {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            self.0.fetch_add(
                record.args().to_string().contains("objects are in use").into(),
                Ordering::Relaxed,
            );
        }
        fn flush(&self) {}
    }
    static WARNINGS: Counter = Counter(AtomicUsize::new(0));
    log::set_logger(&WARNINGS).unwrap();
    log::set_max_level(log::LevelFilter::Warn);

    let mut yard = Yard::new("", "");
    let (killer, victim) = (yard.add([0.0; 3]), yard.add([0.0, 0.0, -9.0]));
    let drop =
        |yard: &mut Yard| yard.world.drop_item(Item::Health, Vec3::new(50.0, 0.3, 0.0), Vec3::ZERO);
    assert!((0..MAX_OBJECTS).all(|_| drop(&mut yard).is_some()));
    assert_eq!(WARNINGS.0.load(Ordering::Relaxed), 0);
    for _ in 0..10 {
        assert_eq!(drop(&mut yard), None);
        yard.run(1);
    }
    yard.kill(killer, victim);
    assert_eq!((yard.blows()[0].body, WARNINGS.0.load(Ordering::Relaxed)), (None, 1));
}
