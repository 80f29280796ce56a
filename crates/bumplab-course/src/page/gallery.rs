//! The gallery of mistakes on the page.

use html_escape::encode_text;

use super::figures::{Illustration, row};
use crate::gallery::Exhibit;

pub fn to_html() -> String {
    Exhibit::all().iter().map(entry).collect()
}

fn entry(exhibit: &Exhibit) -> String {
    let (wrong, right) = (exhibit.wrong_file(), exhibit.right_file());
    let pictures = row(&[
        Illustration { file: &wrong, caption: "Wrong".into(), title: "" },
        Illustration { file: &right, caption: "Right".into(), title: "" },
    ]);
    let mistake = exhibit.mistake;
    let [name, symptom, cause, cure] =
        [mistake.name, mistake.symptom, mistake.cause, mistake.cure].map(encode_text);
    format!(
        "<div class=\"mistake\"><h3>{name}</h3>\n{pictures}<dl><dt>Symptom.</dt><dd>{symptom}</dd>\n\
         <dt>Cause.</dt><dd>{cause}</dd>\n<dt>Cure.</dt><dd>{cure} See <a href=\"#{step}\">{step}</a>.</dd></dl></div>\n",
        step = exhibit.step
    )
}
