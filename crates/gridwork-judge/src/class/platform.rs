//! The downloads of learning platforms: which student each file belongs to, and its original name.

use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
    sync::LazyLock,
};

use itertools::Itertools;
use regex_lite::Regex;

use super::{Entry, File, HandIn, Identity};
use crate::{Data, files, show, text};

pub(super) const TEAMS_FOLDER: &str = "Submitted files";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Platform {
    Moodle,
    Blackboard,
    Teams,
    Canvas,
}

/// How each platform names a file. A path with no `file` part is not an upload, but a receipt or a text.
const LAYOUTS: [(Platform, &str); 4] = [
    (
        Platform::Moodle,
        r"(?<student>(?<name>[^/]+?)(_(?<id>\d+))?)_assignsubmission_(file(_/|_|/)(?<file>.*)|.*)",
    ),
    (
        Platform::Blackboard,
        r"(?<student>[^/]+_(?<id>[^_/]+))_[^_\d/]+_(?<version>\d{4}(-\d\d){5})(_(?<file>.+)|\.txt)",
    ),
    (
        Platform::Teams,
        r"(?<student>(?<name>[^/]+))/(?<assignment>[^/]+)/Version (?<version>\d+)/(?<file>.+)",
    ),
    (
        Platform::Canvas,
        r"((?<name>[^\sA-Z./]+?)_)??((LATE|late)_)?(?<id>[1-9]\d*|anon_\w{5})_((?<upload>[1-9]\d*)_(?<file>.+)|(text|link)\.html)",
    ),
];

/// The parts of a path in a download. A part that its layout lacks is empty.
struct Upload {
    platform: Platform,
    /// The same for all of one student's files, and for nobody else's.
    student: String,
    name: String,
    id: String,
    assignment: String,
    version: String,
    /// Canvas's number for the file, which is higher for a later one.
    number: String,
    file: String,
    path: PathBuf,
}

impl Upload {
    fn read(shown: &str, path: &Path) -> Option<Self> {
        static PATTERNS: LazyLock<[(Platform, Regex); 4]> = LazyLock::new(|| {
            let compiled = |layout| Regex::new(&format!("^{layout}$")).expect("it is constant");
            LAYOUTS.map(|(platform, layout)| (platform, compiled(layout)))
        });
        let (platform, parts) = (PATTERNS.iter())
            .find_map(|(platform, pattern)| Some((*platform, pattern.captures(shown)?)))?;
        let part = |name| parts.name(name).map_or("", |part| part.as_str()).to_owned();
        Some(Self {
            platform,
            student: [part("student"), part("name"), part("id")].join("/"),
            name: part("name"),
            id: part("id"),
            assignment: part("assignment"),
            version: part("version"),
            number: part("upload"),
            file: part("file").replace('\\', "_"),
            path: path.to_owned(),
        })
    }

    fn is_students_own(&self) -> bool {
        !self.file.split('/').any(|name| name.is_empty() || files::is_clutter(name.as_ref()))
    }
}

/// What a platform put in each of `entries`. An entry with no uploads is a plain hand-in.
fn uploads(entries: &[Entry]) -> Vec<Vec<Upload>> {
    let of_entry = |entry: &Entry| match entry.files.as_deref() {
        Ok([file]) if file.path == entry.path => {
            Vec::from_iter(Upload::read(&entry.name, &file.path))
        }
        Ok([]) | Err(_) => Vec::from_iter(Upload::read(&format!("{}/", entry.name), &entry.path)),
        Ok(files) => {
            let shown = |file: &File| format!("{}/{}", entry.name, files::name(&file.name));
            // Canvas and Blackboard make no folders. If one file does not fit, it could be the program.
            let upload = |file| {
                Upload::read(&shown(file), &file.path)
                    .filter(|upload| matches!(upload.platform, Platform::Moodle | Platform::Teams))
            };
            files.iter().map(upload).collect::<Option<_>>().unwrap_or_default()
        }
    };
    let mut all = entries.iter().map(of_entry).collect_vec();
    // Canvas gives each of a student's files its own number and its own name. So `hw_1_2_ann.py` and
    // `hw_1_2_bo.py` are not from Canvas, and nor are `lab_3_1001_sum.py` and `lab_3_1002_sum.py`.
    let numbered = || all.iter().flatten().filter(|upload| !upload.number.is_empty());
    let lookalikes: HashSet<String> = (numbered().duplicates_by(|it| (&it.student, &it.number)))
        .chain(numbered().duplicates_by(|it| (&it.student, &it.file)))
        .map(|upload| upload.name.clone())
        .collect();
    for uploads in &mut all {
        uploads.retain(|it| it.platform != Platform::Canvas || !lookalikes.contains(&it.name));
    }
    all
}

pub(super) fn is_download(entries: &[Entry]) -> bool {
    uploads(entries).iter().any(|uploads| !uploads.is_empty())
}

/// One for each student, in the order of their names.
pub(super) fn hand_ins(folder: &Path, entries: Vec<Entry>, task: Option<&str>) -> Vec<HandIn> {
    let mut hand_ins = Vec::new();
    let mut students: BTreeMap<_, (Vec<Upload>, Vec<Entry>)> = BTreeMap::new();
    for (uploads, entry) in uploads(&entries).into_iter().zip(entries) {
        match uploads.first() {
            None => hand_ins.push(entry.into_hand_in()),
            Some(first) => {
                let own = students.entry((first.platform, first.student.clone())).or_default();
                own.0.extend(uploads);
                own.1.push(entry);
            }
        }
    }
    if let Ok(((Platform::Canvas, _), (_, entries))) = students.iter().exactly_one() {
        if let [first, second, ..] = &entries[..] {
            show::note(format!(
                "note: {} and {} are named as Canvas names one student's files; if they belong to \
                 different students, put each in a folder of its own",
                first.name, second.name
            ));
        }
    }
    for (uploads, entries) in students.into_values() {
        let entry_names = entries.iter().map(|entry| entry.name.clone()).collect();
        let student = Identity { entries: entry_names, ..identity(&uploads) };
        let files = match entries.into_iter().find_map(|entry| entry.files.err()) {
            Some(reason) => Err(reason),
            None => last_version(&student.name, uploads, task),
        };
        hand_ins.push(HandIn { home: folder.join(&student.name), student, files });
    }
    hand_ins.sort_by(|a, b| files::natural(a.student.name.as_ref(), b.student.name.as_ref()));
    hand_ins
}

fn identity(uploads: &[Upload]) -> Identity {
    let Upload { platform, name, id, .. } = &uploads[0];
    let mut receipts = uploads.iter().filter(|upload| upload.file.is_empty());
    let stated = (*platform == Platform::Blackboard)
        .then(|| receipts.find_map(|receipt| name_on_receipt(&receipt.path)));
    let usual = || (if name.is_empty() { id } else { name }.clone(), id.clone());
    let (name, id) = stated.flatten().unwrap_or_else(usual);
    let id = Some(id).filter(|id| !id.is_empty());
    Identity { name, id, id_changes: *platform == Platform::Moodle, entries: Vec::new() }
}

/// Blackboard's receipt starts with `Name: Ann Lee (alee)`.
fn name_on_receipt(path: &Path) -> Option<(String, String)> {
    let receipt = text::read(&Data::at(path).ok()?).ok()?;
    let (_, line) = receipt.lines().next()?.split_once(": ")?;
    let (name, user) = line.trim().strip_suffix(')')?.rsplit_once(" (")?;
    (!line.contains(char::is_control)).then(|| (name.to_owned(), user.to_owned()))
}

/// The files that `student` handed in last, under their own names.
fn last_version(
    student: &str,
    mut uploads: Vec<Upload>,
    task: Option<&str>,
) -> Result<Vec<File>, String> {
    let count = uploads.len();
    uploads.sort_by(|a, b| {
        natord::compare(&b.version, &a.version).then_with(|| natord::compare(&b.number, &a.number))
    });
    let mut last = BTreeMap::new();
    uploads.retain(|upload| {
        *last.entry(upload.assignment.clone()).or_insert(upload.version.clone()) == upload.version
    });
    let mut has_earlier = uploads.len() < count;
    uploads.retain(Upload::is_students_own);
    if uploads.is_empty() {
        return Err("it has no uploaded file".to_owned());
    }
    let file = |upload: &Upload| {
        let name = name_before_canvas(upload, &uploads, task).unwrap_or(upload.file.clone());
        File { name: Path::new(&upload.assignment).join(name), path: upload.path.clone() }
    };
    let files = uploads.iter().map(file).unique_by(|file| file.name.clone()).collect_vec();
    has_earlier |= files.len() < uploads.len();
    if has_earlier {
        show::note(format!("note: {student} handed in several versions, and the last is marked"));
    }
    Ok(files)
}

/// Canvas calls the second upload of `Main.java` `Main-1.java`. A name stays if its number has a
/// meaning: it is the task, another file refers to it, or it is `part-1.py` beside `part-2.py`.
fn name_before_canvas(upload: &Upload, all: &[Upload], task: Option<&str>) -> Option<String> {
    let unnumbered = |file: &str| {
        let (stem, extension) = file.rsplit_once('.')?;
        let (stem, number) = stem.rsplit_once('-').filter(|(stem, _)| !stem.is_empty())?;
        number.parse::<u16>().ok().map(|_| format!("{stem}.{extension}"))
    };
    let name = unnumbered(&upload.file).filter(|_| upload.platform == Platform::Canvas)?;
    let is_task = task.is_some_and(|task| super::program::is_called(upload.file.as_ref(), task));
    let others = all.iter().filter(|other| other.path != upload.path);
    let is_in_series = others.clone().any(|other| unnumbered(&other.file).as_ref() == Some(&name))
        && others.clone().all(|other| other.file != name);
    let is_quoted = || {
        let quoted = ['"', '\''].map(|quote| format!("{}{quote}", upload.file));
        others.clone().any(|other| files::mentions(&other.path, &quoted))
    };
    (!is_task && !is_in_series && !is_quoted()).then_some(name)
}
