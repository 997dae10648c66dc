# pack_install names the swipl to build for in the same variable.
find_program(SWIPL swipl REQUIRED DOC "The SWI-Prolog that the binding is built for")
execute_process(COMMAND ${SWIPL} -f none -g "current_prolog_flag(home, Home), write(Home)" -t halt
  OUTPUT_VARIABLE swipl_home COMMAND_ERROR_IS_FATAL ANY)

# Prolog's own symbols come from the process that loads the module.
add_library(endlore4pl MODULE binding.cpp)
target_include_directories(endlore4pl SYSTEM PRIVATE ${swipl_home}/include)
target_link_libraries(endlore4pl PRIVATE endlore_native)
# TBB's threads may outlive the library's last use, so it must stay loaded.
target_link_options(endlore4pl PRIVATE LINKER:-z,nodelete)
set_target_properties(endlore4pl PROPERTIES CXX_STANDARD 17 PREFIX "")

file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.pl)
foreach(module IN LISTS modules)
  configure_file(${module} ${module} COPYONLY)
endforeach()
