//! The system's clipboard, for text. egui's own support for it would bring in an image library.

/// It connects when it is first used. On X11, what was copied lasts only as long as it does.
#[derive(Default)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    fn with<T>(
        &mut self,
        act: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let system = self.0.take().map_or_else(arboard::Clipboard::new, Ok);
        let result = system.and_then(|it| act(self.0.insert(it)));
        result.inspect_err(|cause| log::info!("the clipboard: {cause}")).ok()
    }

    /// Without the spaces and line ends that come along with a copied address.
    pub(super) fn paste(&mut self) -> Option<String> {
        self.with(|it| it.get_text()).map(|it| it.trim().to_owned())
    }

    pub(super) fn copy(&mut self, text: &str) {
        self.with(|it| it.set_text(text));
    }
}
