zoneroute_program(zoneroute-label-order
  SOURCES label_order.cc
  LINK zoneroute_console zoneroute_formats zoneroute_policy_data zoneroute_search)
