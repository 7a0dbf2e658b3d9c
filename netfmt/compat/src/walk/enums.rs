//! Judges two enums: their tags, and which variants they have.

use netfmt_schema::{
    Codec, Enum, Fact, Key, Layout, Payload, Scalar, Style, Tagging, Type, Variant,
};

use super::members::{Matching, Member, spell};
use super::node::{At, Node};
use super::{Finding, NEW, OLD, Pair, Walk, overlap};
use crate::Rule;

/// How a number is sent, as far as that tells two ways apart.
#[derive(PartialEq, Eq)]
pub(super) enum Form {
    /// By its value, whatever its type.
    Value,
    Fixed(u32),
    Varint,
    Zigzag,
    Own(String),
}

/// `greatest` is the largest number that is ever sent, and none is negative, if that is known.
pub(super) fn number_form(codec: Codec, scalar: Scalar, greatest: Option<i128>) -> Form {
    let bits = scalar.bits().unwrap_or(0);
    match codec {
        _ if !codec.is_flat() => Form::Value,
        Codec::Bitcode => Form::Own(scalar.name().into()),
        Codec::Postcard | Codec::BincodeVarint if bits > 8 && scalar.is_signed() => Form::Zigzag,
        Codec::Postcard | Codec::BincodeVarint if bits > 8 => varint(greatest),
        _ => Form::Fixed(bits),
    }
}

fn varint(greatest: Option<i128>) -> Form {
    if greatest.is_some_and(|greatest| greatest < 128) { Form::Fixed(8) } else { Form::Varint }
}

fn tag_form(codec: Codec, choice: &Enum, greatest: Option<i128>) -> Form {
    match (&choice.tagging, codec) {
        (Tagging::Repr(scalar), _) => number_form(codec, *scalar, greatest),
        (Tagging::Index, Codec::BincodeFixint) => Form::Fixed(32),
        (Tagging::Index, Codec::Borsh) => Form::Fixed(8),
        (Tagging::Index, Codec::Bitcode) => number_form(codec, Scalar::U8, greatest),
        (Tagging::Index, Codec::BincodeVarint | Codec::Postcard | Codec::Bcs) => varint(greatest),
        // bitcode packs several tags into a byte, by the smallest of these counts that holds them all.
        (Tagging::Counted, _) => Form::Own(format!(
            "{:?}",
            [1, 2, 3, 4, 6, 16].iter().find(|count| choice.variants.len() <= **count)
        )),
        (Tagging::Internal(_), _)
            if codec.layout() == Layout::Arrays
                && !choice.variants.iter().any(|it| sends_keys(codec, it)) =>
        {
            Form::Own("internal".into())
        }
        (Tagging::Adjacent(..), _) if codec.layout() == Layout::Arrays => {
            Form::Own("adjacent".into())
        }
        (tagging, _) => Form::Own(tagging.to_string()),
    }
}

fn sends_keys(codec: Codec, variant: &Variant) -> bool {
    let wraps_map = variant.payload.style == Style::Newtype
        && variant.payload.fields.iter().any(|it| matches!(it.ty, Type::Map(..)));
    wraps_map || variant.payload.is_map(codec)
}

fn greatest(enums: &[&Enum]) -> Option<i128> {
    let mut keys =
        enums.iter().flat_map(|it| &it.variants).filter_map(|variant| variant.keys.first());
    keys.try_fold(0, |greatest, key| match key {
        Key::Number(number) if *number >= 0 => Some(greatest.max(*number)),
        _ => None,
    })
}

fn members<'a>(at: &At<'a>, choice: &'a Enum) -> Vec<Member<'a>> {
    let member = |variant: &'a Variant| Member {
        name: &variant.name,
        keys: variant.keys.clone(),
        cfg: variant.cfg.as_deref(),
        at: At {
            node: Node::Payload(&variant.payload),
            path: at.path.variant(&variant.name),
            place: variant.place.as_ref().or(at.place),
            ..at.clone()
        },
        content: variant
            .payload
            .fields
            .iter()
            .map(|field| format!("{}: {}, ", field.name, field.ty))
            .collect(),
    };
    choice.variants.iter().map(member).collect()
}

/// An untagged variant has no key but its position.
fn number_untagged(members: &mut [Member<'_>], choice: &Enum) {
    let untagged = members.iter_mut().zip(&choice.variants).filter(|(_, variant)| variant.untagged);
    for (position, (member, _)) in (0..).zip(untagged) {
        renumber(member, -1 - position);
    }
}

fn renumber(member: &mut Member<'_>, number: i128) {
    let keys = &mut member.keys;
    keys.write.iter_mut().chain(&mut keys.read).for_each(|key| *key = Key::Number(number));
}

impl<'a> Walk<'a> {
    pub(super) fn enums(&mut self, pair: &Pair<'a>, enums: [&'a Enum; 2]) {
        let ([old, new], codec) = (enums, self.codec());
        self.carry(&pair.sides);
        let [before, after] = enums.map(|choice| tag_form(codec, choice, greatest(&enums)));
        let is_tag_alone = lone_tag(codec, old).is_some_and(|it| Some(it) == lone_tag(codec, new));
        if before != after && !is_tag_alone {
            let at = &pair.sides[NEW];
            let message = match (&old.tagging, &new.tagging) {
                (Tagging::Counted, Tagging::Counted) => {
                    format!(
                        "`{}` went from {} variants to {}, which bitcode packs differently",
                        at.path,
                        old.variants.len(),
                        new.variants.len()
                    )
                }
                (before, after) => {
                    format!("the tag of `{}` changed from `{before}` to `{after}`", at.path)
                }
            };
            let finding = Finding::new(Rule::TaggingChanged, at, message);
            self.report(pair, finding.label("older builds may refuse or misread any variant"));
            if std::mem::discriminant(&old.tagging) != std::mem::discriminant(&new.tagging) {
                return;
            }
        }
        let mut lists = [OLD, NEW].map(|side| members(&pair.sides[side], enums[side]));
        lists.iter_mut().zip(enums).for_each(|(list, choice)| number_untagged(list, choice));
        let matching = self.match_members([&lists[OLD], &lists[NEW]]);
        for &[before, after] in &matching.pairs {
            if old.variants[before].untagged && new.variants[after].untagged {
                renumber(&mut lists[OLD][before], i128::MIN);
                renumber(&mut lists[NEW][after], i128::MIN);
            }
        }
        let lists = [&lists[OLD][..], &lists[NEW][..]];
        let is_explained = self.missing_variants(pair, enums, lists, &matching);
        let moved = match new.tagging {
            _ if is_explained => None,
            Tagging::Messages => Some(Rule::KindRenumbered),
            _ if new.variants.iter().any(|it| matches!(it.keys.first(), Some(Key::Name(_)))) => {
                Some(Rule::VariantKeyChanged)
            }
            _ => Some(Rule::VariantRenumbered),
        };
        for &at in &matching.pairs {
            let inner = self.member_pair(pair, lists, at, moved);
            self.payloads(inner, &new.tagging, new.variants[at[NEW]].untagged);
        }
        if has_catch_all(new) && !has_catch_all(old) {
            self.remember(&pair.sides[NEW].path, [Fact::Strict]);
        }
        self.untagged_order(pair, enums, lists, &matching);
        self.released(pair, [&old.retired, &new.retired], lists[NEW]);
    }

    /// Reports the numbers that are no longer retired. One that is taken at once has its own finding.
    pub(super) fn released(
        &mut self,
        pair: &Pair<'a>,
        [old, new]: [&[u32]; 2],
        members: &[Member<'a>],
    ) {
        let is_taken = |number: u32| {
            members.iter().any(|it| it.keys.write == Some(Key::Number(number.into())))
        };
        let gone = old.iter().filter(|it| !new.contains(it) && !is_taken(**it));
        let gone = Vec::from_iter(gone.map(u32::to_string)).join(", ");
        if !gone.is_empty() {
            let at = &pair.sides[NEW];
            let finding = Finding::new(
                Rule::ProtectionRemoved,
                at,
                format!("`{}` no longer retires {gone}", at.path),
            );
            self.report(pair, finding.between(format!("{old:?}"), format!("{new:?}")));
        }
    }

    /// Reports the variants that one side lacks, and says whether they explain every shifted number.
    fn missing_variants(
        &mut self,
        pair: &Pair<'a>,
        [old, new]: [&'a Enum; 2],
        lists: [&[Member<'a>]; 2],
        matching: &Matching,
    ) -> bool {
        let is_messages = new.tagging == Tagging::Messages;
        let (noun, removed, added) = if is_messages {
            ("kind", Rule::KindRemoved, Rule::KindAdded)
        } else {
            ("variant", Rule::VariantRemoved, Rule::VariantAdded)
        };
        let shifted = matching
            .pairs
            .iter()
            .filter(|[before, after]| lists[OLD][*before].keys != lists[NEW][*after].keys)
            .count();
        let is_ordered = matches!(new.tagging, Tagging::Index | Tagging::Counted)
            && matching.pairs.is_sorted_by_key(|[_, after]| *after);
        let is_repacked = new.tagging == Tagging::Counted
            && tag_form(self.codec(), old, None) != tag_form(self.codec(), new, None);
        let shift = (is_ordered && shifted > 0).then(|| {
            format!(
                "that gives {shifted} other {} a new number",
                if shifted == 1 { "variant" } else { "variants" }
            )
        });
        let (holder, mut is_explained) = (&pair.sides[NEW].path, false);
        for member in matching.removed.iter().map(|at| &lists[OLD][*at]) {
            let finding = Finding::new(
                removed,
                &member.at,
                format!("`{holder}` lost the {noun} `{}`", member.name),
            );
            self.lone(
                pair,
                OLD,
                &member.at,
                finding
                    .label(format!("older builds still send `{}`", member.name))
                    .note(shift.clone()),
            );
            is_explained = is_ordered;
        }
        for &at in &matching.added {
            let (member, is_untagged) = (&lists[NEW][at], new.variants[at].untagged);
            let is_retired = old
                .retired
                .iter()
                .any(|number| member.keys.write == Some(Key::Number((*number).into())));
            let finding = match self.rival(lists[OLD], member, None).filter(|_| !is_untagged) {
                Some(rival) => {
                    is_explained = is_ordered;
                    let message = format!(
                        "`{holder}` gained the {noun} `{}` as {}, in the place of `{}`",
                        member.name,
                        spell(&member.keys),
                        rival.name
                    );
                    let label = format!("older builds read this as `{}`", rival.name);
                    Finding::new(Rule::VariantInserted, &member.at, message)
                        .label(label)
                        .note(shift.clone())
                }
                None if is_retired => retired(&member.at, &spell(&member.keys)),
                None => {
                    let is_ignored = is_messages
                        || (has_catch_all(old)
                            && !self.was(&pair.sides[OLD].path, &Fact::Strict)
                            && self.fits_catch_all(old, &new.variants[at]));
                    let claim = member.claim(&pair.sides[OLD]).filter(|_| !is_untagged);
                    let message = format!("`{holder}` gained the {noun} `{}`", member.name);
                    let finding = Finding::new(added, &member.at, message);
                    // Older builds may then misread any variant, which the finding on the tag says.
                    if is_repacked {
                        finding.claiming(claim)
                    } else {
                        finding.addition(is_ignored, claim)
                    }
                }
            };
            self.lone(pair, NEW, &member.at, finding);
        }
        is_explained
    }

    /// A catch-all has no payload, and only an internal tag lets a reader pass over one.
    fn fits_catch_all(&self, old: &Enum, variant: &Variant) -> bool {
        variant.payload.style == Style::Unit
            || (matches!(old.tagging, Tagging::Internal(_))
                && self.codec().layout() == Layout::Maps)
    }

    fn payloads(&mut self, mut pair: Pair<'a>, tagging: &Tagging, is_untagged: bool) {
        static NO_KEYS: Payload =
            Payload { style: Style::Named, fields: Vec::new(), strict: false };
        let is_unit = pair
            .sides
            .each_ref()
            .map(|at| at.payload().is_some_and(|payload| payload.style == Style::Unit));
        if self.codec().is_flat() || is_unit == [false; 2] {
            return self.queue.push_back(pair);
        }
        let Some(side) = is_unit.iter().position(|it| *it).filter(|_| is_unit != [true; 2]) else {
            return;
        };
        pair.sides[side].node = match tagging {
            _ if is_untagged => Node::Type(&Type::Unit),
            Tagging::Internal(_) => Node::Payload(&NO_KEYS),
            _ => return self.mismatch(&pair),
        };
        self.queue.push_back(pair);
    }

    /// A reader takes the first untagged variant that fits, so one may catch another's values.
    fn untagged_order(
        &mut self,
        pair: &Pair<'a>,
        enums: [&'a Enum; 2],
        lists: [&[Member<'a>]; 2],
        matching: &Matching,
    ) {
        let untagged = || (0..lists[NEW].len()).filter(|at| enums[NEW].variants[*at].untagged);
        let former = |at: usize| {
            matching.pairs.iter().find(|[_, after]| *after == at).map(|[before, _]| *before)
        };
        for (later, was) in untagged().filter_map(|at| Some((at, former(at)?))) {
            for earlier in untagged().take_while(|at| *at < later) {
                let catches = |reader: (usize, usize), writer: (usize, usize)| {
                    overlap::may_accept(
                        (self.schemas[reader.0], &lists[reader.0][reader.1].at),
                        (self.schemas[writer.0], &lists[writer.0][writer.1].at),
                    )
                };
                let is_new_catch = match former(earlier) {
                    Some(before) if before < was => {
                        catches((NEW, earlier), (OLD, was)) && !catches((OLD, before), (OLD, was))
                    }
                    Some(_) => {
                        catches((NEW, earlier), (OLD, was)) || catches((OLD, was), (NEW, earlier))
                    }
                    None => catches((NEW, earlier), (OLD, was)),
                };
                if is_new_catch {
                    let (first, second) = (&lists[NEW][earlier], &lists[NEW][later]);
                    let message = format!(
                        "`{}` is tried before `{}`, and one can take the other's values",
                        first.at.path, second.name
                    );
                    let inner = self.inside(pair, [lists[OLD][was].at.clone(), first.at.clone()]);
                    self.report(&inner, Finding::new(Rule::VariantShadowed, &first.at, message));
                }
            }
        }
    }

    /// Whether one side is an enum that is sent just as the other's `bool` or `Option` is.
    pub(super) fn enum_and_tag(&mut self, pair: &Pair<'a>) -> bool {
        let (side, choice, other) = match (pair.sides[OLD].node, pair.sides[NEW].node) {
            (Node::Enum(choice), Node::Type(other)) => (OLD, choice, other),
            (Node::Type(other), Node::Enum(choice)) => (NEW, choice, other),
            _ => return false,
        };
        let variants = members(&pair.sides[side], choice);
        let is_numbered = variants.iter().zip(0..).all(|(it, number)| {
            it.keys == netfmt_schema::Keys::both(Key::Number(number)) && it.cfg.is_none()
        });
        let payloads: [&Type; 2] = match other {
            Type::Scalar(Scalar::Bool) => [&Type::Unit, &Type::Unit],
            Type::Option(inner) => [&Type::Unit, inner],
            _ => return false,
        };
        if variants.len() != 2
            || !is_numbered
            || tag_form(self.codec(), choice, Some(1)) != Form::Fixed(8)
        {
            return false;
        }
        for (variant, ty) in variants.into_iter().zip(payloads) {
            let mut sides = [pair.sides[1 - side].part(ty), pair.sides[1 - side].part(ty)];
            sides[side] = variant.at;
            self.descend(pair, sides);
        }
        true
    }
}

/// The one key that an enum sends, if it has a `tag` and no variant has content.
fn lone_tag(codec: Codec, choice: &Enum) -> Option<&String> {
    let (Tagging::Internal(tag) | Tagging::Adjacent(tag, _)) = &choice.tagging else { return None };
    let is_bare = choice.variants.iter().all(|it| it.payload.style == Style::Unit);
    (is_bare && codec.layout() == Layout::Maps).then_some(tag)
}

fn has_catch_all(choice: &Enum) -> bool {
    choice.variants.iter().any(|variant| variant.catch_all)
}

pub(super) fn retired(at: &At<'_>, number: &str) -> Finding {
    Finding::new(
        Rule::NumberReused,
        at,
        format!("`{}` takes the number {number}, which was retired", at.path),
    )
}
