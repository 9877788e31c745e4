# A toolchain file: the pinned Clang, over the pinned GCC's standard library and linker, with the
# sanitizers that ZONEROUTE_SANITIZERS lists.
set(libraries $ENV{ZONEROUTE_TOOLCHAIN})
set(CMAKE_C_COMPILER $ENV{ZONEROUTE_TOOLS}/bin/clang-22)
set(CMAKE_CXX_COMPILER $ENV{ZONEROUTE_TOOLS}/bin/clang++-22)
file(GLOB gcc ${libraries}/lib/gcc/x86_64-conda-linux-gnu/*)
set(Iconv_IS_BUILT_IN OFF)  # The other libraries bring libiconv's header with them.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZONEROUTE_SANITIZERS)

string(JOIN " " CMAKE_C_FLAGS_INIT
  --gcc-install-dir=${gcc} --sysroot=${libraries}/x86_64-conda-linux-gnu/sysroot
  -O1 -gline-tables-only -fno-omit-frame-pointer
  -fsanitize=${ZONEROUTE_SANITIZERS} -fno-sanitize-recover=all)
string(JOIN " " CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT}
  -D_GLIBCXX_ASSERTIONS  # Checks indexes, which ASan cannot do within a vector's capacity.
  -DNDEBUG_SANITIZER  # Keeps Abseil's hash tables as the prebuilt libraries have them.
  -fclang-abi-compat=17)  # Mangles templates as GCC did in those libraries.
set(CMAKE_EXE_LINKER_FLAGS_INIT
  "--ld-path=${libraries}/bin/x86_64-conda-linux-gnu-ld -L${libraries}/lib -Wl,-rpath,${libraries}/lib")
