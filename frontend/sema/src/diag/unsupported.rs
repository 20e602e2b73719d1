//! What chevronc lacks. Each of these is reported once in a file, however often the program uses it.

use chevronc_diagnostics::errors;

use crate::prelude::*;

errors! {
    #[allow(clippy::enum_variant_names, reason = "the variants are used without the enum, and users see their names")]
    pub(crate) enum MissingFeature in Program<'_> {
        UnsupportedDeviceLaunch = "launches from device code are not supported",
            help "launch the kernel from the host";
        UnsupportedAtomicLanes = "atomic updates of complex numbers and vectors are not supported",
            help "use a loop around atomic_compare_exchange_weak";
        UnsupportedRangeEffects = "ranges of designators whose value has side effects are not supported",
            help "compute the value first, and name it here";
        UnsupportedComputedJump =
            "computed jumps within a try block, or in the scope of a variable that needs cleaning up, \
            are not supported",
            help "use a switch";
        UnsupportedAlignedAliasTemplate = "an alignment on an alias template is not supported",
            help "put 'alignas' on the variables and fields that use it";
        UnsupportedOuterArrayLength = "the length of this variable-length array is not available here",
            help "capture the array by reference, or compute its size outside";

        // The parts of the vendors' toolkits that the bundled headers leave out.
        UnsupportedTextures = "textures and surfaces are not supported",
            help "read the data through a pointer to global memory";
        UnsupportedGraphics = "graphics interfaces are not supported",
            help "copy the results to the host, and draw them there";
        UnsupportedGraphs = "graphs are not supported", help "launch the kernels on a stream";
        UnsupportedCachePolicies = "cache access policies are not supported",
            help "remove them: they change only the speed";
        UnsupportedCooperativeLaunch = "cooperative launches are not supported",
            help "split the kernel in two where the grid synchronises";
        UnsupportedDriverApi = "the driver API and loaded modules are not supported",
            help "use the runtime API, and compile the kernels with the program";
    }
}
