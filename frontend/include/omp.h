// OpenMP's library for a program whose pragmas are ignored: every team has one thread.
#pragma once

#include <time.h>

static inline int omp_get_thread_num(void) { return 0; }
static inline int omp_get_num_threads(void) { return 1; }
static inline int omp_get_max_threads(void) { return 1; }
static inline int omp_get_num_procs(void) { return 1; }
static inline int omp_in_parallel(void) { return 0; }
static inline int omp_get_dynamic(void) { return 0; }

// OpenMP lets a team have fewer threads than were asked for.
static inline void omp_set_num_threads(int count) {}
static inline void omp_set_dynamic(int is_dynamic) {}

static inline double omp_get_wtick(void) { return 1e-9; }
static inline double omp_get_wtime(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
