# Programs keep working with every later release, so any version from the one asked for will do,
# up to the end of a range.
set(PACKAGE_VERSION "@VERSION@")
set(PACKAGE_VERSION_COMPATIBLE TRUE)
if(PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION
   OR (PACKAGE_FIND_VERSION_RANGE_MAX STREQUAL "INCLUDE" AND PACKAGE_VERSION VERSION_GREATER PACKAGE_FIND_VERSION_MAX)
   OR (PACKAGE_FIND_VERSION_RANGE_MAX STREQUAL "EXCLUDE" AND NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION_MAX))
  set(PACKAGE_VERSION_COMPATIBLE FALSE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()

# A package for another machine is passed over, so that the search goes on to one that links.
# What a project does not say of its machine, or says in words that are not listed here, is let by.
math(EXPR _sinew_pointer_size "@POINTER_BITS@ / 8")
if(CMAKE_SIZEOF_VOID_P AND NOT CMAKE_SIZEOF_VOID_P EQUAL _sinew_pointer_size)
  set(PACKAGE_VERSION_UNSUITABLE TRUE)
endif()

# A bare-metal archive asks nothing of a system.
set(_sinew_os_of_Linux linux)
set(_sinew_os_of_Darwin macos)
set(_sinew_os_of_Windows windows)
set(_sinew_os_of_Generic none)
set(_sinew_os "${_sinew_os_of_${CMAKE_SYSTEM_NAME}}")
if(_sinew_os AND NOT "@OS@" MATCHES "^(none|unknown|${_sinew_os})$")
  set(PACKAGE_VERSION_UNSUITABLE TRUE)
endif()

# Without a toolchain file the processor is the host's, whatever the compiler builds for.
if(CMAKE_CROSSCOMPILING)
  string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" _sinew_processor)
  foreach(_sinew_family "^(arm|aarch64|cortex|thumb)" "^(riscv|rv32|rv64)" "^(x86|amd64|i[3-6]86)")
    if(_sinew_processor MATCHES "${_sinew_family}" AND NOT "@ARCH@" MATCHES "${_sinew_family}")
      set(PACKAGE_VERSION_UNSUITABLE TRUE)
    endif()
  endforeach()
endif()

# CMake prints this when it finds nothing suitable.
if(PACKAGE_VERSION_UNSUITABLE)
  set(PACKAGE_VERSION "${PACKAGE_VERSION} (for @TRIPLE@)")
endif()
