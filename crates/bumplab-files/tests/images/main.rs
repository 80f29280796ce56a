//! Tests of images and of safe writing. `fixtures.py` made the files that they read.

mod reading;
mod writing;
