//! That the samples, which other tests open, leave out nothing that the format's record has.

const RECORD: &str = include_str!("../../../../format/map.txt");
const SAMPLES: [&str; 3] = [crate::SAMPLE, include_str!("../samples/format-2.toml"), crate::LEVEL];

#[test]
fn the_samples_use_every_key_and_every_choice() {
    let text = SAMPLES.concat();
    let keys = RECORD.lines().filter_map(|it| Some(it.strip_prefix("    ")?.split_once(": ")?.0));
    let choices = RECORD.lines().filter_map(|it| it.strip_prefix("variant ")?.split('"').nth(1));
    let (keys, choices): (Vec<&str>, Vec<&str>) = (keys.collect(), choices.collect());
    assert!(keys.contains(&"fog_distance") && choices.contains(&"half-turn"));
    // A key that is read before the rest has a name of its own in the code.
    for key in keys.into_iter().map(|it| it.trim_start_matches('_')) {
        let ways = [format!("{key} = "), format!("[{key}]"), format!("[{key}.")];
        assert!(ways.iter().any(|it| text.contains(it)), "{key}");
    }
    for choice in choices {
        assert!(text.contains(&format!("\"{choice}\"")), "{choice}");
    }
}
