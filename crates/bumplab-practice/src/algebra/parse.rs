//! Reading algebra from its text.

use super::term::{Algebra, Term, precedence};

impl Algebra {
    /// `None` if the text is not well formed.
    pub fn parse(text: &'static str) -> Option<Self> {
        let mut lines = text.lines().map(str::trim);
        let given = lines.next()?.strip_prefix("given ")?.split(' ').map(|word| {
            let (name, size) = word.split_once(':').unwrap_or((word, "1"));
            Some((name, size.parse().ok()?))
        });
        let line = |line: &'static str| {
            let (name, rest) = line.split_once(" = ")?;
            let mut reader = Reader { rest };
            let term = reader.term(1)?;
            reader.rest.is_empty().then_some((name, term))
        };
        Some(Self {
            given: given.collect::<Option<_>>()?,
            lines: lines.map(line).collect::<Option<_>>()?,
        })
    }
}

struct Reader {
    rest: &'static str,
}

impl Reader {
    /// Terms that are joined by operators which bind at least as tightly as `least`.
    fn term(&mut self, least: u8) -> Option<Term> {
        let mut left = self.operand()?;
        loop {
            let operator = self.rest.split_whitespace().next().unwrap_or_default();
            let Some(own) = precedence(operator).filter(|&own| own >= least) else {
                return Some(left);
            };
            self.skip(operator);
            left = Term::apply(operator, &[left, self.term(own + 1)?]);
        }
    }

    fn operand(&mut self) -> Option<Term> {
        if self.skip("-") {
            return Some(Term::apply("negate", &[self.operand()?]));
        }
        let is_in_word = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
        let end = self.rest.find(|letter| !is_in_word(letter)).unwrap_or(self.rest.len());
        let word = &self.rest[..end];
        self.skip(word);
        if self.skip("(") {
            let mut parts = vec![self.term(1)?];
            while self.skip(",") {
                parts.push(self.term(1)?);
            }
            return self.skip(")").then(|| match (word, &parts[..]) {
                ("", [only]) => only.clone(),
                ("", _) => Term::apply("tuple", &parts),
                _ => Term::apply(word, &parts),
            });
        }
        Some(match (word.parse(), word.find('.')) {
            (Ok(number), _) => Term::Number(number),
            (_, Some(dot)) => Term::apply(&word[dot..], &[Term::Name(&word[..dot])]),
            _ => Term::Name(word),
        })
    }

    /// Passes over `text` and the spaces round it, if that comes next.
    fn skip(&mut self, text: &str) -> bool {
        let after = self.rest.trim_start().strip_prefix(text);
        self.rest = after.map_or(self.rest, str::trim_start);
        after.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::Algebra;

    #[test]
    fn products_bind_before_sums_and_both_run_from_the_left() {
        let algebra =
            Algebra::parse("given a v:2\nb = a - 1 - 2 * v.y / 4\nc = (b, -v.x)").unwrap();
        assert_eq!(algebra.result(&[10.0, 3.0, 8.0]), Some(vec![5.0, -3.0]));
    }

    #[test]
    fn a_line_is_printed_with_the_brackets_that_it_needs() {
        let algebra =
            Algebra::parse("given a b\nc = ((a + b) * (-a)) - (b - max(a, 0.5))").unwrap();
        assert_eq!(algebra.lines[0].1.to_string(), "(a + b) * -a - (b - max(a, 0.5))");
    }
}
