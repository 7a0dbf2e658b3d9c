//! What can break between two builds of one commit.

use std::collections::BTreeSet;

use netfmt_schema::{
    Body, Codec, Enum, Field, Key, Name, Origin, Payload, Place, Root, Schema, Tagging, Type,
    Variant,
};

use crate::{Notice, Path, Rule};

/// The warnings for a format.
pub fn hazards(schema: &Schema) -> Vec<Notice> {
    let mut search = Search { codec: schema.codec, found: Vec::new() };
    for root in schema.roots.iter().filter(|root| root.origin == Origin::Listed) {
        if sent(schema, [root]).has_parameter {
            let what = format!(
                "has a type parameter that stands for nothing, so what it holds is not checked: \
                 write the root as `{}<TYPE>`",
                root.selector
            );
            search.warn(Rule::OpenParameter, &Path::item(&root.name), root.place.as_ref(), &what);
        }
    }
    let sent = sent(schema, &schema.roots).items;
    for (name, item) in
        schema.items.iter().filter(|(name, item)| sent.contains(name) && item.place.is_some())
    {
        let (path, place) = (Path::item(name), item.place.as_ref());
        match &item.body {
            Body::Struct(payload) => search.payload(&path, payload),
            Body::Enum(choice) => search.choice(&path, place, choice),
            Body::Alias(ty) => search.ty(&path, place, ty),
            _ => {}
        }
    }
    search.found
}

#[derive(Default)]
struct Sent<'a> {
    items: BTreeSet<&'a Name>,
    has_parameter: bool,
}

/// What only hand-written code names is left out: it may never be sent as it is defined.
fn sent<'a>(schema: &'a Schema, roots: impl IntoIterator<Item = &'a Root>) -> Sent<'a> {
    let mut sent = Sent::default();
    let mut waiting: Vec<&Type> = roots.into_iter().map(|root| &root.ty).collect();
    while let Some(ty) = waiting.pop() {
        match ty {
            Type::Named(name) => match schema.items.get(name).map(|item| &item.body) {
                Some(Body::Code(_)) | None => {}
                Some(body) if sent.items.insert(name) => waiting.extend(body.types()),
                Some(_) => {}
            },
            Type::Only(form, _) if form.starts_with("parameter-") => sent.has_parameter = true,
            Type::Coded { .. } | Type::Foreign { .. } => {}
            _ => waiting.extend(ty.parts()),
        }
    }
    sent
}

struct Search {
    codec: Codec,
    found: Vec<Notice>,
}

impl Search {
    fn warn(&mut self, rule: Rule, path: &Path, place: Option<&Place>, what: &str) {
        let notice = Notice::new(rule, format!("`{path}` {what}"), place.cloned());
        self.found.push(Notice { item: Some(path.to_string()), ..notice });
    }

    fn unsupported(&mut self, path: &Path, place: Option<&Place>, attribute: &str, effect: &str) {
        self.warn(
            Rule::UnsupportedAttribute,
            path,
            place,
            &format!("has `{attribute}`, which {} cannot carry: {effect}", self.codec),
        );
    }

    fn choice(&mut self, path: &Path, place: Option<&Place>, choice: &Enum) {
        if self.codec.is_flat() {
            match choice.tagging {
                Tagging::Internal(_) | Tagging::Adjacent(..) => {
                    self.unsupported(path, place, "tag", "it is written, but cannot be read back")
                }
                _ if choice.variants.iter().any(|it| it.untagged) => self.unsupported(
                    path,
                    place,
                    "untagged",
                    "it is written, but cannot be read back",
                ),
                _ => {}
            }
        }
        let is_shifted = |it: &&Variant| match (&it.keys.write, &it.keys.read[..]) {
            (Some(Key::Number(written)), [Key::Number(read)]) => written != read,
            _ => false,
        };
        if let Some(variant) = choice.variants.iter().find(is_shifted) {
            let what = "comes after a skipped variant, so it is written with one number and read by another";
            self.warn(
                Rule::SkippedVariant,
                &path.variant(&variant.name),
                variant.place.as_ref(),
                what,
            );
        }
        for (at, variant) in choice.variants.iter().enumerate() {
            let path = path.variant(&variant.name);
            let shifts_others = match choice.tagging {
                Tagging::Counted => true,
                Tagging::Index => {
                    choice.variants[at + 1..].iter().any(|later| later.cfg != variant.cfg)
                }
                _ => false,
            };
            if let Some(cfg) = variant.cfg.as_ref().filter(|_| shifts_others) {
                let what = format!(
                    "exists only under `cfg({cfg})`, so builds that differ in that number the other variants differently"
                );
                self.warn(Rule::ConditionalVariant, &path, variant.place.as_ref(), &what);
            }
            self.payload(&path, &variant.payload);
        }
    }

    fn payload(&mut self, holder: &Path, payload: &Payload) {
        let is_map = payload.is_map(self.codec);
        for (at, field) in payload.fields.iter().enumerate() {
            let (path, place) = (holder.field(&field.name), field.place.as_ref());
            let Field { cfg, omit, fallback, .. } = field;
            if let Some(cfg) =
                cfg.as_ref().filter(|_| !is_map || fallback.is_none() || payload.strict)
            {
                self.warn(Rule::ConditionalField, &path, place, &format!("is sent only under `cfg({cfg})`, so builds that differ in that misread each other"));
            }
            let is_last_of_array =
                !self.codec.is_flat() && at + 1 == payload.fields.len() && fallback.is_some();
            if omit.is_some() && !is_map && !is_last_of_array {
                self.unsupported(
                    &path,
                    place,
                    "skip_serializing_if",
                    "a reader cannot tell when it is left out",
                );
            }
            if field.flatten && self.codec.is_flat() {
                self.unsupported(&path, place, "flatten", "it needs a codec that sends names");
            }
            self.ty(&path, place, &field.ty);
        }
    }

    fn ty(&mut self, path: &Path, place: Option<&Place>, ty: &Type) {
        ty.walk(&mut |part| match part {
            Type::Either(choices) => {
                let cfg = choices.first().map_or("", |it| &it.0);
                let what = format!(
                    "is sent in another way under `cfg({cfg})`, so builds that differ in that \
                     may misread each other"
                );
                self.warn(Rule::ConditionalField, path, place, &what);
            }
            Type::Named(name) if name.rsplit("::").next() == Some("OsString") => {
                let what =
                    "sends an `OsString`, which Unix and Windows builds refuse from each other";
                self.warn(Rule::PlatformString, path, place, what);
            }
            _ => {}
        });
    }
}
