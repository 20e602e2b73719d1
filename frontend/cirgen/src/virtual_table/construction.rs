//! The VTT, which tells the constructors and destructors of bases which tables to use (Itanium C++ ABI, 2.6).
//!
//! While a base with virtual bases is built, the object has the base's type but the complete object's layout. That
//! takes a *construction vtable*, which only the complete object's class can make. Its VTT lists the address
//! points, and a base's constructor is passed the part of the list that looks like its own class's VTT.

use chevronc_sema::tree::{Program, RecordId, SubobjectIndex};

use super::layout::{Object, Tables};

pub struct Vtt {
    /// Whose group each entry points into, and where in the complete object its vtable pointer lies.
    pub entries: Vec<(Object, u64)>,
    /// Where the part for each base starts.
    parts: Vec<(Object, u64)>,
}

impl Vtt {
    pub fn new(program: &Program, class: RecordId) -> Self {
        let mut vtt = Self { entries: Vec::new(), parts: Vec::new() };
        vtt.add_part(program, Object::complete(class));
        let tables = Tables::new(program, Object::complete(class));
        for index in tables.hierarchy.indices().filter(|&index| tables.hierarchy[index].is_virtual) {
            let base = tables.hierarchy[index].class;
            vtt.add_part(program, Object { class: base, complete: class, offset: tables.offset_of(index) });
        }
        vtt
    }

    fn add_part(&mut self, program: &Program, object: Object) {
        if program[object.class].virtual_bases.is_empty() {
            return;
        }
        self.parts.push((object, self.entries.len() as u64));
        self.entries.push((object, object.offset));
        for base in program[object.class].non_virtual_bases() {
            self.add_part(
                program,
                Object { class: base.record, offset: object.offset + base.offset, ..object },
            );
        }
        let tables = Tables::new(program, object);
        let is_listed = |&index: &SubobjectIndex| tables.depends_on_complete_object(index);
        self.entries.extend(
            tables.pointers().skip(1).filter(is_listed).map(|index| (object, tables.offset_of(index))),
        );
    }

    /// Where the part for a base starts, if it has one.
    pub fn part(&self, base: RecordId, offset: u64) -> Option<u64> {
        self.parts
            .iter()
            .find(|(part, _)| (part.class, part.offset) == (base, offset))
            .map(|&(_, start)| start)
    }

    /// For each of the class's [`Tables::pointers`], the entry that its own constructors set it from.
    pub fn own_entries(&self, tables: &Tables) -> Vec<Option<u64>> {
        let mut own =
            (0..).zip(&self.entries).filter(|(_, (object, _))| object.is_complete()).map(|(entry, _)| entry);
        tables
            .pointers()
            .map(|index| if tables.depends_on_complete_object(index) { own.next() } else { None })
            .collect()
    }
}
