//! Unpacking a zip that anyone may have made.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufReader, Read},
    iter::successors,
    path::{Component, Path, PathBuf},
    str::FromStr,
};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use itertools::Itertools;
use zip::ZipArchive;

use crate::{Data, files, show, stage::Stage};

/// The most that a zip of tests may unpack to. Those of olympiads reach a gigabyte.
pub(crate) const TESTS_MB: u64 = 4096;
/// The same limit for one student's zip.
pub(crate) const HAND_IN_MB: u64 = 256;
const MOST_ENTRIES: usize = 100_000;
/// No system takes a longer path.
const LONGEST_LINK: u64 = 4096;

type Zip = ZipArchive<BufReader<File>>;

/// A legacy code page, in which older tools write the names in a zip.
#[derive(Clone, Copy)]
pub(crate) enum NameEncoding {
    /// That of the zip format itself, which `encoding_rs` lacks.
    Cp437,
    Other(&'static Encoding),
}

impl FromStr for NameEncoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let label = match &*label.to_lowercase() {
            "cp437" | "ibm437" => return Ok(Self::Cp437),
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            _ => label,
        };
        let encoding = Encoding::for_label(label.as_bytes()).filter(|it| it.is_ascii_compatible());
        encoding
            .map(Self::Other)
            .ok_or("give a name such as cp437, cp866, gbk, big5, shift_jis or euc-kr")
    }
}

/// Like [`whole_folder`], but without the one folder that zipping a folder puts around everything.
pub(crate) fn folder(path: &Path, most_mb: u64, stage: &Stage) -> Result<PathBuf> {
    let folder = whole_folder(path, most_mb, stage)?;
    Ok(lone_folders(&folder).next().filter(|_| !path.is_dir()).unwrap_or(folder))
}

/// `path` if it is a folder, or else the folder that it unpacks to.
pub(crate) fn whole_folder(path: &Path, most_mb: u64, stage: &Stage) -> Result<PathBuf> {
    if path.is_dir() {
        return Ok(path.to_owned());
    }
    let name = show::path(path);
    let file = File::open(Data::at(path)?.path()).with_context(|| format!("cannot read {name}"))?;
    let mut zip = ZipArchive::new(BufReader::new(file))
        .with_context(|| format!("{name} is neither a folder nor a whole zip"))?;
    let folder = stage.folder(path)?;
    names(&mut zip, &name, stage.zip_encoding)
        .and_then(|names| unpack(&mut zip, &names, &folder, most_mb))
        .with_context(|| format!("cannot unpack {name}"))?;
    Ok(folder)
}

/// The name of each entry of the zip called `title`. An encoding is never guessed.
fn names(zip: &mut Zip, title: &str, encoding: Option<NameEncoding>) -> Result<Vec<String>> {
    ensure!(zip.len() <= MOST_ENTRIES, "it has more than {MOST_ENTRIES} entries");
    let mut both = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        both.push((entry.name_raw().to_owned(), entry.name()?.into_owned()));
    }
    // macOS writes UTF-8 without saying so, but one name of a code page may be valid UTF-8 by chance.
    let is_legacy = both.iter().any(|(raw, _)| str::from_utf8(raw).is_err());
    if is_legacy && encoding.is_none() {
        show::note(format!(
            "warning: the names in {title} are not in UTF-8, so their bytes are shown as %XX; \
             `test --zip-encoding` takes their encoding, such as cp437, cp866, gbk or shift_jis"
        ));
    }
    let name = |(raw, standard): (Vec<u8>, String)| match encoding.filter(|_| is_legacy) {
        // The zip says that it is UTF-8, or it is ASCII.
        _ if raw == standard.as_bytes() => Ok(standard),
        Some(NameEncoding::Cp437) => Ok(standard),
        Some(NameEncoding::Other(encoding)) => {
            let name = encoding.decode_without_bom_handling_and_without_replacement(&raw);
            let invalid =
                || format!("the name {} is not in {}", percent_encoded(&raw), encoding.name());
            name.map(String::from).with_context(invalid)
        }
        None if is_legacy => Ok(percent_encoded(&raw)),
        None => Ok(String::from_utf8(raw)?),
    };
    both.into_iter().map(name).collect()
}

/// `name` with `%XX` for bytes that are not ASCII. Different names stay different. After a byte above 127, `\` may be half of a character.
fn percent_encoded(name: &[u8]) -> String {
    let previous = [0].iter().chain(name);
    let piece = |(&byte, previous): (&u8, &u8)| {
        let is_plain = byte.is_ascii() && byte != b'%' && (previous.is_ascii() || byte < b'@');
        if is_plain { char::from(byte).to_string() } else { format!("%{byte:02X}") }
    };
    name.iter().zip(previous).map(piece).collect()
}

/// The chain of nested folders under `folder`, for as long as each is the only entry of its parent.
pub(crate) fn lone_folders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let only = |folder: &Path| {
        let only = files::inside(folder).ok()?.into_iter().exactly_one().ok()?;
        only.symlink_metadata().ok()?.is_dir().then_some(only)
    };
    successors(only(folder), move |folder| only(folder))
}

fn unpack(zip: &mut Zip, names: &[String], root: &Path, most_mb: u64) -> Result<()> {
    let mut total = 0u64;
    let mut count = |bytes: u64| {
        total = total.saturating_add(bytes);
        ensure!(total <= most_mb << 20, "it unpacks to more than {most_mb} MB");
        Ok(())
    };
    for index in 0..zip.len() {
        count(zip.by_index_data(index)?.size())?;
    }

    let mut links = BTreeMap::new();
    for (index, name) in names.iter().enumerate() {
        let mut entry = zip.by_index(index)?;
        let shown = show::escape(name.as_bytes());
        let place = within(Path::new(""), name)
            .with_context(|| format!("{shown} would be outside its folder"))?;
        if name.ends_with(['/', '\\']) {
            fs::create_dir_all(root.join(place)).context(shown)?;
        } else if entry.is_symlink() {
            let target = io::read_to_string(entry.take(LONGEST_LINK))?;
            let target = within(place.parent().unwrap_or(&place), &target)
                .with_context(|| format!("{shown} is a link that leads out of it"))?;
            links.insert(place, target);
        } else {
            let (size, mode) = (entry.size(), entry.unix_mode());
            write(&mut entry, size, mode, &root.join(place)).context(shown)?;
        }
    }

    // A link becomes a copy, so that nothing is ever written through one.
    for (place, target) in &links {
        let chain = successors(Some(target), |target| links.get(*target));
        let original = root.join(chain.take(40).last().unwrap_or(target));
        ensure!(original.is_file(), "{} is a link to no file in it", files::name(place));
        let size = original.metadata()?.len();
        count(size)?;
        write(&mut File::open(original)?, size, None, &root.join(place))
            .with_context(|| files::name(place))?;
    }
    Ok(())
}

/// `name` joined to the relative path `start`, unless `..` leads out of the root. Some tools on
/// Windows write `\` for `/`.
pub(crate) fn within(start: &Path, name: &str) -> Option<PathBuf> {
    let mut place = start.to_owned();
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::Normal(part) if is_plain(part.to_str()?) => place.push(part),
            Component::CurDir => {}
            Component::ParentDir if place.pop() => {}
            _ => return None,
        }
    }
    Some(place)
}

/// On Windows a colon names a drive or a hidden stream, and final dots and spaces are dropped.
fn is_plain(name: &str) -> bool {
    !cfg!(windows) || !name.contains(':') && !name.trim_end_matches(['.', ' ']).is_empty()
}

fn write(contents: &mut impl Read, size: u64, mode: Option<u32>, path: &Path) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = File::create_new(path)?;
    if io::copy(&mut contents.take(size + 1), &mut file)? > size {
        bail!("it is larger than the zip says");
    }
    if mode.is_some_and(|mode| mode & 0o100 != 0) {
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}
