//! Launches, their errors, and the life of a handle.

use chevronc_abi::Wait;

use super::*;
use crate::api::devices::cuda as devices;
use crate::api::kernels::hip;

const ONE: [u32; 3] = [1, 1, 1];

kernel!(count_visit(block, data) {
    let ([x, y, z], [width, height, _]) = (block.block_index, block.grid_size);
    *data.add(((z * height + y) * width + x) as usize) += block.thread_count;
});

kernel!(write_seven(_block, data) { *data = 7 });

// Each thread puts its index in shared memory, waits, and reads the index of its mirror image.
kernel!(reverse(block, data) {
    let (shared, count) = (block.dynamic_shared.cast::<u32>(), block.thread_count as usize);
    for (position, thread) in std::slice::from_raw_parts_mut(block.threads, count).iter_mut().enumerate() {
        if thread.resume == 0 {
            *shared.add(position) = thread.index[0] + 10 * thread.index[1];
            (thread.resume, thread.wait) = (1, Wait::Barrier);
        } else {
            *data.add(block.block_index[0] as usize * count + position) = *shared.add(count - 1 - position);
            thread.wait = Wait::Finished;
        }
    }
});

#[test]
fn every_block_runs_once_in_each_launch() {
    let handle = register(count_visit, facts());
    let mut visits = vec![0; 37 * 5 * 3];
    for _ in 0..3 {
        assert_eq!(launch(handle, [37, 5, 3], [4, 2, 1], 0, visits.as_mut_ptr()), 0);
    }
    assert_eq!(visits, [24; 37 * 5 * 3]);
}

#[test]
fn a_resumable_kernel_starts_afresh_in_each_block() {
    let handle = register(reverse, KernelFacts { resumable: true, ..facts() });
    let mut values = [0; 4 * 50];
    assert_eq!(launch(handle, [50, 1, 1], [2, 2, 1], 16, values.as_mut_ptr()), 0);
    assert_eq!(values.as_chunks().0, [[11, 10, 1, 0]; 50]);
}

#[test]
fn impossible_launches_fail_as_on_a_gpu() {
    let handle = register(idle, facts());
    let code = |grid, block, shared_bytes| launch(handle, grid, block, shared_bytes, ptr::null_mut());
    assert_eq!(code(ONE, [2048, 1, 1], 0), 9);
    assert_eq!(code(ONE, [64, 32, 1], 0), 9);
    assert_eq!(code(ONE, [1, 1, 65], 0), 9);
    assert_eq!(code([0, 1, 1], ONE, 0), 9);
    assert_eq!(code([1, 65536, 1], ONE, 0), 9);
    assert_eq!(code(ONE, ONE, 49 << 10), 1);

    assert_eq!(call!(cuda::FuncSetAttribute(handle, 8, 97 << 10)), 1);
    assert_eq!(call!(cuda::FuncSetAttribute(handle, 8, 49 << 10)), 0);
    assert_eq!(code(ONE, [1024, 1, 1], 49 << 10), 0);

    let bounded = register(idle, KernelFacts { max_threads: 64, ..facts() });
    assert_eq!(launch(bounded, ONE, [65, 1, 1], 0, ptr::null_mut()), 1);
}

#[test]
fn the_last_error_outlives_successes_until_it_is_read() {
    assert_eq!(launch(new_handle(), ONE, ONE, 0, ptr::null_mut()), 98);
    assert_eq!(call!(devices::DeviceSynchronize()), 0);
    assert_eq!(call!(devices::PeekAtLastError()), 98);
    assert_eq!(call!(devices::GetLastError()), 98);
    assert_eq!(call!(devices::GetLastError()), 0);
}

#[test]
fn a_handle_lasts_until_the_last_unit_that_registered_it_goes() {
    let (handle, mut value) = (new_handle(), 0);
    let units = [register_at(handle, write_seven, facts()), register_at(handle, write_seven, facts())];
    call!(cuda::UnregisterFatBinary(units[0]));
    assert_eq!((launch(handle, ONE, ONE, 0, &raw mut value), value), (0, 7));
    call!(cuda::UnregisterFatBinary(units[1]));
    assert_eq!(launch(handle, ONE, ONE, 0, &raw mut value), 98);
}

#[test]
fn a_kernel_compiled_only_for_a_gpu_has_no_image() {
    let image = b"__CLANG_OFFLOAD_BUNDLE__".as_ptr().cast();
    let (unit, handle) =
        (call!(hip::RegisterFatBinary(&Wrapper { magic: 0, version: 1, image })), new_handle());
    call!(hip::RegisterFunction(unit, handle, KERNEL_NAME.as_ptr()));
    assert_eq!(launch(handle, ONE, ONE, 0, ptr::null_mut()), 209);
}

#[test]
fn configurations_nest() {
    let popped = || {
        let (mut grid, mut block, mut stream) =
            (MaybeUninit::uninit(), MaybeUninit::uninit(), MaybeUninit::uninit());
        let (grid, block, stream) = (Out(Some(&mut grid)), Out(Some(&mut block)), Out(Some(&mut stream)));
        ask(|shared_bytes| call!(hip::PopCallConfiguration(grid, block, shared_bytes, stream)))
    };
    for shared_bytes in [1, 2] {
        call!(hip::PushCallConfiguration(Dim3(ONE), Dim3(ONE), shared_bytes, Stream::DEFAULT));
    }
    assert_eq!([popped(), popped(), popped()], [Ok(2), Ok(1), Err(52)]);
}

#[test]
fn attributes_and_occupancy_follow_from_the_facts() {
    let handle = register(idle, KernelFacts { shared_size: 4096, max_threads: 512, ..facts() });
    let attributes = ask(|answer| call!(hip::FuncGetAttributes(answer, handle))).unwrap();
    assert_eq!((attributes.shared_size, attributes.max_threads), (4096, 512));

    let blocks = |size, bytes| {
        ask(|answer| call!(cuda::OccupancyMaxActiveBlocksPerMultiprocessor(answer, handle, size, bytes)))
    };
    assert_eq!(
        [blocks(256, 0), blocks(32, 0), blocks(32, 28 << 10), blocks(1024, 0)],
        [Ok(8), Ok(24), Ok(3), Ok(0)]
    );
}
