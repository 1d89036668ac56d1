//! An opened file.

use super::formats::{Sheet, archive, delimited, excel, ods};
use super::{LIMITS, Problem};
use crate::pace;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const XLS_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";

/// The cells of every sheet in a file.
pub struct Book {
    pub(super) sheets: Vec<Sheet>,
    /// What divides the fields of delimited text.
    pub(super) separator: Option<u8>,
}

impl Book {
    /// Reads xlsx, xls, ods or delimited text, told apart by content.
    pub async fn open(bytes: &[u8]) -> Result<Self, Problem> {
        check_size(bytes.len())?;
        let sheets = if bytes.starts_with(ZIP_SIGNATURE) {
            let mut zip = pace::part(0, 8, archive::open_within_limits(bytes)).await?;
            if zip.index_for_name(ods::CONTENT).is_some() {
                ods::read(&mut zip).await?
            } else {
                excel::read_xlsx(bytes).await?
            }
        } else if bytes.starts_with(XLS_SIGNATURE) {
            excel::read_xls(bytes).await?
        } else {
            return Self::delimited(&delimited::decode(bytes).await).await;
        };
        Ok(Self { sheets, separator: None })
    }

    /// Reads delimited text, such as cells pasted from a spreadsheet.
    pub async fn open_text(text: &str) -> Result<Self, Problem> {
        check_size(text.len())?;
        Self::delimited(text).await
    }

    async fn delimited(text: &str) -> Result<Self, Problem> {
        let (sheet, separator) = delimited::read(text).await?;
        Ok(Self { sheets: vec![sheet], separator: Some(separator) })
    }

    /// Empty for delimited text.
    pub fn sheet_names(&self) -> Vec<String> {
        self.sheets.iter().map(|sheet| sheet.name.clone()).filter(|name| !name.is_empty()).collect()
    }
}

fn check_size(bytes: usize) -> Result<(), Problem> {
    if bytes > LIMITS.bytes { Err(Problem::FileTooLarge { limit: LIMITS.bytes }) } else { Ok(()) }
}
