zoneroute_library(zoneroute_model
  SOURCES imitation_metrics.cc prospects.cc reachability.cc route_problem.cc schedule.cc similarity.cc
          team_clock.cc team_problem.cc team_schedule.cc validation.cc violations.cc zoning.cc
  PUBLIC zoneroute_base)
