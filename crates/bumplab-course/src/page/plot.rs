//! The plot of the two sweeps.

use sweep::{LIGHTS, Sweep, contrast, light_at, pictures};

/// One small chart for each sweep.
pub fn sweeps() -> String {
    let horizontal = chart(Sweep::Horizontal);
    let vertical = chart(Sweep::Vertical);
    format!("<div class=\"figures plots\">\n{horizontal}{vertical}</div>\n")
}

fn chart(sweep: Sweep) -> String {
    let (caption, axis, across, up) = match sweep {
        Sweep::Horizontal => ("As the light moves right", 0, "the light’s x", "left minus right"),
        Sweep::Vertical => ("As the light moves down", 1, "the light’s y", "top minus bottom"),
    };
    let values = pictures(sweep).map(|picture| contrast(sweep, &picture));
    let reach = values.iter().fold(1.0, |reach, value| value.abs().max(reach));
    let (mut line, mut marks) = (String::new(), String::new());
    for (k, value) in values.into_iter().enumerate() {
        let (x, y) = (56 + 240 * k / (LIGHTS - 1), 100.0 - 70.0 * value / reach);
        let [value, light] = [format!("{value:.1}"), format!("{:.2}", light_at(sweep, k)[axis])]
            .map(|number| number.replace('-', "−"));
        line += &format!("{x},{y:.1} ");
        marks += &format!(
            "<circle cx=\"{x}\" cy=\"{y:.1}\" r=\"4\"/><text x=\"{x}\" y=\"{y:.1}\" dx=\"12\" dy=\"-10\">{value}</text><text class=\"tick\" x=\"{x}\" y=\"196\">{light}</text>\n"
        );
    }
    format!(
        "<figure><svg viewBox=\"0 0 330 224\" role=\"img\" aria-label=\"{caption}, {up} falls through zero\">\n\
         <path d=\"M44 100H316\"/><text class=\"tick\" x=\"35\" y=\"104\">0</text>\n\
         <text class=\"tick\" x=\"176\" y=\"215\">{across}</text>\n\
         <text class=\"tick\" transform=\"translate(18 100) rotate(-90)\">{up}, in levels</text>\n\
         <polyline points=\"{line}\"/>\n{marks}</svg><figcaption>{caption}</figcaption></figure>\n"
    )
}
