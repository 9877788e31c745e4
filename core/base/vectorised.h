#pragma once

// For a function whose loops the compiler vectorises. It is also built for wider registers, and the
// loader picks the version that the CPU can run. Both give the same results.
//
// Clang leaves out some of the constructors that such a function calls, and then cannot link it.
#if defined(__x86_64__) && !defined(__clang__)
#define ZR_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define ZR_VECTORISED
#endif
