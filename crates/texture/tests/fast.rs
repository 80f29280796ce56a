//! The fast loops give exactly what the plain ones give.

use std::fmt::Debug;

use nalgebra::{Point2, Vector2, Vector3};
use proptest::prelude::*;
use proptest::sample::select;
use texture::{
    Colour, Filter, Footprint, Grid, MeanNormal, Mips, Normal, Sampler, Texel, Wrap, mip_chain,
    resize, resized_texel, sample, sample_footprint,
};

const POINTS: usize = 8;

fn wraps() -> impl Strategy<Value = [Wrap; 2]> {
    proptest::array::uniform2(select(&[Wrap::Repeat, Wrap::Clamp, Wrap::Mirror][..]))
}

fn samplers() -> impl Strategy<Value = Sampler> {
    let filters = select(&[Filter::Nearest, Filter::Bilinear, Filter::Trilinear][..]);
    (wraps(), filters).prop_map(|(wrap, filter)| Sampler { wrap, filter })
}

/// Grids of unit vectors with no negative part, which can stand for any kind of texel.
fn grids() -> impl Strategy<Value = Grid<Vector3<f32>>> {
    (1..25_usize, 1..25_usize).prop_flat_map(|(width, height)| {
        let unit = [0.0..1.0_f32, 0.0..1.0, 0.1..1.0].prop_map(|v| Vector3::from(v).normalize());
        proptest::collection::vec(unit, width * height)
            .prop_map(move |texels| Grid::new(width, height, texels))
    })
}

/// Points far outside the unit square, with footprints from a fraction of a texel to all of them.
fn pixels() -> impl Strategy<Value = [(Point2<f32>, Footprint); POINTS]> {
    let side = || [-1.0..1.0_f32, -1.0..1.0].prop_map(Vector2::from);
    let footprint = (side(), side(), 0..8_u32).prop_map(|(across, down, halvings)| {
        let scale = 2.0 / (1 << halvings) as f32;
        Footprint { across: across * scale, down: down * scale }
    });
    proptest::array::uniform(([-3.0..3.0_f32, -3.0..3.0].prop_map(Point2::from), footprint))
}

fn assert_same_samples<T: Texel<Value: PartialEq + Debug> + PartialEq + Debug>(
    base: Grid<T>,
    sampler: Sampler,
    pixels: [(Point2<f32>, Footprint); POINTS],
) {
    let (fast, plain) = (Mips::new(&base, sampler), mip_chain(base, sampler.wrap));
    let built = if sampler.filter == Filter::Bilinear { 1 } else { plain.len() };
    let levels: Vec<_> = (0..fast.levels()).map(|level| fast.level(level)).collect();
    assert_eq!(levels, plain[..built]);

    let uvs = [0, 1].map(|axis| pixels.map(|(uv, _)| uv[axis]));
    let expected = pixels.map(|(uv, footprint)| sample_footprint(&plain, sampler, uv, footprint));
    assert_eq!(pixels.map(|(uv, footprint)| fast.sample_footprint(uv, footprint)), expected);
    let mut together = [T::Value::default(); POINTS];
    fast.sample_footprints(&uvs, |i| pixels[i].1, |i, value| together[i] = value);
    assert_eq!(together, expected);

    assert_eq!(fast.sample_base(&uvs), pixels.map(|(uv, _)| sample(&plain, sampler, uv, 0.0)));
    assert_eq!(fast.sample(pixels[0].0, 1.25), sample(&plain, sampler, pixels[0].0, 1.25));
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(128))]

    #[test]
    fn mips_hold_the_plain_levels_and_give_the_plain_samples(
        grid in grids(), sampler in samplers(), pixels in pixels(),
    ) {
        assert_same_samples(grid.map(|vector| vector.x), sampler, pixels);
        assert_same_samples(grid.map(MeanNormal), sampler, pixels);
        assert_same_samples(grid.map(|v| (Colour::pack(v), Normal::pack(v))), sampler, pixels);
    }

    #[test]
    fn resizing_by_rows_gives_the_plain_texels(
        grid in grids(), size in [1..40_usize, 1..40], wrap in wraps(), tall in any::<bool>(),
    ) {
        let source = grid.map(Normal::pack);
        // A tall result is made in several bands.
        let size = [size[0], size[1] + if tall { 1500 } else { 0 }];
        let plain = Grid::from_fn(size[0], size[1], |x, y| resized_texel(&source, size, wrap, x, y));
        prop_assert!(resize(&source, size, wrap) == plain);
    }
}
