; The string functions that the standard library's templates reach through built-ins. No GPU has them.
; GENERIC stands for the target's generic pointer, and CONVENTION for its calling convention.

define CONVENTION i64 @strlen(GENERIC %text) nounwind "no-builtins" {
entry:
  br label %next
next:
  %length = phi i64 [0, %entry], [%longer, %next]
  %address = getelementptr i8, GENERIC %text, i64 %length
  %character = load i8, GENERIC %address
  %longer = add i64 %length, 1
  %ends = icmp eq i8 %character, 0
  br i1 %ends, label %done, label %next
done:
  ret i64 %length
}

define CONVENTION i32 @memcmp(GENERIC %left, GENERIC %right, i64 %size) nounwind "no-builtins" {
entry:
  br label %next
next:
  %position = phi i64 [0, %entry], [%following, %compare]
  %ends = icmp eq i64 %position, %size
  br i1 %ends, label %done, label %compare
compare:
  %left.address = getelementptr i8, GENERIC %left, i64 %position
  %right.address = getelementptr i8, GENERIC %right, i64 %position
  %left.byte = load i8, GENERIC %left.address
  %right.byte = load i8, GENERIC %right.address
  %left.number = zext i8 %left.byte to i32
  %right.number = zext i8 %right.byte to i32
  %difference = sub i32 %left.number, %right.number
  %following = add i64 %position, 1
  %differs = icmp ne i32 %difference, 0
  br i1 %differs, label %done, label %next
done:
  %result = phi i32 [0, %next], [%difference, %compare]
  ret i32 %result
}

; memcmp stops at the first difference, so it never reads past the end of a shorter %right.
define CONVENTION i32 @strcmp(GENERIC %left, GENERIC %right) nounwind "no-builtins" {
  %length = call CONVENTION i64 @strlen(GENERIC %left)
  %size = add i64 %length, 1
  %result = call CONVENTION i32 @memcmp(GENERIC %left, GENERIC %right, i64 %size)
  ret i32 %result
}

define CONVENTION GENERIC @memchr(GENERIC %bytes, i32 %number, i64 %size) nounwind "no-builtins" {
entry:
  %wanted = trunc i32 %number to i8
  br label %next
next:
  %position = phi i64 [0, %entry], [%following, %compare]
  %ends = icmp eq i64 %position, %size
  br i1 %ends, label %absent, label %compare
compare:
  %address = getelementptr i8, GENERIC %bytes, i64 %position
  %byte = load i8, GENERIC %address
  %following = add i64 %position, 1
  %matches = icmp eq i8 %byte, %wanted
  br i1 %matches, label %found, label %next
found:
  ret GENERIC %address
absent:
  ret GENERIC null
}
