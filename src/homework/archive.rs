//! Zip files: reading a class's submissions, and writing a SCORM package.

use std::io::{Cursor, Read, Write};

use zip::{ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::kit::is_equipment;

const SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];
/// A package is mostly compressed already, so the quickest level does nearly as well as the slowest.
const QUICKEST_LEVEL: i64 = 1;

pub fn is_zip(bytes: &[u8]) -> bool {
    SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
}

/// Why a file could not be taken out of a zip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    TooLarge,
    Encrypted,
    UnknownCompression,
    Damaged,
    /// Two files have one path, and only the later could be read.
    RepeatedPath,
}

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Fault {
        match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Fault::Encrypted,
            ZipError::CompressionMethodNotSupported(_) => Fault::UnknownCompression,
            _ => Fault::Damaged,
        }
    }
}

/// A zip whose files are unpacked one at a time, and never written anywhere.
pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

/// A file in an [`Archive`], still packed.
pub struct PackedFile {
    /// With `/` between folders.
    pub path: String,
    index: usize,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Archive<'a>, Fault> {
        let archive = ZipArchive::new(Cursor::new(bytes))?;
        if archive.has_duplicate_names() { Err(Fault::RepeatedPath) } else { Ok(Archive(archive)) }
    }

    /// Its files, without folders and without what operating systems leave in them.
    pub fn files(&self, most: usize) -> Result<Vec<PackedFile>, Fault> {
        let mut files = Vec::new();
        for (index, name) in self.0.file_names().enumerate() {
            let path = name?.replace('\\', "/");
            if !path.ends_with('/') && !is_litter(&path) {
                files.push(PackedFile { path, index });
            }
        }
        if files.len() > most { Err(Fault::TooLarge) } else { Ok(files) }
    }

    /// Stops at `most_bytes`, whatever size the zip claims for the file.
    pub fn unpack(&mut self, file: &PackedFile, most_bytes: usize) -> Result<Vec<u8>, Fault> {
        let content = self.0.by_index(file.index)?;
        if content.size() > most_bytes as u64 {
            return Err(Fault::TooLarge);
        }
        let mut bytes = Vec::new();
        content.take(most_bytes as u64 + 1).read_to_end(&mut bytes).map_err(|_| Fault::Damaged)?;
        if bytes.len() > most_bytes { Err(Fault::TooLarge) } else { Ok(bytes) }
    }
}

/// Whether a path is one that an operating system or a tool made, and no person.
pub fn is_litter(path: &str) -> bool {
    is_equipment(path)
        || path.split('/').any(|part| {
            let is_hidden = part.starts_with('.') && part != "." && part != "..";
            is_hidden || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&part)
        })
}

/// A zip of these paths and contents. A script that begins with `#!` can be run once it is unpacked.
pub fn write(files: &[(&str, &[u8])]) -> Vec<u8> {
    try_to_write(files).expect("writing to memory cannot fail")
}

fn try_to_write(files: &[(&str, &[u8])]) -> Result<Vec<u8>, ZipError> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for &(path, content) in files {
        let options = SimpleFileOptions::default().compression_level(Some(QUICKEST_LEVEL));
        let permissions = if content.starts_with(b"#!") { 0o755 } else { 0o644 };
        archive.start_file(path, options.unix_permissions(permissions))?;
        archive.write_all(content)?;
    }
    Ok(archive.finish()?.into_inner())
}
