# A user's project, which takes sinew in each of the three ways.
cmake_minimum_required(VERSION 3.16)
project(user C)

if(DEFINED FROM_FOLDER)
  add_subdirectory("${FROM_FOLDER}" sinew)
elseif(DEFINED FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(sinew GIT_REPOSITORY "${FROM_GIT}" GIT_TAG main)
  FetchContent_MakeAvailable(sinew)
else()
  find_package(sinew 0.1 REQUIRED)
endif()

add_executable(with_archive quick_start.c)
target_link_libraries(with_archive PRIVATE sinew::sinew)

if(TARGET sinew::shared)
  add_executable(with_shared quick_start.c)
  target_link_libraries(with_shared PRIVATE sinew::shared)
endif()
