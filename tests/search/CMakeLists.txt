zoneroute_tests(zoneroute_search_tests
  SOURCES moves_test.cc refiner_test.cc small_tours_test.cc split_test.cc tour_test.cc
  LINK zoneroute_checked_search zoneroute_test_problems)
