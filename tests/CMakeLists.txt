find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 REQUIRED)
find_program(STOCKFISH stockfish PATHS /usr/games REQUIRED)

add_library(test_support STATIC support/main.cpp support/plain_solver.cpp)
target_link_libraries(test_support PUBLIC endlore_explain endlore_data doctest::doctest rapidcheck)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  STOCKFISH="${STOCKFISH}" TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

set_source_files_properties(support/plain_solver.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

add_executable(time_tree bench/time_tree.cpp)
target_link_libraries(time_tree PRIVATE endlore_data)

add_executable(bandwidth bench/bandwidth.cpp)
target_link_libraries(bandwidth PRIVATE endlore_retro)

add_executable(alpha_beta bench/alpha_beta.cpp)
target_link_libraries(alpha_beta PRIVATE endlore_plans)

add_executable(critical bench/critical.cpp)
target_link_libraries(critical PRIVATE endlore_endgame)

add_executable(causes bench/causes.cpp)
target_link_libraries(causes PRIVATE endlore_explain)
target_include_directories(causes PRIVATE ${PROJECT_SOURCE_DIR})

# `./dev fuzz` links it with libFuzzer. The unit tests call it on seeded damage.
add_library(fuzz_target OBJECT fuzz/readers.cpp)
target_link_libraries(fuzz_target PUBLIC endlore_chess)
target_include_directories(fuzz_target PRIVATE ${PROJECT_SOURCE_DIR})

# All tests of a run share their tables. Those of an earlier run would hide a change in the solver.
set(tables ${CMAKE_CURRENT_BINARY_DIR}/tables)
add_test(NAME clear_tables COMMAND ${CMAKE_COMMAND} -E rm -rf ${tables})
set_tests_properties(clear_tables PROPERTIES FIXTURES_SETUP tables)

function(endlore_test label name)
  add_test(NAME ${label}/${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${label}/${name} PROPERTIES LABELS ${label} FIXTURES_REQUIRED tables TIMEOUT 900
    SKIP_REGULAR_EXPRESSION "OK \\(skipped="
    ENVIRONMENT "ENDLORE=$<TARGET_FILE:endlore>;ENDLORE_TABLES=${tables};PYTHONDONTWRITEBYTECODE=1")
endfunction()

# Each file is one test to ctest.
foreach(folder unit reference)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support)
  target_compile_options(${folder}_tests PRIVATE -O0)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    endlore_test(${folder} ${name} ${folder}_tests --source-file=*/${name}.cpp)
  endforeach()
endforeach()
target_link_libraries(unit_tests PRIVATE fuzz_target)
# unit/lookahead_test.cpp counts the plies at which moves are listed.
target_link_options(unit_tests PRIVATE LINKER:--wrap=_ZNK7endlore8Position11legal_movesEm
  LINKER:--wrap=_ZNK7endlore8Position14has_legal_moveEv)
foreach(folder commands reference)
  file(GLOB scripts CONFIGURE_DEPENDS ${folder}/*_test.py)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    endlore_test(${folder} ${name} Python3::Interpreter -m unittest ${folder}.${name})
  endforeach()
endforeach()
file(GLOB programs CONFIGURE_DEPENDS prolog/*_test.pl)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  endlore_test(prolog ${name} endlore prolog --on-error=status --on-warning=status -g run_tests -t halt ${program})
endforeach()
find_program(NODE node REQUIRED)
file(GLOB flows CONFIGURE_DEPENDS browser/*_test.js)
foreach(flow IN LISTS flows)
  cmake_path(GET flow STEM name)
  endlore_test(browser ${name} ${NODE} ${flow})
endforeach()

# The longest start first, so that no core is left idle at the end.
set_tests_properties(reference/uci_test commands/books_test reference/plain_solver_test commands/advice_test
  PROPERTIES COST 100)

# `./dev installs` builds it against an installation. Here it only meets the compiler and the linter.
configure_file(${PROJECT_SOURCE_DIR}/app/api/endlore.hpp include/endlore/endlore.hpp COPYONLY)
add_library(consumer OBJECT install/consumer/main.cpp)
target_include_directories(consumer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
