//! Draws with no window: a benchmark, a gallery of every model and effect, and pictures of any map.

mod bench;
mod campaign;
#[path = "../../tests/pictures/cast.rs"]
mod cast;
mod gallery;
#[path = "../../tests/pictures/studio.rs"]
mod studio;
mod tour;

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;
use std::process::ExitCode;

use redoubt_render::Quality;

const USAGE: &str = "usage: offscreen bench MAP PLAYERS low|medium|high [FOLDER]
       offscreen crowd low|medium|high
       offscreen gallery FOLDER [SHEET...]
       offscreen picture MAP FOLDER [--zone NAME] [--eye PLACE] [--at PLACE] [--open] [--sheets]";

type Outcome = Result<(), Box<dyn Error>>;

fn save(folder: &Path, name: &str, width: u32, pixels: &[[u8; 4]]) -> Outcome {
    fs::create_dir_all(folder)?;
    let file = BufWriter::new(File::create(folder.join(format!("{name}.png")))?);
    let mut encoder = png::Encoder::new(file, width, pixels.len() as u32 / width);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    Ok(encoder.write_header()?.write_image_data(pixels.as_flattened())?)
}

/// Pictures of one size, in rows. Black fills the last row.
fn tiled(pictures: &[Vec<[u8; 4]>], width: u32, abreast: usize) -> Vec<[u8; 4]> {
    let (width, mut pixels) = (width as usize, Vec::new());
    for row in pictures.chunks(abreast) {
        for start in (0..row[0].len()).step_by(width) {
            pixels.extend(row.iter().flat_map(|it| &it[start..start + width]));
            pixels.resize(pixels.len() + (abreast - row.len()) * width, [0, 0, 0, 255]);
        }
    }
    pixels
}

fn quality_named(name: &str) -> Result<Quality, &'static str> {
    match name {
        "low" => Ok(Quality::Low),
        "medium" => Ok(Quality::Medium),
        "high" => Ok(Quality::High),
        _ => Err(USAGE),
    }
}

fn run(arguments: &[&str]) -> Outcome {
    match arguments {
        ["bench", map, players, quality, folder @ ..] if folder.len() < 2 => {
            let quality = quality_named(quality)?;
            let players = players.parse().ok().filter(|it| (1..=128).contains(it));
            let players = players.ok_or("PLAYERS is a number from 1 to 128")?;
            bench::run(map, players, quality, folder.first().map(Path::new))
        }
        ["crowd", quality] => {
            bench::crowded(quality_named(quality)?);
            Ok(())
        }
        ["gallery", folder, sheets @ ..] => gallery::run(Path::new(folder), sheets),
        ["picture", map, folder, options @ ..] => tour::run(map, Path::new(folder), options),
        _ => Err(USAGE.into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
