//! The pages in their order, and the parts that they are grouped into.

use html_escape::encode_text;

use crate::step::Step;
use crate::steps::STEPS;

/// The front page's file name.
pub const FRONT: &str = "index.html";

/// It has a page like a step's, but is no step: it makes no files.
pub const GLOSSARY: Step = Step {
    numbers: &[],
    name: "glossary",
    lesson: include_str!("../glossary.md"),
    formulas: &[],
    make: Vec::new,
};

/// Some pages that belong together. It ends where the next begins.
pub struct Section {
    /// The name of its first page.
    first: &'static str,
    pub title: &'static str,
    summary: &'static str,
}

const SECTIONS: &[Section] = &[
    Section {
        first: "gfx",
        title: "Part 1: The lab",
        summary: "Why a normal map is light purple, why it needs tangent space, and how it is lit.",
    },
    Section {
        first: "texture",
        title: "Part 2: Making maps",
        summary: "Reading a map smoothly, and getting normals from heights, photos and noise.",
    },
    Section {
        first: "mesh",
        title: "Part 3: Any surface",
        summary: "Normal, parallax and displacement mapping on real shapes, and how wrong each is.",
    },
    Section {
        first: "integrate",
        title: "Part 4: Maps at work",
        summary: "Heights back from normals, layers, and the tangents that engines agree on.",
    },
    Section {
        first: "rays",
        title: "Part 5: Baking",
        summary: "Casting rays quickly, and storing a fine mesh's shape in a coarse mesh's map.",
    },
    Section {
        first: "occlusion",
        title: "Part 6: Materials",
        summary: "Bumps that hide the sky, bumps that are too small to see, and a body for a sprite.",
    },
    Section {
        first: "gallery",
        title: "To look up",
        summary: "The classic mistakes, by their symptoms, and the words of the course.",
    },
];

/// One page of the contents.
#[derive(Clone, Copy)]
pub struct Entry {
    pub step: &'static Step,
    pub section: &'static Section,
}

impl Entry {
    /// In reading order.
    pub fn all() -> Vec<Self> {
        let mut section = &SECTIONS[0];
        let entry = |step: &'static Step| {
            section = SECTIONS.iter().find(|next| next.first == step.name).unwrap_or(section);
            Self { step, section }
        };
        STEPS.iter().chain([&GLOSSARY]).map(entry).collect()
    }

    /// The one with this name. Panics if there is none.
    pub fn named(name: &str) -> Self {
        let found = Self::all().into_iter().find(|entry| entry.step.name == name);
        found.unwrap_or_else(|| panic!("the course has no page {name:?}"))
    }

    pub fn file(self) -> String {
        format!("{}.html", self.step.name)
    }

    /// Its title, in HTML.
    pub fn title(self) -> String {
        encode_text(self.step.title()).into()
    }

    fn link(self, attributes: &str) -> String {
        let (file, number, title) = (self.file(), self.step.number(), self.title());
        format!("<li><a href=\"{file}\"{attributes}><span>{number}</span>{title}</a></li>\n")
    }
}

/// The contents for the front page. Each link's id is its step's name, so that an address such as
/// `index.html#tbn` leads to it.
pub fn in_full() -> String {
    lists(
        |Section { title, summary, .. }| format!("<h3>{title}</h3>\n<p>{summary}</p>"),
        |entry| format!(" id=\"{}\"", entry.step.name),
    )
}

/// The contents for the side of a page, with that page marked.
pub fn beside(here: Entry) -> String {
    lists(
        |section| format!("<p>{}</p>", section.title),
        |entry| {
            if entry.step.name == here.step.name { " aria-current=\"page\"" } else { "" }.into()
        },
    )
}

fn lists(heading: impl Fn(&Section) -> String, attributes: impl Fn(Entry) -> String) -> String {
    let list = |entries: &[Entry]| {
        let links: String = entries.iter().map(|&entry| entry.link(&attributes(entry))).collect();
        format!("<div>\n{}\n<ol>\n{links}</ol>\n</div>\n", heading(entries[0].section))
    };
    Entry::all().chunk_by(|a, b| a.section.first == b.section.first).map(list).collect()
}
