# mortise_add_plugin(NAME [STATIC] SOURCE...) builds NAME.so. With STATIC it builds objects for a
# host to link: an archive would not do, as nothing refers to a plugin's symbols.
function(mortise_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 plugin STATIC "" "")
  if(plugin_STATIC)
    add_library(${name} OBJECT ${plugin_UNPARSED_ARGUMENTS})
  else()
    add_library(${name} MODULE ${plugin_UNPARSED_ARGUMENTS})
    set_target_properties(${name} PROPERTIES
      PREFIX "" C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    # clang leaves a sanitizer's runtime out of a shared object.
    get_directory_property(options COMPILE_OPTIONS)
    if(NOT "${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS} ${options}" MATCHES "-fsanitize=")
      target_link_options(${name} PRIVATE "LINKER:-z,defs")
    endif()
  endif()
  target_link_libraries(${name} PRIVATE Mortise::headers)
endfunction()
