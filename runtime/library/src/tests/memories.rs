//! Allocations, copies and fills through the C interface.

use super::*;
use crate::api::memories::{cuda as api, hip};
use crate::copy::Direction;

const TO_DEVICE: Direction = Direction::HOST_TO_DEVICE;
const TO_HOST: Direction = Direction::DEVICE_TO_HOST;

fn allocate(size: usize) -> Address {
    ask(|pointer| call!(api::Malloc(pointer, size))).unwrap()
}

fn address<T>(value: &mut T) -> Address {
    ptr::from_mut(value) as Address
}

#[test]
fn copies_and_fills_keep_within_an_allocation() {
    let (device, mut host) = (allocate(8), *b"abcdefgh");
    assert_eq!(device % 256, 0);
    assert_eq!(call!(api::Memcpy(device, address(&mut host), 8, TO_DEVICE)), 0);
    assert_eq!(call!(api::Memset(device + 2, 0x12d, 3)), 0);
    assert_eq!(call!(api::Memset(device + 6, 0, 3)), 1);
    assert_eq!(call!(api::Memcpy(address(&mut host), device + 1, 8, TO_HOST)), 1);
    assert_eq!(call!(api::Memcpy(address(&mut host), device, 8, TO_HOST)), 0);
    assert_eq!(&host, b"ab---fgh");
}

#[test]
fn only_cuda_insists_on_the_direction() {
    let (device, mut host) = (allocate(4), 5u32);
    assert_eq!(call!(api::Memcpy(address(&mut host), device, 4, Direction(9))), 21);
    assert_eq!(call!(api::Memcpy(address(&mut host), device, 4, TO_DEVICE)), 1);
    assert_eq!((call!(hip::Memcpy(address(&mut host), device, 4, TO_DEVICE)), host), (0, 0));
}

#[test]
fn only_the_start_of_an_allocation_of_the_right_kind_can_be_freed() {
    let (device, pinned) = (allocate(64), ask(|pointer| call!(api::MallocHost(pointer, 64))).unwrap());
    assert_eq!(call!([api::Free(device + 1), api::FreeHost(device), api::Free(pinned)]), [1, 1, 1]);
    assert_eq!(call!([api::Free(device), api::FreeHost(pinned), api::Free(0)]), [0, 0, 0]);
    assert_eq!(ask(|pointer| call!(api::Malloc(pointer, 5 << 30))), Err(2));
    assert_eq!(ask(|pointer| call!(api::Malloc(pointer, usize::MAX))), Err(2));
}

#[test]
fn hip_frees_any_of_its_allocations_in_either_way() {
    let (device, pinned) = (allocate(64), ask(|pointer| call!(api::MallocHost(pointer, 64))).unwrap());
    assert_eq!(call!([hip::HostFree(device), hip::Free(pinned)]), [0, 0]);
}

#[test]
fn pitched_copies_move_rows() {
    let mut pitch = MaybeUninit::uninit();
    let device = ask(|pointer| call!(api::MallocPitch(pointer, Out(Some(&mut pitch)), 3, 2))).unwrap();
    let (pitch, mut from, mut to) = (call!(pitch.assume_init()), *b"abcdef", *b"........");
    assert_eq!(call!(api::Memcpy2D(device, pitch, address(&mut from), 3, 3, 2, TO_DEVICE)), 0);
    assert_eq!(call!(api::Memcpy2D(address(&mut to), 4, device + 1, pitch, 2, 2, TO_HOST)), 0);
    assert_eq!(&to, b"bc..ef..");
    assert_eq!(call!(api::Memcpy2D(address(&mut to), 1, device, pitch, 2, 2, TO_HOST)), 12);
    assert_eq!(call!(api::Memset2D(device, pitch, 0, 3, 3)), 1);
}

#[test]
fn host_memory_is_mapped_only_while_registered() {
    let mut buffer = [0u8; 64];
    let start = address(&mut buffer);
    let mapped = || ask(|pointer| call!(api::HostGetDevicePointer(pointer, start + 4, 0)));
    assert_eq!(call!([api::HostRegister(start, 32, 0), api::HostRegister(start + 31, 8, 0)]), [0, 712]);
    assert_eq!(mapped(), Ok(start + 4));
    assert_eq!(call!([api::HostUnregister(start), api::HostUnregister(start)]), [0, 713]);
    assert_eq!(mapped(), Err(1));
}

#[test]
fn a_shadow_leads_to_its_device_variable() {
    let (variable, shadow, mut value) = (Box::into_raw(Box::new([1u32, 2])), new_handle(), 9u32);
    let entry =
        Entry { address: variable as usize, name: c"pair".into(), size: 8, kind: EntryKind::Variable };
    call!(cuda::RegisterVar(register_unit(entry, facts()), shadow, 0, c"pair".as_ptr(), 0, 8, 0));

    let mut write = |symbol, offset, direction| {
        call!(api::MemcpyToSymbol(symbol, address(&mut value), 4, offset, direction))
    };
    assert_eq!(write(shadow, 4, TO_DEVICE), 0);
    assert_eq!(
        [write(shadow, 5, TO_DEVICE), write(shadow, 0, TO_HOST), write(new_handle(), 0, TO_DEVICE)],
        [1, 21, 13]
    );
    assert_eq!(call!(*variable), [1, 9]);
    assert_eq!(ask(|size| call!(api::GetSymbolSize(size, shadow))), Ok(8));
}

#[test]
fn both_sides_of_a_managed_variable_share_its_storage() {
    let (storage, on_device) = (Box::into_raw(Box::new(3u32)) as Address, Box::into_raw(Box::new(0usize)));
    let entry = Entry {
        address: on_device as usize,
        name: c"steps".into(),
        size: 4,
        kind: EntryKind::ManagedVariable,
    };
    let (unit, mut on_host) = (register_unit(entry, facts()), MaybeUninit::new(0));
    call!(cuda::RegisterManagedVar(unit, Out(Some(&mut on_host)), storage, c"steps".as_ptr()));
    assert_eq!(call!([on_host.assume_init(), *on_device]), [storage; 2]);
}
