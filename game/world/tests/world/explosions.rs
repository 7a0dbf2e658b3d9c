use glam::Vec3;
use redoubt_content::catalog;
use redoubt_protocol::{Cause, Effect, GrenadeKind, Grenades, ObjectKind, PlayerId, Target};
use redoubt_world::{Deed, Event, Rules};

use crate::yard::{SECOND, Yard};

fn yard(solids: &str) -> (Yard, PlayerId) {
    let rules = Rules { starting_grenades: Grenades { frag: 1, plasma: 1 }, ..Rules::default() };
    let mut yard = Yard::with_rules(solids, "", rules);
    let thrower = yard.add([0.0; 3]);
    (yard, thrower)
}

fn throw(yard: &mut Yard, thrower: PlayerId, kind: GrenadeKind) {
    yard.press(thrower, (kind == GrenadeKind::Plasma).into(), |it| &mut it.switch_grenade);
    yard.press(thrower, 1, |it| &mut it.throw_grenade);
}

/// Throws one, and returns where it lies shortly before it goes off.
fn thrown(yard: &mut Yard, thrower: PlayerId, kind: GrenadeKind) -> Vec3 {
    yard.input(thrower).aim.pitch = -0.1;
    throw(yard, thrower, kind);
    yard.run(u32::from(catalog().missile(catalog().grenade(kind)).fuse) - 6);
    yard.objects(|it| matches!(it, ObjectKind::Missile(_)))[0].body.position.with_y(0.0)
}

fn effects_on(yard: &Yard, player: PlayerId) -> Vec<Effect> {
    let scene = yard.world.scene();
    let unit = scene.units.iter().find(|it| it.appearance.player == Some(player)).unwrap().id;
    let effects =
        yard.damage().into_iter().filter_map(|damage| match (damage.cause, damage.target) {
            (Cause::Missile(_, effect), Target::Unit { unit: hit, .. }) if hit == unit => {
                Some(effect)
            }
            _ => None,
        });
    effects.collect()
}

#[test]
fn each_grenade_explodes_as_a_blast_and_a_wider_shock_wave_that_pushes() {
    for kind in [GrenadeKind::Frag, GrenadeKind::Plasma] {
        let (mut yard, thrower) = yard("");
        let [near, farther, far] = [50.0, 60.0, 70.0].map(|x| yard.add([x, 0.0, 50.0]));
        let centre = thrown(&mut yard, thrower, kind);
        let def = catalog().missile(catalog().grenade(kind));
        let edge = centre + Vec3::X * (def.blast.radius + 0.2);
        yard.world.place(near, centre - Vec3::X * 0.5);
        yard.world.place(farther, edge);
        yard.world.place(far, centre - Vec3::X * (def.shock_wave.radius + 0.5));
        yard.run(SECOND);
        assert_eq!(effects_on(&yard, near), [Effect::ShockWave, Effect::Blast]);
        assert_eq!(effects_on(&yard, farther), [Effect::ShockWave]);
        assert_eq!(effects_on(&yard, far), []);
        assert!(!yard.is_alive(near) && yard.unit(farther).position.x > edge.x + 0.05);
    }
}

#[test]
fn a_wall_shelters_from_an_explosion() {
    let (mut yard, thrower) = yard("{ from = [0.8, 0, -60], to = [1, 4, 0] }");
    let sheltered = yard.add([50.0, 0.0, 50.0]);
    let centre = thrown(&mut yard, thrower, GrenadeKind::Frag);
    yard.world.place(sheltered, centre + Vec3::X * 1.6);
    yard.run(SECOND);
    assert_eq!(yard.gather(|it| matches!(it, Event::Exploded { .. }).then_some(())).len(), 1);
    assert_eq!(yard.damage(), []);
}

#[test]
fn a_frag_bounces_off_a_wall_and_a_plasma_grenade_stays_on_it() {
    let ends = [GrenadeKind::Frag, GrenadeKind::Plasma].map(|kind| {
        let (mut yard, thrower) = yard("{ from = [-9, 0, -7], to = [9, 9, -6] }");
        thrown(&mut yard, thrower, kind).z
    });
    assert!(ends[0] > -5.0 && ends[1] < -5.8, "{ends:?}");
}

#[test]
fn a_plasma_grenade_goes_with_the_unit_that_it_sticks_to() {
    let (mut yard, thrower) = yard("");
    let victim = yard.add([0.0, 0.0, -5.0]);
    yard.input(thrower).aim.pitch = -0.1;
    throw(&mut yard, thrower, GrenadeKind::Plasma);
    yard.run(10);
    assert!(yard.objects(|it| matches!(it, ObjectKind::Missile(_)))[0].flags.stuck);
    yard.walk(victim, 2 * SECOND);
    let centres = yard.gather(|it| {
        if let Event::Exploded { explosion, .. } = it { Some(explosion.centre) } else { None }
    });
    assert!(matches!(centres[..], [centre] if centre.0[2] < -15.0), "{centres:?}");
    assert_eq!(yard.blows()[0].killer, Some(thrower));
}

#[test]
fn a_held_button_throws_every_grenade_of_both_kinds_and_no_more() {
    let (mut yard, thrower) = yard("");
    yard.press(thrower, 4 * SECOND, |it| &mut it.throw_grenade);
    assert_eq!(
        yard.deeds(),
        [GrenadeKind::Frag, GrenadeKind::Plasma].map(|it| Deed::Threw(catalog().grenade(it)))
    );
}

#[test]
fn a_rocket_at_ones_own_feet_is_a_suicide() {
    let (mut yard, player) = yard("");
    yard.arm(player, "launcher");
    yard.input(player).aim.pitch = -1.5;
    yard.press(player, 5, |it| &mut it.fire);
    assert_eq!(
        (yard.blows()[0].killer, yard.world.standing(player).unwrap().points),
        (Some(player), -1)
    );
}
