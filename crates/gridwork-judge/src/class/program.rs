//! Finding the program among a student's files. It never guesses, since a mistake costs every point.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Error, Result, bail, ensure};
use itertools::Itertools;

use super::{File, HandIn, list, outline::Outline};
use crate::{Source, Toolchain, archive, files, stage::Stage};

/// A platform puts a student's zip in a folder or zip of its own.
const NESTED_ZIPS: usize = 2;

/// A copy of a student's program.
pub(crate) struct Chosen {
    pub(crate) source: Source,
    /// The file that it starts from, or all its sources if none has a `main`.
    pub(crate) file: String,
    /// A folder with the student's other files, which the program may open by relative paths.
    pub(crate) data: Option<PathBuf>,
}

/// Whether the file or folder at `path` has the name of `task`, in any letter case and language.
pub(crate) fn is_called(path: &Path, task: &str) -> bool {
    let names = [path.file_name(), path.file_stem()].into_iter().flatten();
    names.map(|name| name.to_string_lossy().to_lowercase()).contains(&task.to_lowercase())
}

/// The program in `hand_in`, or none if it lacks the `task`.
///
/// # Errors
/// With the reason why it cannot be checked.
pub(crate) fn choose(
    hand_in: &HandIn,
    task: Option<&str>,
    toolchain: &Toolchain,
    stage: &Stage,
) -> Result<Option<Chosen>> {
    let is_source = |file: &File| toolchain.language(&file.path).is_some();
    let is_wanted = |file: &File| {
        is_source(file)
            && task.is_none_or(|task| file.name.ancestors().any(|path| is_called(path, task)))
    };
    let mut found = hand_in.files.clone().map_err(Error::msg)?;
    for _ in 0..NESTED_ZIPS {
        if !found.iter().any(is_wanted) {
            found =
                found.into_iter().map(|file| unzipped(file, stage)).flatten_ok().try_collect()?;
        }
    }
    let top = common_folder(&found);
    // A zip beside the sources may hold data or a copy of them, but also another program.
    let is_new = |inner: &File| {
        let code = fs::read(&inner.path).ok();
        !found.iter().any(|file| is_source(file) && fs::read(&file.path).ok() == code)
    };
    for zip in found.iter().filter(|file| files::has_extension(&file.name, "zip")) {
        let inner = unzipped(zip.clone(), stage).unwrap_or_default();
        ensure!(
            !found.iter().any(is_wanted)
                || !inner.iter().any(|file| is_wanted(file) && is_new(file)),
            "it has different sources inside and outside {}; keep one program",
            files::name(&zip.name)
        );
    }
    let is_data = |file: &&File| !is_source(file) && !is_own_input(&file.name);
    let data = found.iter().filter(is_data).cloned().collect_vec();
    if let Some(task) = task {
        let wanted = found.iter().filter(|file| is_wanted(file)).collect_vec();
        if wanted.is_empty() {
            return Ok(None);
        }
        if let Some(folder) = task_folder(&wanted, task, &top)? {
            found.retain(|file| file.name.starts_with(&folder));
        }
    }
    if !found.iter().any(is_source) {
        let is_blank =
            |file: &File| fs::read(&file.path).is_ok_and(|bytes| bytes.trim_ascii().is_empty());
        ensure!(!found.iter().all(is_blank), "it is empty");
        let names = found.into_iter().map(|file| file.name).collect_vec();
        bail!("no language is known for {}", files::some_of(&top, &names));
    }

    // Outer folders are dropped, since a package's headers and Go's module must be beside the sources.
    let base = common_folder(&found);
    let shown_base = base.strip_prefix(&top)?;
    let folder = stage.folder(&hand_in.home.join(shown_base).components().collect::<PathBuf>())?;
    for file in &mut found {
        file.name = file.name.strip_prefix(&base)?.to_owned();
        file.copy_to(&folder.join(&file.name))?;
    }
    let mains = toolchain.mains(&folder)?;
    let mut all = Vec::new();
    for File { name, path } in &found {
        let language = toolchain.language(path);
        if language.is_some() || files::has_any_extension(name, &["h", "hpp"]) {
            all.push(Outline::read(&folder, name, language, mains.contains(name))?);
        }
    }

    let start = start(&all, task)?;
    let (kept, unused) = split(&all, start)?;
    unused.iter().try_for_each(|source| fs::remove_file(folder.join(source.name)))?;
    let shown = start.map_or(kept, |start| vec![start]);
    let shown = shown.iter().map(|source| shown_base.join(source.name)).collect_vec();
    let mut source = Source::isolated(&folder);
    match &files::under(&folder)?[..] {
        [only] => source.path.clone_from(only),
        _ => source.entry = start.map(|start| files::name(start.name)),
    }
    let data = data_folder(&data, &top.join(&shown[0]), &hand_in.home, stage)?;
    Ok(Some(Chosen { source, file: files::some_of(Path::new(""), &shown), data }))
}

/// Whether the student tried the program on this file. Many programs read such a file if it exists,
/// in place of standard input.
fn is_own_input(name: &Path) -> bool {
    let name = name.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_in =
        |part: &str| ["in", "inp"].contains(&part.trim_matches(|c: char| !c.is_alphabetic()));
    name.contains("input") || name.split('.').any(is_in)
}

/// Copies `data` to a new folder. The student may have run `source` from any folder above it, so each
/// file is put at its path from each of those. If two get the same path, the nearer one wins.
fn data_folder(
    data: &[File],
    source: &Path,
    home: &Path,
    stage: &Stage,
) -> Result<Option<PathBuf>> {
    if data.is_empty() {
        return Ok(None);
    }
    let folder = stage.folder(home)?;
    for (above, file) in source.ancestors().skip(1).cartesian_product(data) {
        let Ok(copy) = file.name.strip_prefix(above).map(|name| folder.join(name)) else {
            continue;
        };
        if !copy.exists() && !copy.ancestors().any(Path::is_file) {
            file.copy_to(&copy)?;
        }
    }
    Ok(Some(folder))
}

impl File {
    fn copy_to(&self, copy: &Path) -> Result<u64> {
        fs::create_dir_all(copy.with_file_name(""))
            .and_then(|()| fs::copy(&self.path, copy))
            .with_context(|| format!("cannot copy {}", files::name(&self.name)))
    }
}

/// The files in the zip `file`, under a folder of its name. Any other file is returned as it is.
fn unzipped(file: File, stage: &Stage) -> Result<Vec<File>> {
    if !files::has_extension(&file.name, "zip") {
        return Ok(vec![file]);
    }
    let inner = list(&archive::whole_folder(&file.path, archive::HAND_IN_MB, stage)?)?;
    let folder = file.name.with_extension("");
    Ok(inner
        .into_iter()
        .map(|File { name, path }| File { name: folder.join(name), path })
        .collect())
}

/// The deepest folder that holds all of `files`.
fn common_folder(files: &[File]) -> PathBuf {
    let mut folders = files.first().into_iter().flat_map(|file| file.name.ancestors().skip(1));
    let common = folders.find(|folder| files.iter().all(|file| file.name.starts_with(folder)));
    common.unwrap_or(Path::new("")).to_owned()
}

/// The folder called `task` that holds all the `wanted` sources, if they are in one.
fn task_folder(wanted: &[&File], task: &str, top: &Path) -> Result<Option<PathBuf>> {
    let outermost = |file: &&File| {
        let folders = file.name.ancestors().skip(1);
        folders.filter(|folder| is_called(folder, task)).last().map(Path::to_owned)
    };
    let folders = wanted.iter().map(outermost).unique().collect_vec();
    if let [only] = &folders[..] {
        return Ok(only.clone());
    }
    let places = wanted.iter().map(|file| outermost(file).unwrap_or(file.name.clone()));
    bail!(
        "it has more than one program: {}; keep one",
        files::some_of(top, &places.unique().collect_vec())
    )
}

type Sources<'a> = Vec<&'a Outline<'a>>;

/// The source that the program starts from. It has none if a package's driver is to call it.
fn start<'a>(all: &'a [Outline<'a>], task: Option<&str>) -> Result<Option<&'a Outline<'a>>> {
    let sources = all.iter().filter(|source| source.language.is_some());
    ensure!(!sources.clone().all(|source| source.is_blank), "it is empty");
    let named =
        sources.clone().filter(|source| task.is_some_and(|task| is_called(source.name, task)));
    let named = named.min_set_by_key(|source| (!source.can_start, source.is_auxiliary));

    // A source that is named like a unit test is still the program, if there is no other.
    let able = sources
        .filter(|source| source.can_start && !(source.is_auxiliary && source.uses_test_library));
    let mut candidates = able.min_set_by_key(|source| source.is_auxiliary);
    match named.first() {
        Some(first) if first.can_start || candidates.is_empty() => candidates = named,
        Some(first) => {
            ensure!(!first.is_blank, "{} is empty", files::name(first.name));
            candidates.retain(|candidate| {
                reached(all, &[candidate]).iter().any(|source| source.name == first.name)
            });
            ensure!(!candidates.is_empty(), "{} has no main program", files::name(first.name));
        }
        None => {}
    }
    // A module may have a few lines that test it. It is still no program if `main` imports it.
    let is_module = |source: &Outline<'_>| {
        let mut users = candidates.iter().filter(|user| user.name != source.name);
        users.any(|user| {
            (user.is_called_main() || !source.has_entry_point)
                && reached(all, &[user]).iter().any(|used| used.name == source.name)
        })
    };
    match candidates.iter().copied().min_set_by_key(|source| is_module(source))[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        ref several => {
            let advice = if task.is_some() { "keep one" } else { "keep one, or give --task" };
            bail!("it has more than one program: {}; {advice}", names(several))
        }
    }
}

/// The sources that belong to the program at `start`, and those that could break its build.
fn split<'a>(
    all: &'a [Outline<'a>],
    start: Option<&'a Outline<'a>>,
) -> Result<(Sources<'a>, Sources<'a>)> {
    let is_among = |sources: &Sources<'_>, source: &Outline<'_>| {
        sources.iter().any(|own| own.name == source.name)
    };
    let needed = reached(all, start.as_slice());
    let rivals = all.iter().filter(|source| source.can_start && !is_among(&needed, source));
    let theirs = reached(all, &rivals.filter(|source| !source.is_auxiliary).collect_vec());
    let (kept, unused): (Vec<_>, Vec<_>) =
        all.iter().filter(|source| source.language.is_some()).partition(|source| {
            let is_foreign = start.is_some_and(|start| start.language != source.language)
                && (source.is_blank || is_among(&theirs, source));
            !is_foreign
                && (is_among(&needed, source) || !source.is_auxiliary && !is_among(&theirs, source))
        });
    ensure!(!kept.is_empty(), "it has only unit tests: {}", names(&unused));
    ensure!(
        kept.iter().map(|source| source.language).all_equal(),
        "it has more than one language: {}",
        names(&kept)
    );
    Ok((kept, unused))
}

/// `starts`, and all that they use.
fn reached<'a>(all: &'a [Outline<'a>], starts: &[&'a Outline<'a>]) -> Sources<'a> {
    let mut found = starts.to_vec();
    let mut rest = all
        .iter()
        .filter(|source| starts.iter().all(|start| start.name != source.name))
        .collect_vec();
    let mut next = 0;
    while let Some(&user) = found.get(next) {
        found.extend(rest.extract_if(.., |source| user.uses(source)));
        next += 1;
    }
    found
}

fn names(sources: &[&Outline<'_>]) -> String {
    let paths = sources.iter().map(|source| source.name.to_owned());
    files::some_of(Path::new(""), &paths.sorted_by(|a, b| files::natural(a, b)).collect_vec())
}
