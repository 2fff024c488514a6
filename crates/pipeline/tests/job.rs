//! The job, through its public API.

use std::assert_matches;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use namesakes_algorithm::Method;
use namesakes_input::{Frame, Given};
use namesakes_pipeline::{
    CancellationToken, ClusterOptions, ClusteringJob, Error, Event, LabelUse, Parameter, Reporter,
    Warning, configure_thread_pool,
};

fn create_options(names: &[&str]) -> ClusterOptions {
    let mut frame = Frame::new("pages", &["name", "text"]);
    for name in names {
        frame.push(&[name, "keeps bees"]).unwrap();
    }
    let method = Method::Tfidf(Default::default());
    ClusterOptions { inputs: vec![Given::Frame(frame)], method, ..ClusterOptions::default() }
}

#[test]
fn clusters_no_block_after_cancellation() {
    let (reporter, cancellation) = (Reporter::default(), CancellationToken::default());
    let job =
        ClusteringJob::open(create_options(&["Ann Lee", "Bo Dahl", "Cy Dorn"]), &reporter).unwrap();
    let block_count = AtomicUsize::new(0);
    let cancel_job = |_| {
        cancellation.cancel();
        Ok(block_count.fetch_add(1, Ordering::Relaxed))
    };
    let pool = configure_thread_pool(1.try_into().ok()).build().unwrap();
    let result = pool.install(|| job.collect(&reporter, &cancellation, cancel_job));
    assert_matches!(result, Err(Error::Cancelled));
    assert_eq!(block_count.into_inner(), 1);
}

#[test]
fn reports_warnings_in_block_order() {
    let warnings = Arc::new(Mutex::new(Vec::new()));
    let recorded = Arc::clone(&warnings);
    let reporter = Reporter::new(move |event| {
        if let Event::Warning(warning @ Warning::Block { .. }) = event {
            recorded.lock().unwrap().push(warning.to_string());
        }
    });
    let names = ["Cy Dorn", "Ann Lee", "Bo Dahl"];
    let job = ClusteringJob::open(create_options(&names), &reporter).unwrap();
    job.collect(&reporter, &CancellationToken::default(), Ok).unwrap();
    let warnings = warnings.lock().unwrap();
    assert_eq!(warnings.len(), names.len(), "{warnings:?}");
    assert!(warnings.iter().zip(names).all(|(warning, name)| warning.contains(name)));
}

#[test]
fn names_the_unsupported_parameter() {
    let create_trivial =
        || ClusterOptions { method: Method::OneInOne {}, ..create_options(&["Ann Lee"]) };
    for (options, expected) in [
        (ClusterOptions { threshold: Some(0.5), ..create_trivial() }, Parameter::Threshold),
        (ClusterOptions { label_use: LabelUse::Ask, ..create_trivial() }, Parameter::Labels),
        (ClusterOptions { model: Some("m".into()), ..create_trivial() }, Parameter::Model),
        (ClusterOptions { seeds: vec!["s".into()], ..create_trivial() }, Parameter::Seed),
    ] {
        let error = ClusteringJob::open(options, &Reporter::default()).err();
        assert_matches!(error, Some(Error::UnsupportedParameter(actual)) if actual == expected);
    }
}

#[test]
fn renders_parameters_and_leaves_user_text_alone() {
    let error = Error::LabelsOverwriteInput("--labels --name.csv".into());
    assert_eq!(
        error.to_message().render(|parameter| format!("<{parameter:?}>")),
        "<Labels> would overwrite the input --labels --name.csv; choose another file"
    );
}
