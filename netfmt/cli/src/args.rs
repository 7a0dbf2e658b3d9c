//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ColorChoice, Parser, Subcommand, ValueEnum};
use netfmt_schema::Codec;

/// Finds changes to a Rust project's wire format that need a version bump.
#[derive(Parser)]
#[command(name = "netfmt", bin_name = "netfmt", version, after_help = EXIT_CODES)]
pub(crate) struct Args {
    #[command(flatten)]
    pub(crate) global: Global,
    #[command(subcommand)]
    pub(crate) command: Command,
}

const EXIT_CODES: &str =
    "Exit codes: 0 fine; 1 findings, or a refused `record`; 2 could not do the job.";

#[derive(clap::Args)]
#[command(next_help_heading = "Everywhere")]
pub(crate) struct Global {
    /// Run as if started in this folder
    #[arg(short = 'C', value_name = "DIR", global = true)]
    pub(crate) folder: Option<PathBuf>,
    /// Use this config, not the nearest netfmt.toml
    #[arg(long, value_name = "FILE", global = true)]
    pub(crate) config: Option<PathBuf>,
    /// Work on this protocol alone
    #[arg(long, value_name = "NAME", global = true)]
    pub(crate) protocol: Option<String>,
    /// When to use colour
    #[arg(long, value_name = "WHEN", global = true, default_value = "auto")]
    pub(crate) color: ColorChoice,
    /// The form of the report of check, record, diff or audit
    #[arg(long, global = true, default_value = "human")]
    pub(crate) format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Human,
    Json,
    Github,
    Markdown,
    Sarif,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find the protocol, and write the config, the first record and the notes
    Init(Init),
    /// Compare the sources with the record
    Check(Check),
    /// Write the record, if the version allows it
    Record(Record),
    /// Compare two git revisions or folders, from their sources alone
    Diff(Diff),
    /// Judge each first-parent commit against its parent
    Audit(Audit),
    /// Show bytes as JSON
    Decode(Decode),
    /// Print the protocol as a Markdown reference
    Docs,
    /// Explain a rule, or list them all
    Explain {
        /// The word in brackets in a finding, such as field-inserted
        rule: Option<String>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// Whether `--format` may ask for this. To ignore a form would bar a release from adding it.
    pub(crate) fn prints(&self, format: Format) -> bool {
        match self {
            Self::Check(_) | Self::Record(_) | Self::Diff(_) | Self::Audit(_) => true,
            Self::Decode(_) => matches!(format, Format::Human | Format::Json),
            Self::Docs => matches!(format, Format::Human | Format::Markdown),
            Self::Init(_) | Self::Explain { .. } | Self::Completions { .. } => {
                format == Format::Human
            }
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Init {
    /// The codec that the protocol is sent in
    #[arg(long, value_parser = codec())]
    pub(crate) codec: Option<Codec>,
    /// A type that is sent, by name or path, or `module::*`; may be repeated
    #[arg(long = "root", value_name = "PATH")]
    pub(crate) roots: Vec<String>,
    /// The version constant, or `cargo:PACKAGE`
    #[arg(long, value_name = "PATH")]
    pub(crate) version: Option<String>,
}

fn codec() -> impl TypedValueParser<Value = Codec> {
    PossibleValuesParser::new(Codec::ALL.map(Codec::name))
        .try_map(|name| Codec::from_name(&name).ok_or("unknown codec"))
}

#[derive(clap::Args)]
pub(crate) struct Check {
    /// Also judge against the record at the merge base of REV and HEAD
    #[arg(long, value_name = "REV")]
    pub(crate) base: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct Record {
    /// Judge against the record at the merge base of REV and HEAD, so a branch needs one bump
    #[arg(long, value_name = "REV")]
    pub(crate) base: Option<String>,
    /// Say that this item's change under review leaves the bytes alone; may be repeated
    #[arg(long, value_name = "ITEM", requires = "why")]
    pub(crate) accept: Vec<String>,
    /// The reason for --accept, which is kept in the record
    #[arg(long, value_name = "TEXT", requires = "accept")]
    pub(crate) why: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct Diff {
    /// A git revision or a folder
    pub(crate) old: String,
    /// A git revision or a folder [default: the work tree]
    pub(crate) new: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct Audit {
    /// Such as `v1.0..HEAD`, or one revision for all of its history
    #[arg(default_value = "HEAD")]
    pub(crate) range: String,
}

#[derive(clap::Args)]
pub(crate) struct Decode {
    /// A type of the protocol, by name or path
    #[arg(value_name = "TYPE")]
    pub(crate) ty: String,
    /// The bytes [default: standard input, raw or as hex]
    pub(crate) hex: Option<String>,
    /// Use the format that this git revision had
    #[arg(long, value_name = "REV")]
    pub(crate) at: Option<String>,
}
