//! Any bytes are images, a host file with descriptors, or damaged. The readers are the driver's own files.
#![no_main]

use chevronc_abi::KernelFacts;
use libfuzzer_sys::fuzz_target;

#[expect(dead_code, reason = "the formats have writers too")]
#[path = "../../../driver/src/image"]
mod image {
    mod bare;
    mod bundle;
    mod fatbin;
    mod reading;

    pub use reading::*;
}

#[path = "../../../driver/src/inspect"]
mod inspect {
    pub mod cpu_image;
    mod descriptors;
    pub mod host_file;
    mod memory;
}

fuzz_target!(|bytes: &[u8]| {
    let images = if inspect::host_file::starts(bytes) {
        inspect::host_file::images(bytes)
    } else {
        inspect::cpu_image::images(bytes).or_else(|_| image::read(bytes))
    };
    for properties in images.iter().flatten().flat_map(|image| &image.property_sets) {
        KernelFacts::from_properties(properties);
    }
});
