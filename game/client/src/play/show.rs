//! A level's show at this moment: its camera, its fade and its caption, and where its goal is.

use glam::Vec3;
use redoubt_protocol::{Caption, Goal, Shot, Show, TICKS_PER_SECOND};
use redoubt_render::Camera;
use redoubt_world::Level;
use redoubt_world::space::aim_along;

/// In radians. It is the same for every player, so that all see what the script has framed.
const CUTSCENE_FOV: f32 = 0.95;
/// A caption comes and goes over this many seconds.
const CAPTION_EDGE: f32 = 0.25;
/// A place is on the floor, and its marker floats this far above.
const MARKER_RISE: f32 = 1.2;

/// Each `ticks` is the host's time that the scene shows.
pub(super) fn camera(shot: Shot, ticks: f64) -> Camera {
    let share = shot.span.share_at(ticks);
    let eased = share * share * (3.0 - 2.0 * share);
    let [eye, looks_at] = [(shot.from.eye, shot.to.eye), (shot.from.looks_at, shot.to.looks_at)]
        .map(|(from, to)| Vec3::from(from.0).lerp(to.0.into(), eased));
    Camera { eye, aim: aim_along(looks_at - eye), vertical_fov: CUTSCENE_FOV }
}

/// From 0 to 1.
pub(super) fn darkness(show: &Show, ticks: f64) -> f32 {
    show.fade.map_or(0.0, |fade| {
        let share = fade.span.share_at(ticks);
        if fade.to_black { share } else { 1.0 - share }
    })
}

/// With how strongly it shows, from 0 to 1. None once its time is up.
pub(crate) fn caption(show: &Show, ticks: f64) -> Option<(&Caption, f32)> {
    let caption = show.caption.as_ref()?;
    let share = caption.span.share_at(ticks);
    let seconds = share.min(1.0 - share) * f32::from(caption.span.ticks) / TICKS_PER_SECOND as f32;
    (seconds > 0.0).then_some((caption, (seconds / CAPTION_EDGE).min(1.0)))
}

/// None if the zone has no such thing.
pub(crate) fn marker(goal: Goal, level: &Level) -> Option<Vec3> {
    let (min, max) = match goal {
        Goal::Reach(at) => return Some(Vec3::from(at.0) + Vec3::Y * MARKER_RISE),
        // Over the enemy's head, where it hides no target.
        Goal::Fight(at) => return Some(Vec3::from(at.0) + Vec3::Y * 2.4 * MARKER_RISE),
        Goal::Use(device) => level.device_bounds(device)?,
        Goal::Destroy(id) => level.zone().breakables.get(usize::from(id.0))?.solid.bounds(),
    };
    Some(min.midpoint(max))
}

#[cfg(test)]
mod tests {
    use redoubt_protocol::{BreakableId, DeviceId, Fade, Position, Span, Tick, Viewpoint};

    use super::*;

    const SPAN: Span = Span { start: Tick(100), ticks: 60 };

    #[test]
    fn a_shot_glides_from_one_view_to_the_other_and_stays() {
        let view =
            |x| Viewpoint { eye: Position([x, 0.0, 0.0]), looks_at: Position([5.0, 0.0, -5.0]) };
        let at = |ticks| camera(Shot { from: view(0.0), to: view(10.0), span: SPAN }, ticks);
        assert_eq!([0.0, 130.0, 999.0].map(|it| at(it).eye.x), [0.0, 5.0, 10.0]);
        assert!(at(0.0).aim.yaw < 0.0 && at(130.0).aim.yaw == 0.0 && at(999.0).aim.yaw > 0.0);
    }

    #[test]
    fn black_stays_after_a_fade_and_a_caption_goes_when_its_time_is_up() {
        let fading =
            |to_black| Show { fade: Some(Fade { to_black, span: SPAN }), ..Show::default() };
        assert_eq!([0.0, 115.0, 999.0].map(|it| darkness(&fading(true), it)), [0.0, 0.25, 1.0]);
        assert_eq!([0.0, 115.0, 999.0].map(|it| darkness(&fading(false), it)), [1.0, 0.75, 0.0]);
        let words = Caption { speaker: None, text: "Go".to_owned(), span: SPAN };
        let show = Show { caption: Some(words), ..Show::default() };
        assert_eq!(
            [99.0, 130.0, 160.0].map(|it| caption(&show, it).map(|it| it.1)),
            [None, Some(1.0), None]
        );
    }

    #[test]
    fn a_goal_that_the_zone_lacks_has_no_marker() {
        let level = Level::new(redoubt_content::built_in_map("cistern").unwrap());
        assert_eq!(marker(Goal::Use(DeviceId(200)), &level), None);
        assert_eq!(marker(Goal::Destroy(BreakableId(60_000)), &level), None);
    }
}
