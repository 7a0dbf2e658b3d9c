//! What a session sends beside the game: which computer it is, and the player's voice.

use redoubt_protocol::{HardwareId, VoiceFrame};

use super::Session;

impl Session {
    pub(crate) fn identified(self, hardware: HardwareId) -> Session {
        Session { hardware: Some(hardware), ..self }
    }

    /// The frames leave at once, since a wait for the next step would add to their delay.
    pub(crate) fn speak(&mut self, frames: Vec<VoiceFrame>, listens: bool) {
        let (Some(client), Some(dialer)) = (&mut self.client, &mut self.dialer) else { return };
        client.listen(listens);
        frames.into_iter().for_each(|it| client.speak(it));
        client.take_output().iter().for_each(|it| dialer.send(it));
    }
}
