; The heap, printf, assert and traps for OpenCL. The last three send messages, which the runtime reads after the launch.
;
; OpenCL's own printf takes only literal formats and strings, and it has no way to stop a kernel. The layouts and the
; numbers of the parts are those of runtime/abi/src/opencl.rs. The functions have OCKL's names, so printf is expanded
; as it is for AMD's GPUs.

@__chevronc_launch = external addrspace(1) global [3 x i64]

declare spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32)
declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)

define spir_func i64 @__ockl_printf_begin(i64 %version) nounwind {
  %message = call spir_func i64 @begin(i64 0)
  ret i64 %message
}

define spir_func i64 @__ockl_printf_append_args(i64 %message, i32 %count, i64 %value,
                                                i64, i64, i64, i64, i64, i64, i32 %is_last) nounwind {
  call spir_func void @append(i64 %message, i32 0, i64 %value)
  ret i64 %message
}

define spir_func i64 @__ockl_printf_append_string_n(i64 %message, ptr addrspace(4) %text, i64 %length,
                                                    i32 %is_last) nounwind {
start:
  %is_null = icmp eq i64 %length, 0
  br i1 %is_null, label %null, label %string
null:
  call spir_func void @append(i64 %message, i32 0, i64 0)
  ret i64 %message
string:
  call spir_func void @append_string(i64 %message, ptr addrspace(4) %text)
  ret i64 %message
}

define spir_func void @__assert_fail(ptr addrspace(4) %condition, ptr addrspace(4) %file, i32 %line,
                                     ptr addrspace(4) %function) nounwind {
  %message = call spir_func i64 @begin(i64 1)
  call spir_func void @append_string(i64 %message, ptr addrspace(4) %condition)
  call spir_func void @append_string(i64 %message, ptr addrspace(4) %file)
  %number = zext i32 %line to i64
  call spir_func void @append(i64 %message, i32 0, i64 %number)
  ret void
}

define spir_func void @__chevronc_trap() nounwind {
  call spir_func i64 @begin(i64 2)
  ret void
}

; The heap has the vendors' default size, 8 MiB, in units of 16 bytes. What is freed is not used again.
@heap = internal addrspace(1) global [1048576 x i64] zeroinitializer, align 16
@heap_units_used = internal addrspace(1) global i32 0, align 4

define spir_func ptr addrspace(4) @malloc(i64 %size) nounwind {
start:
  %is_possible = icmp ule i64 %size, 8388608
  %padded = add i64 %size, 15
  %wide_units = lshr i64 %padded, 4
  %units = trunc i64 %wide_units to i32
  br i1 %is_possible, label %check, label %full
check:
  %first = phi i32 [0, %start], [%used, %claim]
  %end = add i32 %first, %units
  %fits = icmp ule i32 %end, 524288
  br i1 %fits, label %claim, label %full
claim:
  %outcome = cmpxchg ptr addrspace(1) @heap_units_used, i32 %first, i32 %end syncscope("device") monotonic monotonic
  %used = extractvalue {i32, i1} %outcome, 0
  %is_ours = extractvalue {i32, i1} %outcome, 1
  br i1 %is_ours, label %done, label %check
done:
  %wide_first = zext i32 %first to i64
  %word = shl i64 %wide_first, 1
  %global = getelementptr i64, ptr addrspace(1) @heap, i64 %word
  %generic = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  ret ptr addrspace(4) %generic
full:
  ret ptr addrspace(4) null
}

define spir_func void @free(ptr addrspace(4) %pointer) nounwind {
  ret void
}

; A message is known by the number of its first part. It starts with its kind, its block and its thread.
define internal spir_func i64 @begin(i64 %kind) nounwind {
  %first = call spir_func i32 @reserve()
  %message = zext i32 %first to i64
  call spir_func void @write(i32 %first, i64 %message, i32 0, i64 %kind)
  %block_x = call spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 0)
  %block_y = call spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 1)
  %block_z = call spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 2)
  call spir_func void @append_index(i64 %message, i64 %block_x, i64 %block_y, i64 %block_z)
  %thread_x = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %thread_y = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1)
  %thread_z = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 2)
  call spir_func void @append_index(i64 %message, i64 %thread_x, i64 %thread_y, i64 %thread_z)
  ret i64 %message
}

define internal spir_func void @append_index(i64 %message, i64 %x, i64 %y, i64 %z) nounwind {
  %y_bits = shl i64 %y, 32
  %z_bits = shl i64 %z, 48
  %xy = or i64 %x, %y_bits
  %xyz = or i64 %xy, %z_bits
  call spir_func void @append(i64 %message, i32 0, i64 %xyz)
  ret void
}

; Sends eight characters in each part, up to and with the terminator.
define internal spir_func void @append_string(i64 %message, ptr addrspace(4) %text) nounwind {
start:
  br label %read
read:
  %index = phi i64 [0, %start], [%next, %read], [%next, %send]
  %before = phi i64 [0, %start], [%word, %read], [0, %send]
  %address = getelementptr i8, ptr addrspace(4) %text, i64 %index
  %character = load i8, ptr addrspace(4) %address, align 1
  %wide = zext i8 %character to i64
  %position = and i64 %index, 7
  %shift = shl i64 %position, 3
  %placed = shl i64 %wide, %shift
  %word = or i64 %before, %placed
  %next = add i64 %index, 1
  %is_end = icmp eq i8 %character, 0
  %is_full = icmp eq i64 %position, 7
  %is_ready = or i1 %is_end, %is_full
  br i1 %is_ready, label %send, label %read
send:
  call spir_func void @append(i64 %message, i32 1, i64 %word)
  br i1 %is_end, label %done, label %read
done:
  ret void
}

define internal spir_func void @append(i64 %message, i32 %is_text, i64 %value) nounwind {
  %index = call spir_func i32 @reserve()
  call spir_func void @write(i32 %index, i64 %message, i32 %is_text, i64 %value)
  ret void
}

define internal spir_func i32 @reserve() nounwind {
  %used = getelementptr i32, ptr addrspace(1) @__chevronc_launch, i64 2
  %index = atomicrmw add ptr addrspace(1) %used, i32 1 syncscope("device") monotonic
  ret i32 %index
}

; A part that does not fit is lost, and the runtime says so.
define internal spir_func void @write(i32 %index, i64 %message, i32 %is_text, i64 %value) nounwind {
start:
  %fits = icmp ult i32 %index, 1048576
  br i1 %fits, label %store, label %done
store:
  %address = load i64, ptr addrspace(1) @__chevronc_launch, align 8
  %parts = inttoptr i64 %address to ptr addrspace(1)
  %wide_index = zext i32 %index to i64
  %offset = shl i64 %wide_index, 1
  %header_place = getelementptr i64, ptr addrspace(1) %parts, i64 %offset
  %value_place = getelementptr i64, ptr addrspace(1) %header_place, i64 1
  %wide_is_text = zext i32 %is_text to i64
  %high = shl i64 %wide_is_text, 32
  %header = or i64 %message, %high
  store i64 %header, ptr addrspace(1) %header_place, align 8
  store i64 %value, ptr addrspace(1) %value_place, align 8
  br label %done
done:
  ret void
}
