zoneroute_library(zoneroute_planner
  SOURCES portfolio.cc route_evaluation.cc route_job.cc team_job.cc zone_advisor.cc
  PUBLIC zoneroute_policy zoneroute_search zoneroute_team_search)
