pub(crate) fn run(_: &crate::args::Global, _: &crate::args::Audit) -> crate::failure::Result<bool> {
    Ok(true)
}
