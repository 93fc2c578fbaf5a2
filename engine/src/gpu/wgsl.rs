//! Finds what WGSL text declares, so that a game's shader can be joined to the engine's.

/// A word, or one other sign.
#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    pub offset: usize,
    pub text: &'t str,
}

/// Something that is declared outside any function.
pub(super) struct Declaration<'t> {
    /// Of its keyword.
    pub offset: usize,
    pub keyword: &'t str,
    /// What stands between angle brackets after `var`.
    pub address_space: Option<&'t str>,
    pub name: &'t str,
    /// The second token after its name, such as a variable's type or what an alias stands for.
    pub detail: &'t str,
    pub has_attribute: bool,
    /// For one with braces: the last token inside them.
    pub last: Option<Token<'t>>,
}

fn is_in_word(sign: char) -> bool {
    sign.is_alphanumeric() || sign == '_'
}

/// How long the block comment is that this text starts with. They nest.
fn comment_length(text: &str) -> usize {
    let mut depth = 0;
    let mut length = 0;
    while let Some(pair) = text.as_bytes().get(length..length + 2) {
        match pair {
            b"/*" => depth += 1,
            b"*/" => depth -= 1,
            _ => {
                length += 1;
                continue;
            }
        }
        length += 2;
        if depth == 0 {
            return length;
        }
    }
    text.len()
}

/// All but spaces and comments.
fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut offset = 0;
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        if rest.starts_with("//") {
            offset += rest.find('\n').unwrap_or(rest.len());
        } else if rest.starts_with("/*") {
            offset += comment_length(rest);
        } else {
            let word = rest.find(|sign| !is_in_word(sign)).unwrap_or(rest.len());
            let text = &rest[..word.max(first.len_utf8())];
            if !first.is_whitespace() {
                tokens.push(Token { offset, text });
            }
            offset += text.len();
        }
    }
    tokens
}

pub(super) fn declarations(text: &str) -> Vec<Declaration<'_>> {
    let tokens = tokens(text);
    let end = Token {
        offset: text.len(),
        text: "",
    };
    let mut found: Vec<Declaration> = Vec::new();
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        let after = |count: usize| *tokens.get(index + count).unwrap_or(&end);
        match token.text {
            "{" => depth += 1,
            "}" => {
                depth -= 1;
                if let Some(declaration) = found.last_mut() {
                    declaration.last = Some(tokens[index - 1]);
                }
            }
            "fn" | "const" | "struct" | "alias" | "override" | "var" if depth == 0 => {
                let address_space = (after(1).text == "<").then(|| after(2).text);
                let to_name = if address_space.is_some() { 4 } else { 1 };
                found.push(Declaration {
                    offset: token.offset,
                    keyword: token.text,
                    address_space,
                    name: after(to_name).text,
                    detail: after(to_name + 2).text,
                    has_attribute: index > 0 && tokens[index - 1].text == ")",
                    last: None,
                });
            }
            _ => {}
        }
    }
    found
}

/// What a game's name starts with once it has given way to one of WGSL's own.
pub(super) const OWN_PREFIX: &str = "own_";

fn with_prefix(text: &str, prefix: &str, names: &[&str]) -> String {
    let mut renamed = String::new();
    let mut copied = 0;
    for token in tokens(text)
        .into_iter()
        .filter(|token| names.contains(&token.text))
    {
        renamed += &text[copied..token.offset];
        renamed += prefix;
        copied = token.offset;
    }
    renamed + &text[copied..]
}

/// The two as one module. Where both declare a name, the engine's gives way. Where the game's hides
/// a function of WGSL's that the engine calls, that does. Only `shared` is the same in both.
pub(super) fn join(own: &str, engine: &str, shared: &str) -> String {
    let engines = declarations(engine);
    let engine_tokens = tokens(engine);
    let mut clashing = Vec::new();
    let mut hiding = Vec::new();
    for Declaration { name, .. } in declarations(own) {
        let is_called =
            |three: &[Token]| three[0].text != "@" && three[1].text == name && three[2].text == "(";
        if engines.iter().any(|declared| declared.name == name) {
            clashing.push(name);
        } else if name != shared && engine_tokens.windows(3).any(is_called) {
            hiding.push(name);
        }
    }
    with_prefix(own, OWN_PREFIX, &hiding) + "\n" + &with_prefix(engine, "engine_", &clashing)
}
