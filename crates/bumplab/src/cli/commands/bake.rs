//! `bumplab bake`.

use std::path::PathBuf;

use bumplab::{BakeOptions, BakeSummary, BakedMap, Distance, MapKind, Pair, Precision};
use bumplab_bake::rounded;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use serde_json::{Value, json};

use crate::cli::failure::Failure;
use crate::cli::messages::{Terminal, say};
use crate::cli::options::{Bits, GreenOut, Size, number_in};

/// Store a fine mesh's shape in the maps of a coarse one
///
/// It writes NAME_normal.png, and NAME.glb that wears it. The rays need no distance and no cage.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bumplab bake rock_high.ply --onto rock_low.obj -o baked
  bumplab bake rock_high.ply --triangles 500 --size 256 --maps occlusion,color")]
pub struct Args {
    /// The sculpt or the scan: OBJ, PLY, STL, glTF or GLB
    fine: PathBuf,
    /// The mesh that is to wear the maps [default: FINE, simplified and unwrapped]
    #[arg(long, value_name = "COARSE")]
    onto: Option<PathBuf>,
    /// The folder to write to [default: that of COARSE, or else of FINE]
    #[arg(long = "out", short, alias = "output", value_name = "DIR")]
    out: Option<PathBuf>,
    /// More maps to bake, with commas between
    #[arg(long, value_name = "MAP", value_delimiter = ',', ignore_case = true, value_parser = map_kind())]
    maps: Vec<MapKind>,
    /// The size of the maps
    #[arg(long, value_name = "WxH", default_value_t = BakeOptions::default().size.into())]
    size: Size,
    /// Samples in each texel, against jagged edges: 1, 4, 9, 16… up to 64
    #[arg(long, value_name = "N", default_value_t = BakeOptions::default().samples as u8, value_parser = value_parser!(u8).range(1..=64))]
    samples: u8,
    /// Bits for each channel [default: 8, and 16 for height]
    #[arg(long, value_name = "8|16", value_enum, hide_possible_values = true)]
    bits: Option<Bits>,
    /// Which way green points in the files. The GLB's always points up
    #[arg(long, value_enum, default_value_t, value_name = "GREEN")]
    to_green: GreenOut,
    /// The most triangles to simplify FINE to
    #[arg(long, value_name = "N", conflicts_with = "onto", default_value_t = BakeOptions::default().triangles as u32, value_parser = value_parser!(u32).range(1..=1_000_000))]
    triangles: u32,
    /// Rays in each texel, for occlusion, bent normals and thickness
    #[arg(long, value_name = "N", default_value_t = BakeOptions::default().rays as u16, value_parser = value_parser!(u16).range(1..=4096))]
    rays: u16,
    /// How far to look outside and inside COARSE: in its units, or a share of its size such as 2%
    /// [default: measured]
    #[arg(long, value_name = "D", value_parser = distance)]
    reach: Option<Distance>,
    /// A copy of COARSE, moved outwards to where the rays are to start
    #[arg(long, value_name = "FILE", requires = "onto", conflicts_with = "reach")]
    cage: Option<PathBuf>,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
    /// Replace files that have the results' names
    #[arg(long)]
    force: bool,
}

fn map_kind() -> impl TypedValueParser<Value = MapKind> {
    let value = |kind: MapKind| {
        let value = PossibleValue::new(kind.word());
        match kind {
            MapKind::Colour => value.alias("colour"),
            MapKind::Occlusion => value.alias("ao"),
            _ => value,
        }
    };
    PossibleValuesParser::new(MapKind::ALL.map(value)).map(move |word| {
        let named = MapKind::ALL.into_iter().find(|&kind| value(kind).matches(&word, true));
        named.expect("only these words are let through")
    })
}

fn distance(text: &str) -> Result<Distance, String> {
    let number = number_in(1e-9..=1e9);
    match text.trim().strip_suffix('%') {
        Some(percent) => number(percent).map(|percent| Distance::Share(percent / 100.0)),
        None => number(text.trim().trim_end_matches('u')).map(Distance::Units),
    }
    .map_err(|_| {
        "give a distance above 0, such as 0.05, or a share of the mesh's size, such as 2%".into()
    })
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.bits == Some(Bits::Float) {
        return Err(Failure::usage(
            "a bake is written as PNG, which holds no floats",
            "give --bits 16",
        ));
    }
    let is_file_name = |out: &&PathBuf| {
        !out.is_dir() && matches!(bumplab_files::extension(out).as_str(), "png" | "glb")
    };
    if let Some(out) = args.out.as_ref().filter(is_file_name) {
        let problem = format!("{} is the name of a file, and a bake writes several", out.display());
        return Err(Failure::usage(problem, "give -o a folder"));
    }
    let options = BakeOptions {
        onto: args.onto,
        folder: args.out,
        maps: args.maps,
        size: args.size.into(),
        samples: args.samples.into(),
        rays: args.rays.into(),
        precision: args.bits.map(Precision::from),
        to_green: args.to_green.into(),
        triangles: args.triangles as usize,
        reach: args.reach,
        cage: args.cage,
        force: args.force,
    };
    let summary = bumplab::bake(&args.fine, &options, &Terminal)?;
    if args.json {
        say(as_json(&summary, &options));
    } else {
        describe(&summary, &options);
    }
    Ok(())
}

fn describe(summary: &BakeSummary, options: &BakeOptions) {
    let BakeSummary { model, maps, fine_triangles, coarse_triangles, pairs, reach, tally } =
        summary;
    for BakedMap { path, kind, precision, length, .. } in maps {
        let meaning = match (kind, length.unwrap_or_default()) {
            (MapKind::Normal | MapKind::BentNormal, _) => format!(", green {}", options.to_green),
            (MapKind::Height, depth) => format!(", depth {depth}u, midlevel 0.5"),
            (MapKind::Thickness, white) => format!(", white is {white}u thick"),
            (MapKind::Curvature, radius) => format!(", 75% grey is a radius of {radius}u"),
            _ => String::new(),
        };
        say(format!("{}: {}, {precision}{meaning}", path.display(), Size::from(options.size)));
    }
    say(format!("{}: {coarse_triangles} triangles in place of {fine_triangles}", model.display()));
    let is_plain = |pair: &Pair| !pair.by_name && pair.fine.len() + pair.coarse.len() == 2;
    for Pair { fine, coarse, by_name } in
        pairs.iter().filter(|pair| pairs.len() > 1 || !is_plain(pair))
    {
        let why = if *by_name { "name" } else { "nearness" };
        say(match (listed(fine), listed(coarse)) {
            (Some(fine), Some(coarse)) => format!("  {fine} onto {coarse}, by {why}"),
            (Some(fine), None) => format!("  {fine} has no coarse partner, and is left out"),
            (None, coarse) => {
                format!("  {} has no fine partner, and stays flat", coarse.unwrap_or_default())
            }
        });
    }
    let texels =
        |area: f64| format!("{area:.0} texels ({:.2}%)", 100.0 * area / tally.used.max(1.0));
    let reach = reach.map(|reach| format!(", with rays that reach up to {}u", rounded(reach, 2)));
    say(format!("  missed: {}{}", texels(tally.missed), reach.unwrap_or_default()));
    say(format!("  overlapping UVs: {}", texels(tally.overlapping)));
    if let Some([without, with]) = tally.mean_degrees() {
        say(format!("  mean error from all round: {with:.2}° with the map, {without:.2}° without"));
    }
}

/// The first few names, and how many more there are.
fn listed(names: &[String]) -> Option<String> {
    const SHOWN: usize = 6;
    let quoted =
        |name: &String| if name.is_empty() { "the mesh".into() } else { format!("{name:?}") };
    let more = (names.len() > SHOWN).then(|| format!("{} more", names.len() - SHOWN));
    let all: Vec<_> = names.iter().take(SHOWN).map(quoted).chain(more).collect();
    (!all.is_empty()).then(|| all.join(", "))
}

fn as_json(summary: &BakeSummary, options: &BakeOptions) -> Value {
    let BakeSummary { model, maps, fine_triangles, coarse_triangles, pairs, reach, tally } =
        summary;
    // Through text, a 32-bit float keeps its few digits.
    let exact =
        |number: Option<f32>| number.and_then(|number| number.to_string().parse::<f64>().ok());
    let map = |map: &BakedMap| {
        let (file, bits) = (map.path.to_string_lossy(), 8 * map.precision.bytes());
        json!({"file": file, "map": map.kind.word(), "material": map.material, "bits": bits, "length": exact(map.length)})
    };
    let pair = |Pair { fine, coarse, by_name }: &Pair| json!({"fine": fine, "coarse": coarse, "by_name": by_name});
    let [without, with] = [0, 1].map(|i| tally.mean_degrees().map(|degrees| degrees[i]));
    json!({
        "model": model.to_string_lossy(),
        "maps": maps.iter().map(map).collect::<Vec<_>>(),
        "size": options.size,
        "green": options.to_green.to_string(),
        "fine_triangles": fine_triangles,
        "coarse_triangles": coarse_triangles,
        "pairs": pairs.iter().map(pair).collect::<Vec<_>>(),
        "reach": exact(*reach),
        "used_texels": tally.used,
        "missed_texels": tally.missed,
        "missed_share": tally.missed / tally.used.max(1.0),
        "overlapping_texels": tally.overlapping,
        "overlapping_share": tally.overlapping / tally.used.max(1.0),
        "degrees_without_map": without,
        "degrees_with_map": with,
    })
}
