find_package(benchmark CONFIG REQUIRED)

zoneroute_program(zoneroute-kernels
  SOURCES main.cc stages.cc workload.cc
  LINK zoneroute_connection zoneroute_console zoneroute_io zoneroute_synthetic
       zoneroute_serving benchmark::benchmark)
