//! Judges two sets of flags.

use netfmt_schema::{Codec, Flag, FlagStyle, Flags, Key, Keys, Type};

use super::enums::{number_form, retired};
use super::members::{Member, spell};
use super::node::{At, Node};
use super::{Finding, NEW, OLD, Pair, Walk};
use crate::Rule;

fn members<'a>(at: &At<'a>, flags: &'a Flags) -> Vec<Member<'a>> {
    let member = |flag: &'a Flag| Member {
        name: &flag.name,
        keys: Keys::both(match flags.style {
            FlagStyle::Names => Key::Name(flag.name.clone()),
            _ if flag.mask.is_power_of_two() => Key::Number(flag.mask.trailing_zeros().into()),
            _ => Key::Name(format!("{:#x}", flag.mask)),
        }),
        cfg: flag.cfg.as_deref(),
        at: At {
            path: at.path.variant(&flag.name),
            place: flag.place.as_ref().or(at.place),
            ..at.clone()
        },
        content: String::new(),
    };
    flags.flags.iter().map(member).collect()
}

impl<'a> Walk<'a> {
    pub(super) fn flags(&mut self, pair: &Pair<'a>, [old, new]: [&'a Flags; 2]) {
        let (codec, holder) = (self.codec(), &pair.sides[NEW].path);
        if old.style != new.style {
            let spell = |style| match style {
                FlagStyle::Number => "a number",
                FlagStyle::Names => "a list of names",
                FlagStyle::Field => "a struct",
            };
            let message = format!(
                "`{holder}` was sent as {} and is now sent as {}",
                spell(old.style),
                spell(new.style)
            );
            return self
                .report(pair, Finding::new(Rule::TaggingChanged, &pair.sides[NEW], message));
        }
        if number_form(codec, old.repr, None) != number_form(codec, new.repr, None) {
            self.mismatch(pair);
        }
        let lists = [members(&pair.sides[OLD], old), members(&pair.sides[NEW], new)];
        let lists = [&lists[OLD][..], &lists[NEW][..]];
        let matching = self.match_members(lists);
        for &at in &matching.pairs {
            self.member_pair(pair, lists, at, Some(Rule::BitMoved));
        }
        for member in matching.removed.iter().map(|at| &lists[OLD][*at]) {
            let finding = Finding::new(
                Rule::BitRemoved,
                &member.at,
                format!("`{holder}` lost the flag `{}`", member.name),
            );
            self.lone(
                pair,
                OLD,
                &member.at,
                finding.label(format!("older builds still set `{}`", member.name)),
            );
        }
        self.released(pair, [&old.retired, &new.retired], lists[NEW]);
        // Names carry the meaning where they are sent, so there a flag's own bits are what it overlaps.
        let taken = match new.style {
            FlagStyle::Names => {
                matching.pairs.iter().fold(0, |taken, at| taken | new.flags[at[NEW]].mask)
            }
            _ => old.flags.iter().fold(0, |taken, flag| taken | flag.mask),
        };
        for &at in &matching.added {
            let (member, mask) = (&lists[NEW][at], new.flags[at].mask);
            let finding = if mask & taken != 0 || self.rival(lists[OLD], member, None).is_some() {
                Finding::new(
                    Rule::BitMoved,
                    &member.at,
                    format!("`{}` takes a bit or name that another flag has had", member.at.path),
                )
            } else if old.retired.iter().any(|bit| 1u128.checked_shl(*bit) == Some(mask)) {
                retired(&member.at, &spell(&member.keys))
            } else {
                let fits = old
                    .repr
                    .bits()
                    .is_none_or(|bits| mask.checked_shr(bits).is_none_or(|rest| rest == 0));
                let finding = Finding::new(
                    Rule::BitAdded,
                    &member.at,
                    format!("`{holder}` gained the flag `{}`", member.name),
                );
                finding
                    .addition(fits && new.style != FlagStyle::Names, member.claim(&pair.sides[OLD]))
            };
            self.lone(pair, NEW, &member.at, finding);
        }
    }

    /// Whether one side is flags that keep unknown bits, and the other their plain integer.
    pub(super) fn flags_and_number(&self, pair: &Pair<'a>) -> bool {
        match (pair.sides[OLD].node, pair.sides[NEW].node) {
            (Node::Flags(flags), Node::Type(other)) | (Node::Type(other), Node::Flags(flags)) => {
                self.codec() != Codec::Wire
                    && flags.style == FlagStyle::Number
                    && *other == Type::Scalar(flags.repr)
            }
            _ => false,
        }
    }
}
