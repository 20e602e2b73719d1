//! Makes a host module tell the runtime which GPU the `cpu` device is to play.
//!
//! This is a constructor and no part of the descriptors, since a program that only asks about its device has none.

use chevronc_abi::PlayedGpu;
use chevronc_cir::{Location, Module, Structor, TypeId, ValueId};

use crate::support::rewrite::Rewriter;
use crate::support::symbols::{define, internal_function, private_constant, untyped_address};

/// Before any priority that a program may ask for, since its own constructors may ask about the device.
const PRIORITY: u16 = 100;

pub fn announce_gpu(module: &mut Module, gpu: &PlayedGpu) {
    let function = internal_function(module, "__chevronc_announce_gpu", &[], Location::UNKNOWN);
    define(module, function, |rewriter| {
        let arguments = [
            string(rewriter, gpu.model.architecture),
            string(rewriter, gpu.device.as_deref().unwrap_or_default()),
            string(rewriter, &gpu.architecture),
            rewriter.int(TypeId::U32, gpu.warp_size.into()),
        ];
        rewriter.call_library("__chevronc_play_gpu", &arguments, TypeId::VOID);
    });
    module.constructors.push(Structor { function, priority: PRIORITY });
}

fn string(rewriter: &mut Rewriter, text: &str) -> ValueId {
    let value = rewriter.module.string_constant(TypeId::U8, text.as_bytes());
    let symbol = private_constant(rewriter.module, ".gpu", value);
    untyped_address(rewriter, symbol)
}
