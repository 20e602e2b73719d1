; What device code needs on NVIDIA's GPUs, beyond the driver's system calls.

declare void @__assertfail(ptr, ptr, i32, ptr, i64) noreturn

define void @__assert_fail(ptr %condition, ptr %file, i32 %line, ptr %function) alwaysinline noreturn nounwind {
  ; The last argument is the size of a character.
  call void @__assertfail(ptr %condition, ptr %file, i32 %line, ptr %function, i64 1)
  unreachable
}
