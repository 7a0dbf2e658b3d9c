//! Walks two formats side by side from their roots. Names play no part in the pairing of types, so
//! renaming, wrapping or inlining one is judged by the bytes alone.

mod enums;
mod fields;
mod flags;
mod members;
mod node;
mod objects;
mod overlap;
mod roots;
mod rows;
mod types;
mod unseen;
mod widths;

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use netfmt_schema::{Codec, Digest, Fact, History, Name, Place, Schema, Type};
use node::At;
use widths::Widths;

use crate::{Additions, Change, Claim, Path, Rule, Verdict};

const OLD: usize = 0;
const NEW: usize = 1;

#[derive(Clone, Debug)]
pub struct Comparison {
    /// The worst first.
    pub changes: Vec<Change>,
    /// What the new format has to remember, if the version stays.
    pub history: History,
}

/// Compares `old`, and the earlier builds that `history` tells of, with `new`.
pub fn compare(old: &Schema, history: &History, new: &Schema, additions: Additions) -> Comparison {
    if old.to_string() == new.to_string() {
        return Comparison { changes: Vec::new(), history: history.clone() };
    }
    let widths = [old, new].map(Widths::of);
    let mut walk = Walk::new([old, new], &widths, history, additions);
    walk.schemas();
    let Walk { mut changes, carried, .. } = walk;
    changes.sort_by(|a, b| (b.verdict, &a.place).cmp(&(a.verdict, &b.place)));
    Comparison { changes, history: carried }
}

/// How a pair was reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Context {
    is_frozen: bool,
    /// Through hand-written code, which may not send what it names.
    is_coded: bool,
    /// The step at which one type took another's place. Breaks inside are that step's fault.
    blamed: Option<usize>,
}

/// Two things that are sent in the same position.
#[derive(Clone)]
struct Pair<'a> {
    sides: [At<'a>; 2],
    context: Context,
    /// The last step on the way here.
    step: usize,
}

/// A link in the chain from a root to a pair.
struct Step<'a> {
    sides: [At<'a>; 2],
    before: Option<usize>,
}

struct Walk<'a> {
    schemas: [&'a Schema; 2],
    widths: &'a [Widths<'a>; 2],
    history: &'a History,
    additions: Additions,
    /// Breadth first, so that each finding has its shortest route and no chain needs a deep stack.
    queue: VecDeque<Pair<'a>>,
    seen: HashSet<([usize; 2], Context)>,
    steps: Vec<Step<'a>>,
    paired: BTreeSet<[&'a Name; 2]>,
    /// The old items that have been compared other than through hand-written code.
    judged: HashSet<&'a Name>,
    changes: Vec<Change>,
    positions: HashMap<(Rule, Path), usize>,
    carried: History,
}

/// A change before its context has had its say.
struct Finding {
    change: Change,
    /// For an addition: whether older builds ignore it.
    is_ignored: Option<bool>,
}

impl Finding {
    fn new(rule: Rule, at: &At<'_>, message: String) -> Self {
        let change =
            Change { place: at.place.cloned(), ..Change::new(rule, at.path.clone(), message) };
        Self { change, is_ignored: None }
    }

    fn label(mut self, label: impl Into<String>) -> Self {
        self.change.label = label.into();
        self
    }

    fn note(mut self, note: impl Into<Option<String>>) -> Self {
        self.change.notes.extend(note.into());
        self
    }

    fn place(mut self, place: Option<&Place>) -> Self {
        self.change.place = place.cloned();
        self
    }

    /// What it was and what it is, for an acceptance to name.
    fn between(mut self, old: impl ToString, new: impl ToString) -> Self {
        self.change.hashes = [old.to_string(), new.to_string()].map(|text| Digest::of(&text));
        self
    }

    fn claiming(mut self, claim: Option<Claim>) -> Self {
        self.change.claim = claim;
        self
    }

    fn addition(mut self, is_ignored: bool, claim: Option<Claim>) -> Self {
        self.is_ignored = Some(is_ignored);
        self.change.message += match is_ignored {
            true => ", which older builds ignore",
            false => "; older builds refuse a message that uses it",
        };
        self.claiming(claim)
    }
}

impl<'a> Walk<'a> {
    fn new(
        schemas: [&'a Schema; 2],
        widths: &'a [Widths<'a>; 2],
        history: &'a History,
        additions: Additions,
    ) -> Self {
        let (queue, seen, steps, paired, judged, changes, positions, carried) = Default::default();
        Self {
            schemas,
            widths,
            history,
            additions,
            queue,
            seen,
            steps,
            paired,
            judged,
            changes,
            positions,
            carried,
        }
    }

    fn codec(&self) -> Codec {
        self.schemas[NEW].codec
    }

    /// Queues `sides`, which lie inside `outer`.
    fn descend(&mut self, outer: &Pair<'a>, sides: [At<'a>; 2]) {
        let pair = self.inside(outer, sides);
        self.queue.push_back(pair);
    }

    fn inside(&mut self, outer: &Pair<'a>, mut sides: [At<'a>; 2]) -> Pair<'a> {
        // The types that netfmt describes itself have no place of their own.
        sides[NEW].place = sides[NEW].place.or(outer.sides[NEW].place);
        self.steps.push(Step { sides: sides.clone(), before: Some(outer.step) });
        let context =
            Context { is_frozen: outer.context.is_frozen || sides[OLD].is_frozen, ..outer.context };
        Pair { sides, context, step: self.steps.len() - 1 }
    }

    fn drain(&mut self) {
        while let Some(pair) = self.queue.pop_front() {
            self.visit(pair);
        }
    }

    fn facts(&self, old: &Path) -> impl Iterator<Item = &'a Fact> + use<'a> {
        let facts = (!self.history.is_empty()).then(|| self.history.get(&old.to_string()));
        facts.flatten().into_iter().flatten()
    }

    fn was(&self, old: &Path, fact: &Fact) -> bool {
        self.facts(old).any(|known| known == fact)
    }

    fn remember(&mut self, new: &Path, facts: impl IntoIterator<Item = Fact>) {
        for fact in facts {
            self.carried.entry(new.to_string()).or_default().insert(fact);
        }
    }

    fn carry(&mut self, [old, new]: &[At<'a>; 2]) {
        self.remember(&new.path, self.facts(&old.path).cloned());
    }

    fn report(&mut self, pair: &Pair<'a>, Finding { mut change, is_ignored }: Finding) {
        let (context, mut step) = (pair.context, pair.step);
        let limit = match (is_ignored, self.additions) {
            (Some(_), Additions::None) => {
                Some("`allow-additions` is \"none\", so every addition needs a bump")
            }
            (Some(false), _) if context.is_frozen => {
                Some("it is inside a frozen item, which every version has to read")
            }
            (Some(false), Additions::Ignored) => {
                Some("`allow-additions = \"all\"` in the config would allow this with no bump")
            }
            _ => None,
        };
        if let Some(limit) = limit {
            change.verdict = Verdict::Breaking;
            change.notes.push(limit.to_owned());
        }
        let is_allowed_with_bump =
            is_ignored == Some(true) || change.rule == Rule::ProtectionRemoved;
        change.is_frozen =
            context.is_frozen && change.verdict > Verdict::Compatible && !is_allowed_with_bump;
        if let Some(blamed) = context.blamed.filter(|_| change.rule.verdict() == Verdict::Breaking)
        {
            let cause = std::mem::take(&mut change.message);
            let is_here = change.item == self.steps[blamed].sides[NEW].path
                && change.rule == Rule::FieldTypeChanged;
            let retyped =
                types::retyped(&self.steps[blamed].sides).note((!is_here).then_some(cause));
            change = Change { is_frozen: change.is_frozen, ..retyped.change };
            change.route = self.route(step);
            step = blamed;
        } else {
            change.route = self.route(step);
        }
        if context.is_coded && change.verdict == Verdict::Breaking {
            change.verdict = Verdict::Review;
            change.notes.push(
                "hand-written code names it, and netfmt cannot tell whether that code sends it"
                    .into(),
            );
        }
        change.place = change.place.or_else(|| pair.sides[NEW].place.cloned());
        let root = self.chain(step).last().map(|root| root.sides.each_ref().map(At::ty));
        change.roots = root.and_then(|[old, new]| Some([old?, new?].map(Type::clone)));
        self.add(change);
    }

    fn chain(&self, step: usize) -> impl Iterator<Item = &Step<'a>> {
        std::iter::successors(self.steps.get(step), |step| self.steps.get(step.before?))
    }

    fn route(&self, step: usize) -> Vec<[Path; 2]> {
        let mut route: Vec<_> =
            self.chain(step).map(|step| step.sides.each_ref().map(|at| at.path.clone())).collect();
        route.reverse();
        route.dedup();
        route
    }

    /// Keeps one change for each rule and item: the worst, by the shortest route.
    fn add(&mut self, change: Change) {
        let at =
            *self.positions.entry((change.rule, change.item.clone())).or_insert(self.changes.len());
        match self.changes.get_mut(at) {
            Some(known)
                if (change.verdict, change.is_frozen) > (known.verdict, known.is_frozen) =>
            {
                *known = change
            }
            Some(known)
                if known.verdict == Verdict::Review
                    && change.verdict == Verdict::Review
                    && known.hashes != change.hashes =>
            {
                // An acceptance has to name all that it lets through.
                known.hashes = [OLD, NEW].map(|side| {
                    Digest::of(&format!("{}{}", known.hashes[side], change.hashes[side]))
                });
            }
            Some(_) => {}
            None => self.changes.push(change),
        }
    }
}
