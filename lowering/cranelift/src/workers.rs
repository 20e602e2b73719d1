//! Compiles functions on the other cores while the caller lowers the next ones.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::mpsc::{self, TrySendError};
use std::{iter, panic, thread};

use cranelift_codegen::Context;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::Function;
use cranelift_codegen::isa::TargetIsa;
use cranelift_codegen::isa::unwind::{UnwindInfo, systemv};
use cranelift_module::{FuncId, ModuleError, ModuleReloc};

use crate::Result;

/// About a millisecond's work, for which a thread is worth starting.
const OPS_PER_WORKER: usize = 1000;
/// Enough to keep a worker busy while the caller compiles a function itself.
const WAITING_PER_WORKER: usize = 8;

pub struct Code {
    pub function: FuncId,
    pub align: u64,
    pub bytes: Vec<u8>,
    pub relocations: Vec<ModuleReloc>,
    /// How to unwind it, in an object file.
    pub frame: Option<systemv::UnwindInfo>,
}

/// `functions` have `op_count` operations in all. Their code is in the order of their ids, whoever compiled it.
pub fn compile_all(
    isa: &dyn TargetIsa,
    op_count: usize,
    mut functions: impl Iterator<Item = Result<(FuncId, Function)>>,
) -> Result<Vec<Code>> {
    let worker_count = match op_count / OPS_PER_WORKER {
        0 => 0,
        wanted => wanted.min(thread::available_parallelism().map_or(1, NonZero::get) - 1),
    };
    let (sender, receiver) = mpsc::sync_channel(worker_count * WAITING_PER_WORKER);
    let receiver = Mutex::new(receiver);
    let drain = |mut context: Context| {
        let next = || receiver.lock().expect("waiting cannot panic").recv().ok();
        iter::from_fn(next).map(|function| compile(isa, &mut context, function)).collect::<Vec<_>>()
    };
    let compiled = thread::scope(|scope| {
        let workers: Vec<_> = (0..worker_count).map(|_| scope.spawn(|| drain(Context::new()))).collect();
        let (mut context, mut compiled) = (Context::new(), Vec::new());
        let lowered: Result<()> = functions.try_for_each(|function| {
            if let Err(TrySendError::Full(function)) = sender.try_send(function?) {
                compiled.push(compile(isa, &mut context, function));
            }
            Ok(())
        });
        drop(sender);
        compiled.extend(drain(context));
        for worker in workers {
            compiled.extend(worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
        }
        lowered.map(|()| compiled)
    });
    let mut compiled = compiled?.into_iter().collect::<Result<Vec<_>>>()?;
    compiled.sort_unstable_by_key(|code| code.function);
    Ok(compiled)
}

fn compile(isa: &dyn TargetIsa, context: &mut Context, (id, function): (FuncId, Function)) -> Result<Code> {
    context.clear();
    context.func = function;
    context.compile(isa, &mut ControlPlane::default()).map_err(ModuleError::from)?;
    let compiled = context.compiled_code().expect("the function has just been compiled");
    let relocations = compiled.buffer.relocs().iter();
    Ok(Code {
        function: id,
        align: compiled.buffer.alignment.into(),
        bytes: compiled.code_buffer().to_vec(),
        relocations: relocations.map(|one| ModuleReloc::from_mach_reloc(one, &context.func, id)).collect(),
        frame: match compiled.create_unwind_info(isa) {
            Ok(Some(UnwindInfo::SystemV(frame))) => Some(frame),
            _ => None,
        },
    })
}
