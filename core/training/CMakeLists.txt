# Apart, because the client uses it and does not link Torch.
zoneroute_library(zoneroute_generators
  SOURCES route_generator.cc
  PUBLIC zoneroute_model)

zoneroute_library(zoneroute_examples
  SOURCES batching.cc calibration.cc examples.cc remainder.cc training_set.cc
  PUBLIC zoneroute_policy_data)

zoneroute_library(zoneroute_learners
  SOURCES imitation.cc
  PUBLIC zoneroute_examples zoneroute_policy
  PRIVATE LibTorch::LibTorch)

zoneroute_library(zoneroute_training
  SOURCES holdout.cc resume_file.cc train_policy.cc
  PUBLIC zoneroute_formats zoneroute_learners zoneroute_planner)
