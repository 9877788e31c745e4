zoneroute_library(zoneroute_model
  SOURCES imitation_metrics.cc reachability.cc route_problem.cc schedule.cc similarity.cc
          validation.cc violations.cc zoning.cc
  PUBLIC zoneroute_base)
