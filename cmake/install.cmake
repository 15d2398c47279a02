# What is installed and packaged.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tool)

# Installs the notices of the libraries that are always compiled in, and of any more Debian packages.
function(install_notices folder)
    foreach(package glslang-dev spirv-tools libcli11-dev nlohmann-json3-dev libglm-dev libutfcpp-dev
            robin-map-dev libcereal-dev libxxhash-dev libspirv-cross-c-shared-dev libimgui-dev
            ${ARGN})
        install(FILES /usr/share/doc/${package}/copyright OPTIONAL DESTINATION ${folder}/${package})
    endforeach()
endfunction()

if(WIN32)
    include(cmake/windows/program.cmake)
else()
    include(cmake/linux.cmake)
endif()

string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME shaderpack-${PROJECT_VERSION}-${system}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The shaderpack authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Toolchain for Minecraft shader packs")
set(CPACK_PACKAGE_DESCRIPTION "Checks, draws and packages Iris and OptiFine packs without the game.")
set(CPACK_STRIP_FILES ON)
include(CPack)
