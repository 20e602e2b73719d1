//! The attributes that chevronc knows, for the parser, the analysis and `__has_attribute` alike.
//!
//! One that changes a layout, a linkage, a name or what a program does is honoured or refused, never dropped.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Honored,
    /// It guides warnings or optimisation, or has no effect on this target. A program means the same without it.
    Hint,
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    /// Expressions or types.
    Parsed,
    /// They may have a syntax of their own.
    Skipped,
}

/// `name` is without its namespace, and with or without its underscores.
#[rustfmt::skip]
pub fn look_up(name: &str) -> Option<(Support, Arguments)> {
    Some(match name.trim_matches('_') {
        "abi_tag" | "alias" | "aligned" | "amdgpu_flat_work_group_size" | "amdgpu_max_num_work_groups"
        | "amdgpu_num_sgpr" | "amdgpu_num_vgpr" | "amdgpu_waves_per_eu" | "cleanup" | "cluster_dims" | "constructor"
        | "destructor" | "ext_vector_type" | "format" | "init_priority" | "launch_bounds" | "maxnreg" | "mode"
        | "address_space" | "section" | "vector_size" | "visibility" | "weakref" => (Support::Honored, Arguments::Parsed),

        "always_inline" | "chevronc_builtin" | "constant" | "device" | "global" | "gnu_inline" | "grid_constant"
        | "host" | "managed" | "maybe_unused" | "no_unique_address" | "noinline" | "noreturn" | "nothrow" | "packed"
        | "returns_twice" | "shared" | "unused" | "used" | "weak" => (Support::Honored, Arguments::Skipped),

        // Only code for AMD's GPUs follows the first, and only SPIR-V states the others.
        "target" | "reqd_work_group_size" | "vec_type_hint" | "work_group_size_hint" => (Support::Hint, Arguments::Parsed),

        // For warnings and for other tools.
        "access" | "annotate" | "availability" | "deprecated" | "designated_init" | "device_builtin" | "diagnose_if"
        | "error" | "fallthrough" | "format_arg" | "lifetimebound" | "no_dangling" | "nodebug" | "nodiscard"
        | "nonstring" | "preferred_name" | "require_constant_initialization" | "sentinel" | "unavailable"
        | "warn_unused" | "warn_unused_result" | "warning"
        // For clang's analysis of locks.
        | "acquire_capability" | "acquire_shared_capability" | "acquired_after" | "acquired_before" | "assert_capability"
        | "assert_exclusive_lock" | "assert_shared_capability" | "assert_shared_lock" | "capability"
        | "exclusive_lock_function" | "exclusive_locks_required" | "exclusive_trylock_function" | "guarded_by"
        | "guarded_var" | "lock_returned" | "lockable" | "locks_excluded" | "no_thread_safety_analysis" | "pt_guarded_by"
        | "pt_guarded_var" | "release_capability" | "release_shared_capability" | "requires_capability"
        | "requires_shared_capability" | "scoped_lockable" | "shared_lock_function" | "shared_locks_required"
        | "shared_trylock_function" | "try_acquire_capability" | "try_acquire_shared_capability" | "unlock_function"
        // For optimisers and instrumentation. We assume nothing about aliasing, and have no wider instruction set.
        | "alloc_align" | "alloc_size" | "artificial" | "assume" | "assume_aligned" | "carries_dependency" | "cold"
        | "const" | "convergent" | "externally_visible" | "flatten" | "hot" | "leaf" | "likely"
        | "malloc" | "may_alias" | "min_vector_width" | "minsize" | "no_icf" | "no_instrument_function"
        | "no_sanitize" | "no_sanitize_address" | "no_sanitize_memory" | "no_sanitize_thread"
        | "no_sanitize_undefined" | "no_stack_protector" | "noclone" | "noescape" | "noipa" | "nonnull" | "noplt"
        | "optimize" | "optnone" | "pure" | "returns_nonnull" | "simd" | "target_clones" | "tls_model"
        | "disable_tail_calls" | "noduplicate" | "nomerge" | "not_tail_called" | "unlikely"
        // They ask for what x86-64 Linux does anyway.
        | "cdecl" | "fastcall" | "gcc_struct" | "nocommon" | "regparm" | "stdcall" | "sysv_abi" | "thiscall" => {
            (Support::Hint, Arguments::Skipped)
        }

        "always_destroy" | "common" | "copy" | "enable_if"
        | "exclude_from_explicit_instantiation" | "force_align_arg_pointer" | "ifunc" | "internal_linkage"
        | "interrupt" | "matrix_type" | "ms_abi" | "ms_struct" | "musttail" | "naked" | "no_caller_saved_registers"
        | "no_destroy" | "overloadable" | "pass_object_size" | "preserve_all" | "preserve_most" | "preserve_none"
        | "regcall" | "retain" | "scalar_storage_order" | "selectany" | "swiftcall" | "symver" | "transparent_union"
        | "trivial_abi" | "type_visibility" | "vectorcall" => (Support::Refused, Arguments::Skipped),

        _ => return None,
    })
}

pub fn support(name: &str) -> Option<Support> {
    look_up(name).map(|(support, _)| support)
}
