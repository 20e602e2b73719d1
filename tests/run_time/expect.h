// Checks for programs that go on after a failure, and end with the status 1 if there was any.
#pragma once

#include <stdio.h>

static int failures;

static void expect_at(int line, const char *text, long long value, long long wanted) {
  if (value == wanted) return;
  fprintf(stderr, "line %d: %s is %lld, and not %lld\n", line, text, value, wanted);
  failures = 1;
}

#define EXPECT(value, wanted) expect_at(__LINE__, #value, (long long)(value), (long long)(wanted))
#define OK(call) EXPECT(call, 0)
#define TRUE(condition) EXPECT(!!(condition), 1)
