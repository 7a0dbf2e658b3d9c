//! Pairs the roots of two formats, and judges what is not inside any one of them.

use std::collections::{BTreeSet, HashMap};

use netfmt_schema::{Codec, Fact, Name, Origin, Root, Type};

use super::node::{At, Node};
use super::{Context, Finding, NEW, OLD, Pair, Step, Walk};
use crate::{Change, Path, Rule, Verdict};

/// How many pairs of leftover roots are tried as renames, beyond those with like definitions.
const MAX_TRIALS: usize = 4096;

fn start(root: &Root) -> At<'_> {
    At {
        node: Node::Type(&root.ty),
        path: Path::item(&root.name),
        place: root.place.as_ref(),
        is_frozen: false,
    }
}

fn name_of(root: &Root) -> Option<&Name> {
    match &root.ty {
        Type::Named(name) => Some(name),
        _ => None,
    }
}

/// Where a root's former names are kept.
fn history_path(root: &Root) -> Path {
    Path::item(&format!("root {}", root.name))
}

impl<'a> Walk<'a> {
    pub(super) fn schemas(&mut self) {
        let [old, new] = self.schemas;
        let [before, after] = [old, new].map(|schema| match schema.codec {
            Codec::Bitcode if !schema.is_bitcode_derive() => "bitcode through serde".to_owned(),
            codec => codec.to_string(),
        });
        if before != after {
            let message = format!("the codec changed from {before} to {after}");
            let is_frozen = old.items.values().any(|item| item.frozen);
            return self.add(Change {
                is_frozen,
                ..Change::new(Rule::CodecChanged, Path::item("codec"), message)
            });
        }
        for (package, after) in &new.codec_series {
            let Some(before) = old.codec_series.get(package) else { continue };
            if after.split(' ').any(|series| !before.split(' ').any(|known| known == series)) {
                let message = format!("the crate `{package}` went from series {before} to {after}");
                let hashes = [before, after]
                    .map(|series| netfmt_schema::Digest::of(&format!("{package} {series}")));
                self.add(Change {
                    hashes,
                    ..Change::new(Rule::CodecUpgraded, Path::item(package), message)
                });
            }
        }
        self.roots();
        self.unfrozen();
        if self.changes.is_empty() {
            self.respelled();
        }
    }

    fn begin(&mut self, [old, new]: [&'a Root; 2]) -> Pair<'a> {
        let sides = [start(old), start(new)];
        self.steps.push(Step { sides: sides.clone(), before: None });
        Pair { sides, context: Context::default(), step: self.steps.len() - 1 }
    }

    fn pair_roots(&mut self, roots: [&'a Root; 2]) {
        let pair = self.begin(roots);
        self.queue.push_back(pair);
        let renamed = (roots[OLD].name != roots[NEW].name && roots[OLD].origin == Origin::Found)
            .then(|| Fact::Named(roots[OLD].name.clone()));
        self.remember(
            &history_path(roots[NEW]),
            self.facts(&history_path(roots[OLD])).cloned().chain(renamed),
        );
    }

    fn roots(&mut self) {
        let [old, new] = self.schemas.map(|schema| &schema.roots);
        let nested = self.schemas.map(netfmt_schema::Schema::nested);
        let is_nested = |side: usize, root: &Root| {
            root.origin == Origin::Found
                && name_of(root).is_some_and(|name| nested[side].contains(name))
        };
        let by_name: HashMap<&str, usize> =
            new.iter().enumerate().map(|(at, root)| (&*root.name, at)).collect();
        let namesake = |walk: &Self, root: &Root| {
            let listed = || {
                new.iter()
                    .position(|it| it.origin == Origin::Listed && it.selector == root.selector)
            };
            let former = || {
                walk.facts(&history_path(root)).find_map(|fact| {
                    if let Fact::Named(name) = fact { by_name.get(&**name) } else { None }
                })
            };
            let is_alone = old.iter().filter(|it| it.selector == root.selector).nth(1).is_none();
            (root.origin == Origin::Listed && is_alone)
                .then(listed)
                .flatten()
                .into_iter()
                .chain(by_name.get(&*root.name).copied())
                .take(1)
                .chain(former().copied())
                .collect::<Vec<_>>()
        };
        let mut is_paired = [vec![false; old.len()], vec![false; new.len()]];
        // The outermost go first, so that what is inside them is paired by where it is sent.
        for wants_nested in [false, true] {
            let walked = self.judged.clone();
            for (at, root) in
                old.iter().enumerate().filter(|(_, root)| is_nested(OLD, root) == wants_nested)
            {
                for other in namesake(self, root) {
                    if !(wants_nested
                        && is_nested(NEW, &new[other])
                        && name_of(root).is_some_and(|name| walked.contains(name))
                        && !self.is_agreed(root))
                    {
                        self.pair_roots([root, &new[other]]);
                        (is_paired[OLD][at], is_paired[NEW][other]) = (true, true);
                    }
                }
            }
            self.drain();
        }
        let left = |walk: &Self, side: usize, is_paired: &[bool]| -> Vec<&'a Root> {
            let roots = || walk.schemas[side].roots.iter().zip(is_paired);
            let covered = walk.schemas[side]
                .reach(roots().filter(|(_, is_paired)| **is_paired).map(|(root, _)| &root.ty));
            let is_inside = |root: &Root| {
                is_nested(side, root)
                    && !walk.is_agreed(root)
                    && name_of(root).is_some_and(|name| covered.contains(name))
            };
            roots()
                .filter(|(root, is_paired)| !**is_paired && !is_inside(root))
                .map(|(root, _)| root)
                .collect()
        };
        let (mut gone, mut come) =
            (left(self, OLD, &is_paired[OLD]), left(self, NEW, &is_paired[NEW]));
        self.renamed_roots(&mut gone, &mut come);
        let inner = [(OLD, &gone), (NEW, &come)].map(|(side, roots)| {
            let outer = roots.iter().filter(|root| !is_nested(side, root));
            self.schemas[side].reach(outer.map(|root| &root.ty))
        });
        let is_told = |side: usize, root: &Root| {
            is_nested(side, root) && name_of(root).is_some_and(|name| inner[side].contains(name))
        };
        gone.into_iter().filter(|root| !is_told(OLD, root)).for_each(|root| self.root_gone(root));
        for root in come.into_iter().filter(|root| !is_told(NEW, root)) {
            let message = format!("`{}` is new to the protocol", root.name);
            self.add(Finding::new(Rule::RootAdded, &start(root), message).change);
        }
    }

    fn is_agreed(&self, root: &Root) -> bool {
        root.selector == "agreed"
    }

    /// Pairs leftover roots that send the same, and takes them off the lists.
    fn renamed_roots(&mut self, gone: &mut Vec<&'a Root>, come: &mut Vec<&'a Root>) {
        let mut trials = MAX_TRIALS;
        gone.retain(|old| {
            let is_walked = |walk: &Self, new: &Root| {
                name_of(old).zip(name_of(new)).is_some_and(|(a, b)| walk.paired.contains(&[a, b]))
            };
            let fits = |new: &&'a Root| {
                trials = trials.saturating_sub(1);
                let mut trial =
                    Walk::new(self.schemas, self.widths, self.history, crate::Additions::All);
                if trials > 0 && self.is_agreed(old) == self.is_agreed(new) {
                    trial.pair_roots([old, new]);
                    trial.drain();
                }
                !trial.steps.is_empty()
                    && trial.changes.iter().all(|change| change.verdict <= Verdict::Compatible)
            };
            let Some(at) = come
                .iter()
                .position(|new| is_walked(self, new))
                .or_else(|| come.iter().position(fits))
            else {
                return true;
            };
            self.pair_roots([old, come.remove(at)]);
            self.drain();
            false
        });
        // One root in the config replaced by one other is the same root, whatever became of it.
        let listed = |roots: &[&Root]| {
            (0..roots.len()).filter(|at| roots[*at].origin == Origin::Listed).collect::<Vec<_>>()
        };
        if let ([old], [new]) = (&listed(gone)[..], &listed(come)[..]) {
            self.pair_roots([gone.remove(*old), come.remove(*new)]);
            self.drain();
        }
    }

    fn root_gone(&mut self, root: &Root) {
        let [old, new] = self.schemas;
        let still_there = name_of(root).and_then(|name| new.items.get(name));
        let (rule, message) = if self.is_agreed(root) {
            (Rule::ProtectionRemoved, format!("`{}` is no longer agreed on", root.name))
        } else if !new.selectors.contains(&root.selector) {
            (Rule::ProtectionRemoved, format!("`{}` is no longer a root", root.name))
        } else {
            (Rule::RootRemoved, format!("`{}` is gone from the protocol", root.name))
        };
        let is_frozen = rule == Rule::RootRemoved
            && name_of(root).and_then(|name| old.items.get(name)).is_some_and(|item| item.frozen);
        self.add(Change {
            is_frozen,
            place: still_there.and_then(|item| item.place.clone()),
            ..Change::new(rule, Path::item(&root.name), message)
        });
    }

    fn unfrozen(&mut self) {
        let [old, new] = self.schemas;
        let frozen: Vec<Type> = new
            .items
            .iter()
            .filter(|(_, item)| item.frozen)
            .map(|(name, _)| Type::Named(name.clone()))
            .collect();
        let frozen: BTreeSet<&Name> = new.reach(&frozen);
        for (name, _) in old.items.iter().filter(|(_, item)| item.frozen) {
            let heirs: Vec<&Name> =
                self.paired.iter().filter(|[was, _]| *was == name).map(|[_, heir]| *heir).collect();
            let thawed = heirs.iter().find(|heir| !frozen.contains(*heir));
            if (thawed.is_some() || heirs.is_empty())
                && !self.changes.iter().any(|change| {
                    change.item == Path::item(name) && change.rule == Rule::RootRemoved
                })
            {
                let name = thawed.copied().unwrap_or(name);
                let place = new.items.get(name).and_then(|item| item.place.clone());
                self.add(Change {
                    place,
                    ..Change::new(
                        Rule::ProtectionRemoved,
                        Path::item(name),
                        format!("`{name}` is no longer frozen"),
                    )
                });
            }
        }
    }

    /// The record's text differs, yet no rule has anything to say.
    fn respelled(&mut self) {
        let [old, new] = self.schemas;
        for (name, item) in &new.items {
            let before = old.items.get(name).map(|item| netfmt_schema::definition(name, item));
            if before.is_some_and(|before| before != netfmt_schema::definition(name, item)) {
                let message = format!(
                    "`{name}` is defined differently, and old and new builds still read each other"
                );
                self.add(Change {
                    place: item.place.clone(),
                    ..Change::new(Rule::Respelled, Path::item(name), message)
                });
            }
        }
        if self.changes.is_empty() {
            let message = "the protocol is described differently, and old and new builds still read each other".to_owned();
            self.add(Change::new(Rule::Respelled, Path::item("protocol"), message));
        }
    }
}
