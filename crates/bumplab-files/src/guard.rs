//! A panic in a decoder is one unreadable file, and not the end of a batch.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs a decoder, and gives the message of its panic as an error. Whatever it was working on is
/// dropped with it, so no broken state is seen afterwards.
/// The program's panic hook still runs.
pub fn catching<T>(decode: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(decode)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| panic.downcast_ref::<&str>().copied());
        message.and_then(|text| text.lines().next()).unwrap_or("no reason given").into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_any_thread_of_a_decoder_is_an_error_with_its_message() {
        let decode =
            || rayon::join(|| (), || panic!("tile {} is short", std::hint::black_box(3))).1;
        assert_eq!(catching::<()>(decode).unwrap_err(), "tile 3 is short");
    }
}
