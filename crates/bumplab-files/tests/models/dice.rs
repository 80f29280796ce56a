//! Seeded damage to files.

use serde_json::{Value, json};

const WORDS: &[&str] = &[
    "0",
    "-1",
    "1",
    "2",
    "5",
    "-0",
    "1e38",
    "-3e38",
    "1e-45",
    "1e-20",
    "1e19",
    "nan",
    "inf",
    "4294967295",
    "4294967296",
    "-9223372036854775808",
    "/",
    "//",
    "\\",
    "\\\n",
    "\r",
    "\n",
    " ",
    "#",
    "\"",
    "é",
    "\u{a0}",
    "f",
    "v",
    "vt",
    "vn",
    "s",
    "o",
    "usemtl",
    "newmtl",
    "mtllib",
    "bump",
    "-bm",
    "-s",
    "-o",
    "-clamp",
    "..",
    "0,5",
    "-nan(ind)",
    "5000000.1",
    "",
];
pub const FLOATS: [f32; 9] = [0.0, 1.0, -1.0, 0.5, 1e-30, 1e19, f32::MAX, f32::INFINITY, f32::NAN];

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ z >> 31) % limit.max(1) as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn mutate_bytes(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for _ in 0..=self.below(6) {
            let (at, from) = (self.below(bytes.len()), self.below(bytes.len()));
            let span = |start: usize, length: usize| start..(start + length).min(bytes.len());
            let word = bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let (old, new) = match self.below(8) {
                0 => (span(at, 1), vec![self.below(256) as u8]),
                1 => (span(at, self.below(40)), Vec::new()),
                2 => (span(at, 0), bytes[span(from, self.below(60))].to_vec()),
                3 => (span(at, word), vec![b'0' + self.below(7) as u8]),
                _ => (span(at, word), self.pick(WORDS).into()),
            };
            bytes.splice(old, new);
        }
        bytes
    }

    /// Replaces some value deep in the tree, so that the file is still JSON.
    pub fn mutate_json(&mut self, json: &mut Value) {
        let mut children: Vec<&mut Value> = match json {
            Value::Array(entries) => entries.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => Vec::new(),
        };
        if !children.is_empty() && self.below(12) > 0 {
            let child = self.below(children.len());
            return self.mutate_json(children[child]);
        }
        let small = json!(self.below(14));
        let odd = json!([
            null,
            true,
            -1,
            0.5,
            1e38,
            1e300,
            65536,
            4294967295_u32,
            5120,
            5122,
            5123,
            5125,
            5126,
            "SCALAR",
            "VEC2",
            "VEC3",
            "VEC4",
            "MAT2",
            "MAT3",
            "MAT4",
            "data:",
            "data:;base64,é",
            "",
            [],
            {},
            [0],
            [{}]
        ]);
        *json = if self.below(2) == 0 { small } else { self.pick(odd.as_array().unwrap()) };
    }
}
