//! Random edits to a program, about half of which change no bytes in most codecs.

use super::generate::{CONTAINER_ATTRS, DEFS, Generator, INTEGERS};
use super::model::{
    Attr, Body, DEQUE, Def, Derive, Field, Fields, Program, SET, Tagging, Ty, Variant,
};

impl Generator {
    /// Names the edit, or gives `None` if the one it drew does not apply.
    pub(super) fn edit(&mut self, program: &mut Program) -> Option<&'static str> {
        let at = self.random.usize(..DEFS);
        let def = &mut program.defs[at];
        let (edit, added) = match (self.random.u32(..16), &mut def.body) {
            (0, _) => ("respell", None),
            (1, _) if at > 0 => {
                def.name += "New";
                ("rename a type", None)
            }
            (2, _) if self.derive.is_serde() => {
                def.attr = def.attr.is_none().then(|| self.pick(&CONTAINER_ATTRS));
                ("change a type's attribute", None)
            }
            (3..10, Body::Enum(tagging, variants)) => {
                (self.edit_enum(at, tagging, variants)?, None)
            }
            (_, Body::Struct(fields)) => self.edit_fields(at, fields)?,
            (_, Body::Enum(_, variants)) => {
                let variant = self.random.usize(..variants.len());
                self.edit_fields(at, &mut variants[variant].fields)?
            }
        };
        program.defs.extend(added);
        Some(edit)
    }

    fn edit_enum(
        &mut self,
        at: usize,
        tagging: &mut Tagging,
        variants: &mut Vec<Variant>,
    ) -> Option<&'static str> {
        let [one, other] = [(); 2].map(|()| self.random.usize(..variants.len()));
        let is_bare = variants.iter().all(|it| it.fields.list.is_empty());
        let fresh = self.variant(at, variants.len() as u32, is_bare);
        Some(match self.random.u32(..11) {
            0..3 => {
                variants.push(fresh);
                "append a variant"
            }
            3 => {
                variants.insert(one, fresh);
                "insert a variant"
            }
            4 if variants.len() > 1 => {
                variants.remove(one);
                "remove a variant"
            }
            5 if one != other => {
                variants.swap(one, other);
                "swap two variants"
            }
            6 | 7 => {
                variants[one].name = variants[one].name.replace("Old", "New");
                variants[one].attr = self.pick(&[None, Some(Attr::KeepKey), Some(Attr::Alias)]);
                "rename a variant"
            }
            8 => {
                variants[one].value = self.pick(&[20, 200]);
                "renumber a variant"
            }
            9 => {
                *tagging = self.tagging();
                "change the tagging"
            }
            10 if self.derive.is_serde() => {
                variants[one].attr = Some(Attr::Skip);
                "skip a variant"
            }
            _ => return None,
        })
    }

    /// Also gives the definition that the edit adds, if any.
    fn edit_fields(
        &mut self,
        at: usize,
        fields: &mut Fields,
    ) -> Option<(&'static str, Option<Def>)> {
        let list = &mut fields.list;
        let choice = self.random.u32(..18);
        if choice < 2 {
            let mut field = self.field(at);
            if self.one_in(2) {
                field.ty = Ty::Of("Option", vec![self.plain()]);
            }
            list.insert(
                if self.one_in(2) { list.len() } else { self.random.usize(..=list.len()) },
                field,
            );
            return Some(("add a field", None));
        }
        let [one, other] = [self.random.choice(0..list.len())?, self.random.usize(..list.len())];
        let name = format!("Wrapper{}", self.number());
        let wrapper = |is_named, list, attr| {
            Some(Def { name, body: Body::Struct(Fields { is_named, list }), attr })
        };
        let wrapping = |ty, attr| Field { number: 0, name: "inner".into(), ty, attr };
        let is_generic = list[one..].iter().any(|field| field.ty.is_generic());
        let edit = match choice {
            2 => {
                list.remove(one);
                "remove a field"
            }
            3 if one != other => {
                list.swap(one, other);
                "swap two fields"
            }
            4 | 5 if fields.is_named => {
                list[one].name = list[one].name.replace("old", "new");
                list[one].attr =
                    list[one].attr.or(self.pick(&[None, Some(Attr::KeepKey), Some(Attr::Alias)]));
                "rename a field"
            }
            6 => {
                fields.is_named ^= true;
                "name or unname the fields"
            }
            7 | 8 => {
                list[one].attr = list[one].attr.is_none().then(|| self.attr());
                "change a field's attribute"
            }
            9 | 10 if !is_generic => {
                let inner =
                    wrapping(std::mem::replace(&mut list[one].ty, Ty::Def(DEFS, "u8")), None);
                let attr = self.one_in(2).then_some("transparent");
                return Some(("wrap a field", wrapper(self.one_in(2), vec![inner], attr)));
            }
            11 | 12 if !is_generic => {
                let group = list.split_off(one);
                list.push(wrapping(Ty::Def(DEFS, "u8"), self.one_in(2).then_some(Attr::Flatten)));
                return Some(("group fields", wrapper(fields.is_named, group, None)));
            }
            13.. => {
                self.retype(&mut list[one].ty);
                "change a field's type"
            }
            _ => return None,
        };
        Some((edit, None))
    }

    /// Puts a type that is much alike in place of `ty`, or of a part of it.
    fn retype(&mut self, ty: &mut Ty) {
        let (old, is_inside) = (ty.clone(), self.one_in(3));
        *ty = match (old, self.random.u32(..6)) {
            (Ty::Of(name @ ("Option" | "Vec"), mut parts), _) if is_inside => {
                self.retype(&mut parts[0]);
                Ty::Of(name, parts)
            }
            // borsh reads a `Box` only of what is `Clone`.
            (old, 0) if self.derive != Derive::Borsh => Ty::Of("Box", vec![old]),
            (old, 1) if self.one_in(2) => Ty::Of("Option", vec![old]),
            (old, 1) => Ty::Array(old.into(), 1),
            (Ty::Plain("std::net::Ipv4Addr"), _) => Ty::Array(Ty::Plain("u8").into(), 4),
            (Ty::Plain("std::num::NonZeroU16"), _) => Ty::Plain("u16"),
            // Other readers carry spare nanoseconds into the seconds, which changes no meaning.
            (Ty::Plain("std::time::Duration"), _)
                if matches!(self.derive, Derive::Wire | Derive::Bitcode) =>
            {
                Ty::Pair([Ty::Plain("u64"), Ty::Plain("u32")].into())
            }
            (Ty::Plain("String"), 2 | 3) => Ty::Of("Vec", vec![Ty::Plain("u8")]),
            (Ty::Plain("u64"), 2 | 3) => Ty::Plain("usize"),
            (Ty::Plain(name), 2..5) if INTEGERS.contains(&name) => Ty::Plain(self.pick(&INTEGERS)),
            (Ty::Array(element, 2), 2..5) => Ty::Pair([*element.clone(), *element].into()),
            (Ty::Array(element, length), 2 | 3) => Ty::Array(element, length + 1),
            (Ty::Array(element, _), _) => Ty::Of("Vec", vec![*element]),
            (Ty::Of(SET | DEQUE, parts), _) => Ty::Of("Vec", parts),
            (Ty::Of("Vec", parts), 2..5) => Ty::Of(DEQUE, parts),
            (Ty::Of("Option", parts), 2) => Ty::Of("Vec", parts),
            (Ty::Of(super::model::MAP, parts), _) => {
                Ty::Of("Vec", vec![Ty::Pair([parts[0].clone(), parts[1].clone()].into())])
            }
            (Ty::Def(at, _), 2 | 3) => Ty::Def(at, self.pick(&INTEGERS)),
            // Not `bool`, which netfmt rightly takes for an enum of two variants.
            (Ty::Def(..), _) => Ty::Plain(self.pick(&INTEGERS)),
            _ => self.plain(),
        };
    }
}
