zoneroute_program(zoneroute-label-order
  SOURCES label_order.cc
  LINK zoneroute_console zoneroute_io zoneroute_thesis)
