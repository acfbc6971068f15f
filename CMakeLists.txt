# Builds sinew from source for add_subdirectory and FetchContent, as the target sinew::sinew.
# It needs Rust. The packages from `cargo xtask dist` do not.
cmake_minimum_required(VERSION 3.16)
project(sinew LANGUAGES NONE)

set(SINEW_TARGET host CACHE STRING "host, or a Rust triple such as thumbv6m-none-eabi")
set(SINEW_BUILD_DIR "${CMAKE_CURRENT_BINARY_DIR}/target" CACHE PATH "Where Cargo builds sinew")
find_program(SINEW_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin")
if(NOT SINEW_CARGO)
  message(FATAL_ERROR "Building sinew from source needs Rust's cargo. Install Rust, or use a prebuilt package with find_package(sinew).")
endif()

# Building while configuring lets the one package file describe the result in both uses.
file(GLOB_RECURSE sinew_sources CONFIGURE_DEPENDS src/* include/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sinew_sources} Cargo.toml)
message(STATUS "Building sinew for ${SINEW_TARGET}")
execute_process(
  COMMAND "${SINEW_CARGO}" run --quiet --profile xtask --package xtask --target-dir "${SINEW_BUILD_DIR}" --
          dist --target "${SINEW_TARGET}" --target-dir "${SINEW_BUILD_DIR}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  RESULT_VARIABLE sinew_result)
if(NOT sinew_result EQUAL 0)
  message(FATAL_ERROR "Cargo could not build sinew for ${SINEW_TARGET}")
endif()

include("${SINEW_BUILD_DIR}/dist/${SINEW_TARGET}/lib/cmake/sinew/sinewConfig.cmake")
foreach(library sinew::sinew sinew::shared)
  if(TARGET ${library})
    set_target_properties(${library} PROPERTIES IMPORTED_GLOBAL TRUE)
  endif()
endforeach()
