//! Writes the [`crate::probe::Probe`] impls of a program, which netfmt never sees.

use std::fmt::Write;

use super::model::{Attr, Body, Derive, Fields, Program, Tagging, Variant};

/// `paths` has the path of each definition.
pub(super) fn probes(program: &Program, paths: &[String]) -> String {
    let mut text = "use netfmt_differential::probe::{Dice, Leaves, Probe};\n".to_owned();
    for at in program.reached() {
        let def = &program.defs[at];
        let (make, show) = match &def.body {
            Body::Struct(fields) => {
                let [make, pattern, show] = members(program, "Self", fields);
                (make, format!("let {pattern} = self; {show}"))
            }
            Body::Enum(tagging, all) if program.tagging(*tagging, all) == Tagging::Flags => {
                flags(program, all)
            }
            Body::Enum(tagging, all) => variants(program, *tagging, all),
        };
        let (bound, generics) = if def.is_generic() { ("<T: Probe>", "<T>") } else { ("", "") };
        _ = writeln!(
            text,
            "impl{bound} Probe for {}{generics} {{ fn make(d: &mut Dice) -> Self {{ {make} }} \
             fn show(&self, o: &mut Leaves) {{ {show} }} }}",
            paths[at]
        );
    }
    text
}

/// An expression that makes the fields, a pattern that binds them, and statements that show them.
fn members(program: &Program, path: &str, fields: &Fields) -> [String; 3] {
    let [mut make, mut pattern, mut show] = [const { String::new() }; 3];
    for (at, field) in fields.list.iter().enumerate() {
        let name = if fields.is_named { field.name.clone() } else { at.to_string() };
        let attr = program.attr(fields, field);
        let bits = if let Some(Attr::Bits(bits)) = attr { bits } else { 128 };
        _ = write!(make, "{name}: d.field({bits}), ");
        if attr != Some(Attr::Skip) {
            _ = write!(pattern, "{name}: x{at}, ");
            _ = write!(show, "o.field({}, x{at}); ", field.number);
        }
    }
    [format!("{path} {{ {make}}}"), format!("{path} {{ {pattern}.. }}"), show]
}

fn variants(program: &Program, tagging: Tagging, variants: &[Variant]) -> (String, String) {
    let (mut makes, mut shows) = (String::new(), String::new());
    for (at, variant) in variants.iter().enumerate() {
        let [make, pattern, show] =
            members(program, &format!("Self::{}", variant.name), &variant.fields);
        let make = if program.is_skipped(tagging, variants, at) { "Self::make(d)" } else { &make };
        _ = write!(makes, "{at} => {make}, ");
        _ = write!(shows, "{pattern} => {{ o.atom(&\"V{}\"); {show}}} ", variant.number);
    }
    let count = variants.len();
    (
        format!("match d.below({count}) {{ {makes}_ => panic!() }}"),
        format!("match self {{ {shows}}}"),
    )
}

fn flags(program: &Program, bits: &[Variant]) -> (String, String) {
    let (mut make, mut show) = (String::new(), String::new());
    let mut bits: Vec<&Variant> = bits.iter().collect();
    bits.sort_by_key(|bit| bit.number);
    for Variant { name, number, value, .. } in bits {
        let (part, test) = match program.derive {
            Derive::Wire => (format!("{name}: d.below(2) == 0, "), format!("self.{name}")),
            _ => (
                format!("| (d.below(2) as u32) << {value}"),
                format!("self.contains(Self::{name})"),
            ),
        };
        make += &part;
        _ = write!(show, "if {test} {{ o.atom(&\"V{number}\"); }} ");
    }
    match program.derive {
        Derive::Wire => (format!("Self {{ {make}}}"), show),
        _ => (format!("Self::from_bits_retain(0 {make})"), show),
    }
}
