//! Finds the comments of a C or C++ file.

use std::sync::LazyLock;

use regex_lite::Regex;

/// A comment, or a literal or number in which one could seem to start.
static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    let pieces = [
        r"//(?:\\\r?\n|.)*",
        r"/\*(?s:.*?)\*/",
        r#""(?:\\(?s:.)|[^"\\\n])*""#,
        r"'(?:\\.|[^'\\\n])*'",
        r"\b\d[\w']*",
    ];
    Regex::new(&pieces.join("|")).expect("the pattern is valid")
});

pub struct Comment<'a> {
    pub text: &'a str,
    /// Its first, from which all of its expectations count.
    pub line: usize,
}

pub fn comments(source: &str) -> Vec<Comment<'_>> {
    let mut comments = Vec::new();
    let (mut line, mut counted) = (1, 0);
    for comment in PIECE.find_iter(source).filter(|piece| piece.as_str().starts_with('/')) {
        line += source[counted..comment.start()].matches('\n').count();
        counted = comment.start();
        comments.push(Comment { text: comment.as_str(), line });
    }
    comments
}
