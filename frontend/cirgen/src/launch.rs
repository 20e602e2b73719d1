//! Launches: `callee<<<grid, block, bytes, stream>>>(arguments)`.
//!
//! A launch pushes its configuration and then calls the stub, which pops it. If the push fails, neither the
//! callee nor the arguments are evaluated.

use chevronc_cir::{self as cir, Op, TypeId};
use chevronc_sema::tree::{Call, Callee, FunctionId, Launch};

use crate::Mention;
use crate::body::{BodyGenerator, Invocation};
use crate::diag;

impl<'a> BodyGenerator<'_, 'a> {
    pub fn launch(&mut self, launch: &Launch<'a>) {
        if self.unit.is_device() {
            return self.unit.reject_on_device(self.at, diag::DeviceLaunch);
        }
        let status = self.value(launch.configure);
        let failed = self.convert(status, TypeId::BOOL);
        let then = self.region(|_| {});
        let otherwise = Some(self.conditionally(|this| this.region(|this| this.call_stub(&launch.call))));
        self.build().effect(Op::If { condition: failed, then, otherwise });
    }

    fn call_stub(&mut self, call: &Call<'a>) {
        let invocation = match call.callee {
            Callee::Direct(kernel) => self.direct_launch(kernel),
            Callee::Method(kernel, object) => {
                self.discard(object);
                self.direct_launch(kernel)
            }
            Callee::Indirect(pointer) => {
                let address = self.value(pointer);
                let stub = self.stub_behind(address);
                self.invocation_through(stub, pointer.ty)
            }
            Callee::Virtual(..) | Callee::MethodPointer(..) => unreachable!("a kernel has no `this`"),
        };
        self.invoke(invocation, call.arguments, None);
    }

    fn direct_launch(&mut self, kernel: FunctionId) -> Invocation<'a> {
        let stub = self.unit.function_address(kernel, Mention::DirectLaunch, self.at);
        Invocation {
            callee: cir::Callee::Direct(stub),
            signature: self.program.signature(kernel),
            function: Some(kernel),
            leading: Vec::new(),
        }
    }
}
