//! What can break between two builds of one commit.

use netfmt_schema::{Body, Codec, Enum, Field, Key, Payload, Place, Schema, Tagging, Type};

use crate::{Notice, Path, Rule};

/// The warnings for a format.
pub fn hazards(schema: &Schema) -> Vec<Notice> {
    let mut search = Search { codec: schema.codec, found: Vec::new() };
    // What only hand-written code names may never be sent as it is defined.
    let mut sent = std::collections::BTreeSet::new();
    let mut waiting: Vec<&Type> = schema.roots.iter().map(|root| &root.ty).collect();
    while let Some(ty) = waiting.pop() {
        match ty {
            Type::Named(name) => {
                let body = schema
                    .items
                    .get(name)
                    .map(|item| &item.body)
                    .filter(|body| !matches!(body, Body::Code(_)));
                waiting
                    .extend(body.filter(|_| sent.insert(name)).into_iter().flat_map(Body::types));
            }
            Type::Coded { .. } | Type::Foreign { .. } => {}
            _ => waiting.extend(ty.parts()),
        }
    }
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
        let is_shifted = |it: &&netfmt_schema::Variant| matches!((&it.keys.write, &it.keys.read[..]), (Some(Key::Number(a)), [Key::Number(b)]) if a != b);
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
                let what = format!("is sent in another way under `cfg({})`, so builds that differ in that may misread each other", choices.first().map_or("", |it| &it.0));
                self.warn(Rule::ConditionalField, path, place, &what);
            }
            Type::Named(name) if name.rsplit("::").next() == Some("OsString") => {
                self.warn(Rule::PlatformString, path, place, "sends an `OsString`, which Unix and Windows builds refuse from each other");
            }
            _ => {}
        });
    }
}
