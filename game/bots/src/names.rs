//! The bots' call signs.

const SIGNS: &str = "Anvil Bramble Cinder Dynamo Ember Flint Gasket Halyard Ingot Jigsaw Kestrel \
    Lantern Mallet Nettle Onyx Piston Quarry Rivet Sprocket Tinder Umber Vise Winch Xenon Yarrow \
    Zinc Auger Ballast Cobalt Derrick Easel Fathom Gimbal Hatchet Icicle Juniper Keel Lathe Magnet \
    Nickel Outcrop Pumice Quill Ratchet Shale Trestle Updraft Vellum Wicket Yoke Zenith Awl Basalt \
    Capstan Dowel Eddy Ferrule Girder Hopper Indigo Jetty Kiln Lodestone Mortar";

/// A call sign. No two indices share one.
pub fn name(index: usize) -> String {
    let signs: Vec<&str> = SIGNS.split(' ').collect();
    let sign = signs[index % signs.len()];
    match index / signs.len() {
        0 => sign.to_owned(),
        lap => format!("{sign} {}", lap + 1),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use redoubt_protocol::MAX_PLAYERS;

    #[test]
    fn a_full_game_of_bots_has_no_name_twice() {
        let names: BTreeSet<String> = (0..MAX_PLAYERS).map(super::name).collect();
        assert_eq!(names.len(), MAX_PLAYERS);
    }
}
