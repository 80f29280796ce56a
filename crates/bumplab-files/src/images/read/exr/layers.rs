//! Which channels of an EXR file are the picture.
//!
//! A channel's name may follow its layer's and a dot, as in `ViewLayer.Combined.R`. In a file of
//! several parts, a part's name stands for the layer of the channels that name none.

use exr::meta::header::Header;

use crate::images::error::Cause;

/// The ways to name a picture's colours, from the most usual on.
const COLOURS: [&[&str]; 7] = [
    &["r", "g", "b"],
    &["red", "green", "blue"],
    &["x", "y", "z"],
    &["r", "g"],
    &["red", "green"],
    &["x", "y"],
    &["y"],
];

/// Some channels that belong together.
#[derive(Clone)]
pub struct Layer {
    /// The part that they are in.
    pub part: usize,
    /// What their names start with, up to and with the last dot.
    pub prefix: Vec<u8>,
    /// The places of its one, two or three colours in the part's list. None, if they are not known.
    pub colours: Vec<usize>,
    /// The place of its alpha.
    pub alpha: Option<usize>,
    name: String,
    /// The rest of each name in lower case, with its place.
    members: Vec<(String, usize)>,
}

impl Layer {
    /// The places of the channels that are read.
    pub fn channels(&self) -> impl Iterator<Item = usize> {
        self.colours.iter().copied().chain(self.alpha)
    }

    fn find(&self, wanted: &str) -> Option<usize> {
        self.members.iter().find(|(name, _)| name == wanted).map(|&(_, place)| place)
    }

    fn assign_channels(&mut self) {
        self.alpha = self.find("a").or(self.find("alpha")).filter(|_| self.members.len() > 1);
        let places = self.members.iter().map(|&(_, place)| place);
        let others: Vec<_> = places.filter(|&place| Some(place) != self.alpha).collect();
        let named = COLOURS.iter().find_map(|names| names.iter().map(|n| self.find(n)).collect());
        self.colours = named.or((others.len() == 1).then_some(others)).unwrap_or_default();
    }

    fn is_called(&self, names: &[&str]) -> bool {
        let last = self.name.rsplit('.').next().unwrap_or_default();
        names.iter().any(|name| name.eq_ignore_ascii_case(last))
    }

    /// Whether it is only the depth or the coverage that a renderer saves beside a picture.
    fn is_auxiliary(&self) -> bool {
        (self.name.is_empty() || self.is_called(&["depth"]))
            && self.members.iter().all(|(name, _)| name == "z" || name == "a")
    }
}

/// The layer that is plainly the picture: Blender's `Combined`, the one with no name or with the
/// name that other renderers give it, or the only one.
pub fn choose(headers: &[Header]) -> Result<Layer, Cause> {
    let layers = all(headers);
    let tests: [fn(&Layer) -> bool; 5] = [
        |layer| layer.is_called(&["combined"]),
        |layer| layer.name.is_empty() && !layer.is_auxiliary(),
        |layer| layer.is_called(&["rgba", "rgb", "beauty"]),
        |layer| !layer.is_auxiliary(),
        |_| true,
    ];
    let passing = tests.iter().map(|test| layers.iter().filter(|l| test(l)).collect::<Vec<_>>());
    match passing.into_iter().find(|passing| !passing.is_empty()).as_deref() {
        Some([layer]) if layer.colours.is_empty() => {
            let list = &headers[layer.part].channels.list;
            let names: Vec<_> = list.iter().map(|channel| channel.name.to_string()).collect();
            Err(Cause::unsupported("EXR", format!("channels {}", names.join(", "))))
        }
        Some([layer]) => Ok((*layer).clone()),
        Some(_) => {
            let name =
                |l: Layer| if l.name.is_empty() { "one with no name".into() } else { l.name };
            Err(Cause::Layers(layers.into_iter().map(name).collect()))
        }
        None => Err(Cause::damaged("EXR", "it has no channels")),
    }
}

fn all(headers: &[Header]) -> Vec<Layer> {
    let mut layers: Vec<Layer> = Vec::new();
    for (part, header) in headers.iter().enumerate() {
        let part_name = header.own_attributes.layer_name.as_ref().filter(|_| headers.len() > 1);
        for (place, channel) in header.channels.list.iter().enumerate() {
            let whole = channel.name.as_slice();
            let (prefix, own) =
                whole.split_at(memchr::memrchr(b'.', whole).map_or(0, |dot| dot + 1));
            let member = (String::from_utf8_lossy(own).to_ascii_lowercase(), place);
            if let Some(layer) = layers.iter_mut().rfind(|l| l.part == part && l.prefix == prefix) {
                layer.members.push(member);
                continue;
            }
            let name = prefix.strip_suffix(b".").or(part_name.map(|name| name.as_slice()));
            let name = String::from_utf8_lossy(name.unwrap_or_default()).into_owned();
            let (prefix, members) = (prefix.to_vec(), vec![member]);
            layers.push(Layer { part, prefix, colours: Vec::new(), alpha: None, name, members });
        }
    }
    layers.iter_mut().for_each(Layer::assign_channels);
    layers
}
