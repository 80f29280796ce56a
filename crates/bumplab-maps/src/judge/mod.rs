//! What an image holds and, if that is normals, how they are stored. This is the one classifier.
//!
//! Three facts about a tangent-space map decide. Its vectors gather around straight out. They have
//! length 1, more or less. And they are the slopes of a surface, so a walk round a loop ends at the
//! height where it began. Colours may have the first two by chance, but hardly the third.

mod content;
mod evidence;
mod sample;
mod vectors;

use crate::image::{Image, Precision};
use crate::names::Name;
use crate::normals::{Curve, Encoding, Order};
use crate::role::Role;
pub use content::{Content, Storage};
use evidence::{EXACT, Evidence, LEVEL};
pub(crate) use sample::Pixels;
use sample::is_direction;
use vectors::MANY_COLOURS;

/// The tests in the order that they are tried. The first to answer decides, and an image that
/// passes none is [`Content::Colour`].
const TESTS: [fn(&Evidence) -> Option<Content>; 6] = [
    x_is_in_alpha,
    has_only_greys,
    gathers_around_straight_out,
    gathers_when_read_another_way,
    is_steep_or_leans,
    faces_every_way,
];

/// How far apart the channels of a grey may be. Lossy formats leave a faint tint.
const TINT: f32 = 2.5 / 255.0;
/// The mean error in length that rounding to bytes leaves at most.
const ROUNDED: f32 = 0.007;
/// The mean error in length that filtering and JPEG leave in ordinary maps.
const WORN: f32 = 0.15;

impl Content {
    /// Judges an image by its visible pixels. Its name only tips a doubtful case.
    pub fn of(image: &Image) -> Self {
        let Some(whole) = Evidence::of(image) else { return Self::Grey };
        let verdict = |evidence: &Evidence| TESTS.iter().find_map(|test| test(evidence));
        let Some(islands) = whole.of_islands() else {
            return verdict(&whole).unwrap_or(Self::Colour);
        };
        // The common colour may be an atlas's gutter, a steep rim, or flat in a wrong encoding.
        // Islands with nothing wrong are the likeliest reading, if they are level or exact.
        let of_islands = verdict(&islands).filter(|&content| content != Self::Grey);
        let convince =
            islands.stored.mean(|v| v.z) > 0.5 || islands.stored.length_error() < ROUNDED;
        let likely = of_islands.filter(|content| content.is_sound() && convince);
        if let Some(content) = likely.filter(|_| !islands.gutter.is_some_and(is_direction)) {
            return content;
        }
        let of_whole = verdict(&whole);
        let sound = of_whole.filter(|content| content.is_sound()).or(likely);
        sound.or(of_whole).or(of_islands).unwrap_or(Self::Colour)
    }

    /// Whether it is a tangent-space map in the standard encoding.
    fn is_sound(self) -> bool {
        matches!(self, Self::Normals(storage) if storage.encoding.is_standard())
    }

    /// Whether heights can only be guessed from an image with this content and `name`. A name
    /// such as `wall_height` or `wall_color` overrules the pixels.
    pub fn is_photo(self, name: &Name) -> bool {
        match name.certain_role() {
            Some(Role::Height) => false,
            Some(Role::Colour) => true,
            _ => self != Self::Grey,
        }
    }
}

/// Unity's DXT5nm keeps x in alpha and y in green. It may look grey, so this test comes first.
fn x_is_in_alpha(evidence: &Evidence) -> Option<Content> {
    if !evidence.image.channels.has_alpha() {
        return None;
    }
    // Red and blue are filled with one value, or repeat green.
    let own = |c: usize| evidence.stored.own_deviation(c);
    let x = evidence.pixels.vectors(Encoding::of(Order::AG, Curve::None)).deviation(|v| v.x);
    let curves = curves(evidence).filter(|_| own(0).max(own(2)) < 0.25 * x + 0.002);
    curves.into_iter().find_map(|curve| misstored(evidence, Encoding::of(Order::AG, curve)))
}

fn has_only_greys(evidence: &Evidence) -> Option<Content> {
    let is_tinted = |&&[r, g, b, _]: &&[f32; 4]| r.max(g).max(b) - r.min(g).min(b) > TINT;
    let all = &evidence.pixels.0;
    (all.iter().filter(is_tinted).count() <= all.len() / 500).then_some(Content::Grey)
}

/// The usual normal map.
fn gathers_around_straight_out(evidence: &Evidence) -> Option<Content> {
    let (is_atlas, vectors) = (evidence.gutter.is_some(), &evidence.stored);
    let lean = vectors.mean(|v| v.x).abs().max(vectors.mean(|v| v.y).abs());
    let is_level = evidence.is_level(Encoding::STANDARD) || is_atlas && lean < LEVEL;
    if !is_level || !vectors.face_outwards() {
        return None;
    }
    let error = vectors.length_error();
    let is_plain = if vectors.are_a_palette() {
        // Painted normals are seldom of length 1, but the painter starts from the flat one.
        error < ROUNDED || vectors.have_a_flat()
    } else {
        error < EXACT || error < WORN && !vectors.vary_like_a_photo()
    };
    let order = if evidence.blue_is_not_z() { Order::RG } else { Order::RGB };
    evidence.prove(Encoding::of(order, Curve::None), is_plain || evidence.is_named_normal())
}

/// Looks for the curve and the order of channels under which the median pixel is flat.
fn gathers_when_read_another_way(evidence: &Evidence) -> Option<Content> {
    let z_elsewhere = [Order { x: 2, y: 1, z: Some(0) }, Order { x: 0, y: 2, z: Some(1) }];
    let blue_is_empty = evidence.median[2] < 0.1 || evidence.stored.deviation(|v| v.z) < 0.03;
    let orders =
        [Order::RGB].into_iter().chain(z_elsewhere).chain(blue_is_empty.then_some(Order::RG));
    let encodings =
        curves(evidence).flat_map(|curve| orders.clone().map(move |o| Encoding::of(o, curve)));
    let mut wrong = encodings.filter(|encoding| !encoding.is_standard());
    wrong.find_map(|encoding| misstored(evidence, encoding))
}

/// A ramp, a knurl or a sprite with a steep rim, whose median is not flat. Or else a map whose blue
/// holds something other than z, such as occlusion.
fn is_steep_or_leans(evidence: &Evidence) -> Option<Content> {
    let vectors = &evidence.stored;
    let (error, outwards) = (vectors.length_error(), vectors.mean(|v| v.z));
    let has_rim = outwards > 0.35 && vectors.share(|v| v.xy().norm() < LEVEL && v.z > 0.5) > 0.1;
    if !(vectors.face_outwards() || has_rim && error < WORN) {
        let two_channels = Encoding::of(Order::RG, Curve::None);
        let may_be = evidence.is_level(two_channels) && evidence.stored.fit_the_disc();
        return evidence.prove(two_channels, false).filter(|_| may_be);
    }
    let is_plain = match vectors.distinct() {
        // Teal and purple are unit vectors too, which lie on their sides.
        1 => error < ROUNDED && outwards > 0.02 && evidence.fills_its_frame(),
        ..MANY_COLOURS => error < ROUNDED && (has_rim || evidence.fills_its_frame()),
        _ => error < EXACT,
    };
    // A button or a sprite may be named for its normal state.
    let is_meant = evidence.is_named_normal()
        && !vectors.vary_like_a_photo()
        && (outwards > 0.5 || !vectors.are_a_palette() || error < ROUNDED && vectors.have_a_flat());
    evidence.prove(Encoding::STANDARD, is_plain || is_meant)
}

/// Vectors that vary in direction and hardly in length, which colours have no reason to do.
fn faces_every_way(evidence: &Evidence) -> Option<Content> {
    let vectors = &evidence.stored;
    let covariance = vectors.covariance();
    let (spread, thickness) = (covariance.trace().sqrt(), vectors.deviation(|v| v.norm()));
    let every_channel_varies = covariance.diagonal().min().sqrt() > 0.1 * spread;
    // Colours that blend from one to another lie along a line, for which this ratio is 1.
    let cover_an_area = covariance.norm() < 0.85 * covariance.trace() && spread > 0.005;
    let is_thin = thickness < 0.12_f32.min(0.35 * spread);
    let tolerance = match (vectors.distinct() >= 2 * MANY_COLOURS, evidence.is_named_normal()) {
        (true, true) => WORN / 2.0,
        (true, false) => EXACT,
        (false, true) => ROUNDED,
        (false, false) => 0.0,
    };
    let lie_on_the_sphere = is_thin && vectors.length_error() < tolerance;
    (every_channel_varies && cover_an_area && lie_on_the_sphere && !vectors.vary_like_a_photo())
        .then_some(Content::ObjectSpace)
}

/// What may have been done to the values. Only floats can be signed.
fn curves(evidence: &Evidence) -> impl Iterator<Item = Curve> + use<> {
    let signed = (evidence.image.precision() == Precision::Float).then_some(Curve::Signed);
    [Curve::None, Curve::SrgbEncoded, Curve::SrgbDecoded].into_iter().chain(signed)
}

/// The image as normals in a wrong encoding, if that is convincing. A repair may follow from this
/// verdict, so a palette is never enough: one flat pink is also a flat map in the order BGR.
fn misstored(evidence: &Evidence, encoding: Encoding) -> Option<Content> {
    if !evidence.is_level(encoding) {
        return None;
    }
    let vectors = evidence.pixels.vectors(encoding);
    if !vectors.face_outwards() || !vectors.fit_the_disc() {
        return None;
    }
    // Its mean has to be flat within 3 levels. Where z is rebuilt, the lengths prove nothing.
    let lean = vectors.mean(|v| v.x).abs().max(vectors.mean(|v| v.y).abs());
    let is_exact = match encoding.order.z {
        Some(_) => vectors.length_error() < EXACT,
        None => !vectors.vary_together(0, 1),
    };
    let is_meant = evidence.is_named_normal() && !evidence.stored.vary_like_a_photo();
    let is_signed = encoding.curve == Curve::Signed && vectors.length_error() < ROUNDED;
    let is_plain = (lean < 0.025 && is_exact || is_meant) && !vectors.are_a_palette();
    evidence.prove(encoding, is_plain || is_signed)
}
