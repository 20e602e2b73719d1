//! What the runtime must know about a kernel to run it on the CPU, and how that is kept in a property set.

use std::ffi::CString;

use crate::{Property, PropertySet, Value, VectorFacts};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KernelFacts {
    /// The bytes of static shared memory that the kernel declares.
    pub shared_size: u32,
    /// The bytes to set aside for its static shared memory.
    pub shared_extent: u32,
    /// The bytes in which a thread keeps its variables while it waits.
    pub frame_size: u32,
    /// Whether threads can wait for one another, so that a block takes several calls of the entry.
    pub resumable: bool,
    pub warp_size: u32,
    /// 90 if the kernel was compiled as for `sm_90`, on a device that plays one of NVIDIA's GPUs.
    pub capability: Option<u32>,
    /// The launch bound, or zero for none.
    pub max_threads: u32,
    pub parameters: Vec<Parameter>,
    pub vector: Option<VectorFacts>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub size: u32,
    pub alignment: u32,
}

impl KernelFacts {
    pub fn to_properties(&self, kernel_name: CString) -> PropertySet {
        let parameters = self.parameters.iter().flat_map(|parameter| [parameter.size, parameter.alignment]);
        let properties = [
            (c"shared_size", Value::Integer(self.shared_size)),
            (c"shared_extent", Value::Integer(self.shared_extent)),
            (c"frame_size", Value::Integer(self.frame_size)),
            (c"resumable", Value::Integer(self.resumable.into())),
            (c"warp_size", Value::Integer(self.warp_size)),
            (c"max_threads", Value::Integer(self.max_threads)),
            (c"parameters", Value::Bytes(parameters.flat_map(u32::to_le_bytes).collect())),
        ];
        let capability = self.capability.map(|capability| (c"capability", Value::Integer(capability)));
        let properties = properties
            .into_iter()
            .chain(capability)
            .chain(self.vector.iter().flat_map(VectorFacts::properties));
        let properties = properties.map(|(name, value)| Property { name: name.to_owned(), value });
        PropertySet { name: kernel_name, properties: properties.collect() }
    }

    /// `None` if a fact is missing or has the wrong type.
    pub fn from_properties(set: &PropertySet) -> Option<Self> {
        let integer = |name| set.integer(name);
        let Value::Bytes(parameters) = set.get(c"parameters")? else { return None };
        let parameters = parameters.as_chunks::<4>().0.as_chunks().0.iter().map(|&[size, alignment]| {
            Parameter { size: u32::from_le_bytes(size), alignment: u32::from_le_bytes(alignment) }
        });
        Some(Self {
            shared_size: integer(c"shared_size")?,
            shared_extent: integer(c"shared_extent")?,
            frame_size: integer(c"frame_size")?,
            resumable: integer(c"resumable")? != 0,
            warp_size: integer(c"warp_size")?,
            capability: integer(c"capability"),
            max_threads: integer(c"max_threads")?,
            parameters: parameters.collect(),
            vector: VectorFacts::from_properties(set),
        })
    }
}
