//! A normal map flipped, repaired, strengthened or resized.

use std::path::{Path, PathBuf};

use bumplab_files::images;
use bumplab_files::output::Output;
use bumplab_maps::{
    Change, Content, Conversion, Curve, Encoding, Finding, GreenChoice, Image, Name, NormalMap,
    Order, Precision, Repair, Storage,
};
use texture::Green;

use super::object_space::in_tangent_space;
use crate::error::{Error, OutputKind, Result, Unsuitable, nearest_precision};
use crate::input::Input;
use crate::observer::{Observer, Remark, timed};
use crate::open;

/// The options of [`convert`]. The default changes nothing.
#[derive(Clone, Debug, Default)]
pub struct ConvertOptions {
    /// The model of an object-space map, which is to become a tangent-space one.
    pub mesh: Option<PathBuf>,
    /// Which way the input's green points.
    pub green: Option<Green>,
    /// Whether `green` speaks only where the pixels cannot tell. That suits a batch, in which one
    /// word for all would flip the maps that are right already.
    pub green_is_fallback: bool,
    /// What to do with green.
    pub change_green: Option<GreenChange>,
    /// Multiplies the slopes.
    pub strength: Option<f32>,
    /// A new width and height.
    pub size: Option<[usize; 2]>,
    /// A new size for the samples.
    pub precision: Option<Precision>,
    /// Whether to give every normal length 1.
    pub normalise: bool,
    /// Whether to work out z from x and y.
    pub rebuild_z: bool,
    /// The channels that now hold x, y and z.
    pub swizzle: Option<Order>,
    /// Whether to undo an sRGB curve: the one that is given, or else the one that the pixels show.
    pub undo_srgb: Option<Option<Curve>>,
    /// Whether to smooth away the terraces that an 8-bit height map left.
    pub smooth_terraces: bool,
    /// Whether to write nothing where the result would be a mere copy.
    pub skip_copy: bool,
}

/// What to do with green.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GreenChange {
    /// Invert it, whichever way it points.
    Flip,
    /// Flip it unless it points this way.
    To(Green),
}

/// What [`convert`] did.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvertSummary {
    /// Which way the input's green was taken to point.
    pub from: GreenChoice,
    /// Which way the result's green points.
    pub to: Green,
    /// What was done to the vectors.
    pub changes: Vec<Change>,
    /// The size of the result's samples, or `None` if nothing was written.
    pub written: Option<Precision>,
}

impl ConvertOptions {
    /// Whether any option changes more than green and precision.
    pub fn changes_vectors(&self) -> bool {
        let reshapes = self.strength.is_some() || self.size.is_some() || self.smooth_terraces;
        reshapes || self.mesh.is_some() || self.normalise || self.tells_storage()
    }

    fn tells_storage(&self) -> bool {
        self.rebuild_z || self.swizzle.is_some() || self.undo_srgb.is_some()
    }
}

/// Flips, repairs, strengthens or resizes a normal map. The result keeps its input's green, alpha
/// and precision unless an option changes them.
pub fn convert(
    input: &Input,
    output: &Output,
    options: &ConvertOptions,
    observer: &dyn Observer,
) -> Result<ConvertSummary> {
    OutputKind::Image.check(&output.path)?;
    let in_place = output.may_replace_input && output.is_one_of([&input.path]);
    let image = open::image(&input.path, observer)?;
    let content = open::content(&image, observer);
    let doubtful = unasked_repair(&image, content, options).filter(|_| options.mesh.is_none());
    let wanted = options.precision.unwrap_or(image.precision());
    let map = match &options.mesh {
        None => read(input, image, content, options, observer)?,
        Some(_) if !input.named && content != Content::ObjectSpace => {
            return Err(Unsuitable::NotOfTheMesh.of(&input.path));
        }
        // What lies between the islands would be lost.
        Some(_) if in_place => return Err(Unsuitable::WouldFlatten.of(&input.path)),
        Some(model) => in_tangent_space(&image, model, output, observer)?,
    };
    output.protect([&input.path])?;
    let (from, to) = (map.green, target(&map, &output.path, options.change_green)?);
    let precision = nearest_precision(&output.path, wanted)?;
    if precision < wanted {
        observer.remark(Remark::LessPrecise(output.path.clone(), precision, wanted));
    }
    let flips = to != from.green();
    if options.skip_copy && !flips && options.precision.is_none() && !options.changes_vectors() {
        return Ok(ConvertSummary { from, to, changes: Vec::new(), written: None });
    }

    let is_aimed = matches!(options.change_green, Some(GreenChange::To(_)));
    let conversion = Conversion {
        green: to,
        precision,
        standardise: options.tells_storage() || is_aimed && flips && !map.encoding.green_is_y(),
        normalise: options.normalise,
        smooth_terraces: options.smooth_terraces,
        size: options.size,
        strength: options.strength,
        keep_blanks: in_place,
    };
    // A copy may be a guess, unless it is as likely to be wrong as right.
    let is_risky = in_place || map.encoding.order.may_be_turned();
    if let Some(fault) = doubtful.filter(|_| {
        is_risky && (conversion.needs_vectors(&map) || is_aimed && !map.encoding.green_is_y())
    }) {
        return Err(Error::DoubtfulRepair { path: input.path.clone(), fault: Box::new(fault) });
    }
    if in_place {
        protect_pixels(&map, content, &conversion)?;
    }
    let converted = timed(observer, "convert", || conversion.apply(map))?;
    timed(observer, "write", || images::write_output(output, &[&input.path], &converted.stream()))?;
    if (is_aimed || options.green.is_some()) && Name::of(&output.path).green == Some(to.flipped()) {
        observer.remark(Remark::NameContradicts(output.path.clone(), to));
    }
    Ok(ConvertSummary { from, to, changes: converted.changes, written: Some(precision) })
}

/// A fault whose repair is in doubt, and that no option asks to have repaired.
fn unasked_repair(image: &Image, content: Content, options: &ConvertOptions) -> Option<Finding> {
    let is_asked = |repair| match repair {
        Repair::RebuildZ => options.rebuild_z || options.swizzle.is_some(),
        Repair::UndoCurve(_) => options.undo_srgb.is_some(),
        _ => options.swizzle.is_some(),
    };
    open::doubtful_faults(image, content).find(|fault| !fault.repair().is_some_and(is_asked))
}

/// Fails if replacing a map with its conversion would spoil pixels that were not understood.
fn protect_pixels(map: &NormalMap, content: Content, conversion: &Conversion) -> Result<()> {
    let refuse = |why: Unsuitable| Err(why.of(&map.image.path));
    let resamples = conversion.size.is_some() || conversion.smooth_terraces;
    let taken = map.green.green();
    let reading = |Encoding { order, curve, .. }, green| (order.x, order.y, curve, green);
    match content {
        Content::Normals(Storage { encoding, green, .. })
            if reading(encoding, green.unwrap_or(taken)) != reading(map.encoding, taken) =>
        {
            refuse(Unsuitable::Disproved)
        }
        Content::Normals(_) if resamples && map.has_background() => {
            refuse(Unsuitable::WouldFlatten)
        }
        Content::Normals(_) => Ok(()),
        _ if conversion.needs_vectors(map) => refuse(Unsuitable::WouldFlatten),
        _ => Ok(()),
    }
}

/// Reads a map as its pixels suggest, except where an option says how it is stored.
fn read(
    input: &Input,
    image: Image,
    content: Content,
    options: &ConvertOptions,
    observer: &dyn Observer,
) -> Result<NormalMap> {
    let (path, is_told) = (&input.path, options.tells_storage());
    let (found, shown) = match content {
        Content::Normals(Storage { encoding, green, .. }) => (encoding, green),
        _ if !input.named
            || !image.channels.has_colour()
            || content == Content::Grey && !is_told =>
        {
            return Err(Unsuitable::NotNormals(content).of(path));
        }
        _ => {
            if !is_told {
                observer.remark(Remark::LooksLike(path.clone(), content));
            }
            (Encoding::STANDARD, None)
        }
    };
    let mut order = options.swizzle.unwrap_or(found.order);
    order.z = order.z.filter(|_| !options.rebuild_z);
    if order.uses_alpha() && !image.channels.has_alpha() {
        return Err(Error::NoAlpha { path: path.clone(), order });
    }
    let curve = match (options.undo_srgb, found.curve) {
        (Some(Some(curve)), _) => curve,
        (Some(None), Curve::None | Curve::Signed) => return Err(Unsuitable::NoCurve.of(path)),
        _ => found.curve,
    };
    let is_as_found = (order.x, order.y, curve) == (found.order.x, found.order.y, found.curve);
    let encoding = Encoding { order, curve, gutter: found.gutter.filter(|_| is_as_found) };
    let shown = shown.filter(|_| (order.x, order.y) == (found.order.x, found.order.y));
    let green = match (shown, options.green) {
        (Some(shown), Some(given)) if shown != given && !options.green_is_fallback => {
            observer.remark(Remark::GreenOverruled(path.clone(), given));
            GreenChoice::Given(given)
        }
        (Some(shown), _) => GreenChoice::ByPixels(shown),
        (None, given) => GreenChoice::new(given, None, path),
    };
    Ok(NormalMap { image, encoding, green })
}

/// The way that the result's green points.
fn target(map: &NormalMap, output: &Path, change: Option<GreenChange>) -> Result<Green> {
    let wanted = match change {
        None => return Ok(map.green.green()),
        Some(GreenChange::Flip) => return Ok(map.green.green().flipped()),
        Some(GreenChange::To(wanted)) => wanted,
    };
    // A result that keeps the name which was our only evidence would be flipped again next time.
    let name_would_lie = Name::of(output).green == Some(wanted.flipped());
    match map.green {
        GreenChoice::Given(_) | GreenChoice::ByPixels(_) => Ok(wanted),
        GreenChoice::ByName(_) if !name_would_lie => Ok(wanted),
        _ => Err(Error::UnknownGreen {
            input: map.image.path.clone(),
            output: output.into(),
            wanted,
        }),
    }
}
