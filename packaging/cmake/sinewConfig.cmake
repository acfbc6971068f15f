# find_package(sinew) gives sinew::sinew: the archive, or the shared library where there is no
# archive. sinew::shared is the shared library. The folder can be moved anywhere.

if(TARGET sinew::sinew)
  return()
endif()

get_filename_component(_sinew_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

foreach(_sinew_file libsinew.so.1 libsinew.dylib sinew.dll)
  if(EXISTS "${_sinew_root}/lib/${_sinew_file}")
    add_library(sinew::shared SHARED IMPORTED)
    set_target_properties(sinew::shared PROPERTIES
      IMPORTED_LOCATION "${_sinew_root}/lib/${_sinew_file}"
      INTERFACE_INCLUDE_DIRECTORIES "${_sinew_root}/include")
  endif()
endforeach()
if(EXISTS "${_sinew_root}/lib/libsinew.dylib")
  set_target_properties(sinew::shared PROPERTIES IMPORTED_SONAME "@rpath/libsinew.dylib")
endif()
foreach(_sinew_file libsinew.dll.a sinew.dll.lib)
  if(EXISTS "${_sinew_root}/lib/${_sinew_file}")
    set_target_properties(sinew::shared PROPERTIES IMPORTED_IMPLIB "${_sinew_root}/lib/${_sinew_file}")
  endif()
endforeach()

if(EXISTS "${_sinew_root}/lib/libsinew.a")
  add_library(sinew::sinew STATIC IMPORTED)
  set_target_properties(sinew::sinew PROPERTIES
    IMPORTED_LOCATION "${_sinew_root}/lib/libsinew.a"
    INTERFACE_INCLUDE_DIRECTORIES "${_sinew_root}/include")
  # On bare metal, keep only the functions that the program calls.
  if(CMAKE_SYSTEM_NAME MATCHES "^(Generic|PICO)")
    set_target_properties(sinew::sinew PROPERTIES INTERFACE_LINK_OPTIONS "LINKER:--gc-sections")
  endif()
else()
  add_library(sinew::sinew INTERFACE IMPORTED)
  set_target_properties(sinew::sinew PROPERTIES INTERFACE_LINK_LIBRARIES sinew::shared)
endif()

unset(_sinew_file)
unset(_sinew_root)
