//! A panic in a decoder is one unreadable file, and not the end of a batch.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::images::error::Cause;

/// Runs a decoder of `format`. Whatever it was working on is dropped with it, so no broken state is
/// seen afterwards. The program's panic hook still runs.
pub fn catching<T>(
    format: &'static str,
    decode: impl FnOnce() -> Result<T, Cause>,
) -> Result<T, Cause> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| panic.downcast_ref::<&str>().copied());
        let detail = message.and_then(|text| text.lines().next()).unwrap_or("no reason given");
        Err(Cause::Panicked { format, detail: detail.into() })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_any_thread_of_a_decoder_is_an_error_with_its_message() {
        let decode =
            || rayon::join(|| (), || panic!("tile {} is short", std::hint::black_box(3))).1;
        let cause = catching::<()>("TIFF", decode).unwrap_err();
        assert_eq!(cause.to_string(), "made the TIFF decoder fail (tile 3 is short)");
    }
}
