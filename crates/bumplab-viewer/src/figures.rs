//! The HTML of each figure: a canvas with its handles, its controls, and perhaps an editor.

use bumplab_render::Technique;
use html_escape::encode_text;
use nalgebra::Vector3;

use crate::controls::{
    PROBE, SUN, canvas, divider, group, menu, own_maps, reading, slider, switches,
};

/// A live figure, before it has a caption.
#[derive(Clone, Debug)]
pub struct LiveFigure {
    /// The name of its script and of its shader.
    kind: &'static str,
    attributes: String,
    stage: String,
    controls: Vec<String>,
}

/// A part of a figure's shader that the reader may change.
#[derive(Clone, Copy, Debug)]
pub struct Editor<'a> {
    /// The file that it comes from.
    pub path: &'a str,
    /// HTML with one element for each line. Their text is one unbroken part of the shader.
    pub lines: &'a str,
    /// The line that is in sight at first, counted from 0.
    pub opens_at: usize,
}

/// What the domes are compared with, to the left of the divider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BesideDomes {
    /// The plane with its true normal.
    FlatPlane,
    /// Their own normals as colours.
    NormalMap,
}

/// How a shape figure starts.
#[derive(Clone, Copy, Debug)]
pub struct Setup<'a> {
    /// The names of the page's shapes, in the order that [`scene_blocks`](crate::scene_blocks)
    /// has them.
    pub shapes: &'a [&'a str],
    /// Which of them is shown.
    pub shape: usize,
    /// The techniques to the left and to the right of the divider.
    pub techniques: [Technique; 2],
    /// The switches that are on, from `wireframe`, `frames`, `shadows` and `tangent-space`. The
    /// last is offered only where it starts on.
    pub switches: &'a [&'a str],
}

/// Every direction that faces the viewer as its colour, with a ring that reads one of them.
pub fn directions() -> LiveFigure {
    let stage = canvas("A disc of directions. The arrow keys move the ring.") + PROBE;
    let readings = reading("normal", "Normal in the ring") + &reading("colour", "Its colour");
    let controls = vec![group("readings", &readings)];
    LiveFigure { kind: "directions", attributes: String::new(), stage, controls }
}

/// The lab's domes, under a light that starts at `to_light`, whose y runs down the picture.
pub fn domes(to_light: Vector3<f32>, beside: BesideDomes) -> LiveFigure {
    let (percent, left) = match beside {
        BesideDomes::FlatPlane => (25, "flat"),
        BesideDomes::NormalMap => (50, "map"),
    };
    let stage = canvas("The domes. The arrow keys move the light.") + &divider(percent) + SUN;
    let switches = switches(&[("normals", "Show the normals"), ("flip", "Flip green")], &[]);
    let attributes =
        format!(r#" data-x="{}" data-y="{}" data-left="{left}""#, to_light.x, to_light.y);
    let controls = vec![group("sliders", &light_height(to_light.z)), switches];
    LiveFigure { kind: "domes", attributes, stage, controls }
}

/// The first shape's height map, its normals and their light. `depth` is a share of the width.
pub fn slopes(depth: f32) -> LiveFigure {
    let stage = canvas("Heights, normals and light. The arrow keys move the light.") + SUN;
    let menus = menu("show", "Show", &["All three", "Heights", "Normals", "Lit"], 0);
    let sliders =
        slider("depth", "Depth", [0.0, 10.0, 0.25], (100.0 * depth).into()) + &light_height(0.8);
    let controls = vec![group("menus", &menus), group("sliders", &sliders)];
    let attributes = r#" data-x="0.6" data-y="-0.7""#.into();
    LiveFigure { kind: "slopes", attributes, stage, controls }
}

fn light_height(z: f32) -> String {
    slider("height", "Light's height", [0.05, 2.0, 0.05], z.into())
}

/// The disc of noise, in motion.
pub fn disc() -> LiveFigure {
    let menus = menu("stage", "Show", &["Lit", "Heights", "Normals", "Diffuse", "Highlight"], 0)
        + &menu("hash", "Hash", &["Sine", "Integer"], 0);
    let sliders = slider("time", "Time", [0.0, noise::ORBIT_SECONDS, 0.1], 0.0)
        + &slider("octaves", "Octaves", [1.0, 8.0, 1.0], noise::OCTAVES as f64);
    let switches = switches(&[("play", "Play"), ("true-normal", "True normal")], &[]);
    let stage =
        r#"<canvas role="img" aria-label="A disc of rock under a circling light"></canvas>"#;
    let controls = vec![group("menus", &menus), group("sliders", &sliders), switches];
    LiveFigure { kind: "disc", attributes: String::new(), stage: stage.into(), controls }
}

/// A shape to turn, with a technique on each side of a divider.
pub fn shape(setup: Setup) -> LiveFigure {
    let stage = canvas("The shape. The arrow keys turn it.")
        + r#"<p class="live-label" data-reading="left"></p><p class="live-label" data-reading="right"></p>"#
        + &divider(50)
        + SUN;
    let techniques = ["Texture only", "Normal map", "Parallax", "Displacement"];
    let [left, right] = setup.techniques.map(|technique| technique as usize);
    let menus = [
        menu("left", "Left", &techniques, left),
        menu("right", "Right", &techniques, right),
        menu("show", "Show", &["Light", "Normals", "Tangents", "Bitangents"], 0),
        menu("shape", "Shape", setup.shapes, setup.shape),
    ];
    // Zoom, steps and tessellation are powers of two.
    let sliders = [
        slider("depth", "Depth", [0.0, 3.0, 0.05], 1.0),
        slider("zoom", "Zoom", [-1.0, 4.0, 0.1], 0.0),
        slider("steps", "Parallax steps", [0.0, 6.0, 1.0], 6.0),
        slider("tessellation", "Tessellation", [7.0, 21.0, 0.5], 17.5),
    ];
    let mut labels = vec![
        ("wireframe", "Wireframe"),
        ("frames", "Frames"),
        ("shadows", "Shadows"),
        ("flip", "Flip green"),
        ("ignore", "Ignore the frame"),
    ];
    if setup.switches.contains(&"tangent-space") {
        labels.push(("tangent-space", "Light the left in tangent space"));
    }
    let controls = vec![
        group("menus", &menus.concat()),
        group("sliders", &sliders.concat()),
        switches(&labels, setup.switches),
    ];
    LiveFigure { kind: "shape", attributes: String::new(), stage, controls }
}

impl LiveFigure {
    /// Whether its page must have [`scene_blocks`](crate::scene_blocks).
    pub fn needs_scene(&self) -> bool {
        matches!(self.kind, "shape" | "slopes")
    }

    /// The whole figure. The `caption` is HTML.
    pub fn to_html(&self, caption: &str, editor: Option<Editor>) -> String {
        let Self { kind, attributes, stage, controls } = self;
        format!(
            r#"<figure class="live" data-live="{kind}"{attributes}>
<div class="live-stage">{stage}</div>
<div class="live-controls">
{controls}
</div>
{editor}{own_maps}
<p class="live-status" role="status">This figure is not live, because it needs JavaScript and WebGPU.</p>
<figcaption>{caption}</figcaption>
</figure>
"#,
            controls = controls.join("\n"),
            editor = editor.map(Editor::to_html).unwrap_or_default(),
            own_maps = if *kind == "shape" { own_maps() } else { String::new() },
        )
    }
}

impl Editor<'_> {
    /// The lines are a plain listing until a script lays the text area over them.
    fn to_html(self) -> String {
        format!(
            r#"<div class="live-editor">
<div class="live-editor-bar"><span><b>Edit the formula</b> <code>{path}</code></span><button type="button" disabled>Reset</button></div>
<div class="live-code" data-opens-at="{opens_at}"><div><pre><code>{lines}</code></pre><textarea aria-label="The formula, in WGSL" spellcheck="false" autocomplete="off" autocapitalize="off" autocorrect="off"></textarea></div></div>
<p class="live-errors" role="status"></p>
</div>
"#,
            path = encode_text(self.path),
            lines = self.lines,
            opens_at = self.opens_at,
        )
    }
}
