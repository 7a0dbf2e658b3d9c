//! Pairs the members of two items that send them by key: fields by name, variants, kinds and bits.

use std::collections::{HashMap, HashSet};

use netfmt_schema::{Fact, Key, Keys};

use super::node::At;
use super::{Finding, NEW, OLD, Pair, Walk};
use crate::{Claim, Rule};

#[derive(Clone)]
pub(super) struct Member<'a> {
    pub(super) name: &'a str,
    pub(super) keys: Keys,
    pub(super) cfg: Option<&'a str>,
    pub(super) at: At<'a>,
    /// What it sends, as text.
    pub(super) content: String,
}

impl Member<'_> {
    /// What it claims, as an addition to the old item at `holder`.
    pub(super) fn claim(&self, holder: &At<'_>) -> Option<Claim> {
        Some(Claim {
            holder: holder.path.clone(),
            key: self.keys.first()?.clone(),
            meaning: format!("{} {}", self.name, self.content),
        })
    }
}

/// Members by their positions in the two lists.
#[derive(Default)]
pub(super) struct Matching {
    pub(super) pairs: Vec<[usize; 2]>,
    pub(super) removed: Vec<usize>,
    pub(super) added: Vec<usize>,
}

/// One way of finding the new members that an old one may have become.
type Round<'r, 'a> = &'r dyn Fn(&Member<'a>) -> Vec<usize>;

/// The keys of a member, for a message.
pub(super) fn spell(keys: &Keys) -> String {
    let read = || keys.read.iter().map(Key::to_string).collect::<Vec<_>>().join(" or ");
    match &keys.write {
        Some(key) if keys.read.contains(key) => key.to_string(),
        Some(key) if keys.read.is_empty() => format!("{key} (never read)"),
        Some(key) => format!("{key} (read as {})", read()),
        None => format!("{} (never written)", read()),
    }
}

impl<'a> Walk<'a> {
    /// A name says what a member means, so names pair first, former ones included. What is left
    /// pairs by key, and is a rename.
    pub(super) fn match_members(&self, [old, new]: [&[Member<'a>]; 2]) -> Matching {
        let (mut by_name, mut by_key) =
            (HashMap::<&str, Vec<usize>>::new(), HashMap::<&Key, Vec<usize>>::new());
        for (at, member) in new.iter().enumerate() {
            by_name.entry(member.name).or_default().push(at);
            member
                .keys
                .write
                .iter()
                .chain(&member.keys.read)
                .for_each(|key| by_key.entry(key).or_default().push(at));
        }
        let old_names: HashSet<&str> = old.iter().map(|member| member.name).collect();
        let named = |name: &str| by_name.get(name).into_iter().flatten().copied();
        let keyed = |member: &Member<'a>| -> Vec<usize> {
            member
                .keys
                .write
                .iter()
                .chain(&member.keys.read)
                .flat_map(|key| by_key.get(key).into_iter().flatten().copied())
                .collect()
        };
        // `Login` becomes `LoginV1` where it stands, and a new `Login` sends something else.
        let is_set_aside = |was: &Member<'a>, heir: &Member<'a>| {
            heir.name != was.name
                && heir.name.contains(was.name)
                && !old_names.contains(heir.name)
                && heir.keys == was.keys
                && named(was.name).any(|at| new[at].content != heir.content)
        };
        let former = |member: &Member<'a>| -> Vec<usize> {
            let names = self
                .facts(&member.at.path)
                .filter_map(|fact| if let Fact::Named(name) = fact { Some(name) } else { None });
            names.flat_map(|name| named(name)).collect()
        };
        let rounds: [Round<'_, 'a>; 6] = [
            &|was| {
                keyed(was)
                    .into_iter()
                    .filter(|at| new[*at].name == was.name && new[*at].cfg == was.cfg)
                    .collect()
            },
            &|was| keyed(was).into_iter().filter(|at| is_set_aside(was, &new[*at])).collect(),
            &|was| named(was.name).filter(|at| new[*at].cfg == was.cfg).collect(),
            &|was| named(was.name).collect(),
            &|was| former(was),
            &|was| keyed(was),
        ];
        let (mut partners, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
        for round in rounds {
            for (member, partner) in
                old.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none())
            {
                *partner = round(member).into_iter().find(|at| !is_taken[*at]);
                partner.iter().for_each(|at| is_taken[*at] = true);
            }
        }
        Matching {
            pairs: partners
                .iter()
                .enumerate()
                .filter_map(|(at, partner)| Some([at, (*partner)?]))
                .collect(),
            removed: (0..old.len()).filter(|at| partners[*at].is_none()).collect(),
            added: (0..new.len()).filter(|at| !is_taken[*at]).collect(),
        }
    }

    /// The old member, other than `except`, that once had the name or reads the key of `member`.
    pub(super) fn rival<'m>(
        &self,
        old: &'m [Member<'a>],
        member: &Member<'a>,
        except: Option<usize>,
    ) -> Option<&'m Member<'a>> {
        let others =
            || old.iter().enumerate().filter(|(at, _)| Some(*at) != except).map(|(_, it)| it);
        let by_name =
            || others().find(|it| self.was(&it.at.path, &Fact::Named(member.name.to_owned())));
        let key = member.keys.write.as_ref().filter(|_| except.is_none());
        let by_key = key.and_then(|key| {
            others().find(|it| {
                it.keys.read.contains(key) || self.was(&it.at.path, &Fact::Read(key.clone()))
            })
        });
        by_key.or_else(by_name)
    }

    /// Whether every build, the former ones too, reads the keys that every other writes.
    pub(super) fn keys_agree(&self, [old, new]: [&Member<'a>; 2]) -> bool {
        let (before, after) = (&old.keys, &new.keys);
        if before == after {
            return true;
        }
        let is_read = |key: &Key, by: &Keys, own: &Keys| {
            by.read.contains(key) || (!own.read.contains(key) && by.write.as_ref() == Some(key))
        };
        let is_lopsided = before.write.as_ref().is_none_or(|key| !before.read.contains(key));
        let suits_former = self.facts(&old.at.path).all(|fact| match fact {
            Fact::Wrote(key) => after.read.contains(key),
            Fact::Unread(key) => after.write.as_ref() != Some(key),
            _ => true,
        });
        before.write.as_ref().is_none_or(|key| after.write.is_some() && is_read(key, after, before))
            && after.write.as_ref().is_none_or(|key| is_read(key, before, after))
            && (!is_lopsided || before.read.iter().all(|key| after.read.contains(key)))
            && suits_former
    }

    /// Judges what paired members of every kind have in common, and returns their own pair.
    /// `moved` is the rule for a change of key, or `None` if something else explains one.
    pub(super) fn member_pair(
        &mut self,
        outer: &Pair<'a>,
        lists: [&[Member<'a>]; 2],
        at: [usize; 2],
        moved: Option<Rule>,
    ) -> Pair<'a> {
        let [old, new] = [&lists[OLD][at[OLD]], &lists[NEW][at[NEW]]];
        let pair = self.inside(outer, [old.at.clone(), new.at.clone()]);
        let rival =
            (old.name != new.name).then(|| self.rival(lists[OLD], new, Some(at[OLD]))).flatten();
        let (before, after) = (spell(&old.keys), spell(&new.keys));
        let message = match rival {
            Some(rival) => Some(format!(
                "`{}` is sent as {after}, but that name has stood for {} in this version",
                new.at.path,
                spell(&rival.keys)
            )),
            None if self.keys_agree([old, new]) => None,
            None if old.keys.write == new.keys.write && before == after => Some(format!(
                "`{}` is no longer read by a key that earlier builds of this version write",
                new.at.path
            )),
            None if old.name == new.name => {
                Some(format!("`{}` was sent as {before} and is now sent as {after}", new.at.path))
            }
            None => Some(format!(
                "`{}` was sent as {before}, and as `{}` it is sent as {after}",
                old.at.path, new.name
            )),
        };
        match (message, moved) {
            (Some(message), Some(rule)) => self.report(
                &pair,
                Finding::new(rule, &new.at, message).label(format!("older builds use {before}")),
            ),
            (None, _) if old.name != new.name => self.renamed(&pair, old.name),
            _ => {}
        }
        self.conditions(&pair, [old.cfg, new.cfg]);
        self.carry(&pair.sides);
        let wrote = old
            .keys
            .write
            .iter()
            .filter(|_| old.keys.write != new.keys.write)
            .cloned()
            .map(Fact::Wrote);
        let only = |of: &Keys, not: &Keys| {
            of.read.iter().filter(|key| !not.read.contains(key)).cloned().collect::<Vec<_>>()
        };
        let (read, unread) = (only(&old.keys, &new.keys), only(&new.keys, &old.keys));
        self.remember(
            &new.at.path,
            wrote
                .chain(read.into_iter().map(Fact::Read))
                .chain(unread.into_iter().map(Fact::Unread)),
        );
        pair
    }

    pub(super) fn renamed(&mut self, pair: &Pair<'a>, former: &str) {
        let [old, new] = &pair.sides;
        self.remember(&new.path, [Fact::Named(former.to_owned())]);
        let message = format!("`{}` is now called `{}`, and is sent as before", old.path, new.path);
        self.report(pair, Finding::new(Rule::Renamed, new, message));
    }

    pub(super) fn conditions(&mut self, pair: &Pair<'a>, [old, new]: [Option<&str>; 2]) {
        if old != new {
            let spell = |cfg: Option<&str>| {
                cfg.map_or("in every build".to_owned(), |cfg| format!("under `cfg({cfg})`"))
            };
            let message = format!(
                "`{}` was there {} and is now there {}",
                pair.sides[NEW].path,
                spell(old),
                spell(new)
            );
            self.report(pair, Finding::new(Rule::ConditionChanged, &pair.sides[NEW], message));
        }
    }

    /// Reports a member that only one side has. The route ends at that member.
    pub(super) fn lone(
        &mut self,
        outer: &Pair<'a>,
        side: usize,
        member: &At<'a>,
        finding: Finding,
    ) {
        let mut sides = outer.sides.clone();
        sides[side] = member.clone();
        let pair = self.inside(outer, sides);
        self.report(
            &pair,
            if side == OLD { finding.place(outer.sides[NEW].place) } else { finding },
        );
    }
}
