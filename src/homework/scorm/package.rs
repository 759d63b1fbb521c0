//! The zip that a teacher uploads: a manifest, and the whole site as one page that opens the assignment.

use crate::{
    homework::{Assignment, archive},
    text::escaped,
};

const PAGE_NAME: &str = "index.html";
/// The attribute of a package's `html` element that holds the assignment's link.
pub const ASSIGNMENT_ATTRIBUTE: &str = "data-assignment";

/// `edition` is the site's one-file edition.
pub fn package(assignment: &Assignment, edition: &str) -> Vec<u8> {
    let manifest = manifest(assignment);
    let page = opening(assignment, edition);
    archive::write(&[("imsmanifest.xml", manifest.as_bytes()), (PAGE_NAME, page.as_bytes())])
}

/// Course systems launch a file and may drop what follows its `#`, so the page itself holds the link.
fn opening(assignment: &Assignment, edition: &str) -> String {
    let link = assignment.link("homework").with("embed", "1").to_string();
    let tag = format!("<html {ASSIGNMENT_ATTRIBUTE}=\"{}\" ", escaped(&link));
    // This runs before the site's own scripts, which then find an ordinary address.
    let script =
        "<script>history.replaceState(null, \"\", document.documentElement.dataset.assignment)</script>";
    edition.replacen("<html ", &tag, 1).replacen("</title>", &format!("</title>{script}"), 1)
}

/// It sets no mastery score, because a course would then call unfinished work "failed".
pub fn manifest(assignment: &Assignment) -> String {
    let key = assignment.key();
    // When a package is replaced, Moodle keeps the students' work and scores only if this stays the same.
    // Before assignments had an id, it was the same for all.
    let item = if assignment.key_of_version_1().is_some() {
        "assignment".into()
    } else {
        format!("assignment-{key}")
    };
    // XML has no way to write these characters.
    let is_forbidden =
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    let title = escaped(&assignment.heading().replace(is_forbidden, " "));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="guess-four-{key}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="{item}" identifierref="page" isvisible="true">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{PAGE_NAME}">
      <file href="{PAGE_NAME}"/>
    </resource>
  </resources>
</manifest>
"#
    )
}
