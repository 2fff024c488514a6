//! Text as LaTeX, for any Unicode input.

use itertools::Itertools;

use crate::escape::printable;

/// Characters that are set in math mode, and their commands in the same order.
const MATH_CHARACTERS: &str = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ≤≥≠≈∼±×·−→←↔∞∈∑′†‡";
const MATH_COMMANDS: &str = r"\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu
    \xi \pi \rho \sigma \tau \upsilon \varphi \chi \psi \omega \Gamma \Delta \Theta \Lambda \Xi \Pi \Sigma \Upsilon
    \Phi \Psi \Omega \leq \geq \neq \approx \sim \pm \times \cdot - \rightarrow \leftarrow \leftrightarrow \infty
    \in \sum ' \dagger \ddagger";
const SUPERSCRIPT_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPT_DIGITS: &str = "₀₁₂₃₄₅₆₇₈₉";
/// The Latin letters below U+017F that pdfLaTeX's default font encoding, OT1, cannot set.
const MISSING_IN_OT1: &str = "ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";

pub fn escape_latex(text: &str) -> String {
    let mut escaped = String::new();
    for (is_supported, characters) in
        &printable(text).chars().chunk_by(|&c| escape_character(c).is_some())
    {
        if is_supported {
            escaped.extend(characters.filter_map(escape_character));
        } else {
            // XeLaTeX and LuaLaTeX can set any script; pdfLaTeX prints code points and goes on.
            let original = String::from_iter(characters);
            let code_points = original.chars().map(|c| format!("U+{:04X}", u32::from(c))).join(" ");
            escaped += &format!(r"\ifdefined\Umathcode {original}\else({code_points})\fi{{}}");
        }
    }
    escaped
}

/// `None` for a character that pdfLaTeX cannot set without further packages.
fn escape_character(character: char) -> Option<String> {
    if character.is_ascii_alphanumeric() {
        return Some(character.into());
    }
    let find_index = |characters: &str| characters.chars().position(|c| c == character);
    if let Some(index) = find_index(MATH_CHARACTERS) {
        return Some(format!("${}$", MATH_COMMANDS.split_whitespace().nth(index)?));
    }
    for (digits, operator) in [(SUPERSCRIPT_DIGITS, '^'), (SUBSCRIPT_DIGITS, '_')] {
        if let Some(digit) = find_index(digits) {
            return Some(format!("${operator}{digit}$"));
        }
    }
    Some(match character {
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!(r"\{character}"),
        // After `\\`, these would be read as its argument.
        '[' | '*' => format!("{{{character}}}"),
        '÷' => r"$\div$".into(),
        _ if MISSING_IN_OT1.contains(character) => return None,
        ' '..='~' | 'À'..='ž' | '\u{a0}' | '–' | '—' | '‘' | '’' | '“' | '”' | '…' => {
            character.into()
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_commands_symbols_and_other_scripts() {
        assert_eq!(MATH_CHARACTERS.chars().count(), MATH_COMMANDS.split_whitespace().count());
        assert_eq!(escape_latex(r"[\input{x}_50%"), r"{[}\textbackslash{}input\{x\}\_50\%");
        assert_eq!(escape_latex("B³ F₁, β ≥ 1‡ é"), r"B$^3$ F$_1$, $\beta$ $\geq$ 1$\ddagger$ é");
        assert_eq!(escape_latex("王伟 2"), r"\ifdefined\Umathcode 王伟\else(U+738B U+4F1F)\fi{} 2");
    }
}
