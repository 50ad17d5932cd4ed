# Chooses the version of Kokkos that Weft reports. A project has one, so all that bears on it is kept in global
# properties, and it is chosen anew whenever more is known. The first of these that is not empty decides:
set_property(GLOBAL PROPERTY WEFT_KOKKOS_GROUNDS
  PINNED    # Weft_KOKKOS_VERSION
  COMPILED  # the versions that imported libraries were compiled with
  HEADERS   # the same for libraries that are only headers
  BOUNDED   # requests that leave out the usual versions
  ASKED     # other requests, each of which is a minimum
  SIGNS     # settings that only a project for Kokkos 4 has
  DEFAULT)  # that of Weft's own build

include("${CMAKE_CURRENT_LIST_DIR}/KokkosVersion.cmake")

# Sets Kokkos_VERSION and its parts, and has `Weft::kokkos` give the macros.
function(weft_choose_kokkos_version)
  get_property(grounds GLOBAL PROPERTY WEFT_KOKKOS_GROUNDS)
  foreach(ground IN LISTS grounds)
    get_property(versions GLOBAL PROPERTY WEFT_KOKKOS_${ground})
    if(versions)
      list(SORT versions COMPARE NATURAL)
      if(ground STREQUAL "ASKED")
        list(REVERSE versions)
      endif()
      list(GET versions 0 version)
      break()
    endif()
  endforeach()
  weft_read_kokkos_version(${version} version)
  foreach(part IN ITEMS "" _MAJOR _MINOR _PATCH)
    set(Kokkos_VERSION${part} ${version${part}} PARENT_SCOPE)
  endforeach()

  # KokkosCore_config.h has the default, but Weft's own headers must know of a version before 5 without it.
  get_property(default GLOBAL PROPERTY WEFT_KOKKOS_DEFAULT)
  set(definitions "")
  if(version VERSION_LESS 5 OR NOT version VERSION_EQUAL "${default}")
    set(definitions ${version_DEFINITIONS})
  endif()
  _weft_behind_alias(Weft::kokkos target)
  set_target_properties(${target} PROPERTIES WEFT_VERSION_DEFINITIONS "${definitions}")
  foreach(definition IN LISTS version_DEFINITIONS)
    string(REGEX MATCH "(.*)=(.*)" definition ${definition})
    set_property(TARGET ${target} PROPERTY REPORTED_${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
  endforeach()
endfunction()

function(_weft_behind_alias name result)
  get_target_property(target ${name} ALIASED_TARGET)
  if(NOT target)
    set(target ${name})
  endif()
  set(${result} ${target} PARENT_SCOPE)
endfunction()

# Projects for Kokkos 5 ask for C++20 and CMake 3.22, so one that settles for less was written for an earlier one.
function(weft_note_project_settings standard oldest_cmake)
  if(standard MATCHES "^(98|11|14|17)$" OR (oldest_cmake AND oldest_cmake VERSION_LESS 3.22))
    weft_note_sign_of_kokkos_4()
  endif()
endfunction()

function(weft_note_sign_of_kokkos_4)
  weft_usual_kokkos_version(4 version)
  set_property(GLOBAL PROPERTY WEFT_KOKKOS_SIGNS ${version})
endfunction()

# Notes what the running find_package(Kokkos) asks for.
function(weft_note_kokkos_request)
  if(NOT Kokkos_FIND_VERSION)
    return()
  endif()
  set(least ${Kokkos_FIND_VERSION_MAJOR}.${Kokkos_FIND_VERSION_MINOR}.${Kokkos_FIND_VERSION_PATCH})
  if(least VERSION_LESS 3)
    set(least 3.0.0)
  endif()
  weft_usual_kokkos_version(${least} usual)
  if(Kokkos_FIND_VERSION_EXACT OR (Kokkos_FIND_VERSION_RANGE AND Kokkos_FIND_VERSION_MAX VERSION_LESS_EQUAL usual))
    set_property(GLOBAL APPEND PROPERTY WEFT_KOKKOS_BOUNDED ${least})
  else()
    set_property(GLOBAL APPEND PROPERTY WEFT_KOKKOS_ASKED ${least} ${usual})
  endif()
endfunction()

# Notes the versions of the libraries that this folder has imported.
function(weft_note_imported_libraries)
  get_property(targets DIRECTORY PROPERTY IMPORTED_TARGETS)
  get_property(noted GLOBAL PROPERTY WEFT_KOKKOS_LIBRARIES)
  foreach(target IN LISTS targets)
    get_property(version TARGET ${target} PROPERTY WEFT_KOKKOS_VERSION)
    if(version AND NOT "${target} with ${version}" IN_LIST noted)
      set_property(GLOBAL APPEND PROPERTY WEFT_KOKKOS_LIBRARIES "${target} with ${version}")
      get_property(type TARGET ${target} PROPERTY TYPE)
      if(type STREQUAL "INTERFACE_LIBRARY")
        set_property(GLOBAL APPEND PROPERTY WEFT_KOKKOS_HEADERS ${version})
      else()
        set_property(GLOBAL APPEND PROPERTY WEFT_KOKKOS_COMPILED ${version})
      endif()
    endif()
  endforeach()
endfunction()

# A library's package need not look for Kokkos again, and its targets may be hidden from every other folder. But each
# file of exported targets ends by unsetting the variable that this watches.
function(_weft_watch_imports variable access)
  if(access STREQUAL "REMOVED_ACCESS")
    get_property(before GLOBAL PROPERTY WEFT_KOKKOS_LIBRARIES)
    weft_note_imported_libraries()
    get_property(after GLOBAL PROPERTY WEFT_KOKKOS_LIBRARIES)
    if(NOT "${after}" STREQUAL "${before}")
      weft_choose_kokkos_version()
      foreach(part IN ITEMS "" _MAJOR _MINOR _PATCH)
        set(Kokkos_VERSION${part} ${Kokkos_VERSION${part}} PARENT_SCOPE)
      endforeach()
    endif()
  endif()
endfunction()

# Makes the last choice, with the whole project read, and has the project's libraries export it.
function(_weft_settle_kokkos_version)
  set(kokkos_target "(Kokkos::|Weft::|weft_)?kokkos(core|containers|algorithms|simd)?")
  set(users "")
  weft_list_directories(directories has_hidden)
  foreach(directory IN LISTS directories)
    get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
    get_directory_property(oldest_cmake DIRECTORY "${directory}" DEFINITION CMAKE_MINIMUM_REQUIRED_VERSION)
    list(FILTER targets EXCLUDE REGEX "^${kokkos_target}$")
    foreach(target IN LISTS targets)
      get_property(own TARGET ${target} PROPERTY LINK_LIBRARIES)
      get_property(passed_on TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
      if(";${own};${passed_on};" MATCHES "[;:]${kokkos_target}[;>]")
        list(APPEND users ${target})
        get_property(standard TARGET ${target} PROPERTY CXX_STANDARD)
        weft_note_project_settings("${standard}" "${oldest_cmake}")
      endif()
    endforeach()
  endforeach()

  weft_choose_kokkos_version()
  set_property(TARGET ${users} PROPERTY WEFT_KOKKOS_VERSION ${Kokkos_VERSION})
  set_property(TARGET ${users} APPEND PROPERTY EXPORT_PROPERTIES WEFT_KOKKOS_VERSION)
  message(STATUS "Weft reports Kokkos ${Kokkos_VERSION}")
  _weft_check_kokkos_version(${Kokkos_VERSION})
endfunction()

# Code that was compiled with the rules of Kokkos 4 may not agree with code that has those of 5.
function(_weft_check_kokkos_version version)
  foreach(ground IN ITEMS PINNED COMPILED ASKED LIBRARIES)
    get_property(${ground} GLOBAL PROPERTY WEFT_KOKKOS_${ground})
  endforeach()
  list(JOIN LIBRARIES ", " libraries)
  set(of_other_rules "(^|;)5")
  if(version VERSION_GREATER_EQUAL 5)
    set(of_other_rules "(^|;)[34]")
  endif()
  if(PINNED AND "${COMPILED}" MATCHES "${of_other_rules}")
    message(WARNING "Weft_KOKKOS_VERSION is ${version}, but libraries were built with other rules: ${libraries}.")
  elseif("${COMPILED}" MATCHES "${of_other_rules}")
    message(FATAL_ERROR "The libraries were built with different versions of Kokkos (${libraries}); "
                        "build them with the same Weft_KOKKOS_VERSION.")
  elseif(libraries AND NOT PINNED AND version VERSION_LESS 5 AND "${ASKED}" MATCHES "${of_other_rules}")
    message(WARNING "The project asks for Kokkos 5, but gets ${version}, as its libraries did: ${libraries}.")
  endif()
endfunction()

# Called once, when `Weft::kokkos` exists and the default is known.
function(weft_follow_kokkos_version)
  _weft_behind_alias(Weft::kokkos target)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS
               "$<BUILD_INTERFACE:$<TARGET_PROPERTY:${target},WEFT_VERSION_DEFINITIONS>>")
  variable_watch(CMAKE_IMPORT_FILE_VERSION _weft_watch_imports)
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _weft_settle_kokkos_version)
endfunction()
