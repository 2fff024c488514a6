//! What grammar adds to a name. All words here are folded, so `й` is `и` and `ä` is `a`.

use crate::letters::{is_hangul, word_hash};
use crate::text::words::Word;

/// The case endings of a family of languages.
struct Endings {
    /// Parted by spaces, as are `signs`.
    endings: &'static str,
    /// Whether the name may lose its end before them, as Анна does in Анны.
    cuts_name: bool,
    /// Words and letters of which one must be nearby. Without that check, Roberts would be a
    /// form of Robert in English, and Herrera of Herrero in Spanish.
    signs: Option<(&'static str, &'static str)>,
}

const CYRILLIC: Endings = Endings {
    endings: "а я у ю е и ы і ом ем ои еи ою ею ым им ого его ому ему ую ові еві ью",
    cuts_name: true,
    signs: None,
};

/// The first ending is the empty one: Γιάννης becomes Γιάννη.
const GREEK: Endings = Endings { endings: " υ σ", cuts_name: true, signs: None };

const KOREAN: Endings = Endings {
    endings: "은 는 이 가 을 를 의 에 와 과 도 만 로 으로 에게 에게서 에게는 한테 께 께서 부터 보다 \
              처럼 이다 이며 이라는 라는 입니다 와의 과의 씨 씨는 씨가 씨의 씨를 씨와 씨도 님 님은 님이 님의",
    cuts_name: false,
    signs: None,
};

/// Turkish sets its endings off with an apostrophe, so they are words of their own.
const LATIN: [Endings; 4] = [
    // German, Dutch and Scandinavian
    Endings {
        endings: "s",
        cuts_name: false,
        signs: Some(("der die das und ist mit für ein eine het een och att og av af på", "ß")),
    },
    // Polish, Czech, Slovak, Slovene and Serbo-Croatian
    Endings {
        endings: "a u e y i o ie em iem om im ym ou ej oj ovi owi ego emu eho ho mu",
        cuts_name: true,
        signs: Some(("w z je jest od za", "ąćčđęěłľńřśšůźżž")),
    },
    // Finnish
    Endings {
        endings: "n in a ia ta na lle ille lla illa lta ilta ssa issa sta ista ksi iksi en",
        cuts_name: true,
        signs: Some(("ja ei oli ovat että hän joka mukaan myös sekä", "")),
    },
    // Hungarian. The letter of -val and -vel becomes the name's last, as in Szabóval and Tóthtal.
    Endings {
        endings: "t at et ot nak nek val vel tol rol hoz hez nal nel ban ben ra re ert \
                  sal sel ral rel lal lel tal tel kal kel mal mel zal zel dal del",
        cuts_name: false,
        signs: Some(("az és hogy egy nem szerint", "őű")),
    },
];

/// "And", "in", "to", "like", "from" and "that", which these scripts join to the next word.
const ARABIC_PREFIXES: &str = "و ف ب ل ك وب ول ال وال فال بال كال لل ولل";
const HEBREW_PREFIXES: &str = "ו ב כ ל מ ש וב וכ ול ומ וש שב של כש";

/// In the scripts of India, an ending of up to so many characters is taken for a postposition.
const LONGEST_POSTPOSITION: usize = 5;
/// Shorter stems would fit too many words.
const SHORTEST_STEM: usize = 2;

/// The name, and what is left of it before an ending.
pub fn stems(name: &str) -> Vec<String> {
    let is_vowel = |c| "aeiouyаеиоуыьяіσ".contains(c);
    let mut stems = vec![name.to_owned()];
    let letters: Vec<char> = name.chars().collect();
    let without = |count: usize| String::from_iter(&letters[..letters.len() - count]);
    match letters[..] {
        // Толстой, Толстого
        [.., before, last] if is_vowel(before) && is_vowel(last) && last != 'σ' => {
            stems.extend([without(1), without(2)]);
        }
        // Anna, Anny
        [.., last] if is_vowel(last) => stems.push(without(1)),
        // Virtanen, Virtasen and Virtasta
        [.., 'n', 'e', 'n'] => stems.extend([without(3) + "se", without(3) + "s"]),
        // Павел, Павла and Лев, Льва
        [.., 'e' | 'е' | 'о', last] => {
            stems.extend([format!("{}{last}", without(2)), format!("{}ь{last}", without(2))]);
        }
        _ => {}
    }
    // The Arabic article comes and goes.
    stems.extend(name.strip_prefix("ال").map(str::to_owned));
    stems.retain(|stem| stem.chars().count() >= SHORTEST_STEM);
    stems
}

/// Whether `is_name` holds for the word with some ending or prefix taken off. It is also told
/// whether that one may go with any of the name's [`stems`], or only with the whole name.
pub fn without_affixes(word: &str, nearby: &[Word], is_name: impl Fn(&str, bool) -> bool) -> bool {
    let has_ending = |family: &Endings| {
        let mut bases = split_list(family.endings).filter_map(|ending| word.strip_suffix(ending));
        bases.any(|base| is_name(base, family.cuts_name))
            && family.signs.is_none_or(|signs| has_sign(nearby, signs))
    };
    let has_prefix = |prefixes: &str| {
        let mut bases = split_list(prefixes).filter_map(|prefix| word.strip_prefix(prefix));
        bases.any(|base| is_name(base, true))
    };
    match word.chars().next().unwrap_or_default() {
        'a'..='z' => LATIN.iter().any(has_ending),
        '\u{370}'..'\u{400}' => has_ending(&GREEK),
        '\u{400}'..'\u{530}' => has_ending(&CYRILLIC),
        '\u{590}'..'\u{600}' => has_prefix(HEBREW_PREFIXES),
        '\u{600}'..'\u{700}' => has_prefix(ARABIC_PREFIXES),
        '\u{900}'..'\u{e00}' => {
            let ends = word.char_indices().rev().take(LONGEST_POSTPOSITION);
            ends.map(|(end, _)| &word[..end]).any(|base| is_name(base, false))
        }
        first => is_hangul(first) && has_ending(&KOREAN),
    }
}

/// As `split(' ')`, whose call to `memchr` for each item is several times slower on these lists.
fn split_list(list: &str) -> impl Iterator<Item = &str> {
    list.split([' '])
}

/// Capitalised words are left out, as a foreign name says nothing of the language.
fn has_sign(nearby: &[Word], (words, letters): (&str, &str)) -> bool {
    let mut lower_case = nearby.iter().filter(|word| !word.is_capitalised());
    let has_letter =
        |word: &Word| !word.text.is_ascii() && word.text.contains(|c| letters.contains(c));
    let has_word = |sign: &str| {
        let hash = word_hash(sign);
        nearby.iter().any(|word| word.hash == hash && word.text == sign)
    };
    split_list(words).any(has_word) || lower_case.any(has_letter)
}
