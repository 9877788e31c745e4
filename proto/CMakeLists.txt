# Object libraries, so that a message that only reflection asks for is still linked in.
function(zoneroute_proto name import_dir)
  set(out ${PROJECT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${out})
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "MESSAGES;SERVICES")
  add_library(${name} OBJECT)
  foreach(file IN LISTS arg_MESSAGES arg_SERVICES)
    cmake_path(REMOVE_EXTENSION file OUTPUT_VARIABLE stem)
    set(outputs ${out}/${stem}.pb.cc ${out}/${stem}.pb.h)
    set(flags --cpp_out=${out})
    if(file IN_LIST arg_SERVICES)
      list(APPEND outputs ${out}/${stem}.grpc.pb.cc ${out}/${stem}.grpc.pb.h)
      list(APPEND flags --grpc_out=${out}
        --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>)
    endif()
    add_custom_command(OUTPUT ${outputs}
      COMMAND protobuf::protoc -I ${import_dir} ${flags} ${file}
      DEPENDS ${import_dir}/${file} VERBATIM)
    target_sources(${name} PRIVATE ${outputs})
  endforeach()
  target_include_directories(${name} SYSTEM PUBLIC ${out})
  target_link_libraries(${name} PUBLIC gRPC::grpc++ protobuf::libprotobuf)
  set_target_properties(${name} PROPERTIES
    COMPILE_WARNING_AS_ERROR OFF POSITION_INDEPENDENT_CODE ON)
endfunction()

zoneroute_proto(zoneroute_routing_proto ${CMAKE_CURRENT_SOURCE_DIR}
  SERVICES zoneroute/v1/routing.proto)
zoneroute_proto(zoneroute_standard_protos ${PROJECT_SOURCE_DIR}/third_party/proto
  MESSAGES google/rpc/error_details.proto google/rpc/status.proto
  SERVICES grpc/health/v1/health.proto)
