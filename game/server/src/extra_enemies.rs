//! How the number of extra enemies is written in settings: `25%` or `3x`.

use std::ops::RangeInclusive;

use redoubt_world::ExtraEnemies;

/// With the most, a second player brings a squad to eight times its size, where growth stops.
const PERCENT: RangeInclusive<u16> = 0..=700;
const TIMES: RangeInclusive<u8> = 1..=8;

pub fn write(enemies: ExtraEnemies) -> String {
    match enemies {
        ExtraEnemies::PerPlayer(it) => format!("{it}%"),
        ExtraEnemies::Times(it) => format!("{it}x"),
    }
}

/// The error says how to write it.
pub fn read(text: &str) -> Result<ExtraEnemies, String> {
    let (text, times) = (text.trim(), ['x', 'X', '×']);
    let per_player = text.strip_suffix('%').and_then(|it| it.trim().parse().ok());
    let per_player = per_player.filter(|it| PERCENT.contains(it)).map(ExtraEnemies::PerPlayer);
    let fixed = text.strip_suffix(times).or(text.strip_prefix(times));
    let fixed = fixed.and_then(|it| it.trim().parse().ok()).filter(|it| TIMES.contains(it));
    per_player.or(fixed.map(ExtraEnemies::Times)).ok_or_else(|| {
        let ((least, most), (once, often)) = (PERCENT.into_inner(), TIMES.into_inner());
        format!(
            "expected \"{least}%\" to \"{most}%\" more for each player past the first, or a fixed \
             \"{once}x\" to \"{often}x\""
        )
    })
}
