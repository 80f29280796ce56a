//! Showing a page.

use std::path::Path;

use crate::cli::failure::Failure;

/// Opens a page in the user's browser.
pub fn show(page: &Path) -> Result<(), Failure> {
    open::that(page).map_err(|cause| {
        let help = format!("open {} yourself", page.display());
        Failure::new(format!("cannot start a browser: {cause}"), help)
    })
}
