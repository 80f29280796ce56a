//! The way out of each error and warning, in terms of commands and options.

use std::path::Path;

use bumplab::{Content, Depth, Error, OutputKind, Remark, Unsuitable};
use bumplab_course::LabError;
use bumplab_files::{images, output};
use bumplab_maps::SheetError;

/// A path as one word of a command that can be pasted into a shell.
pub fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    if cfg!(windows) {
        return format!("\"{text}\"");
    }
    // Only a NUL cannot be quoted, and no path has one.
    shlex::try_quote(&text).map(String::from).unwrap_or(text)
}

pub fn help_for_error(error: &Error) -> Option<String> {
    let help = match error {
        Error::Output(error) | Error::Image(images::Error::Output(error)) => match error {
            output::Error::IsInput(_) => "choose another name with -o, or allow it with --force",
            output::Error::WouldLose { .. } => "write to another name with -o",
            output::Error::Io { .. } => error.advice()?,
        },
        Error::Image(error) => error.advice()?,
        Error::Model(error) => error.advice()?,
        Error::NoRoom(error) | Error::Sheet(SheetError::NoRoom(error)) => error.cause.advice(),
        Error::Sheet(SheetError::Units(_)) => {
            "give --depth a share of the width (2%) or texels (8px)"
        }
        Error::Sheet(SheetError::Cells { .. }) => {
            "give --cell the size of one frame, with any padding that it has"
        }
        Error::Lab(LabError::Write { .. }) => "choose a folder that you can write to with --out",
        Error::Lab(LabError::WouldReplace(_)) => {
            "choose another folder with --out, or replace what is there with --force"
        }
        Error::Unsuitable { path, why } => return Some(help_for_unsuitable(path, *why)),
        Error::OutputName { kind, .. } => match kind {
            OutputKind::Image => "end it in .png, .tga, .tif or .exr",
            OutputKind::Samples(_) => {
                "end its name in .tif, which holds any, or ask for fewer --bits"
            }
            OutputKind::Animation => "end its name in .png, or leave out --frames",
            OutputKind::Mesh => "end it in .stl, .obj or .glb",
            OutputKind::Tangents => "give it a name that ends in .glb or .gltf",
            OutputKind::Page => "end it in .html",
        },
        Error::UnknownGreen { input, output, wanted } => {
            // In place, this command would flip the map each time that it is run.
            let out =
                if input == output { String::new() } else { format!(" -o {}", quoted(output)) };
            let (input, other) = (quoted(input), wanted.flipped());
            return Some(format!(
                "say which for this file: bumplab convert {input} --green {other} --to-green {wanted}{out}, or --green {wanted} if it is right already"
            ));
        }
        Error::DoubtfulRepair { path, .. } => {
            return Some(format!("bumplab check {} prints the command for it", quoted(path)));
        }
        Error::NoHeights(_) => "export it again",
        Error::NoAlpha { .. } => "give --swizzle only r, g and b",
        Error::CannotWearMaps(_) => UNWRAP,
        Error::Folder { .. } => "give --material a folder of maps, or one of those maps",
        Error::NoMaterial(_) => {
            "end their names in _color, _normal, _roughness and so on, or give each by its own option"
        }
        Error::SeveralMaterials(_, files) => {
            return Some(format!(
                "choose one by any of its maps: --material {}",
                quoted(&files[0])
            ));
        }
        Error::NoBumps(_) => "give it a height map with --height",
        Error::MeshTooLarge(_) => "choose a smaller --depth or --scale",
        Error::TooManyTriangles(_) => "ask for fewer with --triangles",
        Error::PictureTooLarge(_) => "choose a smaller --size",
        Error::EyeAtTarget => "move it away, as in --eye 0,0,3",
        Error::PageTooLarge { .. } => "make it smaller, or draw it with bumplab render",
        Error::UdimTiles(_) => bumplab_scene::LinkedImage::UDIM_ADVICE,
        Error::SceneTooLarge { .. } => "allow more memory, or make its maps smaller",
        Error::Misplaced { .. } => {
            "export both from one scene with the same settings, or give --reach to bake them as they are"
        }
        Error::NothingHit(_) => {
            "see that the two meshes lie on each other, or give a longer --reach"
        }
        Error::CageDiffers(_) => {
            "make it from a copy of the coarse mesh, by only moving its vertices"
        }
        Error::UvsRepeat(..) => {
            "give each face its own place, or export it with no UVs to have it unwrapped"
        }
        Error::Unwrap(..) => UNWRAP,
        Error::TooFewTriangles(..) => "ask for more with --triangles",
        Error::Exists(_) => "choose another folder with -o, or replace it with --force",
        Error::Lab(_)
        | Error::MissingImage(_)
        | Error::NoTriangles(_)
        | Error::InfinitePosition(_) => return None,
    };
    Some(help.into())
}

const UNWRAP: &str = "unwrap it in your modelling tool and export it with UVs";

fn help_for_unsuitable(path: &Path, why: Unsuitable) -> String {
    let help = match why {
        Unsuitable::NormalsAsHeights => return format!("give it as --normal {}", quoted(path)),
        Unsuitable::NotNormals(_) => {
            return format!("make a normal map of it: bumplab normal {}", quoted(path));
        }
        Unsuitable::AlreadyNormals => {
            "`bumplab convert` repairs one; if it is not one, say --from photo or --from height"
        }
        Unsuitable::NoShape(Content::ObjectSpace) => {
            "turn it into tangent space with bumplab convert --mesh, or read it as it is with --from normal"
        }
        Unsuitable::NoShape(_) => "to take its brightness for height, give --from photo",
        Unsuitable::Disproved => "it may be repaired already; if not, write a copy with -o",
        Unsuitable::WouldFlatten => "write a copy with -o",
        Unsuitable::NoCurve => "to undo one anyway, give --undo-srgb=encode or --undo-srgb=decode",
        Unsuitable::NotAModel => "export it in one of those formats",
        Unsuitable::NoUvs => UNWRAP,
        Unsuitable::NotOfTheMesh => "give --mesh the model that it was baked onto",
    };
    help.into()
}

pub fn help_for_remark(remark: &Remark) -> Option<String> {
    let terrain = |span: f32, metres: &str| {
        let stretched = Depth::Share(0.02 / span);
        format!(
            "--depth {stretched} makes its own range 2% deep; for heights in metres and pixels 2 m apart, give --depth {metres}"
        )
    };
    match remark {
        Remark::WideRange(_, [low, high]) => Some(terrain(high - low, "0.5px")),
        Remark::NarrowRange(_, span) => Some(terrain(*span, "32768px")),
        Remark::NothingToGuess(_) => Some("if it is a photo or a sprite, give --from photo".into()),
        Remark::NoOutline(_) => {
            Some("make its background clear, and leave a clear pixel all round it".into())
        }
        Remark::NoBumpsToShow(_) => Some("give it --height or --normal".into()),
        Remark::MapLeftOut(_, error) => help_for_error(error),
        Remark::RaysMiss(..) => {
            Some("close the fine mesh's holes, or let the rays look further with --reach".into())
        }
        Remark::UvsOverlap(..) => {
            Some("that suits mirrored halves and copies; give any other face its own place".into())
        }
        _ => None,
    }
}
