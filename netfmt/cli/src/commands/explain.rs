//! `netfmt explain`.

use netfmt_compat::{Rule, Severity};

use crate::failure::{Failure, Result};
use crate::terminal;

/// The width that explanations are wrapped to, in characters.
const WIDTH: usize = 90;

pub(crate) fn run(id: Option<&str>) -> Result<bool> {
    let text = match id {
        None => list(),
        Some(id) => explain(Rule::from_id(id).ok_or_else(|| {
            let help = netfmt_scan::suggestion(id, Rule::ALL.iter().map(|rule| rule.id()));
            Failure::new(format!("there is no rule `{id}`"))
                .help(help.unwrap_or_else(|| "`netfmt explain` lists them".into()))
        })?),
    };
    terminal::print_plain(&text).map(|()| true)
}

fn weight(rule: Rule) -> &'static str {
    match rule.severity() {
        Severity::Change(verdict) => verdict.name(),
        Severity::Problem => "problem",
        Severity::Warning => "warning",
    }
}

fn list() -> String {
    let group = |weight_wanted: &str| {
        let rules = Rule::ALL.iter().filter(|rule| weight(**rule) == weight_wanted);
        let lines: String =
            rules.map(|rule| format!("  {:<23} {}\n", rule.id(), rule.summary())).collect();
        format!("{weight_wanted}\n{lines}\n")
    };
    ["breaking", "review", "compatible", "problem", "warning"].map(group).concat()
        + "Run `netfmt explain RULE` for the reason and an example.\n"
}

fn explain(rule: Rule) -> String {
    let mut text = format!(
        "{} ({})\n\n{}\n{}",
        rule.id(),
        weight(rule),
        wrapped(rule.summary()),
        wrapped(rule.explanation())
    );
    if let Some(example) = rule.example() {
        let indented =
            |source: &str| source.lines().map(|line| format!("    {line}\n")).collect::<String>();
        text += &match example.old {
            "" => format!("\nFor example, under {}:\n\n{}", example.codec, indented(example.new)),
            old => format!(
                "\nFor example, under {}, the old\n\n{}\nand the new\n\n{}",
                example.codec,
                indented(old),
                indented(example.new)
            ),
        };
    }
    if rule.severity() == Severity::Warning {
        text += &format!(
            "\nTo silence it, add `silence = {{ {} = [\"ITEM\"] }}` to the protocol's config.\n",
            rule.id()
        );
    }
    text
}

fn wrapped(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}
