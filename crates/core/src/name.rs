use crate::letters::fold_word;
use crate::name_parts::{NameParts, SUFFIXES, Style, words_of};

/// A personal name, reduced to what stays the same however it is written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name {
    words: Vec<String>,
}

impl Name {
    /// Words that follow a name to tell relatives apart.
    pub const SUFFIXES: [&str; 5] = SUFFIXES;

    /// Reads `Jim Clark`, `JIM_CLARK`, `Clark, Jim` and `Dr. Jim Clark, PhD` alike, and `Clark JH`
    /// as `J. H. Clark`. A suffix such as `Jr.` stays part of the name.
    pub fn parse(name: &str) -> Self {
        let NameParts { parts, suffix, .. } = NameParts::new(name, Style::Typed);
        let words = parts.into_iter().chain(suffix).flat_map(words_of).map(fold_word);
        Self { words: words.filter(|word| !word.is_empty()).collect() }
    }

    /// The [folded](fold_word) words, given names first. Hyphens and apostrophes part words.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The [words](Self::words) up to and including the surname.
    pub fn without_suffix(&self) -> &[String] {
        let surname = self.words.iter().rposition(|word| !SUFFIXES.contains(&word.as_str()));
        &self.words[..surname.map_or(0, |at| at + 1)]
    }

    /// The first word, unless it is the only one.
    pub fn given(&self) -> Option<&str> {
        let (_, given_names) = self.without_suffix().split_last()?;
        given_names.first().map(String::as_str)
    }

    /// The last word that is not a suffix.
    pub fn surname(&self) -> Option<&str> {
        self.without_suffix().last().map(String::as_str)
    }

    /// What `Nora Velde` and `Velde Nora` have in common, to group the rows of a table by. `Thomas
    /// Martin` and `Martin Thomas` share it too, so `==` alone says that two names are surely one.
    pub fn in_any_order(&self) -> UnorderedName {
        let mut words = self.words.clone();
        words.sort_unstable();
        UnorderedName(words)
    }
}

/// The words of a [`Name`], whichever comes first.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct UnorderedName(Vec<String>);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_are_equal() {
        for (words, spellings) in [
            ("jose o neil", &["JOSÉ_O'NEIL", "O’Neil, Jose", " jose\u{301}  o'neil "][..]),
            ("ada roe", &["Dr. Ada Roe, PhD", "Prof. Dr. med. Ada Roe", "Roe, Dr Ada, M.D., MA"]),
            ("ada roe", &["ADA ROE MD", "dr ada roe ph.d.", "Dr. Roe, Ada"]),
            ("a m roe", &["Roe AM", "Roe, A.M.", "ROE A M", "A. M. Roe", "AM Roe", "roe a m"]),
            ("m d van roe", &["van Roe MD", "van Roe, M.D."]),
            ("j r roe", &["Roe JR", "Roe, J.R.", "J.R. Roe"]),
            ("и п ковач", &["Ковач И.П.", "проф. И. П. КОВАЧ"]),
            ("олег петрович мороз", &["Мороз Олег Петрович", "Олег Петрович Мороз"]),
            ("roe", &["Dr. Roe", "Roe, PhD"]),
        ] {
            for spelling in spellings {
                assert_eq!(Name::parse(spelling).words().join(" "), words, "{spelling}");
            }
        }
    }

    #[test]
    fn names_that_look_like_titles_degrees_or_initials_stay() {
        for name in [
            "Gen Sato",
            "Yo Yo Ma",
            "Wei LI",
            "ED KIM",
            "Person-X",
            "Leo II Doukas",
            "राम शर्मा",
            "王 明",
        ] {
            assert_eq!(Name::parse(name).words().join(" "), name.to_lowercase().replace('-', " "));
        }
        assert_eq!(Name::parse("Sen, Amartya Kumar").surname(), Some("sen"));
    }

    #[test]
    fn keeps_given_names_that_spell_a_degree() {
        for (spelling, expected) in [
            ("Pham, Do", "do pham"),
            ("pham, ba", "ba pham"),
            ("PHAM, DO", "do pham"),
            ("Tran Thi, Ba", "ba tran thi"),
            ("Kim, Jae Do", "jae do kim"),
            ("KIM, JAE DO", "jae do kim"),
            ("Ada Roe, DO", "ada roe"),
            ("Roe, Ada, B.A.", "ada roe"),
        ] {
            assert_eq!(Name::parse(spelling).words().join(" "), expected, "{spelling}");
        }
    }

    #[test]
    fn a_suffix_is_part_of_the_name_but_no_surname() {
        for spelling in ["Jim Clark, Jr.", "Clark, Jim, Jr.", "Clark Jr., Jim", "Jim Clark Jr, MD"]
        {
            let name = Name::parse(spelling);
            assert_eq!((name.given(), name.surname()), (Some("jim"), Some("clark")));
            assert_eq!(name.words(), ["jim", "clark", "jr"]);
        }
        assert_eq!(Name::parse("Cher").given(), None);
    }

    #[test]
    fn order_can_be_ignored_but_a_suffix_cannot() {
        let key = |name| Name::parse(name).in_any_order();
        assert_eq!(key("Roe Ada"), key("Dr. Ada Roe"));
        assert_ne!(Name::parse("Roe Ada"), Name::parse("Ada Roe"));
        assert_ne!(key("Jim Roe Sr."), key("Jim Roe Jr."));
    }
}
