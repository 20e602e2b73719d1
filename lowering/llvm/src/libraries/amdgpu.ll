; What device code needs on AMD's GPUs, in terms of OCKL.

declare i64 @__ockl_fprintf_stderr_begin()
declare i64 @__ockl_fprintf_append_string_n(i64, ptr, i64, i32)
declare i64 @__ockl_fprintf_append_args(i64, i32, i64, i64, i64, i64, i64, i64, i64, i32)
declare ptr addrspace(1) @__ockl_dm_alloc(i64)
declare void @__ockl_dm_dealloc(i64)

@assertion_format = private addrspace(4) constant [35 x i8] c"%s:%u: %s: assertion '%s' failed.\0A\00"

define void @__assert_fail(ptr %condition, ptr %file, i32 %line, ptr %function) convergent noinline noreturn nounwind {
  %empty = call i64 @__ockl_fprintf_stderr_begin()
  %format = addrspacecast ptr addrspace(4) @assertion_format to ptr
  %with_format = call i64 @append_string(i64 %empty, ptr %format, i32 0)
  %with_file = call i64 @append_string(i64 %with_format, ptr %file, i32 0)
  %number = zext i32 %line to i64
  %with_line = call i64 @__ockl_fprintf_append_args(i64 %with_file, i32 1, i64 %number,
                                                    i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 0)
  %with_function = call i64 @append_string(i64 %with_line, ptr %function, i32 0)
  call i64 @append_string(i64 %with_function, ptr %condition, i32 1)
  call void @llvm.trap()
  unreachable
}

define internal i64 @append_string(i64 %message, ptr %text, i32 %is_last) convergent nounwind {
start:
  br label %measure
measure:
  %index = phi i64 [0, %start], [%length, %measure]
  %address = getelementptr i8, ptr %text, i64 %index
  %character = load i8, ptr %address
  %length = add i64 %index, 1
  %is_end = icmp eq i8 %character, 0
  br i1 %is_end, label %send, label %measure
send:
  %longer = call i64 @__ockl_fprintf_append_string_n(i64 %message, ptr %text, i64 %length, i32 %is_last)
  ret i64 %longer
}

define ptr @malloc(i64 %size) convergent nounwind {
  %global = call ptr addrspace(1) @__ockl_dm_alloc(i64 %size)
  %generic = addrspacecast ptr addrspace(1) %global to ptr
  ret ptr %generic
}

define void @free(ptr %pointer) convergent nounwind {
  %address = ptrtoint ptr %pointer to i64
  call void @__ockl_dm_dealloc(i64 %address)
  ret void
}
