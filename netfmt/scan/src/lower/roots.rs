//! Where a format starts: the config's roots, and the annotated items.

use std::collections::{BTreeMap, BTreeSet};

use netfmt_schema::{Codec, Origin, Root, Schema, Type};

use super::derives::Family;
use super::targets::{Role, Target, find};
use super::{Lowerer, Mode, Subject, version};
use crate::corrections::Correction;
use crate::error::{Error, Result};
use crate::names::{Decl, ModId};
use crate::request::{Request, Setting};
use crate::text::EntryKind;
use crate::types::Ty;

/// A root before it is lowered.
struct Start<'w> {
    target: Target<'w>,
    origin: Origin,
    selector: String,
    setting: Option<Setting>,
}

impl<'w> Lowerer<'w, '_> {
    pub(super) fn schema(&mut self, request: &Request) -> Schema {
        let (mut starts, mut selectors) = (Vec::new(), BTreeSet::new());
        for setting in &request.roots {
            let selector: String = setting.text.split_whitespace().collect();
            let found = self.listed(setting, &selector);
            starts.extend(self.keep(found).unwrap_or_default());
            selectors.insert(selector);
        }
        let annotated = self.annotated(request, &mut selectors);
        starts.extend(self.keep(annotated).unwrap_or_default());
        if starts.is_empty() && self.errors.is_empty() {
            let help =
                "derive `netfmt::Wire` for the types that are sent, or name them under `roots`"
                    .to_owned();
            self.errors.push(Error::new("the protocol has nothing in it").help(help));
        }
        self.root_packages = starts
            .iter()
            .filter_map(|start| self.world.package_of(self.decl_of(&start.target)?.module))
            .collect();
        self.root_packages.dedup_by_key(|package| &package.folder);
        let frozen: Vec<_> = request
            .frozen
            .iter()
            .filter_map(|setting| self.keep(self.listed(setting, "frozen")))
            .flatten()
            .collect();
        self.frozen.extend(
            frozen
                .iter()
                .filter_map(|start| self.decl_of(&start.target))
                .map(|decl| decl.id)
                .collect::<Vec<_>>(),
        );

        // A generic or frozen type is a root only if nothing else reaches it.
        let is_open = |start: &Start<'_>| {
            start.origin == Origin::Found
                && matches!(&start.target, Target::Type(Ty::Own(_, args)) if !args.is_empty())
        };
        let (late, early): (Vec<_>, Vec<_>) = starts.into_iter().partition(is_open);
        let mut roots: Vec<Root> = early.into_iter().filter_map(|start| self.root(start)).collect();
        self.drain();
        let reached: BTreeSet<_> =
            self.slots.iter().filter_map(|slot| slot.subject.decl()).collect();
        for start in late.into_iter().chain(frozen) {
            if self.decl_of(&start.target).is_none_or(|decl| !reached.contains(&decl.id)) {
                roots.extend(self.root(start));
            }
        }
        self.drain();
        let mut codec_series = self.codec_series();

        if let (Codec::Bitcode, Ok(series)) = (request.codec, &mut codec_series) {
            let mut subjects = self.slots.iter().map(|slot| &slot.subject);
            let is_own = subjects.any(|it| matches!(it, Subject::Data(_, Family::Bitcode)));
            series
                .insert(Schema::BITCODE_TRAITS.into(), if is_own { "own" } else { "serde" }.into());
        }
        let items = self.name_items(&mut roots);
        Schema {
            codec: request.codec,
            codec_series: self.keep(codec_series).unwrap_or_default(),
            selectors,
            roots,
            items,
        }
    }

    fn decl_of(&self, target: &Target<'w>) -> Option<&'w Decl> {
        match target {
            Target::Type(Ty::Own(id, _)) => Some(self.world.decl(*id)),
            Target::Code(decl, _) => Some(decl),
            _ => None,
        }
    }

    fn listed(&self, setting: &Setting, selector: &str) -> Result<Vec<Start<'w>>> {
        let start = |target, origin| Start {
            target,
            origin,
            selector: selector.to_owned(),
            setting: Some(setting.clone()),
        };
        let role = if selector == "frozen" { Role::Frozen } else { Role::Root };
        let Some(module) =
            setting.text.trim().strip_suffix('*').and_then(|text| text.trim().strip_suffix("::"))
        else {
            return Ok(find(self.world, setting, role)?
                .into_iter()
                .map(|target| start(target, Origin::Listed))
                .collect());
        };
        let mut starts = Vec::new();
        for target in
            find(self.world, &Setting { text: module.to_owned(), ..setting.clone() }, role)?
        {
            if let Target::Module(module) = target {
                starts.extend(
                    self.sendable_in(module)?
                        .into_iter()
                        .map(|ty| start(Target::Type(ty), Origin::Found)),
                );
            }
        }
        if starts.is_empty() {
            let message = format!(
                "the {role} `{}` takes nothing: it is not a module with a type that {} can send",
                setting.text, self.world.codec
            );
            return Err(Error::new(message).at(setting.place.clone()));
        }
        Ok(starts)
    }

    /// The types that a glob root takes.
    fn sendable_in(&self, module: ModId) -> Result<Vec<Ty>> {
        let world = self.world;
        let hides_types = |gap: &crate::names::Gap| {
            gap.is_whole
                || ["struct", "enum", "derive"].iter().any(|word| gap.text().contains(word))
        };
        let names = world.visible_names(module);
        if let Some(gap) = world.gaps(module).into_iter().find(hides_types) {
            return Err(gap.error);
        }
        let mut found = Vec::new();
        for name in names {
            for decl in world.offered(module, &name)?.into_iter().map(|id| world.decl(id)) {
                if decl.kind().is_data() {
                    decl.item()?;
                } else if decl.kind() != EntryKind::Alias {
                    continue;
                }
                let ty = world.instantiate(decl, Vec::new())?;
                let is_new = decl.kind().is_data()
                    || (ty.parts().next().is_some()
                        && !ty.any(&mut |it| matches!(it, Ty::Param(_))));
                if is_new && self.family_for(&ty)?.is_some() {
                    found.push(ty);
                }
            }
        }
        Ok(found)
    }

    /// The traits that send a root: the codec's own before serde's, and derived before hand-written.
    fn family_for(&self, ty: &Ty) -> Result<Option<Family>> {
        let Ty::Own(id, _) = ty else { return Ok(None) };
        let families = Family::asked_for(self.world);
        for family in families {
            if family.derives(self.world, self.world.decl(*id))?.sides != [None; 2] {
                return Ok(Some(*family));
            }
        }
        families
            .iter()
            .find_map(|family| {
                family.sends(self.world, ty).map(|sends| sends.then_some(*family)).transpose()
            })
            .transpose()
    }

    /// Everything marked `agreed`; and under `wire` with no roots, everything that derives `Wire`.
    fn annotated(
        &mut self,
        request: &Request,
        selectors: &mut BTreeSet<String>,
    ) -> Result<Vec<Start<'w>>> {
        let world = self.world;
        let takes_derives = request.codec == Codec::Wire && request.roots.is_empty();
        let mut packages = request
            .packages
            .iter()
            .map(|setting| version::package(world, setting))
            .collect::<Result<Vec<_>>>()?;
        if packages.is_empty()
            && (takes_derives || world.packages.mentioning("netfmt").next().is_some())
        {
            packages = world.packages.members()?;
            packages.retain(|package| takes_derives || package.dependency("netfmt").is_some());
        }
        let mut starts = Vec::new();
        for package in packages {
            let selector = format!(
                "Wire in {}",
                if request.packages.is_empty() { "every package" } else { &package.name }
            );
            let targets = world.packages.targets(package);
            for module in targets
                .iter()
                .flat_map(|target| world.all_modules(world.load_crate(package, target)))
            {
                world.require_readable(&[*module], &["agreed"])?;
                if takes_derives {
                    world.require_readable(&[*module], &["Wire"])?;
                }
                for decl in world.known_decls(*module) {
                    starts.extend(self.agreed(decl)?);
                    if takes_derives
                        && decl.kind().is_data()
                        && decl.attr_text().contains("derive")
                        && Family::Wire.derives(world, decl)?.sides[0].is_some()
                    {
                        let target = Target::Type(world.instantiate(decl, Vec::new())?);
                        starts.push(Start {
                            target,
                            origin: Origin::Found,
                            selector: selector.clone(),
                            setting: None,
                        });
                    }
                }
            }
            selectors.extend(takes_derives.then_some(selector));
        }
        Ok(starts)
    }

    fn agreed(&mut self, decl: &'w Decl) -> Result<Vec<Start<'w>>> {
        let world = self.world;
        if !decl.text().contains("agreed") {
            return Ok(Vec::new());
        }
        if let Some((_, meta)) = decl.attrs()?.named("agreed").next() {
            let arguments = meta.require_list().map(|list| list.tokens.clone()).unwrap_or_default();
            let agreed = netfmt_syntax::check_agreed(arguments, decl.item()?)
                .map_err(|error| decl.error(error))?;
            let all = [vec![decl], self.constants_in(decl)?].concat();
            self.frozen.extend(all.iter().filter(|_| agreed.frozen).map(|it| it.id));
            let start = |decl| {
                Ok(Start {
                    target: Target::Code(decl, self.scope_of(decl)?),
                    origin: Origin::Found,
                    selector: "agreed".into(),
                    setting: None,
                })
            };
            return all.into_iter().map(start).collect();
        }
        let members = if matches!(decl.kind(), EntryKind::Impl | EntryKind::Trait) {
            world.members(decl.id)?
        } else {
            &[]
        };
        Ok(members
            .iter()
            .map(|id| self.agreed(world.decl(*id)))
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect())
    }

    /// Those of an impl or module, at any depth, that have a value.
    fn constants_in(&self, holder: &'w Decl) -> Result<Vec<&'w Decl>> {
        let world = self.world;
        let members: Vec<&Decl> = match holder.kind() {
            _ if !world.request.has(Correction::AgreedConstants) => Vec::new(),
            EntryKind::Impl => world.members(holder.id)?.iter().map(|id| world.decl(*id)).collect(),
            EntryKind::Mod => {
                world.submodules(holder).iter().flat_map(|(_, id)| world.all_decls(*id)).collect()
            }
            _ => Vec::new(),
        };
        let mut found = Vec::new();
        for member in members {
            let is_constant = matches!(member.kind(), EntryKind::Const | EntryKind::Static)
                && member.name() != "_";
            if is_constant && world.constant(member, &self.scope_of(member)?).is_ok() {
                found.push(member);
            }
            found.extend(self.constants_in(member)?);
        }
        Ok(found)
    }

    fn root(&mut self, Start { target, origin, selector, setting }: Start<'w>) -> Option<Root> {
        self.site = setting.as_ref().and_then(|setting| setting.place.clone());
        let name = setting.map(|setting| setting.text).unwrap_or_default();
        let ty = match &target {
            Target::Code(decl, _) => Ok(self.named(Subject::Code(decl.id))),
            Target::Type(ty) => self.root_type(ty),
            Target::Module(_) => Err(Error::new(format!("the root `{name}` is a module"))
                .help(format!("write `{name}::*` to take its types"))),
        };
        let place = self.decl_of(&target).and_then(Decl::place).or_else(|| self.site.clone());
        Some(Root { name, ty: self.keep(ty)?, origin, selector, place })
    }

    fn root_type(&mut self, ty: &Ty) -> Result<Type> {
        let world = self.world;
        let mut families = Vec::new();
        ty.any(&mut |part| {
            families.push(self.family_for(part));
            false
        });
        let family = families.into_iter().find_map(Result::transpose).transpose()?;
        // A type that a macro makes together with its own encoder, such as a table of message numbers.
        if let (None, Ty::Own(id, _)) = (family, ty)
            && let Some(call) = world.decl(*id).made_by
        {
            let made =
                world.all_decls(world.decl(*id).module).filter(|it| it.made_by == Some(call));
            let code = made
                .filter(|it| {
                    matches!(it.kind(), EntryKind::Impl | EntryKind::Fn | EntryKind::Const)
                })
                .map(|it| self.code_name(it.id));
            let code: Vec<_> = code.collect();
            if !code.is_empty() {
                return Ok(Type::Coded { code, over: Vec::new() });
            }
        }
        let fallback = *Family::asked_for(world).last().unwrap_or(&Family::Serde);
        self.in_mode(Mode { family: family.unwrap_or(fallback), is_coded: false }, |this| {
            this.lower(ty)
        })
    }

    /// The series of the codec's packages: as the roots' packages have them, else as any package does.
    fn codec_series(&self) -> Result<BTreeMap<String, String>> {
        let packages = &self.world.packages;
        let mut found = BTreeMap::new();
        for name in self.world.codec.packages() {
            self.world.trace.package(name);
            let mut users: Vec<_> = self
                .root_packages
                .iter()
                .copied()
                .filter(|it| it.dependency(name).is_some())
                .collect();
            if users.is_empty() {
                users.extend(packages.mentioning(name).flatten());
            }
            let series =
                users.iter().filter_map(|user| Some(packages.series(user, user.dependency(name)?)));
            let series: BTreeSet<String> = series.collect::<Result<_>>()?;
            let series: Vec<String> =
                series.into_iter().filter(|series| !series.is_empty()).collect();
            found.extend((!series.is_empty()).then(|| ((*name).to_owned(), series.join(" "))));
        }
        Ok(found)
    }
}
