//! The player's settings, a tab for each kind.

use egui::{Align2, Sense, Ui, vec2};
use redoubt_content::catalog;
use redoubt_protocol::MAX_NAME_BYTES;
use redoubt_sound::Talk;

use crate::app::{App, Order};
use crate::controls::{Action, Bindings, pad};
use crate::settings::{Detail, Settings};
use crate::ui::Surroundings;
use crate::ui::form::{caption, choice, cycle, field, remark, slider, stepper, switch};
use crate::ui::theme::*;
use crate::ui::widgets::{Sheet, Tone, list, row, target};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    #[default]
    Player,
    Keys,
    Aiming,
    Video,
    Sound,
    Voice,
}

impl Tab {
    pub(crate) const ALL: [(Tab, &str); 6] = [
        (Tab::Player, "Player"),
        (Tab::Keys, "Keys"),
        (Tab::Aiming, "Aiming"),
        (Tab::Video, "Video"),
        (Tab::Sound, "Sound"),
        (Tab::Voice, "Voice"),
    ];
}

pub(crate) fn settings(
    ui: &mut Ui,
    app: &mut App,
    tab: &mut Tab,
    around: Surroundings,
) -> Option<Order> {
    let mut sheet = Sheet::new(ui, "Settings");
    sheet.tabs(ui, tab, &Tab::ALL);
    list(ui, sheet.body, &format!("{tab:?}"), |ui| match tab {
        Tab::Player => player(ui, app),
        Tab::Keys => keys(ui, app),
        Tab::Aiming => aiming(ui, &mut app.settings),
        Tab::Video => video(ui, &mut app.settings, around),
        Tab::Sound => sound(ui, app, around),
        Tab::Voice => voice(ui, app, around),
    });
    let order = sheet.left_button(ui, "Back").then_some(Order::Back);
    if *tab == Tab::Keys && sheet.right_button(ui, "Reset keys", Tone::Plain) {
        app.settings.keys = Bindings::default();
    }
    if app.rebinding.is_some() {
        write(
            ui.painter(),
            sheet.foot,
            Align2::CENTER_CENTER,
            "Escape cancels, and Delete clears",
            SMALL,
            AMBER,
        );
    }
    order
}

fn player(ui: &mut Ui, app: &mut App) {
    let skin = app.settings.profile().skin;
    field(ui, "Name", &mut app.settings.name, &Settings::default().name, MAX_NAME_BYTES);
    let rect = row(ui, TARGET);
    let colour = skin_colour(skin).lerp_to_gamma(TEXT, 0.35);
    let steps = stepper(ui, rect, "Armour", &catalog().skin(skin).name, colour);
    let next = cycle(Some(skin.0.into()), steps, catalog().skins().count());
    if let Some((_, def)) = catalog().skins().nth(next).filter(|_| steps != 0) {
        app.settings.skin.clone_from(&def.name);
    }
    for ((each, def), rect) in
        catalog().skins().zip(row(ui, TARGET).columns(catalog().skins().count(), GAP))
    {
        if target(ui, rect, &def.name, Sense::click()).0.clicked() {
            app.settings.skin.clone_from(&def.name);
        }
        plate(ui.painter(), rect.shrink(6.0), skin_colour(each));
        if each == skin {
            rim(ui.painter(), rect, TEXT);
        }
    }

    if catalog().skin(skin).built_in_light {
        remark(ui, "This armour has a lamp that shines all round, in place of a flashlight.");
    }
    if app.session().is_some() {
        remark(ui, "A new name or armour shows from the next game that you join.");
    }
    switch(ui, "Controls hint", &mut app.settings.show_hint);
    switch(ui, "Share maps", &mut app.settings.share_maps);
    remark(
        ui,
        if app.settings.share_maps {
            "You swap pieces of a host's custom map with other players, who learn your address."
        } else {
            "A host's custom map comes from the host alone, and you send it to nobody."
        },
    );
}

fn keys(ui: &mut Ui, app: &mut App) {
    for action in Action::all() {
        let rect = row(ui, TARGET);
        plate(ui.painter(), rect, PANEL);
        for (slot, cell) in
            caption(ui, rect, action.title()).columns(Bindings::SLOTS, GAP).enumerate()
        {
            if target(ui, cell, &format!("{} {}", action.title(), slot + 1), Sense::click())
                .0
                .clicked()
            {
                app.rebinding = Some((action, slot));
            }
            let (text, colour) = match app.settings.keys.trigger(action, slot) {
                _ if app.rebinding == Some((action, slot)) => {
                    plate(ui.painter(), cell, AMBER);
                    ("Press a key".to_owned(), INK)
                }
                Some(trigger) => (trigger.to_string(), AMBER),
                None if slot == 0 => ("No key".to_owned(), DANGER),
                None => ("–".to_owned(), DIM),
            };
            write(ui.painter(), cell, Align2::CENTER_CENTER, &text, BODY, colour);
        }
    }
}

fn aiming(ui: &mut Ui, Settings { aiming, .. }: &mut Settings) {
    slider(ui, "Mouse speed", &mut aiming.mouse_speed, "%");
    switch(ui, "Invert mouse", &mut aiming.invert_mouse);
    switch(ui, "Gamepad", &mut aiming.gamepad);
    slider(ui, "Stick speed", &mut aiming.stick_speed, "%");
    switch(ui, "Invert stick", &mut aiming.invert_stick);
    let buttons: Vec<_> =
        Action::all().filter_map(|it| Some((pad::name(it, true)?, it.title()))).collect();
    for pair in buttons.chunks(2) {
        for ((button, title), mut cell) in pair.iter().zip(row(ui, 18.0).columns(2, GAP)) {
            write(ui.painter(), cell.cut_left(90.0), Align2::RIGHT_CENTER, button, SMALL, AMBER);
            write(
                ui.painter(),
                cell.with_min_x(cell.left() + 12.0),
                Align2::LEFT_CENTER,
                title,
                SMALL,
                DIM,
            );
        }
    }
}

fn video(ui: &mut Ui, Settings { video, .. }: &mut Settings, around: Surroundings) {
    let auto = format!("Automatic ({:?})", around.quality);
    let qualities = [
        (Detail::Auto, &*auto),
        (Detail::Low, "Low"),
        (Detail::Medium, "Medium"),
        (Detail::High, "High"),
    ];
    slider(ui, "Field of view", &mut video.field_of_view, "°");
    choice(ui, "Quality", &mut video.quality, &qualities);
    slider(ui, "Render scale", &mut video.render_scale, "%");
    switch(ui, "Fullscreen", &mut video.fullscreen);
    switch(ui, "Vertical sync", &mut video.vsync);
    slider(ui, "Interface size", &mut video.ui_scale, "%");
    switch(ui, "Frame rate", &mut video.show_fps);
}

fn sound(ui: &mut Ui, app: &mut App, around: Surroundings) {
    let audio = &mut app.settings.sound;
    slider(ui, "Volume", &mut audio.master, "%");
    slider(ui, "Effects", &mut audio.effects, "%");
    slider(ui, "Music", &mut audio.music, "%");
    slider(ui, "Menus and signals", &mut audio.interface, "%");
    device(ui, "Output", &mut audio.output, &app.lists.devices);
    if around.is_silent {
        remark(ui, "No sound device is open, so the game is silent.");
    }
}

fn device(ui: &mut Ui, label: &str, chosen: &mut Option<String>, present: &[String]) {
    // One that is unplugged stays the choice, for when it is back.
    let absent = chosen.clone().filter(|it| !present.contains(it));
    let named = present.iter().chain(&absent).map(|it| (Some(it.clone()), &**it));
    let devices: Vec<_> = [(None, "The system's")].into_iter().chain(named).collect();
    choice(ui, label, chosen, &devices);
}

fn voice(ui: &mut Ui, app: &mut App, around: Surroundings) {
    let push = format!("Push to talk ({})", app.key_for(Action::Talk));
    let (voice, ways) = (
        &mut app.settings.voice,
        [(Talk::PushToTalk, &*push), (Talk::OpenMicrophone, "Open microphone"), (Talk::Off, "Off")],
    );
    choice(ui, "Voice chat", &mut voice.talk, &ways);
    if voice.talk == Talk::Off {
        return remark(ui, "Nobody hears you, and you hear nobody.");
    }
    slider(ui, "Others' volume", &mut voice.volume, "%");
    device(ui, "Microphone", &mut voice.microphone, &app.lists.microphones);
    let rect = row(ui, TARGET);
    plate(ui.painter(), rect, PANEL);
    let meter = caption(ui, rect, "Level").shrink2(vec2(14.0, 0.0));
    match around.microphone {
        Some(level) => gauge(ui.painter(), meter.shrink2(vec2(0.0, 17.0)), level, GOOD),
        None => {
            _ = write(
                ui.painter(),
                meter,
                Align2::CENTER_CENTER,
                "No microphone is open",
                BODY,
                DANGER,
            )
        }
    }
    device(ui, "Output", &mut app.settings.sound.output, &app.lists.devices);
    remark(ui, "Voices and the game's sounds share one output. Mute a player from the scoreboard.");
}
