zoneroute_library(zoneroute_console
  SOURCES interrupt_guard.cc progress_bar.cc
  PUBLIC zoneroute_base CLI11::CLI11
  PRIVATE indicators::indicators)
configure_file(version.h.in ${PROJECT_BINARY_DIR}/generated/zoneroute/version.h)
target_include_directories(zoneroute_console SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
