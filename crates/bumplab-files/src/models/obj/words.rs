//! The lines, words and numbers of OBJ and MTL files.

use std::borrow::Cow;

use fast_float2::FastFloat;
use memchr::{memchr_iter, memchr2, memrchr2};

use crate::models::error::{Result, malformed, quoted, require};

/// Up to `N` numbers, zeros for the rest, and how many there were.
pub fn numbers<const N: usize, F: FastFloat>(
    text: &str,
    at_least: usize,
) -> Result<([F; N], usize)> {
    let (mut numbers, mut count, mut rest) = ([F::default(); N], 0, text.trim_ascii_start());
    while count < N && !rest.is_empty() && !rest.starts_with('#') {
        let (number, length) = fast_float2::parse_partial(rest)
            .ok()
            .filter(|&(_, length)| ends_word(&rest.as_bytes()[length..]))
            .ok_or_else(|| malformed!("{} is not a number", quoted(first_word(rest).0)))?;
        (numbers[count], count, rest) = (number, count + 1, rest[length..].trim_ascii_start());
    }
    require!(count >= at_least, "it has {count} numbers and needs {at_least}");
    Ok((numbers, count))
}

/// Numbers as a program writes them, from numbers as a locale or a word processor may leave them:
/// with decimal commas, no-break spaces and true minus signs.
pub fn plain_numbers(text: &str) -> String {
    let words = text.split(is_gap).filter(|word| !word.is_empty()).map(|word| {
        let word = word.trim_end_matches(',').replace('\u{2212}', "-");
        if word.contains('.') { word } else { word.replacen(',', ".", 1) }
    });
    words.collect::<Vec<_>>().join(" ")
}

/// The keyword of a line, and all that follows it.
#[inline]
pub fn statement(line: &str) -> (&str, &str) {
    let line = line.trim_ascii_start();
    let end = line.bytes().position(|byte| byte.is_ascii_whitespace() || !byte.is_ascii());
    match end {
        Some(end) if !line.as_bytes()[end].is_ascii() => statement_with_odd_gap(line),
        _ => line.split_at(end.unwrap_or(line.len())),
    }
}

#[cold]
fn statement_with_odd_gap(line: &str) -> (&str, &str) {
    // This is what becomes of a no-break space in an old code page.
    let is_gap = |letter| is_gap(letter) || letter == char::REPLACEMENT_CHARACTER;
    let line = line.trim_start_matches(is_gap);
    line.split_once(is_gap).unwrap_or((line, ""))
}

/// The first word of a text, and all that follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_gap);
    text.split_at(text.find(is_gap).unwrap_or(text.len()))
}

/// A material's name, with plain spaces for any other kind and without padding.
pub fn material_name(text: &str) -> String {
    text.trim_matches(|letter| is_gap(letter) || letter == '\0').replace(is_gap, " ")
}

/// Any kind of space, or the byte-order mark of a file that was pasted into another.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

/// Where a `piece` of `text` begins in it.
pub fn offset_in(text: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}

#[inline]
pub fn take_integer(text: &mut &[u8]) -> Option<i64> {
    let (sign, start) = match text.first()? {
        b'-' => (-1, 1),
        b'+' => (1, 1),
        _ => (1, 0),
    };
    let (mut number, mut end) = (0, start);
    // No index is this long, and a longer one would overflow.
    while let Some(digit @ b'0'..=b'9') = text.get(end).filter(|_| end < 18) {
        (number, end) = (10 * number + i64::from(digit - b'0'), end + 1);
    }
    (start < end && end < 18).then(|| {
        *text = &text[end..];
        sign * number
    })
}

#[inline]
pub fn ends_word(rest: &[u8]) -> bool {
    rest.first().is_none_or(|&byte| byte.is_ascii_whitespace() || byte == b'#')
}

/// The lines of a text, whichever of CR and LF ends them. CRLF gives an empty one between.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}

pub fn line_number(before: &str) -> usize {
    1 + before.matches('\n').count().max(before.matches('\r').count())
}

/// Whole lines, about a quarter of a megabyte at a time.
pub fn pieces(mut text: &str) -> Vec<&str> {
    const SIZE: usize = 1 << 18;
    let mut pieces = Vec::new();
    while let Some(end) = text.as_bytes().get(SIZE..).and_then(|rest| memchr2(b'\n', b'\r', rest)) {
        let (piece, rest) = text.split_at(SIZE + end);
        pieces.push(piece);
        text = rest;
    }
    pieces.push(text);
    pieces
}

/// Blanks out each backslash that ends a line, with that line's end, so that offsets stay true.
pub fn join_continued_lines(text: &str) -> Cow<'_, str> {
    let mut joined = Cow::from(text);
    for at in memchr_iter(b'\\', text.as_bytes()) {
        let after = text[at + 1..].trim_start_matches([' ', '\t']);
        let Some(next) = ["\r\n", "\n", "\r"].iter().find_map(|end| after.strip_prefix(end)) else {
            continue;
        };
        // A comment may end with the name of a Windows folder.
        let start = memrchr2(b'\n', b'\r', &text.as_bytes()[..at]).map_or(0, |end| end + 1);
        if !text[start..at].trim_start().starts_with('#') {
            let end = text.len() - next.len();
            joined.to_mut().replace_range(at..end, &" ".repeat(end - at));
        }
    }
    joined
}
