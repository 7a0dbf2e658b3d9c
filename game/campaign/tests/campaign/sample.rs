//! The level that was written for the first release, which every later one has to play.

use redoubt_campaign::News;
use redoubt_content::load_map;
use redoubt_protocol::{Difficulty, Outcome};
use redoubt_world::{ExtraEnemies, PLAYERS_SIDE};

use crate::game::{Game, HOST, check, rules};

#[test]
fn the_sample_of_every_function_is_played_to_its_end() {
    let map = load_map(include_str!("../samples/format-3.toml")).unwrap();
    assert_eq!(check(&map), Ok(()));
    let mut game = Game::new(map, rules(Difficulty::Easy, ExtraEnemies::Times(1))).with(1);
    game.until(5, |it| it.objective() == "Use");
    game.run(0.2);
    game.inputs.entry(HOST).or_default().buttons.interact = true;
    game.until(10, |it| it.world.outcome().is_some());
    assert_eq!(game.world.outcome(), Some(Outcome::Team(PLAYERS_SIDE)));
    assert_eq!((game.errors(), game.count(&News::Reverted)), (Vec::new(), 0));
}
