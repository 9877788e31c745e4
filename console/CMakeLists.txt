zoneroute_library(zoneroute_console
  SOURCES progress_bar.cc
  PUBLIC zoneroute_base CLI11::CLI11
  PRIVATE indicators::indicators)
