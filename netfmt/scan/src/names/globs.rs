//! What glob imports bring into a module.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::lookup::{Binding, Use, covers_every_build, uncovered};
use super::{DeclId, Foreign, ModId, Namespace, Res, World};
use crate::cfg::Cond;
use crate::error::Result;

/// Everything that a module's globs open, directly or not.
#[derive(Default)]
pub(super) struct Reach {
    /// With the module itself.
    pub(super) modules: FxHashSet<ModId>,
    /// Other crates' modules, any of which may hold a name that is otherwise unknown.
    pub(super) foreign: Vec<Foreign>,
    has_flaws: bool,
}

impl World<'_> {
    /// The modules that a glob opens. One that cannot be resolved opens none.
    fn glob_targets(&self, glob: &Use) -> Vec<Res> {
        if let Some(targets) = &*glob.targets.borrow() {
            return targets.clone();
        }
        let (interruptions, is_nested) = (self.interruptions.get(), glob.busy[0].get());
        let targets: Vec<Res> =
            self.follow(glob, Namespace::Type).into_iter().flatten().map(|(_, res)| res).collect();
        if !is_nested {
            // Globs may need one another. A few tries settle that, and keep a tangle from taking forever.
            glob.tries.set(glob.tries.get() + 1);
            if !targets.is_empty()
                || interruptions == self.interruptions.get()
                || glob.tries.get() > 3
            {
                glob.targets.replace(Some(targets.clone()));
            }
        }
        targets
    }

    pub(super) fn reach(&self, module: ModId) -> Rc<Reach> {
        let slot = &self.module(module).reach;
        if let Some(reach) = slot.get() {
            return reach.clone();
        }
        let interruptions = self.interruptions.get();
        let mut search = Search::new(self, "", Namespace::Type);
        // With no name to seek, nothing can fail.
        let _ = search.open(module, &Cond::TRUE);
        let modules: FxHashSet<ModId> = search.seen.into_iter().map(|(id, _)| id).collect();
        modules
            .iter()
            .filter(|id| **id != module)
            .for_each(|id| self.trace.open(&self.module(*id).file));
        let reach = Rc::new(Reach {
            has_flaws: modules.iter().any(|id| self.has_flaws(*id)),
            modules,
            foreign: search.foreign,
        });
        if interruptions == self.interruptions.get() || self.is_at_rest() {
            slot.get_or_init(|| reach).clone()
        } else {
            reach
        }
    }

    /// What the globs of `module` give `name`, in the builds where `exists` holds.
    pub(super) fn through_globs(
        &self,
        module: ModId,
        name: &str,
        ns: Namespace,
        exists: &Cond,
    ) -> Result<Vec<Binding>> {
        // Most names that get this far are variables or in the prelude, and no module has them.
        let is_offered = |reach: &Rc<Reach>| {
            reach.has_flaws
                || self
                    .providing
                    .borrow()
                    .get(name)
                    .is_some_and(|all| all.iter().any(|id| reach.modules.contains(id)))
        };
        if !self.module(module).reach.get().is_none_or(is_offered) {
            return Ok(Vec::new());
        }
        let mut search = Search::new(self, name, ns);
        search.open(module, exists)?;
        if search.found.is_empty() && self.is_at_rest() {
            self.reach(module);
        }
        Ok(search.found)
    }

    /// The names that `module` declares or imports, and those that its globs open.
    pub(crate) fn visible_names(&self, module: ModId) -> Vec<String> {
        let reach = self.reach(module);
        reach.modules.iter().for_each(|id| self.trace.listed(&self.module(*id).file));
        let mut names: Vec<String> =
            reach.modules.iter().flat_map(|id| self.declared_names(*id)).collect();
        names.sort();
        names.dedup();
        names
    }

    /// What `module` declares as `name`, or hands on with a `pub use`.
    pub(crate) fn offered(&self, module: ModId, name: &str) -> Result<Vec<DeclId>> {
        let offered =
            self.lookup(module, name, Namespace::Type)?.into_iter().filter_map(|binding| {
                match binding.res {
                    Res::Decl(id)
                        if self.decl(id).module == module || binding.within != Some(module) =>
                    {
                        Some(id)
                    }
                    _ => None,
                }
            });
        Ok(offered.collect())
    }
}

/// A walk along globs, in which a module's own names hide those of the globs inside it.
struct Search<'w, 't> {
    world: &'w World<'t>,
    name: &'w str,
    ns: Namespace,
    seen: FxHashSet<(ModId, Option<ModId>)>,
    found: Vec<Binding>,
    foreign: Vec<Foreign>,
}

impl<'w, 't> Search<'w, 't> {
    fn new(world: &'w World<'t>, name: &'w str, ns: Namespace) -> Self {
        Self { world, name, ns, seen: FxHashSet::default(), found: Vec::new(), foreign: Vec::new() }
    }

    fn open(&mut self, start: ModId, exists: &Cond) -> Result<()> {
        let world = self.world;
        let can_see = |viewer: Option<ModId>, within: Option<ModId>| {
            within.is_none_or(|within| {
                viewer.is_some_and(|viewer| world.ancestors(viewer).any(|id| id == within))
            })
        };
        // `viewer` is the innermost module around every module on the way, if they share a crate.
        // `first` is how private the first glob was, which is how private its finds are.
        let mut waiting = vec![(start, Some(start), exists.clone(), None)];
        while let Some((module, viewer, exists, first)) = waiting.pop() {
            if !self.seen.insert((module, viewer)) {
                continue;
            }
            world.expand(module);
            world.index(module);
            let inner_viewer = viewer.and_then(|viewer| {
                world.ancestors(viewer).find(|id| world.ancestors(module).any(|it| it == *id))
            });
            let globs = world.globs_of(module);
            for glob in globs {
                let decl = world.decl(glob.decl);
                let within = world.visibility(decl);
                if !can_see(viewer, within) {
                    continue;
                }
                let (exists, first) = (exists.and(&decl.exists), first.unwrap_or(within));
                for target in world.glob_targets(&glob) {
                    match target {
                        // Most modules behind a glob only import the name, privately.
                        Res::Module(target)
                            if !self.name.is_empty()
                                && !world.may_offer(target, self.name, |within| {
                                    can_see(inner_viewer, within)
                                }) => {}
                        Res::Module(target) => {
                            let declared = if self.name.is_empty() {
                                vec![]
                            } else {
                                world.declared(target, self.name, self.ns)?
                            };
                            if !covers_every_build(&declared) {
                                waiting.push((
                                    target,
                                    inner_viewer,
                                    exists.and(&uncovered(&declared)),
                                    Some(first),
                                ));
                            }
                            let visible = declared
                                .into_iter()
                                .filter(|binding| can_see(inner_viewer, binding.within));
                            self.found.extend(visible.map(
                                |Binding { res, exists: own, within }| Binding {
                                    res,
                                    exists: exists.and(&own),
                                    within: first.or(within),
                                },
                            ));
                        }
                        Res::Foreign(foreign) => self.foreign.push(foreign),
                        Res::Decl(_) => {}
                    }
                }
            }
        }
        Ok(())
    }
}
