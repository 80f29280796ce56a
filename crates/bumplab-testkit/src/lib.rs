//! What the tests of every crate share: snapshot summaries, picture comparison and seeded
//! property tests. It takes plain pixels, so it depends on no step.

mod compare;
mod summary;

use std::path::{Path, PathBuf};

pub use compare::{Difference, read_png};
pub use summary::{checksum, summary};

/// Settings under which a property test tries the same `cases` inputs on every run.
#[cfg(feature = "properties")]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1978), failure_persistence: None, ..Config::default() }
}

/// The top folder of the checkout.
pub fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A path in the public test data, which lies in `shared/` beside the checkout.
/// A fresh clone has no such folder, so a test that calls this is `#[ignore]`d, and its name begins
/// with `in_public_files_`, by which CI leaves it out.
pub fn shared(path: &str) -> PathBuf {
    let thread = std::thread::current();
    let test = thread.name().filter(|&name| name != "main");
    assert!(test.is_none_or(|name| name.contains("in_public_files_")), "rename this test");
    let path = workspace().join("../shared").join(path);
    assert!(path.exists(), "this test needs {}", path.display());
    path
}
