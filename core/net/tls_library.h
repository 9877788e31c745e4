#pragma once

#include "openssl/crypto.h"

namespace zoneroute {

// gRPC's threads outlive main, and may still be in OpenSSL when that would free its state at exit.
// Call this before any other use of OpenSSL.
inline void KeepTlsLibraryAtExit() { OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr); }

}  // namespace zoneroute
