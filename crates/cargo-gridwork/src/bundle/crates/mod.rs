//! The crates that go into a bundle, each with what Cargo tells the compiler about it.

mod build;
mod credit;
mod packages;

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    fs,
    path::PathBuf,
};

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Dependency, DependencyKind, Edition, Package, Target};

pub(super) use self::build::Build;
use self::{
    build::{cargo_env, is_library},
    credit::credit,
    packages::{KITS, is_enabled, local_name},
};
use crate::{
    problem::Problem,
    workspace::{Workspace, is_from_registry},
};

/// The `cfg` options that no judge sets.
const NEVER_SET: [&str; 6] = ["doc", "docsrs", "doctest", "miri", "slim", "test"];

pub(super) struct Crate {
    pub(super) name: String,
    /// The module that holds it. A program is the bundle's root, and has none.
    pub(super) module: Option<String>,
    pub(super) file: PathBuf,
    pub(super) edition: Edition,
    pub(super) style: Style,
    /// The lines of comment that stand above its module.
    pub(super) credit: Vec<String>,
    /// The crates that it can name, by those names.
    pub(super) links: HashMap<String, Link>,
    /// What Cargo has built of those.
    pub(super) built: Vec<(String, Artifact)>,
    pub(super) env: HashMap<String, String>,
    /// Each `name` and `name="value"` that is set for `cfg`.
    pub(super) options: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    /// A problem's program.
    AsWritten,
    /// A problem's library, which loses its doc comments and is indented with tabs.
    Trimmed,
    /// Any other library. It is trimmed too, and may lose its spacing.
    Borrowed,
}

#[derive(Clone)]
pub(super) enum Link {
    /// A module of the bundle.
    Bundled(String),
    /// A crate that stays outside, by its own name.
    Outside(String),
}

pub(super) struct Request {
    /// Whether the problem's binary is bundled, and not only its library.
    pub(super) is_program: bool,
    pub(super) is_slim: bool,
    /// The crates from a registry to bundle, with all that they need.
    pub(super) carried: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Crates {
    /// Each after those that it depends on, so the problem's own is the last.
    pub(super) all: Vec<Crate>,
    /// The module of judge-kit, if the workspace has that.
    pub(super) kit: Option<String>,
    /// The outside crates that the judge offers.
    pub(super) offered: HashSet<String>,
    /// The other outside crates that are plain Rust, and so could be carried.
    pub(super) portable: HashSet<String>,
}

impl Crate {
    /// The value of a `cfg` option, unless that depends on the target.
    pub(super) fn option(&self, option: &str) -> Option<bool> {
        let is_set = self.options.contains(option);
        (is_set || option.starts_with("feature=") || NEVER_SET.contains(&option)).then_some(is_set)
    }

    pub(super) fn has_features(&self) -> bool {
        self.options.iter().any(|option| option.starts_with("feature="))
    }
}

impl Crates {
    pub(super) fn of(
        workspace: &Workspace,
        problem: &Problem,
        build: &Build,
        request: &Request,
    ) -> Result<Self> {
        let binary = build.binary(problem)?;
        let package = &packages::of(workspace, binary)?;
        let program = fs::read_to_string(&binary.target.src_path).unwrap_or_default();
        let crates = Self::default();
        let mut finder = Finder { workspace, problem, build, request, program, crates };
        if let Some(kit) = packages::kit(workspace, build)? {
            finder.crates.kit = Some(finder.add_library(&kit, &[])?);
        }
        if request.is_program {
            let mut program = finder.describe(package, &binary.target, &binary.features)?;
            if let Some(library) = build.library_of(package) {
                let name = library.target.name.replace('-', "_");
                let module = finder.add_library(package, &binary.features)?;
                program.links.insert(name.clone(), Link::Bundled(module));
                program.built.push((name, library.clone()));
            }
            finder.crates.all.push(program);
        } else {
            let mut features = binary.features.clone();
            features.retain(|feature| finder.is_for_judges(package, feature));
            finder.program.clear();
            finder.add_library(package, &features)?;
        }
        Ok(finder.crates)
    }

    /// The outside crates that any of these can name.
    pub(super) fn outside(&self) -> BTreeSet<String> {
        let links = self.all.iter().flat_map(|known| known.links.values());
        let names = links.filter_map(|link| match link {
            Link::Outside(name) => Some(name.clone()),
            Link::Bundled(_) => None,
        });
        names.collect()
    }
}

struct Finder<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    build: &'a Build,
    request: &'a Request,
    /// The text of the bundle's root, whose modules' names are taken.
    program: String,
    crates: Crates,
}

impl Finder<'_> {
    /// Adds the library of `package` unless it is there, and gives its module.
    fn add_library(&mut self, package: &Package, features: &[String]) -> Result<String> {
        let target = package.targets.iter().find(|target| is_library(target));
        let target = target.with_context(|| format!("{} has no library", package.name))?;
        let known = self.crates.all.iter().find(|known| known.file == target.src_path);
        if let Some(module) = known.and_then(|known| known.module.clone()) {
            return Ok(module);
        }
        let mut library = self.describe(package, target, features)?;
        let mut module = library.name.clone();
        while self.is_taken(&module) {
            module.push('_');
        }
        library.module = Some(module.clone());
        library.style = Style::Trimmed;
        if package.name != self.problem.name {
            library.style = Style::Borrowed;
            library.credit = credit(package);
        }
        self.crates.all.push(library);
        Ok(module)
    }

    fn is_taken(&self, module: &str) -> bool {
        [" ", ";"].iter().any(|end| self.program.contains(&format!("mod {module}{end}")))
            || self.crates.all.iter().any(|known| known.module.as_deref() == Some(module))
    }

    fn describe(
        &mut self,
        package: &Package,
        target: &Target,
        features: &[String],
    ) -> Result<Crate> {
        let mut described = Crate {
            name: target.name.replace('-', "_"),
            module: None,
            file: target.src_path.clone().into(),
            edition: target.edition,
            style: Style::AsWritten,
            credit: Vec::new(),
            links: HashMap::new(),
            built: Vec::new(),
            env: cargo_env(package, target),
            options: features.iter().map(|feature| format!("feature={feature:?}")).collect(),
        };
        described.options.extend(self.request.is_slim.then(|| "slim".to_owned()));
        if let Some(script) = self.build.script_of(&package.id) {
            described
                .options
                .extend(script.cfgs.iter().map(|option| option.replacen(" = ", "=", 1)));
            described.env.extend(script.env.iter().cloned());
            described.env.insert("OUT_DIR".to_owned(), script.out_dir.to_string());
        }
        let is_used = |dependency: &&Dependency| {
            dependency.kind == DependencyKind::Normal && is_enabled(dependency, package, features)
        };
        // A crate that is carried needs all its own, so they come at once.
        let is_carried = self.request.carried.contains(&described.name);
        for dependency in package.dependencies.iter().filter(is_used) {
            let built = self.build.library_for(dependency);
            let own_name = built.map_or(&dependency.name, |built| &built.target.name);
            let name = dependency.rename.as_ref().unwrap_or(own_name).replace('-', "_");
            if let Some(link) = self.link(dependency, built, is_carried)? {
                described.built.extend(built.map(|built| (name.clone(), built.clone())));
                described.links.insert(name, link);
            }
        }
        Ok(described)
    }

    /// Where the crate that `dependency` stands for goes, if it is used at all.
    fn link(
        &mut self,
        dependency: &Dependency,
        built: Option<&Artifact>,
        is_carried: bool,
    ) -> Result<Option<Link>> {
        // Unbuilt, it is for another target, or for a judge-kit that only gives the stack.
        let Some(built) = built else { return Ok(None) };
        let name = built.target.name.replace('-', "_");
        let script = self.build.script_of(&built.package_id);
        let is_native = script.is_some_and(|script| !script.linked_libs.is_empty());
        let is_foreign = is_from_registry(dependency) && !KITS.contains(&&*dependency.name);
        if built.target.is_proc_macro() || is_foreign {
            if self.is_offered(dependency) || self.problem.judge_crates.contains(&name) {
                self.crates.offered.insert(name.clone());
                return Ok(Some(Link::Outside(name)));
            }
            if built.target.is_proc_macro() || is_native {
                return Ok(Some(Link::Outside(name)));
            }
            if !is_carried && !self.request.carried.contains(&name) {
                self.crates.portable.insert(name.clone());
                return Ok(Some(Link::Outside(name)));
            }
        }
        let package = packages::of(self.workspace, built)?;
        Ok(Some(Link::Bundled(self.add_library(&package, &built.features)?)))
    }

    fn is_offered(&self, dependency: &Dependency) -> bool {
        let names = [&dependency.name, local_name(dependency)].map(|name| name.replace('-', "_"));
        self.problem.judge_crates.iter().any(|offered| names.contains(&offered.replace('-', "_")))
    }

    /// The command line stays behind, and so does a feature that needs a crate which the judge lacks.
    fn is_for_judges(&self, package: &Package, feature: &str) -> bool {
        let implied = package.features.get(feature).map_or(&[][..], Vec::as_slice);
        let needs = |used: &Dependency| implied.contains(&format!("dep:{}", local_name(used)));
        let mut outside = package.dependencies.iter().filter(|used| is_from_registry(used));
        !["cli", "default"].contains(&feature)
            && outside.all(|dependency| !needs(dependency) || self.is_offered(dependency))
            && implied.iter().all(|implied| self.is_for_judges(package, implied))
    }
}
