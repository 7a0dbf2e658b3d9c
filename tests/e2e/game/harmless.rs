//! Edits that change no bytes, each made everywhere in the protocol crate at once.

use std::collections::BTreeSet;

use proc_macro2::TokenTree;
use syn::{Ident, Item};

use super::SOURCES;
use super::sources::{
    Body, Edit, File, before, bytes, edited, files, key, keys, leaves, project, value,
};
use crate::project::Project;

/// A copy with `edits` made in each file. There must be at least `least` of them.
fn copy_with(least: usize, edits: impl Fn(&File) -> Vec<Edit>) -> Project {
    let (project, mut count) = (project(), 0);
    for file in files() {
        let edits = edits(&file);
        count += edits.len();
        let text = edited(&file.text, edits);
        syn::parse_file(&text).unwrap();
        project.write(&file.path, text);
    }
    println!("{count} edits");
    assert!(count >= least, "only {count} edits");
    project
}

#[track_caller]
fn assert_unchanged(project: &Project) {
    assert_eq!(project.report("check", 0)["verdict"], "unchanged");
}

/// A new name is only to be recorded.
#[track_caller]
fn assert_needs_no_bump(project: &Project) {
    let report = project.report("check", 1);
    let mut changes = report["changes"].as_array().unwrap().clone();
    changes.retain(|it| it["rule"] != "renamed");
    assert!(changes.is_empty(), "{changes:#?}");
    project.expect("record", 0);
    assert_unchanged(project);
}

fn words(file: &File) -> impl Iterator<Item = Ident> {
    let word = |leaf| if let TokenTree::Ident(word) = leaf { Some(word) } else { None };
    file.items.iter().flat_map(leaves).filter_map(word)
}

/// Renames these wherever they are written.
fn renamed(names: &BTreeSet<String>, suffix: &str) -> Project {
    copy_with(names.len(), |file| {
        // Not the `Item` of `Iterator<Item = T>`.
        let is_own = |it: &Ident| !file.text[bytes(it).start..].starts_with("Item = ");
        let words = words(file).filter(|it| names.contains(&it.to_string()) && is_own(it));
        words.map(|it| (bytes(&it), format!("{it}{suffix}"))).collect()
    })
}

fn reversed(file: &File, parts: &[&impl syn::spanned::Spanned]) -> Vec<Edit> {
    let pairs = parts.iter().zip(parts.iter().rev());
    pairs.map(|(old, new)| (bytes(*old), file.slice(*new).to_owned())).collect()
}

#[test]
fn comments_and_lints_change_nothing() {
    assert_unchanged(&copy_with(500, |file| {
        let remark = "/// A remark.\n/* Another. */ #[allow(unused)]\n";
        let mut edits = Vec::from_iter(file.items.iter().map(|it| before(it, remark)));
        edits.extend(file.enums().flat_map(|it| &it.variants).map(|it| before(it, remark)));
        edits.extend(file.holders().flat_map(|it| it.fields).map(|it| before(it, remark)));
        for member in file.members() {
            if let Body::Block(block) = member.body {
                edits.extend(block.stmts.iter().map(|it| before(it, "// A remark.\n")));
            }
        }
        edits
    }));
}

#[test]
fn line_endings_change_nothing() {
    assert_unchanged(&copy_with(1000, |file| {
        let ends = file.text.match_indices('\n').map(|(at, _)| (at..at, "\r".to_owned()));
        ends.collect()
    }));
}

#[test]
fn moving_every_item_to_another_file_changes_nothing() {
    let project = copy_with(200, |file| {
        let is_own = !file.path.ends_with("/lib.rs");
        file.items.iter().filter(|_| is_own).map(|it| (bytes(it), String::new())).collect()
    });
    for file in files().iter().filter(|it| !it.path.ends_with("/lib.rs")) {
        let name = file.path.rsplit('/').next().unwrap();
        let outer = format!("#[path = \"elsewhere/{name}\"]\nmod moved;\npub use moved::*;\n");
        project.write(&file.path, outer).write(&format!("{SOURCES}/elsewhere/{name}"), &file.text);
    }
    assert_unchanged(&project);
}

#[test]
fn the_order_of_items_changes_nothing() {
    assert_unchanged(&copy_with(200, |file| reversed(file, &Vec::from_iter(&file.items))));
}

#[test]
fn the_order_of_kinds_bits_and_methods_changes_nothing() {
    assert_unchanged(&copy_with(100, |file| {
        let mut edits = Vec::new();
        for item in file.enums().filter(|it| key(&it.attrs, "messages").is_some()) {
            edits.extend(reversed(file, &Vec::from_iter(&item.variants)));
        }
        for item in file.structs().filter(|it| key(&it.attrs, "flags").is_some()) {
            edits.extend(reversed(file, &Vec::from_iter(&item.fields)));
        }
        for item in &file.items {
            if let Item::Impl(item) = item {
                edits.extend(reversed(file, &Vec::from_iter(&item.items)));
            }
        }
        edits
    }));
}

#[test]
fn respelled_numbers_change_nothing() {
    assert_unchanged(&copy_with(80, |file| {
        let codings = file.holders().flat_map(|it| it.fields).flat_map(|it| keys(&it.attrs));
        let codings =
            codings.filter(|it| ["bits", "range", "max"].iter().any(|key| it.path().is_ident(key)));
        let mut tokens = Vec::from_iter(codings.flat_map(|it| leaves(value(&it))));
        for member in file.members() {
            if let Body::Value(value) = member.body {
                tokens.extend(leaves(value));
            }
        }
        let respell = |token: TokenTree| {
            let new = match syn::parse2(token.clone().into()).ok()? {
                syn::Lit::Int(it) => format!("({:#x} - 1)", it.base10_parse::<u64>().ok()? + 1),
                syn::Lit::Float(it) => format!("({it} * 2.0 / 2.0)"),
                _ => return None,
            };
            Some((bytes(&token), new))
        };
        tokens.into_iter().filter_map(respell).collect()
    }));
}

#[test]
fn an_alias_for_every_fields_type_changes_nothing() {
    assert_unchanged(&copy_with(250, |file| {
        let holders = file.holders().filter(|it| key(it.attrs, "flags").is_none());
        let types = holders.flat_map(|it| it.fields).map(|it| &it.ty).enumerate();
        let end = file.text.len();
        let alias = |(at, ty)| {
            let definition = format!("type Alias{at} = {};\n", file.slice(ty));
            [(bytes(ty), format!("Alias{at}")), (end..end, definition)]
        };
        types.flat_map(alias).collect()
    }));
}

#[test]
fn renamed_types_need_no_bump() {
    let mut names = BTreeSet::new();
    for file in &files() {
        names.extend(file.structs().map(|it| it.ident.to_string()));
        names.extend(file.enums().map(|it| it.ident.to_string()));
    }
    assert!(names.len() > 100);
    assert_needs_no_bump(&renamed(&names, "Two"));
}

#[test]
fn renamed_constants_need_no_bump() {
    let mut names = BTreeSet::new();
    for member in files().iter().flat_map(File::members) {
        if matches!(member.body, Body::Value(_)) && member.name != "NETWORK_VERSION" {
            names.insert(member.name.to_string());
        }
    }
    assert!(names.len() > 30);
    assert_needs_no_bump(&renamed(&names, "_TWO"));
}

/// Agreed code is hashed with the names of the members that it uses or casts, so those are left alone.
#[test]
fn renamed_fields_variants_kinds_and_flags_need_no_bump() {
    let mut in_code = BTreeSet::new();
    for member in files().iter().flat_map(File::members) {
        if let Body::Block(block) = member.body {
            in_code.extend(leaves(block).iter().map(TokenTree::to_string));
        }
    }
    assert_needs_no_bump(&copy_with(300, |file| {
        let is_cast = |name: &Ident| {
            file.items.iter().any(|it| match it {
                Item::Impl(it) => {
                    name == file.slice(&it.self_ty) && file.slice(it).contains("self as ")
                }
                _ => false,
            })
        };
        let variants = file
            .enums()
            .filter(|it| !is_cast(&it.ident))
            .flat_map(|it| &it.variants)
            .map(|it| &it.ident);
        let fields = file.holders().flat_map(|it| it.fields).flat_map(|it| &it.ident);
        let free = variants.chain(fields).filter(|it| !in_code.contains(&it.to_string()));
        free.map(|it| (bytes(it), format!("{it}2"))).collect()
    }));
}
