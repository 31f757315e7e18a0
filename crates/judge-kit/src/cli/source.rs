use std::{borrow::Cow, fs::File, io, path::Path};

use super::failure::{Failure, tell};
#[cfg(target_os = "linux")]
pub(super) use super::mapping::check_unchanged;
use crate::{
    InputError, Layout, MAX_INPUT_BYTES, Scanner, Warning,
    input::{
        checked::{Reader, file},
        errors::wording::escape,
    },
};

/// Below this, reading a file is quicker than mapping it.
#[cfg(target_os = "linux")]
const MAP_FROM_BYTES: u64 = 64 << 10;

type Bytes = Cow<'static, [u8]>;

/// An input's bytes, and the name by which messages call it.
pub(super) struct Source {
    name: String,
    bytes: Bytes,
}

impl Source {
    /// Loads `path`, or standard input for `None` or `-`.
    pub(super) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        Self::load(path, false)
    }

    /// [`open`](Self::open), where a large file is mapped into memory. The caller must
    /// [`check_unchanged`] before it gives any result.
    pub(super) fn map(path: Option<&Path>) -> Result<Self, Failure> {
        Self::load(path, true)
    }

    fn load(path: Option<&Path>, may_map: bool) -> Result<Self, Failure> {
        let (name, bytes) = match path.filter(|&path| path != Path::new("-")) {
            Some(path) => {
                let name = escape(path.as_os_str().as_encoded_bytes());
                (name, File::open(path).and_then(|file| load(file, may_map)))
            }
            None => ("<stdin>".to_owned(), load_stdin(may_map)),
        };
        match bytes {
            Ok(bytes) => Ok(Self { name, bytes }),
            Err(error) => Err(Failure::Input(format!("error: cannot read {name}: {error}"))),
        }
    }

    /// The same input in UTF-8. A UTF-16 original is freed.
    pub(super) fn decoded(self) -> Self {
        match file::to_utf8(self.bytes()) {
            Cow::Owned(bytes) => Self { bytes: bytes.into(), ..self },
            Cow::Borrowed(_) => self,
        }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A forgiving reader of the cases.
    pub(super) fn reader(&self, layout: Layout) -> Result<Reader<'_>, Failure> {
        Reader::new(layout, Scanner::new(self.bytes())).map_err(|error| self.blame(&error))
    }

    pub(super) fn blame(&self, error: &InputError) -> Failure {
        Failure::Input(format!("{}:{error}", self.name))
    }

    pub(super) fn warn(&self, warnings: &[Warning]) {
        for warning in warnings {
            tell(&format!("{}:{warning}", self.name));
        }
    }
}

#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn load(file: File, may_map: bool) -> io::Result<Bytes> {
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder, not a file"));
    }
    if metadata.len() > MAX_INPUT_BYTES as u64 {
        return Err(file::too_large());
    }
    #[cfg(target_os = "linux")]
    if may_map && metadata.len() >= MAP_FROM_BYTES {
        if let Some(mapped) = super::mapping::map(&file) {
            return Ok(mapped.into());
        }
    }
    Ok(file::read_limited(file)?.into())
}

/// Standard input is often a redirected file, which can be mapped like any other.
#[cfg(unix)]
fn load_stdin(may_map: bool) -> io::Result<Bytes> {
    use std::os::fd::AsFd;
    load(io::stdin().as_fd().try_clone_to_owned()?.into(), may_map)
}

#[cfg(not(unix))]
fn load_stdin(_: bool) -> io::Result<Bytes> {
    Ok(file::read_limited(io::stdin())?.into())
}

/// A file that is read whole cannot change afterwards.
#[cfg(not(target_os = "linux"))]
pub(super) fn check_unchanged() -> io::Result<()> {
    Ok(())
}
