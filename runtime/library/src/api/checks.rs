//! The entry points that code compiled for `--check` calls.

use chevronc_abi::check::{self as abi, Manner, Storage};

use crate::check::kernel::{self, Access};
use crate::check::{self, copies, heap, host};

use crate::memory::Address;

type Site = Option<&'static abi::Site>;

entry_points! {
    @functions "__chevronc_check_";
    start() -> () = check::start();

    access(address: Address, origin: Address, size: usize, manner: Manner, site: Site) -> Address =
        kernel::access(Access { address, origin, size, manner, site });
    local_access(
        address: Address, origin: Address, size: usize, manner: Manner, site: Site, local_size: usize, local: Site
    ) -> Address = kernel::local_access(Access { address, origin, size, manner, site }, local_size, local);
    observed(address: Address) -> () = kernel::observed(address);
    declare(start: Address, size: usize, site: &'static abi::Site, storage: Storage) -> () =
        kernel::declare(start, size, storage, site);
    declare_local(start: Address, size: usize, site: Site) -> () = kernel::declare_local(start, size, site);
    count_locals() -> usize = kernel::count_locals();
    keep_locals(count: usize) -> () = kernel::keep_locals(count);
    call(site: Site) -> () = kernel::set_caller(site);
    zero_divisor(site: Site) -> () = kernel::zero_divisor(site);
    return_early() -> () = kernel::return_early();

    fence_block() -> () = kernel::fence_block();
    fence_device() -> () = kernel::fence_device();

    host_access(address: Address, origin: Address, size: usize, manner: Manner, site: Site) -> () =
        host::access(Access { address, origin, size, manner, site });
    host_stand_in(site: Site) -> () = host::stand_in_access(site);
    host_call(site: Site) -> () = host::set_caller(site);
    host_launch(site: Site) -> () = host::set_launcher(site);
    host_allocated(start: Address, size: usize, site: Site) -> () = heap::allocated(start, size, site);
    host_releasing(start: Address, site: Site) -> () = heap::releasing(start, site);
    host_variable(start: Address, size: usize, site: Site) -> () = copies::pass_variable(start, size, site);
}
