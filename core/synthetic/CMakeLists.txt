zoneroute_library(zoneroute_synthetic
  SOURCES day_generator.cc route_generator.cc streets.cc team_generator.cc
  PUBLIC zoneroute_model)

zoneroute_library(zoneroute_synthetic_drivers
  SOURCES drivers/generated_drivers.cc drivers/territory.cc drivers/zone_names.cc
  PUBLIC zoneroute_policy_data zoneroute_search zoneroute_synthetic)
