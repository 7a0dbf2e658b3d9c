//! One breaking edit at a time, to everything in the protocol crate.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use proc_macro2::TokenTree;
use serde_json::Value;
use syn::{Attribute, Field, Fields};

use super::game;
use super::sources::{
    Body, Edit, File, Holder, Member, before, bytes, edited, files, has_word, key, keys, leaves,
    line, project, value,
};
use crate::project::Project;

/// The constants that are neither agreed on nor part of a sent type, and need not be.
const FREE: [&str; 4] = ["NETWORK_VERSION", "CURRENT", "TICK_SECONDS", "BOTH"];

/// Each kind of edit, the rule that has to catch it, and a count that its sites must not fall below.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind(&'static str, &'static str, usize);

const RETYPED: Kind = Kind("a field has another type", "field-type-changed", 250);
const RECODED: Kind = Kind("a field has another coding", "field-type-changed", 80);
const SWAPPED: Kind = Kind("two fields change places", "field-moved", 100);
const INSERTED: Kind = Kind("a struct or variant gains a field", "field-inserted", 50);
const SHIFTED: Kind = Kind("a variant changes places", "variant-renumbered", 100);
const RENUMBERED: Kind = Kind("a kind has another number", "kind-renumbered", 50);
const MOVED: Kind = Kind("a flag has another bit", "bit-moved", 25);
const CONSTANT: Kind = Kind("an agreed constant has another value", "constant-changed", 25);
const LIMIT: Kind = Kind("a constant in a sent type has another value", "field-type-changed", 5);
const CODE: Kind = Kind("an agreed function has another statement", "code-changed", 10);

struct Mutation {
    kind: Kind,
    path: String,
    edits: Vec<Edit>,
    /// The files and lines that must each have a finding.
    places: Vec<(String, usize)>,
    is_frozen: bool,
}

/// The mutations of one file.
struct Mutator<'f> {
    file: &'f File,
    found: Vec<Mutation>,
}

/// Where a finding on a field points: at its name, or else its type.
fn field_line(field: &Field) -> usize {
    field.ident.as_ref().map_or(line(&field.ty), line)
}

/// The line of `name` once `from`, which holds it, stands where `to` did.
fn line_after_swap(name: usize, from: usize, to: usize) -> usize {
    to + (name - from)
}

impl Mutator<'_> {
    fn add(&mut self, kind: Kind, edits: Vec<Edit>, line: usize, attrs: &[Attribute]) {
        let path = self.file.path.clone();
        let (places, is_frozen) = (vec![(path.clone(), line)], key(attrs, "frozen").is_some());
        self.found.push(Mutation { kind, path, edits, places, is_frozen });
    }

    fn fields(&mut self, &Holder { name, fields, attrs }: &Holder<'_>) {
        let file = self.file;
        for field in fields {
            let optional = (bytes(&field.ty), format!("Option<{}>", file.slice(&field.ty)));
            self.add(RETYPED, vec![optional], field_line(field), attrs);
            for key in keys(&field.attrs) {
                let old = file.slice(&key);
                let new = match old.split(' ').next().unwrap() {
                    "varint" => "bits = 7".to_owned(),
                    "range" => format!("{old} * 2.0"),
                    _ if old == "bits = 1" => "bits = 2".to_owned(),
                    _ => format!("{old} - 1"),
                };
                self.add(RECODED, vec![(bytes(&key), new)], field_line(field), attrs);
            }
        }
        let Fields::Named(named) = fields else { return };
        let brace = bytes(named).start + 1;
        self.add(INSERTED, vec![(brace..brace, "\nadded: u8,".into())], line(name) + 1, attrs);
        for (first, second) in fields.iter().zip(fields.iter().skip(1)) {
            let moved = line_after_swap(field_line(second), line(second), line(first));
            self.add(SWAPPED, file.swap(first, second), moved, attrs);
        }
    }

    fn flags(&mut self, &Holder { fields, attrs, .. }: &Holder<'_>) {
        let bits: Vec<_> = fields.iter().map(|it| key(&it.attrs, "bit").unwrap()).collect();
        let retired = key(attrs, "retired");
        let taken: Vec<_> = bits.iter().chain(&retired).flat_map(leaves).collect();
        let free = (0..)
            .map(|it| format!("{it}"))
            .find(|free| taken.iter().all(|it| it.to_string() != *free));
        for (field, bit) in fields.iter().zip(&bits) {
            let edit = (bytes(value(bit)), free.clone().unwrap());
            self.add(MOVED, vec![edit], field_line(field), attrs);
        }
    }

    fn variants(&mut self, item: &syn::ItemEnum) {
        for (at, variant) in item.variants.iter().enumerate() {
            if let Some(kind) = key(&variant.attrs, "kind") {
                let edit = (bytes(value(&kind)), "900".into());
                self.add(RENUMBERED, vec![edit], line(&variant.ident), &item.attrs);
                continue;
            }
            // The first trades with the last; each of the others with the one before it.
            let other = &item.variants[at.checked_sub(1).unwrap_or(item.variants.len() - 1)];
            let edits = self.file.swap(variant, other);
            let own = line_after_swap(line(&variant.ident), line(variant), line(other));
            let height = |it| self.file.slice(it).lines().count();
            let own = if at == 0 { own + height(other) - height(variant) } else { own };
            self.add(SHIFTED, edits, own, &item.attrs);
        }
    }

    fn member(
        &mut self,
        &Member { name, ref body, is_agreed, is_associated }: &Member<'_>,
        all: &[File],
    ) {
        match body {
            Body::Block(block) if is_agreed => {
                let edit = before(&block.stmts[0], "std::hint::spin_loop(); ");
                self.add(CODE, vec![edit], line(name), &[]);
            }
            Body::Block(_) => {}
            Body::Value(value) if is_agreed => {
                self.add(CONSTANT, vec![another(value)], line(name), &[]);
            }
            Body::Value(_) if FREE.iter().any(|free| name == free) => {}
            Body::Value(value) => {
                let places = fields_naming(&name.to_string(), is_associated, all);
                assert!(!places.is_empty(), "`{name}` is neither agreed on nor in a sent type");
                let (path, edits) = (self.file.path.clone(), vec![another(value)]);
                self.found.push(Mutation { kind: LIMIT, path, edits, places, is_frozen: false });
            }
        }
    }
}

fn fields_naming(word: &str, is_associated: bool, all: &[File]) -> Vec<(String, usize)> {
    let in_file = |file: &File| {
        let fields = file.holders().flat_map(|it| it.fields).filter(|it| {
            has_word(it, word) && file.slice(it).contains(&format!("::{word}")) == is_associated
        });
        Vec::from_iter(fields.map(|it| (file.path.clone(), field_line(it))))
    };
    all.iter().flat_map(in_file).collect()
}

/// Changes the first literal of an expression, and keeps its type.
fn another(value: &syn::Expr) -> Edit {
    let literal = leaves(value).into_iter().find(|it| matches!(it, TokenTree::Literal(_))).unwrap();
    let new = match syn::parse2(literal.clone().into()).unwrap() {
        syn::Lit::Int(it) => (it.base10_parse::<u64>().unwrap() - 1).to_string(),
        syn::Lit::Float(it) => format!("{:?}", it.base10_parse::<f64>().unwrap() + 1.0),
        _ => literal.to_string().replacen(|c: char| c.is_alphabetic() && c != 'b', "_", 1),
    };
    (bytes(&literal), new)
}

fn mutations() -> Vec<Mutation> {
    let all = files();
    let of_file = |file| {
        let mut mutator = Mutator { file, found: Vec::new() };
        for holder in file.holders() {
            match key(holder.attrs, "flags") {
                Some(_) => mutator.flags(&holder),
                None => mutator.fields(&holder),
            }
        }
        file.enums().for_each(|item| mutator.variants(item));
        file.members().iter().for_each(|member| mutator.member(member, &all));
        mutator.found
    };
    all.iter().flat_map(of_file).collect()
}

impl Mutation {
    fn is_told_in(&self, report: &Value) -> bool {
        let verdict = if self.kind == CODE { "review" } else { "breaking" };
        self.places.iter().all(|(file, line)| {
            report["changes"].as_array().into_iter().flatten().any(|it| {
                [&it["verdict"], &it["rule"], &it["file"]] == [verdict, self.kind.1, file]
                    && it["line"] == *line
                    && (it["frozen"] == true || !self.is_frozen)
            })
        })
    }

    /// What is wrong with the report on it, if anything is.
    fn fault(&self, project: &Project) -> Option<String> {
        let original = project.read(&self.path);
        project.write(&self.path, edited(&original, self.edits.clone()));
        let run = project.run("check --format json");
        project.write(&self.path, original);
        let report = &serde_json::from_str::<Value>(&run.out).unwrap_or_default()["protocols"][0];
        (run.code != Some(1) || !self.is_told_in(report)).then(|| {
            let changes = report["changes"].as_array().into_iter().flatten();
            let found =
                Vec::from_iter(changes.map(|it| format!("{}: {}", it["line"], it["message"])));
            format!("{} at {:?}, but: {found:?} {}", self.kind.0, self.places, run.err)
        })
    }
}

#[test]
fn every_breaking_edit_fails_the_check_at_its_line() {
    let (mutations, next) = (mutations(), AtomicUsize::new(0));
    let mut counts = BTreeMap::from(
        [RETYPED, RECODED, SWAPPED, INSERTED, SHIFTED, RENUMBERED, MOVED, CONSTANT, LIMIT, CODE]
            .map(|kind| (kind, 0)),
    );
    mutations.iter().for_each(|it| *counts.get_mut(&it.kind).unwrap() += 1);
    for (Kind(what, _, least), count) in counts {
        println!("{count:5} {what}");
        assert!(count >= least, "only {count} sites where {what}");
    }
    let work = || {
        let project = project();
        let taken = std::iter::from_fn(|| mutations.get(next.fetch_add(1, Ordering::Relaxed)));
        Vec::from_iter(taken.filter_map(|it| it.fault(&project)))
    };
    let faults: Vec<String> = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let workers = Vec::from_iter((0..cores).map(|_| scope.spawn(work)));
        workers.into_iter().flat_map(|it| it.join().unwrap()).collect()
    });
    assert!(faults.is_empty(), "{} of {}:\n{}", faults.len(), mutations.len(), faults.join("\n"));
}

/// The rest of the game names these types in agreed code, which must not soften any verdict.
#[test]
fn edits_made_all_at_once_are_each_found_in_the_whole_game() {
    let (files, mutations) = (files(), mutations());
    for kind in [RETYPED, CONSTANT, CODE] {
        let (project, chosen) = (game(), mutations.iter().filter(|it| it.kind == kind));
        for file in &files {
            let own = chosen.clone().filter(|it| it.path == file.path);
            project.write(
                &file.path,
                edited(&file.text, own.flat_map(|it| it.edits.clone()).collect()),
            );
        }
        let report = project.report("check --protocol game", 1);
        let missed = chosen.filter(|it| !it.is_told_in(&report)).map(|it| &it.places);
        assert_eq!(Vec::from_iter(missed), [] as [&Vec<_>; 0], "{}", kind.0);
    }
}
