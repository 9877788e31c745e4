zoneroute_program(zoneroute-train SOURCES main.cc LINK zoneroute_console zoneroute_training)
