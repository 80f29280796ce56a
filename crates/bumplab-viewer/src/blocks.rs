//! The scripts and shaders as blocks of HTML, and a way for many pages to share such blocks.

use serde_json::Value;

use crate::shaders::shaders;

macro_rules! scripts {
    ($($name:ident)+) => {
        [$((stringify!($name), include_str!(concat!("scripts/", stringify!($name), ".js")))),+]
    };
}

const SCRIPTS: &[(&str, &str)] = &scripts! {
    directions disc domes editor figure files gpu handles main maps materials orbit page program
    renderer scene shape slopes
};

/// What brings a page's figures to life, as HTML for the very end of its body.
pub fn script_blocks() -> String {
    let block = |kind: &str, name: &str, source: &str| {
        format!("<script type=\"text/plain\" id=\"live-{kind}-{name}\">\n{source}</script>\n")
    };
    let shaders = shaders().into_iter().map(|(name, source)| block("shader", name, &source));
    let modules = SCRIPTS.iter().map(|(name, source)| block("module", name, source));
    let blocks: String = shaders.chain(modules).collect();
    format!("{blocks}<script>\n{}</script>\n", include_str!("scripts/start.js"))
}

/// A script file that adds `html` to the end of the page that loads it. A page in a file may fetch
/// no data, but it may load a script.
pub fn shared_script(html: &str) -> String {
    let lines = Value::from_iter(html.lines());
    format!(
        "document.body.append(document.createRange().createContextualFragment({lines:#}.join(\"\\n\")));\n"
    )
}
