//! The manifest of a SCORM 1.2 package that holds one page.

const LONGEST_TITLE: usize = 200;

pub fn scorm_manifest(id: &str, title: &str) -> String {
    let id = id.replace(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_', "-");
    let written = |letter: char| match letter {
        '&' | '<' | '>' => format!("&#{};", u32::from(letter)),
        // XML has no way to write these.
        _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => " ".into(),
        _ => letter.into(),
    };
    let title: String = title.chars().take(LONGEST_TITLE).map(written).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="neuron-lab-{id}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="organization">
    <organization identifier="organization">
      <title>{title}</title>
      <item identifier="item" identifierref="page" isvisible="true">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
"#
    )
}
