//! Tests of images and of safe writing. `fixtures.py` made the files that they read.

mod carrying;
mod damage;
mod exr;
mod fixtures;
mod output;
mod reading;
mod replacing;
mod tiff;
mod writing;
