#pragma once

// For a function whose loops the compiler vectorises. It is also built for wider registers, and the
// loader picks the version that the CPU can run. Both give the same results.
#ifdef __x86_64__
#define ZR_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define ZR_VECTORISED
#endif
