//! The options of `normal` and `height` for photos and sprites, and the words for their result.

use bumplab::{Body, NormalChoices, NormalSettings, Scales, Source};

use crate::cli::options::{Size, number_in};

#[derive(clap::Args)]
#[command(next_help_heading = "Photos and sprites")]
pub struct GuessArgs {
    /// The weight of a photo's shapes, or of a sprite's body
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = number_in(0.0..=10.0), allow_negative_numbers = true)]
    coarse: f32,
    /// The weight of a photo's grain, or of a sprite's paint
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = number_in(0.0..=10.0), allow_negative_numbers = true)]
    fine: f32,
    /// Reverse which is high, dark or pale: for a depth map, or a wrong guess at a photo's joints
    #[arg(long)]
    invert: bool,
    /// Give a sprite a flat top and a rounded rim this wide; 0 is no body at all
    #[arg(long, value_name = "PX", value_parser = bevel, allow_negative_numbers = true)]
    bevel: Option<f32>,
    /// Treat each frame of a sprite sheet as an image of its own
    #[arg(long, value_name = "WxH")]
    cell: Option<Size>,
    /// Rework the edges so that the result repeats with no seam
    #[arg(long, conflicts_with_all = ["cell", "edges"])]
    pub tile: bool,
}

fn bevel(text: &str) -> Result<f32, String> {
    number_in(0.0..=1000.0)(text.strip_suffix("px").unwrap_or(text))
}

impl GuessArgs {
    pub fn settings(&self) -> NormalSettings {
        let Self { coarse, fine, invert, bevel, cell, .. } = *self;
        let (scales, cell) = (Scales { coarse, fine }, cell.map(Into::into));
        NormalSettings { scales, invert, bevel, cell, ..NormalSettings::default() }
    }

    /// What an image was taken for, and what was made of it.
    pub fn describe(&self, choices: NormalChoices) -> String {
        let NormalChoices { source, frames, with_pale_joints, body, .. } = choices;
        let mut parts = vec![String::from(match source {
            Source::Heights => "height map",
            Source::Photo => "photo (heights are a guess)",
            Source::Sprite => "sprite (heights are a guess)",
        })];
        parts.extend((frames > 1).then(|| format!("{frames} frames")));
        let joints = if self.invert { "pale joints raised" } else { "pale joints sunk" };
        match with_pale_joints {
            0 => parts.extend((self.invert && choices.is_photo).then(|| "dark is high".into())),
            all if all == frames => parts.push(joints.into()),
            some => parts.push(format!("{joints} in {some}")),
        }
        match body {
            Some(Body::Inflated) => parts.push("inflated".into()),
            Some(Body::Bevelled(width)) => parts.push(format!("bevel {width}px")),
            None => parts.extend((source == Source::Sprite).then(|| "no body".into())),
        }
        parts.extend(self.tile.then(|| "made to tile".into()));
        parts.join(", ")
    }
}
