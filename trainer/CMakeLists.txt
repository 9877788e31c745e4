zoneroute_program(zoneroute-train
  SOURCES flags.cc main.cc
  LINK zoneroute_console zoneroute_io zoneroute_training)
