//! PDF, workbooks and compressed files.

mod common;

use std::io::{Cursor, Write};

use common::{folder_of, gzip, read, read_with};
use namesakes_core::{Field, Page};
use namesakes_input::{ErrorKind, Input, Options};

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

#[test]
fn any_input_may_be_compressed() {
    for (file, content) in
        [("t.csv", "text\nbees\n"), ("t.jsonl", r#"{"text": "bees"}"#), ("a.html", "<b>bees</b>")]
    {
        for (suffix, packed) in
            [("gz", gzip(content.as_bytes())), ("zst", zstd(content.as_bytes()))]
        {
            assert_eq!(read(&format!("{file}.{suffix}"), &packed).unwrap()[0].text, "bees");
            assert!(read(&format!("{file}.{suffix}"), &packed[..packed.len() - 5]).is_err());
        }
    }
}

#[test]
fn the_limit_on_a_page_holds_after_unpacking() {
    let packed = zstd(&vec![b'a'; 1 << 20]).repeat(65);
    assert_eq!(read("a.txt.zst", packed).unwrap_err().kind(), ErrorKind::TooLarge);
}

/// One page, with no index of its objects, which readers rebuild.
fn pdf(drawing: &str) -> String {
    format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
         2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
         3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R\
         /Resources<</Font<</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica>>\
         /H <</Type/Font/Subtype/Type1/BaseFont/Hebrew/FirstChar 49/LastChar 55/Widths[500 500 500 500 500 500 500]\
         /Encoding<</Differences[51/uni05D3/uni05DF/uni05DC/uni05D5/uni05D9]>> >> >> >> >> endobj\n\
         4 0 obj <</Length {}>> stream\n{drawing}\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%EOF",
        drawing.len()
    )
}

#[test]
fn a_pdf_gives_its_paragraphs_column_by_column() {
    let file = pdf(
        "BT /F 10 Tf 50 700 Td (Hives) Tj 0 -12 Td (The bees on the moor are all kept by Ann) Tj \
         0 -12 Td (Lee.) Tj 300 24 Td (Second column) Tj ET",
    );
    for name in ["cv.pdf", "index.html"] {
        assert_eq!(
            read(name, &file).unwrap()[0].text,
            "Hives\nThe bees on the moor are all kept by Ann Lee.\nSecond column"
        );
    }
}

#[test]
fn broken_pdfs_cost_their_pages_and_one_short_notice() {
    let folder = folder_of(
        &["a.pdf", "b.pdf", "c.pdf", "d.pdf", "e.pdf"].map(|file| (file, "%PDF-1.4 cut sh")),
    );
    let group = Input::read(&[folder.path().into()], &Options::default()).unwrap().load(0).unwrap();
    assert_eq!(group.collection.pages.iter().filter(|page| page.is_empty()).count(), 5);
    assert!(
        matches!(&group.warnings[..], [notice] if notice.to_string().ends_with("c.pdf and 2 more")),
        "{:?}",
        group.warnings
    );
}

/// Each sheet is rows of comma-separated cells, and then `|` and any further XML. A leading `~`
/// hides the sheet, and a leading `@` formats a number as a date.
fn workbook(sheets: &[&str]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: String| {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    };
    let (mut listed, mut related) = (String::new(), String::new());
    let relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    for (number, sheet) in sheets.iter().enumerate() {
        let state = if sheet.starts_with('~') { "hidden" } else { "visible" };
        let sheet = sheet.trim_start_matches('~');
        let (sheet, extra_xml) = sheet.split_once('|').unwrap_or((sheet, ""));
        add(
            &format!("xl/worksheets/_rels/{number}.xml.rels"),
            format!(
                "<Relationships><Relationship Id='link' Type='{relation}/hyperlink' Target='https://a.example/' TargetMode='External'/></Relationships>"
            ),
        );
        listed += &format!(
            "<sheet state='{state}' name='S{number}' sheetId='{number}' r:id='r{number}'/>"
        );
        related += &format!(
            "<Relationship Id='r{number}' Type='{relation}/worksheet' Target='worksheets/{number}.xml'/>"
        );
        let cell = |text: &str| match text.parse::<f64>() {
            Ok(_) => format!("<c><v>{text}</v></c>"),
            Err(_) if text.starts_with('@') => format!("<c s='1'><v>{}</v></c>", &text[1..]),
            Err(_) => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
        };
        let rows = sheet
            .lines()
            .map(|row| format!("<row>{}</row>", row.split(',').map(cell).collect::<String>()));
        add(
            &format!("xl/worksheets/{number}.xml"),
            format!(
                "<worksheet xmlns:r='{relation}'><sheetData>{}</sheetData>{extra_xml}</worksheet>",
                rows.collect::<String>()
            ),
        );
    }
    add(
        "_rels/.rels",
        format!(
            "<Relationships><Relationship Id='r' Type='{relation}/officeDocument' Target='xl/workbook.xml'/></Relationships>"
        ),
    );
    add(
        "xl/workbook.xml",
        format!("<workbook xmlns:r='{relation}'><sheets>{listed}</sheets></workbook>"),
    );
    add(
        "xl/styles.xml",
        "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='22'/></cellXfs></styleSheet>".into(),
    );
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{related}</Relationships>"));
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_gives_the_sheet_that_holds_the_table() {
    let file = workbook(&["Notes", "My export\n\n,id,text,year\n,7,bees,2003"]);
    let (names, notices) = read_with("t.xlsx", &file, &Options::default()).unwrap();
    assert_eq!(
        names[0].pages,
        [Page { fields: vec![(Field::YEAR, "2003".into())], ..Page::new("7", "bees") }]
    );
    assert!(notices.contains("not read: the sheet \"S0\""), "{notices}");
    assert!(read("t.xlsx", &file[..99]).unwrap_err().to_string().contains("corrupt"));
}

#[test]
fn reads_right_to_left_pdf_text_in_logical_order() {
    // The glyphs are drawn from left to right: the number 12, the surname, the given name.
    let file = pdf("BT /H 10 Tf 50 700 Td (12) Tj 20 0 Td (765) Tj 25 0 Td (43) Tj ET");
    assert_eq!(read("a.pdf", file).unwrap()[0].text, "דן לוי 12");
}

#[test]
fn skips_hidden_sheets() {
    let file = workbook(&["~id,url,text\n1,u,No", "id,text\n1,bees"]);
    assert_eq!(read("t.xlsx", file).unwrap(), [Page::new("1", "bees")]);
}

#[test]
fn never_takes_a_sheet_s_data_row_for_a_known_header() {
    let file = workbook(&["text,Kind,Source\nbees,Abstract,Journal\nhives,Review,Blog"]);
    assert_eq!(read("t.xlsx", file).unwrap(), [Page::new("1", "bees"), Page::new("2", "hives")]);
}

#[test]
fn reads_merged_cells_link_targets_and_timestamps() {
    let file = workbook(&["name,id,url,text\nAnn Lee,@36526.5,Open,bees\n,@36526,,hives|\
        <mergeCells><mergeCell ref='A2:A3'/></mergeCells>\
        <hyperlinks><hyperlink ref='C2' r:id='link'/><hyperlink ref='D3' r:id='link'/></hyperlinks>"]);
    let linked =
        Page { url: "https://a.example/".into(), ..Page::new("2000-01-01 12:00:00", "bees") };
    assert_eq!(read("t.xlsx", file).unwrap(), [linked, Page::new("2000-01-01", "hives")]);
}
