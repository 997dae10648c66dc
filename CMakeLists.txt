cmake_minimum_required(VERSION 3.25)
project(endlore VERSION 0.1.0 LANGUAGES CXX)

option(ENDLORE_TESTS "Build the tests" OFF)
option(ENDLORE_WERROR "Treat warnings as errors" OFF)
option(ENDLORE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The Prolog library is a shared object that holds the others.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# g++ leaves sign conversions out of -Wconversion; the flag makes clang do the same.
add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion $<$<BOOL:${ENDLORE_WERROR}>:-Werror>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Every x86-64 processor since 2008 counts bits. Wider instructions are chosen at run time.
  add_compile_options(-mpopcnt)
endif()
if(ENDLORE_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
include_directories(${PROJECT_SOURCE_DIR})

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
find_library(FATHOM_LIBRARY fathom REQUIRED)

# One library for each folder of code. It links only those that are declared before it.
function(endlore_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

endlore_library(endlore_chess solver/chess fmt::fmt)
endlore_library(endlore_retro solver/retro endlore_chess TBB::tbb)
# The kernel passes vectors only to functions that are inlined, so their calling convention is moot.
target_compile_options(endlore_retro PRIVATE -Wno-psabi $<$<CONFIG:Release>:-O3>)
endlore_library(endlore_store solver/store endlore_retro PkgConfig::zstd PkgConfig::xxhash ${FATHOM_LIBRARY})
endlore_library(endlore_attributes attributes endlore_store)
endlore_library(endlore_rules induce/rules fmt::fmt TBB::tbb nlohmann_json::nlohmann_json)
target_compile_options(endlore_rules PRIVATE $<$<CONFIG:Release>:-O3>)
endlore_library(endlore_endgame induce/endgame endlore_attributes endlore_rules)
endlore_library(endlore_explain explain endlore_endgame)

# The shipped books are part of the program, so that it works from anywhere.
file(GLOB book_files CONFIGURE_DEPENDS books/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${book_files})
foreach(book_file IN LISTS book_files)
  cmake_path(GET book_file STEM book_name)
  file(READ ${book_file} book_text)
  string(APPEND shipped_books "{\"${book_name}\", R\"book(${book_text})book\"},")
endforeach()
configure_file(induce/endgame/shipped_books.cpp.in shipped_books.cpp @ONLY)
target_sources(endlore_endgame PRIVATE ${PROJECT_BINARY_DIR}/shipped_books.cpp)

file(GLOB app_sources CONFIGURE_DEPENDS app/*.cpp)
add_executable(endlore ${app_sources})
target_link_libraries(endlore PRIVATE endlore_explain CLI11::CLI11)
set_property(SOURCE app/command_line.cpp PROPERTY COMPILE_DEFINITIONS ENDLORE_VERSION="${PROJECT_VERSION}")

find_package(SWIPL REQUIRED)
add_library(endlore_facade STATIC prolog/facade.cpp)
target_link_libraries(endlore_facade PRIVATE endlore_endgame)
# Prolog's own symbols come from the process that loads the module.
add_library(endlore4pl MODULE prolog/binding.cpp)
target_include_directories(endlore4pl SYSTEM PRIVATE $<TARGET_PROPERTY:swipl::libswipl,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(endlore4pl PRIVATE endlore_facade)
set_target_properties(endlore4pl PROPERTIES CXX_STANDARD 17 PREFIX "" LIBRARY_OUTPUT_DIRECTORY prolog)
configure_file(prolog/endlore.pl prolog/endlore.pl COPYONLY)
add_dependencies(endlore endlore4pl)

if(ENDLORE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
