find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

zoneroute_program(zoneroute_tests
  SOURCES moves_test.cc policy_test.cc problems.cc refiner_test.cc schedule_test.cc
          similarity_test.cc split_test.cc team_policy_test.cc team_problems.cc
          team_search_test.cc worker_pool_test.cc zones_test.cc
  LINK zoneroute_generators zoneroute_training zoneroute_worker_pool GTest::gmock GTest::gtest_main)
set_target_properties(zoneroute_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
gtest_discover_tests(zoneroute_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
