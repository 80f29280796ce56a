//! The header of a PLY file, which lists what its body holds.

use crate::models::error::{Result, malformed, quoted, require};
use crate::models::obj::words::{first_word, lines};

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

/// The type of a number.
#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    F32,
    F64,
}

/// A number, or a list of them after its `length`.
pub struct Property {
    pub name: String,
    pub length: Option<Scalar>,
    pub scalar: Scalar,
}

/// A table, such as that of the vertices.
pub struct Element {
    pub name: String,
    pub rows: usize,
    pub properties: Vec<Property>,
}

pub struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
    /// The images that MeshLab and scanners name in comments.
    pub textures: Vec<String>,
}

impl Element {
    /// The place of the first property that has one of these names.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        self.properties.iter().position(|property| names.contains(&property.name.as_str()))
    }
}

/// The header, and the body that follows it.
pub fn split(bytes: &[u8]) -> Result<(Header, &[u8])> {
    let (start, end) = memchr::memmem::find_iter(bytes, b"end_header")
        .find(|&at| {
            bytes[..at].iter().rfind(|&&byte| byte != b' ').is_some_and(u8::is_ascii_control)
        })
        .map(|at| (String::from_utf8_lossy(&bytes[..at]), at + "end_header".len()))
        .ok_or_else(|| malformed!("it is no PLY file, or its header has no end"))?;
    require!(first_word(&start).0.eq_ignore_ascii_case("ply"), "it is no PLY file");
    // A binary body may begin with any byte, so only a line end like the header's own is taken off.
    let line_end: &[u8] = match (start.contains('\r'), start.contains('\n')) {
        (true, true) if bytes[end..].starts_with(b"\r\n") => b"\r\n",
        (true, false) => b"\r",
        _ => b"\n",
    };
    let rest = memchr::memmem::find(&bytes[end..], line_end).map(|at| end + at + line_end.len());
    let mut header =
        Header { encoding: Encoding::Text, elements: Vec::new(), textures: Vec::new() };
    for line in lines(&start) {
        header.read(line).ok_or_else(|| malformed!("its header has the line {}", quoted(line)))?;
    }
    Ok((header, &bytes[rest.unwrap_or(bytes.len())..]))
}

impl Header {
    fn read(&mut self, line: &str) -> Option<()> {
        let lower = line.to_lowercase();
        match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["format", "ascii", ..] => self.encoding = Encoding::Text,
            ["format", "binary_little_endian", ..] => self.encoding = Encoding::LittleEndian,
            ["format", "binary_big_endian", ..] => self.encoding = Encoding::BigEndian,
            ["comment", "texturefile", _, ..] => {
                self.textures.push(first_word(first_word(line).1).1.trim().to_owned());
            }
            ["element", name, rows] => {
                let (name, rows) = (name.to_owned(), rows.parse().ok()?);
                self.elements.push(Element { name, rows, properties: Vec::new() });
            }
            ["property", "list", length, item, name] => {
                self.add(name, Some(scalar(length)?), scalar(item)?)?;
            }
            ["property", item, name] => self.add(name, None, scalar(item)?)?,
            ["format" | "element" | "property", ..] => return None,
            _ => {}
        }
        Some(())
    }

    fn add(&mut self, name: &str, length: Option<Scalar>, scalar: Scalar) -> Option<()> {
        self.elements.last_mut()?.properties.push(Property { name: name.into(), length, scalar });
        Some(())
    }
}

fn scalar(name: &str) -> Option<Scalar> {
    Some(match name {
        "char" | "int8" => Scalar::I8,
        "uchar" | "uint8" => Scalar::U8,
        "short" | "int16" => Scalar::I16,
        "ushort" | "uint16" => Scalar::U16,
        "int" | "int32" => Scalar::I32,
        "uint" | "uint32" => Scalar::U32,
        "float" | "float32" => Scalar::F32,
        "double" | "float64" => Scalar::F64,
        _ => return None,
    })
}
