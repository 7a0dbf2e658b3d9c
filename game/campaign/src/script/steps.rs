//! The functions that lay out the steps of a sequence.

use std::collections::BTreeSet;

use redoubt_content::catalog;
use redoubt_protocol::{
    Caption, MAX_TEXT_BYTES, Music, Pose, Region, Sound, Span, TICKS_PER_SECOND, Viewpoint,
};
use rhai::{Dynamic, FnPtr};

use super::Coinage;
use super::call::{Call, Function, MARKS, SQUADS, SWITCHES, TRIGGERS};
use crate::action::{Action, Directive, Order, Step, Target, Thing, Working};
use crate::stage::on_the_wire;

const MOST_STEPS: usize = 1000;
const MOST_RADIUS: f32 = 500.0;
/// A line stays for this long, and two ticks more for each letter.
const GLANCE_TICKS: usize = TICKS_PER_SECOND as usize;

const MUSIC: &[(&str, Option<Music>)] = &[
    ("calm", Some(Music::Calm)),
    ("tension", Some(Music::Tension)),
    ("battle", Some(Music::Battle)),
    ("none", None),
];

const SOUNDS: &[(&str, Sound)] = &[
    ("alarm", Sound::Alarm),
    ("radio", Sound::Radio),
    ("objective", Sound::Objective),
    ("rumble", Sound::Rumble),
    ("flyover", Sound::Flyover),
    ("power_up", Sound::PowerUp),
    ("power_down", Sound::PowerDown),
    ("victory", Sound::Victory),
    ("failure", Sound::Failure),
];

const POSES: &[(&str, Option<Pose>)] = &[
    ("salute", Some(Pose::Salute)),
    ("point", Some(Pose::Point)),
    ("wave", Some(Pose::Wave)),
    ("kneel", Some(Pose::Kneel)),
    ("work", Some(Pose::Work)),
    ("cheer", Some(Pose::Cheer)),
    ("none", None),
];

type Done = Result<Dynamic, String>;

pub(super) const ALL: &[Function] = &[
    ("wait(seconds)", |call| then(Action::Wait(call.ticks(0)?), call)),
    ("start_timer(name, seconds)", |call| {
        then(Action::Timer(call.coin(0, Coinage::Timer)?, call.ticks(1)?), call)
    }),
    ("stop_timer(name)", |call| then(Action::Cancel(call.name(0)?), call)),
    ("rearm(trigger)", |call| then(Action::Rearm(call.find(0, "trigger", TRIGGERS)?.name), call)),
    ("checkpoint()", |call| then(Action::Checkpoint, call)),
    ("fail(text)", |call| then(Action::Fail(call.text(0, MAX_TEXT_BYTES)?), call)),
    ("finish()", |call| then(Action::Finish, call)),
    ("objective(text)", |call| objective(Target::Nothing, call)),
    ("objective_reach(text, target)", |call| objective(destination(call)?, call)),
    ("objective_use(text, switch)", |call| {
        objective(Target::Switches(call.find(1, "switch", SWITCHES)?.devices()), call)
    }),
    ("objective_destroy(text, breakable)", |call| {
        objective(Target::Breakables(call.breakables(1)?), call)
    }),
    ("objective_fight(text, squads)", |call| objective(Target::Squads(call.squads(1)?), call)),
    ("objective_done()", |call| then(Action::ObjectiveDone, call)),
    ("say(speaker, text)", |call| say(Some(call.name(0)?), 1, None, call)),
    ("say(speaker, text, seconds)", |call| say(Some(call.name(0)?), 1, Some(call.ticks(2)?), call)),
    ("title(text, seconds)", |call| say(None, 0, Some(call.ticks(1)?), call)),
    ("music(name)", |call| then(Action::Music(call.choice(0, "music", MUSIC)?), call)),
    ("sound(name)", |call| then(Action::Sound(call.choice(0, "sound", SOUNDS)?, None), call)),
    ("sound(name, place)", |call| {
        then(Action::Sound(call.choice(0, "sound", SOUNDS)?, Some(call.point(1)?)), call)
    }),
    ("fade_out(seconds)", |call| {
        then(Action::Fade { to_black: true, ticks: call.ticks(0)? }, call)
    }),
    ("fade_in(seconds)", |call| {
        then(Action::Fade { to_black: false, ticks: call.ticks(0)? }, call)
    }),
    ("bring(squads)", |call| {
        let squads = call.squads_in(0, call.desk.run.zone)?.into_iter();
        squads
            .flat_map(|it| it.indices)
            .try_fold(Dynamic::UNIT, |_, it| then(Action::Bring(it), call))
    }),
    ("guard(squads)", |call| order(Order::Hold, call)),
    ("guard(squads, place, radius)", |call| {
        order(Order::Guard { at: call.point(1)?, radius: call.number(2, 0.0..=MOST_RADIUS)? }, call)
    }),
    ("hunt(squads)", |call| order(Order::Hunt, call)),
    ("advance(squads, route)", |call| {
        order(Order::Travel { route: call.route(1)?, fights: true }, call)
    }),
    ("walk(squads, route)", |call| {
        order(Order::Travel { route: call.route(1)?, fights: false }, call)
    }),
    ("follow(squads)", |call| order(Order::Follow, call)),
    ("idle(squads)", |call| order(Order::Idle, call)),
    ("put(squads, place)", |call| tell(Directive::Put(call.place(1)?), call)),
    ("pose(squads, name)", |call| tell(Directive::Pose(call.choice(1, "pose", POSES)?), call)),
    ("unload(squads)", |call| tell(Directive::Unload, call)),
    ("kill(squads)", |call| tell(Directive::Kill, call)),
    ("dismiss(squads)", |call| tell(Directive::Dismiss, call)),
    ("open(device)", |call| work(Working::Open(true), call)),
    ("close(device)", |call| work(Working::Open(false), call)),
    ("lock(device)", |call| work(Working::Lock(true), call)),
    ("unlock(device)", |call| work(Working::Lock(false), call)),
    ("hide(device)", |call| work(Working::Hide(true), call)),
    ("reveal(device)", |call| work(Working::Hide(false), call)),
    ("smash(breakable)", |call| then(Action::Smash(call.breakables(0)?), call)),
    ("explode(place)", |call| then(Action::Explode(call.point(0)?), call)),
    ("place(name, kind, place)", |call| {
        let items = catalog().items().map(|(name, it)| (name, Thing::Item(it)));
        let vehicles = catalog().vehicles().map(|(kind, it)| (&*it.name, Thing::Vehicle(kind)));
        let name = call.coin(0, Coinage::Object)?;
        let thing =
            call.choice(1, "item or vehicle", &items.chain(vehicles).collect::<Vec<_>>())?;
        then(Action::Place(name, thing, call.place(2)?), call)
    }),
    ("remove(name)", |call| then(Action::Remove(call.name(0)?), call)),
    ("camera(eye, looks_at)", |call| shoot(Action::Camera(viewpoint(call)?, 0), call)),
    ("glide(eye, looks_at, seconds)", |call| {
        shoot(Action::Camera(viewpoint(call)?, call.ticks(2)?), call)
    }),
    ("keep_active(place, radius)", |call| {
        let metres = call.number(1, 0.0..=MOST_RADIUS)? as u16;
        shoot(Action::Active(Region { centre: on_the_wire(call.point(0)?), metres }), call)
    }),
];

fn then(action: Action, call: &mut Call) -> Done {
    call.must_be_in_a_handler()?;
    let steps = &mut call.desk.run.steps;
    if steps.len() >= MOST_STEPS {
        return Err(format!("a handler lays out at most {MOST_STEPS} steps"));
    }
    steps.push(Step { line: call.line, action });
    Ok(Dynamic::UNIT)
}

fn objective(target: Target, call: &mut Call) -> Done {
    then(Action::Objective(call.text(0, MAX_TEXT_BYTES)?, target), call)
}

fn say(speaker: Option<String>, text: usize, ticks: Option<u16>, call: &mut Call) -> Done {
    let text = call.text(text, MAX_TEXT_BYTES)?;
    let ticks = ticks.unwrap_or((GLANCE_TICKS + 2 * text.chars().count()) as u16);
    then(Action::Say(Caption { speaker, text, span: Span { ticks, ..Span::default() } }), call)
}

fn tell(directive: Directive, call: &mut Call) -> Done {
    then(Action::Tell(call.squads(0)?, directive), call)
}

fn order(order: Order, call: &mut Call) -> Done {
    tell(Directive::Order(order), call)
}

fn work(working: Working, call: &mut Call) -> Done {
    then(Action::Work(call.devices(0)?, working), call)
}

fn viewpoint(call: &mut Call) -> Result<Viewpoint, String> {
    Ok(Viewpoint { eye: on_the_wire(call.point(0)?), looks_at: on_the_wire(call.point(1)?) })
}

fn shoot(action: Action, call: &mut Call) -> Done {
    match call.desk.run.is_in_cutscene {
        true => then(action, call),
        false => Err(call.misplaced(format!("`{}` belongs in a cutscene", call.function()))),
    }
}

/// Returns its name, its steps and its line.
pub(super) fn begin_cutscene(call: &mut Call) -> Result<(String, FnPtr, usize), String> {
    if call.desk.run.is_in_cutscene {
        return Err(call.misplaced("a cutscene cannot be inside another".to_owned()));
    }
    let (name, body) = (call.coin(0, Coinage::Cutscene)?, call.block(1)?);
    then(Action::BeginCutscene, call).map(drop)?;
    call.desk.run.is_in_cutscene = true;
    Ok((name, body, call.line))
}

/// A place, a trigger, the exit to a zone, or a named object.
fn destination(call: &mut Call) -> Result<Target, String> {
    let (map, here) = (call.desk.map.clone(), call.desk.run.zone);
    let name = call.name(1).ok().filter(|it| call.search(it, MARKS, here).is_none());
    let Some(name) = name else { return Ok(Target::Point(call.point(1)?)) };
    if let Some(found) = call.search(&name, TRIGGERS, here) {
        let trigger = &map.zones[found.zone].triggers[found.indices[0]];
        return Ok(Target::Area(trigger.min, trigger.max));
    }
    let zones = here.map_or(&map.zones[..], |it| &map.zones[it..=it]);
    let exits = || zones.iter().flat_map(|it| &it.exits);
    if let Some(exit) = exits().find(|it| map.zones[it.zone].name == name) {
        return Ok(Target::Area(exit.min, exit.max));
    }
    let is_coined = call.desk.coined.contains(&(Coinage::Object, name.clone()));
    if is_coined || call.search(&name, SQUADS, None).is_some() {
        return Ok(Target::Object(name));
    }
    let coined = call.desk.coined.clone();
    let mut known: BTreeSet<&str> =
        coined.iter().filter(|it| it.0 == Coinage::Object).map(|it| &*it.1).collect();
    known.extend(zones.iter().flat_map(|it| [MARKS(it), TRIGGERS(it)]).flatten().flatten());
    known.extend(exits().map(|it| &*map.zones[it.zone].name));
    let message = call.unknown("target", &name, &known);
    call.desk.run.unknown = Some((name, true));
    Err(message)
}
