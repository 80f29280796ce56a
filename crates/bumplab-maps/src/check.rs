//! What is wrong with an image that is, or should be, a normal map. Each fault's code and words
//! stand here, beside its test.

use texture::{Green, Rows};

use crate::finding::{Finding, Repair, Severity};
use crate::image::{Image, Layout};
use crate::judge::{Content, Pixels, Storage};
use crate::names::Name;
use crate::normals::{Curve, Encoding, GreenChoice, Order, Reader, terrace_step};
use crate::role::Role;

/// What an image is expected to be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expectation {
    /// Whether it has to be a normal map. One that is named so has to be in any case.
    pub normals: bool,
    /// The way that its green has to point.
    pub green: Option<Green>,
}

/// The result of checking an image.
#[derive(Clone, Debug)]
pub struct MapReport {
    /// Its size, channels and precision.
    pub layout: Layout,
    /// What it holds.
    pub content: Content,
    /// What is wrong with it or worth knowing.
    pub findings: Vec<Finding>,
}

/// Checks an image, which has been judged to hold `content`.
pub fn check(image: &Image, content: Content, expected: Expectation) -> MapReport {
    let name = Name::of(&image.path);
    let findings = match content {
        Content::Normals(storage) => {
            let Storage { encoding, green, .. } = storage;
            let mut findings = storage_findings(image, storage);
            // Until a turn is undone, green is not y.
            if !encoding.order.may_be_turned() {
                let first = findings.iter().find_map(|finding| finding.doubt.clone());
                let doubt = first.filter(|_| !encoding.green_is_y());
                let of_green = green_findings(storage, name.green, expected.green);
                findings.extend(of_green.into_iter().map(|f| f.doubted(doubt.as_ref())));
            }
            findings.extend(terraces(&Reader::new(image, encoding, green.unwrap_or_default())));
            if !findings.iter().any(Finding::is_fault) {
                findings.extend(lengths(image, encoding));
            }
            findings
        }
        Content::ObjectSpace if expected.normals || !name.says_object_space => vec![object_space()],
        Content::ObjectSpace => Vec::new(),
        // A material's other maps belong in its folder, and are at fault only where normals are meant.
        _ if !expected.normals && name.role != Some(Role::Normal) => Vec::new(),
        Content::Grey | Content::Colour => vec![no_normals(content)],
    };
    MapReport { layout: image.layout(), content, findings }
}

fn object_space() -> Finding {
    let problem = "its normals point every way, in the model's own axes, so a material that \
                   expects tangent space lights it wrongly";
    let doubt = "converting it takes the mesh that it was baked onto";
    Finding::fault("object-space", problem).repaired_by(Repair::ToTangentSpace).doubted(Some(doubt))
}

fn no_normals(content: Content) -> Finding {
    let (code, problem) = match content {
        Content::Grey => (
            "height-map",
            "it is grey, so it holds heights or some other single value, not directions",
        ),
        _ => ("colour-image", "its colours are not directions"),
    };
    let doubt = "a normal map of it would be a new picture, whose depth is yours to choose";
    Finding::fault(code, problem).repaired_by(Repair::MakeNormalMap).doubted(Some(doubt))
}

/// What is wrong with the way that an image stores its normals.
pub fn storage_findings(image: &Image, Storage { encoding, green, .. }: Storage) -> Vec<Finding> {
    /// A mean error below this many degrees cannot be seen.
    const VISIBLE: f32 = 1.0;
    if encoding.is_standard() {
        return Vec::new();
    }
    let pixels = Pixels::of(image).without(encoding.gutter);
    let doubt = if encoding.order.may_be_turned() {
        Some("one way to put them back gives bumps and the other dents, and only you know which")
    } else if pixels.hold_another_map(encoding.order) {
        Some("a channel that the repair would fill holds another map, such as occlusion")
    } else {
        green.is_none().then_some("its slopes do not prove that this reading is the true one")
    };
    let degrees = pixels.degrees_between(encoding, Encoding::STANDARD);
    let weigh = |finding: Finding| match finding.is_fault() && degrees < VISIBLE {
        false => finding.doubted(doubt),
        true => {
            let problem =
                format!("{}; the error of {degrees:.2}° is too small to see", finding.problem);
            Finding { severity: Severity::Note, problem, ..finding }
        }
    };
    misreadings(encoding).map(weigh).collect()
}

/// Each way in which an encoding differs from the standard one.
fn misreadings(Encoding { order, curve, .. }: Encoding) -> impl Iterator<Item = Finding> {
    let channel = |number: usize| ["red", "green", "blue", "alpha"][number];
    let of_order = match order {
        Order::RGB => None,
        Order::RG => {
            let problem = "blue does not hold z, as in a two-channel (BC5) map";
            Some(Finding::fault("missing-blue", problem).repaired_by(Repair::RebuildZ))
        }
        Order { x, y, z } => {
            let [x, y, z] = [channel(x), channel(y), z.map_or("no channel", channel)];
            let mut problem =
                format!("the channels are swapped: x is in {x}, y in {y} and z in {z}");
            if order.may_be_turned() {
                problem +=
                    ", as after a quarter turn of the picture, which may make dents of bumps";
            }
            Some(Finding::fault("swapped-channels", problem).repaired_by(Repair::Swizzle(order)))
        }
    };
    let srgb = |done: &str, flat: u8| {
        let problem = format!(
            "an sRGB curve was applied to the data ({done} as if it were colour), so flat is {flat}, not 128"
        );
        Finding::fault("srgb-curve", problem).repaired_by(Repair::UndoCurve(curve))
    };
    let of_curve = match curve {
        Curve::None => None,
        Curve::SrgbEncoded => Some(srgb("encoded", 188)),
        Curve::SrgbDecoded => Some(srgb("decoded", 55)),
        Curve::Signed => {
            let problem = "its floats run from -1 to 1, where most programs expect 0 to 1";
            Some(Finding::note("signed-values", problem).repaired_by(Repair::Normalise))
        }
    };
    of_order.into_iter().chain(of_curve)
}

/// Compares the green that the pixels show, the one that the name claims and the one expected.
fn green_findings(
    Storage { green: shown, scales_disagree, .. }: Storage,
    claimed: Option<Green>,
    expected: Option<Green>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let (Some(shown), Some(claimed)) = (shown, claimed)
        && shown != claimed
    {
        let [says, shows] = [claimed, shown].map(convention);
        let problem = format!("its name says green is {says}, but its pixels say {shows}");
        let finding = Finding::fault("misnamed", problem);
        findings.push(if expected == Some(shown) {
            finding.advise("rename the file")
        } else {
            finding.repaired_by(Repair::ToGreen(claimed))
        });
    }
    if let (Some(green), Some(expected)) = (shown.or(claimed), expected)
        && green != expected
    {
        let source = if shown.is_some() { "" } else { " by its name" };
        let [points, wanted] = [green, expected].map(convention);
        let problem = format!(
            "green points {points}{source} where {wanted} is expected, so light from above seems to come from below"
        );
        let finding = Finding::fault("wrong-green", problem).repaired_by(Repair::ToGreen(expected));
        findings.push(finding.doubted(shown.is_none().then_some("a name is no proof")));
    }
    if scales_disagree {
        let problem = "its scales disagree: fine detail has one green and larger shapes the other";
        findings.push(Finding::note("mixed-green", problem).advise(
            "if it was blended from two maps, give them the same green and blend them again",
        ));
    } else if shown.is_none() {
        let by_name =
            claimed.map_or(String::new(), |green| format!("; its name says {}", convention(green)));
        let problem = format!(
            "its pixels fit either green, as those of a flat map or of straight ridges do{by_name}"
        );
        findings.push(Finding::note("green-unknown", problem));
    }
    findings
}

/// A way for green to point, with the name that people know it by.
pub fn convention(green: Green) -> &'static str {
    if green == Green::Up { "up (OpenGL)" } else { "down (DirectX)" }
}

fn terraces(normals: &Reader) -> Option<Finding> {
    let step = terrace_step(normals)?;
    let problem = format!(
        "its slopes are terraces {step:.2} texels high, as an 8-bit height map leaves them"
    );
    let doubt = "smoothing them away softens any detail of the same height";
    Some(
        Finding::fault("terraces", problem)
            .repaired_by(Repair::SmoothTerraces)
            .doubted(Some(doubt)),
    )
}

fn lengths(image: &Image, encoding: Encoding) -> Option<Finding> {
    let error = Pixels::of(image).without(encoding.gutter).vectors(encoding).length_error();
    let problem = format!(
        "its lengths miss 1 by {error:.2} on average; filtering and JPEG do that, and most shaders restore them"
    );
    (error > 0.02).then(|| Finding::note("not-unit-length", problem).repaired_by(Repair::Normalise))
}

/// Whether two images are normal maps of the same size and, apart from noise, the same slopes.
pub fn show_one_surface(maps: [(&Image, Content); 2]) -> bool {
    let tilts = |(image, content): (&Image, Content)| -> Option<Vec<_>> {
        let Content::Normals(storage) = content else { return None };
        let green = GreenChoice::new(None, storage.green, &image.path).green();
        let (reader, height) = (Reader::new(image, storage.encoding, green), image.height);
        let texels = (0..height).step_by(height.div_ceil(64)).flat_map(|y| reader.row(y));
        Some(texels.map(|texel| texel.vector.xy()).collect())
    };
    let [Some(own), Some(others)] = maps.map(tilts) else { return false };
    let difference: f32 = own.iter().zip(&others).map(|(a, b)| (a - b).norm_squared()).sum();
    let strength: f32 = own.iter().map(|tilt| tilt.norm_squared()).sum();
    maps[0].0.size() == maps[1].0.size() && difference < strength / 3.0
}
