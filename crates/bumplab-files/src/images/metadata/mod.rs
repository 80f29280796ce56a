//! What a file holds besides its picture. Readers fill these types in, and writers write them out.

pub mod exr;
pub mod png;
pub mod tga;
pub mod tiff;

use bumplab_maps::Layout;

use super::alpha::Alpha;

/// A file that is to be replaced.
pub struct Original {
    /// What a replacement carries.
    pub metadata: Metadata,
    /// How it stores alpha, which a replacement does too.
    pub alpha: Alpha,
    /// The columns and rows of its picture.
    pub size: [usize; 2],
    /// What no replacement can give back, as phrases such as "its other pages".
    pub lost: Vec<String>,
    /// What is in `metadata`, but true only of a picture of the same size.
    pub lost_if_resized: Option<&'static str>,
}

impl Original {
    /// A file that loses nothing, and whose alpha is straight.
    pub fn new(metadata: Metadata, size: [usize; 2]) -> Self {
        Self { metadata, alpha: Alpha::Straight, size, lost: Vec::new(), lost_if_resized: None }
    }

    /// Notes that `thing` cannot be given back, if the file `has` it.
    pub fn loses(&mut self, has: bool, thing: impl Into<String>) {
        let thing = thing.into();
        if has && !self.lost.contains(&thing) {
            self.lost.push(thing);
        }
    }

    /// All that a replacement of this layout cannot give back.
    pub fn lost_to(&self, layout: Layout) -> Vec<String> {
        let resized = self.lost_if_resized.filter(|_| self.size != [layout.width, layout.height]);
        self.lost.iter().cloned().chain(resized.map(String::from)).collect()
    }
}

/// The metadata of a format that we write.
pub enum Metadata {
    Png(png::Chunks),
    Tga(tga::Fields),
    Tiff(Vec<tiff::Field>),
    Exr(exr::Description),
}
