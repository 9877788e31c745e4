# What goes into the network and what comes out of it, with no Torch.
zoneroute_library(zoneroute_policy_data
  SOURCES checkpoint.cc decoding.cc dense.cc features.cc history.cc label_order.cc manifest.cc
          map_cells.cc pair_counts.cc pin.cc route_ledger.cc safetensors.cc step_decoder.cc
          team/team_features.cc thesis/time_rows.cc zone_clock.cc zone_graph.cc zone_id_scheme.cc
  PUBLIC zoneroute_model
  PRIVATE zoneroute_formats nlohmann_json::nlohmann_json)

zoneroute_library(zoneroute_policy
  SOURCES batch_decoding.cc device.cc graph_encoder.cc pointer_network.cc policy.cc samples.cc
          team/attention_model.cc team/giant_tours.cc team/rollout.cc team/team_policy.cc
          thesis/glimpse_network.cc torch_decoder.cc weights.cc
  PUBLIC zoneroute_policy_data
  PRIVATE LibTorch::LibTorch)
target_precompile_headers(zoneroute_policy PRIVATE torch_support.h)
