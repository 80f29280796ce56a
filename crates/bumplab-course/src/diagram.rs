//! Labelled drawings, as SVG. Each has its own dark ground, so it reads on any page.

use gfx::Rgb;
use html_escape::encode_text;
use nalgebra::{Point2, Vector2};

use crate::BACKDROP;
use crate::step::Output;

/// The colour of what a diagram is about.
pub const INK: Rgb = [238, 237, 244];
/// The colour of axes and guides.
pub const MUTED: Rgb = [168, 166, 186];
/// The colour of light, and of whatever else must stand out.
pub const AMBER: Rgb = [250, 176, 30];
/// The colour of a solid that is seen in section.
pub const SOLID: Rgb = [92, 82, 78];
/// The colour of an area in the background.
pub const PANEL: Rgb = [52, 51, 68];

/// As wide as a phone's page, so that there the labels keep the size that they are given.
const WIDTH: f32 = 340.0;
/// How much larger it is shown where there is room.
const ZOOM: f32 = 1.5;

/// A place in a diagram. x runs from 0 to 340, and y runs down.
pub const fn at(x: f32, y: f32) -> Point2<f32> {
    Point2::new(x, y)
}

/// A step in a diagram.
pub const fn by(right: f32, down: f32) -> Vector2<f32> {
    Vector2::new(right, down)
}

/// A step of `length` that leans `degrees` to the right of straight up.
pub fn leaning(degrees: f32, length: f32) -> Vector2<f32> {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    by(sin, -cos) * length
}

/// A drawing in the making. What is drawn later lies on top.
pub struct Diagram {
    height: f32,
    elements: Vec<String>,
}

impl Diagram {
    pub fn new(height: f32) -> Self {
        Self { height, elements: Vec::new() }
    }

    /// A line through some points.
    pub fn line(&mut self, points: &[Point2<f32>], colour: Rgb) {
        self.stroke(points, colour, "stroke-width=\"1.6\"");
    }

    /// A thin, dashed line through some points.
    pub fn guide(&mut self, points: &[Point2<f32>], colour: Rgb) {
        self.stroke(points, colour, "stroke-dasharray=\"4 3\"");
    }

    pub fn arrow(&mut self, from: Point2<f32>, to: Point2<f32>, colour: Rgb) {
        let along = (to - from).normalize();
        let (neck, aside) = (to - along * 9.0, by(-along.y, along.x) * 4.0);
        self.stroke(&[from, neck], colour, "stroke-width=\"2.2\"");
        self.fill(&[to, neck + aside, neck - aside], colour);
    }

    /// An arrow with a short name just beyond its tip.
    pub fn vector(&mut self, from: Point2<f32>, step: Vector2<f32>, name: &str, colour: Rgb) {
        self.arrow(from, from + step, colour);
        self.label(from + step + step.normalize() * 10.0, name, colour);
    }

    /// The angle at `corner` between two directions, each in degrees as [`leaning`] takes them.
    pub fn angle(&mut self, corner: Point2<f32>, [from, to]: [f32; 2], radius: f32, name: &str) {
        let point = |share: f32, radius| corner + leaning(from + (to - from) * share, radius);
        let arc: Vec<_> = (0..=8).map(|k| point(k as f32 / 8.0, radius)).collect();
        self.line(&arc, MUTED);
        self.label(point(0.5, radius + 14.0), name, INK);
    }

    /// A filled polygon.
    pub fn fill(&mut self, corners: &[Point2<f32>], colour: Rgb) {
        let (points, colour) = (listed(corners), hex(colour));
        self.elements.push(format!("<polygon points=\"{points}\" fill=\"{colour}\"/>"));
    }

    /// A filled rectangle.
    pub fn block(&mut self, corner: Point2<f32>, size: Vector2<f32>, colour: Rgb) {
        let steps = [by(0.0, 0.0), by(size.x, 0.0), size, by(0.0, size.y)];
        self.fill(&steps.map(|step| corner + step), colour);
    }

    pub fn dot(&mut self, centre: Point2<f32>, radius: f32, colour: Rgb) {
        let (x, y, colour) = (centre.x, centre.y, hex(colour));
        self.elements.push(format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{colour}\"/>"
        ));
    }

    /// Text about a centre. It may have several lines, which follow below the first.
    pub fn label(&mut self, centre: Point2<f32>, text: &str, colour: Rgb) {
        for (row, line) in text.lines().enumerate() {
            let (x, y) = (centre.x, centre.y + 4.5 + 16.0 * row as f32);
            let (colour, line) = (hex(colour), encode_text(line));
            self.elements
                .push(format!("<text x=\"{x:.1}\" y=\"{y:.1}\" fill=\"{colour}\">{line}</text>"));
        }
    }

    /// The SVG file, with one element on each line, so that a change to it is easy to read.
    pub fn finish(self, name: &str) -> Output {
        let (height, ground, elements) = (self.height, hex(BACKDROP), self.elements.join("\n"));
        let [shown_width, shown_height] = [WIDTH, height].map(|side| (side * ZOOM).round());
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" \
             width=\"{shown_width}\" height=\"{shown_height}\">\n\
             <style>text {{ font: 13px system-ui, sans-serif; text-anchor: middle; \
             stroke: {ground}; stroke-width: 3px; paint-order: stroke; }} \
             * {{ stroke-linejoin: round; }}</style>\n\
             <rect width=\"{WIDTH}\" height=\"{height}\" fill=\"{ground}\"/>\n{elements}\n</svg>\n"
        );
        Output::text(name, svg)
    }

    fn stroke(&mut self, points: &[Point2<f32>], colour: Rgb, style: &str) {
        let (points, colour) = (listed(points), hex(colour));
        self.elements.push(format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{colour}\" {style}/>"
        ));
    }
}

fn listed(points: &[Point2<f32>]) -> String {
    points.iter().map(|p| format!("{:.1},{:.1}", p.x, p.y)).collect::<Vec<_>>().join(" ")
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
