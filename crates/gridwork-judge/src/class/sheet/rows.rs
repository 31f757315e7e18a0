//! Matching the students with the rows of a sheet.

use std::collections::HashSet;

use itertools::Itertools;

use super::{
    Sheet,
    file::{meaning, unguarded},
    record::{Fact, Record},
};
use crate::class::Identity;

/// What a row's record holds of its student.
pub(super) struct Facts {
    pub(super) name: Fact,
    pub(super) id: Option<Fact>,
}

impl Identity {
    /// The name for when two students share one.
    fn full_name(&self) -> String {
        self.id.as_ref().map_or(self.name.clone(), |id| format!("{} ({id})", self.name))
    }

    /// The keys start with a line break, so they cannot be a column's title.
    pub(super) fn facts(&self, task: Option<&str>) -> Facts {
        let scope = task.filter(|_| self.id_changes).unwrap_or_default().to_lowercase();
        let id = |id| Fact::new(&format!("\nid {scope}"), &format!("{}\n{id}", self.name));
        Facts { name: Fact::new("\nname", &self.name), id: self.id.as_ref().map(id) }
    }
}

/// The parts of a row that identify its student.
struct Owner {
    name: String,
    record: Record,
}

/// A student whose row is to be found.
struct Student<'a> {
    identity: &'a Identity,
    name: String,
    full_name: String,
    facts: Facts,
    /// Whether another student in this run has the same name.
    has_namesake: bool,
}

/// One way to tell that a row belongs to a student.
type Criterion<'a> = &'a dyn Fn(&Student<'_>, &Owner) -> bool;

impl Student<'_> {
    fn is_named_in(&self, row: &Owner) -> bool {
        row.name == self.name || row.name == self.full_name
    }

    fn has_id_in(&self, row: &Owner) -> bool {
        self.facts.id.as_ref().is_some_and(|id| row.record.mentions(id))
    }

    fn may_own(&self, row: &Owner) -> bool {
        self.facts.id.as_ref().is_none_or(|id| row.record.agrees(id) != Some(false))
    }

    fn had_name_in(&self, row: &Owner) -> bool {
        row.record.agrees(&self.facts.name) == Some(true)
    }
}

impl Sheet<'_> {
    fn owners(&self) -> Vec<Owner> {
        let owner = |row| Owner {
            name: unguarded(self.cell(row, super::SOLUTION)),
            record: self.record(row),
        };
        (0..self.table.rows.len()).map(owner).collect()
    }

    /// The name in a row whose record is now in another row, as after sorting only some columns.
    pub(super) fn misplaced_name(&self) -> Option<String> {
        let rows = self.owners();
        let is_misplaced = |row: &&Owner| {
            let name = Identity::named(&row.name).facts(None).name;
            row.record.agrees(&name) == Some(false)
                && rows
                    .iter()
                    .any(|other| other.name != row.name && other.record.agrees(&name) == Some(true))
        };
        rows.iter().find(is_misplaced).map(|row| row.name.clone())
    }

    /// The row of each of `students`, if there is one. No row is given to two.
    pub(super) fn rows_of(&self, students: &[Identity]) -> Vec<Option<usize>> {
        let counts = students.iter().counts_by(|student| &student.name);
        let students = students.iter().map(|student| Student {
            identity: student,
            name: unguarded(&student.name),
            full_name: unguarded(&student.full_name()),
            facts: student.facts(self.task),
            has_namesake: counts[&student.name] > 1,
        });
        let (students, rows) = (students.collect_vec(), self.owners());
        // The most reliable criteria come first. A person may have renamed a row, or copied one.
        let criteria: [Criterion<'_>; 5] = [
            &|student, row| student.has_id_in(row) && student.is_named_in(row),
            &|student, row| student.has_id_in(row),
            &|student, row| row.name == student.full_name && student.may_own(row),
            &|student, row| {
                let is_possible =
                    |row: &Owner| row.name == student.name || student.had_name_in(row);
                !student.has_namesake
                    && is_possible(row)
                    && student.may_own(row)
                    && rows.iter().filter(|row| is_possible(row)).count() == 1
            },
            &|student, row| {
                row.record.agrees(&student.facts.name).is_none()
                    && (student.identity.entries.iter().any(|entry| unguarded(entry) == row.name)
                        || !student.has_namesake && meaning(&row.name) == meaning(&student.name))
            },
        ];
        let mut found = vec![None; students.len()];
        let mut is_free = vec![true; rows.len()];
        for criterion in criteria {
            for (student, found) in
                students.iter().zip(&mut found).filter(|(_, found)| found.is_none())
            {
                *found =
                    (0..rows.len()).find(|&row| is_free[row] && criterion(student, &rows[row]));
                found.iter().for_each(|&row| is_free[row] = false);
            }
        }
        found
    }

    /// What to call each of `students`: the name, with the id if another student or row has that name.
    pub(crate) fn names(&self, students: &[Identity]) -> Vec<String> {
        let (owners, counts) = (self.owners(), students.iter().counts_by(|student| &student.name));
        let mut used = HashSet::new();
        let name = |(student, row): (&Identity, Option<usize>)| {
            let (plain, full) = (unguarded(&student.name), student.full_name());
            let name_fact = student.facts(self.task).name;
            let has_namesake_row = owners.iter().enumerate().any(|(index, owner)| {
                Some(index) != row
                    && (owner.name == plain || owner.record.agrees(&name_fact) == Some(true))
            });
            let is_shared = match row.map(|row| &owners[row].name) {
                Some(own) if *own == plain => false,
                Some(own) if *own == unguarded(&full) => true,
                _ => counts[&student.name] > 1 || has_namesake_row,
            };
            let first = if is_shared { full } else { student.name.clone() };
            let numbered = (2..).map(|copy| format!("{first} ({copy})"));
            let mut names = std::iter::once(first.clone()).chain(numbered);
            names.find(|name| used.insert(name.clone())).unwrap_or_default()
        };
        students.iter().zip(self.rows_of(students)).map(name).collect()
    }
}
