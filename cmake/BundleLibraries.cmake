# Runs on installing. Copies every library that `programs` in the folder `built` need, but for the C
# library and the GPU's driver, and makes the installed programs look for them there alone.
cmake_policy(VERSION 3.25)

set(bundle ${CMAKE_INSTALL_PREFIX}/lib/zoneroute)
list(TRANSFORM programs PREPEND ${built}/ OUTPUT_VARIABLE executables)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${executables}
  RESOLVED_DEPENDENCIES_VAR libraries
  CONFLICTING_DEPENDENCIES_PREFIX conflicting
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|mvec|pthread|resolv|rt|util|cuda)\\.so")
foreach(name IN LISTS conflicting_FILENAMES)
  list(GET conflicting_${name} 0 first)  # The one that the loader meets first too.
  list(APPEND libraries ${first})
endforeach()

set(prefixes "")
foreach(library IN LISTS libraries)
  cmake_path(GET library PARENT_PATH folder)
  file(REAL_PATH ${folder}/.. prefix)
  list(APPEND prefixes ${prefix})
  # These load their kernels by name, once they know the processor.
  if(library MATCHES "/libmkl_core")
    file(GLOB kernels ${folder}/libmkl_avx*.so.* ${folder}/libmkl_def.so.* ${folder}/libmkl_mc*.so.*
         ${folder}/libmkl_vml_*.so.*)
    list(APPEND libraries ${kernels})
  elseif(library MATCHES "/libcudnn\\.")
    file(GLOB kernels ${folder}/libcudnn_*.so.?)
    list(APPEND libraries ${kernels})
  endif()
endforeach()

foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} real)
  file(INSTALL ${real} DESTINATION ${bundle} RENAME ${name} TYPE FILE MESSAGE_NEVER)
endforeach()
# The compiler may have added its own folder to the search path.
foreach(program IN LISTS programs)
  file(RPATH_SET FILE $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/${program}
       NEW_RPATH "$ORIGIN/../lib/zoneroute")
endforeach()

# Libraries from conda go with the licences of their environment's packages.
list(REMOVE_DUPLICATES prefixes)
set(licences ${CMAKE_INSTALL_PREFIX}/share/doc/zoneroute/third-party)
list(TRANSFORM prefixes APPEND /conda-meta/*.json)
file(GLOB packages ${prefixes})
foreach(package IN LISTS packages)
  file(READ ${package} record)
  string(JSON name GET "${record}" name)
  string(JSON unpacked ERROR_VARIABLE absent GET "${record}" extracted_package_dir)
  if(EXISTS ${unpacked}/info/licenses)
    file(INSTALL ${unpacked}/info/licenses/ DESTINATION ${licences}/${name} MESSAGE_NEVER)
  elseif(EXISTS ${unpacked}/share/licenses)  # As the GCC runtime has them.
    file(INSTALL ${unpacked}/share/licenses/ DESTINATION ${licences}/${name} MESSAGE_NEVER)
  endif()
endforeach()
