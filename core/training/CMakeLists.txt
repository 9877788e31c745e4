# Apart, because the client uses it and does not link Torch.
zoneroute_library(zoneroute_generators
  SOURCES route_generator.cc streets.cc team_generator.cc
  PUBLIC zoneroute_model)

zoneroute_library(zoneroute_examples
  SOURCES batching.cc calibration.cc examples.cc remainder.cc training_set.cc
  PUBLIC zoneroute_policy_data)

zoneroute_library(zoneroute_learners
  SOURCES imitation.cc optimizer.cc reinforce.cc
  PUBLIC zoneroute_examples zoneroute_policy zoneroute_team_search
  PRIVATE LibTorch::LibTorch)

zoneroute_library(zoneroute_training
  SOURCES holdout.cc resume_file.cc train_team_policy.cc train_zone_policy.cc training_run.cc
  PUBLIC zoneroute_formats zoneroute_generators zoneroute_learners zoneroute_planner)
