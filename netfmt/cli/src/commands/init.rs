pub(crate) fn run(_: &crate::args::Global, _: &crate::args::Init) -> crate::failure::Result<bool> {
    Ok(true)
}
