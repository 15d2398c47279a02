# `cmake --install` and the .deb take the `tool` component. The tarball adds `libraries`.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tool)
set(private_libraries lib/shaderpack)

set_target_properties(shaderpack PROPERTIES INSTALL_RPATH "$ORIGIN/../${private_libraries}")
install(TARGETS shaderpack RUNTIME_DEPENDENCY_SET libraries)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
# The notices of the libraries that are compiled into the program.
foreach(package glslang-dev spirv-tools libcli11-dev nlohmann-json3-dev libglm-dev libutfcpp-dev
        robin-map-dev libxxhash-dev libspirv-cross-c-shared-dev)
    install(FILES /usr/share/doc/${package}/copyright OPTIONAL
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/libraries/${package})
endforeach()

function(install_generated kind folder name)
    set(file ${PROJECT_BINARY_DIR}/generated/${name})
    install(CODE "
        file(MAKE_DIRECTORY \"${PROJECT_BINARY_DIR}/generated\")
        execute_process(COMMAND \"$<TARGET_FILE:shaderpack>\" generate ${kind}
            OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
endfunction()
install_generated(man man/man1 shaderpack.1)
install_generated(bash bash-completion/completions shaderpack)
install_generated(zsh zsh/vendor-completions _shaderpack)
install_generated(fish fish/vendor_completions.d shaderpack.fish)

# GPU drivers load into the process and need the system's own copies of these.
install(RUNTIME_DEPENDENCY_SET libraries
    DESTINATION ${private_libraries} COMPONENT libraries EXCLUDE_FROM_ALL
    PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|z|gcc_s|stdc\\+\\+)\\.so")
install(SCRIPT cmake/library_licences.cmake COMPONENT libraries EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME shaderpack-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The shaderpack authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Toolchain for Minecraft shader packs")
set(CPACK_PACKAGE_DESCRIPTION "Checks, draws and packages Iris and OptiFine packs without the game.")
set(CPACK_STRIP_FILES ON)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libgl1, libgl1-mesa-dri")
include(CPack)
