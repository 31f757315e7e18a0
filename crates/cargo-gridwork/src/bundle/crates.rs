//! The crates that go into a bundle, each with what Cargo tells the compiler about it.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    fs,
    path::PathBuf,
};

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Dependency, DependencyKind, MetadataCommand, Package, Target};

use super::build::{Build, cargo_env, is_library};
use crate::{
    problem::Problem,
    workspace::{Workspace, is_from_registry},
};

const KIT: &str = "judge-kit";

pub(super) struct Crate {
    pub(super) name: String,
    /// The module that holds it. A program is the bundle's root, and has none.
    pub(super) module: Option<String>,
    pub(super) file: PathBuf,
    pub(super) style: Style,
    /// The crates that it can name, by those names.
    pub(super) links: HashMap<String, Link>,
    pub(super) env: HashMap<String, String>,
    /// Each `name` and `name="value"` that is set for `cfg`.
    options: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    /// A problem's program.
    AsWritten,
    /// A problem's library, which loses its doc comments and is indented with tabs.
    Trimmed,
    /// Any other library, with no comments or spare white space.
    Compact,
    /// judge-kit and grid-core, which lose their modules and their variables' names too.
    Minimal,
}

#[derive(Clone)]
pub(super) enum Link {
    /// A module of the bundle.
    Bundled(String),
    /// A crate that stays outside, by its own name.
    Outside(String),
}

pub(super) struct Crates {
    /// Each after those that it depends on, so the problem's own is the last.
    pub(super) all: Vec<Crate>,
    /// The module of judge-kit.
    pub(super) kit: String,
    /// The outside crates that the judge offers.
    pub(super) offered: HashSet<String>,
}

impl Crate {
    /// The value of a `cfg` option, unless that depends on the target.
    pub(super) fn option(&self, option: &str) -> Option<bool> {
        let is_set = self.options.contains(option);
        let is_ours =
            option.starts_with("feature=") || ["slim", "test", "doc", "doctest"].contains(&option);
        (is_set || is_ours).then_some(is_set)
    }
}

impl Crates {
    /// The outside crates that any of these can name.
    pub(super) fn outside(&self) -> BTreeSet<String> {
        let links = self.all.iter().flat_map(|known| known.links.values());
        links
            .filter_map(
                |link| if let Link::Outside(name) = link { Some(name.clone()) } else { None },
            )
            .collect()
    }
    /// With `whole_program`, the problem's binary is bundled, and else only its library.
    pub(super) fn of(
        workspace: &Workspace,
        problem: &Problem,
        build: &Build,
        whole_program: bool,
        slim: bool,
    ) -> Result<Self> {
        let member = |name: &str| {
            let found = workspace.members().iter().find(|member| member.name == name);
            found.with_context(|| format!("the workspace has no {name}"))
        };
        let package = member(&problem.name)?;
        let binary = build.binary(problem)?;
        let mut finder = Finder {
            workspace,
            problem,
            build,
            slim,
            program: fs::read_to_string(&binary.target.src_path).unwrap_or_default(),
            crates: Self { all: Vec::new(), kit: String::new(), offered: HashSet::new() },
        };
        finder.crates.kit = finder.add_library(member(KIT)?, &[])?;
        if whole_program {
            let mut program = finder.describe(package, &binary.target, &binary.features)?;
            if let Some(library) = package.targets.iter().find(|target| is_library(target)) {
                let module = finder.add_library(package, &binary.features)?;
                program.links.insert(library.name.clone(), Link::Bundled(module));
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
}

struct Finder<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    build: &'a Build,
    slim: bool,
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
        library.style = match package.name.as_str() {
            name if name == self.problem.name => Style::Trimmed,
            KIT | "grid-core" => Style::Minimal,
            _ => Style::Compact,
        };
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
            style: Style::AsWritten,
            links: HashMap::new(),
            env: cargo_env(package, target),
            options: features.iter().map(|feature| format!("feature={feature:?}")).collect(),
        };
        described.options.extend(self.slim.then(|| "slim".to_owned()));
        if let Some(script) = self.build.script_of(package) {
            described
                .options
                .extend(script.cfgs.iter().map(|option| option.replacen(" = ", "=", 1)));
            described.env.extend(script.env.iter().cloned());
            described.env.insert("OUT_DIR".to_owned(), script.out_dir.to_string());
        }
        for dependency in &package.dependencies {
            if dependency.kind == DependencyKind::Normal
                && let Some((name, link)) = self.link(dependency)?
            {
                let alias = dependency.rename.as_ref().map(|alias| alias.replace('-', "_"));
                described.links.insert(alias.unwrap_or(name), link);
            }
        }
        Ok(described)
    }

    /// The name of the crate that `dependency` stands for and where it goes, if it is used at all.
    fn link(&mut self, dependency: &Dependency) -> Result<Option<(String, Link)>> {
        let built = self.build.library_for(dependency);

        let package = match built {
            Some(built) if built.target.is_proc_macro() || is_from_registry(dependency) => {
                let name = built.target.name.replace('-', "_");
                if self.is_offered(dependency) || self.problem.judge_crates.contains(&name) {
                    self.crates.offered.insert(name.clone());
                }
                return Ok(Some((name.clone(), Link::Outside(name))));
            }
            Some(built) => self.package_of(built)?,
            None if dependency.optional || dependency.path.is_none() => return Ok(None),
            // A program with its own `main` has not built what judge-kit needs.
            None => match self.workspace.members().iter().find(|m| m.name == dependency.name) {
                Some(member) => member.clone(),
                None => return Ok(None),
            },
        };
        let module = self.add_library(&package, built.map_or(&[], |built| &built.features))?;
        let name = built.map_or(&dependency.name, |built| &built.target.name);
        Ok(Some((name.replace('-', "_"), Link::Bundled(module))))
    }

    fn package_of(&self, built: &Artifact) -> Result<Package> {
        let is_it = |package: &&Package| package.manifest_path == built.manifest_path;
        if let Some(member) = self.workspace.members().iter().find(is_it) {
            return Ok(member.clone());
        }
        let unreadable = || format!("cannot read {}", built.manifest_path);
        let metadata = MetadataCommand::new().manifest_path(&built.manifest_path).no_deps().exec();
        let packages = metadata.with_context(unreadable)?.packages;
        let mut package = packages.iter().find(is_it).with_context(unreadable)?.clone();
        // Read from its own folder, a git dependency would pass for a path.
        package.id = built.package_id.clone();
        Ok(package)
    }

    fn is_offered(&self, dependency: &Dependency) -> bool {
        let names = [Some(&dependency.name), dependency.rename.as_ref()];
        let mut offered = self.problem.judge_crates.iter().map(|name| name.replace('-', "_"));
        offered.any(|offered| names.iter().flatten().any(|name| name.replace('-', "_") == offered))
    }

    /// The command line stays behind, and so does a feature that needs a crate which the judge lacks.
    fn is_for_judges(&self, package: &Package, feature: &str) -> bool {
        let needs = |dependency: &Dependency| {
            let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
            package.features.get(feature).is_some_and(|list| list.contains(&format!("dep:{name}")))
        };
        let mut outside = package.dependencies.iter().filter(|used| is_from_registry(used));
        let mut implied = package.features.get(feature).into_iter().flatten();
        !["cli", "default"].contains(&feature)
            && outside.all(|dependency| !needs(dependency) || self.is_offered(dependency))
            && implied.all(|implied| self.is_for_judges(package, implied))
    }
}
