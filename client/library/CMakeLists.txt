# Installed for other projects, so it links nothing of ours but the generated messages.
add_library(zoneroute_client STATIC client.cc)
add_library(zoneroute::client ALIAS zoneroute_client)
zoneroute_configure(zoneroute_client)
set_target_properties(zoneroute_client PROPERTIES EXPORT_NAME client POSITION_INDEPENDENT_CODE ON)
target_compile_features(zoneroute_client PUBLIC cxx_std_20)
target_include_directories(zoneroute_client PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(zoneroute_client
  PUBLIC $<BUILD_INTERFACE:zoneroute_routing_proto> absl::statusor gRPC::grpc++ protobuf::libprotobuf
  PRIVATE absl::random_random absl::time)
