# Apart, because the client uses it and does not link Torch.
zoneroute_library(zoneroute_generators
  SOURCES route_generator.cc streets.cc team_generator.cc
  PUBLIC zoneroute_model)

zoneroute_library(zoneroute_examples
  SOURCES batching.cc calibration.cc examples.cc generic/generated_drivers.cc generic/territory.cc
          generic/zone_names.cc history_builder.cc remainder.cc rewards.cc route_trace.cc
          zoned_route.cc
  PUBLIC zoneroute_generators zoneroute_policy_data zoneroute_search)

zoneroute_library(zoneroute_learners
  SOURCES imitation.cc optimizer.cc reinforce.cc thesis/actor_critic.cc trials.cc
  PUBLIC zoneroute_examples zoneroute_policy zoneroute_team_search
  PRIVATE LibTorch::LibTorch)

zoneroute_library(zoneroute_training
  SOURCES curves.cc fit_zone_weights.cc generic/train_generic_policy.cc holdout.cc imitation_run.cc
          installed_versions.cc memory_budget.cc resume_file.cc rivals.cc
          thesis/train_thesis_policy.cc train_team_policy.cc train_zone_policy.cc training_run.cc
          update_history.cc
  PUBLIC zoneroute_formats zoneroute_learners zoneroute_planner)
