//! What the HUD shows for a moment: kills, hits, wounds and pickups.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_netcode::{ClientEvent, Game};
use redoubt_protocol::{
    Cause, Damage, Farewell, Item, KillingBlow, ObjectId, Player, PlayerId, Target, Team,
};
use redoubt_world::{Cue, Scene};

use super::is_coop;

/// In a crowd, the feed has room for little more than the player's own part in it.
const MOST_LINES: usize = 5;
const MOST_WOUNDS: usize = 8;

/// Something that goes after a time.
pub(crate) struct Passing<T> {
    pub(crate) what: T,
    left: f32,
    seconds: f32,
}

impl<T> Passing<T> {
    pub(crate) fn new(what: T, seconds: f32) -> Passing<T> {
        Passing { what, left: seconds, seconds }
    }

    /// Whole, and then fading over its last half second.
    pub(crate) fn strength(&self) -> f32 {
        (self.left / self.seconds.min(0.5)).min(1.0)
    }

    pub(crate) fn outlasts(&mut self, seconds: f32) -> bool {
        self.left -= seconds;
        self.left > 0.0
    }
}

/// A name, as it was when the news came.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) team: Option<Team>,
    pub(crate) is_own: bool,
}

/// Of the feed, such as "Wren, Carbine, Moss" or "Wren, joined".
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    pub(crate) who: Name,
    pub(crate) deed: String,
    pub(crate) whom: Option<Name>,
}

/// What the crosshair says of the player's last hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Shield,
    Flesh,
    Kill,
}

pub(crate) struct Death {
    pub(crate) words: String,
    pub(super) killer: Option<PlayerId>,
    pub(super) body: Option<ObjectId>,
}

#[derive(Default)]
pub(crate) struct News {
    /// Oldest first.
    pub(crate) feed: Vec<Passing<Line>>,
    pub(crate) mark: Option<Passing<Mark>>,
    /// Each is the way to where the blow came from.
    pub(crate) wounds: Vec<Passing<Vec3>>,
    /// The player's own last kill, and last pickup, in words.
    pub(crate) feat: Option<Passing<String>>,
    pub(crate) pickup: Option<Passing<String>>,
    pub(crate) checkpoint: Option<Passing<()>>,
    /// The player's last.
    pub(crate) death: Option<Death>,
}

impl Line {
    pub(crate) fn is_own(&self) -> bool {
        self.who.is_own || self.whom.as_ref().is_some_and(|it| it.is_own)
    }
}

fn name(player: &Player, game: &Game) -> Name {
    Name {
        text: player.profile.name.clone(),
        team: player.team.filter(|_| !is_coop(game)),
        is_own: game.own.contains(&player.id),
    }
}

impl News {
    pub(super) fn age(&mut self, seconds: f32) {
        self.feed.retain_mut(|it| it.outlasts(seconds));
        self.wounds.retain_mut(|it| it.outlasts(seconds));
        self.mark.take_if(|it| !it.outlasts(seconds));
        self.feat.take_if(|it| !it.outlasts(seconds));
        self.pickup.take_if(|it| !it.outlasts(seconds));
        self.checkpoint.take_if(|it| !it.outlasts(seconds));
    }

    pub(crate) fn note(&mut self, event: &ClientEvent, game: &Game, scene: &Scene) {
        let line =
            |player, deed: &str| Line { who: name(player, game), deed: deed.into(), whom: None };
        match event {
            ClientEvent::PlayerJoined(player) => self.tell(line(player, "joined")),
            ClientEvent::PlayerLeft { player, reason: Farewell::TimedOut } => {
                self.tell(line(player, "lost the connection"));
            }
            ClientEvent::PlayerLeft { player, .. } => self.tell(line(player, "left")),
            ClientEvent::Kill(blow) if blow.victim_player.is_none() => {
                self.note_actors_death(blow, game, scene)
            }
            ClientEvent::Kill(blow) => self.note_kill(blow, game),
            ClientEvent::Checkpoint => self.checkpoint = Some(Passing::new((), 3.0)),
            ClientEvent::Cue(Cue::Damage(damage)) => self.note_damage(damage, game, scene),
            ClientEvent::Cue(Cue::PickedUp { item, .. }) => {
                let title = match *item {
                    Item::Weapon(kind) => &catalog().weapon(kind).title,
                    Item::Grenade(kind) => &catalog().missile(catalog().grenade(kind)).title,
                    Item::Health => "Health",
                    Item::Overshield => "Overshield",
                };
                self.pickup = Some(Passing::new(format!("+ {title}"), 2.0));
            }
            _ => {}
        }
    }

    fn tell(&mut self, line: Line) {
        self.feed.push(Passing::new(line, 6.0));
        if self.feed.len() > MOST_LINES {
            self.feed.remove(self.feed.iter().position(|it| !it.what.is_own()).unwrap_or(0));
        }
    }

    fn strike(&mut self, mark: Mark) {
        if self.mark.as_ref().is_none_or(|it| it.what != Mark::Kill || mark == Mark::Kill) {
            self.mark = Some(Passing::new(mark, if mark == Mark::Kill { 0.7 } else { 0.3 }));
        }
    }

    fn note_damage(&mut self, damage: &Damage, game: &Game, scene: &Scene) {
        let own = game.own.first().and_then(|&it| scene.unit_of(it));
        let is_own = match damage.target {
            Target::Unit { unit, .. } => own.is_some_and(|it| it.id == unit),
            Target::Vehicle(id) => own.and_then(|it| it.seat).is_some_and(|it| it.vehicle == id),
            Target::Breakable(_) => return,
        };
        if is_own {
            self.wounds.insert(0, Passing::new(-Vec3::from(damage.direction.0), 1.2));
            self.wounds.truncate(MOST_WOUNDS);
        } else if damage.attacker.is_some_and(|it| game.own.contains(&it)) {
            self.strike(if damage.flags.hit_health { Mark::Flesh } else { Mark::Shield });
        }
    }

    /// They die by the hundred, so none is in the feed, and only one of rank is named to its killer.
    fn note_actors_death(&mut self, blow: &KillingBlow, game: &Game, scene: &Scene) {
        if !blow.killer.is_some_and(|it| game.own.contains(&it)) {
            return;
        }
        self.strike(Mark::Kill);
        let words = match scene
            .unit(blow.victim)
            .and_then(|it| catalog().skin(it.appearance.skin).actor.as_ref())
        {
            Some(actor) if actor.ally => "You killed an ally".to_owned(),
            Some(actor) if actor.rank > 1 => format!("{} down", actor.title),
            _ => return,
        };
        self.feat = Some(Passing::new(words, 1.8));
    }

    fn note_kill(&mut self, blow: &KillingBlow, game: &Game) {
        let named = |player: Option<PlayerId>| Some(name(game.players.get(&player?)?, game));
        let Some(victim) = named(blow.victim_player) else { return };
        let killer = blow.killer.filter(|&it| Some(it) != blow.victim_player);
        let (means, alone) = match blow.cause {
            Cause::Shot(weapon) => (&*catalog().weapon(weapon).title, "died"),
            Cause::Missile(missile, _) => (&*catalog().missile(missile).title, "blew up"),
            Cause::Melee => ("Melee", "died"),
            Cause::Collision => ("Ran over", "got run over"),
            Cause::Wreck => ("Wrecked", "went up with the wreck"),
            Cause::Fall => ("Fall", "fell"),
        };
        let deed = if blow.headshot { format!("{means}, headshot") } else { means.to_owned() };
        let is_enemys = is_coop(game)
            && blow.killer.is_none()
            && matches!(blow.cause, Cause::Shot(_) | Cause::Missile(..) | Cause::Melee);
        if is_enemys {
            if victim.is_own {
                self.death = Some(Death {
                    words: format!("Killed by the enemy · {deed}"),
                    killer,
                    body: blow.body,
                });
            }
            return self.tell(Line { who: victim, deed: "is down".to_owned(), whom: None });
        }
        let line = match named(killer) {
            Some(who) => Line { who, deed, whom: Some(victim) },
            None => Line { who: victim, deed: alone.to_owned(), whom: None },
        };
        let Line { who, deed, whom } = &line;
        let death = |words| Some(Death { words, killer, body: blow.body });
        match whom {
            None if who.is_own => self.death = death(format!("You {deed}")),
            Some(whom) if whom.is_own => {
                self.death = death(format!("Killed by {} · {deed}", who.text))
            }
            Some(whom) if who.is_own => {
                let is_teammate = is_coop(game) || (who.team.is_some() && who.team == whom.team);
                let verb = if is_teammate { "betrayed" } else { "killed" };
                self.feat = Some(Passing::new(format!("You {verb} {}", whom.text), 2.5));
                self.strike(Mark::Kill);
            }
            _ => {}
        }
        self.tell(line);
    }
}

#[cfg(test)]
mod tests {
    use redoubt_protocol::{Appearance, Tick, UnitId, Velocity};
    use redoubt_world::Pawn;

    use super::super::standings::tests::{coop_of, game_of};
    use super::*;

    fn blow(killer: Option<u8>, victim: Option<u8>, cause: Cause) -> ClientEvent {
        ClientEvent::Kill(KillingBlow {
            tick: Tick(1),
            victim: UnitId { slot: 0, life: Default::default() },
            victim_player: victim.map(PlayerId),
            killer: killer.map(PlayerId),
            cause,
            headshot: false,
            push: Velocity([0.0; 3]),
            body: None,
        })
    }

    fn kill(news: &mut News, killer: u8, victim: u8, cause: Cause) {
        news.note(&blow(Some(killer), Some(victim), cause), &game_of(&[0; 3]), &Scene::default());
    }

    #[test]
    fn in_coop_the_feed_tells_of_players_who_fall_and_not_of_enemies() {
        let (mut news, game) = (News::default(), coop_of(&[0; 2]));
        let mut kill = |killer, victim, actor| {
            let appearance =
                Appearance { skin: catalog().actor_named(actor).unwrap(), ..Appearance::default() };
            let unit = Pawn::spawn(Vec3::ZERO, 0.0, appearance.skin).view(
                UnitId { slot: 0, life: Default::default() },
                Default::default(),
                appearance,
            );
            news.note(
                &blow(killer, victim, Cause::Melee),
                &game,
                &Scene { units: vec![unit], objects: Vec::new() },
            );
            (news.feed.len(), news.mark.take().is_some(), news.feat.take().map(|it| it.what))
        };
        assert_eq!(kill(Some(1), None, "sentry-elite"), (0, false, None));
        assert_eq!(kill(Some(0), None, "sentry"), (0, true, None));
        assert_eq!(
            kill(Some(0), None, "sentry-elite"),
            (0, true, Some("Elite sentry down".into()))
        );
        assert_eq!(kill(None, Some(0), "sentry"), (1, false, None));
        assert_eq!(news.death.unwrap().words, "Killed by the enemy · Melee");
    }

    #[test]
    fn a_kill_is_told_from_the_players_side() {
        let mut news = News::default();
        kill(&mut news, 0, 1, Cause::Melee);
        assert_eq!(news.feat.as_ref().unwrap().what, "You killed P1");
        assert_eq!(news.mark.as_ref().unwrap().what, Mark::Kill);
        kill(&mut news, 2, 0, Cause::Melee);
        assert_eq!(news.death.as_ref().unwrap().words, "Killed by P2 · Melee");
        kill(&mut news, 0, 0, Cause::Fall);
        assert_eq!(news.death.as_ref().unwrap().words, "You fell");
    }

    #[test]
    fn the_kills_of_a_crowd_do_not_push_out_the_players_own_and_all_go_in_time() {
        let mut news = News::default();
        kill(&mut news, 0, 1, Cause::Melee);
        (0..50).for_each(|_| kill(&mut news, 1, 2, Cause::Melee));
        assert!(news.feed.len() == MOST_LINES && news.feed[0].what.is_own());
        news.age(10.0);
        assert!(news.feed.is_empty() && news.mark.is_none() && news.feat.is_none());
    }
}
