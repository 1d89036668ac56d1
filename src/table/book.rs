//! An opened file.

use super::choices::Opening;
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
    /// Of a file of delimited text.
    pub(super) encoding: Option<&'static str>,
}

impl Book {
    /// Reads xlsx, xls, ods or delimited text, told apart by content.
    pub async fn open(bytes: &[u8], opening: &Opening) -> Result<Self, Problem> {
        check_size(bytes.len())?;
        let sheets = if bytes.starts_with(ZIP_SIGNATURE) {
            let mut zip = pace::part(0, 8, archive::open_within_limits(bytes)).await?;
            if zip.index_for_name(ods::CONTENT).is_some() {
                ods::read(&mut zip).await?
            } else if zip.index_for_name(excel::BINARY_WORKBOOK).is_some() {
                return Err(Problem::BinaryWorkbook);
            } else {
                excel::read_xlsx(bytes).await?
            }
        } else if bytes.starts_with(XLS_SIGNATURE) {
            excel::read_xls(bytes).await?
        } else {
            let (text, encoding) = delimited::decode(bytes, opening).await?;
            return Ok(Self { encoding: Some(encoding), ..Self::delimited(&text, opening).await? });
        };
        Ok(Self { sheets, separator: None, encoding: None })
    }

    /// Reads delimited text, such as cells pasted from a spreadsheet.
    pub async fn open_text(text: &str, opening: &Opening) -> Result<Self, Problem> {
        check_size(text.len())?;
        Self::delimited(text, opening).await
    }

    async fn delimited(text: &str, opening: &Opening) -> Result<Self, Problem> {
        let (sheet, separator) = delimited::read(text, opening.width).await?;
        Ok(Self { sheets: vec![sheet], separator: Some(separator), encoding: None })
    }

    /// Empty for delimited text.
    pub fn sheet_names(&self) -> Vec<String> {
        self.sheets.iter().map(|sheet| sheet.name.clone()).filter(|name| !name.is_empty()).collect()
    }
}

fn check_size(bytes: usize) -> Result<(), Problem> {
    if bytes > LIMITS.bytes { Err(Problem::FileTooLarge { limit: LIMITS.bytes }) } else { Ok(()) }
}
