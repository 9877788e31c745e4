zoneroute_library(zoneroute_base
  SOURCES files.cc sha256.cc text.cc
  PUBLIC absl::btree absl::flat_hash_map absl::flat_hash_set absl::status absl::statusor
         absl::str_format absl::strings absl::time
  PRIVATE OpenSSL::Crypto utf8proc::utf8proc)
