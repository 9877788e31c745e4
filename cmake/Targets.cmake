# Static libraries, so that the linker refuses a dependency that points the wrong way.
#
#   zoneroute_library(<name> SOURCES <file>... [PUBLIC <target>...] [PRIVATE <target>...])
function(zoneroute_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  zoneroute_configure(${name})
endfunction()

#   zoneroute_program(<name> SOURCES <file>... LINK <target>...)
function(zoneroute_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  zoneroute_configure(${name})
endfunction()

function(zoneroute_configure target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
endfunction()
