//! The HTML of the controls and handles. The scripts find a control by its name, and read a menu's
//! choice by its place in the list.

use html_escape::encode_text;

pub const SUN: &str = r#"<div class="live-sun" tabindex="0" role="application" title="Drag the light" aria-label="The light. The arrow keys move it."></div>"#;

pub const PROBE: &str = r#"<div class="live-probe" tabindex="0" role="application" title="Drag the ring" aria-label="The ring. The arrow keys move it."></div>"#;

pub fn canvas(label: &str) -> String {
    format!(r#"<canvas tabindex="0" role="application" aria-label="{label}"></canvas>"#)
}

pub fn divider(percent: u8) -> String {
    format!(
        r#"<div class="live-divider" tabindex="0" role="slider" title="Drag the divider" aria-label="The divider" aria-valuenow="{percent}"></div>"#
    )
}

pub fn group(kind: &str, controls: &str) -> String {
    format!(r#"<div class="live-{kind}">{controls}</div>"#)
}

/// A menu of one choice is hidden.
pub fn menu(name: &str, label: &str, choices: &[&str], chosen: usize) -> String {
    let options = choices.iter().enumerate().map(|(index, choice)| {
        let selected = if index == chosen { " selected" } else { "" };
        format!("<option{selected}>{}</option>", encode_text(choice))
    });
    let (options, hidden) =
        (options.collect::<String>(), if choices.len() < 2 { " hidden" } else { "" });
    format!(
        r#"<label{hidden}><span>{label}</span><select name="{name}" autocomplete="off">{options}</select></label>"#
    )
}

pub fn slider(name: &str, label: &str, [min, max, step]: [f64; 3], value: f64) -> String {
    format!(
        r#"<label><span>{label}</span><span data-reading="{name}" aria-hidden="true"></span><input type="range" name="{name}" min="{min}" max="{max}" step="{step}" value="{value:.2}" autocomplete="off"></label>"#
    )
}

pub fn switches(labels: &[(&str, &str)], on: &[&str]) -> String {
    let switches = labels.iter().map(|(name, label)| {
        let checked = if on.contains(name) { " checked" } else { "" };
        format!(r#"<label><input type="checkbox" name="{name}" autocomplete="off"{checked}>{label}</label>"#)
    });
    group("switches", &switches.collect::<String>())
}

/// A line of text that a script keeps up to date.
pub fn reading(name: &str, label: &str) -> String {
    format!(r#"<p><span>{label}</span><span data-reading="{name}"></span></p>"#)
}

/// A box for each of the reader's own maps.
pub fn own_maps() -> String {
    let boxes = [("colour", "Colour"), ("normal", "Normal"), ("height", "Height")].map(|(role, label)| {
        format!(
            r#"<div data-role="{role}"><label><span>{label} map</span><input type="file" accept="image/*"><span class="live-name"></span></label><button type="button" aria-label="Remove the {role} map">×</button></div>"#
        )
    });
    let hint =
        r#"<p class="live-hint">Drop your own maps on the page. They never leave the browser.</p>"#;
    group("own", &(group("maps", &boxes.concat()) + hint))
}
