zoneroute_library(zoneroute_planner
  SOURCES confidence.cc direction.cc portfolio.cc required_stops.cc route_evaluation.cc
          route_job.cc team_job.cc
          zone_advisor.cc zones/merging.cc zones/stop_tree.cc zones/strays.cc zones/zone_review.cc
  PUBLIC zoneroute_policy zoneroute_search zoneroute_thesis)
