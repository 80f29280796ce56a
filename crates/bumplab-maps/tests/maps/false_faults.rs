//! Thousands of sound pictures of the kinds that are hardest to judge. None may get a fault, and
//! without a fault `check --fix` changes nothing.

use bumplab_maps::Precision::{Eight, Sixteen};
use bumplab_maps::{Content, Expectation, Finding, Image, NormalSettings, Sheet, check};
use height::Depth;
use nalgebra::{Vector2, Vector3};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use texture::{Green, Rows};

use crate::pictures::{image, normal_map};

/// A disc or a square, in a tile that runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
struct Shape {
    centre: [f32; 2],
    radius: f32,
    is_round: bool,
    colour: [f32; 3],
}

impl Shape {
    /// The way out from its centre, with y up, at a length of 1 on its outline.
    fn outwards(&self, [x, y]: [f32; 2]) -> Vector2<f32> {
        let way = Vector2::new(x - self.centre[0], self.centre[1] - y) / self.radius;
        match (self.is_round, way.x.abs() > way.y.abs()) {
            (true, _) => way,
            (false, true) => Vector2::new(way.x, 0.0),
            (false, false) => Vector2::new(0.0, way.y),
        }
    }
}

/// Tiles side by side, each with some shapes on top of one another.
#[derive(Clone, Debug)]
struct TileSet {
    side: usize,
    columns: usize,
    tiles: Vec<Vec<Shape>>,
}

impl TileSet {
    fn size(&self) -> [usize; 2] {
        [self.side * self.columns; 2]
    }

    /// The shapes that cover a point, the lowest first, each with the way out from its centre.
    fn covering(&self, x: f32, y: f32) -> impl Iterator<Item = (&Shape, Vector2<f32>)> {
        let [x, y] = [x, y].map(|place| place.max(0.0) / self.side as f32);
        let tile = &self.tiles[(x as usize + y as usize * self.columns) % self.tiles.len()];
        let all = tile.iter().map(move |shape| (shape, shape.outwards([x.fract(), y.fract()])));
        all.filter(|(_, way)| way.norm() < 1.0)
    }

    /// The picture in which `paint` gives the topmost shape its colour.
    fn painted(&self, ground: [f32; 4], paint: impl Fn(&Shape, Vector2<f32>) -> [f32; 3]) -> Image {
        image(self.size(), Eight, |x, y| {
            let top = self.covering(x as f32 + 0.5, y as f32 + 0.5).last();
            top.map(|(shape, way)| paint(shape, way)).map_or(ground, |[r, g, b]| [r, g, b, 1.0])
        })
    }

    /// Plateaus 1 high, whose sides take this share of their radius.
    fn height(&self, x: f32, y: f32, bevel: f32) -> f32 {
        self.covering(x, y).map(|(_, way)| ((1.0 - way.norm()) / bevel).min(1.0)).sum()
    }
}

fn tile_sets() -> impl Strategy<Value = TileSet> {
    // Half of the colours are those that look like a flat normal in some encoding.
    let channel = || prop_oneof![0.0..=1.0_f32, select(&[0.0, 0.22, 0.5, 0.73, 1.0_f32][..])];
    let shape =
        ([0.2..0.8_f32, 0.2..0.8], 0.1..0.5_f32, any::<bool>(), [channel(), channel(), channel()])
            .prop_map(|(centre, radius, is_round, colour)| Shape {
                centre,
                radius,
                is_round,
                colour,
            });
    (select(&[8, 16, 24, 32][..]), 1..=3_usize, vec(vec(shape, 1..5), 1..6))
        .prop_map(|(side, columns, tiles)| TileSet { side, columns, tiles })
}

/// Clear, flat, black, white, grey, and the magenta that old engines take for clear.
fn grounds() -> impl Strategy<Value = [f32; 4]> {
    const GROUNDS: [[f32; 4]; 6] = [
        [0.0; 4],
        [0.5, 0.5, 1.0, 1.0],
        [0.0, 0.0, 0.0, 1.0],
        [1.0; 4],
        [0.5, 0.5, 0.5, 1.0],
        [1.0, 0.0, 1.0, 1.0],
    ];
    select(&GROUNDS[..])
}

/// The faults of a file with this name in a project that wants green up.
fn faults(name: &str, image: Image) -> Vec<Finding> {
    let image = Image { path: name.into(), ..image };
    let expected = Expectation { normals: false, green: Some(Green::Up) };
    let findings = check(&image, Content::of(&image), expected).findings;
    findings.into_iter().filter(Finding::is_fault).collect()
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(1000))]

    #[test]
    fn a_colour_sprite_has_no_fault(
        set in tile_sets(),
        ground in grounds(),
        shades in select(&[0.5, 2.0, 4.0, 100.0_f32][..]),
        name in select(&["slime.png", "tiles.png", "hero_color.png"][..]),
    ) {
        let sprite = set.painted(ground, |shape, way| {
            let light = ((way.y - way.x) / 2.0 * shades).round() / shades;
            shape.colour.map(|channel| channel * (1.0 + 0.4 * light))
        });
        prop_assert_eq!(faults(name, sprite), []);
    }

    /// A painter picks from a few directions, and no surface has exactly these normals.
    #[test]
    fn a_painted_normal_map_has_no_fault(
        set in tile_sets(),
        ground in grounds(),
        steps in select(&[1.0, 2.0, 4.0, 100.0_f32][..]),
        rim in 0.5..1.0_f32,
    ) {
        let map = set.painted(ground, |_, way| {
            let tilt = way.map(|c| (c * steps).round() / steps).cap_magnitude(1.0) * rim;
            let z = (1.0 - tilt.norm_squared()).max(0.0).sqrt();
            Vector3::new(tilt.x, tilt.y, z).map(|c| c / 2.0 + 0.5).into()
        });
        let is_blank = map.to_grid(|rgba| rgba).unwrap().texels().iter().all(|&rgba| rgba == map.at(0, 0));
        prop_assume!(!is_blank);
        prop_assert_eq!(faults("hero_n.png", map), []);
    }

    #[test]
    fn a_steep_map_has_no_fault(set in tile_sets(), bevel in 0.01..1.0_f32, depth in 0.5..60.0_f32) {
        let map = normal_map(set.size(), Eight, &|x, y| depth * set.height(x, y, bevel));
        prop_assert_eq!(faults("plate_normal.png", map), []);
    }

    #[test]
    fn whatever_we_make_of_heights_has_no_fault(
        set in tile_sets(),
        bevel in 0.01..1.0_f32,
        depth in proptest::option::of(0.5..100.0_f32),
        precision in select(&[Eight, Sixteen][..]),
        is_photo in any::<bool>(),
    ) {
        let heights = image(set.size(), precision, |x, y| [set.height(x as f32, y as f32, bevel) / 4.0; 3]);
        let settings = NormalSettings { depth: depth.map(Depth::Texels), ..Default::default() };
        let sheet = Sheet::new(&heights, is_photo, settings).unwrap();
        let mut bytes = vec![0; 3 * heights.width * heights.height];
        sheet.stream(Eight).fill(0, &mut bytes);
        let map = crate::pictures::bytes(heights.width, bytes.as_chunks().0);
        prop_assert_eq!(faults("plate_normal.png", map), []);
    }
}
