//! `netfmt init`.

use netfmt_compat::describes;
use netfmt_scan::{Cache, Error, Folder};
use netfmt_schema::{Codec, Record};

use crate::args::{Global, Init};
use crate::config::{Config, FILE_NAME, FORMAT, is_protocol_name};
use crate::failure::{Failure, Result, gather};
use crate::guess::{self, Choice};
use crate::project::{read, scan, start_folder};
use crate::report::coverage_line;
use crate::store;
use crate::terminal::{self, inert};

pub(crate) fn run(global: &Global, args: &Init) -> Result<bool> {
    let folder = Folder(start_folder(global)?);
    let config_path = global
        .config
        .as_ref()
        .map_or_else(|| FILE_NAME.to_owned(), |path| path.to_string_lossy().into_owned());
    refuse_to_overwrite(
        &folder,
        &config_path,
        "edit it and run `netfmt record`, or delete it to start again",
    )?;
    let survey =
        netfmt_scan::survey(&folder).map_err(|errors| Failure::from(errors).quoting(&folder))?;
    let (codec, roots, version) = guess::protocol(&survey, args)?;
    let path = roots.value.first().unwrap_or(&version.value).trim_start_matches("cargo:");
    let crate_name =
        Some(guess::crate_of(path).replace('_', "-")).filter(|it| is_protocol_name(it));
    let name = global.protocol.clone().or(crate_name);
    let name = name.unwrap_or_else(|| "main".to_owned());

    let text = config_text(&name, codec.value, &roots.value, &version.value);
    let config = Config::parse(&config_path, text.as_bytes())?;
    let protocol = &config.protocols[0];
    refuse_to_overwrite(&folder, &protocol.record, "pass another name with `--protocol NAME`")?;
    let line = |what: &str, value: &str, why: &str| {
        format!("{what:<9}{}\n{:9}{}\n", inert(value), "", inert(why))
    };
    let shown_roots = if roots.value.is_empty() {
        "every annotated item".to_owned()
    } else {
        roots.value.join(", ")
    };
    terminal::print_plain(
        &[
            line("codec", codec.value.name(), &codec.why),
            line("roots", &shown_roots, &roots.why),
            line("version", &version.value, &version.why),
        ]
        .concat(),
    )?;

    let scanned = match scan(&folder, &config, protocol, &Cache::default()) {
        Ok(scanned) => scanned,
        Err(mut failure) => {
            let is_in_sources = |error: &Error| {
                error.place.as_ref().is_some_and(|place| *place.file != config_path)
            };
            let mut unversioned = protocol.clone();
            unversioned.request.version = None;
            // Only the config can say how to go on with a type that cannot be read, so there has to be one.
            let last = if failure.errors.iter().all(is_in_sources)
                && scan(&folder, &config, &unversioned, &Cache::default()).is_err()
            {
                store::write(&folder.0, &config_path, &text)?;
                Error::new(format!("wrote {config_path}, but no record"))
                    .help("deal with the errors above, then run `netfmt record`".to_owned())
            } else {
                Error::new(format!("wrote nothing, not even {config_path}")).help(
                    "run `netfmt init` again with another `--root PATH`, `--version PATH` or `--version cargo:PACKAGE`".to_owned(),
                )
            };
            failure.errors.push(last);
            return Err(failure);
        }
    };
    let Choice { value: path, .. } = version;
    let version = scanned
        .version
        .ok_or_else(|| Failure::new(format!("cannot read the version `{path}`")))?
        .value;
    let coverage = coverage_line(&scanned.schema.coverage());
    let mut files = vec![
        (config_path, text),
        (protocol.record.clone(), Record::new(&name, version.clone(), scanned.schema).to_string()),
    ];
    let mut next = "review and commit these files, and run `netfmt check` in CI".to_owned();
    if let Some(path) = &protocol.notes {
        match read(&folder, path)? {
            None => files.push((path.clone(), format!("# Versions of the {name} protocol\n\n## Version {version}\n\nThe format as it was first recorded.\n"))),
            Some(notes) if describes(&String::from_utf8_lossy(&notes), &version) => {}
            Some(_) => next = format!("describe version {version} in {path}, then {next}"),
        }
    }
    // The config goes last: once it is there, `init` will not run again.
    gather(files.iter().skip(1).map(|(path, text)| store::write(&folder.0, path, text)))?;
    store::write(&folder.0, &files[0].0, &files[0].1)?;
    let written: Vec<&str> = files.iter().map(|(path, _)| &**path).collect();
    terminal::print_plain(&format!(
        "\nwrote {}\nthe record {}\n\nhelp: {}\n",
        inert(&written.join(", ")),
        inert(&coverage),
        inert(&next)
    ))
    .map(|()| true)
}

fn refuse_to_overwrite(folder: &Folder, path: &str, help: &str) -> Result<()> {
    match folder.0.join(path).symlink_metadata() {
        Ok(_) => {
            Err(Failure::new(format!("{path} is already there, and `init` overwrites nothing"))
                .help(help.to_owned()))
        }
        Err(_) => Ok(()),
    }
}

fn config_text(name: &str, codec: Codec, roots: &[String], version: &str) -> String {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let key = if name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
        name.to_owned()
    } else {
        quoted(name)
    };
    let roots = match roots {
        [] => String::new(),
        [root] => format!("roots = [{}]\n", quoted(root)),
        _ => format!(
            "roots = [\n{}]\n",
            roots.iter().map(|root| format!("    {},\n", quoted(root))).collect::<String>()
        ),
    };
    format!(
        "format = {FORMAT}\n\n[protocol.{key}]\ncodec = \"{codec}\"\nversion = {}\n{roots}notes = {}\n",
        quoted(version),
        quoted(&format!("format/{name}.md"))
    )
}
