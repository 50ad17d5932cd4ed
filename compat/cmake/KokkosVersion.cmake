# Reads a version of Kokkos for Weft to report. Sets PREFIX, PREFIX_MAJOR, _MINOR and _PATCH, and PREFIX_DEFINITIONS,
# the version's macros as NAME=VALUE.
function(weft_read_kokkos_version text prefix)
  if(NOT text MATCHES "^ *[vV]?([345])(\\.([0-9][0-9]?))?(\\.([0-9][0-9]?))? *$")
    message(FATAL_ERROR "Weft_KOKKOS_VERSION is \"${text}\", but must be a version from 3.0 to 5.x, such as 4.7.2.")
  endif()
  set(major ${CMAKE_MATCH_1})
  math(EXPR minor "100${CMAKE_MATCH_3} % 100") # it may be missing, or have a leading zero
  math(EXPR patch "100${CMAKE_MATCH_5} % 100")
  math(EXPR number "${major} * 10000 + ${minor} * 100 + ${patch}")
  set(${prefix} ${major}.${minor}.${patch} PARENT_SCOPE)
  set(${prefix}_MAJOR ${major} PARENT_SCOPE)
  set(${prefix}_MINOR ${minor} PARENT_SCOPE)
  set(${prefix}_PATCH ${patch} PARENT_SCOPE)
  set(${prefix}_DEFINITIONS KOKKOS_VERSION=${number} KOKKOS_VERSION_MAJOR=${major} KOKKOS_VERSION_MINOR=${minor}
      KOKKOS_VERSION_PATCH=${patch} PARENT_SCOPE)
endfunction()

# The version that stands for all from `least` on: the last of Kokkos 4, or the first of 5.
function(weft_usual_kokkos_version least result)
  if(least VERSION_LESS 5)
    set(${result} 4.7.2 PARENT_SCOPE)
  else()
    set(${result} 5.0.0 PARENT_SCOPE)
  endif()
endfunction()
