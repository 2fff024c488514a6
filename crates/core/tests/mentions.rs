//! The forms in which a name is found, and the strangers who are not.

use itertools::Itertools;
use namesakes_core::text::{Mention, NameMatcher, word_hash, words};
use namesakes_core::{Name, Page};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The text with `[]` around full mentions, `<>` around the others, and `*` before middle names.
fn mark(matcher: &NameMatcher, text: &str) -> String {
    let words = words(text).collect_vec();
    let mut marked = text.to_owned();
    for Mention { words: span, is_full, middle } in matcher.find(&words).into_iter().rev() {
        marked.insert(words[span.end - 1].end(), if is_full { ']' } else { '>' });
        middle.inspect(|&at| marked.insert(words[at].start, '*'));
        marked.insert(words[span.start].start, if is_full { '[' } else { '<' });
    }
    marked
}

fn unmarked(marked: &str) -> String {
    marked.replace(['[', ']', '<', '>', '*'], "")
}

#[track_caller]
fn assert_found(names: &[&str], expected: &str) {
    let text = unmarked(expected);
    for name in names {
        let matcher = NameMatcher::new(name, &[&Page::new("", &text)]);
        assert_eq!(mark(&matcher, &text), expected, "{name}");
    }
}

#[test]
fn either_side_may_choose_its_order_case_and_initials() {
    assert_found(
        &["Jim Clark", "clark, jim", "CLARK JIM", "Jím_Clark", "Dr. Jim Clark, PhD", "Clark J"],
        "[Jim Clark] met [Jim *J. Clark]; [CLARK, JIM *H]. saw [J. Clark]. Ann <Clark> left.",
    );
    assert_found(&["Ada Roe", "Roe A"], "By [Roe A], [Roe AM], <Roe> KM and <Roe> MD.");
    assert_found(&["Roe AM"], "[Ada M. Roe], [A.M. Roe], [Roe A M] and [Ada *K. Roe]");
    assert_found(&["J. Roe"], "Judge [Joan Roe] and <Roe>, Jr.");
    assert_found(&["Luis Vega Ortiz"], "[Luis Vega] dijo que <Vega> gana");
    assert_found(&["Jerome Jerome"], "[Jerome *K. Jerome]");
}

#[test]
fn hyphens_and_apostrophes_may_come_and_go() {
    assert_found(
        &["Mei-Ling Fu", "Meiling Fu", "Mei Ling Fu", "Fu Mei-Ling"],
        "[Meiling Fu], then [Mei-ling Fu], then [Mei Ling Fu] and Meilin <Fu>",
    );
    assert_found(&["Una O'Shea", "Una OShea"], "[Una O’Shea] and [Una OShea]; <O'Shea> won");
    assert_found(&["J. O'Day-Li"], "[Jo O’Day-Li]");
    assert_found(&["Ada Roberts"], "[AdaRoberts] read Ada Robert's book");
}

#[test]
fn other_letters_may_spell_the_name() {
    assert_found(
        &["Sören Krüger", "Soeren Krueger", "SO\u{308}REN KRÜGER"],
        "[Sören Krüger] or [Soeren Krueger] or [SÖREN KRUEGER], not Sören Krieger",
    );
    assert_found(
        &["Фёдор Черных", "Федор Черных", "Fyodor Chernykh"],
        "[ФЁДОР ЧЕРНЫХ], и [Федор Черных], и [Ф. Черных], or [Fyodor Chernykh]",
    );
    assert_found(
        &["Юрий Лукач"],
        "[Yuri Lukach] or [Jurij Lukač] or [Juri Lukatsch], not Yuri Lukin",
    );
    assert_found(&["Yuri Lukach"], "книга [Юрия Лукача]");
    assert_found(&["Nikos Lekkas"], "Ο [ΝΙΚΟΣ ΛΕΚΚΑΣ]");
}

#[test]
fn the_name_may_be_inflected() {
    assert_found(
        &["Олег Мороз"],
        "с [Олегом *Ильичом Морозом], у <Мороза>, но не мороза или Морозова",
    );
    assert_found(&["Олег Мороз"], "[Мороз Олег *Петрович] и [Мороз О. *П].");
    assert_found(&["Анна Донская"], "у [Анны Донской] и про [Анну Донскую]");
    assert_found(&["Павел Белый"], "для [Павла Белого] и с [Павлом Белым]");
    assert_found(&["Сергей Шевченко"], "от [Сергея Шевченко]");
    assert_found(&["Γιάννης Λέκκος"], "του [Γιάννη Λέκκου]");
    assert_found(&["Ada Brandt"], "[Ada Brandts] Buch ist neu");
    assert_found(&["Marek Zielski"], "rozmowa z [Markiem Zielskim] o książce [Marka Zielskiego]");
    assert_found(&["Eva Malá"], "řekl [Evě Malé]");
    assert_found(&["Aino Lahtinen"], "[Aino Lahtisen] mukaan <Lahtiselle> ei");
    assert_found(&["Bakos Péter"], "az elnök [Bakos Péternek] és [Bakos Péterrel]");
    assert_found(&["Işık Demir"], "[IŞIK DEMİR]'in evi");
    assert_found(&["박지훈", "박 지훈"], "[박지훈은] [박지훈에게] [박 지훈] 박지훈련");
    assert_found(&["سمير الحداد"], "قال [لسمير الحداد] ثم <للحداد>. [سمير *علي الحداد]");
    assert_found(&["דוד לוי"], "אמר [לדוד לוי]. <ולוי> ענה");
    assert_found(&["সুমন রায়"], "[সুমন রায়ের] বই");
}

#[test]
fn an_ending_of_another_language_makes_another_name() {
    assert_found(&["Ada Wood"], "Ada Woods and Ada Woodman met the Woods of Łódź");
    assert_found(&["Mario Rivero"], "dijo que Maria Rivera y Maria <Rivero> se van");
}

#[test]
fn nicknames_stand_for_the_given_name() {
    assert_found(
        &["William Roe", "Bill Roe"],
        "[Bill Roe] is [William *T. Roe], or [W. Roe], or [William \"Bill\" Roe], as will <Roe> say",
    );
    assert_found(&["Alexander Roe"], "[Alex Roe] and Alexandra <Roe>");
}

#[test]
fn a_name_without_spaces_is_found_however_it_is_cut() {
    assert_found(&["林志远", "林 志远"], "记者[林志远]报道。[林 志远]来了。森林，志在远方");
    // The dictionary reads 明天, "tomorrow".
    assert_found(&["李明"], "[李明天]天跑步");
    assert_found(&["山田 花子", "花子・山田"], "[山田花子]さんと<山田>さん");
    assert_found(&["比尔·罗伊"], "据[比尔·罗伊]说，<罗伊>来了");
    assert_found(&["สมชาย ใจดี"], "หมอ[สมชาย ใจดี]รักษาม้า");
    assert_found(&["Ada Roe"], "记者[Ada Roe]报道");
}

#[test]
fn a_literal_matcher_takes_no_other_form() {
    let expected = "[Bill *T. Roe]; [Roe, Bill]; William <Roe>; B. <Roe> und Bill Roes; <Roe> Bill";
    assert_eq!(
        mark(&NameMatcher::literal(&Name::parse("Bill Roe")), &unmarked(expected)),
        expected
    );
}

#[test]
fn name_words_are_those_typed_and_those_that_pages_usually_use() {
    let are_name_words = |name, texts: [&str; 3], words: [&str; 2]| {
        let matcher = NameMatcher::new(name, &texts.map(|text| Page::new("", text)).each_ref());
        words.map(|word| matcher.is_name_word(word_hash(word)))
    };
    let texts = ["Jim Clark", "J. Clark, or Jim Clark", "Jo Clark"];
    assert_eq!(are_name_words("J. Clark", texts, ["jim", "jo"]), [true, false]);
    assert_eq!(are_name_words("Dr. Joerg Roe", ["Dr. Jörg Roe"; 3], ["Jörg", "Dr"]), [true, false]);
}

#[test]
fn a_title_is_not_a_relatives_given_name() {
    let words = words("Ann Roe. Mrs. Roe. Judge Roe. K. Roe. Herr Roe. Roe").collect_vec();
    let mentions = NameMatcher::new("Jim Roe", &[]).find(&words);
    let relatives = mentions.iter().map(|mention| mention.is_of_another(&words)).collect_vec();
    assert_eq!(relatives, [true, false, false, true, false, false]);
}

const PIECES: &str =
    "((Jim|J|Roe|ROE|O|Dr|Jr|AM|ʼ|ア|ﾞ|Олег|Мороза|林|志远|박|은|لو|van|7|\\PC)[ ,.'-]{0,2}){0,7}";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1),  ..Default::default() })]

    #[test]
    fn mentions_are_in_order_and_hold_their_middle_names(name in PIECES, text in PIECES) {
        let text = format!("{text} {name}");
        let words = words(&text).collect_vec();
        let page = Page::new("", &text);
        for matcher in [NameMatcher::new(&name, &[&page]), NameMatcher::literal(&Name::parse(&name))] {
            let mentions = matcher.find(&words);
            prop_assert!(mentions.is_sorted_by(|a, b| a.words.end <= b.words.start));
            for Mention { words: span, middle, .. } in mentions {
                prop_assert!(!span.is_empty() && span.end <= words.len());
                prop_assert!(middle.is_none_or(|at| span.contains(&at)));
            }
        }
    }

    #[test]
    fn a_name_is_found_among_any_neighbours(
        name in "[A-Z][a-z]{4,7} [A-Z][a-z]{4,7}|[А-Я][а-я]{4,7} [А-Я][а-я]{4,7}",
        han in "[一-丯]{2,4}",
        (before, after) in ("[一-丯]{0,5}", "[一-丯]{0,5}"),
    ) {
        for name in [name, han] {
            let words = format!("{before}{name}{after}");
            prop_assert!(mark(&NameMatcher::new(&name, &[]), &words).contains('['));
        }
    }
}

#[test]
fn an_initial_that_nearly_all_pages_spell_out_alike_stands_for_that_name() {
    let page = Page::new("", "Nora Velde spoke.");
    let marked =
        |pages| mark(&NameMatcher::new("Velde N", &vec![&page; pages]), "N. Velde; Velde Node");
    assert_eq!(marked(3), "[N. Velde]; [Velde Node]");
    assert_eq!(marked(10), "[N. Velde]; <Velde> Node");
}
