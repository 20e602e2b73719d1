//! C++20's destroying `operator delete`, which is called in place of the destructor.

use chevronc_cir::{TypeId, ValueId};
use chevronc_sema::tree::{FunctionId, RecordId, Type};

use super::BodyGenerator;
use super::call::{Argument, Passed};

impl BodyGenerator<'_, '_> {
    /// Gives an `object` of `class` to `deallocator`, which is a member of `home`.
    pub(super) fn destroying_delete(
        &mut self,
        deallocator: FunctionId,
        home: RecordId,
        mut object: ValueId,
        class: RecordId,
    ) {
        let offset = self.program.locate_base(class, home).unwrap_or_default();
        if let Some(shared) = offset.within {
            object = self.virtual_base_address(object, class, shared);
        }
        let object = self.displace(object, offset.bytes as i64);

        let mut invocation = self.invocation_of(deallocator);
        let (parameters, whole) = (invocation.signature.parameters, self.program[class].ty);
        let pointer = self.unit.lower_type(parameters[0]);
        invocation.leading.push(self.convert(object, pointer));
        let tag = self.slot(parameters[1], "tag");
        let mut arguments = vec![Argument { ty: parameters[1], passed: Passed::Record(tag) }];
        for &ty in &parameters[2..] {
            let bytes =
                if ty == Type::SIZE { self.unit.size_of(whole) } else { self.unit.align_of(whole).bytes() };
            arguments
                .push(Argument { ty, passed: Passed::Value(self.build().int(TypeId::U64, bytes.into())) });
        }
        self.invoke_with(invocation, &arguments, None);
    }
}
