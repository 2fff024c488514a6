//! MHTML, in which a browser saves a page and its images as one file.

use mailparse::MailHeaderMap;

const CORRUPT: &str = "a corrupt MHTML file";

pub struct HtmlPart {
    pub body: Vec<u8>,
    pub charset: Option<String>,
    pub url: Option<String>,
}

/// The first HTML part, which is the page; any others are its frames. The error describes the file.
pub fn extract_html(bytes: &[u8]) -> Result<HtmlPart, &'static str> {
    let archive = mailparse::parse_mail(bytes).map_err(|_| CORRUPT)?;
    let part = archive.parts().find(|part| part.ctype.mimetype == "text/html");
    let part = part.ok_or("an MHTML file without HTML")?;
    Ok(HtmlPart {
        body: part.get_body_raw().map_err(|_| CORRUPT)?,
        charset: part.ctype.params.get("charset").cloned(),
        url: part.headers.get_first_value("Content-Location").filter(|url| url.starts_with("http")),
    })
}
