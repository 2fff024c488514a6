//! Random edits on random blocks, with TF-IDF so that no trained weights decide the result.

use std::collections::BTreeSet;

use namesakes_algorithm::{Linkage, Method, Tfidf};
use namesakes_core::Random;
use namesakes_input::{Frame, Given};

use super::*;
use crate::{CancellationToken, ClusterOptions, ClusteringJob, LabelUse, Reporter};

const PAGE_COUNT: usize = 40;
const THRESHOLD: f64 = 0.2;

type Partition = BTreeSet<Vec<usize>>;

/// Pages on overlapping topics, with some copies and empty pages.
fn generate_pages(random: &mut Random) -> Frame {
    let (mut frame, mut text) = (Frame::new("pages", &["name", "id", "text"]), String::new());
    for id in 0..PAGE_COUNT {
        let topic = random.below(8);
        match random.below(12) {
            0 => text.clear(),
            1 => {}
            _ => {
                let letter = |index: usize| char::from(b'a' + index as u8);
                let words = (0..5).map(|_| 4 * topic + random.below(7));
                text = words
                    .map(|word| format!("zq{}{}x", letter(word / 8), letter(word % 8)))
                    .join(" ");
            }
        }
        frame.push(&["Ida Roos", &format!("p{id}"), &text]).unwrap();
    }
    frame
}

fn generate_edit(random: &mut Random) -> Edit {
    let (page, to) = (random.below(PAGE_COUNT), random.below(PAGE_COUNT));
    match random.below(6) {
        0 => Edit::Move { page, to: None },
        1 => Edit::Move { page, to: Some(to) },
        2 => Edit::Merge { page, to },
        3 => Edit::Split { page },
        4 => Edit::Name { page, label: format!("Person {}", random.below(1_000_000)) },
        _ => Edit::Answer { pages: [page, to], same: Some(random.below(2) == 0) },
    }
}

fn get_partition(block: &ClusteredBlock) -> Partition {
    block.people().iter().map(|person| person.pages().collect()).collect()
}

fn check_locality(edit: &Edit, before: &Partition, after: &Partition) {
    let find = |partition: &Partition, page| {
        partition.iter().find(|pages| pages.contains(&page)).unwrap().clone()
    };
    let (page, to, expected_count) = match *edit {
        Edit::Name { .. } => return assert_eq!(before, after, "{edit:?}"),
        Edit::Merge { page, to } => (page, to, 1..=1),
        Edit::Move { page, to: Some(to) } => (page, to, 1..=2),
        Edit::Move { page, to: None } | Edit::Split { page } => (page, page, 1..=2),
        _ => return,
    };
    let involved = Partition::from([find(before, page), find(before, to)]);
    assert!(
        before.difference(after).all(|pages| involved.contains(pages)),
        "{edit:?}\n{before:?}\n{after:?}"
    );
    let results = Partition::from_iter(involved.iter().flatten().map(|&page| find(after, page)));
    assert!(expected_count.contains(&results.len()), "{edit:?}\n{before:?}\n{after:?}");
    if page == to {
        assert_eq!(results.len(), find(before, page).len().min(2), "{edit:?}");
    } else {
        assert!(find(before, to).iter().all(|other| find(after, page).contains(other)), "{edit:?}");
    }
}

#[test]
fn changes_only_the_people_involved() {
    let mut applied_count = 0;
    for random_seed in 0..8 {
        let (mut random, directory) = (Random::new(random_seed), tempfile::tempdir().unwrap());
        let options = ClusterOptions {
            inputs: vec![Given::Frame(generate_pages(&mut random))],
            labels: Some(directory.path().join("labels.csv").into()),
            label_use: LabelUse::Write,
            method: Method::Tfidf(Tfidf { threshold: THRESHOLD, linkage: Linkage::Average }),
            ..ClusterOptions::default()
        };
        let job = ClusteringJob::open(options, &Reporter::default()).unwrap();
        let mut file = job.label_file().unwrap().clone();
        let blocks = job.collect(&Reporter::default(), &CancellationToken::default(), Ok);
        let mut block = blocks.unwrap().remove(0);
        assert!(
            (4..PAGE_COUNT * 2 / 3).contains(&block.people().len()),
            "{:?}",
            get_partition(&block)
        );
        for _ in 0..30 {
            let (edit, before) = (generate_edit(&mut random), get_partition(&block));
            // Some edits are invalid, such as a merge of a person with themselves.
            let Ok((change, _)) = edit.plan_change(&block, THRESHOLD) else { continue };
            file.write(&file.render_change(&change).unwrap()).unwrap();
            block.apply_labels(block.select_labels(&file.table).unwrap()).unwrap();
            check_locality(&edit, &before, &get_partition(&block));
            applied_count += 1;
        }
    }
    assert!(applied_count > 200, "{applied_count}");
}
