# Apart, so that no file sees both Torch's headers and Protobuf's.
zoneroute_library(zoneroute_torch_hooks SOURCES torch_hooks.cc PRIVATE LibTorch::LibTorch)

zoneroute_tests(zoneroute_tests
  SOURCES batch_decoding_test.cc bounded_training_test.cc calibration_test.cc
          cell_passes_test.cc cell_values_test.cc device_failure_test.cc
          label_order_test.cc moves_test.cc policy_test.cc problems.cc refiner_test.cc
          schedule_test.cc similarity_test.cc small_tours_test.cc split_test.cc table_test.cc
          team_policy_test.cc team_problems.cc team_search_test.cc text_file_test.cc thesis_test.cc
          training_run_test.cc zones_test.cc
  LINK zoneroute_connection zoneroute_generators zoneroute_torch_hooks zoneroute_serving
       zoneroute_training httplib::httplib)
