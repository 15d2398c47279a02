# Runs at install time: a library that is shipped takes its Debian copyright file along.
file(GLOB libraries "${CMAKE_INSTALL_PREFIX}/lib/shaderpack/*")
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    execute_process(COMMAND dpkg-query --search "*/${name}"
        OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" package "${owner}")
    file(INSTALL /usr/share/doc/${package}/copyright
        DESTINATION "${CMAKE_INSTALL_PREFIX}/share/doc/shaderpack/libraries/${package}")
endforeach()
