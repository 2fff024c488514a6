use crate::{Sandbox, column};

#[test]
fn a_lacking_name_is_refused_and_lacking_pages_are_counted() {
    let sandbox = Sandbox::new();
    let key = "<clustering><entity id='1'><doc rank='1'/><doc rank='2'/></entity><entity id='2'><doc rank='3'/></entity></clustering>";
    sandbox.write("key/Jim_Clark.clust.xml", key);
    sandbox.write("key/Tom_Cruise.clust.xml", key);
    sandbox
        .write("out.csv", "name,id,person\nJIM CLARK,001.html,a\njim_clark,3.0,a\nJim Clark,9,a\n");
    sandbox.fails("score --gold key --system out.csv", "is missing \"Tom_Cruise\"");
    let (scores, notices) =
        sandbox.output("score --gold key --system out.csv --name jim_clark --format csv", true);
    assert!(notices.contains("missing 1 of the 3 gold pages"));
    assert!(scores.starts_with("name,bcubed_precision,bcubed_recall,bcubed_f,bcubed_f02,purity,inverse_purity,purity_f,purity_f02,"));
    assert_eq!(column(&scores, "name"), ["Jim_Clark", "mean"]);
    assert_eq!(column(&scores, "purity")[1], (2.0_f64 / 3.0).to_string());
}

#[test]
fn ids_that_match_nothing_are_an_error_not_a_score() {
    let sandbox = Sandbox::new();
    sandbox.write("key.csv", "id,person\na,1\nb,1\n");
    sandbox.write("out.csv", "id,person\nx,1\ny,1\n");
    sandbox.fails("score --gold key.csv --system out.csv", "check the ids");
}

#[test]
fn the_costliest_mistakes_come_first_with_their_pages() {
    let sandbox = Sandbox::new();
    sandbox.write("key.csv", "id,person\na,Ann\nb,Ann\nc,<Bo>\nd,<Bo>\ne,Cy\nf,Cy\n");
    sandbox.write("out.csv", "id,person\na,1\nb,1\nc,1\nd,1\ne,2\n");
    let command = "score --gold key.csv --system out.csv --errors";
    assert_eq!(
        sandbox.run(&format!("{command} --format csv --html e.html")),
        "mistake,kind,name,cost,person,cluster,count,pages\n\
         1,merged,,0.3333,Ann,1,2,a; b\n1,merged,,0.3333,<Bo>,1,2,c; d\n\
         2,split,,0.1667,Cy,2,1,e\n2,split,,0.1667,Cy,(missing),1,f\n"
    );
    assert!(sandbox.run(&format!("{command} --format json")).contains("\"kind\": \"split\""));
    sandbox.fails(&format!("{command} --html key.csv"), "will not overwrite");
    sandbox.fails("train learned --on key.csv --model key.csv", "will not overwrite");
    assert!(sandbox.run("score --gold key.csv --system key.csv --errors").contains("Nobody"));
}

#[test]
fn the_html_page_leads_with_ranked_mistakes_and_shows_their_text() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "gold.csv",
        "id,person,title,text\na,Ann,Ann's <shop>,sells hats\nb,<Bo>,Bo,rows boats\n\
         c,Cy,Cy one,x\nd,Cy,Cy two,y\ne,Cy,Cy three,z\nf,Di,Correct page,w\n",
    );
    sandbox.write("output.csv", "id,person\na,1\nb,1\nc,2\nd,3\ne,4\nf,5\n");
    sandbox.run("score --gold gold.csv --system output.csv --html e.html");
    let page = sandbox.read("e.html");
    let expected = [
        "person Cy is split over 3",
        "−0.3333 recall",
        "cluster 1 merges 2",
        "&lt;shop&gt;</b> sells hats",
        "Person &lt;Bo&gt;",
        "<h2>Scores",
    ];
    assert!(expected.map(|text| page.find(text).expect(text)).is_sorted(), "{page}");
    assert!(!page.contains("Correct page"));
}
